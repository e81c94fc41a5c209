"""What a notification says of one post."""

from enum import StrEnum, auto
from typing import NamedTuple

from auditor.model.faults import faults_in, name_of
from auditor.model.publication import Access
from auditor.model.results import Result, Verdict
from auditor.model.snapshot import Reason


class NewsType(StrEnum):
    """Apprise's names for these types, the worst first. Services choose a colour or an icon by them."""

    FAILURE = auto()
    WARNING = auto()
    SUCCESS = auto()
    INFO = auto()  # The first release left lines in the outbox with no type.


class News(NamedTuple):
    type: NewsType
    text: str


def news_of(result: Result) -> News:
    name = _as_text(name_of(result))
    if result.ok:
        return News(NewsType.SUCCESS, f"{name} is {result.verdict} again: {result.url}")
    first = next((finding for view in result.views for finding in faults_in(result, view)), None)
    reason = next((view.reason for view in result.views.values() if view.reason), None)
    is_unobserved = result.verdict is Verdict.UNOBSERVED
    cause = reason if is_unobserved else first and f"{first.kind} at {first.where}"
    lines = [f"{name} is {result.verdict}{f' ({cause})' if cause else ''}: {result.url}"]
    if result.title:
        lines.append(f"“{_as_text(result.title)}”")
    if first and result.access is Access.PUBLIC:  # The message quotes the source, which may be for members only.
        lines.append(_as_text(first.message))
    if advice := sign_in_advice(result):
        lines.append(advice)
    return News(NewsType.WARNING if is_unobserved else NewsType.FAILURE, "\n  ".join(lines))


def sign_in_advice(result: Result) -> str | None:
    """Names the profile and the command that mends it, if the post was not seen for want of a sign-in."""
    reasons = (Reason.SIGNED_OUT, Reason.NO_PROFILE)
    return next((view.detail for view in result.views.values() if view.reason in reasons), None)


def _as_text(text: str) -> str:
    """One line, in which @everyone calls nobody."""
    return " ".join(text.split()).replace("@", "@\N{WORD JOINER}")
