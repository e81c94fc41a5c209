"""A finding before it has its id and its lines."""

from dataclasses import dataclass

from auditor.compare.words import Position
from auditor.model.findings import Kind

_QUOTED_CHARACTERS = 160


@dataclass(frozen=True, slots=True)
class Loss:
    kind: Kind
    start: Position
    end: Position
    message: str
    subject: str  # What was lost. The finding's id is made from it.
    page_text: str | None = None
    is_removal: bool = False  # Words are gone, with little or nothing in their place.


def shorten(text: str, limit: int = _QUOTED_CHARACTERS) -> str:
    text = " ".join(text[: 4 * limit].split())
    return text if len(text) <= limit else text[: limit - 1].rstrip() + "…"


def quote(text: str) -> str:
    return f"“{shorten(text)}”"
