"""Gets the views of a post's copies: its feed entry, what an API gives strangers, and its AMP page."""

import asyncio
import re
import time
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, replace
from pathlib import PurePath

from auditor.align.post import AlignedPost, align
from auditor.auditing.copies import entries
from auditor.auditing.copies.fetching import CopyFetcher, FetchedFeed, entry_key
from auditor.auditing.judge import Judge
from auditor.auditing.standing import whole_post_findings
from auditor.auditing.view import Observation, RunContext
from auditor.calendar.due import date_of, held_back_as
from auditor.checks.copies import MISSING_FROM_FEED, picture_addresses
from auditor.discovery.search_result import SiteSurvey
from auditor.errors import InputError
from auditor.fetch.failures import cause_of
from auditor.fetch.pacing import PAUSES, HostLimiter
from auditor.fetch.secrets import scrub_address
from auditor.listing.feed_formats import Item
from auditor.listing.page_kinds import resolve
from auditor.listing.site import html_of
from auditor.markup.parser import TooDeepError
from auditor.model.document import Document, Metadata
from auditor.model.findings import Severity
from auditor.model.publication import Access, Publication, Via
from auditor.model.results import COPIES, State, View, unobserved_view
from auditor.model.snapshot import REFUSALS, Copy, FetchError, FetchFailure, OtherEntries, Reason, Snapshot
from auditor.platform_files import GENERIC
from auditor.platforms.client import clients
from auditor.sources.source import read_source
from auditor.urls import host_key, is_under, origin_of, path_key

_BLOCK_TAG = re.compile(r"<(?:p|div|h[1-6]|[ou]l|pre|blockquote|table)\b", re.IGNORECASE)
_NO_ENTRY = FetchFailure(
    Reason.POST_NOT_LOCATED, "No feed of the site has this post. A feed may hold only the latest. Use --via browser."
)


@dataclass(frozen=True)
class _Post:
    """A post whose copies are wanted, with what a stranger got of its page, if that was asked for."""

    judge: Judge
    platform: str
    page: Observation | None

    @property
    def publication(self) -> Publication:
        return self.judge.publication

    @property
    def url(self) -> str:
        """The page's address after redirects, or the given one if they led away from the post."""
        snapshot = self.page and self.page.view.coverage and self.page.snapshot
        return snapshot.final_url if snapshot else self.publication.url

    @property
    def metadata(self) -> Metadata:
        return self.page.snapshot.document.metadata if self.page and self.page.snapshot else Metadata()

    @property
    def is_restricted(self) -> bool:
        return self.publication.access is Access.RESTRICTED

    @property
    def is_held_back(self) -> bool:
        return bool(held_back_as(self.publication, self.judge.source.front_matter))

    def snapshot_of(self, document: Document, copy: Copy) -> Snapshot:
        document = replace(document, metadata=Metadata(generator=self.metadata.generator))
        copy = replace(copy, free_share=self.page.view.coverage if self.page else None)
        return Snapshot(document, 200, self.url, self.platform, can_run_scripts=False, is_from_api=True, copy=copy)

    def observe(self, snapshot: Snapshot) -> Observation:
        view, recorded = self.judge.copy_view(snapshot, self.page.view if self.page else None)
        return Observation(view, snapshot, recorded)


