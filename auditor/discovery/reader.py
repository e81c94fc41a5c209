"""Turns a site's addresses into pages: from the cache, from a listing's text, by a request, or with the browser."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from auditor.discovery.cache import StoredPage
from auditor.discovery.fingerprints import fingerprints_of, name_key
from auditor.discovery.page import Page, read_page, title_readings
from auditor.fetch.fetchers import Fetchers
from auditor.fetch.pacing import HostLimiter
from auditor.fetch.request import PageRequest
from auditor.listing.lister import Entry
from auditor.listing.page_kinds import resolve
from auditor.listing.site import OffSiteError, Site, html_of, is_html
from auditor.model.document import Block, Role, SpanKind
from auditor.model.publication import Publication
from auditor.model.snapshot import CHALLENGED, FetchError, Purpose, Reason, ResourceType, Sign, Snapshot
from auditor.platform_files import Platforms
from auditor.urls import host_key, page_key

_Item = TypeVar("_Item")
_MAX_FORWARDS = 5  # Pages that refresh to one another.
_REFUSALS = (401, 402, 403, 407, 451)  # The page may well be there. Any other 4xx says that it is not.


class PageReader:
    """Reads a site's pages. Its dictionaries go by the `page_key` of the address that was asked for."""

    def __init__(self, site: Site, remembered: dict[str, StoredPage], jobs: int, on_page: Callable[[], None]) -> None:
        self._site, self._remembered, self.jobs, self._on_page = site, remembered, jobs, on_page
        self.asked: dict[str, Entry] = {}
        self.pages: dict[str, Page] = {}  # An address that redirects has the page that it leads to.
        self.faults: dict[str, str] = {}
        self.stored: dict[str, StoredPage] = {}  # What the next run should remember.
        self.unfetched: set[str] = set()  # Those known from memory or from a listing's text, and not from the page.
        self.not_found: set[str] = set()  # Those that answered 404 or 410.
        self.links: dict[str, str] = {}  # Each address that a page within the site links to.
        self.api_links: dict[str, str] = {}  # The same for the pages of an API reference, which has thousands.

    def distinct_pages(self) -> list[Page]:
        return list({page.key: page for page in self.pages.values()}.values())

    async def read(self, entries: Iterable[Entry], *, afresh: bool = False, pause: float = 0) -> None:
        """Reads the entries' pages. With a `pause`, requests go one at a time and so many seconds apart."""

        async def read_one(entry: Entry) -> None:
            key = page_key(entry.url)
            self.asked[key] = entry
            stored = self._remembered.pop(key, None)
            if entry.content and not afresh:
                self.keep(entry, read_page(entry.url, entry.content.html, entry.content.title), is_fetched=False)
            elif stored and stored.version == entry.version and not afresh:
                self.keep(entry, stored.unpack(), is_fetched=False)
            else:
                await asyncio.sleep(pause)
                await self.keep_outcome(entry, self._load(entry))

        await for_each(entries, read_one, 1 if pause else self.jobs)

    async def keep_outcome(self, entry: Entry, loading: Awaitable[Page | None]) -> None:
        """Keeps the page that is loading. After a fault, what was known of the page stays."""
        key = page_key(entry.url)
        try:
            self.keep(entry, await loading, is_fetched=True)
        except OffSiteError:
            self.keep(entry, None, is_fetched=True)
        except FetchError as error:
            self.faults[key] = f"{entry.url} could not be read. {error}"
            self.unfetched.discard(key)

    def keep(self, entry: Entry, page: Page | None, *, is_fetched: bool) -> None:
        key = page_key(entry.url)
        self._on_page()
        self.pages.pop(key, None)
        self.stored.pop(key, None)
        (self.unfetched.discard if is_fetched else self.unfetched.add)(key)
        if not page:
            return
        if not entry.content:
            self.stored[key] = StoredPage.of(page, entry.version)
        if self._site.contains(page.url) or self._site.contains(entry.url):
            for link in page.links:
                (self.api_links if page.is_api_reference else self.links).setdefault(page_key(link), link)
        self.pages[key] = replace(page, links=())

    def forget(self, key: str) -> None:
        """Forgets what the address gave. It still counts as asked."""
        for known in (self.pages, self.stored, self.faults):
            known.pop(key, None)

    async def _load(self, entry: Entry) -> Page | None:
        if entry.load:
            content = await entry.load()
            return read_page(entry.url, content.html, content.title) if content else None
        page = await self._fetch(entry.url)
        for _ in range(_MAX_FORWARDS):
            if not page or not page.forwards_to or page_key(page.forwards_to) == page.key:
                return page
            page = await self._fetch(page.forwards_to)
        return None

    async def _fetch(self, url: str) -> Page | None:
        site = self._site
        reply = site.reply if site.reply and url == site.url else await site.client.get(url, accept="text/html")
        if reply.status in _REFUSALS:
            raise FetchError(Reason.REFUSED, f"The site refused us with status {reply.status}.")
        if reply.status in (404, 410):
            self.not_found.add(page_key(url))
        if reply.status >= 300 or not is_html(reply):
            return None
        page = read_page(str(reply.response.url), html_of(reply))
        if page.asks_password and page.key != page_key(url):
            raise FetchError(Reason.REFUSED, "It leads to a sign-in page.")
        return page


