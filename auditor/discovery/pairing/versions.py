"""Finds a site's versions and languages, and the one that each folder of sources is built to.

A version is a prefix of addresses, such as /docs/next. Many sources with copies under the same prefixes show that the
site has versions. A retry leaves a copy of one post or a few, and under another name.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from auditor.discovery.fingerprints import name_key
from auditor.discovery.page import Page
from auditor.discovery.pairing.known_source import (
    KnownSource,
    Route,
    SourceIndex,
    folder_and_name,
    linked_parts,
    shared_end,
    shared_start,
)
from auditor.discovery.pairing.match import LEAST_SHARED, MOST_OF_IT, languages_of
from auditor.inputs.git import tags_of_checkout
from auditor.listing.page_kinds import is_index_address
from auditor.listing.versions import DEVELOPMENT_NAMES
from auditor.urls import path_key

_MANY = 3  # Fewer sources with copies under the same prefixes may be chance.
_MONTH = re.compile(r"(?:^|/)(?:19|20)\d\d/\d\d?(?:/|$)")  # A retry on a later day gets another date.
_AT_A_RELEASE = re.compile(r"/(?:blob|tree|edit)/v?\d+\.\d")  # As in a link to /blob/v3.2.1/docs/index.md.
_OF_A_RELEASE = re.compile(r"\d\.\d|\bv\d|\b(?:stable|releases?|versioned)(?![a-z])", re.I)  # A folder of sources.
_Shown = Mapping[KnownSource, Mapping[Page, int]]  # How many of a source's fingerprints each of its pages has.


@dataclass(frozen=True)
class Versions:
    prefixes: frozenset[Route] = frozenset()
    built_to: Mapping[KnownSource, Route] = field(default_factory=dict)  # It lacks the sources that have no versions.

    def of(self, page: Page) -> Route | None:
        return _innermost(_parts(page), self.prefixes)


class VersionFinder:
    """Keeps what it learns of each page, since it is asked again when more have been read."""

    def __init__(self, index: SourceIndex, is_home: Callable[[Page], bool]) -> None:
        self._index, self._is_home = index, is_home
        self._ends = {folder_and_name(source.route) for source in index.own}
        self._shown_on: dict[Page, dict[KnownSource, int]] = {}

    def find(self, pages: Collection[Page]) -> Versions:
        # Lists by tag repeat many posts too.
        pages = [
            page for page in pages if not is_index_address(page.url) or folder_and_name(_parts(page)) in self._ends
        ]
        names = Counter(_parts(page)[-1:] for page in pages)
        if max(names.values(), default=0) < 2:
            return Versions()
        shown: defaultdict[KnownSource, dict[Page, int]] = defaultdict(dict)
        for page in sorted(pages, key=lambda page: page.url):
            for source, shared in self._sources_on(page).items():
                shown[source][page] = shared
        versions = Versions(_parallel_folders([list(map(_parts, copies)) for copies in shown.values()]))
        if not versions.prefixes:
            return versions
        # The sources may have versions too, as docs/ and versioned_docs/v1/ are. Each is built to a prefix of its own.
        twins = {tuple(sorted(source.route for source in self._shown_on[page])) for page in pages}
        folders = _parallel_folders(twins)
        trees = defaultdict(list)
        for source in self._index.own:
            trees[_innermost(source.route, folders), source.language].append(source)
        homes = set(map(_parts, filter(self._is_home, pages)))
        # The user names a version by giving its address as the site's, unless that address holds the others too.
        named = {home for home in homes if sum(each[: len(home)] == home for each in versions.prefixes) == 1}
        built_to = _assign(list(trees.values()), shown, versions, named, self._release)
        return Versions(versions.prefixes, built_to) if built_to else Versions()

    @cached_property
    def _release(self) -> str:
        """The tag of the release at which the sources are checked out, if they are."""
        file = Path(*next(iter(self._index.own)).file)
        tags = tags_of_checkout(file.parent) if file.is_absolute() else []
        return next(filter(_OF_A_RELEASE.search, tags), "")

    def _sources_on(self, page: Page) -> dict[KnownSource, int]:
        if page not in self._shown_on:
            text = set(page.fingerprints)
            counts = {
                each: sum(map(text.__contains__, each.fingerprints)) for each in self._index.candidates(page, text)
            }
            self._shown_on[page] = {
                source: shared
                for source, shared in counts.items()
                if shared >= max(LEAST_SHARED, MOST_OF_IT * len(source.fingerprints))
            }
        return self._shown_on[page]


def _parts(page: Page) -> Route:
    return tuple(path_key(page.url).split("/")[1:])


def _innermost(path: Route, folders: Set[Route]) -> Route | None:
    return next((path[:end] for end in range(len(path), -1, -1) if path[:end] in folders), None)


def common_folder(sources: Iterable[KnownSource]) -> Route:
    return shared_start([source.route if source.is_index else source.route[:-1] for source in sources])


def _parallel_folders(groups: Collection[Sequence[Route]]) -> frozenset[Route]:
    """Finds the folders in which many texts stand under the same name. Each group has the paths of one text."""
    counts = Counter(folder for paths in groups for folder in set(_differing_starts(paths)))
    found: set[Route] = set()
    for folder in sorted((each for each in counts if counts[each] >= _MANY), key=len):
        # A section that one version has renamed is no version: the folder around it has no second copy of its texts.
        outer = _innermost(folder, found)
        if outer is None or any(
            {outer, folder} <= {_innermost(p, found | {folder}) for p in paths} for paths in groups
        ):
            found.add(folder)
    shapes = set(map(_without_numbers, found))  # An old version may have few of today's texts.
    return frozenset(found | {folder for folder in counts if _without_numbers(folder) in shapes})


def _differing_starts(paths: Sequence[Route]) -> Iterator[Route]:
    """For paths that end alike, such as v1/a and v2/a, yields the parts in which they differ."""
    latest: dict[Route, Route] = {}
    for path in paths:
        if (other := latest.get(path[-1:])) and other != path:
            end = shared_end(path, other)
            if not any(_MONTH.search("/".join(each[:-end])) for each in (path, other)):
                yield from (path[:-end], other[:-end])
        latest[path[-1:]] = path


def _without_numbers(folder: Route) -> str:
    return re.sub(r"\d[\d.]*", "0", "/".join(folder))


@dataclass(frozen=True)
class _Claim:
    """The evidence that some sources are built to one version."""

    version: Route
    sources: frozenset[KnownSource]
    shown: frozenset[Page]
    strength: tuple[float, ...]


def _assign(
    trees: Sequence[Sequence[KnownSource]], shown: _Shown, versions: Versions, named: Set[Route], release: str
) -> dict[KnownSource, Route]:
    """Grants the strongest claims first. No source gets two versions, and no version goes to two sources of a text."""
    built_to: dict[KnownSource, Route] = {}
    taken: set[Page] = set()
    claims = (claim for tree in trees for claim in _claims(tree, shown, versions, named, release))
    for claim in sorted(claims, key=lambda claim: (claim.strength, claim.version), reverse=True):
        if claim.sources.isdisjoint(built_to) and len(claim.shown & taken) < MOST_OF_IT * len(claim.shown):
            built_to |= dict.fromkeys(claim.sources, claim.version)
            taken |= claim.shown
    return built_to


def _claims(
    tree: Sequence[KnownSource], shown: _Shown, versions: Versions, named: Set[Route], release: str
) -> Iterator[_Claim]:
    """Weighs each version for the sources. Each source has one vote, so one damaged page cannot outweigh the rest."""
    pages: defaultdict[Route, dict[KnownSource, Page]] = defaultdict(dict)
    for source in tree:
        for page in sorted(shown.get(source, ()), key=lambda page: shown[source][page]):
            if (version := versions.of(page)) is not None:
                pages[version][source] = page
    copies = Counter(source for each in pages.values() for source in each)
    if _have_moved(pages):
        return
    most_text = {source: max(shown[source].values()) for source in copies}
    best_link = {source: max(linked_parts(source, page) for page in shown[source]) for source in copies}
    for version, page_of in pages.items():
        best = [source for source, page in page_of.items() if shown[source][page] == most_text[source]]
        if not (copied := [source for source in page_of if copies[source] > 1]):
            continue
        folder = common_folder(copied)
        sources = frozenset(source for source in tree if source.route[: len(folder)] == folder)
        found = [source for source in sources if source in shown]
        if sum(copies[source] > 1 for source in found) < max(_MANY, MOST_OF_IT * len(found)):
            continue
        names_others = sum(0 < linked_parts(source, page) < best_link[source] for source, page in page_of.items())
        words, own_words = (set(name_key(" ".join(each)).split()) for each in (version, (*folder, release)))
        # The last release often has the same text as the main branch. The one that is checked out then wins, and it has
        # one vote more, so that a damaged page in it does not hand the sources to the other.
        is_main = any(part in DEVELOPMENT_NAMES for part in version)
        is_checked_out = not is_main if release else is_main and not _OF_A_RELEASE.search("/".join(folder))
        strength = (
            version in named,
            sum(_is_in_its_language(source, page) for source, page in page_of.items()) / len(page_of),
            names_others < min(_MANY, len(page_of)),
            (len(best) + is_checked_out) / len(copies),
            is_checked_out,
            not any(_AT_A_RELEASE.search(link) for page in page_of.values() for link in page.source_links),
            len(words & own_words),
            -len(words - own_words),
            -sum(len(page.fingerprints) for page in page_of.values()),
        )
        yield _Claim(version, sources, frozenset(page_of.values()), strength)


def _have_moved(pages: Mapping[Route, Mapping[KnownSource, Page]]) -> bool:
    """Whether dated posts have moved to a sibling folder, as from /blog to /writing, and left old copies behind."""
    if len(pages) != 2:
        return False
    (one, in_one), (other, in_other) = pages.items()
    fewer, more = sorted((in_one, in_other), key=len)
    is_renamed = len(one) == len(other) and not re.search(r"\d", "".join({*one} ^ {*other}))
    is_translated = len({page.language for each in (in_one, in_other) for page in each.values()}) > 1
    # The posts that were written since the move are in the new folder alone.
    return is_renamed and not is_translated and len(fewer) < len(more) and all(source.is_dated for source in more)


def _is_in_its_language(source: KnownSource, page: Page) -> bool:
    return bool(source.language) and source.language in languages_of(page)
