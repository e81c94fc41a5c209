"""Decides which source a page belongs to, and which of a source's pages is the post and which are copies."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from auditor.discovery.page import Page
from auditor.discovery.pairing.known_source import (
    folder_and_name,
    is_numbered_copy,
    is_view_of,
    linked_parts,
    names_removed_file,
)
from auditor.discovery.pairing.match import LEAST_SHARED, MOST_OF_IT, NEARLY_ALL, Certainty, Match
from auditor.listing.page_kinds import is_index_address, is_print_view
from auditor.urls import page_key, path_key, section_of, slug_of

_EDITED = 0.02  # A retry may follow a small correction, so this part of a copy's words may differ from the first's.
_CARD = 60  # Words with which a page leads to another post. Two copies lead to different ones.
_AS_GOOD = 0.95  # Two pages that show this near the same amount of a source have an equal claim to it.


def owners_of(matches: Sequence[Match], *, is_home: bool, is_folder: bool) -> list[Match]:
    """Picks the source of a page from all its matches, or several if nothing tells the sources apart."""
    possible = [match for match in matches if match.certainty]
    possible = [match for match in possible if not match.is_in_other_language] or possible
    if any(match.has_slug and linked_parts(match.source, match.page) for match in possible):
        possible = [match for match in possible if match.has_slug or linked_parts(match.source, match.page)]
    contenders = [match for match in possible if not any(_outdoes(other, match) for other in possible)]
    # A page with others beneath it lists them, unless it is named as the source is.
    contenders = [match for match in contenders if match.is_named or match.source.is_index or not is_folder]
    eligible = [match for match in contenders if not _is_only_repeated(match, matches, is_home=is_home)]
    if len(eligible) < 2:
        return eligible
    best = max(map(_claim, eligible))
    return [match for match in eligible if _claim(match) == best]


def may_be_index(match: Match, *, is_home: bool) -> bool:
    """Tells whether the page may be a list. It is the post only if no other page is, and never a second copy."""
    url, source = match.page.url, match.source
    is_list = is_index_address(url) and folder_and_name(source.route) != folder_and_name(path_key(url).split("/"))
    return is_home or is_list or is_view_of(url, source.slugs | source.titles)


def _claim(match: Match) -> tuple[object, ...]:
    # A title with none of the text under it yields to a source whose text is there.
    return match.certainty, match.shared > 0, match.has_title, match.has_slug, match.shared, match.likeness_of_address


def _outdoes(one: Match, other: Match) -> bool:
    """Whether the page has more of one source, and that one holds nearly all that the page has of the other."""
    if one.shared <= other.shared or one.share <= other.share or not other.shared:
        return False
    return _overlap(one, other) >= NEARLY_ALL


def _overlap(one: Match, other: Match) -> float:
    """Returns how much of what the page has of `other` is `one`'s text too."""
    shown = other.shared_fingerprints()
    return len(shown.intersection(one.source.fingerprints)) / len(shown)


def _is_only_repeated(match: Match, matches: Sequence[Match], *, is_home: bool) -> bool:
    source, page = match.source, match.page
    links_to_post = not source.titles.isdisjoint(page.link_titles)
    if is_print_view(page.url) and source.path_words.isdisjoint({"print", "amp"}):
        return True
    if may_be_index(match, is_home=is_home):
        # An index.md is the home page's source, and a post may well be called "The fine print".
        is_its_page = source.is_index or match.has_slug or (is_home and match.has_title)
        return not is_its_page or match.share < MOST_OF_IT or (links_to_post and not source.is_index)
    if match.has_slug:
        return links_to_post and not match.has_title and bool(page.headlines)
    others = (other for other in matches if other is not match and (other.has_title or not match.has_title))
    return (links_to_post and not match.has_title) or any(_stands_beside(other, match) for other in others)


def _stands_beside(other: Match, match: Match) -> bool:
    """Whether the page shows another post on a par with this one, and not just a card that leads to it."""
    is_large = other.shared >= MOST_OF_IT * match.shared or other.share >= NEARLY_ALL
    return other.shared >= LEAST_SHARED and is_large and _overlap(match, other) < MOST_OF_IT


@dataclass(frozen=True, slots=True)
class Pairing:
    """What one site has of one source."""

    copies: tuple[Page, ...] = ()  # The post comes first. Any further page is a duplicate.
    candidates: tuple[Page, ...] = ()  # Pages that may be the post, if none surely is.
    is_shared: bool = False  # The source has no page of its own, and is one part of this one.

    @property
    def pages(self) -> tuple[Page, ...]:
        return (*self.copies, *self.candidates)


def pairing_of(sure: Sequence[Match], doubtful: Sequence[Match], is_home: Callable[[str], bool]) -> Pairing:
    if not sure:
        return Pairing(candidates=tuple(match.page for match in doubtful))
    named = max(sure, key=lambda match: linked_parts(match.source, match.page))
    sure = [match for match in sure if not _is_built_from_other_file(match, named)]
    proper = [
        match
        for match in sure
        # A post may be called "Archive" or "Search", and then its second copy shows that it is one.
        if not may_be_index(match, is_home=is_home(match.page.url))
        or any(is_numbered_copy(other.page.url, match.page.url) for other in sure if match.has_slug)
    ]
    matches = [match for match in proper if not any(_stands_for(match, other) for other in proper)] or proper[:1]
    if len(matches) == 1:
        return Pairing(copies=(matches[0].page,))
    if not matches:
        return Pairing(copies=(max(sure, key=_fitness).page,))
    best = max(matches, key=_fitness)
    others = [match for match in matches if match is not best]
    copies = [match for match in others if _is_copy(match, best)]
    if rivals := [match for match in others if match not in copies and _is_rival(match, best)]:
        return Pairing(candidates=tuple(match.page for match in (best, *rivals)))
    return Pairing(copies=tuple(match.page for match in sorted((best, *copies), key=_seniority, reverse=True)))


