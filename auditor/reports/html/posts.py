"""What the template shows of one post: its findings, bars, pictures and history, within its share of the file."""

from base64 import b64encode
from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import NamedTuple

from auditor.checks.engine.ids import absence_id
from auditor.model.accepted import ABSENCES
from auditor.model.evidence import Screenshot
from auditor.model.faults import is_kept_out, is_open_leak, name_of, rank_of
from auditor.model.findings import Finding
from auditor.model.results import Change, Result, State, Verdict, evidence_of
from auditor.reports import wording
from auditor.reports.fault_names import label_of
from auditor.reports.html.labels import Tone, gravity, reader, tone_of_finding, tone_of_verdict
from auditor.reports.html.texts import Texts
from auditor.reports.outcomes import is_behind_wall
from auditor.reports.shared_faults import AcceptIds

FILE_BYTES = 24_000_000  # Pictures get what all else leaves of these.
TEXT_BYTES = 8_000_000
FINDINGS = 3_000  # Each takes about a kilobyte.
LEAST_FINDINGS, MOST_FINDINGS = 3, 100  # For one post.
_STRIP_DAYS = (2, 14, 90)  # A period's mark grows at each. True to scale, a bad day would be invisible.
_BADGES = {
    Change.NEWLY_BROKEN: ("new", Tone.BAD),
    Change.STILL_BROKEN: ("since {since:%Y-%m-%d}", Tone.NOTE),
    Change.MENDED: ("mended", Tone.GOOD),
    Change.ACCEPTED: ("accepted", Tone.NOTE),
    Change.NEWLY_UNOBSERVED: ("new", Tone.WARN),
    Change.STILL_UNOBSERVED: ("since {since:%Y-%m-%d}", Tone.NOTE),
    Change.OBSERVED_AGAIN: ("seen again", Tone.GOOD),
}
# These are about text that the page has too much of. Nothing of the post is lost, so they lengthen the bar.
_SURPLUS_KINDS = ("duplicated", "duplicate_post", "extra_text", "leaked_text")
_MAX_SEGMENTS = 60  # More would not fit on a bar's width.


class Share(NamedTuple):
    """What each post may show."""

    text_bytes: int
    findings: int


def share_among(results: Sequence[Result]) -> Share:
    with_texts = sum(any(map(evidence_of, result.views.values())) for result in results)
    with_findings = sum(any(view.findings for view in result.views.values()) for result in results)
    findings = min(max(FINDINGS // max(with_findings, 1), LEAST_FINDINGS), MOST_FINDINGS)
    return Share(TEXT_BYTES // max(with_texts, 1), findings)


@dataclass
class ListedFinding:
    finding: Finding
    tone: Tone
    readers: list[str]


@dataclass
class Picture:
    caption: str
    base64: str
    has_room: bool = False


class StripPart(NamedTuple):
    tone: Tone
    verdict: str
    since: datetime
    size: int  # From 1, for a period of a day, to 4 for one of months.


class Post:
    def __init__(self, number: int, result: Result, share: Share, ids: AcceptIds) -> None:
        self.result = result
        self.accept_id = partial(ids.of, result)
        self.anchor = f"post-{number}"
        self.name = name_of(result)
        self.tone = tone_of_verdict(result.verdict, result.ok)
        self.direction = next((view.direction for view in result.views.values() if view.coverage), None)
        self.absence_id = absence_id(result.id) if result.verdict in ABSENCES and not result.ok else None
        self.bars = [_bar_of(result, name) for name in result.views]
        findings = _listed_findings(result)
        self.findings, self.findings_left_out = findings[: share.findings], len(findings[share.findings :])
        self.texts = Texts(result, share.text_bytes)
        self.pictures = [
            Picture(self._caption(name, shot), b64encode(shot.jpeg).decode())
            for name, view in result.views.items()
            if (evidence := evidence_of(view)) and (shot := evidence.screenshot)
        ]
        self.pairs = {  # The source's picture and the page's, by the finding's id.
            wrong.id: [
                Picture("The source's file", b64encode(wrong.original).decode()),
                Picture("On the page", b64encode(wrong.shown).decode()),
            ]
            for evidence in filter(None, map(evidence_of, result.views.values()))
            for wrong in evidence.wrong_pictures
        }

    @property
    def badge(self) -> tuple[str, Tone] | None:
        """The label and tone that say whether a fault is new, old or mended."""
        if not (history := self.result.history) or not history.change:
            return None
        label, tone = _BADGES[history.change]
        return label.format(since=history.since), tone

    @property
    def strip(self) -> list[StripPart]:
        if not (periods := self.result.history.periods if self.result.history else ()):
            return []
        ends = [*(period.since for period in periods[1:]), self.result.checked_at]
        sizes = (1 + bisect(_STRIP_DAYS, (end - each.since).days) for each, end in zip(periods, ends, strict=True))
        return [
            StripPart(tone_of_verdict(each.verdict, each.ok), each.verdict, each.since, size)
            for each, size in zip(periods, sizes, strict=True)
        ]

    def label_of(self, finding: Finding) -> str:
        return "Behind a wall" if is_behind_wall(self.result, finding) else label_of(finding)

    def may_accept(self, listed: ListedFinding) -> bool:
        is_refused = self.result.verdict in (Verdict.EXPOSED, Verdict.UNOBSERVED, *ABSENCES)
        return listed.tone in (Tone.BAD, Tone.WARN) and not is_refused

    def _caption(self, view_name: str, screenshot: Screenshot) -> str:
        who = "a stranger" if view_name == "anonymous" else "the signed-in reader"
        finding = next((each for each in self.result.views[view_name].findings if each.id == screenshot.id), None)
        if not screenshot.is_aimed:
            return f"What {who} sees at the top of the page. Nothing is marked."
        if not finding:
            return f"What {who} sees. The marked text should be behind the paywall."
        return f"What {who} sees. Marked in red: {self.label_of(finding).lower()}, {finding.where}."


def _listed_findings(result: Result) -> list[ListedFinding]:
    """Lists each finding once, the gravest first, without what a working paywall hides."""
    by_id: dict[str, ListedFinding] = {}
    for name, view in result.views.items():
        for finding in view.findings:
            if (tone := tone_of_finding(result, name, finding)) is not Tone.INTENDED:
                listed = by_id.setdefault(finding.id, ListedFinding(finding, tone, []))
                listed.readers.append(reader(result, name))
    return sorted(
        by_id.values(), key=lambda listed: (gravity(listed.tone), rank_of(listed.finding), listed.finding.source_line)
    )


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


def _bar_of(result: Result, view_name: str) -> Bar:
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
