"""Small projects that use each rule by which a generator leaves a file out. The real generators build them too."""

from dataclasses import dataclass, field
from zlib import crc32


def marker(name):
    """A word that only this file has."""
    return f"marker{crc32(name.encode())}end"


@dataclass(frozen=True)
class Sample:
    """`built` and `left_out` give each source's header lines, or None if it has no header."""

    settings: dict
    built: dict
    left_out: dict
    header: str = "---\ntitle: {title}\n{lines}\n---\n"
    build: str = ""  # If it is not that of the generator's site.yaml.
    tools: str = ""  # The folder in tests/real/generators, if it has another name.
    sections: dict = field(default_factory=dict)  # Files with only a header.

    def files(self):
        sources = {
            name: ("" if lines is None else self.header.format(title=f"T{crc32(name.encode())}", lines=lines))
            + f"\nThe text has {marker(name)} in it.\n"
            for name, lines in (self.built | self.left_out).items()
        }
        return self.settings | self.sections | sources


def under(folder, *plain, **with_lines):
    return {f"{folder}{name}.md": lines for name, lines in (dict.fromkeys(plain, "") | with_lines).items()}


SAMPLES = {
    "hugo": Sample(
        {
            "hugo.toml": 'baseURL = "/"\nignoreFiles = ["scratch"]\ndisableKinds = ["rss"]\n[languages.en]\n[languages.fr]\n[languages.es]\ndisabled = true',
            "layouts/_default/single.html": "{{ .Content }}",
            "layouts/_default/list.html": "{{ .Content }}",
        },
        under("content/", "themes", "robots", "profiles/ann", "trip/index", "_under", "part/README", "part/_index")
        | under("content/", unlisted="build: {list: never}", lasting="expiryDate: 2999-01-01")
        | {"content/plans/ready.md": "draft: false", "content/trip/index.fr.md": ""},
        under("content/", "scratch", "themes.es", "trip/index.de", "trip/notes", "trip/days/one", "plans/idea")
        | under("content/", old="expiryDate: 2001-01-01", bare="build: {render: never}", soon="pubdate: 2999-01-01")
        | {"content/plain.txt": "", "content/box/index.md": "headless: true", "content/next.md": "published: 2999-01-01"}
        | under("", "notes/todo", "archetypes/default", "themes/plain/guide"),
        sections={"content/plans/_index.md": "---\ncascade: {draft: true}\ndraft: false\n---\n"},
    ),
    "jekyll": Sample(
        {"_config.yml": "exclude: [scratch, '*.tmp.md']\ninclude: [_pages]\ncollections: {notes: {output: true}, bits: {}}\ndefaults: [{scope: {path: held}, values: {published: false}}, {scope: {path: _posts/held}, values: {published: false}}]"},
        under("", "about", "_posts/2020-01-01-a", "_posts/2019/_old/2020-01-02-b", "_pages/faq", "_notes/one", "guide/README", "held/e"),
        under("", "scratch/a", "b.tmp", "_private", "_stuff/c", "_bits/d", "_drafts/f", "_posts/2999-01-01-g")
        | under("_posts/", "_old/2020-01-03-h", "held/2020-01-04-i")
        | {"plain.md": None},
    ),
    "hexo": Sample(
        {
            "_config.yml": "public_dir: out\ntheme: landscape\nskip_render: raw/**\nexclude: ['gone/*']",
            "package.json": '{"hexo": {"version": "8"}, "dependencies": {"hexo-renderer-ejs": "*", "hexo-renderer-marked": "*"}}',
        },
        under("source/", "_posts/a", "about/index") | {"source/_posts/soon.md": "date: 2999-01-01"},
        under("source/", "_posts/_b", "_posts/_old/c", "_parts/d", "raw/e", "gone/f", "_drafts/g") | under("", "scaffolds/post"),
        build="hexo generate --silent --bail",
    ),
    "pelican": Sample(
        {"pelicanconf.py": "PATH = 'content'\nIGNORE_FILES = ['*.tmp.md']\nARTICLE_EXCLUDES = ['old']\nDEFAULT_DATE = 'fs'\nTIMEZONE = 'UTC'"},
        under("content/", "a", "pages/b", "_c", soon="Date: 2999-01-01", unlisted="Status: hidden"),
        under("content/", "d.tmp", "old/e", skipped="Status: skip") | under("", "notes"),
        header="Title: {title}\n{lines}\n",
    ),
    "zola": Sample(
        {"config.toml": 'base_url = "/"\nignored_content = ["*.tmp.md"]', "templates/page.html": "{{ page.content | safe }}"},
        under("content/", "a", soon="date = 2999-01-01"),
        under("content/", "b.tmp", "plans/c", bare="render = false"),
        header='+++\ntitle = "{title}"\n{lines}\n+++\n',
        sections={"content/plans/_index.md": "+++\ndraft = true\n+++\n"},
    ),
    "mkdocs": Sample(
        {"mkdocs.yml": "site_name: S\nexclude_docs: |\n  _*.md\n  !_kept.md\n  /old/\ndraft_docs: |\n  plans/\n"},
        under("docs/", "index", "themes", "requirements", "profiles/a", "_kept", "part/README", "part/old/b", soon="date: 2999-01-01"),
        under("docs/", "_c", "old/d", "plans/e", "templates/f", "README") | under("", "notes"),
        build="mkdocs build --quiet --site-dir out",
    ),
    "mdbook": Sample(
        {"book.toml": '[book]\ntitle = "S"', "src/SUMMARY.md": "- [A](./a.md)\n- [B](part/README.md)\n- [C](<c d.md>)\n<!-- - [E](e.md) -->\n"},
        under("src/", "a", "part/README", "c d"),
        under("src/", "e", "f"),
    ),
    "quarto": Sample(
        {"_quarto.yml": "project:\n  type: website\n  output-dir: out\n  render: ['*.md', '!old/']", "plans/_metadata.yml": "draft: true"},
        under("", "index", "part/a") | under("plans/", ready="draft: false"),
        under("", "plans/idea", "_b", "_parts/c", "old/d") | {"e.qmd": ""},
        build='micromamba run --prefix "$TOOLS/conda" quarto render --quiet',
    ),
    "quarto book": Sample(
        {"_quarto.yml": "project: {type: book, output-dir: out}\nbook:\n  title: S\n  chapters: [index.md, {part: P, chapters: [a.md]}]\n  appendices: [b.md]\nformat: html"},
        under("", "index", "a", "b"),
        under("", "spare"),
        build='micromamba run --prefix "$TOOLS/conda" quarto render --quiet',
        tools="quarto",
    ),
    "eleventy": Sample(
        {"eleventy.config.mjs": "export default (c) => { c.ignores.add('old/**') }", ".eleventyignore": "scratch\n", ".gitignore": "tmp/\n", "bits/bits.json": '{"permalink": false}'},
        under("", "a", "_b"),
        under("", "old/c", "scratch/d", "tmp/e", "bits/f", "_includes/g", bare="permalink: false"),
    ),
    "vitepress": Sample(
        {".vitepress/config.mjs": "export default { srcDir: 'docs', srcExclude: ['**/old/*.md'] }"},
        under("docs/", "index", "_a", "part/README"),
        under("docs/", "part/old/b") | under("", "notes"),
    ),
    "docusaurus": Sample(
        {"package.json": "{}", "docusaurus.config.js": "export default { title: 'S', url: 'https://mill.example', baseUrl: '/', onBrokenLinks: 'ignore', i18n: { defaultLocale: 'en', locales: ['en', 'fr'] }, presets: [['classic', { blog: false }]] }"},
        under("", "docs/a", "docs/part/README", "src/pages/b", "i18n/fr/docusaurus-plugin-content-docs/current/a"),
        under("", "docs/_c", "docs/_parts/d", "blog/e", "notes/f", "i18n/de/docusaurus-plugin-content-docs/current/a", "i18n/fr/docusaurus-plugin-content-docs/current/g"),
        build="docusaurus build --out-dir out --no-minify",
    ),
    "sphinx": Sample(
        {"conf.py": "project = 'S'\nexclude_patterns = ['old', '**.tmp.rst']\ntemplates_path = ['_templates']\nextensions = []\n# source_suffix = ['.md']\nsource_suffix = ['.rst', '.txt']"},
        dict.fromkeys(("index.rst", "_a.rst", "plain.txt", "part/orphan.rst")),
        dict.fromkeys(("old/b.rst", "part/c.tmp.rst", "_templates/d.rst", "notes.md")),
        build="sphinx-build -Q . out",
    ),
}  # fmt: skip
