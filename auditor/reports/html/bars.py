"""A view as a bar, which runs from the post's first word to its last."""

from typing import NamedTuple

from auditor.model.faults import is_kept_out, is_open_leak
from auditor.model.results import Result, State
from auditor.reports import wording
from auditor.reports.html.labels import reader
from auditor.reports.html.tones import Tone, gravity, tone_of_finding

# These are about text that the page has too much of. Nothing of the post is lost, so they lengthen the bar.
_SURPLUS_KINDS = ("duplicated", "duplicate_post", "extra_text", "leaked_text")
_MAX_SEGMENTS = 60  # More would not fit on a bar's width.


class Segment(NamedTuple):
    tone: Tone
    start: float  # As a fraction of the post's length.
    length: float


class Bar(NamedTuple):
    name: str
    label: str  # Beside the bar.
    description: str  # For those who cannot see it.
    tone: Tone
    segments: list[Segment]
    surplus: Segment | None = None


def bar_of(result: Result, view_name: str) -> Bar:
    view, name = result.views[view_name], reader(result, view_name)
    description = wording.view_line(result, view_name)
    if not view.observed:
        return Bar(name, "not seen", description, Tone.UNKNOWN, [])
    if view.state is State.ABSENT:
        tone = Tone.INTENDED if is_kept_out(result, view_name) else Tone.BAD
        return Bar(name, "absent", description, Tone.GOOD, [Segment(tone, 0, 1)])
    if is_open_leak(result, view_name):
        return Bar(name, "open", description, Tone.BAD, [])
    losses: list[Segment] = []
    surpluses: list[Segment] = []
    for finding in view.findings:
        start, end = (0.0, 1.0) if finding.kind == "duplicate_post" else finding.extent
        if (tone := tone_of_finding(result, view_name, finding)) is not Tone.NOTE:
            (surpluses if finding.kind in _SURPLUS_KINDS else losses).append(Segment(tone, start, end - start))
    gravest_last = sorted(losses, key=lambda segment: gravity(segment.tone))[:_MAX_SEGMENTS][::-1]
    surplus = min(surpluses, key=lambda segment: gravity(segment.tone), default=None)
    return Bar(name, wording.percent(view), description, Tone.GOOD, gravest_last, surplus)
