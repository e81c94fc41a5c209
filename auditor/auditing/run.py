"""Audits a calendar: looks for its posts on its sites, if it has any, and then audits many posts at once."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from auditor.auditing.copies.broken_feeds import with_broken_feeds
from auditor.auditing.copies.judging import OUTDATED
from auditor.auditing.known_faults import KnownFaults
from auditor.auditing.neighbours import Neighbours
from auditor.auditing.other_site import OtherSite, on_site
from auditor.auditing.planning import AuditPlanner, MissingPost
from auditor.auditing.post import PostAudit, result_of_missing
from auditor.auditing.redaction import redacted
from auditor.auditing.standing import is_live
from auditor.auditing.view import RunContext
from auditor.calendar.accepted_file import AcceptedFile
from auditor.calendar.due import is_future
from auditor.calendar.loader import Calendar
from auditor.discovery.search_result import SearchResult
from auditor.errors import internal_error
from auditor.fetch.fetchers import Fetchers
from auditor.fetch.pacing import HostLimiter
from auditor.model.publication import Publication
from auditor.model.results import Report, Result, SearchedSite, Skipped
from auditor.model.settings import Settings
from auditor.model.snapshot import FetchFailure, Reason

if TYPE_CHECKING:
    from auditor.discovery.search import Target

_FIRST_PAUSE, _LONGEST_PAUSE = 1.0, 15.0  # Seconds between two looks, with --wait.
_NOT_MENDED_BY_WAITING = (Reason.SOURCE_UNREADABLE, Reason.NO_BROWSER, Reason.NO_PROFILE, Reason.PROFILE_UNUSABLE)
_INTERRUPTED = FetchFailure(Reason.INTERRUPTED, "The run was stopped before this post was read. Run it again.")
_IN_NO_CALENDAR = FetchFailure(
    Reason.POST_NOT_LOCATED, "This source is new, and no calendar lists it. Add it to one, or pass --site."
)
_Value = TypeVar("_Value")


@dataclass(frozen=True)
class Look:
    """An audit's report, with what is needed to look at one of its posts again."""

    report: Report
    audited: tuple[Publication, ...]  # Each has the address and the position of its result.
    search_result: SearchResult | None  # It is None if no site was searched.


