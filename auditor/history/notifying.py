"""One message when something changes. What cannot be delivered waits in the history for the next run."""

import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from auditor.errors import InputError
from auditor.history.recording import was_interrupted
from auditor.history.store import HistoryError, transaction
from auditor.model.findings import Severity
from auditor.model.results import Report, Result, State

_OK = "ok"
_MAX_LINES = 40


class Notifier:
    def __init__(self, urls: Sequence[str]) -> None:
        try:
            import apprise
        except ImportError:
            raise InputError("--notify needs Apprise. Install the auditor with its `[notify]` extra.") from None
        self._apprise = apprise.Apprise()
        self._text = apprise.NotifyFormat.TEXT
        for number, url in enumerate(urls, 1):
            if not self._apprise.add(url):  # It is not quoted, since it holds a token.
                raise InputError(f"--notify: Apprise does not know address {number}. Use one such as ntfys://TOPIC.")

    def announce(self, report: Report, history: Path | None) -> str | None:
        """A warning, if the message could not be delivered."""
        results = [result for result in report.results if not was_interrupted(result)]
        if history:
            with suppress(HistoryError):
                return self._announce_changes(results, history)
        # With no memory, whatever is wrong is news.
        is_sent = self._send([_line(result) for result in results if not result.ok])
        return None if is_sent else "The notification could not be delivered. Check the --notify address."

    def _announce_changes(self, results: list[Result], history: Path) -> str | None:
        with transaction(history) as database:
            for result in results:
                _queue_if_changed(database, result)
            waiting = database.execute("SELECT number, line FROM outbox ORDER BY number").fetchall()
        if not self._send([row["line"] for row in waiting]):
            return "The notification could not be delivered. The next run will try again. Check the --notify address."
        with suppress(HistoryError), transaction(history) as database:  # At worst it is sent twice.
            database.executemany("DELETE FROM outbox WHERE number = ?", [(row["number"],) for row in waiting])
        return None

    def _send(self, lines: list[str]) -> bool:
        if not lines:
            return True
        more = [f"… and {len(lines) - _MAX_LINES} more. See `auditor history`."] if len(lines) > _MAX_LINES else []
        title = f"publication-auditor: {len(lines)} {'change' if len(lines) == 1 else 'changes'}"
        return bool(self._apprise.notify("\n".join(lines[:_MAX_LINES] + more), title, body_format=self._text))


def _queue_if_changed(database: sqlite3.Connection, result: Result) -> None:
    key = (result.id, result.url)
    told = database.execute("SELECT standing FROM announced WHERE id = ? AND url = ?", key).fetchone()
    if (standing := _standing(result)) != (told[0] if told else _OK):
        database.execute("INSERT OR REPLACE INTO announced VALUES (?, ?, ?)", (*key, standing))
        database.execute("INSERT INTO outbox (line) VALUES (?)", (_line(result),))


def _standing(result: Result) -> str:
    """A further loss is a change. Another reason for not being seen is not, and nor is a longer preview."""
    findings = (finding for view in result.views.values() if view.state is State.SHORT for finding in view.findings)
    errors = sorted({finding.id for finding in findings if finding.counts_as(Severity.ERROR)})
    return _OK if result.ok else " ".join([result.verdict, *errors])


def _line(result: Result) -> str:
    if result.ok:
        return f"{result.id} is {result.verdict} again: {result.url}"
    causes = [str(view.reason) for view in result.views.values() if view.reason]
    findings = (finding for view in result.views.values() for finding in view.findings)
    causes += [
        f"{f.kind} at line {f.source_line}" for f in findings if f.severity is not Severity.INFO and not f.accepted
    ][:1]
    return f"{result.id} is {result.verdict}{f' ({causes[0]})' if causes else ''}: {result.url}"
