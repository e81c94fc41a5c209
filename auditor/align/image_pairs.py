"""Pairs each of the source's images with the page's, if the page has it."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Hashable
from itertools import accumulate
from typing import NamedTuple

from auditor.align.alignment import Alignment
from auditor.align.words import Position, Words, keys_of
from auditor.model.document import Image
from auditor.urls import host_of, is_absolute, picture_name

# Platforms and cameras give files these names, which say nothing of what a picture shows.
_COMMON_WORDS = re.compile(
    r"(?:image|img|photo|picture|pic|screenshot|screen|shot|capture|pasted|clipboard|file|upload|attachment|asset|media"
    r"|content|original|orig|unnamed|untitled|chunk|cell|output|figure|fig|plot|download|default|public|raw|source"
    r"|small|medium|large|full|thumb|thumbnail|scaled|resized|optimized|copy|min|max|preview|view)s?"
)
_WORD = re.compile(r"(?=.*[aeiouy])(?!.*[^aeiouy]{4})[a-z]+")  # One that can be pronounced.
_APPENDED_HASH = re.compile(r"[-.][0-9a-f]{16,}$")
_SHORTEST_WORD = 3
MOST_CANDIDATES = 50  # A renamed image is looked for among this many free ones, so that a gallery takes linear time.
_Fits = Callable[[int, "PlacedImage"], bool]


class PlacedImage(NamedTuple):
    position: Position
    image: Image
    name: str


class ImagePair(NamedTuple):
    position: Position  # In the source.
    written: Image
    shown: Image | None
    replacement: Image | None = None  # Another picture, which stands where a lost one belongs.

    @property
    def label(self) -> str:
        return self.written.alt.strip() or self.written.address


def pair_images(alignment: Alignment) -> list[ImagePair]:
    """Pairs the images first by the file's name, then by the alt text, and then by the place alone."""
    if not (written := _placed(alignment.source)):
        return []
    shown = _placed(alignment.page)
    positions = [each.position for each in shown]
    windows = [alignment.window(each.position[0], each.position[1], each.position[1]) for each in written]
    nearby = [range(bisect_left(positions, start), bisect_right(positions, end)) for start, end in windows]
    partners: dict[int, int] = {}
    beside_post = _BesidePost(alignment.page)

    def first_near(index: int, free: list[int], fits: _Fits) -> int | None:
        """Returns a place in `free`, which holds indexes of `shown` in order."""
        start, stop = bisect_left(free, nearby[index].start), bisect_left(free, nearby[index].stop)
        candidates = range(start, min(stop, start + MOST_CANDIDATES))
        return next((at for at in candidates if fits(index, shown[free[at]])), None)

    def free_by(key: Callable[[PlacedImage], Hashable]) -> defaultdict[Hashable, list[int]]:
        taken, groups = set(partners.values()), defaultdict(list)
        for number, candidate in enumerate(shown):
            if number not in taken:
                groups[key(candidate)].append(number)
        return groups

    def pair_by(key: Callable[[PlacedImage], Hashable], fits: _Fits = lambda *_: True) -> None:
        """Pairs images whose key is the same and not empty."""
        groups = free_by(key)
        for index, each in enumerate(written):
            wanted = None if index in partners else key(each)
            if wanted and (at := first_near(index, groups[wanted], fits)) is not None:
                partners[index] = groups[wanted].pop(at)

    def is_in_post(index: int, candidate: PlacedImage) -> bool:
        is_odd_ornament = candidate.image.is_ornament and not written[index].image.is_ornament
        return not is_odd_ornament and beside_post.has(candidate.position, *windows[index])

    # A blurred preview has the picture's name and no alt text.
    pair_by(lambda each: (each.name, *alt) if each.name and (alt := _alt(each.image)) else None)
    pair_by(lambda each: each.name)
    # Where a host's images keep their names, one with another name is another picture.
    keeping_hosts = {host_of(written[index].image.address) for index in partners}
    names = {each.name for each in written if _is_distinctive(each.name)}

    def may_be_renamed(index: int, candidate: PlacedImage) -> bool:
        address = written[index].image.address
        keeps_names = is_absolute(address) and host_of(address) in keeping_hosts
        return not keeps_names and candidate.name not in names

    def could_be(index: int, candidate: PlacedImage) -> bool:
        own, other = written[index].image, candidate.image
        has_other_name = is_named_otherwise(own, other) and set(_alt(own)).isdisjoint(_alt(other))
        is_another = has_other_name or not may_be_renamed(index, candidate)
        return not is_another and _alts_agree(own, other) and is_in_post(index, candidate)

    pair_by(lambda each: tuple(_alt(each.image)), may_be_renamed)
    pair_by(lambda _: True, could_be)
    left_over = free_by(lambda _: True)[True]
    pairs = []
    for index, (position, image, _) in enumerate(written):
        if index in partners:
            pairs.append(ImagePair(position, image, shown[partners[index]].image))
        else:
            at = first_near(index, left_over, is_in_post)
            pairs.append(ImagePair(position, image, None, None if at is None else shown[left_over[at]].image))
    return pairs


