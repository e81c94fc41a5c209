"""What a check yields: a finding before it has its id and its lines."""

from dataclasses import dataclass

from auditor.align.words import Position
from auditor.model.findings import Kind

_QUOTED_CHARACTERS = 160  # About two lines of a terminal.
_BEFORE_THE_TEXT = (0, -2)  # A block's own start is at -1 or 0.


@dataclass(frozen=True, slots=True)
class Loss:
    kind: Kind
    start: Position
    end: Position
    message: str
    subject: str  # What was lost. The finding's id is made from it.
    page_text: str | None = None
    is_removal: bool = False  # Words are gone, with little or nothing in their place.
    header_line: int | None = None  # Set for a loss that concerns the whole post, and no place in its text.
    page_span: tuple[Position, Position] | None = None  # The text in `alignment.page` that should not be there.
    instead: str | None = None  # The page's words in place of the subject, if `page_text` has others around them.
    shown: str | None = None  # What tells it from another fault at its place, if `page_text` does not. It is hashed.
    parts: tuple["Loss", ...] = ()  # Each occurrence, if it stands for several.

    @property
    def has_place(self) -> bool:
        """Whether there is text to point at, in the source or on the page."""
        return self.start != _BEFORE_THE_TEXT or self.page_span is not None


def whole_post_loss(kind: Kind, message: str, subject: str = "", *, line: int = 1, page_text: str = "") -> Loss:
    place = _BEFORE_THE_TEXT
    return Loss(kind, place, place, message, subject, shorten(page_text) or None, header_line=line)


def shorten(text: str, limit: int = _QUOTED_CHARACTERS) -> str:
    text = " ".join(text[: 4 * limit].split())
    return text if len(text) <= limit else text[: limit - 1].rstrip() + "…"


def quote(text: str) -> str:
    return f"“{shorten(text)}”"
