"""Pairs the files that may be no posts, such as a README or a snippet, with the pages that no post has taken."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from auditor.discovery.page import Page
from auditor.discovery.pairing.copies import Pairing
from auditor.discovery.pairing.index import SourceIndex
from auditor.discovery.pairing.known_source import KnownSource
from auditor.discovery.pairing.names import slugs_of
from auditor.discovery.pairing.pairer import Pairer, Pairs
from auditor.discovery.pairing.unlisted import LEAST_WORDS


def with_leftovers(
    pairs: Pairs, sources: Sequence[KnownSource], pages: Collection[Page], is_home: Callable[[str], bool]
) -> Pairs:
    """Only a page that is plainly the file's own counts."""
    taken = {page for pairing in pairs.by_source.values() for page in (*pairing.copies, *pairing.candidates)}
    free = [page for page in pages if page not in taken]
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
