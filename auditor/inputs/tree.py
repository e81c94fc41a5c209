"""A user's file as plain lists, mappings and text, which remember where each value was written."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from auditor.errors import InputError

Steps = tuple[int | str, ...]  # The keys and indexes that lead from the top of a tree to a value.


class Position(NamedTuple):
    """A line of a text file, or a spreadsheet's cell."""

    line: int
    column: str = ""  # A spreadsheet's letters.

    def __str__(self) -> str:
        return f"{self.column}{self.line}"

    @property
    def in_words(self) -> str:
        return f"in cell {self}" if self.column else f"on line {self}"


Problem = tuple[Position, str]


class Bare(str):
    """A value that was written without quotes, so that `false` may be a keyword."""


class Items(list[Any]):
    def __init__(self) -> None:
        super().__init__()
        self.positions: dict[int | str, Position] = {}

    def add(self, value: Any, position: Position) -> None:
        self.positions[len(self)] = position
        self.append(value)


class Keys(dict[str, Any]):
    """A mapping. Its keys are in lower case, with underscores for hyphens and spaces."""

    def __init__(self) -> None:
        super().__init__()
        self.positions: dict[int | str, Position] = {}

    def add(self, key: str, value: Any, position: Position) -> None:
        self[key], self.positions[key] = value, position


@dataclass(frozen=True)
class Tree:
    path: Path
    data: Any
    problems: list[Problem] = field(default_factory=list)  # Those that did not stop the reading.
    notes: tuple[str, ...] = ()  # Choices that the reader made, which the user should see.
    warnings: tuple[Problem, ...] = ()

    def position_of(self, *steps: int | str) -> Position:
        """Returns the position of the deepest of these keys and indexes that exists."""
        return [Position(1), *self._positions(steps)][-1]

    def has(self, *steps: int | str) -> bool:
        return len(self._positions(steps)) == len(steps)

    def describe(self, problem: Problem) -> str:
        return f"{self.path}:{problem[0]}: {problem[1]}"

    def refuse(self, problems: list[Problem]) -> None:
        """Raises an error that lists these problems and the reader's own, if there are any."""
        if everything := sorted({*self.problems, *problems}):
            raise InputError(*map(self.describe, everything))

    def _positions(self, steps: Steps) -> list[Position]:
        value: Any = self.data
        found = []
        for step in steps:
            if not (isinstance(value, Items | Keys) and step in value.positions):
                break
            found.append(value.positions[step])
            value = value[step]  # type: ignore[index]
        return found
