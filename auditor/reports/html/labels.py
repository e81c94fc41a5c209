"""The colours and the few phrases that only the HTML report has."""

from enum import StrEnum, auto

from auditor.model.document import Location
from auditor.model.faults import is_intended
from auditor.model.findings import Finding, Severity
from auditor.model.publication import Via
from auditor.model.results import COPIES, Report, Result, Verdict
from auditor.reports.wording import counted


class Tone(StrEnum):
    """How gravely a thing is drawn, the gravest first. Each tone is a class in the style sheet."""

    BAD = auto()
    WARN = auto()
    UNKNOWN = auto()
    INTENDED = auto()  # A paywall that works.
    ACCEPTED = auto()
    NOTE = auto()
    GOOD = auto()


_OF_SEVERITY = {Severity.ERROR: Tone.BAD, Severity.WARNING: Tone.WARN, Severity.INFO: Tone.NOTE}


def tone_of_verdict(verdict: str, ok: bool) -> Tone:
    if verdict == "accepted":
        return Tone.ACCEPTED
    return Tone.GOOD if ok else Tone.UNKNOWN if verdict == Verdict.UNOBSERVED else Tone.BAD


def tone_of_finding(result: Result, view_name: str, finding: Finding) -> Tone:
    if is_intended(result, view_name, finding):
        return Tone.INTENDED
    return Tone.ACCEPTED if finding.accepted else _OF_SEVERITY[finding.severity]


def gravity(tone: Tone) -> int:
    """Returns a key that sorts the gravest tone first."""
    return list(Tone).index(tone)


def noun_for_results(report: Report) -> str:
    """Returns what the results are counted as: pages if a post has several, and otherwise posts."""
    return "page" if len({(each.id, each.source) for each in report.results}) < len(report.results) else "post"


def title(report: Report) -> str:
    summary = report.summary
    noun = noun_for_results(report)
    posts = counted(summary.audited, noun)
    if summary.failed:
        return f"{summary.failed} of {posts} {'needs' if summary.failed == 1 else 'need'} attention"
    if summary.unobserved:
        return f"{summary.unobserved} of {posts} could not be seen"
    if sites := report.unobserved_sites:
        return f"{counted(len(sites), 'site')} could not be seen"
    return {0: "Nothing to audit", 1: "The post passes"}.get(summary.audited, f"All {posts} pass")


def reader(result: Result, view_name: str) -> str:
    if view_name in COPIES:
        return COPIES[view_name][0].upper() + COPIES[view_name][1:]
    if view_name == "signed_in":
        return "Signed in"
    return "By API" if result.via is Via.API else "Stranger"


def margin(location: Location | None) -> str:
    """Words a place briefly enough for the margin beside the source."""
    if not location:
        return ""
    if location.cell:
        return f"[{location.cell}] {location.line or ''}"
    return f"¶{location.paragraph}" if location.paragraph else str(location.line or "")
