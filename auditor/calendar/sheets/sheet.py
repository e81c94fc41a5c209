"""A sheet as its filled cells, whatever kind of file it came from."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from auditor.errors import InputError

MAX_CELLS = 1_000_000


class Cell(NamedTuple):
    text: str = ""  # What the cell shows. A date that is stored as one is given in ISO 8601.
    link: str = ""  # The address behind the text.
    formula: str = ""

    def trimmed(self) -> "Cell":
        """The cell without the spaces and the invisible characters that pasting brings."""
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
        """A cell that is merged over several rows holds for each of them."""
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
