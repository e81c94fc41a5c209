"""Keeps what earlier runs have learnt of a site in .auditor/discovery.sqlite. It stores no page's prose."""

import json
import sqlite3
import zlib
from array import array
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, fields
from hashlib import sha256
from pathlib import Path
from typing import Any

from auditor.discovery.fingerprints import Fingerprints, fingerprints_of
from auditor.discovery.page import Page
from auditor.inputs.files import make_ignored_folder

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


def cache_path(folder: Path) -> Path:
    return folder / ".auditor" / "discovery.sqlite"


@dataclass(frozen=True, slots=True)
class StoredPage:
    """A page as it is stored. It is packed, since the links of all pages of a large site would fill memory."""

    version: str
    facts: bytes
    fingerprints: bytes

    @classmethod
    def of(cls, page: Page, version: str) -> "StoredPage":
        facts = json.dumps([getattr(page, name) for name in _FACTS], default=list)
        return cls(version, zlib.compress(facts.encode(), 1), page.fingerprints.tobytes())

    def unpack(self) -> Page:
        facts: dict[str, Any] = dict(zip(_FACTS, json.loads(zlib.decompress(self.facts)), strict=True))
        facts |= {name: frozenset(facts[name]) for name in ("titles", "link_titles", "headlines", "source_links")}
        facts["links"] = tuple(facts["links"])
        return Page(fingerprints=array("I", self.fingerprints), **facts)


@dataclass
class SiteCache:
    """What is remembered of one site."""

    pages: dict[str, StoredPage] = field(default_factory=dict)  # By the `page_key` of the address that was asked for.
    found: dict[str, str] = field(default_factory=dict)  # The address at which each source was last found.


@dataclass
class Cache:
    """Reads and writes the file, if there is a `path`. A run goes on without a file that cannot be used."""

    path: Path | None
    warnings: list[str] = field(default_factory=list)

    def load(self, site: str) -> SiteCache:
        query = "SELECT key, version, facts, fingerprints FROM pages WHERE site = ? AND format = ?"
        pages = {key: StoredPage(*stored) for key, *stored in self._read(query, site, _FORMAT)}
        return SiteCache(pages, dict(self._read("SELECT source, url FROM found WHERE site = ?", site)))

    def save(self, site: str, cached: SiteCache) -> None:
        pages = ((site, key, _FORMAT, p.version, p.facts, p.fingerprints) for key, p in cached.pages.items())
        self._run(
            ("DELETE FROM pages WHERE site = ?", [(site,)]),
            ("DELETE FROM found WHERE site = ?", [(site,)]),
            ("INSERT INTO pages VALUES (?, ?, ?, ?, ?, ?)", pages),
            ("INSERT INTO found VALUES (?, ?, ?)", ((site, *pair) for pair in cached.found.items())),
        )

    @contextmanager
    def fingerprinter(self) -> Iterator[Callable[[str], Fingerprints]]:
        """Yields a `fingerprints_of` that remembers its results, so that a later run skips the unchanged sources."""
        earlier = dict(self._read("SELECT digest, fingerprints FROM sources WHERE format = ?", _FORMAT))
        used: dict[bytes, Fingerprints] = {}

        def fingerprint(text: str) -> Fingerprints:
            digest = sha256(text.encode(errors="replace")).digest()
            used[digest] = array("I", earlier[digest]) if digest in earlier else fingerprints_of(text)
            return used[digest]

        yield fingerprint
        if used.keys() != earlier.keys():
            rows = ((digest, _FORMAT, fingerprints.tobytes()) for digest, fingerprints in used.items())
            self._run(("DELETE FROM sources", [()]), ("INSERT INTO sources VALUES (?, ?, ?)", rows))

    def _read(self, query: str, *values: object) -> list[Any]:
        return self._run((query, [values])) if self.path and self.path.exists() else []

    def _run(self, *statements: tuple[str, Iterable[tuple[object, ...]]]) -> list[Any]:
        """Runs each statement for each of its rows, in one transaction, so that a killed run loses nothing."""
        if not (path := self.path):
            return []
        try:
            make_ignored_folder(path.parent)
            with closing(sqlite3.connect(path, timeout=_BUSY_SECONDS)) as database, database:
                database.executescript(_SCHEMA)
                return [found for sql, rows in statements for row in rows for found in database.execute(sql, row)]
        except (sqlite3.Error, OSError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            self.warnings.append(f"{path} cannot be used ({cause}). Make it writable, or delete it.")
            return []
