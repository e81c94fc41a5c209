"""Learns how a site makes an address of a source's path, to pair the sources whose texts are short or alike."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Set
from functools import lru_cache
from typing import NamedTuple, Self
from urllib.parse import quote, unquote, urlsplit

from auditor.align.words import keys_of
from auditor.discovery.fingerprints import unique_to_each
from auditor.discovery.page import Page
from auditor.discovery.pairing.copies import Pairing
from auditor.discovery.pairing.known_source import KnownSource, Route
from auditor.discovery.pairing.match import FRAME, LEAST_SHARED, NEARLY_ALL, Match
from auditor.listing.page_kinds import is_index_address
from auditor.urls import path_key

_ENDING = re.compile(r"(?:/index)?\.html?$|/$|$")
_ORDERING_PREFIX = re.compile(r"^(?:\d{4}-\d\d-\d\d|\d{1,3})[-_. ]+(?=.)")
_DATE_FOLDERS = re.compile(r"/(?:19|20)\d\d(?:/\d\d?){0,2}(?=/|$)")


class PathRule(NamedTuple):
    """One way of making an address of a path, by which content/notes/a.md becomes /blog/notes/a/."""

    dropped: Route  # content
    folder: str  # /blog
    ending: str  # /

    @classmethod
    def of(cls, route: Route, url: str) -> Self | None:
        """Learns the rule from one pair, or returns None if the address has nothing of the route, like /p/81."""
        path = unquote(urlsplit(url).path)
        ending = _ENDING.search(path)
        assert ending
        folders, dropped = path[: ending.start()].split("/"), list(route)
        while dropped and len(folders) > 1 and _words(folders[-1]) in _spellings(dropped[-1]):
            del folders[-1], dropped[-1]
        return cls(tuple(dropped), "/".join(folders), ending[0]) if len(dropped) < len(route) else None

    def path_for(self, route: Route) -> str | None:
        kept = self._kept(route)
        return quote("/".join((self.folder, *kept)) + self.ending, errors="replace") if kept else None

    def leads_to(self, route: Route, url: str) -> bool:
        """Tells whether the rule gives this address, apart from case, separators, leading numbers and dates."""
        kept, parts = self._kept(route), path_key(url).split("/")
        if kept is None or len(parts) <= len(kept) or urlsplit(url).query:
            return False
        start = len(parts) - len(kept)
        return _undated("/".join(parts[:start])) == _undated(self.folder) and all(
            _words(part) in _spellings(name) for name, part in zip(kept, parts[start:], strict=True)
        )

    def covers(self, route: Route) -> bool:
        return route[: len(self.dropped)] == self.dropped

    def _kept(self, route: Route) -> Route | None:
        return route[len(self.dropped) :] if self.covers(route) else None


class PathRules:
    """A site's rules, the most followed first. Its posts and its other pages may each have their own."""

    def __init__(self, paired: Iterable[tuple[Route, str]]) -> None:
        followed = [(route, PathRule.of(route, url)) for route, url in paired]
        self._followers = counts = Counter(rule for _, rule in followed if rule)
        homes = {(), *(rule.dropped for rule in counts)}
        # An address may be made of the title. A home page's has nothing of its route either, and is no exception.
        self._has_exceptions = any(not rule and route not in homes for route, rule in followed)
        self.rules = sorted(counts, key=lambda rule: (-counts[rule], rule))

    def paths_for(self, route: Route) -> Iterator[str]:
        return filter(None, (rule.path_for(route) for rule in self.rules))

    def folder_path_for(self, source: KnownSource) -> str | None:
        """Returns the path of an index file's folder. It may be there, whatever its slug and other pages' endings."""
        folder = (*source.route[:-1], *source.file[-2:-1])
        rule = next((rule for rule in self.rules if rule.covers(folder)), None) if source.is_index else None
        return rule and quote("/".join((rule.folder, *folder[len(rule.dropped) :], "")), errors="replace")

    def cover(self, route: Route) -> bool:
        return any(rule.covers(route) for rule in self.rules)

    def sure_path_for(self, route: Route) -> str | None:
        """Returns the route's path if only one rule covers it, several sources follow that, and it needs no date."""
        rules = [rule for rule in self.rules if rule.covers(route)]
        is_one = len({(rule.dropped, rule.folder) for rule in rules}) == 1  # A folder's index has another ending.
        is_sure = is_one and self._followers[rules[0]] > 1 and not _DATE_FOLDERS.search(rules[0].folder)
        return rules[0].path_for(route) if is_sure and not self._has_exceptions else None

    def usual_address(self, route: Route, urls: Iterable[str]) -> str | None:
        """Picks the address that the most followed rule gives, if other sources follow that rule."""
        rule = next((rule for rule in self.rules if rule.covers(route) and self._followers[rule] > 1), None)
        found = [url for url in urls if rule and rule.leads_to(route, url)]
        return found[0] if len(found) == 1 else None

    def assign(self, routes: Iterable[Route], urls: Iterable[str]) -> dict[Route, str]:
        """Finds each route's address among `urls`, and omits routes that match several."""
        by_name = defaultdict(list)
        for url in urls:
            by_name[_last_words(path_key(url))].append(url)
        # Each dated post has a rule of its own, and one of them is enough here.
        rules = {(rule.dropped, _undated(rule.folder)): rule for rule in self.rules}.values()
        assigned: dict[Route, str] = {}
        for route in routes:
            for rule in rules:
                names = _spellings(route[-1]) if route != rule.dropped and route else [_last_words(rule.folder)]
                if found := [url for name in names for url in by_name.get(name, ()) if rule.leads_to(route, url)]:
                    assigned |= {route: found[0]} if len(found) == 1 else {}
                    break
        return assigned


