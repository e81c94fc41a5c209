"""What drafts from Word and from Google Docs have in common, once each is HTML.

Their readers mark text in a fixed-width font as `<code>`, and the paragraph in the Title style with the class `title`.
"""

import re
from dataclasses import replace

from lxml import etree

from auditor.markup import trees
from auditor.markup.parser import parse_html
from auditor.markup.trees import Element
from auditor.model.document import Block, Document, Location, Role
from auditor.sources.formats.format import SourceContent
from auditor.sources.spans import mark_addresses

_LONGEST_HEADING = 60  # Characters. A place is printed before each finding, on the same line.
_NOTES = "Footnotes"
FIXED_WIDTH_FONT = re.compile(r"courier|consolas|menlo|monaco|inconsolata|console|\bmono\b|\bcode\b", re.IGNORECASE)
_TYPEWRITTEN = 0.9  # With this share of its text in a fixed-width font, a draft is typed in it, and is not all code.
_NUMBERED = ("p", "li", "pre", "td", "th", "h1", "h2", "h3", "h4", "h5", "h6")


def content_of(body: Element) -> SourceContent:
    title = _take_title(body)
    if _length_in_code(body) > _TYPEWRITTEN * _length(body):
        etree.strip_tags(body, "code")
    for paragraph in body.iter("p"):
        if 0 < _length(paragraph) == _length_in_code(paragraph) and not _is_in_list_or_grid(paragraph):
            paragraph.tag = "pre"
    for parent in list(body.iter("body", "td", "div", "blockquote")):
        _join_code(parent)
    for number, element in enumerate(body.iter(*_NUMBERED), 1):
        element.set("data-line", str(number))  # It keeps the findings in order.
        if element.tag == "li" and element.getparent().tag == "ol":  # type: ignore[union-attr]
            element.set("data-custom-marker", "")  # A word processor's list may go on counting after a break.
    document = locate_by_headings(mark_addresses(parse_html(trees.to_html(body))))
    return SourceContent(
        document, "\n\n".join(block.text for block in document.blocks), {"title": title} if title else {}
    )


def _take_title(body: Element) -> str:
    """Takes the title out of the body and makes the subtitle optional, since platforms show them apart or not."""
    for subtitle in trees.with_class(body, "subtitle"):
        subtitle.set("data-auditor", "optional")
    first = next((each for each in body.iterchildren(*_NUMBERED, "ul", "ol", "table") if _length(each)), None)
    if first is None or "title" not in trees.classes_of(first):
        return ""
    for line_break in first.iter("br"):
        line_break.tail = f" {line_break.tail or ''}"
    title, pictures = " ".join(trees.text_of(first).split()), list(first.iter("img"))
    trees.empty(first, "p")
    for picture in pictures:
        picture.tail = None
        first.append(picture)
    return title


def _length(element: Element) -> int:
    return len("".join(trees.text_of(element).split()))


def _length_in_code(element: Element) -> int:
    return sum(_length(code) for code in element.iter("code") if next(code.iterancestors("code"), None) is None)


def _is_in_list_or_grid(paragraph: Element) -> bool:
    """Says whether a fixed-width name here is no code block. A table of one cell is only a frame around one."""
    holder = next(paragraph.iterancestors("li", "tr"), None)
    return holder is not None and (holder.tag == "li" or len(holder) > 1)


def _join_code(parent: Element) -> None:
    """Joins into one block the lines of code, each of which is a paragraph of its own."""
    block, line_ends = None, 1
    for child in list(parent.iterchildren(etree.Element)):
        is_blank = child.tag in ("p", "pre") and not _length(child) and child.find(".//img") is None
        if is_blank:
            line_ends += 1
        elif child.tag != "pre":
            block = None
        elif block is None:
            block, line_ends = child, 1
        else:
            for _ in range(line_ends):
                etree.SubElement(block, "br")
            child.tag, child.tail, line_ends = "span", None, 1
            block.append(child)


def locate_by_headings(document: Document) -> Document:
    """Places each block by its heading and paragraph, for an author who sees no lines.

    A table, a code block and a list's item each count as one paragraph.
    A page's header and a table of contents do not count.
    """
    blocks = []
    heading, paragraph, last_table = None, 0, None
    for block in document.blocks:
        table = next((container for container in block.path if container.tag == "table"), None)
        if Role.HEADING in block.role and block.text and not table:
            heading, paragraph = _shortened(block), 0
        elif Role.NOTE in block.role and heading != _NOTES:
            heading, paragraph = _NOTES, 1
        elif Role.OPTIONAL not in block.role and (not table or table != last_table):
            paragraph += 1
        last_table = table
        blocks.append(replace(block, location=Location(heading=heading, paragraph=paragraph or None)))
    return replace(document, blocks=tuple(blocks))


def is_on_one_line(document: Document) -> bool:
    """Says whether a program wrote the whole file on one line, so that "line 1" would help nobody."""
    return len(document.blocks) > 1 and document.blocks[0].line_at(-1) == document.blocks[-1].line_at(-1)


def _shortened(heading: Block) -> str:
    text = " ".join(heading.text.split())
    return text if len(text) <= _LONGEST_HEADING else text[: _LONGEST_HEADING - 1].rstrip() + "…"
