"""Opens, migrates and prunes the database. Each use is one transaction, so a killed run or two at once lose nothing."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from itertools import groupby
from pathlib import Path

from auditor.inputs.files import write_file

_BUSY_SECONDS = 30  # Another run's transaction, or a pruning, is over long before this.


class HistoryError(Exception):
    pass


def history_path(folder: Path) -> Path:
    return folder / ".auditor" / "history.sqlite"


@contextmanager
def transaction(path: Path, *, writes: bool = True) -> Iterator[sqlite3.Connection]:
    """Reading leaves an older file as it is, so a reader may rely only on the first version's tables."""
    with _connection(path) as database:
        database.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
        version = database.execute("PRAGMA user_version").fetchone()[0]
        if version > len(_migrations()):
            raise HistoryError(f"{path} was written by a later version of the auditor. Upgrade this one.")
        if writes or not version:
            _migrate(database, version)
        yield database
        database.execute("COMMIT")


def shrink(path: Path) -> None:
    """Gives the room of deleted rows back to the disk."""
    with _connection(path) as database:
        database.execute("VACUUM")


@contextmanager
def _connection(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        if not path.parent.exists():
            path.parent.mkdir(exist_ok=True)
            write_file(path.parent / ".gitignore", "*\n")
        with closing(sqlite3.connect(path, timeout=_BUSY_SECONDS, isolation_level=None)) as database:
            database.row_factory = sqlite3.Row
            yield database
    except (sqlite3.Error, OSError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise HistoryError(
            f"{path} cannot be used ({cause}). Make it writable, or move it away to start anew."
        ) from None


def _migrations() -> list[Path]:
    """The schema's version, in `PRAGMA user_version`, is how many of these scripts have been applied."""
    scripts = Path(__file__).with_name("migrations").glob("*.sql")
    return sorted(scripts, key=lambda script: int(script.name.partition("-")[0]))


def _migrate(database: sqlite3.Connection, version: int) -> None:
    for number, script in enumerate(_migrations()[version:], version + 1):
        # The statements run one by one, because `executescript` would commit the transaction first.
        for statement in script.read_text("utf-8").split(";\n"):
            database.execute(statement)
        database.execute(f"PRAGMA user_version = {number}")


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
