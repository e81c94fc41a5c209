"""Surveys one site: reads and pairs its pages, looks harder while a source is missing, and says if it saw all."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Set
from functools import lru_cache

from auditor.discovery.crawler import MAX_GUESSES, Crawler, guesses
from auditor.discovery.page import Page
from auditor.discovery.pairing.copies import Pairing
from auditor.discovery.pairing.known_source import KnownSource, SourceIndex, slugs_of
from auditor.discovery.pairing.leftovers import LEAST_WORDS, unlisted_posts, with_leftovers
from auditor.discovery.pairing.pairer import Pairs, SitePairer
from auditor.discovery.pairing.versions import common_folder
from auditor.discovery.reader import PageReader, Renderer, for_each
from auditor.discovery.search_result import PostPages, SiteSurvey
from auditor.discovery.sought_posts import SoughtPost
from auditor.listing.lister import Entry, Listing
from auditor.listing.page_kinds import is_index_address
from auditor.listing.site import Site
from auditor.listing.versions import unnumbered_versions
from auditor.model.discovery import ListedSite
from auditor.urls import page_key, path_key

MAX_RENDERED = 1_000  # Pages of one site that are read with the browser, at about a second each.

_USUAL_FEED_STEP = 5  # Feeds are cut at 10, 15, 20 or 25 posts.


class Surveyor:
    def __init__(
        self, site: Site, listing: Listing, reader: PageReader, renderer: Renderer, index: SourceIndex
    ) -> None:
        self._site, self._listing, self._reader, self._renderer = site, listing, reader, renderer
        self._crawler, self._optional = Crawler(site, reader), index.optional
        self._wanted: set[KnownSource] = set()
        self._rendered: set[str] = set()
        self._drawn_by_scripts: set[str] = set()  # The pages that an earlier run had to render.
        self._guessed: set[str] = set()
        self._render_problem: str | None = None
        self._pair = lru_cache(maxsize=1)(SitePairer(index, site.is_home).pair)

    @property
    def _pairs(self) -> Pairs:
        """The pairing of all pages that have been read. It is made again only when they have changed."""
        return self._pair(tuple(self._reader.distinct_pages()), frozenset(self._guessed))

    async def look_for(self, posts: Set[SoughtPost], known_urls: Iterable[str], peers: Iterable[SoughtPost]) -> None:
        """Crawls for the posts that are due, and only guesses drafts' addresses. Posts may be at the `known_urls`.

        Once a post is missing, its `peers` are looked for too, since they show whether the site should have it.
        """
        listing, reader, self._wanted = self._listing, self._reader, _due(posts)
        await reader.read(listing.entries.values())
        if not listing.is_exclusive:
            await self._crawler.read_home()
            await self._crawler.step()  # A sitemap may lag behind the home page.
            unread = {page_key(url): url for url in known_urls if page_key(url) not in reader.asked}
            await reader.read([Entry(url, is_post=False) for url in unread.values()], afresh=True)
        if await self._refresh(is_any_missing=False):
            await self._render(is_any_missing=False)
        if self._missing(self._wanted):
            self._wanted |= _due(peers)
        if self._missing(self._wanted) or not listing.is_whole:
            await self._look_harder()
        if not listing.is_exclusive and not self._site.failure:
            await self._read_versions()
            await self._guess({post.known for post in posts if post.known and post.held_back})
        await self._confirm_doubts()

    def result(self, name: str, posts: Iterable[SoughtPost], earlier_urls: Mapping[str, str]) -> SiteSurvey:
        """Says what the site has of each post. `earlier_urls` has, by a post's name, where it was last found."""
        site, listing, reader = self._site, self._listing, self._reader
        pairs = with_leftovers(self._pairs, self._optional, reader.distinct_pages(), site.is_home)
        paired = [page for pairing in pairs.by_source.values() for page in pairing.copies]
        listed = {reader.pages[key].key for key, entry in reader.asked.items() if entry.is_post and key in reader.pages}
        spare = unlisted_posts(pairs.spare, paired, listed_as_posts=listed, theme=pairs.theme, is_home=site.is_home)
        incomplete = self._why_incomplete(paired)
        unlinked = None if incomplete or self._render_problem else self._why_links_fall_short(paired)
        problem = self._render_problem or incomplete or unlinked
        absent = {each for each in self._missing(self._wanted) if unlinked and self._is_absent(each, pairs)}
        gone = reader.asked.keys() - reader.pages.keys() - reader.faults.keys() - self._guessed
        dead = {slug: url for url in sorted(reader.asked[key].url for key in gone) for slug in slugs_of(url)}

        def is_list(url: str) -> bool:
            return site.is_home(url) or is_index_address(url)

        def pages_of(known: KnownSource | None, earlier: str | None) -> PostPages:
            if not known:
                return PostPages(earlier_url=earlier)
            pairing = pairs.by_source.get(known, Pairing())
            # The copy that was there first is the post, whatever the addresses suggest.
            copies = tuple(sorted((page.url for page in pairing.copies), key=lambda url: url != earlier))
            candidates = tuple(page.url for page in pairing.candidates)
            if pairing.is_shared:  # A link to a page of its own that is gone shows that it should have one.
                own = next(filter(None, map(dead.get, sorted(known.slugs | known.titles))), None)
                if not own and earlier and not known.slugs.isdisjoint(slugs_of(earlier)) and earlier not in copies:
                    own = earlier
                return PostPages(earlier_url=own) if own else PostPages(copies, is_shared=True)
            # A home page or a list may go on showing a post whose own page is gone.
            if (showing := copies or candidates) and all(map(is_list, showing)) and (candidates or not known.is_index):
                urls = (*map(dead.get, sorted(known.slugs | known.titles)), earlier)
                if own := next((url for url in urls if url and not is_list(url)), None):
                    return PostPages(earlier_url=own)
            return PostPages(copies, candidates, earlier, known in absent)

        count = max(len(listing.entries), 0 if listing.is_whole else len(reader.distinct_pages()))
        return SiteSurvey(
            listed=ListedSite(name, count, not problem, problem),
            url=site.url,
            home=page_key(site.home),
            of_post={post: pages_of(post.known, earlier_urls.get(post.name)) for post in posts},
            unlisted=tuple(sorted(page.url for page in spare)),
            reached={key: page.url for key, page in reader.pages.items()},
            versions=tuple(_describe_versions(pairs, site.origin)),
            has_failed=bool(incomplete or unlinked) and self._has_failed(),
        )

    def _missing(self, sources: Iterable[KnownSource]) -> list[KnownSource]:
        paired = {source for source, pairing in self._pairs.by_source.items() if pairing.copies}
        return sorted((source for source in sources if source not in paired), key=lambda source: source.route)

    def _is_absent(self, source: KnownSource, pairs: Pairs) -> bool:
        """Whether each address that the site's rule gives it was asked for, and has no page."""
        path = pairs.rules.sure_path_for(source.route)
        paths = filter(None, (path, pairs.rules.folder_path_for(source)))
        return path is not None and all(page_key(self._site.origin + each) in self._reader.not_found for each in paths)

    async def _look_harder(self) -> None:
        """Crawls, refetches and renders, so that an old cache or sitemap never makes a post look unpublished."""
        while True:
            while not self._listing.is_exclusive and await self._crawler.step():
                pass
            is_any_missing = bool(self._missing(self._wanted))
            if await self._refresh(is_any_missing) or await self._render(is_any_missing):
                continue
            # An API reference is large and seldom shows a source, so it is searched only for one that is on no page.
            has_no_page = not self._wanted <= self._pairs.by_source.keys()
            if not (has_no_page and self._crawler.enter_api_reference()):
                return

    async def _read_versions(self) -> None:
        """Reads the versions that may be built from the sources, so that the last release is not taken for them."""
        reader = self._reader
        for url in await unnumbered_versions(self._site):
            earlier = set(reader.asked)
            await self._crawler.read_folder(url)
            added = reader.asked.keys() - earlier
            copies = ({page.key for page in each.copies} for each in self._pairs.by_source.values())
            if any(keys & added and keys - added for keys in copies):
                # The version could not be told from the main site, and its pages must not count as duplicates.
                self._guessed |= added
                for key in added:
                    reader.forget(key)

    async def _guess(self, drafts: Collection[KnownSource]) -> None:
        """Asks for the addresses that the missing sources would have. The second round learns from the first."""
        site, reader, tried = self._site, self._reader, list[str]()
        settled = set(reader.asked)
        for _ in range(2):
            paths = guesses(self._missing(self._wanted), self._missing(drafts), self._pairs.rules, path_key(site.home))
            urls = dict.fromkeys(site.origin + path for path in paths)
            new = [url for url in urls if url not in tried and page_key(url) not in settled]
            if not (new := new[: MAX_GUESSES - len(tried)]):
                break
            tried += new
            self._guessed.update(map(page_key, new))
            await self._crawler.try_addresses(new)
        shown = {page.key for each in self._pairs.by_source.values() for page in each.copies}
        for key in set(map(page_key, tried)):
            if key not in reader.pages or reader.pages[key].key not in shown:
                reader.forget(key)  # A site may answer any address with some page.

    def _unpaired(self) -> list[tuple[Entry, Page]]:
        paired = {page.key for pairing in self._pairs.by_source.values() for page in pairing.copies}
        paired |= {page.key for page in self._pairs.set_aside}
        pages = self._reader.pages.items()
        return [(self._reader.asked[key], page) for key, page in pages if page.key not in paired]

    async def _refresh(self, is_any_missing: bool) -> bool:
        """Fetches the unpaired pages that may have changed or lack their text, and tells whether there were any."""

        def is_in_doubt(entry: Entry, page: Page) -> bool:
            if entry.content:  # A page builder keeps a post's text where WordPress's API does not look.
                return not self._listing.is_exclusive and len(page.fingerprints) < LEAST_WORDS
            return is_any_missing or not entry.version  # Many a `lastmod` is only the post's date.

        unfetched = self._reader.unfetched
        stale = [each for each in self._unpaired() if page_key(each[0].url) in unfetched and is_in_doubt(*each)]
        self._drawn_by_scripts.update(page.key for _, page in stale if page.is_rendered)
        await self._reader.read([entry for entry, _ in stale], afresh=True)
        return bool(stale)

    async def _render(self, is_any_missing: bool) -> bool:
        """Reads with the browser the pages that have scripts and little text, and tells whether there were any."""
        theme = self._pairs.theme
        shells = [
            (entry, page)
            for entry, page in self._unpaired()
            if page.has_scripts and page.key not in self._rendered and _is_shell(page, theme)
            if is_any_missing or self._site.is_home(page.url) or page.key in self._drawn_by_scripts
        ]
        if len(self._rendered) + len(shells) > MAX_RENDERED:
            self._render_problem = f"More than the limit of {MAX_RENDERED:,} pages need a browser. Name a part of it."
            return False
        self._rendered.update(page.key for _, page in shells)

        async def render(shell: tuple[Entry, Page]) -> None:
            await self._reader.keep_outcome(shell[0], self._renderer.render(shell[1]))

        await for_each(shells, render, self._reader.jobs)
        return bool(shells)

    async def _confirm_doubts(self) -> None:
        """Fetches remembered duplicates and candidates, since one may now redirect, or name its canonical."""
        doubted = {
            page.key
            for pairing in self._pairs.by_source.values()
            for page in (*pairing.candidates, *(pairing.copies if len(pairing.copies) > 1 else ()))
        }
        reader = self._reader
        keys = (key for key in reader.unfetched if key in reader.pages and reader.pages[key].key in doubted)
        entries = [reader.asked[key] for key in keys if not (reader.asked[key].content and self._listing.is_exclusive)]
        await reader.read(entries, afresh=True)

    def _why_incomplete(self, paired: Collection[Page]) -> str | None:
        """Says why a post may be on the site and yet not have been seen, or None if the site was listed whole."""
        site, listing, faults = self._site, self._listing, self._reader.faults
        if listing.is_whole:
            return next((fault for key, fault in faults.items() if key in listing.entries), None)
        if listing.is_exclusive:
            return listing.failure or listing.shortfall
        if site.failure and not listing.entries:
            return site.failure.detail
        first_fault = next(iter(faults.values()), None)
        return listing.failure or self._problem_of_links(paired) or self._crawler.problem or first_fault

    def _has_failed(self) -> bool:
        """Tells whether the site gave no answer, or a wrong one, where it should have given a page."""
        listing, reader = self._listing, self._reader
        is_locked = all(page.asks_password for page in reader.pages.values())  # So is a site with no page at all.
        return bool(listing.failure or reader.faults or (not listing.entries and (self._site.failure or is_locked)))

    def _problem_of_links(self, paired: Collection[Page]) -> str | None:
        """Says why the site's links would not prove that it has no other posts."""
        site, listing, reader = self._site, self._listing, self._reader
        if not (home := reader.pages.get(page_key(site.home))):
            missing = f"There is no page, sitemap or feed at {site.url}. Check the address."
            return listing.shortfall or reader.faults.get(page_key(site.home), missing)
        if home.asks_password and len(home.fingerprints) < LEAST_WORDS:
            return "It asks for a password, and only what a stranger sees is listed."
        if any(page.loads_more for page in reader.pages.values()):
            return "It shows older posts only when a button is pressed. Give the site a sitemap."
        has_reached_feed = listing.entries.keys() <= reader.links.keys() | {home.key}
        is_cut_like_feed = len(listing.entries) % _USUAL_FEED_STEP == 0 and len(listing.entries) > _USUAL_FEED_STEP
        has_older = any(page.key not in listing.entries for page in paired)
        return listing.shortfall if not has_reached_feed or (is_cut_like_feed and not has_older) else None

    def _why_links_fall_short(self, paired: Collection[Page]) -> str | None:
        """Names a post that nothing links to, since a site that has one may have others."""
        if self._listing.is_whole or self._listing.is_exclusive:
            return None
        reader, home = self._reader, page_key(self._site.home)
        links = {home, *reader.links, *reader.api_links}
        linked = {page.key for key, page in reader.pages.items() if key in links}
        if unlinked := next((page.url for page in paired if page.key not in linked), None):
            return f"No link leads to the post at {unlinked}, so there may be others. Give the site a sitemap."
        return None


def _describe_versions(pairs: Pairs, origin: str) -> Iterator[str]:
    built_to = pairs.versions.built_to
    for version in sorted(set(built_to.values())):
        folder = "/".join(common_folder(source for source in built_to if built_to[source] == version)) or "."
        yield (
            f"The site has {len(pairs.versions.prefixes)} versions or languages. "
            f"The sources in {folder}/ are paired with the one at {'/'.join((origin, *version))}/."
        )


def _due(posts: Iterable[SoughtPost]) -> set[KnownSource]:
    return {post.known for post in posts if post.known and post.is_due}


def _is_shell(page: Page, theme: Set[int]) -> bool:
    return not (page.headlines or is_index_address(page.url)) and len(set(page.fingerprints) - theme) < LEAST_WORDS
