"""Audits a calendar: looks for its posts on its sites, if it has any, and then audits many posts at once."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from auditor.auditing.judge import is_live
from auditor.auditing.known_faults import KnownFaults
from auditor.auditing.neighbours import Neighbours
from auditor.auditing.post import PostAudit, not_published, unobserved
from auditor.auditing.redaction import redacted
from auditor.auditing.view import RunContext
from auditor.calendar.accepted_file import AcceptedFile
from auditor.calendar.loader import Calendar
from auditor.calendar.own_keys import is_future
from auditor.errors import internal_error
from auditor.fetch.fetchers import Fetchers
from auditor.fetch.pacing import HostLimiter
from auditor.model.publication import Publication
from auditor.model.results import Report, Result, SearchedSite, Skipped
from auditor.model.settings import Settings
from auditor.model.snapshot import FetchFailure, Reason

if TYPE_CHECKING:
    from auditor.discovery.search import Target
    from auditor.discovery.search_result import Places

_IN_NO_CALENDAR = FetchFailure(
    Reason.POST_NOT_LOCATED, "This source is new, and no calendar lists it. Add it to one, or pass --site."
)

_FIRST_PAUSE, _LONGEST_PAUSE = 1.0, 15.0
_NOT_MENDED_BY_WAITING = (Reason.SOURCE_UNREADABLE, Reason.NO_BROWSER, Reason.NO_PROFILE, Reason.PROFILE_UNUSABLE)
INTERRUPTED = FetchFailure(Reason.INTERRUPTED, "The run was stopped before this post was read. Run it again.")


@dataclass(frozen=True)
class Look:
    """An audit's report, with what is needed to look at one of its posts again."""

    report: Report
    audited: tuple[Publication, ...]  # Each has the address and the position of its result.
    places: "Places | None"  # What the search of the sites found, if there was one.


