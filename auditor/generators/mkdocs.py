"""MkDocs and Zensical, with the extensions of Python-Markdown and Material."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path

from markdown_it.rules_block import StateBlock

from auditor.generators.project import Page, Project
from auditor.generators.settings import Settings, all_texts, is_on, read_settings, setting, tables, texts, values_of
from auditor.generators.syntax.lines import (
    emit_paragraph,
    find_line,
    least_indent,
    line_range,
    parse_inside,
    region,
    without_lines,
)
from auditor.generators.syntax.rules import (
    CodeDirective,
    Context,
    Dialect,
    Fence,
    Fenced,
    Include,
    IncludedFile,
    Inline,
    LineMarker,
    Rewrite,
    Shown,
    Structure,
    When,
)
from auditor.inputs.globs import is_ignored
from auditor.markup.stand_ins import LABEL_HTML, generated_html
from auditor.model.document import SpanKind
from auditor.model.syntax import Syntax

# How a piece of markup opens, and the extensions that read it. Users know it by the first.
_EXTENSIONS = {
    "!!!": ("admonition",),
    "???": ("pymdownx.details",),
    "===": ("pymdownx.tabbed",),
    "==": ("pymdownx.mark",),
    "--8<": ("pymdownx.snippets",),
    "++": ("pymdownx.keys",),
    "~~": ("pymdownx.tilde",),
    ":material-": ("pymdownx.emoji",),
    "[^": ("footnotes", "extra"),
    "*[": ("abbr", "extra"),
    "{ .": ("attr_list", "extra"),
}


class MkDocs(Project):
    generator = "MkDocs"
    files = ("mkdocs.{yml,yaml}", "zensical.toml")
    dialect = "mkdocs"
    content_key, content_folder = "docs_dir", "docs"
    address_key = "**/site_url"

    def configuration(self) -> list[Path]:
        return [*map(self.folder, texts(read_settings(self.file).get("inherit"))), self.file]

    @cached_property
    def settings(self) -> Settings:
        """Zensical keeps the same settings in a table called `project`."""
        return next(iter(tables(super().settings.get("project"))), super().settings)

    def why_shown_raw(self, markup: str) -> str | None:
        names = next((names for opening, names in _EXTENSIONS.items() if markup.startswith(opening)), ())
        listed = repr(self.settings.get("markdown_extensions"))
        if not names or self.file.suffix == ".toml" or any(name.rpartition(".")[2] in listed for name in names):
            return None  # Zensical has its extensions on by default.
        return f"The extension `{names[0]}` is off: add it to `markdown_extensions` in {self.file.name}."

    def reruns_notebook(self, has_outputs: Sequence[bool]) -> bool:
        return any(is_on(setting(each, "execute")) for each in values_of(self.settings, "**/mkdocs_jupyter"))

    def publishes_drafts(self) -> bool:
        return any(is_on(setting(blog, "draft")) for blog in values_of(self.settings, "**/blog"))

    def publishes_future(self) -> bool:
        return not any(map(is_on, values_of(self.settings, "**/draft_if_future_date")))  # A setting of Material's blog.

    def rules_against(self, page: Page) -> Iterator[str]:
        if page.path.suffix.lower() in (".txt", ".html", ".htm"):
            yield "it copies such a file as it is"
        excluded = self._lines("exclude_docs")
        if is_ignored(page.name, excluded):
            yield f"`exclude_docs` in {self.file.name} names it"
        if is_ignored(page.name, ["/templates/", *excluded]):
            yield "it leaves out templates/"
        if is_ignored(page.name, self._lines("draft_docs")):
            yield f"`draft_docs` in {self.file.name} names it"
        is_draft = "draft" not in page.front_matter and is_on(page.inherited("draft", ".meta.yml"))
        if is_draft and "posts" in page.name.parts and not self.publishes_drafts():
            yield "a .meta.yml above it says `draft: true`"
        if page.path.name == "README.md" and page.path.with_name("index.md").exists():
            yield "index.md takes its place"

    def _lines(self, key: str) -> list[str]:
        return [line for text in texts(self.settings.get(key)) for line in text.splitlines()]


_SCISSORS = r"-{1,20}8<-{1,20}"
_SECTION_MARKER = rf"{_SCISSORS} +\[ *(?:start|end) *: *[\w-]+ *\]"
_COMMENT_SIGN, _COMMENT_END = r"(?:#|//|--|;|%|/\*|<!--)", r"(?: *+(?:\*/|-->))?[ \t]*+"
_ANNOTATION = r"\(\d{1,2}\)!?"
_LINK_TEXT = r"(?:^|(?<![\w\]\\])\[)[^\[\]]{1,300}+\]"  # It may have begun on the line before. `grid[x]` is none.
_BODY_INDENT = 4


def _indented_body(state: StateBlock, found: re.Match[str], start: int, end: int) -> bool:
    """Reads the indented body of an admonition or a tab, which CommonMark would take for code."""
    if title := found.groupdict().get("title"):
        emit_paragraph(state, title, start)
    indent, stop = state.sCount[start] + _BODY_INDENT, start + 1
    while stop < end and (state.isEmpty(stop) or state.sCount[stop] >= indent):
        stop += 1
    parse_inside(state, start + 1, stop, indent)
    state.line = stop
    return True


def _unindent_fence(state: StateBlock, found: re.Match[str], start: int, end: int) -> bool:
    """Lets markdown-it's own rules see a fence that is indented under a paragraph, as SuperFences does."""
    opening = start + found[0].count("\n")
    if closing := find_line(state, r"^(?P<name>`{3,}|~{3,})$", opening + 1, end, found["fence"]):
        if state.sCount[opening] < state.blkIndent:
            return _fence_of_item(state, start, opening, closing)
        state.sCount[opening] = state.sCount[closing] = state.sCount[start]
    return False


