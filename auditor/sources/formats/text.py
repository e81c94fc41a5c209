"""Text with no markup."""

import re
from html import escape

from auditor.markup.parser import parse_html
from auditor.sources.formats.format import Content, Format, SourceFile
from auditor.sources.front_matter import split_front_matter, title_line
from auditor.sources.opaque import mark_opaque

_PARAGRAPH = re.compile(r"^.*\S.*(?:\n.*\S.*)*", re.MULTILINE)


def render_plain(text: str, *, indented_code: bool = False) -> str:
    """A blank line ends a paragraph. With `indented_code`, as on Hacker News, two spaces make it code."""
    html, line, counted = [], 1, 0
    for paragraph in _PARAGRAPH.finditer(text):
        line += text.count("\n", counted, paragraph.start())
        counted = paragraph.start()
        is_code = indented_code and all(part.startswith("  ") for part in paragraph[0].split("\n"))
        tag = "pre" if is_code else "p"
        html.append(f"<{tag} data-line={line}>{escape(paragraph[0])}</{tag}>")
    return "".join(html)


def _read(file: SourceFile) -> Content:
    whole = file.text()
    fields, text = split_front_matter(whole)
    html = render_plain(text, indented_code=not file.options.renders_markdown)
    return Content(mark_opaque(parse_html(html)), text, fields, title_line(whole, text))


FORMAT = Format("text", (".txt",), _read)
