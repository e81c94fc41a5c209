"""Surveys one site: lists it, reads its pages, pairs them, and looks harder only while a source is missing."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass

from auditor.discovery.addresses import is_index_address
from auditor.discovery.crawl import Crawler
from auditor.discovery.listers.lister import Entry
from auditor.discovery.listing import Listing
from auditor.discovery.page import Page
from auditor.discovery.pairing.copies import Pairing
from auditor.discovery.pairing.index import SourceIndex
from auditor.discovery.pairing.known_source import KnownSource
from auditor.discovery.pairing.pairer import Pairer, Pairs
from auditor.discovery.pairing.unlisted import LEAST_WORDS, unlisted_posts
from auditor.discovery.reader import PageReader, for_each
from auditor.discovery.rendering import Renderer
from auditor.discovery.site import Site
from auditor.model.addresses import page_key

MAX_RENDERED = 1_000  # Pages of one site that are read with the browser, at about a second each.
_USUAL_FEED_STEP = 5  # Feeds are cut at 10, 15, 20 or 25 posts.


@dataclass(frozen=True)
class SiteSurvey:
    pairings: Mapping[KnownSource, Pairing]
    unlisted: tuple[str, ...]
    listed: int
    problem: str | None  # Why a post may be on the site and yet not have been seen.
    pages: Mapping[str, Page]  # By the `page_key` of each address that led to one.


class Surveyor:
    def __init__(
        self, site: Site, listing: Listing, reader: PageReader, renderer: Renderer, index: SourceIndex, jobs: int
    ) -> None:
        self._site, self._listing, self._reader, self._renderer, self._jobs = site, listing, reader, renderer, jobs
        self._pairer = Pairer(index, site.is_home)
        self._crawler = Crawler(site, reader)
        self._rendered: set[str] = set()
        self._render_problem: str | None = None

    async def survey(self, wanted: Collection[KnownSource], known_urls: Iterable[str]) -> SiteSurvey:
        """`wanted` are the sources that are worth a crawl. `known_urls` are where posts were, or are said to be."""
        listing, reader = self._listing, self._reader
        await reader.read(listing.entries.values())
        if not listing.is_exclusive:
            await self._crawler.read_home()
            await self._crawler.step()  # A sitemap may lag behind the home page.
            unread = {page_key(url): url for url in known_urls if page_key(url) not in reader.asked}
            await reader.read([Entry(url, is_post=False) for url in unread.values()], afresh=True)

        def is_any_missing(pairs: Pairs) -> bool:
            return any(source not in pairs.by_source or not pairs.by_source[source].copies for source in wanted)

        pairs = self._pair()
        if is_any_missing(pairs) or not listing.is_whole:
            pairs = await self._look_harder(pairs, is_any_missing)
        pairs = await self._confirm_doubts(pairs)
        paired = [page for pairing in pairs.by_source.values() for page in pairing.copies]
        posts = {reader.pages[key].key for key, entry in reader.asked.items() if entry.is_post and key in reader.pages}
        unlisted = unlisted_posts(
            pairs.spare, paired, listed_as_posts=posts, theme=pairs.theme, is_home=self._site.is_home
        )
        return SiteSurvey(
            pairings=pairs.by_source,
            unlisted=tuple(sorted(page.url for page in unlisted)),
            listed=len(listing.entries)
            if listing.is_whole
            else max(len(listing.entries), len(reader.distinct_pages())),
            problem=self._problem(paired),
            pages=reader.pages,
        )

    def _pair(self) -> Pairs:
        return self._pairer.pair(self._reader.distinct_pages())

    async def _look_harder(self, pairs: Pairs, is_any_missing: Callable[[Pairs], bool]) -> Pairs:
        """Nothing is called unpublished on the strength of an old reading, a stale sitemap or an empty shell."""
        while True:
            while not self._listing.is_exclusive and await self._crawler.step():
                pass
            pairs = self._pair()
            if not await self._refresh(pairs) and not await self._render(pairs, is_any_missing(pairs)):
                return pairs

    def _unpaired(self, pairs: Pairs) -> list[tuple[Entry, Page]]:
        paired = {page.key for pairing in pairs.by_source.values() for page in pairing.copies}
        pages = self._reader.pages.items()
        return [(self._reader.asked[key], page) for key, page in pages if page.key not in paired]

    async def _refresh(self, pairs: Pairs) -> bool:
        """Fetch the unpaired pages that may have changed, or whose text a listing left out. False if there is none."""

        def is_in_doubt(entry: Entry, page: Page) -> bool:
            if entry.content:  # A page builder keeps a post's text where WordPress's API does not look.
                return not self._listing.is_exclusive and len(page.fingerprints) < LEAST_WORDS
            return not entry.version and not entry.load

        unfetched = self._reader.unfetched
        stale = [
            each for each, page in self._unpaired(pairs) if page_key(each.url) in unfetched and is_in_doubt(each, page)
        ]
        await self._reader.read(stale, afresh=True)
        return bool(stale)

    async def _render(self, pairs: Pairs, is_any_missing: bool) -> bool:
        """Read with the browser the pages that have scripts and next to no text. False if there is none."""
        shells = [
            (entry, page)
            for entry, page in self._unpaired(pairs)
            if page.has_scripts and page.key not in self._rendered and self._may_hide_posts(page, pairs)
            if is_any_missing or self._site.is_home(page.url)
        ]
        if len(self._rendered) + len(shells) > MAX_RENDERED:
            self._render_problem = f"More than the limit of {MAX_RENDERED:,} pages need a browser. Name a part of it."
            return False
        self._rendered.update(page.key for _, page in shells)

        async def render(shell: tuple[Entry, Page]) -> None:
            await self._reader.keep_outcome(shell[0], self._renderer.render(shell[1]))

        await for_each(shells, render, self._jobs)
        return bool(shells)

    def _may_hide_posts(self, page: Page, pairs: Pairs) -> bool:
        if page.headlines or is_index_address(page.url):
            return False
        return len(set(page.fingerprints) - pairs.theme) < LEAST_WORDS

    async def _confirm_doubts(self, pairs: Pairs) -> Pairs:
        """A duplicate may have become a redirect since it was remembered, and only its page names its canonical."""
        doubted = {
            page.key
            for pairing in pairs.by_source.values()
            for page in (*pairing.candidates, *(pairing.copies if len(pairing.copies) > 1 else ()))
        }
        reader = self._reader
        entries = [
            reader.asked[key] for key in reader.unfetched if key in reader.pages and reader.pages[key].key in doubted
        ]
        if not (entries := [each for each in entries if not (each.content and self._listing.is_exclusive)]):
            return pairs
        await reader.read(entries, afresh=True)
        return self._pair()

    def _problem(self, paired: Collection[Page]) -> str | None:
        listing, faults = self._listing, self._reader.faults
        if listing.is_whole:
            unread = (fault for key, fault in faults.items() if key in listing.entries)
            return listing.failure or next(unread, self._render_problem)
        if listing.is_exclusive:
            return listing.failure or listing.shortfall
        if self._site.failure and not listing.entries:
            return self._site.failure.detail
        return listing.failure or self._crawl_problem(paired)

    def _crawl_problem(self, paired: Collection[Page]) -> str | None:
        """Why the site's links, all of which were followed, do not prove that it has no other posts."""
        listing, reader, site = self._listing, self._reader, self._site
        home = reader.pages.get(page_key(site.home))
        if not home:
            missing = f"There is no page, sitemap or feed at {site.url}. Check the address."
            return listing.shortfall or reader.faults.get(page_key(site.home), missing)
        if home.asks_password and len(home.fingerprints) < LEAST_WORDS:
            return "It asks for a password, and only what a stranger sees is listed."
        if any(page.loads_more for page in reader.pages.values()):
            return "It shows older posts only when a button is pressed. Give the site a sitemap."
        has_reached_feed = listing.entries.keys() <= reader.links.keys() | {home.key}
        is_cut_like_feed = len(listing.entries) % _USUAL_FEED_STEP == 0 and len(listing.entries) > _USUAL_FEED_STEP
        has_older = any(page.key not in listing.entries for page in paired)
        if listing.shortfall and (not has_reached_feed or (is_cut_like_feed and not has_older)):
            return listing.shortfall
        return self._crawler.problem or next(iter(reader.faults.values()), self._render_problem)
