"""Sends one message when something changes. What an address could not take waits in the history for the next run."""

import hashlib
import sqlite3
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from auditor.errors import InputError
from auditor.history.news import News, NewsType, news_about, sign_in_advice
from auditor.history.recording import was_interrupted
from auditor.history.store import HistoryError, transaction
from auditor.model.faults import faults_in, is_kept_out, worst_first
from auditor.model.findings import Severity
from auditor.model.results import Report, Result, SearchedSite, State

_OK = "ok"
_NEEDS_SIGN_IN = " needs_sign_in"
_MAX_POSTS = 40  # Nobody reads more in a chat, and the history has the rest.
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
        """Returns a warning if the message could not be delivered."""
        results = [result for result in worst_first(report) if not was_interrupted(result)]
        if history:
            with suppress(HistoryError):  # Recording the run has already warned of it.
                return self._announce_changes(results, report.sites, history)
        # With no history, all that is wrong is news.
        news = news_about([result for result in results if not result.ok], report.unobserved_sites)
        return _warning([service for service in self._services if not service.send(news)])

    def _announce_changes(self, results: list[Result], sites: Sequence[SearchedSite], history: Path) -> str | None:
        with transaction(history) as database:
            changed = [each for each in results if _is_news(database, each.id, each.url, _standing(each))]
            standings = ((site, _OK if site.observed else "unobserved") for site in sites)
            changed_sites = [site for site, standing in standings if _is_news(database, "", site.site, standing)]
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


def _is_news(database: sqlite3.Connection, post_id: str, url: str, standing: str) -> bool:
    """It notes the standing as told. A site has no post's id."""
    told = database.execute("SELECT standing FROM announced WHERE id = ? AND url = ?", (post_id, url)).fetchone()
    earlier = told[0] if told else _OK
    if standing != earlier:
        database.execute("INSERT OR REPLACE INTO announced VALUES (?, ?, ?)", (post_id, url, standing))
    return standing not in (earlier, earlier.removesuffix(_NEEDS_SIGN_IN))


def _standing(result: Result) -> str:
    """A further loss is a change, and so is an ended sign-in. Any other new reason for not being seen is not."""
    views = (name for name, view in result.views.items() if view.state is State.SHORT or is_kept_out(result, name))
    findings = (finding for name in views for finding in faults_in(result, name))
    errors = sorted({finding.id for finding in findings if finding.counts_as(Severity.ERROR)})
    if result.ok:
        return _OK
    return " ".join([result.verdict, *errors]) + (_NEEDS_SIGN_IN if sign_in_advice(result) else "")
