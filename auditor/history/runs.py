"""Writes a run into the history, and learns from it what has changed since the runs before."""

import json
import sqlite3
from dataclasses import asdict, replace
from datetime import datetime
from itertools import groupby
from pathlib import Path
from typing import Any

from auditor.history.stale_pages import is_stale, remember_version
from auditor.history.store import keep_page, standing_of, standing_since, transaction
from auditor.model.faults import fault_ids, is_accepted, was_interrupted
from auditor.model.findings import Severity
from auditor.model.results import (
    Change,
    Period,
    Receipt,
    Report,
    Result,
    State,
    Trend,
    Verdict,
    View,
    page_to_keep_of,
    with_causes,
)

_LATEST = "SELECT * FROM checks WHERE id = ? AND url = ? AND verdict != ? ORDER BY number DESC LIMIT 1"
_WITH_RUN = "SELECT checks.*, finished_at FROM checks JOIN runs ON run = runs.number WHERE id = ? AND url = ?"
_LAST_PASSED = f"{_WITH_RUN} AND ok ORDER BY checks.number DESC LIMIT 1"
_FIRST_FAILED = f"{_WITH_RUN} AND checks.number > ? AND verdict != ? ORDER BY checks.number LIMIT 1"
_PERIODS = "SELECT * FROM checks WHERE id = ? AND url = ? AND since = checked_at ORDER BY number DESC LIMIT ?"
_MAX_PERIODS = 8  # The HTML report's strip has room for these.


def record(path: Path, report: Report) -> Report:
    """Saves a run, and returns its report with each result's `history` filled in."""
    with transaction(path) as database:
        is_first = not database.execute("SELECT 1 FROM checks LIMIT 1").fetchone()
        run = database.execute(
            "INSERT INTO runs (finished_at, exit_code) VALUES (?, ?)",
            (datetime.now().astimezone().isoformat(timespec="seconds"), int(report.exit_code)),
        ).lastrowid
        results = [each if was_interrupted(each) else _record(database, run, each) for each in report.results]
    if is_first:  # There is nothing yet against which a fault could be new.
        results = [replace(each, history=each.history and replace(each.history, change=None)) for each in results]
    return replace(report, results=tuple(results))


def record_receipt(path: Path, receipt: Receipt) -> None:
    fields = asdict(receipt) | {"time": receipt.time.isoformat()}
    with transaction(path) as database:
        values = (fields.pop("id"), fields.pop("url"), json.dumps(fields))
        database.execute("INSERT INTO repairs (id, url, receipt) VALUES (?, ?, ?)", values)


def _record(database: sqlite3.Connection, run: int | None, result: Result) -> Result:
    last = database.execute(_LATEST, (result.id, result.url, "")).fetchone()
    last_observed = database.execute(_LATEST, (result.id, result.url, Verdict.UNOBSERVED)).fetchone()
    now = result.checked_at.isoformat()
    views = json.dumps({name: _stored(view) for name, view in result.views.items()})
    checked = {"verdict": result.verdict, "ok": result.ok, "views": views}
    is_same = last and standing_of(last) == standing_of(checked)
    is_whole = result.verdict is Verdict.COMPLETE and not is_accepted(result)
    check: dict[str, Any] = {
        "run": run,
        "id": result.id,
        "url": result.url,
        **checked,
        "checked_at": now,
        "since": last["since"] if is_same else now,
        "last_whole": now if is_whole else last and last["last_whole"],
        "stale_since": None,
        "source_sha256": result.source_sha256,
    }
    if is_stale(database, result):
        check["stale_since"] = (last_observed and last_observed["stale_since"]) or now
    else:
        remember_version(database, result)
    if result.ok:
        _keep_pages(database, result)
    database.execute(f"INSERT INTO checks ({', '.join(check)}) VALUES (:{', :'.join(check)})", check)
    earlier_views = json.loads(last_observed["views"]) if last_observed else {}
    trend = Trend(
        change=_change(result, last, last_observed),
        since=datetime.fromisoformat(standing_since(database, result.id, result.url)),
        last_whole=check["last_whole"] and datetime.fromisoformat(check["last_whole"]),
        source_changed=bool(last_observed) and result.source_sha256 not in (None, last_observed["source_sha256"]),
        page_changed=_page_changed(result, earlier_views),
        stale_since=check["stale_since"] and datetime.fromisoformat(check["stale_since"]),
        periods=_periods(database, result),
        new_warnings=_new_warnings(result, earlier_views),
        new_errors=_new_errors(result, earlier_views),
    )
    return with_causes(replace(result, history=trend), *_when_it_broke(database, result))