def _fence_of_item(state: StateBlock, start: int, opening: int, closing: int) -> bool:
    """Reads a fence straight after an item's text as the item's, though it is no more indented than the marker."""
    emit_paragraph(state, state.getLines(start, opening, state.blkIndent, False).strip(), start)
    parse_inside(state, opening, closing + 1, least_indent(state, opening, closing + 1))
    state.line = closing + 1
    return True


def _select(selector: str, text: str) -> str | None:
    """Returns the part of a file that the selector names: a section, or ranges of lines such as "1:3,5:6"."""
    if re.fullmatch(r"(?:\d{0,9}(?::\d{0,9})?)(?:,\d{1,9}(?::\d{0,9})?)*", selector):
        part: str | None = "\n".join(line_range(text, *each.partition(":")[::2]) for each in selector.split(","))
    else:
        start, end = (rf"{_SCISSORS} +\[ *{side} *: *{re.escape(selector)} *\]" for side in ("start", "end"))
        part = region(text, start, end)
    return without_lines(part, _SECTION_MARKER)


def _snippets(found: re.Match[str], settings: Settings) -> list[IncludedFile]:
    folders = [*all_texts(list(values_of(settings, "**/base_path"))), ""]
    entries = (line.strip() for line in (found["one"] or found["many"]).split("\n"))
    named = (entry.partition(":") for entry in entries if entry and not entry.startswith(";"))
    return [IncludedFile(name, folders, partial(_select, selector)) for name, _, selector in named]


def _executed(fenced: Fenced, context: Context) -> Fenced:
    """Markdown Exec shows a block's output in its place. The option `source` says where the code stands, if at all."""
    place = "".join(re.findall(r"""\ssource=["']([\w-]+)""", fenced.info)[:1])
    if not place:
        return replace(fenced, shown=Shown.GENERATED)
    if place in ("below", "tabbed-right"):
        return replace(fenced, title=generated_html("a block's output"))
    return replace(fenced, title=LABEL_HTML if place == "tabbed-left" else "", has_output=True)


