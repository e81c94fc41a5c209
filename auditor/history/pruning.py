"""Bounds the history by deleting old checks that only repeat their neighbours."""

import json
import sqlite3
from collections.abc import Iterator
from datetime import datetime
from itertools import groupby
from pathlib import Path

from auditor.history.store import shrink, transaction


def prune(path: Path, before: datetime) -> int:
    """Returns how many checks were deleted. Of each stretch of like checks, the first and the last stay."""
    with transaction(path) as database:
        deleted = database.executemany("DELETE FROM checks WHERE number = ?", list(_repeats(database, before))).rowcount
    if deleted:
        shrink(path)
    return deleted


def _repeats(database: sqlite3.Connection, before: datetime) -> Iterator[tuple[int]]:
    for _, stretch in groupby(database.execute("SELECT * FROM checks ORDER BY id, url, number"), _outcome):
        inner = list(stretch)[1:-1]
        yield from ((check["number"],) for check in inner if datetime.fromisoformat(check["checked_at"]) < before)


def _outcome(check: sqlite3.Row) -> tuple[object, ...]:
    """Checks are alike if all this is equal. The hash of the page is left out, since a counter can change it daily."""
    views = {
        name: (view["state"], view.get("reason"), [finding["id"] for finding in view.get("findings", ())])
        for name, view in json.loads(check["views"]).items()
    }
    return *(check[key] for key in ("id", "url", "verdict", "ok", "source_sha256")), views
