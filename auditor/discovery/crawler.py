"""Finds the pages that no listing names, by following a site's links and by guessing addresses."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from urllib.parse import quote

from auditor.discovery.pairing.by_address import PathRule, PathRules
from auditor.discovery.pairing.known_source import KnownSource
from auditor.discovery.reader import PageReader
from auditor.listing.lister import Entry
from auditor.listing.page_kinds import is_index_address, may_be_page
from auditor.listing.site import Site
from auditor.model.snapshot import FetchError
from auditor.urls import is_under, page_key

MAX_CRAWLED = 5_000  # Pages besides those that are listed.
MAX_STEPS = 500  # From the home page. Each "older posts" link is one, and a calendar widget never runs out of them.
_LONGEST_DELAY = 10  # Seconds of Crawl-delay. With more, a crawl would take hours.
_ADVICE = "Give the site a sitemap."

MAX_GUESSES = 200  # In one run on one site. Most get a 404, which nobody should ask for by the thousand.
_RULES_TRIED = 2
_BLIND_SOURCES = 5  # While no page is paired, only so many sources are tried in each way.


class Crawler:
    def __init__(self, site: Site, reader: PageReader) -> None:
        self._site, self._reader = site, reader
        self._passed_over: set[str] = set()
        self._crawled = self._steps = 0
        self.problem: str | None = None  # Why the links that were followed may not lead to every post.

    async def read_home(self) -> None:
        home = self._reader.asked.get(page_key(self._site.home)) or Entry(self._site.home, is_post=False)
        await self._reader.read([home], afresh=True)

    async def read_folder(self, url: str) -> None:
        """Fetches the page at this address, and all pages under it that links lead to."""
        with suppress(FetchError):  # Without robots.txt nothing is asked for, and `step` has said so.
            if await self._site.may_crawl(url):
                self._reader.links.setdefault(page_key(url), url)
                while await self.step(folder=url):
                    pass

    async def step(self, folder: str | None = None) -> bool:
        """Reads each page that is linked and not yet read. It returns False if there is none, or at a limit."""
        try:
            entries, delay = await self._next_entries(folder), await self._site.crawl_delay()
        except FetchError as error:
            self.problem = f"Its robots.txt could not be read, so no link was followed. {error}"
            return False
        if not entries:
            return False
        if problem := self._limit_passed(len(entries), delay):
            self.problem = f"{problem} {_ADVICE}"
            return False
        self._crawled, self._steps = self._crawled + len(entries), self._steps + 1
        await self._reader.read(entries, afresh=bool(folder), pause=delay)
        return True

    def enter_api_reference(self) -> bool:
        """Lets the next step follow the links that an API reference's pages have. Returns whether any is new."""
        links, count = self._reader.links, len(self._reader.links)
        links |= self._reader.api_links
        return len(links) > count

    async def try_addresses(self, urls: Iterable[str]) -> None:
        """Reads addresses that nothing names, as far as robots.txt allows."""
        with suppress(FetchError):  # Without robots.txt nothing is asked for, and `step` has said so.
            if (delay := await self._site.crawl_delay()) <= _LONGEST_DELAY:
                for url in urls:
                    if page_key(url) not in self._reader.pages and await self._site.may_crawl(url):
                        await self._reader.read([Entry(url, is_post=False)], afresh=True, pause=delay)

    async def _next_entries(self, folder: str | None) -> list[Entry]:
        entries = []
        for key in self._reader.links.keys() - self._reader.asked.keys() - self._passed_over:
            url = self._reader.links[key]
            if folder and not is_under(url, folder):
                continue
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
            return f"Its links lead deeper than the limit of {MAX_STEPS} steps."
        if delay > _LONGEST_DELAY:
            return f"Its robots.txt asks for {delay:g} s between requests, and the limit is {_LONGEST_DELAY} s."
        return None


def guesses(
    missing: Sequence[KnownSource], drafts: Sequence[KnownSource], learnt: PathRules, home: str
) -> Iterator[str]:
    """Guesses the paths at which the `missing` sources may be. `home` is a path.

    The `drafts` come last and get no blind guesses, since most of them are rightly absent.
    """
    for source in missing if learnt.rules else missing[:_BLIND_SOURCES]:
        yield from islice(learnt.paths_for(source.route), _RULES_TRIED) if learnt.rules else _usual_paths(source, home)
        yield from filter(None, [learnt.folder_path_for(source)])
    for source in drafts:
        if source.draft_slug:
            yield quote(f"{home}/drafts/", errors="replace") + quote(source.draft_slug, "", errors="replace") + ".html"
        yield from islice(learnt.paths_for(source.route), 1)


def _usual_paths(source: KnownSource, home: str) -> Iterator[str]:
    """Guesses blindly: a generator drops its own folder or two, such as docs/, and a blog may add one."""
    rules = [PathRule(source.route[:count], home, ending) for count in range(3) for ending in ("/", ".html")]
    rules += [PathRule(source.route[:-1], f"{home}/{folder}", "") for folder in ("blog", "posts")]
    return filter(None, (rule.path_for(source.route) for rule in rules))
