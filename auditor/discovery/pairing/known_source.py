"""Reduces each source to its fingerprints and names, and indexes them so that a page meets only a few sources."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence, Set
from dataclasses import dataclass
from html import unescape
from itertools import accumulate, takewhile
from pathlib import Path, PurePath

from auditor.align.words import keys_of
from auditor.discovery.fingerprints import Fingerprints, fingerprints_of, name_key, unique_to_each
from auditor.discovery.page import Page
from auditor.generators.syntax.tags import TEMPLATE
from auditor.urls import path_key, slug_of

Route = tuple[str, ...]  # A source's folders and its name or slug, without a suffix or an index.

# Markup whose words no reader sees. Rendering each source would take ten times as long, and pairing needs no more.
_UNSHOWN = re.compile(
    r"<!--(?s:.{0,5000}?)-->|<(script|style|head)\b(?s:.{0,50000}?)</\1>"  # Comments, and what is not the body.
    r"|!\[[^\[\]\n]*\]|(?<=\])\([^()\s]*(?: \"[^\"\n]*\")?\)|^ *\[[^\]\n^]+\]: .*"  # Alt texts and links' addresses.
    rf"|</?[A-Za-z][^<>]{{0,2000}}>|{TEMPLATE}|\{{[.#:][^{{}}\n]*\}}"  # Tags, template tags and attributes.
    r"|^ *(?:```|~~~|:::).*|^ *\d{1,3}[.)] ",  # A fence's language, and an item's number.
    re.MULTILINE,
)
_FIRST_HEADING = re.compile(r"\s*(?:[#=] +(?P<marked>.+)|(?P<underlined>.+)\n={3,}|<h1[^>]*>(?P<tagged>.+?)</h1>)")
_INDEX_NAMES = ("index", "_index", "readme", "home")
_SENTENCE_WORDS = 6  # A shorter line is a heading, or an item of a list.
_LEAST_PROSE = 20  # Words.
_LANGUAGE = re.compile(r"\.([a-z]{2})(?:[-_][A-Za-z]{2,4})?$")
_DATE_PREFIX = re.compile(r"^\d{4}-\d\d-\d\d-")

_OPENING_SAMPLES = 24  # A teaser shows only a post's first words.
_SPREAD_SAMPLES = 32  # Any part of a post that is longer than a thirtieth of it holds one of these.
_OWN_SAMPLES = 16  # Of the words that no other source has, which set one post from a template apart.
_MOST_SHARERS = 30  # What more sources have is a template's, and points to none of them.
_QUOTED_SAMPLES = 6
_CANDIDATES = 12  # A page with more sources than this is an index, and any twelve of them show that.

# What platforms add to a slug that is taken: WordPress's and Ghost's -2, dev.to's -4f2k, Medium's -1a2b3c4d5e6f.
_COPY_SUFFIX = re.compile(r"-(?:\d{1,3}|copy|(?=[a-z]*\d)[a-z\d]{3,4}|[a-f\d]{10,12})$")
_VIEW_SUFFIX = re.compile(r"-(?:_?print(?:_page|able)?|amp)$", re.IGNORECASE)
_NUMBER = re.compile(r"\d+")


@dataclass(frozen=True, slots=True, eq=False)
class KnownSource:
    fingerprints: Fingerprints
    titles: frozenset[str]  # As `name_key` has them, like the next two.
    slugs: frozenset[str]
    route: Route
    path_words: frozenset[str]  # They tell apart sources with the same text, such as v1/intro.md and v2/intro.md.
    is_index: bool  # Its file is named as the page of a folder is, so a home page or a section's page may show it.
    is_stub: bool  # It has too little prose to be known by, as a table of contents has.
    file: Route = ()  # The parts of its path, from the root of the disk.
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
    """Reduces a source to what pairing needs. `text` lacks the front matter, which may name `slugs`."""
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
        file=path.parts,
        language=found[1].lower() if (found := _LANGUAGE.search(path.stem)) else "",
    )


def _has_prose(text: str) -> bool:
    lengths = (len(keys_of(line)) for line in text.splitlines() if not line.startswith("#"))
    return any(total >= _LEAST_PROSE for total in accumulate(each for each in lengths if each >= _SENTENCE_WORDS))


def _shown(text: str) -> str:
    return unescape(_UNSHOWN.sub(" ", text))


class SourceIndex:
    def __init__(self, sources: Sequence[KnownSource], optional: Sequence[KnownSource] = ()) -> None:
        self.optional = optional  # Files that may be no posts. They take no post's page, so they are not indexed.
        self.own = dict(zip(sources, unique_to_each([each.fingerprints for each in sources]), strict=True))
        self._by_sample: dict[int, tuple[KnownSource, ...]] = {}
        self._by_name: defaultdict[str, list[KnownSource]] = defaultdict(list)
        for source in sources:
            text = source.fingerprints
            spread = (*_spread(text, _SPREAD_SAMPLES), *_spread(self.own[source], _OWN_SAMPLES))
            for sample in {*text[:_OPENING_SAMPLES], *spread}:
                if len(sharers := self._by_sample.get(sample, ())) <= _MOST_SHARERS:
                    self._by_sample[sample] = (*sharers, source)
            for name in source.titles | source.slugs:
                self._by_name[name].append(source)

    def candidates(self, page: Page, fingerprints: set[int]) -> list[KnownSource]:
        """Returns the sources that share most samples with the page, and those that are named as it is."""
        votes: defaultdict[KnownSource, float] = defaultdict(float)
        hits: Counter[KnownSource] = Counter()
        for sample in self._by_sample.keys() & fingerprints:
            if len(sharers := self._by_sample[sample]) <= _MOST_SHARERS:
                for source in sharers:
                    votes[source] += 1 / len(sharers)
                    hits[source] += 1
        best = sorted(votes, key=votes.__getitem__, reverse=True)[:_CANDIDATES]
        if best and hits[best[0]] >= _OPENING_SAMPLES:  # Beside a source that is plainly there, one sample is chance.
            best = [source for source in best if hits[source] > 1]
        namesakes = (self._by_name.get(name, ()) for name in sorted(page.titles | slugs_of(page.url)))
        named = [source for sources in namesakes if len(sources) <= _MOST_SHARERS for source in sources]
        return list(dict.fromkeys([*best, *named]))

    def quoted_in(self, fingerprints: set[int]) -> list[KnownSource]:
        """Returns every source of which a page has several samples, however many those sources are."""
        hits = Counter(source for sample in self._by_sample.keys() & fingerprints for source in self._by_sample[sample])
        return [source for source, count in hits.items() if count >= _QUOTED_SAMPLES]


def _spread(fingerprints: Fingerprints, count: int) -> Fingerprints:
    return fingerprints[:: len(fingerprints) // count + 1]


def shared_start(paths: Sequence[Route]) -> Route:
    return tuple(names[0] for names in takewhile(lambda names: len(set(names)) == 1, zip(*paths, strict=False)))


def shared_end(one: Route, other: Route) -> int:
    return len(shared_start([one[::-1], other[::-1]]))


def linked_parts(source: KnownSource, page: Page) -> int:
    """Counts the last parts of the source's path that a link such as "Edit this page" has too."""
    return max((shared_end(source.file, tuple(link.split("/"))) for link in page.source_links), default=0)


