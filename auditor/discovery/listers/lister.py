"""The interface that every way of listing a site has."""

from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from dataclasses import dataclass
from typing import Any

from auditor.discovery.site import Site

MAX_PAGES = 50_000  # Of one site.
MAX_REQUESTS = 2_000  # For the parts of one listing. A feed of ten posts a part then reaches 20,000 posts.


@dataclass(frozen=True, slots=True)
class Content:
    """A post as a listing gives it, which saves a request for its page."""

    html: str
    title: str = ""


@dataclass(frozen=True, slots=True)
class Entry:
    url: str
    version: str = ""  # Anything that changes when the post does, such as a sitemap's `lastmod`.
    is_post: bool = True  # A sitemap lists tag pages too, and does not say which is which.
    content: Content | None = None
    load: Callable[[], Awaitable[Content | None]] | None = None  # Asks an API for the content. None: it was removed.


@dataclass(frozen=True)
class Lister:
    """`entries` yields what the site lists. If it ends without an exception, it has listed every post."""

    entries: Callable[[Site], AsyncIterator[Entry]]
    is_exclusive: bool = False  # It lists one author's posts among other people's, so nothing else is read.
    is_newest_first: bool = False


class NotOfferedError(Exception):
    """The site has no listing of this kind."""


class NotWholeError(Exception):
    """The listing broke off, or passed a limit. The message says why, and what to do."""


class LatestOnlyError(NotWholeError):
    """The listing is sound, but may leave out older posts."""


def page_numbers(what: str) -> Iterator[int]:
    """1, 2, 3 and so on, for a listing in parts that must end at some point."""
    yield from range(1, MAX_REQUESTS + 1)
    raise NotWholeError(f"{what} has more than the limit of {MAX_REQUESTS:,} parts. Name a part of the site.")


def records(data: Any, what: str, *keys: str, is_first: bool) -> list[dict[str, Any]]:
    """An API's list of objects, each with `keys`. Any other first reply means that the site has no such API."""
    if isinstance(data, list) and all(isinstance(each, dict) and each.keys() >= set(keys) for each in data):
        return data
    if is_first:
        raise NotOfferedError
    raise NotWholeError(f"{what} broke off with an unexpected reply. Try again later.")


def field(data: Any, *path: str) -> Any:
    """A value nested in JSON objects, or None."""
    for key in path:
        data = data.get(key) if isinstance(data, dict) else None
    return data


def text_field(data: Any, *path: str) -> str:
    return str(field(data, *path) or "")
