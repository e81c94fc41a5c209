"""Pairs the pages of one site with the sources."""

from collections import defaultdict
from collections.abc import Callable, Collection, Set
from dataclasses import dataclass, field

from auditor.align.template import shared_by_most
from auditor.discovery.page import Page
from auditor.discovery.pairing.by_address import PathRules, learn_rules, settled_by_address
from auditor.discovery.pairing.copies import Pairing, at_own_address, owners_of, pairing_of
from auditor.discovery.pairing.known_source import KnownSource, SourceIndex
from auditor.discovery.pairing.match import Certainty, Match
from auditor.discovery.pairing.shared_pages import on_shared_pages
from auditor.discovery.pairing.versions import VersionFinder, Versions
from auditor.listing.page_kinds import folders_of
from auditor.urls import path_key

_THEME_SAMPLE = 40  # The theme is learnt from this many pages.
_SAME_TEXT = 0.95


@dataclass(frozen=True)
class Pairs:
    by_source: dict[KnownSource, Pairing]  # A source that no page may show is left out.
    spare: list[Page]  # The pages that show no source, and repeat none.
    theme: frozenset[int]  # The fingerprints that most pages have.
    rules: PathRules
    versions: Versions = field(default_factory=Versions)
    set_aside: frozenset[Page] = frozenset()  # The pages of the versions that no source is built to.


class SitePairer:
    """Pairs each folder of sources with the pages of its own version of the site, or with all if there is only one."""

    def __init__(self, index: SourceIndex, is_home: Callable[[str], bool]) -> None:
        self._index, self._is_home = index, is_home
        self._finder = VersionFinder(index, lambda page: is_home(page.url))
        self._pairers = {tuple(index.own): Pairer(index, is_home)}

    def pair(self, pages: Collection[Page], guessed: Set[str] = frozenset()) -> Pairs:
        versions = self._finder.find(pages)
        if not versions.built_to:
            return self._pairer(tuple(self._index.own)).pair(pages, guessed)
        version_of, own = {page: versions.of(page) for page in pages}, set(versions.built_to.values())
        by_source: dict[KnownSource, Pairing] = {}
        claimed: set[Page] = set()
        themes = []
        for version in (*sorted(own), None):  # The sources that have no versions come last, and get what is left.
            sources = tuple(each for each in self._index.own if versions.built_to.get(each) == version)
            free = [page for page in pages if page not in claimed]
            offered = free if version is None else [page for page in free if version_of[page] in (version, None)]
            if sources:
                pairs = self._pairer(sources).pair(offered, guessed)
                by_source |= pairs.by_source
                claimed |= set(offered).difference(pairs.spare)
                themes.append(pairs.theme)
        paired = {page for pairing in by_source.values() for page in pairing.pages}
        aside = frozenset(page for page in pages if version_of[page] not in (*own, None) and page not in paired)
        spare = [page for page in pages if page not in claimed and page not in aside]
        return Pairs(by_source, spare, frozenset().union(*themes), learn_rules(by_source), versions, aside)

    def _pairer(self, sources: tuple[KnownSource, ...]) -> "Pairer":
        if sources not in self._pairers:
            self._pairers[sources] = Pairer(SourceIndex(sources), self._is_home)
        return self._pairers[sources]


class Pairer:
    """Pairs the pages of one version. It keeps what it learns of each, since it pairs again as more are read."""

    def __init__(self, index: SourceIndex, is_home: Callable[[str], bool], theme: frozenset[int] | None = None) -> None:
        """If no `theme` is given, it is learnt from the pages."""
        self._index, self._is_home = index, is_home
        self._theme, self._learns_theme = theme or frozenset(), theme is None
        self._judged: dict[Page, _Judged] = {}

    def pair(self, pages: Collection[Page], guessed: Set[str] = frozenset()) -> Pairs:
        """Pairs the pages with the sources. `guessed` has the keys of the pages that no listing or link names."""
        if self._learns_theme and len(self._judged) < _THEME_SAMPLE:
            sample = sorted(pages, key=lambda page: page.url)[:: len(pages) // _THEME_SAMPLE + 1]
            self._theme, self._judged = shared_by_most([set(page.fingerprints) for page in sample]), {}
        folders = folders_of(page.url for page in pages)
        earlier = {page: each for page, each in self._judged.items() if path_key(page.url) not in folders}
        self._judged = {page: earlier.get(page) or self._judge(page, path_key(page.url) in folders) for page in pages}
        sure: defaultdict[KnownSource, list[Match]] = defaultdict(list)
        doubtful: defaultdict[KnownSource, list[Match]] = defaultdict(list)
        for _, judged in sorted(self._judged.items(), key=lambda item: item[0].url):
            if judged.sure:
                sure[judged.sure.source].append(judged.sure)
            for match in judged.doubtful:
                doubtful[match.source].append(match)
        by_source = {each: pairing_of(sure[each], doubtful[each], self._is_home) for each in {*sure, *doubtful}}
        rules = learn_rules(by_source)
        for source in [source for source in by_source if sure[source]]:
            if len(matches := [*sure[source], *doubtful[source]]) > 1:
                url = rules.usual_address(source.route, [match.page.url for match in matches])
                by_source[source] = at_own_address(by_source[source], matches, url)
        by_source = settled_by_address(
            by_source, self._index.own, pages, rules, match=self._match, guessed=guessed, is_home=self._is_home
        )
        by_source |= on_shared_pages(by_source, {page: each.quoted for page, each in self._judged.items()}, self._match)
        taken = {page for pairing in by_source.values() for page in pairing.pages}
        spare = [page for page, judged in self._judged.items() if page not in taken and not judged.repeats_a_post]
        return Pairs(by_source, spare, self._theme, rules)

    def _match(self, source: KnownSource, page: Page, shown: Set[int] | None = None) -> Match:
        hits = bytes(map((shown or set(page.fingerprints)).__contains__, source.fingerprints))
        return Match(source, page, hits, self._index.own[source], self._theme)

    def _judge(self, page: Page, is_folder: bool) -> "_Judged":
        shown = set(page.fingerprints)
        matches = [self._match(source, page, shown) for source in self._index.candidates(page, shown)]
        owners = owners_of(matches, is_home=self._is_home(page.url), is_folder=is_folder)
        quoted = self._index.quoted_in(shown)
        if len(owners) != 1 or owners[0].certainty is not Certainty.SURE:
            is_repeat = not owners and any(match.certainty is Certainty.SURE and match.shared for match in matches)
            return _Judged(None, owners, quoted, is_repeat)
        [owner] = owners
        # A second file with the same text is not unpublished, and the page may be either's.
        twins = [match for match in matches if match is not owner and _has_same_text(match, owner)]
        return _Judged(owner, twins, quoted, repeats_a_post=owner.shared > 0 and not owner.swapped)


@dataclass(frozen=True, slots=True)
class _Judged:
    sure: Match | None
    doubtful: list[Match]
    quoted: list[KnownSource]
    repeats_a_post: bool


def _has_same_text(match: Match, owner: Match) -> bool:
    return match.certainty > Certainty.NO and match.share >= _SAME_TEXT and match.shared >= _SAME_TEXT * owner.shared
