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
from auditor.urls import host_key

_OK = "ok"
_NEEDS_SIGN_IN = " needs_sign_in"
_MAX_POSTS = 40  # Nobody reads more in a chat, and the history has the rest.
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


_TITLE_WORDS = {
    NewsType.FAILURE: "failed",
    NewsType.WARNING: "unobserved",
    NewsType.SUCCESS: "ok again",
    NewsType.INFO: "changed",
}


class Notifier:
    def __init__(self, urls: Sequence[str]) -> None:
        self._services = [_Service(url, number) for number, url in enumerate(urls, 1)]

    def announce(self, report: Report, history: Path | None) -> str | None:
        """Sends what has changed, and returns a warning if the message could not be delivered."""
        results = [result for result in worst_first(report) if not was_interrupted(result)]
        if history:
            with suppress(HistoryError):  # Recording the run has already warned of it.
                return self._announce_changes(results, report.sites, history)
        # With no history, all that is wrong is news.
        news = news_about([result for result in results if not result.ok], report.unobserved_sites)
        return _warning([service for service in self._services if not service.send(news)])

    def _announce_changes(self, results: list[Result], sites: Sequence[SearchedSite], history: Path) -> str | None:
        with transaction(history) as database:
            changed = [each for each in results if _is_news(database, each.id, each.url, _status(each))]
            statuses = ((site, _OK if site.observed else "unobserved") for site in sites)
            changed_sites = [site for site, status in statuses if _is_news(database, "", site.site, status)]
            database.executemany("INSERT INTO outbox (type, line) VALUES (?, ?)", news_about(changed, changed_sites))
            outbox = database.execute("SELECT * FROM outbox ORDER BY number").fetchall()
        failed = []
        for service in self._services:
            waiting = [row for row in outbox if service.key not in row["sent_to"].split()]
            if not service.send([News(NewsType(row["type"]), row["line"]) for row in waiting]):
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

    def send(self, news: list[News]) -> bool:
        if not news:
            return True
        counts = Counter(each.type for each in news)
        title = ", ".join(f"{counts[type_]} {words}" for type_, words in _TITLE_WORDS.items() if counts[type_])
        lines = [each.text for each in news[:_MAX_POSTS]]
        if left_out := len(news[_MAX_POSTS:]):
            lines.append(f"… and {left_out} more. Run auditor history to see them.")
        worst = next(type_ for type_ in NewsType if counts[type_])
        return bool(self._apprise.notify("\n".join(lines), f"publication-auditor: {title}", str(worst), "text"))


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
    """Words the news. Posts that were not seen for the same cause share one item, which covers their site too."""
    groups: defaultdict[object, list[Result]] = defaultdict(list)
    for number, result in enumerate(results):
        causes: object = tuple(why_unseen(result, view) for view in result.views.values() if view.reason)
        if lacks_only_sign_in(result):  # Each page may show it in another way.
            causes = result.profile
        groups[(host_key(result.url), causes) if result.verdict is Verdict.UNOBSERVED else number].append(result)
    told = {(host_key(each.url), each.ok) for each in results if each.verdict is Verdict.UNOBSERVED or each.ok}
    news = [_of_site(site) for site in sites if (host_key(site.site), site.observed) not in told]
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
    names = ", ".join(_as_text(name_of(result)) for result in results[:_NAMED_POSTS])
    names += ", …" if results[_NAMED_POSTS:] else ""
    text = f"{len(results)} posts on {host_key(results[0].url)} are unobserved ({view.reason}): {names}"
    return News(NewsType.WARNING, f"{text}\n  {_sign_in_advice(results[0]) or _as_text(view.detail or '')}")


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
