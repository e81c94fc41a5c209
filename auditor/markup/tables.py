"""Works out the column in which a browser puts each cell of a table."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from auditor.markup.elements import number_in

_MOST_COLUMNS = 1000  # HTML's own limit for `colspan`.


@dataclass(slots=True)
class _OpenTable:
    row: int = 0
    column: int = 0
    taken_until: dict[int, int] = field(default_factory=dict)  # For a column, the first row in which it is free.


class TableColumns:
    """The parser tells it of each block-level element, in order."""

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
