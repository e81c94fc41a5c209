"""What a notification says of posts and sites."""

from collections import defaultdict
from collections.abc import Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from auditor.model.faults import LEAST_POSTS, cause_of, faults_in, is_accepted, lacks_only_sign_in, name_of
from auditor.model.publication import Access
from auditor.model.results import Result, SearchedSite, Verdict
from auditor.model.snapshot import Reason
from auditor.urls import host_key

_NAMED_POSTS = 10


class NewsType(StrEnum):
    """Apprise's names for these types, the worst first. Services choose a colour or an icon by them."""

    FAILURE = auto()
    WARNING = auto()
    SUCCESS = auto()
    INFO = auto()  # The first release left lines in the outbox with no type.


class News(NamedTuple):
    type: NewsType
    text: str


def news_about(results: Sequence[Result], sites: Sequence[SearchedSite]) -> list[News]:
    """Posts that were not seen for one cause are one piece of news, and their site is no further one."""
    groups: defaultdict[object, list[Result]] = defaultdict(list)
    for number, result in enumerate(results):
        causes: object = tuple(cause_of(result, view) for view in result.views.values() if view.reason)
        if lacks_only_sign_in(result):  # Each page may show it in another way.
            causes = result.profile
        groups[(host_key(result.url), causes) if result.verdict is Verdict.UNOBSERVED else number].append(result)
    told = {host_key(result.url) for result in results if result.verdict is Verdict.UNOBSERVED or result.ok}
    news = [_of_site(site) for site in sites if host_key(site.site) not in told]
    for group in groups.values():
        least = 2 if lacks_only_sign_in(group[0]) else LEAST_POSTS
        news += [_of_unseen(group)] if len(group) >= least else map(_of_post, group)
    return news


def _of_site(site: SearchedSite) -> News:
    if site.observed:
        return News(NewsType.SUCCESS, f"{site.site} can be seen again.")
    return News(NewsType.WARNING, f"{site.site} could not be seen. {_as_text(site.problem or '')}")


def _of_unseen(results: Sequence[Result]) -> News:
    view = next(view for view in results[0].views.values() if view.reason)
    names = ", ".join(_as_text(name_of(result)) for result in results[:_NAMED_POSTS]) + ", …" * bool(
        results[_NAMED_POSTS:]
    )
    text = f"{len(results)} posts on {host_key(results[0].url)} are unobserved ({view.reason}): {names}"
    return News(NewsType.WARNING, f"{text}\n  {sign_in_advice(results[0]) or _as_text(view.detail or '')}")


def _of_post(result: Result) -> News:
    name = _as_text(name_of(result))
    if is_accepted(result):
        return News(NewsType.SUCCESS, f"{name} is accepted as it is: {result.url}")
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
