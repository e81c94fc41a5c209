"""Prepares one post for the template: its findings, bars, pictures and history, within its share of the file."""

from base64 import b64encode
from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import NamedTuple

from auditor.checks.appearance import SCREENS
from auditor.checks.engine.ids import absence_id
from auditor.model.accepted import ABSENCES
from auditor.model.evidence import Screenshot
from auditor.model.faults import further_faults, name_of, rank_of
from auditor.model.findings import Finding
from auditor.model.observations import Screen
from auditor.model.results import Change, Result, Verdict, evidence_of, was_accepted
from auditor.reports import wording
from auditor.reports.fault_names import label_of
from auditor.reports.html.bars import bar_of
from auditor.reports.html.labels import Tone, gravity, reader, tone_of_finding, tone_of_verdict
from auditor.reports.html.texts import Texts
from auditor.reports.outcomes import is_behind_wall
from auditor.reports.shared_faults import AcceptIds

FILE_BYTES = 24_000_000  # Pictures get the room that is left when all else is written.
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
_ON_SCREEN = {Screen.WIDE: "", Screen.PHONE: " on a phone", Screen.DARK: " in the dark scheme"}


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
    is_narrow: bool = False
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
        self.tone = tone_of_verdict(wording.verdict_of(result), result.ok)
        self.direction = next((view.direction for view in result.views.values() if view.coverage), None)
        self.absence_id = absence_id(result.id) if result.verdict in ABSENCES and not result.ok else None
        self.bars = [bar_of(result, name) for name in result.views]
        findings = _listed_findings(result)
        self.findings, self.findings_left_out = findings[: share.findings], len(findings[share.findings :])
        self.texts = Texts(result, share.text_bytes)
        self.pictures = [
            Picture(self._caption(name, shot), b64encode(shot.jpeg).decode(), self._screen(name, shot) is Screen.PHONE)
            for name, view in result.views.items()
            if (evidence := evidence_of(view)) and evidence.screenshot
            for shot in (evidence.screenshot, *evidence.screenshot.others)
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
        label, tone = ("new finding", Tone.BAD) if further_faults(self.result) else _BADGES[history.change]
        return label.format(since=history.since), tone

    @property
    def not_checked(self) -> str:
        """Says how much of the post could not be compared, if that is worth a word."""
        percent = round(100 * (self.result.not_checked_share or 0))
        return f"{percent}% not checked" if percent else ""

    @property
    def strip(self) -> list[StripPart]:
        if not (periods := self.result.history.periods if self.result.history else ()):
            return []
        ends = [*(period.since for period in periods[1:]), self.result.checked_at]
        sizes = (1 + bisect(_STRIP_DAYS, (end - each.since).days) for each, end in zip(periods, ends, strict=True))
        # A report that was read from JSON knows only whether the latest period is accepted.
        verdicts = ["accepted" if was_accepted(each) else each.verdict for each in periods[:-1]]
        verdicts.append(wording.verdict_of(self.result))
        return [
            StripPart(tone_of_verdict(verdict, each.ok), verdict, each.since, size)
            for each, verdict, size in zip(periods, verdicts, sizes, strict=True)
        ]

    def label_of(self, finding: Finding) -> str:
        return "Behind a wall" if is_behind_wall(self.result, finding) else label_of(finding)

    def may_accept(self, listed: ListedFinding) -> bool:
        is_refused = self.result.verdict in (Verdict.EXPOSED, Verdict.UNOBSERVED, *ABSENCES)
        return listed.tone in (Tone.BAD, Tone.WARN) and not is_refused

    def _finding_in(self, view_name: str, screenshot: Screenshot) -> Finding | None:
        return next((each for each in self.result.views[view_name].findings if each.id == screenshot.id), None)

    def _screen(self, view_name: str, screenshot: Screenshot) -> Screen:
        finding = self._finding_in(view_name, screenshot)
        return SCREENS.get(finding.kind, Screen.WIDE) if finding and not screenshot.is_for_comparison else Screen.WIDE

    def _caption(self, view_name: str, screenshot: Screenshot) -> str:
        who = "a stranger" if view_name == "anonymous" else "the signed-in reader"
        seen = f"What {who} sees{_ON_SCREEN[self._screen(view_name, screenshot)]}"
        if not screenshot.is_aimed:
            return f"{seen} at the top of the page. Nothing is marked."
        if screenshot.is_for_comparison:
            return "The same picture in the light scheme, for comparison."
        if not (finding := self._finding_in(view_name, screenshot)):
            return f"{seen}. The marked text should be behind the paywall."
        return f"{seen}. Marked in red: {self.label_of(finding).lower()}, {finding.where}."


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
