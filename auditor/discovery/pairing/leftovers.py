"""Accounts for what pairing leaves over: files that may be no posts, and live posts that have no source."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence, Set
from dataclasses import replace
from math import inf
from statistics import median

from auditor.discovery.page import Page
from auditor.discovery.pairing.copies import Pairing
from auditor.discovery.pairing.known_source import KnownSource, SourceIndex, slugs_of
from auditor.discovery.pairing.pairer import Pairer, Pairs
from auditor.listing.page_kinds import folders_of, is_index_address
from auditor.urls import page_key, path_key, section_of, slug_of

LEAST_WORDS = 20  # Besides the theme's. A page with fewer is a stub, a gallery or a form.
_NOT_A_POST = re.compile(
    r"about(?:-\w+)?|contact(?:-\w+)?|privacy(?:-policy)?|terms(?:-[\w-]+)?|imprint|impressum|legal|licen[cs]e|404"
    r"|subscribe|sign-?(?:in|up)|log-?in|account|sitemap|sample-page|cv|resume|now|uses|blog|posts|articles"
)


def with_leftovers(
    pairs: Pairs, sources: Sequence[KnownSource], pages: Collection[Page], is_home: Callable[[str], bool]
) -> Pairs:
    """Pairs each file that may be no post, such as a README, with a free page that is plainly its own."""
    taken = {page for pairing in pairs.by_source.values() for page in pairing.pages}
    free = [page for page in pages if page not in taken and page not in pairs.set_aside]
    with_text = [source for source in sources if source.fingerprints]
    by_text = Pairer(SourceIndex(with_text), is_home, pairs.theme).pair(free).by_source if with_text else {}
    by_slug = defaultdict(list)
    for page in pairs.spare:
        for slug in slugs_of(page.url):
            by_slug[slug].append(page)
    found = {}
    for source in sources:
        if source.fingerprints:
            own = [page for page in by_text.get(source, Pairing()).copies if _may_be_own(page, source)]
        else:  # Its text is unknown or gone, so its names have to tell.
            named = dict.fromkeys(page for slug in source.slugs for page in by_slug[slug])
            own = [page for page in named if _is_post_of(page, source, pairs.theme)][:1]
        if own:
            found[source] = Pairing(copies=tuple(own))
    shown = {page for pairing in found.values() for page in pairing.copies}
    return replace(pairs, by_source=pairs.by_source | found, spare=[page for page in pairs.spare if page not in shown])


def _may_be_own(page: Page, source: KnownSource) -> bool:
    has_its_name = not (source.slugs | source.titles).isdisjoint(slugs_of(page.url))
    return has_its_name or not (source.is_snippet or set(source.fingerprints).isdisjoint(page.fingerprints))


def _is_post_of(page: Page, source: KnownSource, theme: frozenset[int]) -> bool:
    has_prose = len(page.headlines) <= 1 and len(set(page.fingerprints) - theme) >= 2 * LEAST_WORDS
    return has_prose and (not source.titles or not source.titles.isdisjoint(page.titles))


def unlisted_posts(
    unpaired: Iterable[Page],
    paired: Collection[Page],
    *,
    listed_as_posts: Set[str],
    theme: Set[int],
    is_home: Callable[[str], bool],
) -> Iterator[Page]:
    """Yields the unpaired pages that are posts. A feed or an API has called those `listed_as_posts` so."""
    unpaired = list(unpaired)
    everything = {page.key for page in (*paired, *unpaired)}
    folders = folders_of(page.url for page in (*paired, *unpaired))
    usual_length = median([len(page.fingerprints) for page in paired] or [inf])
    shapes = {section_of(page.url) for page in paired if not is_home(page.url)}
    for page in unpaired:
        canonical = page_key(page.canonical or page.url)
        is_alias = canonical != page.key and canonical in everything and not is_home(page.canonical or "")
        if is_alias or is_home(page.url) or _NOT_A_POST.fullmatch(slug_of(page.url).lower()):
            continue
        if page.key in listed_as_posts:
            yield page
        elif not is_index_address(page.url) and path_key(page.url) not in folders:
            is_list = len(page.headlines) > 1 and not page.is_article
            is_like_posts = page.is_article or not shapes or section_of(page.url) in shapes
            # The template of weekly posts counts as the theme's, so a page as long as theirs has text too.
            own_words = len(set(page.fingerprints) - theme)
            has_text = own_words >= LEAST_WORDS or (own_words and len(page.fingerprints) >= usual_length)
            if is_like_posts and not is_list and has_text:
                yield page