def names_removed_file(page: Page, source: KnownSource, own: Page) -> bool:
    """Whether a page links to a file that the project no longer has. `own` shows how the site links to `source`."""
    parts = linked_parts(source, own)
    if not parts or not (root := Path(*source.file[:-parts])).is_absolute():
        return False
    starts = {path[:-parts] for path in _linked_files(own) if path[:-parts] and path[-parts:] == source.file[-parts:]}
    files = [path[len(start) :] for path in _linked_files(page) for start in starts if path[: len(start)] == start]
    return bool(files) and not any(os.path.exists(root.joinpath(*file)) for file in files)  # noqa: PTH110


def _linked_files(page: Page) -> list[Route]:
    return [tuple(part for part in link.split("/") if part != "..") for link in page.source_links]


def folder_and_name(path: Sequence[str]) -> Route:
    """Returns the last two parts of a route or an address. By these, topics/tides.md is /topics/tides/ and no list."""
    return tuple(map(name_key, path[-2:]))


def slugs_of(url: str) -> frozenset[str]:
    """Returns the address's last part, with and without what a platform may have added."""
    slug = slug_of(url)
    return frozenset(filter(None, (name_key(slug), name_key(_COPY_SUFFIX.sub("", slug)))))


def is_view_of(url: str, names: Set[str]) -> bool:
    """Whether the address is that of a post's version for print or for phones, as /mill-amp is for "mill"."""
    slug = slug_of(url)
    return name_key(slug) not in names and name_key(_VIEW_SUFFIX.sub("", slug)) in names


def is_numbered_copy(url: str, original: str) -> bool:
    """Whether the address is another one with a suffix, as /post-2 is to /post."""
    return url != original and _COPY_SUFFIX.sub("", path_key(url)) == path_key(original)


def differ_in_numbers(titles: Set[str], others: Set[str]) -> bool:
    """Whether two titles are the same but for their numbers, as "Week 4" and "Week 5" are."""
    patterns = {_NUMBER.sub("#", title) for title in titles}
    return titles.isdisjoint(others) and any(_NUMBER.sub("#", title) in patterns for title in others)
