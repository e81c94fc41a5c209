"""What came of asking for a post's images and links."""

from dataclasses import dataclass, field
from enum import StrEnum, auto


class Outcome(StrEnum):
    WORKS = auto()
    BROKEN = auto()  # Every reader meets this fault.
    UNKNOWN = auto()  # The fault may pass, or may be the auditor's alone.


@dataclass(frozen=True, slots=True)
class Answer:
    outcome: Outcome
    cause: str = ""  # A clause that a message can use, such as "the server answers 404".
    address: str = field(default="", repr=False)  # Where the request ended, after any redirect.
    pixels: int = 0  # The longer side of an image that has loaded.
