"""What the user may say about how a calendar is to be read."""

from dataclasses import dataclass
from enum import StrEnum, auto


class DateOrder(StrEnum):
    DMY = auto()
    MDY = auto()


@dataclass(frozen=True)
class ReadingOptions:
    columns: tuple[tuple[str, str], ...] = ()  # A key, and the header of the spreadsheet's column that holds it.
    sheet: str | None = None
    dates: DateOrder | None = None
