"""Audits a whole calendar, many publications at once."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import AsyncExitStack
from dataclasses import replace

from auditor.auditing.context import RunContext
from auditor.auditing.drafts_and_copies import is_live
from auditor.auditing.neighbours import Neighbours
from auditor.auditing.post import PostAudit
from auditor.auditing.redaction import redacted
from auditor.calendar.due import is_future
from auditor.calendar.loader import Calendar
from auditor.errors import internal_error
from auditor.fetch.fetchers import Fetchers
from auditor.fetch.host_limiter import HostLimiter
from auditor.model.publication import Publication
from auditor.model.results import Report, Result, Skipped
from auditor.model.settings import Settings
from auditor.model.snapshot import FetchFailure, Reason

_FIRST_PAUSE, _LONGEST_PAUSE = 1.0, 15.0
_NOT_MENDED_BY_WAITING = (Reason.SOURCE_UNREADABLE, Reason.NO_BROWSER, Reason.NO_PROFILE, Reason.PROFILE_UNUSABLE)
INTERRUPTED = FetchFailure(Reason.INTERRUPTED, "The run was stopped before this post was read. Run it again.")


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
