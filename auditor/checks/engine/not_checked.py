"""The kind for what cannot be judged, and the embeds that are always of that kind."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from auditor.align.post import AlignedPost
from auditor.checks.engine.check import Check
from auditor.checks.engine.loss import Loss, quote
from auditor.checks.media.known_embeds import recognise_embed
from auditor.model.document import Block, Span, SpanKind
from auditor.model.findings import Kind, Severity

NOT_CHECKED = Kind(
    "not_checked",
    Severity.INFO,
    meaning="A part cannot be judged: an unknown shortcode, or an image, renderer, link or block that did not load",
    remedy="Look at this place on the page yourself.",
    mended_by_waiting=False,
    mended_by_republishing=False,
)


def may_be_unloaded(loss: Loss) -> Loss:
    return replace(loss, kind=NOT_CHECKED, message=f"May be in a part that did not load: {quote(loss.subject)}")


def unchecked_span(number: int, block: Block, span: Span, message: str = "") -> Loss:
    """For an embed or a formula."""
    return Loss(NOT_CHECKED, (number, span.start), (number, span.end), message, written_as(block, span))


def written_as(block: Block, span: Span) -> str:
    return block.text[span.start : span.end] or span.target


def first_of(losses: Sequence[Loss], plural: str) -> Loss:
    """One loss for many with the same cause, since a host that is down would otherwise fill the report."""
    first = replace(losses[0], parts=tuple(losses))
    return replace(first, message=f"{first.message} (the first of {len(losses)} {plural})") if losses[1:] else first


def _find(post: AlignedPost) -> Iterator[Loss]:
    for number, block in enumerate(post.alignment.source.blocks):
        for span in block.spans_of(SpanKind.EMBED):
            if not recognise_embed(block, span):
                message = f"An embed cannot be compared: {quote(written_as(block, span))}"
                yield unchecked_span(number, block, span, message)


CHECK = Check(_find, (NOT_CHECKED,))
