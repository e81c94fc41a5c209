"""Which of the pages that show no source are posts. Most are not: a site has tag pages, an about page and so on."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Set
from math import inf
from statistics import median

from auditor.discovery.page import Page
from auditor.discovery.page_kinds import folders_of, is_index_address
from auditor.discovery.pairing.names import slug_of
from auditor.urls import page_key, path_key

LEAST_WORDS = 20  # Besides the theme's. A page with fewer is a stub, a gallery or a form.
_NOT_A_POST = re.compile(
    r"about(?:-\w+)?|contact(?:-\w+)?|privacy(?:-policy)?|terms(?:-[\w-]+)?|imprint|impressum|legal|licen[cs]e|404"
    r"|subscribe|sign-?(?:in|up)|log-?in|account|sitemap|sample-page|cv|resume|now|uses|blog|posts|articles"
)


def unlisted_posts(
    unpaired: Iterable[Page],
    paired: Collection[Page],
    *,
    listed_as_posts: Set[str],
    theme: Set[int],
    is_home: Callable[[str], bool],
) -> Iterator[Page]:
    """`listed_as_posts` has the keys of the pages that a feed or an API has called posts."""
    unpaired = list(unpaired)
    everything = {page.key for page in (*paired, *unpaired)}
    folders = folders_of(page.url for page in (*paired, *unpaired))
    usual_length = median([len(page.fingerprints) for page in paired] or [inf])
    shapes = {_shape(page.url) for page in paired if not is_home(page.url)}
    for page in unpaired:
        canonical = page_key(page.canonical or page.url)
        is_alias = canonical != page.key and canonical in everything and not is_home(page.canonical or "")
        if is_alias or is_home(page.url) or _NOT_A_POST.fullmatch(slug_of(page.url).lower()):
            continue
        if page.key in listed_as_posts:
            yield page
        elif not is_index_address(page.url) and path_key(page.url) not in folders:
            is_list = len(page.headlines) > 1 and not page.is_article
            is_like_posts = page.is_article or not shapes or _shape(page.url) in shapes
            # The template of weekly posts counts as the theme's, so a page as long as theirs has text too.
            own_words = len(set(page.fingerprints) - theme)
            has_text = own_words >= LEAST_WORDS or (own_words and len(page.fingerprints) >= usual_length)
            if is_like_posts and not is_list and has_text:
                yield page


def _shape(url: str) -> str:
    """The folder of a page's address, with any number for its numbers: /2026/07/a and /2025/01/b have one shape."""
    return re.sub(r"\d+", "0", path_key(url).rpartition("/")[0])
