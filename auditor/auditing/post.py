"""Takes one publication from its source to its result."""

import asyncio
import os
import shlex
import sys
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import TYPE_CHECKING

from auditor.auditing.acceptance import accepts_absence
from auditor.auditing.judge import Judge
from auditor.auditing.planning import MissingPost
from auditor.auditing.sign_in import ViewPlan, no_profile, plan_views, signed_out
from auditor.auditing.verdict import doubt_sign_in
from auditor.auditing.view import Observation, RunContext, SignIn, Viewer
from auditor.errors import InputError
from auditor.fetch import profiles
from auditor.fetch.pacing import Slot
from auditor.history.store import had_wall
from auditor.model.publication import Access, Publication, Via
from auditor.model.results import Result, State, Verdict, View, unobserved_view
from auditor.model.settings import Settings
from auditor.model.snapshot import TRY_ANOTHER_BROWSER, FetchError, FetchFailure, Reason, Sign
from auditor.platform_files import GENERIC
from auditor.platforms.client import api_readers
from auditor.sources.source import Source, read_source
from auditor.urls import host_key

if TYPE_CHECKING:
    from auditor.auditing.copies.reading import Copies

_ENDPOINT = "http://127.0.0.1:9222"


class PostAudit:
    def __init__(self, run: RunContext, publication: Publication) -> None:
        known = run.platforms.known_for(publication)
        if run.settings.via:
            publication = replace(publication, via=run.settings.via)
        elif known and known.via is Via.API and not publication.part_urls and publication.via is not Via.FEED:
            publication = replace(publication, via=Via.API)
        self._run, self._publication = run, publication
        self._platform = known.name if known else None
        self._source: Source | None = None
        self._profile_name = publication.profile
        self._expects_wall = False
        self._find_profile = partial(profiles.find_profile, folder=run.profiles)

    async def result(self, slot: Slot, copies: "Copies") -> Result:
        try:
            if self._publication.via is Via.BROWSER and self._plan().anonymous:
                self._run.fetchers.start_browser(self._publication.url)  # It takes longer than reading the source.
            self._source = source = await asyncio.to_thread(self._read_source)
            publication = await asyncio.to_thread(self._with_history)
            judge = Judge(publication, source, self._run.platforms.by_name, self._run.settings)
            self._expects_wall = bool(await asyncio.to_thread(judge.why_wall_is_expected))
            is_by_feed = publication.via is Via.FEED
            observations = {} if is_by_feed else await self._observe(Viewer(self._run, judge, slot))
            # The author's page may announce a private feed, and the check of a file asks nobody.
            if is_by_feed or ("anonymous" in observations and not publication.saved):
                slot.release()
                observations |= await copies.of(judge, self._platform or GENERIC, observations.get("anonymous"))
        except InputError as error:
            return self.unobserved(FetchFailure(Reason.SOURCE_UNREADABLE, str(error)))
        views = {name: self._with_remedy(seen.view, name) for name, seen in observations.items()}
        result = judge.concluded(self._result(views))
        recorded = {name: seen.recorded for name, seen in observations.items() if seen.recorded}
        return replace(result, _recording=judge.record_post(recorded)) if recorded else result

    def unobserved(self, failure: FetchFailure) -> Result:
        if self._publication.via is Via.FEED:
            return self._result({"feed": unobserved_view(failure)})
        plan = self._plan()
        planned = {"signed_in": plan.signed_in, "anonymous": plan.anonymous}
        return self._result({name: unobserved_view(failure) for name in planned if planned[name]})

    def _plan(self) -> ViewPlan:
        return plan_views(self._publication, self._run.settings, self._platform, self._find_profile)

    def _read_source(self) -> Source:
        source = read_source(self._publication)
        source.document(renders_markdown=self._run.platforms.by_name[self._platform or GENERIC].markdown)
        return source

    def _with_history(self) -> Publication:
        publication, history = self._publication, self._run.settings.history
        if not history or publication.access is Access.PUBLIC:
            return publication
        return replace(publication, had_wall=had_wall(history, publication.id, publication.url))

    async def _observe(self, viewer: Viewer) -> dict[str, Observation]:
        """Gets each planned view. The stranger's goes first, since it may tell the platform and so the profile."""
        plan, stranger = self._plan(), None
        may_find_profile = plan.needs_platform and self._run.has_platform_profiles
        if plan.anonymous or may_find_profile:
            stranger = await self._as_stranger(viewer, is_last=not (plan.profile or may_find_profile))
            if self._plan().needs_platform and plan.signed_in and not stranger.view.coverage:
                self._platform = await asyncio.to_thread(self._platform_by_cookies)
            plan = self._plan()
        views = {"anonymous": stranger} if stranger and plan.anonymous else {}
        if plan.profile:
            self._profile_name = plan.profile.name
            return {"signed_in": await self._as_author(viewer, SignIn(plan.profile), stranger)} | views
        if plan.signed_in:
            missing = no_profile(self._publication, self._platform or GENERIC, self._run.profiles)
            return {"signed_in": Observation(unobserved_view(missing))} | views
        return views

    async def _as_stranger(self, viewer: Viewer, *, is_last: bool = True) -> Observation:
        observation = await viewer.view(is_last=is_last)
        if observation.snapshot:
            self._learn_platform(observation.snapshot.platform)
        return observation

    async def _as_author(self, viewer: Viewer, sign_in: SignIn, stranger: Observation | None) -> Observation:
        publication, observation = self._publication, await viewer.view(sign_in)
        view, snapshot = observation.view, observation.snapshot
        if not snapshot:
            return observation
        self._learn_platform(snapshot.platform)
        is_in_doubt = view.state in (State.SHORT, State.ABSENT) and Sign.SIGNED_IN not in snapshot.signs
        if not stranger and is_in_doubt and publication.access is Access.RESTRICTED:
            stranger = await self._as_stranger(viewer)  # This view only tells an expired profile from a loss.
        other = stranger.view if stranger else None
        if why := doubt_sign_in(view, snapshot.signs, other, publication.access, expects_wall=self._expects_wall):
            return Observation(unobserved_view(signed_out(sign_in.profile, publication.url, why)))
        if view.observed and not is_in_doubt:
            await self._save_renewed(sign_in)
        return observation

    def _learn_platform(self, name: str) -> None:
        if name != GENERIC:
            self._platform = self._platform or name

    def _platform_by_cookies(self) -> str | None:
        """Names the only platform whose profile is signed in to the site, since an error page seldom tells it."""
        found = map(self._find_profile, self._run.platforms.by_name)
        names = [each.name for each in found if each and profiles.has_cookies_for(each, self._publication.url)]
        return names[0] if len(names) == 1 else None

    async def _save_renewed(self, sign_in: SignIn) -> None:
        profile, before = sign_in.profile, sign_in.state
        if not before or not isinstance(profile, profiles.StateProfile):
            return
        try:
            await asyncio.to_thread(profiles.save_renewed, profile, before, sign_in.cookies, self._publication.url)
        except (OSError, FetchError):
            warning = f"Renewed cookies could not be saved to {profile.path}. Make it and its folder writable."
            self._run.warnings[str(profile.path)] = warning

    def _with_remedy(self, view: View, name: str) -> View:
        if not view.detail or TRY_ANOTHER_BROWSER not in view.detail:
            return view
        remedy = _remedy(self._publication, self._platform, self._run.settings, is_stranger=name == "anonymous")
        return replace(view, detail=view.detail.replace(TRY_ANOTHER_BROWSER, remedy))

    def _result(self, views: dict[str, View]) -> Result:
        result = _unobserved_result(self._publication, self._source, views)
        return replace(result, platform=self._platform or GENERIC, profile=self._profile_name)