async def for_each(items: Iterable[_Item], work: Callable[[_Item], Awaitable[None]], at_once: int) -> None:
    """Does the work for each item. A few workers share them, so that 50,000 pages need no 50,000 tasks."""
    remaining = iter(list(items))

    async def worker() -> None:
        for item in remaining:
            await work(item)

    async with asyncio.TaskGroup() as group:
        for _ in range(at_once):
            group.create_task(worker())


class Renderer:
    def __init__(self, fetchers: Fetchers, limiter: HostLimiter, platforms: Platforms, timeout: float) -> None:
        self._fetchers, self.limiter, self._platforms, self._timeout = fetchers, limiter, platforms, timeout

    async def render(self, plain: Page) -> Page | None:
        """Reads with the browser a page that came as `plain` without one. Raises `FetchError`."""
        rules_at = partial(self._platforms.candidates, Publication(id="", url=plain.url))
        async with self.limiter.take(host_key(plain.url)):
            snapshot = await self._fetchers.from_browser(PageRequest(plain.url, rules_at, self._timeout))
        if Sign.CHALLENGE in snapshot.signs:
            raise FetchError(CHALLENGED.reason, CHALLENGED.detail)
        url = resolve(plain.url, snapshot.final_url)
        if snapshot.status >= 400 or not url or host_key(url) != host_key(plain.url):
            return None
        refuse_undrawn(snapshot)
        content = [block for block in snapshot.document.blocks if Role.SURROUNDINGS not in block.role]
        links = [link for block in content for link in _links(block, url)]
        headlines = [target for block in content if Role.HEADING in block.role for _, target in _links(block, url)]
        headings = (block.text for block in content if block.tag == "h1" and not _links(block, url))
        return replace(
            plain,
            url=url,
            fingerprints=fingerprints_of("\n".join(block.text for block in content)),
            titles=frozenset(filter(None, map(name_key, (*title_readings(snapshot.document.title), *headings)))),
            links=tuple(target for block in snapshot.document.blocks for _, target in _links(block, url)),
            link_titles=frozenset(name_key(text) for text, _ in links),
            headlines=frozenset(map(page_key, headlines)),
            has_scripts=False,
            is_rendered=True,
        )


def refuse_undrawn(snapshot: Snapshot) -> None:
    """Raises `FetchError` for a blank page whose script did not load, since nobody has seen what it holds."""
    if any(block.text.strip() for block in snapshot.document.blocks):
        return
    for part in snapshot.unloaded:
        if part.failure and part.resource.type is ResourceType.SCRIPT and part.resource.purpose is not Purpose.REPORTS:
            script = f"a script from {host_key(part.resource.address)}"
            raise FetchError(part.failure.reason, f"It is blank, and {script} did not load. {part.failure.detail}")


def _links(block: Block, url: str) -> list[tuple[str, str]]:
    """Returns the text and the address of each link to another page of the same host."""
    spans = ((block.text[span.start : span.end], resolve(url, span.target)) for span in block.spans_of(SpanKind.LINK))
    return [(text, to) for text, to in spans if to and host_key(to) == host_key(url) and page_key(to) != page_key(url)]
