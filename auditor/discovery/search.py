"""Looks for a calendar's posts on its sites."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from auditor.calendar.loader import Calendar
from auditor.calendar.preview import BaseUrl, rebased
from auditor.discovery.built_site import BuiltSite, serve
from auditor.discovery.cache import Cache, SiteCache
from auditor.discovery.pairing.known_source import SourceIndex
from auditor.discovery.reader import PageReader, Renderer
from auditor.discovery.search_result import SearchResult, SiteSurvey
from auditor.discovery.sought_posts import SoughtPost, SourceKey, includers_of, read_sought, source_key
from auditor.discovery.survey import Surveyor
from auditor.fetch.credentials import headers_for, read_credentials
from auditor.fetch.fetchers import Fetchers
from auditor.fetch.pacing import HostLimiter
from auditor.fetch.private_addresses import is_private_site
from auditor.listing.lister import list_site
from auditor.listing.site import Site, SiteClient, open_site
from auditor.model.publication import Publication
from auditor.model.settings import Settings
from auditor.platforms.client import listers_for
from auditor.urls import host_key, page_key


@dataclass(frozen=True)
class Target:
    """A site that is ready to be asked."""

    name: str  # As the user gave it.
    url: str
    built: BuiltSite | None = None


@asynccontextmanager
async def open_targets(sites: Iterable[str | Path]) -> AsyncIterator[list[Target]]:
    """Makes the sites ready. A folder is served for as long as this is open, so that it can be audited too."""
    async with AsyncExitStack() as servers:
        targets = []
        for site in dict.fromkeys(sites):
            built = BuiltSite(site) if isinstance(site, Path) else None
            targets.append(Target(str(site), servers.enter_context(serve(built)) if built else str(site), built))
        yield targets


def own_hosts(targets: Iterable[Target]) -> tuple[str, ...]:
    return tuple(host_key(target.url) for target in targets if target.built)


def pointed_at_builds(calendar: Calendar, targets: Iterable[Target]) -> Calendar:
    """Points each post whose address is on the site that a folder was built for at that folder."""
    bases = [
        BaseUrl(f"{scheme}://{host}{target.built.base}", target.url.rstrip("/"))
        for target in targets
        if target.built
        for host in target.built.hosts
        for scheme in ("https", "http")
    ]
    return rebased(calendar, bases)


@dataclass
class Search:
    """Searches a calendar's sites. With no `cache_file`, it fetches every page and writes nothing."""

    calendar: Calendar
    settings: Settings
    cache_file: Path | None = None
    on_page: Callable[[], None] = lambda: None

    async def on_its_sites(self) -> SearchResult:
        async with open_targets(self.calendar.every_site) as targets:
            return await self.run(targets)

    async def run(self, targets: list[Target], chosen: Sequence[Publication] | None = None) -> SearchResult:
        """Pairs all of the calendar's posts with pages, but crawls only for those that are `chosen` and missing."""
        cache = Cache(self.cache_file if any(not each.built for each in targets) else None)
        posts, index = await asyncio.to_thread(self._read_posts, cache)
        chosen = self.calendar.publications if chosen is None else chosen
        limiter = HostLimiter(self.settings.jobs, self.settings.per_host, own_hosts(targets))
        async with AsyncExitStack() as cleanup:
            fetchers = Fetchers(replace(self.settings, site_browsers=self.calendar.browsers), cleanup)
            renderer = Renderer(fetchers, limiter, self.calendar.platforms, self.settings.timeout)
            async with asyncio.TaskGroup() as group:
                surveys = [
                    group.create_task(self._survey(target, posts, chosen, index, renderer, cache)) for target in targets
                ]
        sites = tuple(task.result() for task in surveys)
        includers = await asyncio.to_thread(self._includers, posts, sites)
        return SearchResult(posts, sites, tuple(dict.fromkeys(cache.warnings)), includers)

    def _includers(
        self, posts: Mapping[SourceKey, SoughtPost], sites: Sequence[SiteSurvey]
    ) -> dict[SoughtPost, Publication]:
        """Finds the files that have no page because a published source includes them. Its audit covers their text."""
        placed = {post for site in sites for post, pages in site.of_post.items() if pages.last_url}
        placed |= {posts[source_key(each)] for each in self.calendar.publications if each.url}
        missing = {path: post for (path, _), post in posts.items() if path and post.is_due and post not in placed}
        return includers_of(missing, (each for each in self.calendar.publications if posts[source_key(each)] in placed))

    def _read_posts(self, cache: Cache) -> tuple[dict[SourceKey, SoughtPost], SourceIndex]:
        with cache.fingerprinter() as fingerprint:
            posts = read_sought(self.calendar, fingerprint)
        known = {post.known: post.exemption for post in posts.values() if post.known}
        return posts, SourceIndex([each for each in known if not known[each]], [each for each in known if known[each]])

    async def _survey(
        self,
        target: Target,
        posts: Mapping[SourceKey, SoughtPost],
        chosen: Sequence[Publication],
        index: SourceIndex,
        renderer: Renderer,
        cache: Cache,
    ) -> SiteSurvey:
        settings, cached = self.settings, SiteCache() if target.built else cache.load(page_key(target.url))
        is_general = target.name in map(str, self.calendar.sites)
        wanted = [each for each in chosen if is_general or target.name in each.sites]
        credentials, is_private = read_credentials(settings.auth, settings.header), await is_private_site(target.url)
        client = SiteClient(
            target.url,
            renderer.limiter,
            settings.timeout,
            is_private=is_private,
            credentials=credentials,
            challenge_markers=self.calendar.platforms.challenge_markers,
        )
        try:
            site = await open_site(target.url, client, self.calendar.platforms)
            listing = await list_site(site, [target.built.lister] if target.built else listers_for(site))
            reader = PageReader(site, cached.pages, settings.jobs, self.on_page)
            stated = [each for each in self.calendar.publications if each.url and site.is_on_host(each.url)]
            surveyor = Surveyor(site, listing, reader, renderer, index)
            await surveyor.look_for(
                {posts[source_key(each)] for each in (*wanted, *stated)},
                known_urls=[*(each.url for each in stated), *filter(site.is_on_host, cached.found.values())],
                peers=posts.values() if is_general and self._is_cross_posted(site) else (),
            )
        finally:
            await client.close()
        survey = surveyor.result(target.name, posts.values(), cached.found)
        # A draft is not expected to stay, so it is not remembered as a post that could vanish.
        found = {post.name: url for post, at in survey.of_post.items() if (url := at.last_url) and not post.held_back}
        others = {name: url for name, url in cached.found.items() if (self.calendar.folder / name).is_file()}
        kept = {name: others[name] for name in others.keys() - {post.name for post in posts.values()}}
        pages = cached.pages | reader.stored if survey.problem else reader.stored
        is_locked = bool(headers_for(site.url, credentials))  # Its pages may repeat the credentials.
        if not target.built:
            cache.save(page_key(target.url), SiteCache({} if is_locked else pages, kept | found))
        replies = site.feeds | ({site.url: site.reply} if site.reply else {})
        unlisted = survey.unlisted if self.calendar.has_every_post else ()
        return replace(survey, is_general=is_general, unlisted=unlisted, replies=replies)

    def _is_cross_posted(self, site: Site) -> bool:
        """Whether posts may be elsewhere too. Then it depends on the other posts whether this site should have one."""
        addresses = (each.url for each in self.calendar.publications if each.url)
        return len(self.calendar.every_site) > 1 or not all(map(site.is_on_host, addresses))
