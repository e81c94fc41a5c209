"""How gravely a thing is drawn. Each tone is a class in the style sheet."""

from enum import StrEnum, auto

from auditor.model.faults import is_intended
from auditor.model.findings import Finding, Severity
from auditor.model.results import Result, Verdict


class Tone(StrEnum):
    """The gravest comes first."""

    BAD = auto()
    WARN = auto()
    UNKNOWN = auto()
    INTENDED = auto()  # A paywall that works.
    ACCEPTED = auto()
    NOTE = auto()
    GOOD = auto()


_OF_SEVERITY = {Severity.ERROR: Tone.BAD, Severity.WARNING: Tone.WARN, Severity.INFO: Tone.NOTE}


def tone_of_verdict(verdict: Verdict, ok: bool) -> Tone:
    return Tone.GOOD if ok else Tone.UNKNOWN if verdict is Verdict.UNOBSERVED else Tone.BAD


def tone_of_finding(result: Result, view_name: str, finding: Finding) -> Tone:
    if is_intended(result, view_name, finding):
        return Tone.INTENDED
    return Tone.ACCEPTED if finding.accepted else _OF_SEVERITY[finding.severity]


def gravity(tone: Tone) -> int:
    """A key for sorting, which puts the gravest first."""
    return list(Tone).index(tone)
