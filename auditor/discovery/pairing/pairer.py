"""Pairs the pages of one site with the sources."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Set
from dataclasses import dataclass

from auditor.align.template import shared_by_most
from auditor.discovery.page import Page
from auditor.discovery.pairing.by_address import PathRules, learn_rules, settled_by_address
from auditor.discovery.pairing.copies import Pairing, may_be_index, owners_of, pairing_of
from auditor.discovery.pairing.known_source import KnownSource, SourceIndex
from auditor.discovery.pairing.match import LEAST_SHARED, NEARLY_ALL, Certainty, Match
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


class Pairer:
    """Pairs one site's pages. It keeps what it learns of each, since it pairs again when more have been read."""

    def __init__(self, index: SourceIndex, is_home: Callable[[str], bool], theme: frozenset[int] | None = None) -> None:
        """With no `theme`, it is learnt from the pages."""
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
        by_source = settled_by_address(
            by_source, self._index.own, pages, rules, match=self._match, guessed=guessed, is_home=self._is_home
        )
        by_source |= self._parts_of_pages(by_source)
        taken = {page for pairing in by_source.values() for page in (*pairing.copies, *pairing.candidates)}
        spare = [page for page, judged in self._judged.items() if page not in taken and not judged.repeats_a_post]
        return Pairs(by_source, spare, self._theme, rules)

    def _parts_of_pages(self, paired: Mapping[KnownSource, Pairing]) -> dict[KnownSource, Pairing]:
        """Pairs the undated files that a site sets into other pages, as it does with an author's biography."""
        with_pages = {source.route[:-1] for source, pairing in paired.items() if pairing.copies}
        parts: dict[KnownSource, Pairing] = {}
        for page in sorted(self._judged, key=lambda page: (len(page.url), page.url)) if with_pages else ():
            for source in self._judged[page].shown_whole:
                if source not in paired and not source.is_dated and source.route[:-1] not in with_pages:
                    parts.setdefault(source, Pairing(copies=(page,)))
        return parts

    def _match(self, source: KnownSource, page: Page, shown: Set[int] | None = None) -> Match:
        hits = bytes(map((shown or set(page.fingerprints)).__contains__, source.fingerprints))
        return Match(source, page, hits, self._index.own[source], self._theme)

    def _judge(self, page: Page, is_folder: bool) -> "_Judged":
        shown = set(page.fingerprints)
        matches = [self._match(source, page, shown) for source in self._index.candidates(page, shown)]
        owners = owners_of(matches, is_home=self._is_home(page.url), is_folder=is_folder)
        whole = [match.source for match in matches if _holds_whole(match)]
        if len(owners) != 1 or owners[0].certainty is not Certainty.SURE:
            is_repeat = not owners and any(match.certainty is Certainty.SURE and match.shared for match in matches)
            return _Judged(None, owners, whole, is_repeat)
        [owner] = owners
        # A second file with the same text is not unpublished, and the page may be either's.
        twins = [match for match in matches if match is not owner and _has_same_text(match, owner)]
        return _Judged(owner, twins, whole, repeats_a_post=owner.shared > 0 and not owner.swapped)


@dataclass(frozen=True, slots=True)
class _Judged:
    sure: Match | None
    doubtful: list[Match]
    shown_whole: list[KnownSource]
    repeats_a_post: bool


def _holds_whole(match: Match) -> bool:
    is_whole = match.share >= NEARLY_ALL and match.shared >= LEAST_SHARED and not match.swapped
    return is_whole and not may_be_index(match, is_home=False)


def _has_same_text(match: Match, owner: Match) -> bool:
    return match.certainty > Certainty.NO and match.share >= _SAME_TEXT and match.shared >= _SAME_TEXT * owner.shared
