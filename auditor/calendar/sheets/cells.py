"""Holds a sheet's cells, and reads the address, file, date, status or access that a cell stands for."""

import re
from dataclasses import dataclass, field
from datetime import date, timedelta
from enum import Enum, auto
from pathlib import Path, PurePath
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from auditor.calendar.address_names import words_of
from auditor.errors import InputError
from auditor.inputs.tree import Keys
from auditor.model.publication import Access

MAX_CELLS = 1_000_000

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


class Cell(NamedTuple):
    text: str = ""  # What the cell shows. A date that is stored as one is given in ISO 8601.
    link: str = ""  # The address behind the text.
    formula: str = ""

    def trimmed(self) -> "Cell":
        """Returns the cell without the spaces and the invisible characters that pasting brings."""
        text = re.sub("[\u200b\u2060\ufeff]", "", self.text).replace("\N{NO-BREAK SPACE}", " ")
        return Cell(text.strip(), self.link.strip(), self.formula)


Row = dict[int, Cell]  # By column, counted from 0.


@dataclass
class Sheet:
    path: Path
    name: str = ""
    is_hidden: bool = False
    rows: dict[int, Row] = field(default_factory=dict)  # By the number that the spreadsheet shows.
    _cells: int = 0

    def put(self, row: int, column: int, cell: Cell) -> None:
        if not any(cell := cell.trimmed()):
            return
        self._cells += 1
        if self._cells > MAX_CELLS:
            raise too_many_cells(self.path)
        self.rows.setdefault(row, {})[column] = cell

    def get(self, row: int, column: int) -> Cell:
        return self.rows.get(row, {}).get(column, Cell())

    def fill_down(self, row: int, column: int, last_row: int) -> None:
        """Copies a cell that is merged over several rows into each of them."""
        if any(cell := self.get(row, column)):
            for below in range(row + 1, last_row + 1):
                self.put(below, column, cell)


def too_many_cells(path: Path) -> InputError:
    return InputError(
        f"{path}: has more than the limit of {MAX_CELLS:,} cells. Move the calendar to a file of its own."
    )


def letters_of(column: int) -> str:
    return (letters_of(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def column_of(letters: str) -> int:
    return sum((ord(letter) - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters.upper()))) - 1


class PostRow(Keys):
    """A post from a spreadsheet. Unlike posts in YAML, rows may share an id, or lack a source."""

    label: str = ""  # What to call the post if it has no id, source or title.
    is_held_back: bool = False  # Its status says that it is not out yet.
    has_address: bool = False

    def __bool__(self) -> bool:
        return bool(len(self) or self.label or self.is_held_back)


def with_formula_read(cell: Cell, sheet: Sheet) -> Cell:
    """Takes a cell's address out of its `=HYPERLINK()`. No other formula is worked out."""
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
    """Tells whether a cell shows one address and links to another, as after typing over an old link."""
    shown = addresses_shown(cell)
    if len(shown) != 1 or not _ADDRESS.match(cell.link):
        return False
    text, link = (re.sub(r"^\w+://(www\.)?|[?#].*", "", unquote(each).lower()) for each in (shown[0], cell.link))
    start = text.rstrip(".…")
    return not (link.startswith(start) if start != text else link.rstrip("/") == text.rstrip("/"))


def is_workspace(address: str) -> bool:
    return bool(_WORKSPACES.fullmatch(re.sub(r"^\w+://|(?<!/)[/:?#](?!/).*", "", address.lower())))


def file_in(cell: Cell) -> str | None:
    """Returns the file that the cell names or links to."""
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
    """Returns a cell's date as text. One whose cell has lost its format is stored as a number of days."""
    if found := re.fullmatch(r"(\d{5})(?:[.,]\d+)?", cell.text):
        return (_DAY_ZERO + timedelta(days=int(found[1]))).isoformat()
    return cell.text


class Status(Enum):
    OUT = auto()  # An unknown status counts as this one, so that it never keeps a post from being audited.
    SCHEDULED = auto()
    NOT_OUT = auto()


_OUT = re.compile(r"(?<!not )(?<!be )(?<!go )(?<!yet )\b(published|live|posted)\b")
_NOT_OUT = re.compile(
    r"(ideas?|backlog|pitch(ed)?|planned|planning|assigned|to ?do|not started|doing|wip|outline|outlining"
    r"|research(ing)?|(first |final )?draft(s|ing|ed)?|writing|editing|review|pending|approved|ready( (to|for) .*)?"
    r"|(in|needs|under|awaiting|pending|for) (progress|review|approval)"
    r"|(on )?hold|blocked|cancell?ed|killed|dropped|rejected|unpublished"
    r"|not (yet )?(published|live|posted)|to (be published|publish)|no|false)"
)
_FOR_PAYING_READERS = "restricted|premium|gated|paywall(ed)?|(only )?(paid|(paid )?(member|subscriber)s?)( only)?"
_ACCESS = {
    Access.PUBLIC: re.compile("public|free|everyone|open|no|false"),
    Access.RESTRICTED: re.compile(f"{_FOR_PAYING_READERS}|private|yes|true"),
}


def status_of(text: str) -> Status:
    words = " ".join(word for word in words_of(text) if not word.isdecimal())  # Boards number their lists.
    if _OUT.search(words):
        return Status.OUT
    if words in ("scheduled", "queued"):
        return Status.SCHEDULED
    return Status.NOT_OUT if _NOT_OUT.fullmatch(words) else Status.OUT


def names_a_paywall(text: str) -> bool:
    """Tells whether the text means a paywall whatever its column is called, as "Paid" does and "Yes" does not."""
    return bool(re.fullmatch(_FOR_PAYING_READERS, " ".join(words_of(text))))


def access_of(text: str) -> Access | None:
    words = " ".join(words_of(text))
    return next((access for access, pattern in _ACCESS.items() if pattern.fullmatch(words)), None)