def result_of_missing(missing: MissingPost, publication: Publication) -> Result:
    """Makes the result of a post for which no page is known. `publication` has its accepted faults."""
    source, notes = None, (missing.why_expected,) if missing.why_expected else ()
    with suppress(InputError):  # The view says so, if that is why the post was not found.
        source = read_source(publication)
    sites = " and ".join(missing.sites)
    listed = f"Every page of {sites} was listed, and none shows this post."
    if missing.is_by_address:
        listed = f"No page that was found on {sites} shows this post, and its usual address has no page."
    view = View(state=State.ABSENT, notes=(listed, *notes))
    view = replace(unobserved_view(missing.failure), notes=notes) if missing.failure else view
    result = _unobserved_result(publication, source, {"anonymous": view})
    result = replace(result, site=publication.url if len(missing.sites) == 1 else None)
    if missing.failure:
        return result
    return replace(result, verdict=Verdict.NOT_PUBLISHED, ok=accepts_absence(publication))


def _unobserved_result(publication: Publication, source: Source | None, views: dict[str, View]) -> Result:
    return Result(
        id=publication.id,
        url=publication.url,
        position=publication.position,
        source=publication.source,
        source_sha256=source.sha256 if source else None,
        platform=publication.platform or GENERIC,
        access=publication.access,
        via=publication.via,
        profile=publication.profile,
        verdict=Verdict.UNOBSERVED,
        ok=False,
        checked_at=datetime.now().astimezone().replace(microsecond=0),
        views=views,
        title=source.shown_title if source else None,
    )


def _remedy(post: Publication, platform: str | None, settings: Settings, *, is_stranger: bool) -> str:
    """Says what to try next when a site refuses us. The auditor never tries it unasked."""

    def how(*flags: str) -> str:
        if not settings.command:
            return f"use `{shlex.join(flags)}`"
        prefix = ("xvfb-run", "-a") if "--headed" in flags and _lacks_display() else ()
        return f"run `{shlex.join((*prefix, *settings.command, *flags))}`"

    def to_keep(browser: str) -> str:
        return f"For this site alone, put `browsers: {{{host_key(post.url)}: {browser}}}` in the calendar."

    browser = settings.browser_for(post.url)
    if is_stranger and post.via is Via.API:
        return f"To read the page in a window instead, {how('--via', 'browser', '--headed')}."
    if is_stranger and platform in api_readers() and not post.part_urls:
        return f"To read its API instead, {how('--via', 'api')}. For this post alone, give it `via: api`."
    if browser.cdp:
        remedy = "It refuses your own browser too. Open the page there yourself to see why"
        return f"{remedy}. If it opens, --signed-in reads it with your cookies." if is_stranger else f"{remedy}."
    if browser.headed:
        start = "Start your own Chrome with --remote-debugging-port=9222 and a --user-data-dir of its own"
        return f"{start}, and {how('--cdp', _ENDPOINT)}. {to_keep(_ENDPOINT)}"
    return f"Such sites often let in a browser that has a window, so {how('--headed')}. {to_keep('headed')}"


def _lacks_display() -> bool:
    return sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))
