"""Finds the place on the page that a screenshot should show."""

from collections.abc import Iterable

from auditor.align.alignment import Alignment
from auditor.checks.loss import Loss
from auditor.model.findings import Severity

_LANDMARK_WORDS = 6


def landmark(alignment: Alignment, losses: Iterable[Loss]) -> str:
    """The page's last words before the first error."""
    starts = [loss.start for loss in losses if loss.kind.severity is Severity.ERROR and loss.header_line is None]
    if not starts:
        return ""
    block, start = min(starts)
    (number, offset), _ = alignment.window(block, start, start)
    return alignment.page.text_of(alignment.page.within(number, 0, offset)[-_LANDMARK_WORDS:]) if offset else ""
