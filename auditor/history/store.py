"""Opens, reads and prunes the database. Each use is one transaction, so a killed run or two at once lose nothing."""

import json
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from datetime import datetime
from itertools import groupby
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from auditor.inputs.files import make_ignored_folder
from auditor.inputs.validation import list_adapter
from auditor.model.accepted import ABSENCES
from auditor.model.earlier import EarlierPage
from auditor.model.findings import Severity
from auditor.model.publication import Publication
from auditor.model.results import Verdict

_BUSY_SECONDS = 30  # Another run's transaction, or a pruning, is over long before this.
_LATEST_OF_EACH = """
    SELECT * FROM checks WHERE number IN (SELECT max(number) FROM checks WHERE ?1 IS NULL OR id = ?1 GROUP BY id, url)
    ORDER BY id, url
"""
_PERIODS = "SELECT * FROM checks WHERE id = ? AND url = ? AND since = checked_at ORDER BY number DESC"
_OF_ONE = "WHERE id = ? AND url = ? ORDER BY number"
# A short view is a teaser, unless the post failed for it.
_LAST_SEEN_BY_STRANGERS = """
    SELECT json_extract(views, '$.anonymous.state') AS state FROM checks
    WHERE id = ? AND url = ?
    AND (state IN ('wall', 'whole') OR state = 'short' AND verdict IN ('withheld', 'complete', 'unobserved'))
    ORDER BY number DESC LIMIT 1
"""


class HistoryError(Exception):
    pass


def history_path(folder: Path) -> Path:
    return folder / ".auditor" / "history.sqlite"


@contextmanager
def transaction(path: Path, *, writes: bool = True) -> Iterator[sqlite3.Connection]:
    """Opens a transaction. A reader migrates no older file, so it may use only the first version's tables."""
    with _connection(path) as database:
        database.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
        version = database.execute("PRAGMA user_version").fetchone()[0]
        if version > len(_migrations()):
            raise HistoryError(f"{path} was written by a later version of the auditor. Upgrade this one.")
        if writes or not version:
            _migrate(database, version)
        yield database
        database.execute("COMMIT")


@contextmanager
def _connection(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        make_ignored_folder(path.parent)
        with closing(sqlite3.connect(path, timeout=_BUSY_SECONDS, isolation_level=None)) as database:
            database.row_factory = sqlite3.Row
            yield database
    except (sqlite3.Error, OSError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise HistoryError(
            f"{path} cannot be used ({cause}). Make it writable, or move it away to start anew."
        ) from None


def _migrations() -> list[Path]:
    """Lists the migration scripts in order. `PRAGMA user_version` says how many have been applied."""
    scripts = Path(__file__).with_name("migrations").glob("*.sql")
    return sorted(scripts, key=lambda script: int(script.name.partition("-")[0]))


def _migrate(database: sqlite3.Connection, version: int) -> None:
    for number, script in enumerate(_migrations()[version:], version + 1):
        # The statements run one by one, because `executescript` would commit the transaction first.
        for statement in script.read_text("utf-8").split(";\n"):
            database.execute(statement)
        database.execute(f"PRAGMA user_version = {number}")


def prune(path: Path, before: datetime) -> int:
    """Deletes the old checks that repeat both their neighbours, and returns how many there were."""
    with transaction(path) as database:
        deleted = database.executemany("DELETE FROM checks WHERE number = ?", list(_repeats(database, before))).rowcount
    if deleted:
        with _connection(path) as database:
            database.execute("VACUUM")  # This gives the room back to the disk.
    return deleted


def _repeats(database: sqlite3.Connection, before: datetime) -> Iterator[tuple[int]]:
    for _, stretch in groupby(database.execute("SELECT * FROM checks ORDER BY id, url, number"), _outcome):
        inner = list(stretch)[1:-1]
        yield from ((check["number"],) for check in inner if datetime.fromisoformat(check["checked_at"]) < before)


def _outcome(check: sqlite3.Row) -> tuple[object, ...]:
    """Returns what makes two checks alike. The page's hash is left out, since a counter can change it daily."""
    views = {
        name: (view["state"], view.get("reason"), [finding["id"] for finding in view.get("findings", ())])
        for name, view in json.loads(check["views"]).items()
    }
    return *(check[key] for key in ("id", "url", "verdict", "ok", "source_sha256")), views


def read_history(path: Path, post_id: str | None) -> list[dict[str, Any]]:
    """Returns each publication's latest check and its repairs. Given one post's id, it adds the earlier checks."""
    if not path.exists():
        return []
    with transaction(path, writes=False) as database:
        latest = database.execute(_LATEST_OF_EACH, (post_id,)).fetchall()
        return [_publication(database, row, with_checks=post_id is not None) for row in latest]


def standing_of(check: Mapping[str, Any] | sqlite3.Row) -> tuple[str, bool]:
    """Returns a stored check's verdict as reports give it, which may be "accepted", and whether it passed."""
    views = json.loads(check["views"]) if isinstance(check["views"], str) else check["views"]
    findings = (finding for view in views.values() for finding in view.get("findings", ()))
    has_accepted = any(each.get("accepted") and each["severity"] == Severity.ERROR for each in findings)
    is_accepted = check["ok"] and (check["verdict"] in ABSENCES or has_accepted)
    return "accepted" if is_accepted else check["verdict"], bool(check["ok"])


def standing_since(database: sqlite3.Connection, post_id: str, url: str) -> str:
    """Returns since when a recorded post has been as it is now. A night on which it was not seen changes nothing."""
    periods = database.execute(_PERIODS, (post_id, url))
    first = latest = periods.fetchone()
    for period in periods:
        if standing_of(period) == standing_of(latest):
            first = period
        elif period["verdict"] != Verdict.UNOBSERVED:
            break
    return str(first["since"])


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


def earlier_page(path: Path, post: Publication, view: str) -> EarlierPage | None:
    """Returns a view's page as it last passed. An older history has none, until a run has migrated it."""
    if not path.exists():
        return None
    query = "SELECT page FROM earlier_pages WHERE id = ? AND url = ? AND view = ? AND via = ?"
    try:
        with transaction(path, writes=False) as database:
            row = database.execute(query, (post.id, post.url, view, post.via)).fetchone()
        return list_adapter(EarlierPage).validate_json(row["page"])[0] if row else None
    except (HistoryError, ValidationError):  # Recording the run warns of a bad file, and replaces a bad row.
        return None


def keep_page(database: sqlite3.Connection, key: tuple[str, str, str, str], page: EarlierPage) -> None:
    text = list_adapter(EarlierPage).dump_json([page], exclude_defaults=True).decode()
    database.execute("INSERT OR REPLACE INTO earlier_pages VALUES (?, ?, ?, ?, ?)", (*key, text))


def _publication(database: sqlite3.Connection, row: sqlite3.Row, *, with_checks: bool) -> dict[str, Any]:
    key = (row["id"], row["url"])
    entry = {name: row[name] for name in ("id", "url", "since", "last_whole")} | _check(row)
    entry["since"] = standing_since(database, *key)
    entry["repairs"] = [json.loads(each[0]) for each in database.execute(f"SELECT receipt FROM repairs {_OF_ONE}", key)]
    if with_checks:
        entry["checks"] = [_check(each) for each in database.execute(f"SELECT * FROM checks {_OF_ONE}", key)]
    return entry


def _check(row: sqlite3.Row) -> dict[str, Any]:
    plain = {name: row[name] for name in ("verdict", "checked_at", "source_sha256")}
    return plain | {"ok": bool(row["ok"]), "views": json.loads(row["views"])}
