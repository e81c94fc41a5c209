"""Several checks may notice one fault. This module leaves one finding for it."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from auditor.align.words import Words
from auditor.checks.engine.loss import Loss, quote
from auditor.checks.text.words import MISSING_TEXT


def without_included(losses: Sequence[Loss]) -> list[Loss]:
    """Drop what another loss includes, as a lost paragraph includes its links."""
    including: defaultdict[str, defaultdict[str, list[Loss]]] = defaultdict(lambda: defaultdict(list))
    for loss in sorted(losses, key=lambda loss: loss.start):
        for name in loss.kind.includes:
            including[name][loss.kind].append(loss)

    def overlaps(loss: Loss, others: list[Loss]) -> bool:
        index = bisect_right(others, loss.end, key=lambda other: other.start) - 1
        return index >= 0 and others[index].start < loss.end and loss.start < others[index].end

    return [loss for loss in losses if not any(overlaps(loss, others) for others in including[loss.kind].values())]


def with_rows_joined(losses: Sequence[Loss], source: Words) -> list[Loss]:
    """Make one loss of the neighbouring cells that a table's row has lost."""

    def row_of(loss: Loss) -> object:
        block = source.blocks[loss.start[0]]
        return block.path[-2] if block.tag in ("td", "th") and len(block.path) > 1 else loss

    joined: list[Loss] = []
    for loss in sorted((loss for loss in losses if loss.kind is MISSING_TEXT), key=lambda loss: loss.start):
        if joined and row_of(joined[-1]) == row_of(loss) and joined[-1].end[0] + 1 == loss.start[0]:
            subject = f"{joined[-1].subject} | {loss.subject}"
            joined[-1] = replace(joined[-1], end=loss.end, subject=subject, message=f"Missing: {quote(subject)}")
        else:
            joined.append(loss)
    return [*(loss for loss in losses if loss.kind is not MISSING_TEXT), *joined]
