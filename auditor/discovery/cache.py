"""Keeps what earlier runs have learnt of a site in .auditor/discovery.sqlite. It stores no page's prose."""

import json
import sqlite3
import zlib
from array import array
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

from auditor.discovery.fingerprints import KeptFingerprints, fingerprints_of
from auditor.discovery.page import Page
from auditor.inputs.files import write_file

_SCHEMA = """
    CREATE TABLE IF NOT EXISTS pages (
        site TEXT, key TEXT, format INTEGER, version TEXT, facts BLOB, fingerprints BLOB, PRIMARY KEY (site, key)
    );
    CREATE TABLE IF NOT EXISTS found (site TEXT, source TEXT, url TEXT, PRIMARY KEY (site, source));
    CREATE TABLE IF NOT EXISTS sources (digest BLOB PRIMARY KEY, format INTEGER, fingerprints BLOB);
"""
_FACTS = [each.name for each in fields(Page) if each.name != "fingerprints"]
# A page that was stored with other fields, or other fingerprints of the same words, is fetched again.
_FORMAT = zlib.crc32(repr(_FACTS).encode() + fingerprints_of("It's Straße 12, 東京: a fixed text").tobytes())
_BUSY_SECONDS = 30


def memory_path(folder: Path) -> Path:
    return folder / ".auditor" / "discovery.sqlite"


class CacheError(Exception):
    """The file cannot be used. A run goes on without it."""


@dataclass(frozen=True, slots=True)
class StoredPage:
    """It is packed, since the links of every page of a large site would not fit in memory."""

    version: str
    facts: bytes
    fingerprints: bytes

    @classmethod
    def of(cls, page: Page, version: str) -> "StoredPage":
        facts = json.dumps([getattr(page, name) for name in _FACTS], default=list)
        return cls(version, zlib.compress(facts.encode(), 1), page.fingerprints.tobytes())

    def unpack(self) -> Page:
        facts: dict[str, Any] = dict(zip(_FACTS, json.loads(zlib.decompress(self.facts)), strict=True))
        facts |= {name: frozenset(facts[name]) for name in ("titles", "link_titles", "headlines")}
        facts["links"] = tuple(facts["links"])
        return Page(fingerprints=array("I", self.fingerprints), **facts)


@dataclass
class SiteCache:
    """Of one site."""

    pages: dict[str, StoredPage] = field(default_factory=dict)  # By the `page_key` of the address that was asked for.
    found: dict[str, str] = field(default_factory=dict)  # The address at which each source was last found.


def recall(path: Path, site: str) -> SiteCache:
    if not path.exists():
        return SiteCache()
    with _opened(path) as database:
        query = "SELECT key, version, facts, fingerprints FROM pages WHERE site = ? AND format = ?"
        pages = {key: StoredPage(*stored) for key, *stored in database.execute(query, (site, _FORMAT))}
        return SiteCache(pages, dict(database.execute("SELECT source, url FROM found WHERE site = ?", (site,))))


def remember(path: Path, site: str, memory: SiteCache) -> None:
    with _opened(path) as database, database:  # One transaction, so that a killed run loses nothing.
        for table in ("pages", "found"):
            database.execute(f"DELETE FROM {table} WHERE site = ?", (site,))
        pages = (
            (site, key, _FORMAT, page.version, page.facts, page.fingerprints) for key, page in memory.pages.items()
        )
        database.executemany("INSERT INTO pages VALUES (?, ?, ?, ?, ?, ?)", pages)
        database.executemany("INSERT INTO found VALUES (?, ?, ?)", ((site, *pair) for pair in memory.found.items()))


def recall_sources(path: Path | None) -> KeptFingerprints:
    if not path or not path.exists():
        return KeptFingerprints({})
    with _opened(path) as database:
        rows = database.execute("SELECT digest, fingerprints FROM sources WHERE format = ?", (_FORMAT,))
        return KeptFingerprints(dict(rows))


def remember_sources(path: Path, kept: KeptFingerprints) -> None:
    with _opened(path) as database, database:
        database.execute("DELETE FROM sources")
        rows = ((digest, _FORMAT, fingerprints.tobytes()) for digest, fingerprints in kept.used.items())
        database.executemany("INSERT INTO sources VALUES (?, ?, ?)", rows)


@contextmanager
def _opened(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        if not path.parent.exists():
            path.parent.mkdir(exist_ok=True)
            write_file(path.parent / ".gitignore", "*\n")
        with closing(sqlite3.connect(path, timeout=_BUSY_SECONDS)) as database:
            database.executescript(_SCHEMA)
            yield database
    except (sqlite3.Error, OSError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise CacheError(f"{path} cannot be used ({cause}). Make it writable, or delete it.") from None
