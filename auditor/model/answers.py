"""What came of asking for a post's images and links."""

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
