"""How a post looks to its readers, as only a browser can tell. Elements go by the page script's numbers."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto


class Screen(StrEnum):
    WIDE = auto()  # The one on which the page is read, in the light scheme.
    PHONE = auto()
    DARK = auto()


@dataclass(frozen=True)
class PostElements:
    """The page script's numbers for the elements that show the post."""

    blocks: Sequence[int]
    headings: Sequence[int]
    paragraphs: Sequence[int]  # The longest comes first.
    images: Sequence[int]


@dataclass(frozen=True, slots=True)
class Unreadable:
    """A run of words that the capture has and a reader cannot read. With no text, the element is a picture."""

    screen: Screen
    element: int
    text: str
    cause: str  # "covered", "hidden", "clipped" or "faint".


@dataclass(frozen=True, slots=True)
class Player:
    """A frame, a video or an audio element that shows nothing so far."""

    addresses: tuple[str, ...] = field(repr=False)  # A player falls back from one file to the next.
    is_blocked: bool = False  # By the page's own security policy.
    is_gone: bool = False  # Each of its files answers 404 or 410.


@dataclass(frozen=True, slots=True)
class Appearance:
    unreadable: tuple[Unreadable, ...] = ()
    players: tuple[Player, ...] = ()
    plain_headings: tuple[int, ...] = ()  # They look as the paragraphs do.
    lost_styles: tuple[str, ...] = field(default=(), repr=False)  # The addresses of the style sheets that failed.
    is_bare: bool = False  # The paragraphs have the browser's own styles.
    is_cut_short: bool = False  # The page went away or froze before it was seen on every screen.
