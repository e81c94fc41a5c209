"""Where in a source something stands, in the terms that its author's editor shows."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True, kw_only=True)
class Location:
    """A line of a text file, a line of a notebook's cell, or a paragraph under a heading. All count from 1.

    A location with no field set stands for the whole file.
    """

    line: int | None = None
    cell: int | None = None
    heading: str | None = None  # With no `paragraph`, the heading itself is meant.
    paragraph: int | None = None

    @property
    def is_line_of_file(self) -> bool:
        return self.line is not None and self.cell is None

    def __str__(self) -> str:
        parts = (
            self.cell and f"cell {self.cell}",
            self.line and f"line {self.line}",
            self.heading and f"{'under' if self.paragraph else 'heading'} “{self.heading}”",
            self.paragraph and f"paragraph {self.paragraph}",
        )
        return ", ".join(part for part in parts if part) or "the whole file"
