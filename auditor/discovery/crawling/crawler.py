"""Follows a site's own links, for the pages that no listing names."""

from collections.abc import Iterable
from contextlib import suppress

from auditor.discovery.crawling.reader import PageReader
from auditor.discovery.listing.lister import Entry
from auditor.discovery.page_kinds import is_index_address, may_be_page
from auditor.discovery.site import Site
from auditor.model.snapshot import FetchError
from auditor.urls import page_key

MAX_CRAWLED = 5_000  # Pages besides those that are listed.
MAX_STEPS = 500  # From the home page. Each "older posts" link is one, and a calendar widget never runs out of them.
_LONGEST_DELAY = 10  # Seconds of Crawl-delay. With more, a crawl would take hours.
_ADVICE = "Give the site a sitemap."


class Crawler:
    def __init__(self, site: Site, reader: PageReader) -> None:
        self._site, self._reader = site, reader
        self._passed_over: set[str] = set()
        self._crawled = self._steps = 0
        self.problem: str | None = None  # Why the links that were followed may not lead to every post.

    async def read_home(self) -> None:
        home = self._reader.asked.get(page_key(self._site.home)) or Entry(self._site.home, is_post=False)
        await self._reader.read([home], afresh=True)

    async def step(self) -> bool:
        """Read each page that is linked and not yet read. False if there was none, or a limit was reached."""
        try:
            entries, delay = await self._next_entries(), await self._site.crawl_delay()
        except FetchError as error:
            self.problem = f"Its robots.txt could not be read, so no link was followed. {error}"
            return False
        if not entries:
            return False
        if problem := self._limit_passed(len(entries), delay):
            self.problem = f"{problem} {_ADVICE}"
            return False
        self._crawled, self._steps = self._crawled + len(entries), self._steps + 1
        await self._reader.read(entries, pause=delay)
        return True

    async def try_addresses(self, urls: Iterable[str]) -> None:
        """Read addresses that nothing names, as far as robots.txt allows. One may be another's other spelling."""
        with suppress(FetchError):  # Without robots.txt nothing is asked for, and `step` has said so.
            if (delay := await self._site.crawl_delay()) <= _LONGEST_DELAY:
                for url in urls:
                    if page_key(url) not in self._reader.pages and await self._site.may_crawl(url):
                        await self._reader.read([Entry(url, is_post=False)], afresh=True, pause=delay)

    async def _next_entries(self) -> list[Entry]:
        entries = []
        for key in self._reader.links.keys() - self._reader.asked.keys() - self._passed_over:
            url = self._reader.links[key]
            if may_be_page(url) and await self._site.may_crawl(url):
                entries.append(Entry(url, is_post=False))
                continue
            self._passed_over.add(key)
            if may_be_page(url) and not is_index_address(url):
                self.problem = f"Its robots.txt keeps crawlers from {url}, which may be a post. {_ADVICE}"
        return sorted(entries, key=lambda entry: entry.url)

    def _limit_passed(self, further: int, delay: float) -> str | None:
        if self._crawled + further > MAX_CRAWLED:
            return f"Its links lead to more than the limit of {MAX_CRAWLED:,} pages."
        if self._steps >= MAX_STEPS:
            return f"Its links go on for more than the limit of {MAX_STEPS} steps."
        if delay > _LONGEST_DELAY:
            return f"Its robots.txt asks for {delay:g} s between requests, and the limit is {_LONGEST_DELAY} s."
        return None
