"""Writing a run into the history, and learning from it what has changed."""

import json
import sqlite3
from dataclasses import asdict, replace
from datetime import datetime
from pathlib import Path
from typing import Any

from auditor.history.store import transaction
from auditor.model.receipt import Receipt
from auditor.model.results import Change, Report, Result, State, Trend, Verdict, View
from auditor.model.snapshot import Reason

_LATEST = "SELECT * FROM checks WHERE id = ? AND url = ? AND verdict != ? ORDER BY number DESC LIMIT 1"


def record(path: Path, report: Report) -> Report:
    """The report, with each result's `history` filled in."""
    with transaction(path) as database:
        run = database.execute(
            "INSERT INTO runs (finished_at, exit_code) VALUES (?, ?)",
            (datetime.now().astimezone().isoformat(timespec="seconds"), int(report.exit_code)),
        ).lastrowid
        results = [each if was_interrupted(each) else _record(database, run, each) for each in report.results]
    return replace(report, results=tuple(results))


def record_receipt(path: Path, receipt: Receipt) -> None:
    fields = asdict(receipt) | {"time": receipt.time.isoformat()}
    with transaction(path) as database:
        values = (fields.pop("id"), fields.pop("url"), json.dumps(fields))
        database.execute("INSERT INTO repairs (id, url, receipt) VALUES (?, ?, ?)", values)


def was_interrupted(result: Result) -> bool:
    """Then it says nothing about the post."""
    return any(view.reason is Reason.INTERRUPTED for view in result.views.values())


def _record(database: sqlite3.Connection, run: int | None, result: Result) -> Result:
    last = database.execute(_LATEST, (result.id, result.url, "")).fetchone()
    last_observed = database.execute(_LATEST, (result.id, result.url, Verdict.UNOBSERVED)).fetchone()
    now = result.checked_at.isoformat()
    is_same = last and (last["verdict"], last["ok"]) == (result.verdict, result.ok)
    since = last["since"] if is_same else now
    last_whole = now if result.verdict is Verdict.COMPLETE else last and last["last_whole"]
    views = json.dumps({name: _stored(view) for name, view in result.views.items()})
    database.execute(
        "INSERT INTO checks (run, id, url, verdict, ok, checked_at, since, last_whole, source_sha256, views)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (run, result.id, result.url, result.verdict, result.ok, now, since, last_whole, result.source_sha256, views),
    )
    trend = Trend(
        change=_change(result, last, last_observed),
        since=datetime.fromisoformat(since),
        last_whole=datetime.fromisoformat(last_whole) if last_whole else None,
        source_changed=bool(last_observed) and result.source_sha256 not in (None, last_observed["source_sha256"]),
        page_changed=bool(last_observed) and _page_changed(result, json.loads(last_observed["views"])),
    )
    return replace(result, history=trend)


def _stored(view: View) -> dict[str, Any]:
    """None of the page's own words, which may be for members only."""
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
    return Change.MENDED if was_broken else Change.OBSERVED_AGAIN if was_unobserved else None


def _page_changed(result: Result, earlier: dict[str, Any]) -> bool:
    return any(
        view.text_sha256 != earlier[name]["text_sha256"]
        for name, view in result.views.items()
        if view.observed and earlier.get(name, {"state": State.UNOBSERVED})["state"] != State.UNOBSERVED
    )
