"""Text with no markup."""

import re
from collections.abc import Iterator
from html import escape
from itertools import groupby

from auditor.inputs.front_matter import split_front_matter, title_line
from auditor.markup.parser import parse_html
from auditor.sources.formats.format import SourceContent, SourceFile, SourceFormat
from auditor.sources.spans import mark_addresses

_PARAGRAPH = re.compile(r"^[^\S\n]*+\S.*(?:\n[^\S\n]*+\S.*)*", re.MULTILINE)


def _blocks(text: str, *, indented_code: bool) -> Iterator[tuple[str, int, int]]:
    """Yields each block's tag, start and end. With `indented_code`, as on Hacker News, two spaces make code."""

    def is_code(paragraph: re.Match[str]) -> bool:
        return indented_code and all(line.startswith("  ") for line in paragraph[0].split("\n"))

    for are_code, group in groupby(_PARAGRAPH.finditer(text), is_code):
        paragraphs = list(group)
        if are_code:
            yield "pre", paragraphs[0].start(), paragraphs[-1].end()
        else:
            yield from (("p", *paragraph.span()) for paragraph in paragraphs)


def _render(text: str, *, indented_code: bool) -> str:
    html, line, counted = [], 1, 0
    for tag, start, end in _blocks(text, indented_code=indented_code):
        line += text.count("\n", counted, start)
        counted = start
        html.append(f"<{tag} data-line={line}>{escape(text[start:end])}</{tag}>")
    return "".join(html)


def read_plain(file: SourceFile) -> SourceContent:
    whole = file.text()
    fields, text = split_front_matter(whole, may_be_bare=False)
    html = _render(text, indented_code=not file.options.renders_markdown)
    return SourceContent(mark_addresses(parse_html(html)), text, fields, title_line(whole, text))


FORMAT = SourceFormat("text", (".txt",), read_plain)
