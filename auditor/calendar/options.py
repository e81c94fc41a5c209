"""Holds the options that say how a calendar is read."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from auditor.errors import InputError
from auditor.inputs.dates import DateOrder


@dataclass(frozen=True)
class ReadingOptions:
    columns: tuple[tuple[str, str], ...] = ()  # A key, and the header of the spreadsheet's column that holds it.
    sheet: str | None = None
    dates: DateOrder | None = None
    exclude: tuple[str, ...] = ()  # Globs for sources to leave out, from the current folder.

    @classmethod
    def of(
        cls,
        columns: Iterable[str] = (),
        sheet: str | None = None,
        dates: str | None = None,
        exclude: Iterable[str] = (),
    ) -> Self:
        """Reads the options as users write them, with each column as KEY=HEADER."""
        pairs = []
        for written in [columns] if isinstance(columns, str) else columns:
            key, equals, header = written.partition("=")
            if not equals:
                raise InputError(f"--column must be KEY=HEADER, such as url=Link, and {written[:80]!r} is not.")
            pairs.append((key.strip().lower(), header.strip()))
        if dates is not None and dates not in list(DateOrder):
            raise InputError(f"`dates` cannot be {dates!r}. Use {' or '.join(DateOrder)}.")
        globs = (exclude,) if isinstance(exclude, str) else tuple(exclude)
        return cls(tuple(pairs), sheet, DateOrder(dates) if dates else None, globs)
