"""Reads the posts that are to be looked for."""

import re
import unicodedata
from dataclasses import dataclass, replace
from pathlib import Path, PurePath

from auditor.calendar.standing import held_back_as
from auditor.discovery.pairing.known_source import KnownSource, know_source
from auditor.errors import InputError
from auditor.inputs.files import read_text
from auditor.model.publication import Publication
from auditor.sources.front_matter import split_front_matter
from auditor.sources.source import read_source

_PLAIN_SUFFIXES = (".md", ".markdown", ".mdx", ".qmd", ".rmd", ".html", ".htm", ".txt")
_FEW_WORDS = 50  # A source with fewer may take its text from other files, so it is rendered in full.
_SLUG_KEYS = ("slug", "permalink", "url", "path")
SourceKey = tuple[Path | None, str]


@dataclass(frozen=True, eq=False)
class SoughtPost:
    """One source, however many publications it has."""

    name: str  # Its path from the calendar's folder, or else its id. Memory knows it by this.
    known: KnownSource | None = None  # None if it cannot be read.
    problem: str | None = None  # Why it cannot.
    held_back: str | None = None  # "draft" or "future".
    is_optional: bool = False  # If no site shows it, it is no post, and nothing is said of it.


def source_key(publication: Publication) -> SourceKey:
    return publication.path, publication.body


def read_sought(publication: Publication, *, is_optional: bool) -> SoughtPost:
    name = publication.source or publication.id
    try:
        front_matter, text = _read(publication)
    except InputError as error:
        return SoughtPost(name, problem=str(error), is_optional=is_optional)
    slugs = [front_matter[key] for key in _SLUG_KEYS if front_matter.get(key)]
    known = know_source(text, PurePath(name), publication.title or front_matter.get("title"), slugs)
    known = replace(known, is_optional=is_optional)
    if front_matter.get("status", "").lower() == "draft":
        known = replace(known, draft_slug=front_matter.get("slug") or _slug_of(front_matter.get("title", "")))
    return SoughtPost(name, known, held_back=held_back_as(publication, front_matter), is_optional=is_optional)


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