@lru_cache(maxsize=1 << 15)
def _words(name: str) -> str:
    return " ".join(keys_of(name)) or name


def _last_words(path: str) -> str:
    return _words(path.rpartition("/")[2])


@lru_cache(maxsize=1 << 15)
def _spellings(name: str) -> frozenset[str]:
    return frozenset({_words(name), _words(_ORDERING_PREFIX.sub("", name))})


def _undated(folder: str) -> str:
    return _DATE_FOLDERS.sub("/DATE", folder)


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
    """Pairs the sources that texts left open by their addresses. `guessed` has the pages that nothing names."""
    settled = {source: pairing for source, pairing in pairings.items() if pairing.copies}
    if not (open_sources := [source for source in sources if source not in settled]):
        return settled
    by_url = {page.url: page for page in pages}
    by_route = rules.assign((source.route for source in sources), by_url)
    home, top = next(filter(is_home, by_url), None), _topmost_index(sources)
    if home and top and not rules.cover(top.route):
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
    """Finds the index file of the folder that holds all sources. It is the home page's, whatever the rules."""
    top = min(sources, key=lambda source: len(source.route))
    holds_all = all(source.route[: len(top.route)] == top.route for source in sources)
    return top if top.is_index and holds_all and len(sources) > 1 else None


def _last_candidates(
    pairings: Mapping[KnownSource, Pairing], posts: Collection[Page], match: Callable[[KnownSource, Page], Match]
) -> dict[KnownSource, Pairing]:
    """Gives a source the one page under its title that no other source wants.

    The page must have nearly all of the source's text, or else no text of its own, as when a post went out empty.
    """
    wanted = Counter(page for pairing in pairings.values() for page in pairing.pages)
    last = []
    for source, pairing in pairings.items():
        free = [match(source, page) for page in pairing.candidates if wanted[page] == 1]
        if len(free) == 1 and free[0].has_title and (free[0].has_slug or free[0].page.is_article):
            last += free
    empty = _without_own_text(posts) if last else set()
    own = (each for each in last if each.page in empty or (each.has_slug and each.share >= NEARLY_ALL))
    return {each.source: Pairing(copies=(each.page,)) for each in own}


def _without_own_text(pages: Collection[Page]) -> set[Page]:
    """Finds the pages that say little that others do not. Cards such as "Read more" only quote other posts."""
    own = unique_to_each([page.fingerprints for page in pages])
    return {page for page, words in zip(pages, own, strict=True) if len(words) <= FRAME}


def _may_be_its_page(match: Match, by_text: Pairing, *, is_guessed: bool) -> bool:
    """Tells whether the address is enough to pair them. Other prose may be another post of the same name."""
    if match.shared >= LEAST_SHARED and match.page in by_text.candidates:
        return True
    if not match.source.is_stub:
        return False
    # A site may answer any address with some page.
    return not is_guessed or match.has_title or match.shared > 0
