# Converts AsciiDoc, and prints JSON. asciidoctor loads this file with --require.
# Standard input has the text, its path, its project's root, and the real path of each file that may be included.
require 'json'
require 'asciidoctor'

TEXT, SOURCE, ROOT, ALLOWED = JSON.parse $stdin.read
WANTED = []
INCLUDED = []
LINE_OF_INCLUDE = {}
LINK_BY_ATTRIBUTE = %r{<code>(?!\{[\w-]+\}/)[^<]*</code>|(?<![^\s(>;])\{[\w-]+\}[^\s\[\]<]*\[}
IN_ANTORA_MODULE = %r{\A(?<modules>.*/modules)/(?<name>[^/]+)/(?:pages|partials|examples)(?:/|\z)}
ANTORA_RESOURCE = /\A(?:(?<name>[\w.-]*):(?!\/))?(?:(?<family>partial|example|page|attachment)\$)?(?<path>[^:$@]+)\z/

# Antora names a file by its module and its family, as in `ROOT:partial$note.adoc`.
def antora_path(target, folder)
  home, resource = IN_ANTORA_MODULE.match(folder), ANTORA_RESOURCE.match(target)
  return unless home && resource && (resource[:name] || resource[:family])

  name = resource[:name].to_s.empty? ? home[:name] : resource[:name]
  family = File.join home[:modules], name, "#{resource[:family] || 'page'}s"
  is_beside = resource[:path].start_with?('./') && folder.start_with?(family)
  path = File.expand_path File.join(is_beside ? folder : family, resource[:path])
  older = path.sub %r{(/modules/[^/]+)/partials/}, '\1/pages/_partials/' # Antora still reads partials from here.
  File.file?(path) ? path : older
end

# Only `include::` reads files. An inline SVG or a style sheet would be read through these two.
Asciidoctor::AbstractNode.prepend(Module.new do
  def read_asset(*) = nil
  def read_contents(*) = nil
end)

# Asciidoctor's own jail follows symbolic links. An include that may not be read leaves a mark with its name.
# So does an empty file, whose listing comes out empty.
Asciidoctor::PreprocessorReader.prepend(Module.new do
  def resolve_include_path(target, *others)
    resource = antora_path target, dir
    path = resource || File.expand_path(target.sub(/\A~/, './~'), dir)
    WANTED << path unless ALLOWED.key? path
    if !ALLOWED.key?(path) || File.zero?(ALLOWED[path])
      return replace_next_line "\uFDD0#{"include::#{target}".unpack1 'H*'}\uFDD1"
    end

    INCLUDED << ALLOWED[path]
    super(resource || target, *others).tap { |found, *| LINE_OF_INCLUDE[found] ||= file ? LINE_OF_INCLUDE[file] : lineno }
  end
end)

# `{site-url}/guide[text]` is a link once the site has set that attribute. In code, `{name}[0]` is more likely code.
Asciidoctor::AbstractNode.prepend(Module.new do
  def sub_macros(text)
    super text.gsub(LINK_BY_ATTRIBUTE) { |found| found.start_with?('{') ? "link:#{found}" : found }
  end
end)

antora = { 'icons' => 'font@', 'partialsdir' => 'partial$', 'examplesdir' => 'example$' }
document = Asciidoctor.load(
  TEXT,
  safe: :server,
  base_dir: ROOT || File.dirname(SOURCE),
  sourcemap: true,
  parse: false,
  attributes: {
    'toc' => nil, 'data-uri' => nil, 'showtitle' => nil, 'notitle' => '', 'experimental' => '@',
    'max-attribute-value-size' => 4096, 'max-include-depth' => 8, 'skip-front-matter' => '',
  }.merge(IN_ANTORA_MODULE.match?(SOURCE) ? antora : {})
)
document.reader.instance_variable_set :@dir, File.dirname(SOURCE)
document.parse
document.set_attr 'icons', 'font' if document.attr? 'icons' # As pictures, they would pass for the post's own.

def line_of(place)
  place.file ? LINE_OF_INCLUDE[place.file] : place.lineno
end

# A block's line reaches the HTML as a class. An included block has the line of its `include::`.
document.find_by(traverse_documents: true).each do |block|
  place = block.source_location
  next if block.context == :document || !place

  block.add_role "line-#{line_of place}"
  next unless block.context == :table

  cells = block.rows.to_h.values.flatten # A cell's classes do not reach the HTML, so its table's list the lines.
  block.add_role "cells-#{cells.map { |cell| line_of cell.source_location || place }.join '-'}"
end

title = document.header? ? document.doctitle : nil
puts JSON.generate(html: document.convert, title: title, included: INCLUDED.uniq, wanted: WANTED.uniq)
$stdout.flush
exit! 0 # The program would go on to convert the input itself.