@dataclass
class Audit:
    """One run. It gets the whole calendar even for a few posts, so that no other post's page is taken for theirs."""

    calendar: Calendar
    settings: Settings
    cache_file: Path | None = None
    on_page: Callable[[], None] = lambda: None
    on_result: Callable[[Result], None] = lambda _: None
    stop: asyncio.Event = field(default_factory=asyncio.Event)  # Once it is set, what is not finished is unobserved.
    only_addresses: bool = False  # Each chosen post is audited at its `url`, and not on its other sites.
    audited: tuple[Publication, ...] = field(default=(), init=False)  # This and the next are as in `Look`.
    search_result: SearchResult | None = field(default=None, init=False)
    _deadline: float = field(default=0, init=False)  # When --wait runs out.

    async def run(self, chosen: Calendar | None = None) -> Report:
        """Audits the `chosen` posts, or else all of them."""
        chosen = chosen or self.calendar
        if not (site := self.settings.against) or not chosen.publications:
            return await self._run(chosen)
        other = await self._read_other_site(site, chosen)
        self.settings = replace(self.settings, other_pages=other.pages)
        return other.noted_in(await self._run(chosen))

    async def _read_other_site(self, site: str | Path, chosen: Calendar) -> OtherSite:
        settings = replace(self.settings, against=None, history=None, keeps_pages=True, wait=0, links=False)
        settings = replace(settings, keeps_evidence=False, records=False, explains=False)
        audit = Audit(on_site(self.calendar, site), settings, on_page=self.on_page, stop=self.stop)
        wanted = {post.id for post in chosen.publications}
        posts = tuple(post for post in audit.calendar.publications if post.id in wanted)
        return OtherSite(str(site), await audit.run(replace(audit.calendar, publications=posts)))

    async def _run(self, chosen: Calendar) -> Report:
        accepted = AcceptedFile(self.calendar.folder)
        self._deadline = time.monotonic() + self.settings.wait
        if not chosen.every_site or not chosen.publications:
            return await self._audit(chosen, accepted, _IN_NO_CALENDAR)
        from auditor.discovery.search import open_targets, own_hosts, pointed_at_builds  # Most runs have no site.

        async with open_targets(self.calendar.every_site) as targets:
            self.calendar, chosen = (pointed_at_builds(each, targets) for each in (self.calendar, chosen))
            self.search_result = await _unless_stopped(self._search(chosen, targets), self.stop)
            is_preview = self.settings.is_preview or any(target.built for target in targets)
            self.settings = replace(self.settings, is_preview=is_preview, own_hosts=own_hosts(targets))
            return await self._audit(chosen, accepted, _INTERRUPTED)

    async def _look_until(self, look: Callable[[], Awaitable[_Value]], is_enough: Callable[[_Value], bool]) -> _Value:
        """Repeats a look until what it sees is enough, or until --wait runs out."""
        seen, pause = await look(), _FIRST_PAUSE
        while (remaining := self._deadline - time.monotonic()) > 0 and not is_enough(seen):
            await asyncio.sleep(min(pause, remaining))
            seen, pause = await look(), min(1.5 * pause, _LONGEST_PAUSE)
        return seen

    async def _search(self, chosen: Calendar, targets: list["Target"]) -> SearchResult:
        from auditor.discovery.search import Search

        def is_enough(found: SearchResult) -> bool:
            if self.only_addresses or all(target.built for target in targets):
                return True
            planned = map(AuditPlanner(self.calendar, found).outcomes_of, chosen.publications)
            return not any(isinstance(outcome, MissingPost) for outcomes in planned for outcome in outcomes)

        search = Search(self.calendar, self.settings, self.cache_file, self.on_page)
        return await self._look_until(lambda: search.run(targets, chosen.publications), is_enough)

    async def _audit(self, chosen: Calendar, accepted: AcceptedFile, why_not_searched: FetchFailure) -> Report:
        """Audits each post that has an address, and accounts for the others."""
        whole, found = self.calendar, self.search_result
        if found:
            outcomes, all_posts = AuditPlanner(whole, found).plan(chosen.publications, self.only_addresses)
        else:
            outcomes = [each if each.url else MissingPost(each, (), why_not_searched) for each in chosen.publications]
            all_posts = list(whole.publications)
        known = KnownFaults(whole, accepted, self.settings)
        self.audited = tuple(each for each in outcomes if isinstance(each, Publication))
        skipped = (*chosen.skipped, *dict.fromkeys(each for each in outcomes if isinstance(each, Skipped)))
        posts = replace(chosen, publications=tuple(map(known.attached, self.audited)), skipped=skipped)
        # A draft that is only in a feed gets a position after all that the plan can give.
        after, held_back = len(whole.publications) * (len(whole.every_site) + 1), _held_back(chosen, outcomes)
        drafts = [replace(known.attached(each), position=after + each.position) for each in held_back]
        report = await self.read_pages(posts, all_posts, drafts)
        report = _with_sites(report, whole, found) if found else report
        missing = (each for each in outcomes if isinstance(each, MissingPost))
        results = (*report.results, *(result_of_missing(each, known.attached(each.publication)) for each in missing))
        has_every_post = chosen.has_every_post and len(chosen.publications) == len(whole.publications)
        report = replace(report, results=tuple(sorted(results, key=lambda result: result.position)))
        return known.noted(report, has_every_post=has_every_post)

    async def read_pages(
        self, calendar: Calendar, all_posts: Sequence[Publication] = (), drafts: Sequence[Publication] = ()
    ) -> Report:
        """Audits the calendar's publications at their addresses, and those of the `drafts` that a feed has.

        A site's template is learnt from `all_posts`.
        """
        from auditor.auditing.copies.reading import Copies  # It brings the HTTP libraries.

        settings = replace(self.settings, site_browsers=calendar.browsers)
        for site in self.search_result.sites if self.search_result else ():  # Medium lists stories on other domains.
            settings = settings.with_browser_of(site.url, site.reached.values())
        posts, results = list(calendar.publications), dict[int, Result]()
        not_yet: dict[int, Skipped] = {}  # Future posts are looked at only in case they are live already.
        limiter = HostLimiter(settings.jobs, settings.per_host, settings.own_hosts)
        # A post gives up its slot to check a link, and then queues again. Without this limit, all would do so at once.
        under_way: defaultdict[str, asyncio.Semaphore] = defaultdict(lambda: asyncio.Semaphore(2 * settings.jobs))

        async def look(post: Publication) -> Result:
            async with under_way[post.host], limiter.take(post.host) as slot:
                try:
                    result = await PostAudit(run, post).result(slot, copies)
                except Exception as error:  # A bug of ours on one page must not end the run.
                    result = PostAudit(run, post).unobserved(FetchFailure(Reason.INTERNAL_ERROR, internal_error(error)))
            if is_future(post.date) and not is_live(result.views):
                not_yet[post.position] = _scheduled(result)
            else:
                results[post.position] = result
            return result

        async def audit(post: Publication) -> None:
            result = await self._look_until(lambda: look(post), lambda it: post.position in not_yet or _is_final(it))
            if post.position not in not_yet:
                self.on_result(redacted(replace(result, _recording=None), post, run.secrets))

        async def audit_all() -> None:
            posts.extend(await copies.drafts_in_feeds(drafts) if drafts else ())
            await asyncio.gather(*map(audit, posts), return_exceptions=True)

        async with AsyncExitStack() as cleanup:
            profiles, fetchers = settings.profiles_beside(calendar.folder), Fetchers(settings, cleanup)
            all_posts = [replace(each, via=settings.via) for each in all_posts] if settings.via else all_posts
            neighbours = Neighbours(all_posts, fetchers, calendar.platforms, settings.timeout)
            run = RunContext(settings, calendar.platforms, profiles, fetchers, neighbours)
            sites = self.search_result.sites if self.search_result else ()
            copies = Copies(run, limiter, cleanup, all_posts, sites)
            run.learn_stored_secrets(calendar.publications)
            await _unless_stopped(audit_all(), self.stop)
        results = with_broken_feeds(results, posts, copies.feed_faults, strict=settings.strict)
        due = [each for each in posts if each.position not in not_yet]
        in_feeds = posts[len(calendar.publications) :]
        self.audited += tuple(in_feeds)
        skipped = (each for each in calendar.skipped if not any(each.id == post.id for post in in_feeds))
        in_order = [results.get(each.position) or PostAudit(run, each).unobserved(_INTERRUPTED) for each in due]
        return Report(
            results=tuple(redacted(result, post, run.secrets) for result, post in zip(in_order, due, strict=True)),
            skipped=(*skipped, *dict.fromkeys(not_yet[position] for position in sorted(not_yet))),
            warnings=(*calendar.warnings, *run.warnings.values()),
            with_links=settings.links,
            calendar=str(calendar.path) if calendar.path else None,
        )


