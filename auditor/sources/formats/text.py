"""Text with no markup."""

import re
from html import escape

from auditor.markup.parser import parse_html
from auditor.sources.formats.format import SourceContent, SourceFile, SourceFormat
from auditor.sources.front_matter import split_front_matter, title_line
from auditor.sources.spans import mark_addresses

_PARAGRAPH = re.compile(r"^[^\S\n]*+\S.*(?:\n[^\S\n]*+\S.*)*", re.MULTILINE)


def _render(text: str, *, indented_code: bool) -> str:
    """A blank line ends a paragraph. With `indented_code`, as on Hacker News, two spaces make it code."""
    html, line, counted = [], 1, 0
    for paragraph in _PARAGRAPH.finditer(text):
        line += text.count("\n", counted, paragraph.start())
        counted = paragraph.start()
        is_code = indented_code and all(part.startswith("  ") for part in paragraph[0].split("\n"))
        tag = "pre" if is_code else "p"
        html.append(f"<{tag} data-line={line}>{escape(paragraph[0])}</{tag}>")
    return "".join(html)


def read_plain(file: SourceFile) -> SourceContent:
    whole = file.text()
    fields, text = split_front_matter(whole, may_be_bare=False)
    html = _render(text, indented_code=not file.options.renders_markdown)
    return SourceContent(mark_addresses(parse_html(html)), text, fields, title_line(whole, text))


FORMAT = SourceFormat("text", (".txt",), read_plain)
