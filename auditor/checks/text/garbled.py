"""Finds text that the page shows in the wrong encoding, or with its entities and escapes spelled out."""

from collections.abc import Iterator
from dataclasses import replace

from auditor.align.passages import Difference, Passage
from auditor.align.post import AlignedPost
from auditor.checks.engine.check import Check
from auditor.checks.engine.loss import Loss, quote, shorten, whole_post_loss
from auditor.checks.text.vocabulary.encodings import (
    ESCAPES_SHOWN,
    MISREAD,
    has_escaped_brackets,
    is_misread,
    name_damage,
)
from auditor.model.document import SpanKind
from auditor.model.findings import Kind, Severity

GARBLED_TEXT = Kind(
    "garbled_text",
    Severity.ERROR,
    meaning="Text is in the wrong encoding, has U+FFFD or `?` in place of letters, or shows entities or escapes",
    remedy="Use UTF-8 in the publisher, the database and the page's `charset`, escape text once, and publish again.",
    mended_by_waiting=False,
    mended_by_republishing=False,  # The same publisher would garble it in the same way.
    includes=("meaning_changed",),
    supersedes=("text_changed", "missing_text"),
)

_UNRECOGNISED = 0.5  # Below this share of its words, a post's blocks cannot be paired with the page's.
_SAMPLED_BLOCKS = 5
_SAMPLED_CHARACTERS = 40


def _find(post: AlignedPost) -> Iterator[Loss]:
    yield from (loss for passage in post.passages for loss in _garbled_parts(passage))
    if len(post.alignment.partners) < _UNRECOGNISED * len(post.alignment.source):
        yield from _garbled_post(post)


def _garbled_parts(passage: Passage) -> list[Loss]:
    """A block gives one finding, unless words were lost in some other way between two garbled places."""
    losses: list[Loss] = []
    can_extend = False
    for difference in passage.differences:
        if not (damage := _damage_in(difference)):
            can_extend = can_extend and not difference.has_lost_words
        elif can_extend:
            losses[-1] = replace(losses[-1], end=difference.end)
        else:
            source, page = difference.source, difference.page
            message = f"{damage}: {quote(source.in_context)}"
            losses.append(
                Loss(GARBLED_TEXT, difference.start, difference.end, message, source.text, shorten(page.in_context))
            )
            can_extend = True
    return losses


def _damage_in(difference: Difference) -> str | None:
    source, page = difference.source, difference.page
    # A formula or an included file may bring backslashes of its own, and code has a check of its own.
    if any(
        span.kind in (SpanKind.FORMULA, SpanKind.EMBED, SpanKind.CODE, SpanKind.ADDRESS) for span in difference.spans
    ):
        return MISREAD if is_misread(source.text, page.text) else None
    if "\\" not in source.text and has_escaped_brackets(page.whole, page.start, page.end):
        return ESCAPES_SHOWN
    return name_damage(source.text, page.text)


def _garbled_post(post: AlignedPost) -> Iterator[Loss]:
    """In a script other than Latin, a wrong encoding leaves no word to align."""
    source = post.alignment.source
    lost = (block for n, block in enumerate(source.blocks) if not post.alignment.found(source.of_block(n)))
    paired = {id(passage.block) for passage in post.passages}
    samples = [block for block in lost if not block.text.isascii()][:_SAMPLED_BLOCKS]
    if post.alignment.partners and all(id(block) in paired for block in samples):
        return
    for block in samples:
        written = block.text[:_SAMPLED_CHARACTERS]
        as_question_marks = written.encode("ascii", "replace").decode()
        for shown in (each.block.text for each in post.whole_page):
            start = shown[: 3 * _SAMPLED_CHARACTERS]
            is_replaced = start.startswith(as_question_marks) or start.count("\ufffd") > len(start) / 2
            if is_replaced or (not start.isascii() and is_misread(written, start)):
                message = f"The post is shown in the wrong encoding, as at {quote(block.text)}"
                yield whole_post_loss(GARBLED_TEXT, message, line=block.line_at(0), page_text=shown)
                return


CHECK = Check(_find, (GARBLED_TEXT,))
