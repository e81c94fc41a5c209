"""Defines a lister, pages through lists that come in parts, and combines the listers' answers."""

from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import TypeVar

from auditor.fetch.api import parsed, parsed_or_none
from auditor.fetch.http import Reply
from auditor.listing.page_kinds import may_be_page
from auditor.listing.site import Site
from auditor.model.snapshot import FetchError
from auditor.urls import host_key, page_key

_Shape = TypeVar("_Shape")
MAX_PAGES = 50_000  # Of one site.
MAX_REQUESTS = 2_000  # For the parts of one listing. A feed of ten posts a part then reaches 20,000 posts.


@dataclass(frozen=True, slots=True)
class Content:
    """A post as a listing gives it, which saves a request for its page."""

    html: str
    title: str = ""
    is_summary: bool = False  # The listing has only a teaser in place of the text.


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
    """Yields 1, 2, 3 and so on, and raises `NotWholeError` past the limit on a listing's parts."""
    yield from range(1, MAX_REQUESTS + 1)
    raise NotWholeError(f"{what} has more than the limit of {MAX_REQUESTS:,} parts. Name a part of the site.")


class Tally:
    """Counts the items of a list that comes in parts, and raises `NotWholeError` when its paging has gone wrong."""

    def __init__(self, what: str) -> None:
        self._what = what
        self._seen: set[Hashable] = set()
        self._total: int | None = None

    def add(self, keys: Iterable[Hashable], *, has_more: bool, total: int | None = None) -> None:
        """Takes one part, with what its reply says of the rest of the list."""
        part = set(keys)
        if part and part <= self._seen:
            raise NotWholeError(f"{self._what} gave the same part twice. A cache in front of it may ignore the query.")
        if has_more and not part:
            raise _empty_midway(self._what)
        self._seen |= part
        self._total = self._total or total  # The first one counts, since a post may go out meanwhile.
        if not has_more and len(self._seen) < (self._total or 0):
            raise NotWholeError(f"{self._what} gave {len(self._seen):,} of the {self._total:,} that it counts.")


async def until_empty(what: str, ask: Callable[[int, int], Awaitable[list[_Shape]]]) -> AsyncIterator[_Shape]:
    """Yields the items of a list that has no total. `ask` gets a part's number and the count of items before it."""
    tally, sizes = Tally(what), list[int]()
    for number in page_numbers(what):
        if not (part := await ask(number, sum(sizes))):
            break
        tally.add(map(repr, part), has_more=True)
        sizes.append(len(part))
        for item in part:
            yield item
    # An empty part after a full one may be a fault and not the end, so we look a little further.
    if sizes and sizes[-1] == max(sizes):
        for further, skipped in enumerate((1, sizes[-1]), number + 1):
            if await ask(further, sum(sizes) + skipped):
                raise _empty_midway(what)


def _empty_midway(what: str) -> NotWholeError:
    return NotWholeError(f"{what} has an empty part before its end. Try again later.")


async def ask_api(site: Site, url: str) -> Reply:
    return await site.client.get(url, accept="application/json")


def part_in(reply: Reply, shape: type[_Shape], what: str, *, is_first: bool) -> _Shape:
    """Returns one part of an API's list. Any other first reply means that the site has no such API."""
    if (part := parsed_or_none(reply, shape)) is not None:
        return part
    raise NotOfferedError if is_first else NotWholeError(f"{what} broke off with an unexpected reply. Try again later.")


async def load_post(site: Site, url: str, shape: type[_Shape]) -> _Shape | None:
    """Returns what an API has of one post, or None if it was removed. Any other reply raises `FetchError`."""
    reply = await ask_api(site, url)
    return None if reply.status in (404, 410) else parsed(reply, shape)


def onto_site(site: Site, urls: list[str]) -> list[str]:
    """Moves addresses onto the site if none names its host, as when the listing was built for another origin."""
    hosts = Counter(map(host_key, urls))
    own = host_key(site.url)
    built_for = own if own in hosts or not hosts else hosts.most_common(1)[0][0]
    return [site.on_own_origin(url) if host_key(url) == built_for else url for url in urls]


@dataclass
class Listing:
    entries: dict[str, Entry] = field(default_factory=dict)  # By `page_key`.
    is_whole: bool = False
    is_exclusive: bool = False  # Nothing else on the host belongs to the site, so it is not crawled.
    failure: str | None = None  # Why a listing broke off. Only another, whole listing makes up for that.
    shortfall: str | None = None  # Why a sound listing may lack older posts.

    def add(self, entry: Entry) -> None:
        key = page_key(entry.url)
        if earlier := self.entries.get(key):
            entry = replace(earlier, is_post=earlier.is_post or entry.is_post, version=earlier.version or entry.version)
        elif len(self.entries) == MAX_PAGES:
            raise NotWholeError(f"It lists more than the limit of {MAX_PAGES:,} pages. Name a part of the site.")
        self.entries[key] = entry


async def list_site(site: Site, listers: Iterable[Lister]) -> Listing:
    """Asks each lister in turn, and works out whether together they have named every post."""
    listing = Listing()
    for lister in listers:
        try:
            async for entry in lister.entries(site):
                if listing.is_whole and lister.is_newest_first and page_key(entry.url) in listing.entries:
                    break  # After a whole sitemap, a feed is read only for the posts that are newer.
                if lister.is_exclusive or (site.is_on_host(entry.url) and may_be_page(entry.url, is_listed=True)):
                    listing.add(entry)
            listing.is_whole = True
        except NotOfferedError:
            continue
        except LatestOnlyError as error:
            listing.shortfall = str(error)
        except (NotWholeError, FetchError) as error:
            listing.failure = listing.failure or str(error)
        if lister.is_exclusive:
            listing.is_exclusive = True
            break
    listing.is_whole &= len(listing.entries) < MAX_PAGES or not listing.failure
    return listing
