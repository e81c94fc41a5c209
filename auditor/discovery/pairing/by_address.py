"""Settles by the site's path rule what the texts leave open: stubs, tables of contents and twins."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Set

from auditor.discovery.fingerprints import unique_to_each
from auditor.discovery.page import Page
from auditor.discovery.page_kinds import is_index_address
from auditor.discovery.pairing.copies import Pairing
from auditor.discovery.pairing.known_source import KnownSource
from auditor.discovery.pairing.match import FRAME, LEAST_SHARED, NEARLY_ALL, Match
from auditor.site.path_rule import PathRules


def learn_rules(pairings: Mapping[KnownSource, Pairing]) -> PathRules:
    return PathRules((source.route, pairing.copies[0].url) for source, pairing in pairings.items() if pairing.copies)


def settled_by_address(
    pairings: Mapping[KnownSource, Pairing],
    sources: Collection[KnownSource],
    pages: Collection[Page],
    rules: PathRules,
    *,
    match: Callable[[KnownSource, Page], Match],
    guessed: Set[str],
    is_home: Callable[[str], bool],
) -> dict[KnownSource, Pairing]:
    """A page that surely shows a source stays that source's. `guessed` has the keys of pages that nothing names."""
    settled = {source: pairing for source, pairing in pairings.items() if pairing.copies}
    if not (open_sources := [source for source in sources if source not in settled]):
        return settled
    by_url = {page.url: page for page in pages}
    by_route = rules.assign((source.route for source in sources), by_url)
    if (
        (home := next(filter(is_home, by_url), None))
        and (top := _topmost_index(sources))
        and not rules.cover(top.route)
    ):
        by_route.setdefault(top.route, home)
    addresses = {source: by_route.get(source.route, "") for source in sources}
    taken = {page for pairing in settled.values() for page in pairing.copies}
    claims = {
        source: page
        for source in open_sources
        if (page := by_url.get(addresses[source])) and page not in taken
        if _may_be_its_page(match(source, page), pairings.get(source, Pairing()), is_guessed=page.key in guessed)
    }
    claimants = Counter(claims.values())
    settled |= {source: Pairing(copies=(page,)) for source, page in claims.items() if claimants[page] == 1}
    # A page at one source's own address is not its twin's, unless the twin has that address too.
    spoken_for = {each.copies[0].url for source, each in settled.items() if each.copies[0].url == addresses[source]}
    for source in pairings.keys() - settled.keys():
        candidates = pairings[source].candidates
        if left := tuple(page for page in candidates if page.url not in spoken_for or page.url == addresses[source]):
            settled[source] = Pairing(candidates=left)
    posts = [page for page in pages if not is_home(page.url) and not is_index_address(page.url)]
    return settled | _last_candidates(settled, posts, match)


def _topmost_index(sources: Collection[KnownSource]) -> KnownSource | None:
    """That of the folder which holds all the sources. It is the home page's, whatever rule the posts follow."""
    top = min(sources, key=lambda source: len(source.route))
    holds_all = all(source.route[: len(top.route)] == top.route for source in sources)
    return top if top.is_index and holds_all and len(sources) > 1 else None


def _last_candidates(
    pairings: Mapping[KnownSource, Pairing], posts: Collection[Page], match: Callable[[KnownSource, Page], Match]
) -> dict[KnownSource, Pairing]:
    """Gives a source the one page under its title that no other source wants.

    The page must have nearly all of the source's text, or else no text of its own, as when a post went out empty.
    """
    wanted = Counter(page for pairing in pairings.values() for page in (*pairing.copies, *pairing.candidates))
    last = []
    for source, pairing in pairings.items():
        free = [match(source, page) for page in pairing.candidates if wanted[page] == 1]
        if len(free) == 1 and free[0].has_title and (free[0].has_slug or free[0].page.is_article):
            last += free
    empty = _without_own_text(posts) if last else set()
    own = (each for each in last if each.page in empty or (each.has_slug and each.share >= NEARLY_ALL))
    return {each.source: Pairing(copies=(each.page,)) for each in own}


def _without_own_text(pages: Collection[Page]) -> set[Page]:
    """The pages that say little that the others do not. A theme's cards, such as "Read more", quote other posts."""
    own = unique_to_each([page.fingerprints for page in pages])
    return {page for page, words in zip(pages, own, strict=True) if len(words) <= FRAME}


def _may_be_its_page(match: Match, by_text: Pairing, *, is_guessed: bool) -> bool:
    """An address never pairs prose with other prose, since another post may have taken the name."""
    if match.shared >= LEAST_SHARED and match.page in by_text.candidates:
        return True
    if not match.source.is_stub:
        return False
    # A site may answer any address with some page.
    return not is_guessed or match.has_title or match.shared > 0
