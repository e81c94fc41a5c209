"""Reads what the history says of each publication."""

import json
import sqlite3
from pathlib import Path
from typing import Any

from auditor.history.store import HistoryError, transaction

_LATEST_OF_EACH = """
    SELECT * FROM checks WHERE number IN (SELECT max(number) FROM checks WHERE ?1 IS NULL OR id = ?1 GROUP BY id, url)
    ORDER BY id, url
"""
_OF_ONE = "WHERE id = ? AND url = ? ORDER BY number"
# A short view is a teaser, unless the post failed for it.
_LAST_SEEN_BY_STRANGERS = """
    SELECT json_extract(views, '$.anonymous.state') AS state FROM checks
    WHERE id = ? AND url = ?
    AND (state IN ('wall', 'whole') OR state = 'short' AND verdict IN ('withheld', 'complete', 'unobserved'))
    ORDER BY number DESC LIMIT 1
"""


def read_history(path: Path, post_id: str | None) -> list[dict[str, Any]]:
    """Returns each publication's latest check and its repairs. Given one post's id, it adds the earlier checks."""
    if not path.exists():
        return []
    with transaction(path, writes=False) as database:
        latest = database.execute(_LATEST_OF_EACH, (post_id,)).fetchall()
        return [_publication(database, row, with_checks=post_id is not None) for row in latest]


def had_wall(path: Path, post_id: str, url: str) -> bool:
    """Whether strangers met a wall or a teaser when they last got a page here, however long ago that was."""
    if not path.exists():
        return False
    try:
        with transaction(path, writes=False) as database:
            last = database.execute(_LAST_SEEN_BY_STRANGERS, (post_id, url)).fetchone()
    except HistoryError:  # Recording the run warns of it.
        return False
    return last is not None and last["state"] != "whole"


def _publication(database: sqlite3.Connection, row: sqlite3.Row, *, with_checks: bool) -> dict[str, Any]:
    key = (row["id"], row["url"])
    entry = {name: row[name] for name in ("id", "url", "since", "last_whole")} | _check(row)
    entry["repairs"] = [json.loads(each[0]) for each in database.execute(f"SELECT receipt FROM repairs {_OF_ONE}", key)]
    if with_checks:
        entry["checks"] = [_check(each) for each in database.execute(f"SELECT * FROM checks {_OF_ONE}", key)]
    return entry


def _check(row: sqlite3.Row) -> dict[str, Any]:
    plain = {name: row[name] for name in ("verdict", "checked_at", "source_sha256")}
    return plain | {"ok": bool(row["ok"]), "views": json.loads(row["views"])}
