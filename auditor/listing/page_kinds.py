"""Tidies a page's address, and tells from the address alone what kind of page it is."""

import re
from collections.abc import Iterable
from functools import lru_cache
from urllib.parse import parse_qsl, urlencode, urljoin, urlsplit, urlunsplit

from auditor.inputs.validation import check_url
from auditor.urls import REFERRALS, TRACKING, path_key

_MAX_LENGTH = 2048  # The sitemap protocol's limit.
# Like tracking, these change nothing about which page is shown.
_IDLE_PARAMETERS = {*REFERRALS, "replytocom", "share", "like_comment", "showComment", "m", "_wpnonce"}
_NOT_A_PAGE = re.compile(
    r"\.(?:avif|gif|ico|jpe?g|png|svg|webp|mp[34]|mov|webm|ogg|wav|pdf|epub|docx?|xlsx?|pptx?|zip|gz|tgz|xz|dmg|exe"
    r"|woff2?|ttf|rss|atom|ipynb|asc)$"
    r"|/(?:feed|rss|atom|wp-admin|wp-json|wp-login\.php|xmlrpc\.php|cdn-cgi|log-?out|sign-?out)(?:/|$)"
    r"|/_sources/",  # Sphinx copies the sources there, and a second build may make pages of the copies.
    re.IGNORECASE,
)
# A slug may end as a file does: /reading-package.json. So many end in .js that only the reply tells.
_TEXT_FILE = re.compile(r"\.(?:css|map|json|xml|txt|csv|md|py)$", re.IGNORECASE)
_INDEX_PATH = re.compile(
    r"/(?:tags?|categor(?:y|ies)|labels?|topics?|authors?|series|search)(?:/[^/]+)?$"
    r"|/archives?$|/page[/-]?\d+$|/(?:19|20)\d\d(?:/\d\d?){0,2}$"
    r"|[/.](?:_?print(?:_page|able)?|amp)$",
    re.IGNORECASE,
)
_INDEX_PARAMETER = re.compile(r"tag|cat|category|author|paged?|s|q|updated-max", re.IGNORECASE)
_PRINT_WORDS = ("print", "_print", "printable", "print_page", "amp")


@lru_cache(maxsize=1 << 15)  # A site's menus repeat the same links on every page.
def resolve(base: str, reference: str) -> str | None:
    """Returns a link as a whole web address without its fragment or tracking, or None if it is no web address."""
    try:
        return _tidy(urljoin(base, reference.strip()))
    except ValueError:
        return None


@lru_cache(maxsize=1 << 15)
def _tidy(url: str) -> str | None:
    parts = urlsplit(check_url(url))
    parameters = parse_qsl(parts.query, keep_blank_values=True)
    kept = [
        (name, value) for name, value in parameters if name not in _IDLE_PARAMETERS and not TRACKING.fullmatch(name)
    ]
    query = parts.query if kept == parameters else urlencode(kept)
    return (
        urlunsplit((*parts[:2], re.sub("^/*", "/", parts.path, count=1), query, ""))
        if len(url) <= _MAX_LENGTH
        else None
    )


def may_be_page(url: str, *, is_listed: bool = False) -> bool:
    parts = urlsplit(url)
    if not is_listed and _TEXT_FILE.search(parts.path):
        return False
    return not _NOT_A_PAGE.search(parts.path) and "feed" not in dict(parse_qsl(parts.query))


def is_print_view(url: str) -> bool:
    """Whether the address asks for another page's version for print or for phones."""
    parts = urlsplit(url)
    parameters = (word for pair in parse_qsl(parts.query, keep_blank_values=True) for word in pair)
    return any(word.lower() in _PRINT_WORDS for word in (*path_key(url).split("/")[:-1], *parameters))


def is_index_address(url: str) -> bool:
    """Whether the address is of the kind that tag, archive, search and print pages have."""
    parameters = parse_qsl(urlsplit(url).query, keep_blank_values=True)
    return (
        bool(_INDEX_PATH.search(path_key(url)))
        or is_print_view(url)
        or any(_INDEX_PARAMETER.fullmatch(name) for name, _ in parameters)
    )


def folders_of(urls: Iterable[str]) -> set[str]:
    """Returns the `path_key` of each folder that has pages. A post with further parts, as at /post/2, is no folder."""
    paths = (path_key(url).split("/") for url in urls)
    return {"/".join(parts[:end]) for parts in paths for end in range(2, len(parts)) if not parts[end].isdecimal()}
