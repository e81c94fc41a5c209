"""Reads the posts that are to be looked for."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path, PurePath

from auditor.calendar.due import held_back_as, written_date
from auditor.calendar.loader import Calendar
from auditor.discovery.fingerprints import Fingerprints
from auditor.discovery.pairing.known_source import KnownSource, know_source
from auditor.errors import InputError
from auditor.inputs.files import read_text
from auditor.inputs.front_matter import split_front_matter
from auditor.model.publication import Publication
from auditor.sources.posts import Exemption, SourceRecord
from auditor.sources.source import read_source

_PLAIN_SUFFIXES = (".md", ".markdown", ".mdx", ".qmd", ".rmd", ".html", ".htm", ".txt")
_FEW_WORDS = 50  # A source with fewer may take its text from other files, so it is rendered in full.
_SLUG_KEYS = ("slug", "permalink", "url", "path")
_LAYOUT_KEYS = ("layout", "template", "type")
_PLAIN_KEYS = 6  # A title, a date, tags and the like.
_Fingerprinter = Callable[[str], Fingerprints]
SourceKey = tuple[Path | None, str]


@dataclass(frozen=True, eq=False, kw_only=True)
class SoughtPost(SourceRecord):
    """A source's record, with what a search needs. A source has one, however many publications it has."""

    name: str  # Its path from the calendar's folder, or else its id. The cache knows it by this.
    known: KnownSource | None = None  # It is None if the source has no text or name to recognise.
    held_back: str | None = None  # "draft" or "future".

    @property
    def is_due(self) -> bool:
        """Whether the post is expected on a site before any has been seen to show it."""
        return not self.held_back and not self.exemption


def source_key(publication: Publication) -> SourceKey:
    return publication.path, publication.body


def read_sought(calendar: Calendar, fingerprint: _Fingerprinter) -> dict[SourceKey, SoughtPost]:
    """Reads each source once, by the first of its publications."""
    posts: dict[SourceKey, SoughtPost] = {}
    for each in calendar.publications:
        if source_key(each) not in posts:
            posts[source_key(each)] = _sought(each, calendar.records.get(each.id), fingerprint)
    return posts


def _sought(publication: Publication, record: SourceRecord | None, fingerprint: _Fingerprinter) -> SoughtPost:
    name, exemption = publication.source or publication.id, record.exemption if record else None
    try:
        front_matter, text = _read(publication)
    except InputError as error:
        known = _know_unreadable(publication.path, exemption) if publication.path and exemption else None
        return SoughtPost(PurePath(name), problem=str(error), exemption=exemption, name=name, known=known)
    slugs = [front_matter[key] for key in _SLUG_KEYS if front_matter.get(key)]
    known = know_source(text, PurePath(name), publication.title or front_matter.get("title"), slugs, fingerprint)
    is_dated = bool(written_date(front_matter, PurePath(name)))
    known = replace(known, is_snippet=bool(exemption) and not known.is_index, is_dated=is_dated)
    if publication.path:
        known = replace(known, file=publication.path.resolve().parts)
    if front_matter.get("status", "").lower() == "draft":
        known = replace(known, draft_slug=front_matter.get("slug") or _slug_of(front_matter.get("title", "")))
    held_back = held_back_as(publication, front_matter)
    return SoughtPost(PurePath(name), front_matter, exemption=exemption, name=name, known=known, held_back=held_back)


def includers_of(missing: Mapping[Path, SoughtPost], published: Iterable[Publication]) -> dict[SoughtPost, Publication]:
    """Finds, for each of the `missing` files, a published source that includes it."""
    wanted, includers = {path.resolve(): post for path, post in missing.items()}, dict[SoughtPost, Publication]()
    names = {path.stem for path in wanted}
    for publication in published if wanted else ():
        with suppress(InputError):  # The post's own result says what is wrong with its file.
            # Reading a source in full is slow, and one that includes a file has its name.
            if publication.path and any(map(read_text(publication.path).__contains__, names)):
                for path in wanted.keys() & {each.resolve() for each in read_source(publication).included}:
                    includers.setdefault(wanted[path], publication)
    return includers


def _know_unreadable(path: Path, exemption: Exemption) -> KnownSource | None:
    """Learns enough of an unreadable file to tell whether a live page is plainly its own."""
    try:
        front_matter, text = split_front_matter(read_text(path))
    except InputError:
        front_matter, text = {}, ""
    if exemption.reason == "unknown_format":
        return know_source(text, path)
    # A layout or a long header may fill the page of a source that has no text.
    is_filled = any(front_matter.get(key, "post") != "post" for key in _LAYOUT_KEYS) or len(front_matter) > _PLAIN_KEYS
    is_emptied = exemption.reason == "empty" and front_matter.keys() >= {"title"} and path.stem != "_index"
    is_short = sum(len(value.split()) for value in front_matter.values()) < _FEW_WORDS
    return know_source("", path, front_matter["title"]) if is_emptied and is_short and not is_filled else None


def _slug_of(title: str) -> str:
    plain = re.sub(r"[^\w\s-]", "", unicodedata.normalize("NFKD", title), flags=re.ASCII)
    return re.sub(r"[-\s]+", "-", plain.strip()).lower()


def _read(publication: Publication) -> tuple[dict[str, str], str]:
    if (path := publication.path) and path.suffix.lower() in _PLAIN_SUFFIXES:
        front_matter, text = split_front_matter(read_text(path))
        if len(text.split(maxsplit=_FEW_WORDS)) > _FEW_WORDS:
            return front_matter, text
    source = read_source(publication)
    blocks = source.document().blocks
    title_mark = "# " if blocks[0].tag == "h1" else ""
    return source.front_matter, title_mark + "\n".join(block.text for block in blocks)
