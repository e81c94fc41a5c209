"""Works out what a browser adds to lists and tables: each item's marker, and each cell's column."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from auditor.markup.elements import number_in
from auditor.model.document import BULLET

_MOST_COLUMNS = 1000  # HTML's own limit for `colspan`.
_LISTS = ("ol", "ul", "menu")


@dataclass(slots=True)
class _OpenList:
    is_numbered: bool
    counts_down: bool
    next_number: int


class ListMarkers:
    """Counts the items of lists. The parser tells it of each block-level element, in order."""

    def __init__(self) -> None:
        self._open: list[_OpenList] = []

    def open(self, tag: str, attributes: Mapping[str, str]) -> str:
        """Returns the element's marker, which is empty unless it is an item whose marker is known."""
        if tag in _LISTS:
            self._open.append(_OpenList(tag == "ol", "reversed" in attributes, number_in(attributes, "start", 1)))
        if tag != "li" or not self._open:
            return ""
        current = self._open[-1]
        number = number_in(attributes, "value", current.next_number)
        current.next_number = number + 1
        if current.counts_down or "data-custom-marker" in attributes:
            return ""
        return str(number) if current.is_numbered else BULLET

    def close(self, tag: str) -> None:
        if tag in _LISTS:
            self._open.pop()


@dataclass(slots=True)
class _OpenTable:
    row: int = 0
    column: int = 0
    taken_until: dict[int, int] = field(default_factory=dict)  # For a column, the first row in which it is free.


class TableColumns:
    """Counts the columns of tables. The parser tells it of each block-level element, in order."""

    def __init__(self) -> None:
        self._open: list[_OpenTable] = []

    def open(self, tag: str, attributes: Mapping[str, str]) -> int | None:
        """Returns the element's column, if it is a cell that has just one."""
        if tag == "table":
            self._open.append(_OpenTable())
        if tag not in ("tr", "td", "th") or not self._open:
            return None
        table = self._open[-1]
        if tag == "tr":
            table.row, table.column = table.row + 1, 0
            return None
        while table.taken_until.get(table.column, 0) > table.row:
            table.column += 1
        first, width = table.column, max(number_in(attributes, "colspan", 1), 1)
        table.column += width
        if (height := number_in(attributes, "rowspan", 1)) > 1:
            table.taken_until |= dict.fromkeys(range(first, min(table.column, _MOST_COLUMNS)), table.row + height)
        return first if width == 1 else None

    def close(self, tag: str) -> None:
        if tag == "table":
            self._open.pop()
