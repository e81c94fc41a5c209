"""Looks for a calendar's posts on its sites."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from auditor.calendar.loader import Calendar
from auditor.calendar.preview import BaseUrl, rebased
from auditor.discovery.built_site import BuiltSite, serve
from auditor.discovery.cache import CacheError, SiteCache, recall, recall_sources, remember, remember_sources
from auditor.discovery.fingerprints import KeptFingerprints
from auditor.discovery.pairing.known_source import KnownSource, SourceIndex
from auditor.discovery.reader import PageReader, Renderer
from auditor.discovery.search_result import Place, Places, SitePlaces
from auditor.discovery.sought_posts import SoughtPost, SourceKey, read_sought, source_key
from auditor.discovery.survey import SiteSurvey, Surveyor
from auditor.fetch.credentials import headers_for, read_credentials
from auditor.fetch.fetchers import Fetchers
from auditor.fetch.pacing import HostLimiter
from auditor.fetch.private_addresses import is_private_site
from auditor.listing.client import SiteClient
from auditor.listing.lister import list_site
from auditor.listing.page_kinds import is_index_address
from auditor.listing.site import Site, open_site
from auditor.model.discovery import ListedSite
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
    """A folder is served for as long as this is open, so that its pages can be audited too."""
    async with AsyncExitStack() as servers:
        targets = []
        for site in dict.fromkeys(sites):
            built = BuiltSite(site) if isinstance(site, Path) else None
            targets.append(Target(str(site), servers.enter_context(serve(built)) if built else str(site), built))
        yield targets


def own_hosts(targets: Iterable[Target]) -> tuple[str, ...]:
    return tuple(host_key(target.url) for target in targets if target.built)


def pointed_at_builds(calendar: Calendar, targets: Iterable[Target]) -> Calendar:
    """A post whose address is on the site that a folder was built for is looked at in that folder."""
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
    """With no `memory_file`, every page is fetched and nothing is written."""

    calendar: Calendar
    settings: Settings
    memory_file: Path | None = None
    on_page: Callable[[], None] = lambda: None
    _warnings: list[str] = field(default_factory=list)

    async def on_its_sites(self) -> Places:
        async with open_targets(self.calendar.every_site) as targets:
            return await self.run(targets)

    async def run(self, targets: list[Target], chosen: Sequence[Publication] | None = None) -> Places:
        """All of the calendar's posts are paired, but only one that is `chosen` and missing is worth a crawl."""
        publications = self.calendar.publications
        posts, index = await asyncio.to_thread(
            self._read_posts, self.memory_file if any(not each.built for each in targets) else None
        )
        chosen = publications if chosen is None else chosen
        limiter = HostLimiter(self.settings.jobs, self.settings.per_host, own_hosts(targets))
        async with AsyncExitStack() as cleanup:
            fetchers = Fetchers(replace(self.settings, site_browsers=self.calendar.browsers), cleanup)
            renderer = Renderer(fetchers, limiter, self.calendar.platforms, self.settings.timeout)
            async with asyncio.TaskGroup() as group:
                surveys = [
                    group.create_task(self._survey(target, posts, chosen, index, limiter, renderer))
                    for target in targets
                ]
        sites = (task.result() for task in surveys)
        if not self.calendar.has_every_post:
            sites = (replace(site, unlisted=()) for site in sites)
        return Places(posts, tuple(sites), tuple(dict.fromkeys(self._warnings)))

    def _read_posts(self, memory_file: Path | None) -> tuple[dict[SourceKey, SoughtPost], SourceIndex]:
        posts: dict[SourceKey, SoughtPost] = {}
        kept = KeptFingerprints({})
        with suppress(CacheError):  # The survey that follows says what is wrong with the file.
            kept = recall_sources(memory_file)
        for each in self.calendar.publications:
            if source_key(each) not in posts:
                posts[source_key(each)] = read_sought(each, self.calendar.optional.get(each.id), kept)
        if memory_file and kept.has_changed:
            with suppress(CacheError):
                remember_sources(memory_file, kept)
        known = {post.known: post.if_unseen for post in posts.values() if post.known}
        return posts, SourceIndex([each for each in known if not known[each]], [each for each in known if known[each]])

    async def _survey(
        self,
        target: Target,
        posts: Mapping[SourceKey, SoughtPost],
        chosen: Sequence[Publication],
        index: SourceIndex,
        limiter: HostLimiter,
        renderer: Renderer,
    ) -> SitePlaces:
        settings, memory = self.settings, self._recall(target)
        is_general = target.name in map(str, self.calendar.sites)
        wanted = [each for each in chosen if is_general or target.name in each.sites]
        credentials, is_private = read_credentials(settings.auth, settings.header), await is_private_site(target.url)
        client = SiteClient(
            target.url,
            limiter,
            settings.timeout,
            is_private=is_private,
            credentials=credentials,
            challenge_markers=self.calendar.platforms.challenge_markers,
        )
        try:
            site = await open_site(target.url, client, self.calendar.platforms)
            listing = await list_site(site, [target.built.lister] if target.built else listers_for(site))
            reader = PageReader(site, memory.pages, settings.jobs, self.on_page)
            stated = [each for each in self.calendar.publications if each.url and site.is_on_host(each.url)]
            sought = {posts[source_key(each)] for each in (*wanted, *stated)}
            survey = await Surveyor(site, listing, reader, renderer, index, settings.jobs).survey(
                _due(sought),
                {post.known for post in sought if post.known and post.held_back},
                [*(each.url for each in stated), *filter(site.is_on_host, memory.found.values())],
                peers=_due(posts.values()) if is_general and self._is_cross_posted(site) else (),
            )
        finally:
            await client.close()
        places = {post: _place_of(post, survey, site, memory.found.get(post.name)) for post in posts.values()}
        # A draft is not expected to stay, so it is not remembered as a post that could vanish.
        found = {post.name: url for post, place in places.items() if (url := place.last_url) and not post.held_back}
        others = {name: url for name, url in memory.found.items() if (self.calendar.folder / name).is_file()}
        kept = {name: others[name] for name in others.keys() - {post.name for post in places}}
        pages = memory.pages | reader.stored if survey.problem else reader.stored
        is_locked = bool(headers_for(site.url, credentials))  # Its pages may then repeat what opened them.
        self._remember(target, SiteCache({} if is_locked else pages, kept | found))
        listed = ListedSite(target.name, survey.listed, not survey.problem, survey.problem)
        reached = {key: page.url for key, page in survey.pages.items()}
        return SitePlaces(
            listed, site.url, page_key(site.home), places, survey.unlisted, reached, survey.has_failed, is_general
        )

    def _is_cross_posted(self, site: Site) -> bool:
        """Whether posts may be elsewhere too. Then it depends on the other posts whether this site should have one."""
        addresses = (each.url for each in self.calendar.publications if each.url)
        return len(self.calendar.every_site) > 1 or not all(map(site.is_on_host, addresses))

    def _recall(self, target: Target) -> SiteCache:
        try:
            return recall(self.memory_file, _name_of(target)) if self.memory_file and not target.built else SiteCache()
        except CacheError as error:
            self._warnings.append(str(error))
            return SiteCache()

    def _remember(self, target: Target, memory: SiteCache) -> None:
        try:
            if self.memory_file and not target.built:
                remember(self.memory_file, _name_of(target), memory)
        except CacheError as error:
            self._warnings.append(str(error))


def _due(posts: Iterable[SoughtPost]) -> set[KnownSource]:
    return {post.known for post in posts if post.known and not post.held_back and not post.if_unseen}


def _place_of(post: SoughtPost, survey: SiteSurvey, site: Site, earlier_url: str | None) -> Place:
    """A home page or a list may go on showing a post whose own page is gone."""
    if not post.known:
        return Place(earlier_url=earlier_url)
    place = replace(Place.of(survey.pairings.get(post.known), earlier_url), is_absent=post.known in survey.absent)

    def is_list(url: str) -> bool:
        return site.is_home(url) or is_index_address(url)

    showing = place.copies or place.candidates
    if showing and all(map(is_list, showing)) and (place.candidates or not post.known.is_index):
        dead = (survey.dead.get(name) for name in sorted(post.known.slugs | post.known.titles))
        if own := next((url for url in (*dead, earlier_url) if url and not is_list(url)), None):
            return Place(earlier_url=own)
    return place


def _name_of(target: Target) -> str:
    return page_key(target.url)