async def _unless_stopped(work: Coroutine[None, None, _Value], stop: asyncio.Event) -> _Value | None:
    """Returns what the work gives, or cancels it and returns None once `stop` is set."""
    working, stopped = asyncio.create_task(work), asyncio.create_task(stop.wait())
    try:
        await asyncio.wait([working, stopped], return_when=asyncio.FIRST_COMPLETED)
        return working.result() if working.done() else None
    finally:
        working.cancel()
        stopped.cancel()
        await asyncio.wait([working])


def _held_back(chosen: Calendar, outcomes: Sequence[object]) -> list[Publication]:
    """Returns the drafts and future posts for which no page was found."""
    ids = {each.id for each in outcomes if isinstance(each, Skipped) and each.reason in ("draft", "future")}
    return [each for each in chosen.publications if each.id in ids]


def _is_final(result: Result) -> bool:
    """Tells whether the post passes, or fails in a way that waiting cannot mend."""
    if any(OUTDATED in view.notes for view in result.views.values()):
        return False
    return result.ok or all(
        view.reason in _NOT_MENDED_BY_WAITING or (view.observed and result.verdict == "unobserved")
        for view in result.views.values()
    )


def _scheduled(result: Result) -> Skipped:
    was_seen = "anonymous" in result.views and result.views["anonymous"].observed
    return Skipped(result.id, "future", result.source, None if was_seen else "whether it is live was not seen")


def _with_sites(report: Report, calendar: Calendar, found: SearchResult) -> Report:
    """Adds what the search has learnt: each result's site, the sites' problems, and the posts with no source."""
    warnings = [*report.warnings, *found.remarks]
    if (path := calendar.path) and not calendar.sources and found.unlisted:
        warnings += [f"{path} covers only some of the site's posts. To audit them all, add `sources: FOLDER` to it."]
    results = (
        replace(each, site=site.listed.site) if (site := found.site_of(each.url)) else each for each in report.results
    )
    sites = tuple(SearchedSite(s.listed.site, not s.has_failed, s.listed.whole, s.listed.problem) for s in found.sites)
    return replace(report, results=tuple(results), warnings=tuple(warnings), unlisted=found.unlisted, sites=sites)
