"""Checks that a stranger's view of a restricted post ends where the source's marker says."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from auditor.align.alignment import Alignment
from auditor.align.post import AlignedPost
from auditor.align.words import Position
from auditor.checks.access.paid_media import paid_media_shown
from auditor.checks.engine.check import Check, Loss, quote, whole_post_loss
from auditor.model.document import Comment, Document, Role
from auditor.model.findings import Kind, Severity
from auditor.model.publication import Access

PAYWALL_TOO_LATE = Kind(
    "paywall_too_late",
    Severity.ERROR,
    meaning="A stranger gets text, a picture, a player or a link from behind the paywall. The verdict is `exposed`",
    remedy="Move the paywall up to the marker, in the platform's editor.",
)
PAYWALL_TOO_EARLY = Kind(
    "paywall_too_early",
    Severity.ERROR,
    meaning="A stranger's preview stops before the source's paywall marker. The verdict is `gated`",
    remedy="Move the paywall down to the marker, in the platform's editor.",
)

MARKER = re.compile(r"members[-_ ]only|paywall|wp:jetpack/paywall\b.*", re.IGNORECASE | re.DOTALL)
EXPOSED_WORDS = 5  # A wall's own prompt shares fewer words in a row than this with the paid text.
GATED_WORDS = 3  # Fewer lost words are an edit, as they are anywhere in a post.


class MarkedWall(NamedTuple):
    line: int
    position: Position
    word: int  # The first that is meant to be behind the wall.


def is_strangers_view_of_wall(post: AlignedPost) -> bool:
    return post.expected.access is Access.RESTRICTED and not post.snapshot.is_signed_in


def marker_in(document: Document) -> Comment | None:
    return next((comment for comment in document.comments if MARKER.fullmatch(comment.text)), None)


def find_marker(post: AlignedPost) -> MarkedWall | None:
    document, alignment = post.expected.document, post.alignment
    if not (marker := marker_in(document)):
        return None
    # The alignment has its own copies of the blocks, in another order, so their places identify them.
    later = {(block.path, block.line_starts): index for index, block in enumerate(document.blocks[marker.block :])}
    source = alignment.source
    for number, block in enumerate(source.blocks[: alignment.main_blocks]):
        if (index := later.get((block.path, block.line_starts))) is not None:
            offset = 0 if index else marker.offset
            return MarkedWall(marker.line, (number, offset or -1), source.within(number, offset, len(block.text)).start)
    return MarkedWall(marker.line, (alignment.main_blocks, -1), alignment.main_words)


def start_of_paid_part(post: AlignedPost) -> Position | None:
    """Returns the marker's place or, with no marker, a place a few words into the ending that the page lacks."""
    if marker := find_marker(post):
        return marker.position
    alignment, start = post.alignment, None
    words = range(alignment.main_words)
    for is_found, group in groupby(words, alignment.partners.__contains__):
        if len(run := list(group)) >= EXPOSED_WORDS:  # A shorter one may be a link's text, or a word of the prompt.
            start = None if is_found else start or alignment.source.end_of(run[EXPOSED_WORDS - 1])
    return start


def _find(post: AlignedPost) -> Iterator[Loss]:
    if not is_strangers_view_of_wall(post):
        return
    of_text = list(_misplaced_wall(post, marker)) if (marker := find_marker(post)) else []
    yield from of_text
    if not any(loss.kind is PAYWALL_TOO_LATE for loss in of_text):
        yield from _exposed_media(post)


def _exposed_media(post: AlignedPost) -> Iterator[Loss]:
    if (wall := start_of_paid_part(post)) and (shown := paid_media_shown(post, wall)):
        first, more = shown[0], f", and {len(shown) - 1} more" if shown[1:] else ""
        message = f"A stranger gets the {first.noun} {quote(first.address)}{more}, from behind the paywall"
        line = post.alignment.source.line_at(first.position)
        yield whole_post_loss(PAYWALL_TOO_LATE, message, first.address, line=line)


def _misplaced_wall(post: AlignedPost, marker: MarkedWall) -> Iterator[Loss]:
    wall, alignment = marker.word, post.alignment
    if exposed := _exposed_text(alignment, wall):
        message = f"The paywall belongs here, and on the page it comes later. A stranger can read {quote(exposed)}"
        loss = whole_post_loss(PAYWALL_TOO_LATE, message, exposed, line=marker.line)
        yield _spanning(loss, alignment, wall, alignment.last_found)
    elif gated := _gated_text(alignment, wall):
        message = f"The paywall belongs here, and on the page it comes earlier. A stranger cannot read {quote(gated)}"
        loss = whole_post_loss(PAYWALL_TOO_EARLY, message, gated, line=marker.line)
        yield _spanning(loss, alignment, _last_shown_before(alignment, wall) + 1, wall - 1)


def _spanning(loss: Loss, alignment: Alignment, first_word: int, last_word: int) -> Loss:
    """Makes a loss span the words on the wrong side of the wall, for the report. Its line stays the marker's."""
    return replace(loss, start=alignment.source.start_of(first_word), end=alignment.source.end_of(last_word))


def _exposed_text(alignment: Alignment, wall: int) -> str:
    """Returns the first paid text that the page shows, apart from headings, which a table of contents repeats."""
    source = alignment.source
    for number, block in enumerate(source.blocks[: alignment.main_blocks]):
        words = source.of_block(number)
        if words.stop <= wall or Role.HEADING in block.role:
            continue
        for run in alignment.runs_in(range(max(words.start, wall), words.stop), are_found=True):
            follows_preview = run[0] == wall and len(run) == len(words)
            if len(run) >= EXPOSED_WORDS or follows_preview:
                return source.text_of(run)
    return ""


def _last_shown_before(alignment: Alignment, wall: int) -> int:
    return next((word for word in reversed(range(wall)) if word in alignment.partners), -1)


def _gated_text(alignment: Alignment, wall: int) -> str:
    lost = range(_last_shown_before(alignment, wall) + 1, wall)
    return alignment.source.text_of(lost) if len(lost) >= GATED_WORDS else ""


CHECK = Check(_find, (PAYWALL_TOO_LATE, PAYWALL_TOO_EARLY))