def _placed(words: Words) -> list[PlacedImage]:
    return [
        PlacedImage((number, image.offset), image, picture_name(image.address))
        for number, block in enumerate(words.blocks)
        for image in block.images
    ]


def _alt(image: Image) -> list[str]:
    return keys_of(image.alt.partition("|")[0])  # Discourse and Obsidian put the size after a bar.


def _is_distinctive(name: str) -> bool:
    """Whether a name tells one picture from another. A platform may call any picture "image-2"."""
    return any(part and not _COMMON_WORDS.fullmatch(part) for part in re.split(r"[\W\d_]+", name))


def _alts_agree(written: Image, shown: Image) -> bool:
    wanted, found = set(_alt(written)), set(_alt(shown))
    return not (wanted and found) or 2 * len(wanted & found) > len(wanted)


def is_named_otherwise(written: Image, shown: Image) -> bool:
    """Whether the page's file is named with other words. Platforms rename a file only to a hash or a number."""
    if not _telling_words(written) or not (words := _telling_words(shown)):
        return False
    known = f"{written.address} {written.alt}".lower()
    return not any(word in known for word in words)


def _telling_words(image: Image) -> list[str]:
    """Returns the words of a file's name, or none if it has more than words and short numbers, as a hash has."""
    name = _APPENDED_HASH.sub("", picture_name(image.address))
    address, wanted = (each.encode(errors="replace") for each in (image.address, name))
    start = address.lower().find(wanted)  # Bytes keep their offsets in lower case.
    if start < 0 or re.search(rb"[a-z][A-Z]|[A-Z]{2}", address[start : start + len(wanted)]):
        return []
    parts = re.split(r"[-_ .+]+", name)
    if not all(re.fullmatch(r"\d{1,4}|[a-z]{1,2}", part) or _WORD.fullmatch(part) for part in parts):
        return []
    return [
        part for part in parts if part.isalpha() and len(part) >= _SHORTEST_WORD and not _COMMON_WORDS.fullmatch(part)
    ]


class _BesidePost:
    """Tells the post's pictures from the theme's at each end of the post. The theme's begin after other text."""

    def __init__(self, page: Words) -> None:
        self._page = page
        self._images_before = [0, *accumulate(len(block.images) for block in page.blocks)]
        self._texts_before = [0, *accumulate(bool(page.of_block(number)) for number in range(len(page.blocks)))]

    def has(self, position: Position, start: Position, end: Position) -> bool:
        is_before, is_after = start == self._page.end_of(-1), end == self._page.start_of(len(self._page))
        if is_before == is_after:
            return True
        first, stop = (position[0] + 1, end[0]) if is_before else (start[0] + 1, position[0])
        stop = max(first, stop)
        captions = self._images_before[stop] - self._images_before[first] + is_before
        return self._texts_before[stop] - self._texts_before[first] <= 2 * captions
