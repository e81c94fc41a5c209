"""What is kept of a page that passed, so that a later page can be compared with it.

It holds checksums, counts and thumbnails, and never a word. Histories and recordings store it, so a new field needs a
default, and a checksum must keep its meaning.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from zlib import crc32

from auditor.model.observations import Picture


def checksum(*parts: object) -> int:
    return crc32(repr(parts).encode(errors="replace"))


@dataclass(frozen=True, slots=True)
class Output:
    """How much a page has at the place of a tag or a cell."""

    words: int = 0
    pictures: int = 0  # With its frames and drawings.
    rows: int = 0  # Of its tables and lists.


@dataclass(frozen=True, slots=True)
class Added:
    """What a page has after one of the source's blocks, beyond the source."""

    boxes: frozenset[int] = frozenset()
    pieces: frozenset[int] = frozenset()
    sketches: tuple[frozenset[int], ...] = ()  # One for each sentence, to know it again when a date in it has moved on.


@dataclass(frozen=True, kw_only=True)
class EarlierPage:
    seen: str = ""  # When the history saw it.
    site: str = ""  # With --against, the site that has it.
    source: int = 0  # The checksum of the whole source.
    theme: int = 0  # The checksum of the element that holds the post.
    # Each block of the source that the page had whole, with the offsets at which its signs or its emphasis differed.
    blocks: Mapping[int, frozenset[int]] = field(default_factory=dict)
    outputs: Mapping[int, Output] = field(default_factory=dict)  # By the tags that gave them.
    added: Mapping[int, Added] = field(default_factory=dict)  # By place.
    known: frozenset[int] = frozenset()  # Every sentence, link, picture, frame and form of the body.
    slots: frozenset[int] = frozenset()  # The boxes whose content differs on each load.
    pictures: Mapping[int, Picture] = field(default_factory=dict)  # The author's, where the project has no file.
