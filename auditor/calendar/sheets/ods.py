"""Reads a calendar from an OpenDocument spreadsheet, which LibreOffice writes."""

from pathlib import Path

from lxml import etree

from auditor.calendar.options import ReadingOptions
from auditor.calendar.sheets.cells import Cell, Sheet
from auditor.calendar.sheets.posts import tree_of
from auditor.inputs.archives import damaged, read_xml_members
from auditor.inputs.tree import Tree

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "style", "table", "text")
)
_HREF = "{http://www.w3.org/1999/xlink}href"
_SPACING = {f"{_TEXT}s": " ", f"{_TEXT}tab": " ", f"{_TEXT}line-break": "\n"}


def read(path: Path, data: bytes, options: ReadingOptions) -> Tree:
    content = read_xml_members(data, path, ".ods", ("content.xml",)).get("content.xml")
    if content is None or (book := content.find(f"{_OFFICE}body/{_OFFICE}spreadsheet")) is None:
        raise damaged(path, ".ods")
    hidden_styles = {
        style.get(f"{_STYLE}name")
        for style in content.iter(f"{_STYLE}style")
        if style.find(f"{_STYLE}table-properties[@{_TABLE}display='false']") is not None
    }
    sheets = []
    for table in book.iterchildren(f"{_TABLE}table"):
        sheets.append(Sheet(path, table.get(f"{_TABLE}name", "?"), table.get(f"{_TABLE}style-name") in hidden_styles))
        try:
            _fill(sheets[-1], table)
        except ValueError:  # A count of rows or columns is no number.
            raise damaged(path, ".ods") from None
    return tree_of(path, sheets, options)


def _fill(sheet: Sheet, table: etree._Element) -> None:
    """Fills the sheet from a table. The file stores equal cells once, with a count. Empty ones are skipped."""
    top = 1
    for row in table.iter(f"{_TABLE}table-row"):
        height, left = _count(row, "rows-repeated"), 0
        for element in row.iterchildren(f"{_TABLE}table-cell", f"{_TABLE}covered-table-cell"):
            width = _count(element, "columns-repeated")
            if element.tag == f"{_TABLE}table-cell" and any(cell := _cell(element)):
                depth = _count(element, "rows-spanned") if _count(element, "columns-spanned") == 1 else 1
                for column in range(left, left + width):
                    sheet.put(top, column, cell)
                    sheet.fill_down(top, column, top + max(height, depth) - 1)
            left += width
        top += height


def _count(element: etree._Element, name: str) -> int:
    return max(int(element.get(f"{_TABLE}number-{name}", "1")), 1)


def _cell(element: etree._Element) -> Cell:
    paragraphs = element.findall(f"{_TEXT}p")  # A comment's paragraphs lie deeper.
    links = [link.get(_HREF, "") for each in paragraphs for link in each.iter(f"{_TEXT}a")]
    text = element.get(f"{_OFFICE}date-value") or element.get(f"{_OFFICE}boolean-value")
    text = "\n".join(links) if len(links) > 1 else text or "\n".join(map(_text, paragraphs))
    # A relative link starts from inside the zip file, so its first step only leaves that.
    link = links[0].removeprefix("../") if len(links) == 1 else ""
    return Cell(text, link, element.get(f"{_TABLE}formula", "")).trimmed()


def _text(element: etree._Element) -> str:
    inner = "".join(_text(child) + (child.tail or "") for child in element)
    return _SPACING.get(str(element.tag), "") + (element.text or "") + inner