class Copies:
    """Reads the copies of a run's posts. It fetches each feed once."""

    def __init__(
        self,
        run: RunContext,
        limiter: HostLimiter,
        cleanup: AsyncExitStack,
        posts: Iterable[Publication],
        sites: Sequence[SiteSurvey],
    ) -> None:
        self._run, self._limiter, self._sites = run, limiter, [site.url for site in sites]
        replies = {url: reply for site in sites for url, reply in site.replies.items()}
        self._fetcher = CopyFetcher(run.settings, run.platforms, limiter, cleanup, replies)
        self._posts: defaultdict[str, dict[str, Publication]] = defaultdict(dict)  # By host, and then by entry.
        for post in posts:
            self._posts[post.host][entry_key(post.url)] = post
        self._last_looks: dict[int, float] = {}  # A post that is looked at again, under --wait, needs newer feeds.
        self._samples: dict[tuple[str, float, str], entries.FeedSample] = {}
        self.feed_faults: dict[int, dict[str, str]] = {}  # By the post's position, and then by the feed's address.

    async def of(self, judge: Judge, platform: str, page: Observation | None) -> dict[str, Observation]:
        """Returns the views of the post's copies. `page` is the stranger's view, or None with `via: feed`."""
        post = _Post(judge, platform, page)
        is_thread = self._run.platforms.by_name[platform].posts or (page and page.snapshot and page.snapshot.parts)
        if page and page.view.reason not in (None, *REFUSALS):
            return {}
        # A feed has only the start of a thread or of a paged post, and `via: api` asks for what is stored alone.
        if page and (is_thread or post.publication.via is Via.API) and not post.is_restricted:
            return {}
        views = {"feed": await self._in_feeds(post)}
        if page and page.snapshot and (post.is_restricted or post.is_held_back):  # Only such a post can leak.
            views |= {"api": await self._in_api(post), "amp": await self._as_amp(post)}
        return {name: seen for name, seen in views.items() if seen}

    async def _feeds_of(self, post: _Post) -> list[FetchedFeed]:
        url, position = post.url, post.publication.position
        since = self._last_looks.get(position, 0)
        feeds = await self._fetcher.announced(url, post.metadata.feeds, since=since)
        is_unseen = not (post.page and post.page.view.observed)
        homes = [site for site in self._sites if host_key(site) == host_key(url) and is_under(url, site)]
        homes = homes or [site for site in self._sites if host_key(site) == host_key(url)] or [f"{origin_of(url)}/"]
        if folder := re.match(r"/[^/]+(?=/.)", path_key(url)):  # A blog may be one folder of its host.
            homes.append(f"{origin_of(url)}{folder[0]}/")
        is_shared = (
            host_key(url) in self._run.platforms.by_name[post.platform].hosts
        )  # Its home page has everyone's feed.
        for home in () if is_shared else homes:
            feeds = feeds or await self._fetcher.of_home(home, since=since)
        if is_unseen and not feeds:
            feeds = await self._fetcher.guessed(url, homes, since=since)
        self._last_looks[position] = time.monotonic()
        self.feed_faults[position] = {each.url: each.fault for each in feeds if each.fault}
        for each in feeds:
            self._warn_of(each)
        return feeds

    def _warn_of(self, fetched: FetchedFeed) -> None:
        address = scrub_address(fetched.url, "")
        self._run.warnings.pop(address, None)
        if fetched.is_gone:
            warning = f"The site announces a feed at {address}, and has none there. Restore it, or remove the link."
            self._run.warnings[address] = warning
        elif fetched.failure:
            self._run.warnings[address] = f"The feed {address} was not checked, since {cause_of(fetched.failure)}."

    async def _in_feeds(self, post: _Post) -> Observation | None:
        """Returns the worst of the post's entries. A feed that is not well-formed matters only for what it leaks."""
        feeds, is_secret = await self._feeds_of(post), post.is_restricted or post.is_held_back
        addresses = (post.url, post.publication.url)
        found = [(each, item) for each in feeds if (is_secret or not each.fault) and (item := each.item_at(*addresses))]
        distinct = {(item.content, item.summary): (each, item) for each, item in found}
        seen: list[Observation] = []
        for fetched, item in distinct.values():
            with suppress(TooDeepError):
                seen.append(await self._entry(post, fetched, item))
        worst = max(seen, key=lambda each: _gravity(each.view), default=None)
        failure = next((each.failure for each in feeds if each.failure), None)
        is_failing = worst and any(each.counts_as(Severity.ERROR) for each in worst.view.findings)
        if failure and not is_failing and (post.is_restricted or not (post.page or worst)):
            return _unseen("feed", failure)
        if not post.page:
            return worst or Observation(unobserved_view(_NO_ENTRY))
        return worst or self._absence(post, feeds)

    async def _entry(self, post: _Post, fetched: FetchedFeed, item: Item) -> Observation:
        copy = Copy(
            name="feed",
            address=fetched.url,
            base=item.base,
            is_summary_field=item.is_summary,
            is_plain=not _BLOCK_TAG.search(item.html),
            is_outdated=entries.is_outdated(item, fetched, post.judge.source.front_matter, post.metadata.modified),
            others=OtherEntries.WHOLE,  # The other entries are read only if this one fails among whole ones.
        )
        # Either field may give a paid part away.
        html = max(item.html, item.summary, key=len) if post.is_restricted else item.html
        snapshot = post.snapshot_of(await asyncio.to_thread(entries.document_of, html, item.title), copy)
        seen = await asyncio.to_thread(post.observe, snapshot)
        if post.is_restricted or not seen.view.observed or seen.view.state is State.SUMMARY:
            return seen
        if seen.view.findings and snapshot.copy:
            others = await asyncio.to_thread(self._sample_of(fetched, post.publication.host).beside, item)
            snapshot = replace(snapshot, copy=replace(snapshot.copy, others=others))
        snapshot = await self._with_pictures(post, snapshot, copy)
        return seen if snapshot == seen.snapshot else await asyncio.to_thread(post.observe, snapshot)

    def _sample_of(self, fetched: FetchedFeed, host: str) -> entries.FeedSample:
        if (key := (fetched.url, fetched.time, host)) not in self._samples:
            self._samples[key] = entries.FeedSample(fetched, self._posts[host], self._aligned)
        return self._samples[key]

    def _aligned(self, publication: Publication, item: Item) -> AlignedPost:
        judge = Judge(publication, read_source(publication), self._run.platforms.by_name, self._run.settings)
        snapshot = Snapshot(entries.document_of(item.html, item.title), 200, publication.url, GENERIC)
        return align(judge.expected_of(snapshot), snapshot)

    async def _with_pictures(self, post: _Post, snapshot: Snapshot, copy: Copy) -> Snapshot:
        """Fetches the entry's pictures from the post's own host, except those that the page has loaded."""
        origin, page = origin_of(post.url), post.page and post.page.snapshot
        on_page = _pictures_in(page.document, post.url) if page else set()
        if not any(origin_of(url) == origin for url in _pictures_in(snapshot.document, copy.base) - on_page):
            return snapshot
        aligned = await asyncio.to_thread(align, post.judge.expected_of(snapshot), snapshot)
        own = picture_addresses(aligned, copy).values()
        wanted = {url: () for url in own if origin_of(url) == origin and resolve(url, "") not in on_page}
        asker = self._run.fetchers.link_asker(self._limiter)
        answers = await asker.ask(wanted, site=(post.url,), pictures=wanted, only_at=origin)
        return replace(snapshot, links=answers)

    def _absence(self, post: _Post, feeds: Sequence[FetchedFeed]) -> Observation | None:
        """Returns a view with `missing_from_feed`, if a feed should have this post."""
        publication, source = post.publication, post.judge.source
        date = publication.date or date_of(source.front_matter, PurePath(publication.source or ""))
        is_listed = not any("noindex" in each.lower() for each in post.metadata.robots)
        is_due = post.page and post.page.view.state in (State.WHOLE, State.SHORT) and not post.is_held_back
        if not date or not is_due or not is_listed or post.is_restricted or any(f.fault or f.failure for f in feeds):
            return None
        if any(entries.is_entry_of(item, source) for each in feeds for item in each.items):
            return None
        known = self._posts[publication.host]
        fetched = next((each for each in feeds if entries.should_list(each, publication, date, known)), None)
        message = "The feed has older posts of this section, and not this one"
        if not fetched or not (findings := whole_post_findings(MISSING_FROM_FEED, message, publication)):
            return None
        return Observation(View(state=State.ABSENT, final_url=scrub_address(fetched.url, ""), findings=tuple(findings)))

    async def _in_api(self, post: _Post) -> Observation | None:
        if not (client := clients().get(post.platform)) or not client.public_copy or post.publication.via is Via.API:
            return None
        try:
            site = await self._fetcher.site_at(post.publication.url)
            if site.failure:
                raise FetchError(site.failure.reason, site.failure.detail)
            found = await client.public_copy(site)
        except FetchError as error:
            return _unseen("api", error.failure) if post.is_restricted and error.failure.reason in PAUSES else None
        return found and await self._observe(post, found.html, Copy(name="api", address=found.address))

    async def _as_amp(self, post: _Post) -> Observation | None:
        if not post.metadata.amp or not (url := resolve(post.url, post.metadata.amp)):
            return None
        try:
            reply = await self._fetcher.get(post.url, url)
        except FetchError as error:
            return _unseen("amp", error.failure) if post.is_restricted and error.failure.reason in PAUSES else None
        return await self._observe(post, html_of(reply), Copy(name="amp", address=url)) if reply.status == 200 else None

    async def _observe(self, post: _Post, html: str, copy: Copy) -> Observation | None:
        with suppress(TooDeepError):
            document = await asyncio.to_thread(entries.document_of, html)
            return await asyncio.to_thread(post.observe, post.snapshot_of(document, copy))
        return None

    async def drafts_in_feeds(self, held_back: Iterable[Publication]) -> list[Publication]:
        """Returns the drafts and future posts that have no page and are in a feed, each at its entry's address."""
        items = [(site, item) for site in self._sites for f in await self._fetcher.of_home(site) for item in f.items]
        known = {key for posts in self._posts.values() for key in posts}
        unknown = [(origin_of(site) + key, item) for site, item in items if (key := entry_key(item.url)) not in known]
        found = []
        for post in held_back if unknown else ():
            with suppress(InputError, TooDeepError):
                source = await asyncio.to_thread(read_source, post)
                if url := next((url for url, item in unknown if entries.is_entry_of(item, source)), None):
                    found.append(replace(post, url=url, via=Via.FEED))
        return found


def _pictures_in(document: Document, base: str) -> set[str]:
    return {resolve(base, image.address) or "" for block in document.blocks for image in block.images}


def _gravity(view: View) -> tuple[int, bool, int, float]:
    levels = [each.severity for each in view.findings if not each.accepted]
    return levels.count(Severity.ERROR), view.observed, levels.count(Severity.WARNING), view.coverage or 0


def _unseen(name: str, failure: FetchFailure) -> Observation:
    detail = f"The {COPIES[name]} could not be read, since {cause_of(failure)}. Try again later."
    return Observation(unobserved_view(FetchFailure(failure.reason, detail)))
