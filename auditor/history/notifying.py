"""Sends one message when something changes. What an address could not take waits in the history for the next run."""

import hashlib
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from enum import StrEnum, auto
from pathlib import Path
from typing import Any, NamedTuple

from auditor.errors import InputError
from auditor.history.store import HistoryError, transaction
from auditor.model.faults import (
    LEAST_POSTS,
    faults_in,
    is_accepted,
    is_kept_out,
    lacks_only_sign_in,
    name_of,
    was_interrupted,
    why_unseen,
    worst_first,
)
from auditor.model.findings import Severity
from auditor.model.publication import Access
from auditor.model.results import Report, Result, SearchedSite, State, Verdict
from auditor.model.snapshot import Reason
from auditor.reports.shared_faults import SharedFault, shared_faults
from auditor.reports.wording import distinct_findings, headline, spaced
from auditor.urls import host_key

_OK = "ok"
_NEEDS_SIGN_IN = " needs_sign_in"
_MAX_ITEMS = 40  # Nobody reads more in a chat, and the history has the rest.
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
    posts: int = 1  # The number that it adds to the title's count.


_OF_SITES = {NewsType.WARNING: "a site could not be seen", NewsType.SUCCESS: "a site is back"}
_TITLE_WORDS = {
    NewsType.FAILURE: "failed",
    NewsType.WARNING: "unobserved",
    NewsType.SUCCESS: "ok again",
    NewsType.INFO: "changed",
}


class Notifier:
    def __init__(self, urls: Sequence[str], *, always: bool = False) -> None:
        """With `always`, a run that has no news sends its totals, so that silence means that no run was made."""
        self._always = always
        self._services = [_Service(url, number) for number, url in enumerate(urls, 1)]

    def announce(self, report: Report, history: Path | None) -> str | None:
        """Sends what has changed, and returns a warning if the message could not be delivered."""
        results = [result for result in worst_first(report) if not was_interrupted(result)]
        if history:
            with suppress(HistoryError):  # Recording the run has already warned of it.
                return self._announce_changes(results, report, history)
        # With no history, all that is wrong is news.
        news = news_about([result for result in results if not result.ok], report.unobserved_sites)
        return _warning([service for service in self._services if not self._send(service, news, report)])

    def _send(self, service: "_Service", news: list[News], report: Report) -> bool:
        if news:
            return service.send(*_message(news))
        return not self._always or service.send(*_message_without_news(report))

    def _announce_changes(self, results: list[Result], report: Report, history: Path) -> str | None:
        with transaction(history) as database:
            changed = [each for each in results if _is_news(database, each.id, each.url, _status(each))]
            statuses = ((site, _OK if site.observed else "unobserved") for site in report.sites)
            changed_sites = [site for site, status in statuses if _is_news(database, "", site.site, status)]
            news = news_about(changed, changed_sites)
            database.executemany("INSERT INTO outbox (type, line, posts) VALUES (?, ?, ?)", news)
            outbox = database.execute("SELECT * FROM outbox ORDER BY number").fetchall()
        failed = []
        for service in self._services:
            waiting = [row for row in outbox if service.key not in row["sent_to"].split()]
            news = [News(NewsType(row["type"]), row["line"], row["posts"]) for row in waiting]
            if not self._send(service, news, report):
                failed.append(service)
        served = [service.key for service in self._services if service not in failed]
        with suppress(HistoryError), transaction(history) as database:  # At worst the news is sent twice.
            for row in outbox:
                if failed:
                    sent_to = " ".join({*row["sent_to"].split(), *served})
                    database.execute("UPDATE outbox SET sent_to = ? WHERE number = ?", (sent_to, row["number"]))
                else:
                    database.execute("DELETE FROM outbox WHERE number = ?", (row["number"],))
        return _warning(failed, " The next run will try again.")


class _Service:
    """One --notify address. It may hold a token, so messages give its number and the history a short hash."""

    def __init__(self, url: str, number: int) -> None:
        try:
            import apprise
        except ImportError:
            raise InputError("--notify needs Apprise. Install the auditor with its `[notify]` extra.") from None
        self.number = number
        self.key = hashlib.sha256(url.encode(errors="replace")).hexdigest()[:8]
        self._apprise: Any = apprise.Apprise()
        if not self._apprise.add(url):
            raise InputError(f"--notify: Apprise does not know address {number}. Use one such as ntfys://TOPIC.")
        if "overflow=" not in url.lower():
            for plugin in self._apprise:  # By default Apprise sends a long body whole, and Discord refuses it.
                plugin.overflow_mode = apprise.OverflowMode.SPLIT

    def send(self, type_: NewsType, title: str, body: str) -> bool:
        return bool(self._apprise.notify(body, f"publication-auditor: {title}", str(type_), "text"))


def _message(news: Sequence[News]) -> tuple[NewsType, str, str]:
    """Returns a message's type, title and body. The title counts posts, however many of them share an item."""
    posts = Counter[NewsType]()
    for each in news:
        posts[each.type] += each.posts
    types = [type_ for type_ in NewsType if type_ in posts]
    counts = (f"{posts[each]} {_TITLE_WORDS[each]}" if posts[each] else _OF_SITES[each] for each in types)
    lines = [each.text for each in news[:_MAX_ITEMS]]
    if left_out := news[_MAX_ITEMS:]:
        lines.append(f"… and {sum(each.posts or 1 for each in left_out)} more. Run `auditor history` to see them.")
    return types[0], ", ".join(counts), "\n".join(lines)


