"""Plain facts about how far a page has loaded. The wait policy decides from these, and never sees the browser."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Literal, NamedTuple

Move = Literal["stay", "settle", "end", "sweep", "crawl", "restart"]


class Step(NamedTuple):
    """How to scroll, and how many seconds to wait, before the page is captured again.

    "end" jumps to the bottom. "settle" does too, but lets the page load first, and counts the wait from then.
    "sweep" goes down a screen at a time, and "crawl" pauses at each screen as well.
    "restart" goes back to the top, where the next sweep or crawl begins.
    """

    move: Move
    wait: float
    may_repeat: bool = False  # If no element has changed, the last capture may be given again.
    near: Sequence[tuple[int, int]] = ()  # A crawl pauses only between these pairs of elements, if there are any.


@dataclass(frozen=True, slots=True)
class PageState:
    age: float  # Seconds since the document was parsed.
    since_load: float  # Seconds since its load event, or 0 before it.
    is_parsing: bool = False
    is_unstyled: bool = False  # A style sheet is still on its way.
    is_live: bool = True  # The page has scripts or frames, so its text may still change.
    is_at_end: bool = False  # The page has been scrolled to its bottom, and has not grown since.
    is_repeat: bool = False  # This is the last capture again.
    can_scroll: bool = False  # The last sweep stopped short of the end.
    may_recycle: bool = False  # Elements with content have gone since the page was first scrolled.


class ResourceType(StrEnum):
    """The requests that can bring text or hide it."""

    DOCUMENT = auto()
    SCRIPT = auto()
    STYLE = auto()
    DATA = auto()


class Purpose(StrEnum):
    READS = auto()
    SENDS = auto()  # A POST, which seldom brings text.
    REPORTS = auto()  # A counter or a tracker, which never does.


@dataclass(frozen=True, slots=True)
class Resource:
    """One request that a page has made."""

    number: int
    type: ResourceType
    address: str = field(repr=False)  # As first asked for, before any redirect. It may hold a token.
    is_own: bool = False  # The page itself, and no frame in it, asks this of its own site.
    purpose: Purpose = Purpose.READS