@dataclass
class Audit:
    """`calendar` has every post, even if only some are audited, so that no other post's page is taken for theirs."""

    calendar: Calendar
    settings: Settings
    memory_file: Path | None = None
    on_page: Callable[[], None] = lambda: None
    on_result: Callable[[Result], None] = lambda _: None
    stop: asyncio.Event = field(default_factory=asyncio.Event)
    only_addresses: bool = False  # Each chosen post is audited at its `url`, and not on its other sites.
    audited: tuple[Publication, ...] = field(default=(), init=False)  # This and the next are as in `Look`.
    places: "Places | None" = field(default=None, init=False)
    _accepted: AcceptedFile = field(init=False)

    async def run(self, chosen: Calendar | None = None) -> Report:
        chosen = chosen or self.calendar
        self._accepted = AcceptedFile(self.calendar.folder)
        if not chosen.every_site or not chosen.publications:
            return await self._audit_listed(chosen, _IN_NO_CALENDAR)
        from auditor.discovery.search import open_targets, own_hosts, pointed_at_builds  # Most runs have no site.

        async with AsyncExitStack() as servers:
            targets = await servers.enter_async_context(open_targets(self.calendar.every_site))
            whole, chosen = (pointed_at_builds(each, targets) for each in (self.calendar, chosen))
            deadline = time.monotonic() + self.settings.wait
            searching = asyncio.ensure_future(self._search(whole, chosen, targets, deadline))
            stopped = asyncio.ensure_future(self.stop.wait())
            servers.callback(stopped.cancel)
            servers.callback(searching.cancel)
            await asyncio.wait([searching, stopped], return_when=asyncio.FIRST_COMPLETED)
            if not searching.done():
                searching.cancel()
                await asyncio.wait([searching])
                return await self._audit_listed(chosen, INTERRUPTED)
            settings = replace(
                self.settings,
                wait=max(deadline - time.monotonic(), 0),
                is_preview=self.settings.is_preview or any(target.built for target in targets),
                own_hosts=own_hosts(targets),
            )
            return await self._audit_placed(whole, chosen, searching.result(), settings)

    async def _search(self, whole: Calendar, chosen: Calendar, targets: list["Target"], deadline: float) -> "Places":
        """With --wait, a post that a deployment has yet to bring is looked for again."""
        from auditor.auditing.planning import Placer, Unplaced
        from auditor.discovery.search import Search

        search, pause = Search(whole, self.settings, self.memory_file, self.on_page), _FIRST_PAUSE
        while True:
            places = await search.run(targets, chosen.publications)
            placed = map(Placer(whole, places).place, chosen.publications)
            is_any_missing = any(isinstance(outcome, Unplaced) for outcomes in placed for outcome in outcomes)
            remaining = deadline - time.monotonic()
            if remaining <= 0 or not is_any_missing or self.only_addresses or all(each.built for each in targets):
                return places
            await asyncio.sleep(min(pause, remaining))
            pause = min(2 * pause, _LONGEST_PAUSE)

    async def _audit_placed(self, whole: Calendar, chosen: Calendar, places: "Places", settings: Settings) -> Report:
        from auditor.auditing.planning import Placer, Unplaced

        self.places = places
        known, placer = KnownFaults(whole, self._accepted, settings), Placer(whole, places)
        wanted = set() if self.only_addresses else {each.position for each in chosen.publications}
        # Positions are counted over the whole calendar, so that the shards of one run agree on them.
        outcomes = [(each.position in wanted, found) for each in whole.publications for found in placer.place(each)]
        publications = list(map(placer.at_its_address, chosen.publications)) if self.only_addresses else []
        results: list[Result] = []
        skipped = dict.fromkeys(chosen.skipped)
        for position, outcome in ((at, outcome) for at, (is_wanted, outcome) in enumerate(outcomes) if is_wanted):
            if isinstance(outcome, Skipped):
                skipped[outcome] = None
            elif isinstance(outcome, Unplaced):
                post = known.attached(replace(outcome.publication, position=position))
                failure, notes = outcome.failure, [outcome.why_expected] if outcome.why_expected else []
                result = unobserved(post, failure, notes) if failure else not_published(post, outcome.sites, notes)
                results.append(replace(result, site=None if outcome.sites[1:] else post.url))
            else:
                publications.append(replace(outcome, position=position))
        placed = replace(chosen, publications=tuple(publications), skipped=tuple(skipped))
        all_posts = [outcome for _, outcome in outcomes if isinstance(outcome, Publication)]
        report = await self._run(placed, all_posts, settings, known)
        report = replace(report, results=tuple(_with_site(result, places) for result in report.results))
        report = replace(
            _joined(report, results),
            warnings=(*report.warnings, *places.problems, *places.cache_warnings, *_uncovered(whole, places)),
            unlisted=places.unlisted,
            sites=tuple(
                SearchedSite(each.listed.site, not each.has_failed, each.listed.whole, each.listed.problem)
                for each in places.sites
            ),
        )
        return known.noted(report, has_every_post=self._has_every_post(chosen))

    async def _audit_listed(self, chosen: Calendar, failure: FetchFailure) -> Report:
        """Audits the posts that have an address. Any other is unobserved, for the given reason."""
        known = KnownFaults(self.calendar, self._accepted, self.settings)
        listed = replace(chosen, publications=tuple(each for each in chosen.publications if each.url))
        report = await self._run(listed, self.calendar.publications, self.settings, known)
        report = _joined(report, [unobserved(each, failure) for each in chosen.publications if not each.url])
        return known.noted(report, has_every_post=self._has_every_post(chosen))

    async def _run(
        self, calendar: Calendar, all_posts: Sequence[Publication], settings: Settings, known: KnownFaults
    ) -> Report:
        self.audited = calendar.publications
        calendar = replace(calendar, publications=tuple(map(known.attached, calendar.publications)))
        return await run_audit(calendar, settings, all_posts=all_posts, on_result=self.on_result, stop=self.stop)

    def _has_every_post(self, chosen: Calendar) -> bool:
        return chosen.has_every_post and len(chosen.publications) == len(self.calendar.publications)


def _with_site(result: Result, places: "Places") -> Result:
    site = places.site_of(result.url)
    return replace(result, site=site.listed.site) if site else result


def _uncovered(calendar: Calendar, places: "Places") -> Iterator[str]:
    if calendar.path and not calendar.sources and places.unlisted:
        yield f"{calendar.path} covers only some of the site's posts. To audit them all, add `sources: FOLDER` to it."


def _joined(report: Report, results: Sequence[Result]) -> Report:
    return replace(report, results=tuple(sorted((*report.results, *results), key=lambda result: result.position)))


