"""Turns a site's addresses into pages: from memory, from a listing's own text, or with a request."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import replace
from typing import TypeVar

from auditor.discovery.cache import StoredPage
from auditor.discovery.client import OffSiteError
from auditor.discovery.listing.lister import Entry
from auditor.discovery.page import Page, read_page
from auditor.discovery.site import Site, html_of, is_html
from auditor.model.snapshot import FetchError, Reason
from auditor.urls import page_key

_Item = TypeVar("_Item")
_MAX_FORWARDS = 5  # Pages that refresh to one another.
_REFUSALS = (401, 402, 403, 407, 451)  # The page may well be there. Any other 4xx says that it is not.


class PageReader:
    """All of its dictionaries go by the `page_key` of the address that was asked for."""

    def __init__(self, site: Site, remembered: dict[str, StoredPage], jobs: int, on_page: Callable[[], None]) -> None:
        self._site, self._remembered, self._jobs, self._on_page = site, remembered, jobs, on_page
        self.asked: dict[str, Entry] = {}
        self.pages: dict[str, Page] = {}  # An address that redirects has the page that it leads to.
        self.faults: dict[str, str] = {}
        self.stored: dict[str, StoredPage] = {}  # What the next run should remember.
        self.unfetched: set[str] = set()  # Those known from memory or from a listing's text, and not from the page.
        self.not_found: set[str] = set()  # Those that answered 404 or 410.
        self.links: dict[str, str] = {}  # Each address that a page within the site links to.

    def distinct_pages(self) -> list[Page]:
        return list({page.key: page for page in self.pages.values()}.values())

    async def read(self, entries: Iterable[Entry], *, afresh: bool = False, pause: float = 0) -> None:
        """With a `pause`, requests go one at a time and so many seconds apart."""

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

        await for_each(entries, read_one, 1 if pause else self._jobs)

    async def keep_outcome(self, entry: Entry, loading: Awaitable[Page | None]) -> None:
        """After a fault, what was known of the page stays."""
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
                self.links.setdefault(page_key(link), link)
        self.pages[key] = replace(page, links=())

    def forget(self, key: str) -> None:
        """As if the address had given nothing. It still counts as asked."""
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
    """A few workers share the items, so that 50,000 pages need no 50,000 tasks."""
    remaining = iter(list(items))

    async def worker() -> None:
        for item in remaining:
            await work(item)

    async with asyncio.TaskGroup() as group:
        for _ in range(at_once):
            group.create_task(worker())
