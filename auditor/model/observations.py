"""What is learnt of a post besides its text: whether its images and links work, and how it looks to readers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto

MAX_PICTURE_BYTES = 20_000_000


class Outcome(StrEnum):
    WORKS = auto()
    BROKEN = auto()  # Every reader meets this fault.
    UNKNOWN = auto()  # The fault may pass, or may be the auditor's alone.


@dataclass(frozen=True, slots=True)
class Picture:
    """What is kept of a picture's file, to compare it with another and to show it in a report."""

    digest: bytes = b""
    thumbnail: bytes = field(default=b"", repr=False)  # A WebP. Two files with one digest need none.
    problem: str = ""  # Why it could not be read, as a clause.


TOO_LARGE_A_PICTURE = Picture(problem=f"is past the limit of {MAX_PICTURE_BYTES // 10**6} MB")


@dataclass(frozen=True, slots=True)
class Answer:
    outcome: Outcome
    cause: str = ""  # A clause that a message can use, such as "the server answers 404".
    address: str = field(default="", repr=False)  # Where the request ended, after any redirect.
    pixels: int = 0  # The longer side of an image that has loaded.
    lost_anchors: tuple[str, ...] = ()  # Of those that links to this page name.
    picture: Picture | None = None  # What it shows, if the source's own file is at hand to compare it with.
    redirects: tuple[str, ...] = field(default=(), repr=False)  # Each address that a link was sent on to.
    is_server_error: bool = False  # An image's server answered with a 5xx.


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
    listings: Sequence[int]
    images: Sequence[int]


@dataclass(frozen=True)
class Search:
    """What is sought behind a page's tabs and folds."""

    blocks: Sequence[int]  # The elements that show the post so far.
    text: str  # All of the post's.
    lost_text: str
    places: Sequence[tuple[int, int]] = ()  # The elements before and after each loss whose text a press may bring.
    lacks_media: bool = False
    lacks_script: bool = False
    is_thorough: bool = False  # Also scroll to each control, hover, and read what style sheets draw.
    is_signed_in: bool = False
    presses_only_switches: bool = False  # Only what calls itself a tab or a fold is pressed.
    is_on_phone: bool = False


@dataclass(frozen=True)
class Adaptation:
    """How a page's scripts have fitted it to its screen. It is never recorded."""

    askers: Mapping[Screen, frozenset[str]] = field(
        default_factory=dict, repr=False
    )  # The scripts that asked for each.
    marks: frozenset[str] = field(default=frozenset(), repr=False)  # The attributes of the root and the body.
    colours: str = ""


@dataclass(frozen=True, slots=True)
class Unreadable:
    """Words that are in the page but that a reader cannot read. If there is no text, the element is a picture."""

    screen: Screen
    element: int
    text: str
    cause: str  # `checks/appearance.py` has a sentence for each.


@dataclass(frozen=True, slots=True)
class Copied:
    """What a listing's copy button gave."""

    element: int
    text: str


@dataclass(frozen=True, slots=True)
class Player:
    """A frame, a video or an audio element that may show nothing."""

    addresses: tuple[str, ...] = field(repr=False)  # A player falls back from one file to the next.
    is_blocked: bool = False  # By the page's own security policy.
    is_gone: bool = False  # Each of its files answers 404 or 410.
    has_no_size: bool = False


@dataclass(frozen=True, slots=True)
class Appearance:
    unreadable: tuple[Unreadable, ...] = ()
    players: tuple[Player, ...] = ()
    plain_headings: tuple[int, ...] = ()  # They look as the paragraphs do.
    lost_styles: tuple[str, ...] = field(default=(), repr=False)  # The addresses of the style sheets that failed.
    reversed_code: tuple[int, ...] = ()  # The listings that run from right to left.
    copied: tuple[Copied, ...] = ()
    is_bare: bool = False  # The paragraphs have the browser's own styles.
    is_cut_short: bool = False  # A screen or a copy button could not be tried.
