"""Carries the ids that users accepted under 1.0 over to the sharper findings that have replaced them."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence

from auditor.checks.engine.loss import Loss
from auditor.checks.engine.not_checked import NOT_CHECKED, unchecked_span
from auditor.model.document import Block, SpanKind


def former_losses(losses: Sequence[Loss], blocks: Sequence[Block]) -> Iterator[Loss]:
    """1.0 had a `not_checked` at each embed, and one for all formulas at the first. An error there supersedes it."""
    if not (starts := {loss.start for loss in losses if NOT_CHECKED in loss.kind.supersedes}):
        return
    spans = [(number, span) for number, block in enumerate(blocks) for span in block.spans]
    embeds = [(number, span) for number, span in spans if span.kind is SpanKind.EMBED]
    formulas = [(number, span) for number, span in spans if span.kind is SpanKind.FORMULA]
    for number, span in (*embeds, *formulas[:1]):
        if (number, span.start) in starts:
            yield unchecked_span(number, blocks[number], span)


def find_superseded(losses: Sequence[Loss]) -> dict[int, list[int]]:
    """For each loss that names a fault more exactly, the losses inside it that it replaces.

    Losses are given by their index, and must be in the order of their starts.
    """
    starts = [loss.start for loss in losses]
    return {
        index: [
            inner
            for inner in range(bisect_left(starts, loss.start), bisect_right(starts, loss.end))
            if losses[inner].kind in loss.kind.supersedes and losses[inner].end <= loss.end
        ]
        for index, loss in enumerate(losses)
        if loss.kind.supersedes
    }