def _keep_pages(database: sqlite3.Connection, result: Result) -> None:
    seen = f"{result.checked_at:%Y-%m-%d %H:%M}"
    for name, view in result.views.items():
        if page := page_to_keep_of(view):
            keep_page(database, (result.id, result.url, name, result.via), replace(page, seen=seen))


def _when_it_broke(database: sqlite3.Connection, result: Result) -> tuple[str, ...]:
    """Says between which runs a post began to fail, if its source is the one that last passed."""
    key = result.id, result.url
    passed = None if result.ok else database.execute(_LAST_PASSED, key).fetchone()
    if not passed or not result.source_sha256 or passed["source_sha256"] != result.source_sha256:
        return ()
    failed = database.execute(_FIRST_FAILED, (*key, passed["number"], Verdict.UNOBSERVED)).fetchone()
    then, since = (f"{datetime.fromisoformat(row['finished_at']):%Y-%m-%d %H:%M}" for row in (passed, failed or passed))
    return (
        f"The source has not changed since it passed in the run of {then}.",
        f"Look at what changed on the site between then and the run of {since}, which first failed.",
    )


def _periods(database: sqlite3.Connection, result: Result) -> tuple[Period, ...]:
    rows = database.execute(_PERIODS, (result.id, result.url, _MAX_PERIODS)).fetchall()
    periods = (
        Period(
            Verdict(row["verdict"]),
            bool(row["ok"]),
            datetime.fromisoformat(row["since"]),
            standing_of(row)[0] == "accepted",
        )
        for row in rows[::-1]
    )
    return tuple(period for period, _ in groupby(periods))  # Two runs in one second give the same period twice.


def _stored(view: View) -> dict[str, Any]:
    """Returns what the history keeps of a view. The page's words are left out, as they may be for members only."""
    keys = ("id", "kind", "severity", "accepted", "source_line", "message")
    findings = [{key: getattr(finding, key) for key in keys} for finding in view.findings]
    measured = {"coverage": view.coverage, "text_sha256": view.text_sha256, "findings": findings}
    return {"state": view.state} | (measured if view.observed else {"reason": view.reason})


def _change(result: Result, last: sqlite3.Row | None, last_observed: sqlite3.Row | None) -> Change | None:
    was_unobserved = last is not None and last["verdict"] == Verdict.UNOBSERVED
    was_broken = last_observed is not None and not last_observed["ok"]
    if result.verdict is Verdict.UNOBSERVED:
        return Change.STILL_UNOBSERVED if was_unobserved else Change.NEWLY_UNOBSERVED
    if not result.ok:
        return Change.STILL_BROKEN if was_broken else Change.NEWLY_BROKEN
    if was_broken and is_accepted(result):
        return Change.ACCEPTED
    return Change.MENDED if was_broken else Change.OBSERVED_AGAIN if was_unobserved else None


def _new_warnings(result: Result, earlier: dict[str, Any]) -> tuple[str, ...]:
    known = {finding["id"] for view in earlier.values() for finding in view.get("findings", ())}
    return tuple(id_ for id_ in fault_ids(result, Severity.WARNING) if id_ not in known)


def _new_errors(result: Result, earlier: dict[str, Any]) -> tuple[str, ...]:
    """An error is new also if it was accepted or only a warning before."""
    findings = (finding for view in earlier.values() for finding in view.get("findings", ()))
    known = {each["id"] for each in findings if each["severity"] == Severity.ERROR and not each.get("accepted")}
    return tuple(id_ for id_ in fault_ids(result, Severity.ERROR) if id_ not in known)


def _page_changed(result: Result, earlier: dict[str, Any]) -> bool:
    return any(
        view.text_sha256 != earlier[name]["text_sha256"]
        for name, view in result.views.items()
        if view.observed and earlier.get(name, {"state": State.UNOBSERVED})["state"] != State.UNOBSERVED
    )