def _message_without_news(report: Report) -> tuple[NewsType, str, str]:
    if report.ok and report.results:
        return NewsType.SUCCESS, "all clear", headline(report)
    return NewsType.WARNING, "nothing new", headline(report)


def _warning(failed: list[_Service], outlook: str = "") -> str | None:
    numbers = ", ".join(str(service.number) for service in failed)
    return f"The notification could not be delivered.{outlook} Check --notify address {numbers}." if failed else None


def _is_news(database: sqlite3.Connection, post_id: str, url: str, status: str) -> bool:
    """Saves the status of a post, or of a site if the id is empty, and returns whether to notify."""
    told = database.execute("SELECT standing FROM announced WHERE id = ? AND url = ?", (post_id, url)).fetchone()
    earlier = told[0] if told else _OK
    if status != earlier:
        database.execute("INSERT OR REPLACE INTO announced VALUES (?, ?, ?)", (post_id, url, status))
    return status not in (earlier, earlier.removesuffix(_NEEDS_SIGN_IN))


def _status(result: Result) -> str:
    """Sums up a result. It changes with a further loss or an ended sign-in, but no other cause of not being seen."""
    views = (name for name, view in result.views.items() if view.state is State.SHORT or is_kept_out(result, name))
    findings = (finding for name in views for finding in faults_in(result, name))
    errors = sorted({finding.id for finding in findings if finding.counts_as(Severity.ERROR)})
    if result.ok:
        return _OK
    return " ".join([result.verdict, *errors]) + (_NEEDS_SIGN_IN if _sign_in_advice(result) else "")


def news_about(results: Sequence[Result], sites: Sequence[SearchedSite]) -> list[News]:
    """Words the news. Posts with one cause share one item. If they were not seen, it covers their site too."""
    shared, explained = _shared_failures(results)
    groups: defaultdict[object, list[Result]] = defaultdict(list)
    for number, result in enumerate(each for each in results if id(each) not in explained):
        causes: object = tuple(why_unseen(result, view) for view in result.views.values() if view.reason)
        if lacks_only_sign_in(result):  # Each page may show it in another way.
            causes = result.profile
        groups[(host_key(result.url), causes) if result.verdict is Verdict.UNOBSERVED else number].append(result)
    told = {(host_key(each.url), each.ok) for each in results if each.verdict is Verdict.UNOBSERVED or each.ok}
    news = [_of_site(site) for site in sites if (host_key(site.site), site.observed) not in told] + shared
    for group in groups.values():
        least = 2 if lacks_only_sign_in(group[0]) else LEAST_POSTS
        news += [_of_unseen(group)] if len(group) >= least else map(_of_post, group)
    return news


def _shared_failures(results: Sequence[Result]) -> tuple[list[News], set[int]]:
    """Returns an item for each failure that posts share, and the `id` of each result that has no other failure."""
    news, explained = [], set[int]()
    for fault in shared_faults(Report(results=tuple(each for each in results if not each.ok))):
        is_private = fault.is_habit and any(each.access is not Access.PUBLIC for each in fault.results)  # It quotes.
        if fault.is_failure and not is_private:
            members = {id(each) for each in fault.results if _has_no_other_error(each, fault)} - explained
            text = f"{_as_text(fault.statement).removesuffix('.')}: {_names(fault.results)}\n  {_as_text(fault.cause)}"
            news.append(News(NewsType.FAILURE, text, len(members)))
            explained |= members
    return news, explained


def _has_no_other_error(result: Result, fault: SharedFault) -> bool:
    shared = fault.findings_in(result)  # A fault of the whole post, such as being gone, has none.
    errors = (each for _, each in distinct_findings(result) if each.severity is Severity.ERROR)
    return not _sign_in_advice(result) and (not shared or all(each in shared for each in errors))


def _names(results: Sequence[Result]) -> str:
    names = ", ".join(_as_text(name_of(result)) for result in results[:_NAMED_POSTS])
    return f"{names}, …" if results[_NAMED_POSTS:] else names


def _of_site(site: SearchedSite) -> News:
    if site.observed:
        return News(NewsType.SUCCESS, f"{site.site} can be seen again.", posts=0)
    return News(NewsType.WARNING, f"{site.site} could not be seen. {_as_text(site.problem or '')}", posts=0)


def _of_unseen(results: Sequence[Result]) -> News:
    view = next(view for view in results[0].views.values() if view.reason)
    text = f"{len(results)} posts on {host_key(results[0].url)} are unobserved ({view.reason}): {_names(results)}"
    advice = _sign_in_advice(results[0]) or _as_text(view.detail or "")
    return News(NewsType.WARNING, f"{text}\n  {advice}", len(results))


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
    lines = [f"{name} is {spaced(result.verdict)}{f' ({cause})' if cause else ''}: {result.url}"]
    if result.title:
        lines.append(f"“{_as_text(result.title)}”")
    if first and result.access is Access.PUBLIC:  # The message quotes the source, which may be for members only.
        lines.append(_as_text(first.message))
    if advice := _sign_in_advice(result):
        lines.append(advice)
    return News(NewsType.WARNING if is_unobserved else NewsType.FAILURE, "\n  ".join(lines))


def _sign_in_advice(result: Result) -> str | None:
    """Names the profile and the command that mends it, if the post was not seen for want of a sign-in."""
    reasons = (Reason.SIGNED_OUT, Reason.NO_PROFILE)
    return next((view.detail for view in result.views.values() if view.reason in reasons), None)


def _as_text(text: str) -> str:
    """Makes one line of the text, in which @everyone notifies nobody."""
    return " ".join(text.split()).replace("@", "@\N{WORD JOINER}")
