"""Markdown files, and the `body` of a post in a calendar."""

from auditor.markup.parser import parse_html
from auditor.sources.formats.format import Content, Format, SourceFile
from auditor.sources.formats.text import render_plain
from auditor.sources.front_matter import split_front_matter, title_line
from auditor.sources.markdown_renderer import render_markdown
from auditor.sources.opaque import mark_opaque


def _read(file: SourceFile) -> Content:
    whole = file.text()
    fields, text = split_front_matter(whole)
    html = render_markdown(text) if file.options.renders_markdown else render_plain(text, indented_code=True)
    return Content(mark_opaque(parse_html(html)), text, fields, title_line(whole, text))


FORMAT = Format("Markdown", (".md", ".markdown", ".mdx"), _read)
