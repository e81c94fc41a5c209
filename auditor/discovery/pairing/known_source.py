"""What pairing knows of a source: its fingerprints, and the names under which a site may show it."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from html import unescape
from itertools import accumulate
from pathlib import PurePath

from auditor.align.words import keys_of
from auditor.discovery.fingerprints import Fingerprints, fingerprints_of, name_key
from auditor.site.path_rule import Route

# Markup whose words no reader sees. Rendering each source would take ten times as long, and pairing needs no more.
_UNSHOWN = re.compile(
    r"<!--(?s:.{0,5000}?)-->|<(script|style|head)\b(?s:.{0,50000}?)</\1>"  # Comments, and what is not the body.
    r"|!\[[^\[\]\n]*\]|(?<=\])\([^()\s]*(?: \"[^\"\n]*\")?\)|^ *\[[^\]\n^]+\]: .*"  # Alt texts and links' addresses.
    r"|</?[A-Za-z][^<>]{0,2000}>|\{[{%][^{}]{0,2000}[%}]\}|\{[.#:][^{}\n]*\}"  # Tags, template tags and attributes.
    r"|^ *(?:```|~~~|:::).*|^ *\d{1,3}[.)] ",  # A fence's language, and an item's number.
    re.MULTILINE,
)
_FIRST_HEADING = re.compile(r"\s*(?:[#=] +(?P<marked>.+)|(?P<underlined>.+)\n={3,}|<h1[^>]*>(?P<tagged>.+?)</h1>)")
_INDEX_NAMES = ("index", "_index", "readme", "home")
_SENTENCE_WORDS = 6  # A shorter line is a heading, or an item of a list.
_LEAST_PROSE = 20  # Words.
_LANGUAGE = re.compile(r"\.([a-z]{2})(?:[-_][A-Za-z]{2,4})?$")
_DATE_PREFIX = re.compile(r"^\d{4}-\d\d-\d\d-")


@dataclass(frozen=True, slots=True, eq=False)
class KnownSource:
    fingerprints: Fingerprints
    titles: frozenset[str]  # As `name_key` has them, like the next two.
    slugs: frozenset[str]
    route: Route
    path_words: frozenset[str]  # They tell apart sources with the same text, such as v1/intro.md and v2/intro.md.
    is_index: bool  # Its file is named as the page of a folder is, so a home page or a section's page may show it.
    is_stub: bool  # It has too little prose to be known by, as a table of contents has.
    language: str = ""  # That of its file's name, as in index.fr.md.
    is_dated: bool = False
    is_snippet: bool = False  # Other pages may include its text, so only one that has its name is its own.
    draft_slug: str = ""  # Its name in drafts/, where Pelican publishes a source that says `status: draft`.


def know_source(
    text: str,
    path: PurePath,
    title: str | None = None,
    slugs: Iterable[str] = (),
    fingerprint: Callable[[str], Fingerprints] = fingerprints_of,
) -> KnownSource:
    """`text` is without its front matter, and may be marked up. `slugs` are those that the front matter names."""
    titles = {title or ""}
    if heading := _FIRST_HEADING.match(text):
        # The title is left out of the text, since a page that shares only the title does not show the post.
        titles.add(_shown(heading[heading.lastindex or 0]))
        text = text[heading.end() :]
    stem = path.name.partition(".")[0] if path.stem.lower().startswith(_INDEX_NAMES) else path.stem
    is_index = stem.lower() in _INDEX_NAMES
    name = path.parent.name if is_index else stem
    last_parts = [slug.rstrip("/").rpartition("/")[2].removesuffix(".html") for slug in slugs]
    route = tuple(part for part in (*path.parent.parts, *([] if is_index else [stem])) if part not in ("..", "/"))
    shown = _shown(text)
    return KnownSource(
        fingerprints=fingerprint(shown),
        titles=frozenset(filter(None, map(name_key, titles))),
        slugs=frozenset(filter(None, map(name_key, (name, _DATE_PREFIX.sub("", name), *last_parts)))),
        route=(*route[:-1], last_parts[0]) if last_parts and last_parts[0] else route,
        path_words=frozenset(name_key(str(path.with_suffix("") if path.name else "")).split()),
        is_index=is_index or "" in last_parts,  # `slug: /` makes it the home page.
        is_stub=not _has_prose(shown),
        language=found[1].lower() if (found := _LANGUAGE.search(path.stem)) else "",
    )


def _has_prose(text: str) -> bool:
    lengths = (len(keys_of(line)) for line in text.splitlines() if not line.startswith("#"))
    return any(total >= _LEAST_PROSE for total in accumulate(each for each in lengths if each >= _SENTENCE_WORDS))


def _shown(text: str) -> str:
    return unescape(_UNSHOWN.sub(" ", text))
