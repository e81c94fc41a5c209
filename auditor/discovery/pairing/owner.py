"""Which one source a page is the page of. Home, tag, archive and print pages repeat posts, and belong to none."""

from collections.abc import Sequence

from auditor.discovery.page_kinds import is_index_address, is_print_view
from auditor.discovery.pairing.match import LEAST_SHARED, MOST_OF_IT, NEARLY_ALL, Match
from auditor.discovery.pairing.names import is_view_of


def owners_of(matches: Sequence[Match], *, is_home: bool, is_folder: bool) -> list[Match]:
    """Given all the matches of one page: that of its source, or several if nothing tells the sources apart."""
    possible = [match for match in matches if match.certainty]
    possible = [match for match in possible if not match.is_in_other_language] or possible
    contenders = [match for match in possible if not any(_outdoes(other, match) for other in possible)]
    # A page with others beneath it lists them, unless it is named as the source is.
    contenders = [match for match in contenders if match.is_named or match.source.is_index or not is_folder]
    eligible = [match for match in contenders if not _is_only_repeated(match, matches, is_home=is_home)]
    if len(eligible) < 2:
        return eligible
    best = max(map(_claim, eligible))
    return [match for match in eligible if _claim(match) == best]


def may_be_index(match: Match, *, is_home: bool) -> bool:
    """Such a page is taken for the post only if no other page shows it, and is never a second copy."""
    url, source = match.page.url, match.source
    return is_home or is_index_address(url) or is_view_of(url, source.slugs | source.titles)


def _claim(match: Match) -> tuple[object, ...]:
    # A title with none of the text under it yields to a source whose text is there.
    return match.certainty, match.shared > 0, match.has_title, match.has_slug, match.shared, match.likeness_of_address


def _outdoes(one: Match, other: Match) -> bool:
    """Whether a source explains all that the page has of another, and more: as the right week of a template does."""
    if one.shared <= other.shared or one.share <= other.share or not other.shared:
        return False
    return _overlap(one, other) >= NEARLY_ALL


def _overlap(one: Match, other: Match) -> float:
    """The part of what the page has of `other` that is `one`'s text too."""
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
