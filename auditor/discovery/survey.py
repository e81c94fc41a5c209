"""Surveys one site: reads and pairs its pages, looks harder while a source is missing, and says if it saw all."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from auditor.discovery.crawler import MAX_GUESSES, Crawler, guesses
from auditor.discovery.page import Page
from auditor.discovery.pairing.by_address import PathRules
from auditor.discovery.pairing.copies import Pairing
from auditor.discovery.pairing.known_source import KnownSource, SourceIndex, slugs_of
from auditor.discovery.pairing.leftovers import LEAST_WORDS, unlisted_posts, with_leftovers
from auditor.discovery.pairing.pairer import Pairer, Pairs
from auditor.discovery.reader import PageReader, Renderer, for_each
from auditor.listing.lister import Entry, Listing
from auditor.listing.page_kinds import is_index_address
from auditor.listing.site import Site
from auditor.urls import page_key, path_key

MAX_RENDERED = 1_000  # Pages of one site that are read with the browser, at about a second each.

_USUAL_FEED_STEP = 5  # Feeds are cut at 10, 15, 20 or 25 posts.


@dataclass(frozen=True)
class SiteSurvey:
    pairings: Mapping[KnownSource, Pairing]
    unlisted: tuple[str, ...]
    listed: int
    problem: str | None  # Why a post may be on the site and yet not have been seen.
    has_failed: bool  # The site or a part of it did not answer. Otherwise any `problem` is a limit of its listings.
    pages: Mapping[str, Page]  # By the `page_key` of each address that led to one.
    dead: Mapping[str, str]  # The addresses that the site names and has no page at, by each of their slugs.
    rules: PathRules
    absent: frozenset[KnownSource]  # These are surely not on the site, though it may have posts that nothing links to.


class Surveyor:
    def __init__(
        self, site: Site, listing: Listing, reader: PageReader, renderer: Renderer, index: SourceIndex, jobs: int
    ) -> None:
        self._site, self._listing, self._reader, self._renderer, self._jobs = site, listing, reader, renderer, jobs
        self._pairer, self._optional = Pairer(index, site.is_home), index.optional
        self._crawler = Crawler(site, reader)
        self._rendered: set[str] = set()
        self._drawn_by_scripts: set[str] = set()  # Those that an earlier run had to render.
        self._guessed: set[str] = set()
        self._render_problem: str | None = None

    async def survey(
        self,
        wanted: Collection[KnownSource],
        drafts: Collection[KnownSource],
        known_urls: Iterable[str],
        peers: Collection[KnownSource],
    ) -> SiteSurvey:
        """`wanted` are worth a crawl, and `drafts` a guess. `known_urls` are where posts were, or are said to be.

        Once a wanted source is missing, its `peers` are wanted too, since they show whether the site should have it.
        """
        listing, reader = self._listing, self._reader
        await reader.read(listing.entries.values())
        if not listing.is_exclusive:
            await self._crawler.read_home()
            await self._crawler.step()  # A sitemap may lag behind the home page.
            unread = {page_key(url): url for url in known_urls if page_key(url) not in reader.asked}
            await reader.read([Entry(url, is_post=False) for url in unread.values()], afresh=True)

        pairs = self._pair()
        if await self._refresh(pairs, is_any_missing=False):
            await self._render(self._pair(), is_any_missing=False)
            pairs = self._pair()
        if _missing(wanted, pairs) or not listing.is_whole:
            wanted = {*wanted, *peers} if _missing(wanted, pairs) else wanted
            pairs = await self._look_harder(wanted)
        if not listing.is_exclusive and not self._site.failure:
            pairs = await self._guess(wanted, drafts, pairs)
        pairs = with_leftovers(
            await self._confirm_doubts(pairs), self._optional, reader.distinct_pages(), self._site.is_home
        )
        paired = [page for pairing in pairs.by_source.values() for page in pairing.copies]
        posts = {reader.pages[key].key for key, entry in reader.asked.items() if entry.is_post and key in reader.pages}
        unlisted = unlisted_posts(
            pairs.spare, paired, listed_as_posts=posts, theme=pairs.theme, is_home=self._site.is_home
        )
        problem = why_incomplete(self._site, listing, reader, paired, self._crawler.problem)
        unlinked = (
            None if problem or self._render_problem else why_links_fall_short(self._site, listing, reader, paired)
        )
        problem = problem or unlinked
        dead = reader.asked.keys() - reader.pages.keys() - reader.faults.keys() - self._guessed
        return SiteSurvey(
            pairings=pairs.by_source,
            unlisted=tuple(sorted(page.url for page in unlisted)),
            listed=max(len(listing.entries), 0 if listing.is_whole else len(reader.distinct_pages())),
            problem=self._render_problem or problem,
            has_failed=bool(problem) and has_failed(self._site, listing, reader),
            pages=reader.pages,
            dead={slug: url for url in sorted(reader.asked[key].url for key in dead) for slug in slugs_of(url)},
            rules=pairs.rules,
            absent=frozenset(each for each in _missing(wanted, pairs) if unlinked and self._is_absent(each, pairs)),
        )

    def _is_absent(self, source: KnownSource, pairs: Pairs) -> bool:
        """Whether the one address that the site's rule gives it was asked for, and has no page."""
        path = pairs.rules.sure_path_for(source.route)
        return path is not None and page_key(self._site.origin + path) in self._reader.not_found

    def _pair(self) -> Pairs:
        return self._pairer.pair(self._reader.distinct_pages(), self._guessed)

    async def _look_harder(self, wanted: Collection[KnownSource]) -> Pairs:
        """Nothing is called unpublished on the strength of an old reading, a stale sitemap or an empty shell."""
        while True:
            while not self._listing.is_exclusive and await self._crawler.step():
                pass
            pairs = self._pair()
            is_any_missing = bool(_missing(wanted, pairs))
            if not await self._refresh(pairs, is_any_missing) and not await self._render(pairs, is_any_missing):
                return pairs

    async def _guess(self, wanted: Collection[KnownSource], drafts: Collection[KnownSource], pairs: Pairs) -> Pairs:
        """Ask for the addresses that the missing sources would have. The second round learns from the first."""
        site, reader, tried = self._site, self._reader, list[str]()
        settled = set(reader.asked)
        for _ in range(2):
            paths = guesses(_missing(wanted, pairs), _missing(drafts, pairs), pairs.rules, path_key(site.home))
            urls = dict.fromkeys(site.origin + path for path in paths)
            new = [url for url in urls if url not in tried and page_key(url) not in settled]
            if not (new := new[: MAX_GUESSES - len(tried)]):
                break
            tried += new
            self._guessed.update(map(page_key, new))
            await self._crawler.try_addresses(new)
            pairs = self._pair()
        shown = {page.key for each in pairs.by_source.values() for page in each.copies}
        for key in set(map(page_key, tried)):
            if key not in reader.pages or reader.pages[key].key not in shown:
                reader.forget(key)  # A site may answer any address with some page.
        return self._pair() if tried else pairs

    def _unpaired(self, pairs: Pairs) -> list[tuple[Entry, Page]]:
        paired = {page.key for pairing in pairs.by_source.values() for page in pairing.copies}
        pages = self._reader.pages.items()
        return [(self._reader.asked[key], page) for key, page in pages if page.key not in paired]

    async def _refresh(self, pairs: Pairs, is_any_missing: bool) -> bool:
        """Fetch the unpaired pages that may have changed, or whose text a listing left out. False if there is none."""

        def is_in_doubt(entry: Entry, page: Page) -> bool:
            if entry.content:  # A page builder keeps a post's text where WordPress's API does not look.
                return not self._listing.is_exclusive and len(page.fingerprints) < LEAST_WORDS
            return is_any_missing or not entry.version  # Many a `lastmod` is only the post's date.

        unfetched = self._reader.unfetched
        stale = [
            (entry, page)
            for entry, page in self._unpaired(pairs)
            if page_key(entry.url) in unfetched and is_in_doubt(entry, page)
        ]
        self._drawn_by_scripts.update(page.key for _, page in stale if page.is_rendered)
        await self._reader.read([entry for entry, _ in stale], afresh=True)
        return bool(stale)

    async def _render(self, pairs: Pairs, is_any_missing: bool) -> bool:
        """Read with the browser the pages that have scripts and next to no text. False if there is none."""
        shells = [
            (entry, page)
            for entry, page in self._unpaired(pairs)
            if page.has_scripts and page.key not in self._rendered and self._may_hide_posts(page, pairs)
            if is_any_missing or self._site.is_home(page.url) or page.key in self._drawn_by_scripts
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


def _missing(wanted: Collection[KnownSource], pairs: Pairs) -> list[KnownSource]:
    unpaired = (source for source in wanted if source not in pairs.by_source or not pairs.by_source[source].copies)
    return sorted(unpaired, key=lambda source: source.route)


def why_incomplete(
    site: Site, listing: Listing, reader: PageReader, paired: Collection[Page], crawl_problem: str | None
) -> str | None:
    """Why a post may be on the site and yet not have been seen. None if the site was listed whole."""
    if listing.is_whole:
        unread = (fault for key, fault in reader.faults.items() if key in listing.entries)
        return next(unread, None)
    if listing.is_exclusive:
        return listing.failure or listing.shortfall
    if site.failure and not listing.entries:
        return site.failure.detail
    return (
        listing.failure
        or _problem_of_links(site, listing, reader, paired)
        or crawl_problem
        or next(iter(reader.faults.values()), None)
    )


def has_failed(site: Site, listing: Listing, reader: PageReader) -> bool:
    """Whether a site that is not whole gave no answer, or a wrong one, where it should have given a page."""
    is_locked = all(page.asks_password for page in reader.pages.values())  # So is a site with no page at all.
    return bool(listing.failure or reader.faults or (not listing.entries and (site.failure or is_locked)))


def _problem_of_links(site: Site, listing: Listing, reader: PageReader, paired: Collection[Page]) -> str | None:
    """Why the site's links would not prove that it has no other posts."""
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
    return None


def why_links_fall_short(site: Site, listing: Listing, reader: PageReader, paired: Collection[Page]) -> str | None:
    """A site that has one post which nothing links to may have others."""
    if listing.is_whole or listing.is_exclusive:
        return None
    linked = {page.key for key, page in reader.pages.items() if key in reader.links or key == page_key(site.home)}
    if unlinked := next((page.url for page in paired if page.key not in linked), None):
        return f"No link leads to the post at {unlinked}, so there may be others. Give the site a sitemap."
    return None