RULES = (
    Fence("executed_block", r""".*\sexec=["'](?!(?:0|no|off|false|)["'])""", _executed),
    CodeDirective("unshown_executed_line", r"^.{0,500}markdown-exec: hide.*", info=".*_exec="),
    Include(
        "snippet",
        rf"""^[ \t]*+{_SCISSORS}(?: +["'](?P<one>[^"'\n]{{1,300}})["']"""
        rf"|[ \t]*\n(?P<many>(?:.{{0,300}}\n){{1,100}}?)[ \t]*+{_SCISSORS})[ \t]*$",
        _snippets,
    ),
    Structure(
        "admonition",
        r"(?:(?:!!!|\?\?\?\+?) ?[\w-]++(?: [\w-]+)*+|\?\?\?\+?(?= +\"))(?: +[\"'](?P<title>.*)[\"'])?[ \t]*$",
        _indented_body,
        ends_paragraph=True,
        raw=Syntax.ADMONITION,
    ),
    Structure("content_tab", r"===[!+]{0,2} +\".*\"[ \t]*$", _indented_body, ends_paragraph=True, raw=Syntax.TAB),
    # CommonMark ends an item that opens with a blank line, and Python-Markdown goes on with it.
    Structure("item_with_a_late_start", r"[-*+][ \t]*\n[ \t]*\n(?= {4})", _indented_body, when=When.KNOWN),
    Structure(
        "indented_fence", r"(?:[^\W\d].*\n){1,20}+[ \t]{4,}+(?P<fence>`{3,}|~{3,})", _unindent_fence, when=When.KNOWN
    ),
    # Its options are the indented lines right below it.
    LineMarker(
        "slashed_block", r"/{3,}+(?: \w.*(?:\n {4}[ \t]*+\S.*)*+)?", raw=Syntax.ADMONITION, when=When.UNLESS_ANOTHER
    ),
    LineMarker("abbreviation", r"\*\[[^\]\n]+\]:.*", raw=Syntax.DIRECTIVE),
    LineMarker("snippet_section", rf"(?:<!-- *)?{_SECTION_MARKER}(?: *-->)?", raw=Syntax.INCLUDE),
    Rewrite(
        "highlighted_text",
        r"(?<![\w=])==(?=[^\s=])([^=\n]{1,500}+)(?<!\s)==(?![\w=])",
        r"\1",
        raw=Syntax.DIRECTIVE,
        when=When.KNOWN,
    ),
    Rewrite(
        "struck_by_a_critic", r"\{--([^{}\n]{1,500}?)--\}", r"<del>\1</del>", raw=Syntax.DIRECTIVE, when=When.KNOWN
    ),
    Rewrite(
        "replaced_by_a_critic",
        r"\{~~([^{}~\n]{1,500}+)~>([^{}~\n]{1,500}+)~~\}",
        r"<del>\1</del><ins>\2</ins>",
        raw=Syntax.DIRECTIVE,
        when=When.KNOWN,
    ),
    # Galleries keep such a picture for their lightbox.
    Rewrite(
        "hidden_image",
        r"!\[[^\[\]\n]{0,500}+\]\([^()\n]{1,2000}+\)\{:? ?\.hidden(?![\w-])[^{}\n]{0,500}+\}",
        "",
        when=When.UNLESS_ANOTHER,
    ),
    Inline(
        "icon", SpanKind.SYNTAX, r":(?:material|fontawesome|octicons|simple)-[a-z0-9-]{1,80}:", raw=Syntax.SHORTCODE
    ),
    Inline(
        "keys",
        SpanKind.SYNTAX,
        r"""(?<![\w+])\+\+[a-z\d"'][^\s+]{0,30}+(?:\+[^\s+]{1,30}+){0,6}\+\+(?![\w+])""",
        verbatim=True,
        raw=Syntax.DIRECTIVE,
    ),
    Inline(
        "progress_bar",
        SpanKind.SYNTAX,
        r'\[=+ ?\d[\d./%]{0,20}(?: "[^"]{0,100}")?\]',
        raw=Syntax.DIRECTIVE,
        when=When.UNLESS_ANOTHER,
    ),
    # The plugin autorefs links `[text][name]` to a heading or an object of that name, with no definition.
    Inline(
        "reference_to_an_object",
        SpanKind.SYNTAX,
        r"(?<=\])\[[^\W\d]\w{0,100}+(?:\.\w{1,100}+){1,20}+\]",
        follows=_LINK_TEXT,
        raw=Syntax.DIRECTIVE,
        when=When.KNOWN,
    ),
    Inline(
        "reference_to_a_heading",
        SpanKind.SYNTAX,
        r"(?<=\])\[[^\W\d][\w-]{0,200}+\]",
        follows=_LINK_TEXT,
        when=When.KNOWN,
    ),
    Inline("annotation_mark", SpanKind.SYNTAX, r"\(\d{1,2}\)", when=When.KNOWN),
    # Material takes out the number, and with "!" the comment's sign too.
    CodeDirective(
        "code_annotation",
        rf"{_COMMENT_SIGN}(?= *{_ANNOTATION}{_COMMENT_END}$)|(?<![\w)\]]){_ANNOTATION}(?:{_COMMENT_END}$|(?<=!))",
        when=When.UNLESS_ANOTHER,
    ),
    CodeDirective(
        "inline_language", r"\A(?:#!|:::)[\w+#.-]+ ", info="inline", raw=Syntax.DIRECTIVE, when=When.UNLESS_ANOTHER
    ),
    CodeDirective("escaped_snippet", rf";(?={_SCISSORS})"),
    CodeDirective("snippet_section_in_code", rf"^.{{0,200}}{_SECTION_MARKER}.*"),
)

DIALECT = Dialect("mkdocs", RULES, builds_on=("pandoc", "jekyll"), generator="mkdocs|zensical")
