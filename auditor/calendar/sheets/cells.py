"""Reads the addresses, the file name or the date that a cell stands for."""

import re
from datetime import date, timedelta
from pathlib import PurePath
from urllib.parse import unquote, urlsplit

from auditor.calendar.sheets.sheet import Cell, Sheet, column_of

_PLACEHOLDER = re.compile(
    r"[-–—_.?…/ ]*|tb[acd]|n/?a|#n/a|none|null|no|false|0|todo|to do|pending|planned|scheduled|draft|(?:coming )?soon"
    r"|not (?:yet|published|posted|live)(?: yet)?",
    re.IGNORECASE,
)
_ADDRESS = re.compile(r"https?://(?:(?![,;]https?://)[^\s<>\"])+", re.IGNORECASE)
_WITHOUT_SCHEME = re.compile(r"(?:www\.[\w.-]+|(?:[\w-]+\.)+[a-z]{2,}(?=/))(?:/\S*)?", re.IGNORECASE)
_FILE_NAME = re.compile(r"[^\n]*\S\.[a-z][a-z0-9]{1,8}", re.IGNORECASE)
# A link to one of these leads to the work on a post, and never to the published post.
_WORKSPACES = re.compile(
    r"(?:.+\.)?(?:(?:docs|drive)\.google\.com|notion\.so|trello\.com|airtable\.com|asana\.com|atlassian\.net"
    r"|sharepoint\.com|1drv\.ms|dropbox\.com|figma\.com|canva\.com)"
)
# A piece of a formula is a text in quotes or a cell's name, which LibreOffice writes as [.A1].
_PIECE = r'\s*(?:"((?:[^"]|"")*)"|\[?\.?\$?([A-Z]{1,3})\$?(\d{1,7})\]?)\s*'
_HYPERLINK = re.compile(rf"HYPERLINK\((?P<target>{_PIECE}(?:&{_PIECE})*)(?:\)|[,;](?P<label>{_PIECE})?)", re.IGNORECASE)
# Spreadsheets count days from this one. Five digits reach from 1927 to 2173.
_DAY_ZERO = date(1899, 12, 30)


def with_formula_read(cell: Cell, sheet: Sheet) -> Cell:
    """`=HYPERLINK()` keeps its address only in the formula. No other formula is worked out."""
    found = _HYPERLINK.search(cell.formula)
    is_conditional = found and not cell.formula[: found.start()].rstrip().endswith("=")
    if not found or (is_conditional and not cell.text):
        return cell
    target = _joined(found["target"], sheet)
    return Cell(cell.text or _joined(found["label"] or "", sheet) or target, target)


def _joined(pieces: str, sheet: Sheet) -> str:
    return "".join(
        sheet.get(int(row), column_of(letters)).text if row else text.replace('""', '"')
        for text, letters, row in re.findall(_PIECE, pieces, re.IGNORECASE)
    )


def is_blank(cell: Cell) -> bool:
    return not cell.link and bool(_PLACEHOLDER.fullmatch(cell.text))


def addresses_shown(cell: Cell) -> list[str]:
    if _WITHOUT_SCHEME.fullmatch(cell.text):
        return [f"https://{cell.text}"]
    return [_without_punctuation(each) for each in _ADDRESS.findall(cell.text)]


def _without_punctuation(address: str) -> str:
    address = address.rstrip(",;")
    return address[:-1] if address.endswith(")") and "(" not in address else address


def addresses_in(cell: Cell) -> list[str]:
    shown = addresses_shown(cell)
    return [cell.link] if _ADDRESS.match(cell.link) and len(shown) <= 1 else shown


def link_contradicts_text(cell: Cell) -> bool:
    """Typing a new address into a cell leaves the old link behind it. A shortened address is no contradiction."""
    shown = addresses_shown(cell)
    if len(shown) != 1 or not _ADDRESS.match(cell.link):
        return False
    text, link = (re.sub(r"^\w+://(www\.)?|[?#].*", "", unquote(each).lower()) for each in (shown[0], cell.link))
    start = text.rstrip(".…")
    return not (link.startswith(start) if start != text else link.rstrip("/") == text.rstrip("/"))


def is_workspace(address: str) -> bool:
    return bool(_WORKSPACES.fullmatch(re.sub(r"^\w+://|(?<!/)[/:?#](?!/).*", "", address.lower())))


def file_in(cell: Cell) -> str | None:
    """The file that the cell names or links to."""
    name = re.sub(r" \(https?://\S+\)$", "", cell.text)  # Airtable adds where it keeps an attachment.
    if _FILE_NAME.fullmatch(name) and not _ADDRESS.search(name):
        is_linked_too = PurePath(_local_path(cell.link)).name == name
        return _local_path(cell.link) if is_linked_too else name
    return path if _FILE_NAME.fullmatch(path := _local_path(cell.link)) else None


def _local_path(link: str) -> str:
    if link.lower().startswith("file:///"):
        return unquote(urlsplit(link).path)
    return "" if re.match(r"\w\w+:|#", link) else unquote(link)


def date_in(cell: Cell) -> str:
    """A date whose cell has lost its format shows as a number of days."""
    if found := re.fullmatch(r"(\d{5})(?:[.,]\d+)?", cell.text):
        return (_DAY_ZERO + timedelta(days=int(found[1]))).isoformat()
    return cell.text
