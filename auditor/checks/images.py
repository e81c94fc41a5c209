"""Each image, looked for at its place in the body."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from auditor.align.addresses import host_of, is_absolute, picture_name
from auditor.align.alignment import Alignment
from auditor.align.post import AlignedPost
from auditor.align.words import Position, Words, keys_of
from auditor.checks.check import Check
from auditor.checks.links import MISSING_LINK, is_target
from auditor.checks.loss import Loss, quote, shorten
from auditor.model.document import Image, SpanKind
from auditor.model.findings import Kind, Severity

MISSING_IMAGE = Kind(
    "missing_image",
    Severity.ERROR,
    meaning="No counterpart at its place in the body",
    remedy="Upload the image again, at its place in the post.",
    mended_by_waiting=True,
    mended_by_republishing=True,
)

_MOVING_PICTURE = re.compile(r"\.(?:gif|m4v|mov|mp3|mp4|ogg|svg|webm)\b|\|(?:video|audio)|youtu|vimeo", re.IGNORECASE)


class _Placed(NamedTuple):
    position: Position
    image: Image


def _find(post: AlignedPost) -> Iterator[Loss]:
    alignment = post.alignment
    ours, theirs = _placed(alignment.source), _placed(alignment.page)
    positions = [each.position for each in theirs]
    windows = [alignment.window(each.position[0], each.position[1], each.position[1]) for each in ours]
    nearby = [range(bisect_left(positions, start), bisect_right(positions, end)) for start, end in windows]
    counterparts: dict[int, int] = {}
    used: set[int] = set()

    def pair(index: int, candidates: Iterator[int]) -> None:
        if index not in counterparts and (found := next((n for n in candidates if n not in used), None)) is not None:
            counterparts[index] = found
            used.add(found)

    our_names, their_names = (
        [picture_name(each.image.address) for each in ours],
        [picture_name(each.image.address) for each in theirs],
    )
    for index, name in enumerate(our_names):
        pair(index, (n for n in nearby[index] if name and their_names[n] == name))
    # Where a host's images keep their names, one with another name is not ours.
    keeping_hosts = {host_of(ours[index].image.address) for index in counterparts}
    for index, each in enumerate(ours):
        pair(index, (n for n in nearby[index] if _has_same_alt(each.image, theirs[n].image)))
    for index, each in enumerate(ours):
        if host_of(each.image.address) not in keeping_hosts or not is_absolute(each.image.address):
            close = (n for n in nearby[index] if _is_beside_post(alignment, positions[n], *windows[index]))
            pair(index, (n for n in close if _could_be(each.image, theirs[n].image)))

    for index, (position, image) in enumerate(ours):
        name = quote(image.alt) if image.alt.strip() else shorten(image.address, 80)
        if index in counterparts:
            if is_target(image.link) and not is_target(theirs[counterparts[index]].image.link):
                message = f"The image {name} no longer links to {shorten(image.link)}"
                yield Loss(MISSING_LINK, position, position, message, image.link)
        elif not _became_a_player(alignment, image, *windows[index]):
            yield Loss(MISSING_IMAGE, position, position, f"The image {name} is missing", image.address)


def _placed(words: Words) -> list[_Placed]:
    return [_Placed((n, image.offset), image) for n, block in enumerate(words.blocks) for image in block.images]


def _alt(image: Image) -> list[str]:
    return keys_of(image.alt.partition("|")[0])  # Discourse and Obsidian put the size after a bar.


def _has_same_alt(ours: Image, theirs: Image) -> bool:
    return bool(_alt(ours)) and _alt(ours) == _alt(theirs)


def _could_be(ours: Image, theirs: Image) -> bool:
    if theirs.is_ornament and not ours.is_ornament:
        return False
    return not (_alt(ours) and _alt(theirs)) or 2 * len({*_alt(ours)} & {*_alt(theirs)}) > len({*_alt(ours)})


def _is_beside_post(alignment: Alignment, position: Position, start: Position, end: Position) -> bool:
    """Before the post's first word and after its last, the page's own pictures begin at the first other words."""
    page = alignment.page
    is_before, is_after = start == page.end_of(-1), end == page.start_of(len(page))
    if is_before == is_after:
        return True
    between = page.blocks[position[0] + 1 : end[0]] if is_before else page.blocks[start[0] + 1 : position[0]]
    captions = sum(len(block.images) for block in between) + is_before
    return sum(bool(keys_of(block.text)) for block in between) <= 2 * captions


def _became_a_player(alignment: Alignment, image: Image, start: Position, end: Position) -> bool:
    """Markdown writes a video as an image, and some platforms make videos of animations or inline an SVG."""
    return bool(_MOVING_PICTURE.search(f"{image.address} {image.alt}")) and any(
        start <= (number, span.start) <= end
        for number, block in enumerate(alignment.page.blocks[start[0] : end[0] + 1], start[0])
        for span in block.spans_of(SpanKind.EMBED)
    )


CHECK = Check(_find, (MISSING_IMAGE,))