async def run_audit(
    calendar: Calendar,
    settings: Settings,
    *,
    all_posts: Iterable[Publication] = (),
    on_result: Callable[[Result], None] = lambda _: None,
    stop: asyncio.Event | None = None,
) -> Report:
    """Once `stop` is set, what is finished is reported and the rest is unobserved.

    `all_posts` is the calendar before any was chosen from it. A site's template is learnt from those.
    """
    settings = replace(settings, site_browsers=calendar.browsers)
    results: dict[int, Result] = {}
    not_yet: dict[int, Skipped] = {}  # Future posts are looked at only in case they are live already.
    limiter = HostLimiter(settings.jobs, settings.per_host, settings.own_hosts)
    deadline = time.monotonic() + settings.wait

    # A post that has asked for a link queues again. With a thousand ahead of it, all would wait in memory.
    under_way: defaultdict[str, asyncio.Semaphore] = defaultdict(lambda: asyncio.Semaphore(2 * settings.jobs))

    async def inspect(run: RunContext, publication: Publication) -> Result:
        async with under_way[publication.host], limiter.take(publication.host) as slot:
            try:
                return await PostAudit(run, publication).result(slot)
            except Exception as error:  # No page may spoil the others, even through a fault of ours.
                failure = FetchFailure(Reason.INTERNAL_ERROR, internal_error(error))
                return PostAudit(run, publication).unobserved(failure)

    async def audit(run: RunContext, publication: Publication) -> None:
        pause = _FIRST_PAUSE
        while True:
            result = await inspect(run, publication)
            if is_future(publication.date) and not is_live(result.views):
                not_yet[publication.position] = _scheduled(result)
                return
            results[publication.position] = result
            remaining = deadline - time.monotonic()
            if remaining <= 0 or not _is_worth_waiting_for(result):
                break
            await asyncio.sleep(min(pause, remaining))
            pause = min(1.5 * pause, _LONGEST_PAUSE)
        on_result(redacted(replace(result, _recording=None), publication, run.secrets))

    async with AsyncExitStack() as cleanup:
        profiles = settings.profiles or calendar.folder / "profiles"
        fetchers = Fetchers(settings, cleanup)
        all_posts = [replace(each, via=settings.via) for each in all_posts] if settings.via else all_posts
        neighbours = Neighbours(all_posts, fetchers, calendar.platforms, settings.timeout)
        run = RunContext(settings, calendar.platforms, profiles, fetchers, neighbours)
        run.learn_stored_secrets(calendar.publications)
        await _until_done_or_stopped([asyncio.create_task(audit(run, each)) for each in calendar.publications], stop)
    due = [each for each in calendar.publications if each.position not in not_yet]
    in_order = [results.get(each.position) or PostAudit(run, each).unobserved(INTERRUPTED) for each in due]
    judged = zip(in_order, due, strict=True)
    return Report(
        results=tuple(redacted(result, publication, run.secrets) for result, publication in judged),
        skipped=(*calendar.skipped, *dict.fromkeys(not_yet[position] for position in sorted(not_yet))),
        warnings=(*calendar.warnings, *run.warnings.values()),
        with_links=settings.links,
        calendar=str(calendar.path) if calendar.path else None,
    )


def _scheduled(result: Result) -> Skipped:
    was_seen = "anonymous" in result.views and result.views["anonymous"].observed
    return Skipped(result.id, "future", result.source, None if was_seen else "whether it is live was not seen")


async def _until_done_or_stopped(tasks: list[asyncio.Task[None]], stop: asyncio.Event | None) -> None:
    everything = asyncio.gather(*tasks, return_exceptions=True)
    stopped = asyncio.ensure_future((stop or asyncio.Event()).wait())
    try:
        await asyncio.wait([everything, stopped], return_when=asyncio.FIRST_COMPLETED)  # type: ignore[type-var]
    finally:
        for task in (stopped, *tasks):
            task.cancel()
        await everything


def _is_worth_waiting_for(result: Result) -> bool:
    return not result.ok and not all(
        view.reason in _NOT_MENDED_BY_WAITING or (view.observed and result.verdict == "unobserved")
        for view in result.views.values()
    )
