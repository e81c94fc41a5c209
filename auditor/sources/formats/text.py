"""Text with no markup to HTML whose elements know their source line."""

import re
from html import escape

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
