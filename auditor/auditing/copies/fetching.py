"""Finds and fetches what sites announce to strangers: each feed once in a run, and never with a cookie."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from functools import cached_property
from urllib.parse import parse_qsl, urlsplit

from auditor.fetch.credentials import read_credentials
from auditor.fetch.http import Reply
from auditor.fetch.pacing import HostLimiter
from auditor.fetch.private_addresses import is_private_site
from auditor.listing.feed import USUAL_NAMES, feeds_announced_in
from auditor.listing.feed_formats import Feed, Item, fault_in, read_feed
from auditor.listing.page_kinds import resolve
from auditor.listing.site import OffSiteError, Site, SiteClient, is_html, open_site
from auditor.model.settings import Settings
from auditor.model.snapshot import FetchError, FetchFailure
from auditor.platform_files import Platforms
from auditor.urls import host_key, is_under, origin_of, page_key, path_key

_MOST_FEEDS = 6  # Of one page. A site with more announces one for each of its tags.


@dataclass(frozen=True)
class FetchedFeed:
    url: str
    feed: Feed | None = None
    fault: str | None = None  # Where it is not well-formed.
    failure: FetchFailure | None = None  # Why it could not be read this time.
    is_gone: bool = False
    time: float = field(default_factory=time.monotonic)

    @property
    def items(self) -> list[Item]:
        return self.feed.items if self.feed else []

    def item_at(self, *urls: str) -> Item | None:
        """Finds a post's item. Several at one address are the parts of one page, as of a changelog."""
        found = next(filter(None, (self._by_path.get(entry_key(url)) for url in urls)), [])
        return found[0] if len({item.title for item in found}) == 1 else None

    @cached_property
    def _by_path(self) -> dict[str, list[Item]]:
        by_path = defaultdict(list)
        for item in self.items:
            by_path[entry_key(item.url)].append(item)
        return by_path


def entry_key(url: str) -> str:
    """Returns an address without its host, since the feed of a preview names the live site."""
    return page_key(resolve(url, "") or url).removeprefix(host_key(url))


class CopyFetcher:
    def __init__(
        self,
        settings: Settings,
        platforms: Platforms,
        limiter: HostLimiter,
        cleanup: AsyncExitStack,
        replies: Mapping[str, Reply],
    ) -> None:
        """`replies` has what the search of the sites has fetched already, by address."""
        self._settings, self._platforms, self._limiter, self._cleanup = settings, platforms, limiter, cleanup
        self._replies = dict(replies)
        self._clients: dict[str, SiteClient] = {}
        self._feeds: dict[str, FetchedFeed] = {}
        self._announced: dict[str, list[str]] = {}
        self._locks: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def announced(self, page: str, links: Sequence[str], *, since: float = 0) -> list[FetchedFeed]:
        """Fetches the feeds that a page links to, except those of its own comments."""
        urls = dict.fromkeys(filter(None, (resolve(page, link) for link in links)))
        wanted = [url for url in urls if not _is_of_comments(url, page)][:_MOST_FEEDS]
        return [await self._feed(page, url, since) for url in wanted]

    async def of_home(self, home: str, *, since: float = 0) -> list[FetchedFeed]:
        """Fetches the feeds that a site's first page announces. That address may be a feed's own."""
        async with self._locks[f"home {home}"]:
            if home not in self._announced:
                self._announced[home] = await self._links_of(home)
        return [await self._feed(home, url, since) for url in self._announced[home][:_MOST_FEEDS]]

    async def guessed(self, page: str, homes: Sequence[str], *, since: float = 0) -> list[FetchedFeed]:
        """Looks for a feed at the usual addresses. It is for a site whose pages could not be read."""
        author = path_key(page).rpartition("/")[0]  # Medium has a feed for each author and publication.
        is_on_medium = self._platforms.by_name["medium"].owns(page) or author.startswith("/@")
        usual = [f"{home.rstrip('/')}/{name}" for home in homes for name in USUAL_NAMES]
        for url in [f"{origin_of(page)}/feed{author}"] if is_on_medium else usual:
            if (fetched := await self._feed(page, url, since)).feed:
                return [fetched]
            if fetched.failure:
                break
        return []

    async def site_at(self, page: str) -> Site:
        return await open_site(page, await self._client_for(page), self._platforms)

    async def get(self, page: str, url: str) -> Reply:
        """Fetches what a page links to. A public site may keep that on another host, as at a feed service."""
        client = await self._client_for(page)
        url = client.reachable(url, page)
        if reply := self._replies.pop(url, None):
            return reply
        try:
            return await client.get(url)
        except OffSiteError as error:
            if client.reachable(error.url, page) != error.url:
                raise
            return await client.get(error.url)

    async def _links_of(self, home: str) -> list[str]:
        try:
            reply = await self.get(home, home)
        except FetchError:
            return []
        if reply.status != 200:
            return []
        if not is_html(reply):
            self._replies[home] = reply
            return [home] if read_feed(reply) else []
        return feeds_announced_in(reply)

    async def _feed(self, page: str, url: str, since: float) -> FetchedFeed:
        key = (await self._client_for(page)).reachable(url, page)
        async with self._locks[key]:
            if key not in self._feeds or self._feeds[key].time < since:
                self._feeds[key] = await self._fetch(page, key, is_moved=key != url)
            return self._feeds[key]

    async def _fetch(self, page: str, url: str, *, is_moved: bool) -> FetchedFeed:
        try:
            reply = await self.get(page, url)
        except OffSiteError:
            return FetchedFeed(url)
        except FetchError as error:
            return FetchedFeed(url, failure=error.failure)
        feed = await asyncio.to_thread(read_feed, reply)
        fault = await asyncio.to_thread(fault_in, reply) if feed or not is_html(reply) else None
        return FetchedFeed(url, feed, fault, is_gone=not (feed or fault or is_moved or reply.status in (401, 403)))

    async def _client_for(self, page: str) -> SiteClient:
        async with self._locks[host := host_key(page)]:
            if host not in self._clients:
                self._clients[host] = SiteClient(
                    page,
                    self._limiter,
                    self._settings.timeout,
                    is_private=await is_private_site(page),
                    credentials=read_credentials(self._settings.auth, self._settings.header),
                    challenge_markers=self._platforms.challenge_markers,
                    is_preview=self._settings.is_preview,
                    keeps_cookies=False,
                )
                self._cleanup.push_async_callback(self._clients[host].close)
        return self._clients[host]


def _is_of_comments(feed: str, page: str) -> bool:
    own, asked = (set(parse_qsl(urlsplit(each).query)) for each in (page, feed))
    return is_under(feed, page) and own <= asked and bool(own or path_key(page))
