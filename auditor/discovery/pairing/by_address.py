"""Settles by the site's path rule what the texts leave open: stubs, tables of contents and twins."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Set

from auditor.discovery.page import Page
from auditor.discovery.pairing.copies import Pairing
from auditor.discovery.pairing.known_source import KnownSource
from auditor.discovery.pairing.match import LEAST_SHARED, NEARLY_ALL, Match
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
    return settled | _last_candidates(settled, match)


def _topmost_index(sources: Collection[KnownSource]) -> KnownSource | None:
    """That of the folder which holds all the sources. It is the home page's, whatever rule the posts follow."""
    top = min(sources, key=lambda source: len(source.route))
    holds_all = all(source.route[: len(top.route)] == top.route for source in sources)
    return top if top.is_index and holds_all and len(sources) > 1 else None


def _last_candidates(
    pairings: Mapping[KnownSource, Pairing], match: Callable[[KnownSource, Page], Match]
) -> dict[KnownSource, Pairing]:
    """A page with a source's title, slug and nearly all of its text is its own, once no other source wants it."""
    wanted = Counter(page for pairing in pairings.values() for page in (*pairing.copies, *pairing.candidates))
    found = {}
    for source, pairing in pairings.items():
        free = [match(source, page) for page in pairing.candidates if wanted[page] == 1]
        if len(free) == 1 and free[0].has_title and free[0].has_slug and free[0].share >= NEARLY_ALL:
            found[source] = Pairing(copies=(free[0].page,))
    return found


def _may_be_its_page(match: Match, by_text: Pairing, *, is_guessed: bool) -> bool:
    """An address never pairs prose with other prose, since another post may have taken the name."""
    if match.shared >= LEAST_SHARED and match.page in by_text.candidates:
        return True
    if not match.source.is_stub:
        return False
    # A site may answer any address with some page.
    return not is_guessed or match.has_title or match.shared > 0
