"""Works out a view's bar, which runs from a post's first word to its last and shows where the faults lie."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from auditor.checks.appearance import SCREENS
from auditor.model.faults import faults_in, is_kept_out, is_open_leak
from auditor.model.results import COPIES, Result, State, View, evidence_of
from auditor.reports import wording
from auditor.reports.html.labels import Tone, gravity, reader, tone_of_finding

# These are about text that the page has too much of. Nothing of the post is lost, so they lengthen the bar.
_SURPLUS_KINDS = ("duplicated", "duplicate_post", "extra_text", "leaked_text")
_MAX_SEGMENTS = 60  # More would not fit on a bar's width.
_Stretch = tuple[float, float]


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
    if is_open_leak(result, view_name) or any(each.kind == "paid_text_leaked" for each in faults_in(result, view_name)):
        return Bar(name, "open", description, Tone.BAD, [])
    is_meant = is_kept_out(result, view_name) or (view_name in COPIES and not faults_in(result, view_name))
    if view.state is State.ABSENT:
        return Bar(name, "absent", description, Tone.GOOD, [Segment(Tone.INTENDED if is_meant else Tone.BAD, 0, 1)])
    places = _places_of(view)
    losses: list[Segment] = []
    surpluses: list[Segment] = []
    for finding in view.findings:
        stretches = [(0.0, 1.0)] if finding.kind == "duplicate_post" else places[finding.id] or [finding.extent]
        if (tone := tone_of_finding(result, view_name, finding)) is not Tone.NOTE:
            segments = (Segment(tone, start, end - start) for start, end in _joined(stretches))
            (surpluses if finding.kind in _SURPLUS_KINDS else losses).extend(segments)
    if view_name in COPIES and view.state in (State.SUMMARY, State.WALL):
        losses.append(Segment(Tone.INTENDED, view.coverage or 0, 1 - (view.coverage or 0)))
    gravest_last = sorted(losses, key=lambda segment: gravity(segment.tone))[:_MAX_SEGMENTS][::-1]
    surplus = min(surpluses, key=lambda segment: gravity(segment.tone), default=None)
    label = "summary" if view.state is State.SUMMARY else wording.percent(view)
    if any(finding.kind in SCREENS for finding in view.findings):
        label = _readable_share(view, places)
        description += f". What can be read on the worst screen: {label}"
    return Bar(name, label, description, Tone.GOOD, gravest_last, surplus)


def _places_of(view: View) -> defaultdict[str, list[_Stretch]]:
    """Returns the places of each finding that stands for several, by its id."""
    places = defaultdict(list)
    for each in evidence.extents if (evidence := evidence_of(view)) else ():
        places[each.id].append((each.start, each.end))
    return places


def _joined(stretches: Iterable[_Stretch]) -> list[_Stretch]:
    """Joins the stretches that lie too close together to be drawn apart."""
    joined: list[_Stretch] = []
    for start, end in sorted(stretches):
        if joined and start - joined[-1][1] < 1 / _MAX_SEGMENTS:
            joined[-1] = joined[-1][0], max(end, joined[-1][1])
        else:
            joined.append((start, end))
    return joined


def _readable_share(view: View, places: dict[str, list[_Stretch]]) -> str:
    """Says how much of a post can be read on its worst screen, where the page holds more than it shows."""
    lost: Counter[str] = Counter()
    for finding in (each for each in view.findings if each.kind in SCREENS):
        lost[finding.kind] += round(100 * sum(end - start for start, end in _joined(places[finding.id])))
    if not (most := max(lost.values())):  # It is a picture or a few words, or a merged report lacks its evidence.
        return "in part"
    return wording.percent(replace(view, coverage=max((view.coverage or 0) - most / 100, 0)))
