"""The database file. Each use is one transaction, so a killed run or two at once lose nothing."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

_MIGRATIONS = ("schema.sql",)  # The schema's version, in `PRAGMA user_version`, is how many have been applied.
_BUSY_SECONDS = 30


class HistoryError(Exception):
    pass


def history_path(folder: Path) -> Path:
    return folder / ".auditor" / "history.sqlite"


@contextmanager
def transaction(path: Path, *, writes: bool = True) -> Iterator[sqlite3.Connection]:
    try:
        if not path.parent.exists():
            path.parent.mkdir(exist_ok=True)
            (path.parent / ".gitignore").write_text("*\n")
        with closing(sqlite3.connect(path, timeout=_BUSY_SECONDS, isolation_level=None)) as database:
            database.row_factory = sqlite3.Row
            database.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
            _migrate(database, path)
            yield database
            database.execute("COMMIT")
    except (sqlite3.Error, OSError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise HistoryError(
            f"{path} cannot be used ({cause}). Make it writable, or move it away to start anew."
        ) from None


def _migrate(database: sqlite3.Connection, path: Path) -> None:
    version = database.execute("PRAGMA user_version").fetchone()[0]
    if version > len(_MIGRATIONS):
        raise HistoryError(f"{path} was written by a later version of the auditor. Upgrade this one.")
    for number, name in enumerate(_MIGRATIONS[version:], version + 1):
        # One by one, because `executescript` would commit the transaction first.
        for statement in Path(__file__).with_name(name).read_text("utf-8").split(";\n"):
            database.execute(statement)
        database.execute(f"PRAGMA user_version = {number}")
