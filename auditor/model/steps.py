"""What is done to a page before a capture, and how far it has come by then."""

from dataclasses import dataclass
from typing import Literal, NamedTuple


class Step(NamedTuple):
    """How to scroll, and how many of the page's own seconds to let pass, before it is captured again."""

    move: Literal["stay", "end", "sweep"]  # "end" jumps to the bottom, and "sweep" goes down a screen at a time.
    wait: float
    is_patient: bool = False  # Text is missing, so what cannot be run ahead is waited for longer.
    may_repeat: bool = False  # If no element has changed, the last capture may be given again.


@dataclass(frozen=True, slots=True)
class PageState:
    document: float  # When it was asked for, which tells it from the one that a redirect brings.
    is_parsing: bool = False
    is_unstyled: bool = False  # A style sheet is still on its way.
    is_live: bool = True  # The page has scripts or frames, so its text may still change.
    can_scroll: bool = False  # The last sweep stopped short of the end.
