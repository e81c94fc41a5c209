"""Pairs the sources that have no page of their own, such as notices that all stand on /news/."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping

from auditor.discovery.page import Page
from auditor.discovery.pairing.copies import Pairing
from auditor.discovery.pairing.known_source import KnownSource, Route
from auditor.discovery.pairing.match import LEAST_SHARED, MOST_OF_IT, NEARLY_ALL, Match
from auditor.listing.page_kinds import is_index_address, is_print_view


def on_shared_pages(
    paired: Mapping[KnownSource, Pairing],
    quoted: Mapping[Page, Iterable[KnownSource]],
    match: Callable[[KnownSource, Page], Match],
) -> dict[KnownSource, Pairing]:
    """Pairs the files of each folder that the site sets into other pages. `quoted` has what each page may hold.

    The folder decides, so that a post whose own page is missing does not pass on a list that repeats it.
    """
    with_pages = Counter(source.route[:-1] for source, pairing in paired.items() if pairing.copies)
    own = {source for source, pairing in paired.items() if _has_own_page(source, pairing, match)}
    folders: defaultdict[Route, defaultdict[Page, list[Match]]] = defaultdict(lambda: defaultdict(list))
    for page, sources in quoted.items():
        for found in filter(_may_hold, (match(source, page) for source in sources if source not in own)):
            folders[found.source.route[:-1]][page].append(found)
    parts: dict[KnownSource, Pairing] = {}
    for folder, pages in folders.items():
        whole = {each.source for matches in pages.values() for each in matches if _is_whole(each)}
        is_lone_part = with_pages and not any(source.is_dated for source in whole)
        has_a_list = any(sum(map(_is_whole, matches)) > 1 for matches in pages.values())
        if len(whole) > with_pages[folder] and (is_lone_part or has_a_list):
            parts |= _placed(pages, has_a_list=has_a_list)
    return parts


def _placed(pages: Mapping[Page, list[Match]], *, has_a_list: bool) -> dict[KnownSource, Pairing]:
    """Puts each source on the page that holds most of its folder, so that an intact excerpt hides no damage there."""
    placed: dict[KnownSource, Pairing] = {}
    for page in sorted(
        pages, key=lambda page: (is_index_address(page.url), -len(pages[page]), len(page.url), page.url)
    ):
        new = [each.source for each in pages[page] if each.source not in placed]
        # A page such as "Latest news" repeats the shared page. It cannot make up for one notice that is missing there.
        is_repeat = len(new) == 1 < len(pages[page])
        if any(map(_is_whole, pages[page])) and not is_repeat and (has_a_list or not is_index_address(page.url)):
            placed |= dict.fromkeys(new, Pairing(copies=(page,), is_shared=True))
    return placed


def _is_whole(match: Match) -> bool:
    return match.share >= NEARLY_ALL and not match.swapped


def _has_own_page(source: KnownSource, pairing: Pairing, match: Callable[[KnownSource, Page], Match]) -> bool:
    return bool(pairing.copies) or any(match(source, page).is_named for page in pairing.candidates)


def _may_hold(match: Match) -> bool:
    """Tells whether the page has most of the text, and of the words that set it apart, and leads to no page of it."""
    if match.shared < LEAST_SHARED or match.share < MOST_OF_IT or is_print_view(match.page.url):
        return False
    has_own_words = len(match.shared_fingerprints().intersection(match.own)) >= MOST_OF_IT * len(match.own)
    return has_own_words and match.source.titles.isdisjoint(match.page.link_titles)