def at_own_address(pairing: Pairing, matches: Sequence[Match], url: str | None) -> Pairing:
    """Prefers the page at `url`, where the site's rule puts the source, to a near twin that has more of its text.

    The twin has a source of its own somewhere, and would hide the damage to this one's page.
    """
    own = next((match for match in matches if match.page.url == url and match.has_title), None)
    if not own or any(page is own.page or page.key == page_key(own.page.canonical or "") for page in pairing.copies):
        return pairing
    if own.certainty is Certainty.SURE:
        return Pairing(copies=(own.page,))
    return Pairing(candidates=tuple(dict.fromkeys((own.page, *pairing.pages))))


def _is_built_from_other_file(match: Match, named: Match) -> bool:
    """Whether a page's link names another file, of the page's name or the source's, while `named` links to the source.

    A page that has the post's title, and whose file is gone, is what an earlier build left when the source was moved.
    """
    linked = linked_parts(match.source, match.page)
    if linked == linked_parts(named.source, named.page) or not (linked or _names_its_file(match.page)):
        return False
    return not (match.has_title and names_removed_file(match.page, named.source, named.page))


def _names_its_file(page: Page) -> bool:
    return any(PurePosixPath(link).stem == slug_of(page.url) for link in page.source_links)


def _fitness(match: Match) -> tuple[object, ...]:
    is_faithful = match.swapped <= _EDITED * match.shared and match.shared > 0
    return is_faithful, match.has_title, match.has_opening, match.shared, *_seniority(match)


def _seniority(match: Match) -> tuple[object, ...]:
    """Ranks copies by age. The first has the plain address, even if it is the one that went out cut short."""
    return match.has_slug, match.likeness_of_address, -len(match.page.url), match.page.url


def _stands_for(match: Match, other: Match) -> bool:
    """Whether a page is only another way to reach the other: an alias, a further part, or a list that leads to it."""
    page, original = match.page, other.page
    if page is original:
        return False
    if page.canonical and page_key(page.canonical) == original.key:
        return True
    if "?" in page.url and "?" not in original.url and path_key(page.url) == path_key(original.url):
        return True
    if match.has_slug:
        return False
    shorter, longer = sorted((path_key(page.url), path_key(original.url)), key=len)
    is_above_or_below = longer.startswith(f"{shorter}/") and (
        other.has_slug or (other.has_title and shorter == path_key(original.url))
    )
    return is_above_or_below or (original.key in page.headlines and not match.has_title)


def _is_copy(match: Match, best: Match) -> bool:
    page = match.page
    if page.language != best.page.language and page.language and best.page.language:
        return False  # A site in two languages shows a post that is not yet translated under both.
    is_numbered = is_numbered_copy(page.url, best.page.url) or is_numbered_copy(best.page.url, page.url)
    if not match.shared:
        return is_numbered
    in_both = len(match.shared_fingerprints() & best.shared_fingerprints())
    if in_both < MOST_OF_IT * len(match.shared_fingerprints()) or _has_other_ends(match, best):
        return False
    if match.has_title:
        # Two pages that each differ from the source in the same places are copies only if they differ alike.
        return _differs_from_both(match, best) <= _EDITED * match.shared
    if section_of(page.url) != section_of(best.page.url) and _own_words(match, best) >= 2 * LEAST_SHARED:
        return False  # With its own title, section and text, it is another page that reuses a passage.
    return (is_numbered or match.share >= MOST_OF_IT) and not _differs_from_both(match, best)


def _has_other_ends(match: Match, best: Match) -> bool:
    """Whether a page has text of its own in place of the post's beginning or end, where a cut copy has nothing."""
    lost = len(best.hits.strip(b"\0")) - len(match.hits.strip(b"\0"))
    own = _own_words(match, best)
    return min(lost, own) >= LEAST_SHARED and (own >= MOST_OF_IT * lost or own > _CARD)


def _own_words(match: Match, best: Match) -> int:
    """Counts what a page has besides the source's text, the best page's, and its cards for other posts."""
    own = set(match.page.fingerprints).difference(match.source.fingerprints, best.page.fingerprints)
    return len(own) - _CARD * len(match.page.headlines)


def _differs_from_both(match: Match, best: Match) -> int:
    """Counts the page's replaced words that neither the source nor the best page has."""
    if not match.swapped:
        return 0
    shown = match.shared_fingerprints()
    places = [at for at, fingerprint in enumerate(match.page.fingerprints) if fingerprint in shown]
    body = set(match.page.fingerprints[places[0] : places[-1]])
    return min(match.swapped, len(body.difference(match.source.fingerprints, best.page.fingerprints)))


def _is_rival(match: Match, best: Match) -> bool:
    """Whether neither page shows the source faithfully, and nothing makes one the likelier."""
    has_same_names = (match.has_title, match.likeness_of_address[0]) == (best.has_title, best.likeness_of_address[0])
    return best.swapped > 0 and match.swapped > 0 and has_same_names and match.shared >= _AS_GOOD * best.shared
