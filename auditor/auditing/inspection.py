"""One publication, from its source to its result."""

import asyncio
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cache
from pathlib import Path

from auditor.align.post import Expected
from auditor.auditing import sign_in
from auditor.auditing.observers import Observers
from auditor.auditing.retries import with_retries
from auditor.auditing.verdict import assess, decide, doubt_sign_in, is_ok
from auditor.checks.comparison import Comparison, compare
from auditor.checks.side_by_side import side_by_side
from auditor.errors import InputError
from auditor.fetch import profiles
from auditor.fetch.brief import Brief, Sight
from auditor.fetch.host_limiter import Slot
from auditor.model.findings import Severity
from auditor.model.publication import Access, Publication, Via, Views
from auditor.model.results import Evidence, Result, State, View, unobserved_view
from auditor.model.settings import Settings
from auditor.model.snapshot import FetchError, FetchFailure, Reason, Sign, Snapshot
from auditor.platforms.registry import GENERIC, Platforms
from auditor.sources.source import Source, read_source


@dataclass(frozen=True)
class Run:
    """What the inspections of one run share."""

    settings: Settings
    platforms: Platforms
    profiles: Path
    observers: Observers
    warnings: dict[str, str] = field(default_factory=dict)  # By subject, so that each is given once.


class Inspection:
    def __init__(self, run: Run, publication: Publication) -> None:
        self._run, self._publication = run, publication
        known = run.platforms.known_for(publication)
        self._platform = known.name if known else None
        self._source: Source | None = None
        self._profile = publication.profile
        self._asked = run.settings.views or publication.views

    async def result(self, slot: Slot) -> Result:
        try:
            self._source = source = await asyncio.to_thread(self._read_source)
            return self._conclude(await self._views(self._brief(source), slot))
        except InputError as error:
            return self.unobserved(FetchFailure(Reason.SOURCE_UNREADABLE, str(error)))

    def unobserved(self, unseen: FetchFailure) -> Result:
        views = {"signed_in": unobserved_view(unseen)} if self._needs_sign_in else {}
        return self._conclude(
            views | ({} if self._asked is Views.SIGNED_IN else {"anonymous": unobserved_view(unseen)})
        )

    @property
    def _needs_sign_in(self) -> bool:
        if self._asked:
            return self._asked is not Views.ANONYMOUS
        return bool(self._publication.profile) or self._publication.access is Access.RESTRICTED

    def _read_source(self) -> Source:
        source = read_source(self._publication)
        source.document(renders_markdown=self._run.platforms.by_name[self._platform or GENERIC].markdown)
        return source

    def _brief(self, source: Source) -> Brief:
        publication, settings = self._publication, self._run.settings

        @cache
        def expected_on(name: str, *, has_title: bool) -> Expected:
            platform = self._run.platforms.by_name[name]
            document = source.document(renders_markdown=platform.markdown)
            return Expected(
                document,
                source.title if has_title else None,
                source.title_line,
                platform.unrendered,
                source.front_matter,
                publication.access,
            )

        def compare_with_source(seen: Snapshot) -> Comparison:
            return compare(expected_on(seen.platform, has_title=Sign.UNTITLED not in seen.signs), seen)

        def is_whole(comparison: Comparison) -> bool:
            return all(not {each.id, each.kind}.isdisjoint(publication.accept) for each, *_ in comparison.awaited)

        return Brief(
            url=publication.url,
            candidates=self._run.platforms.candidates(publication),
            compare=lambda seen: asyncio.to_thread(compare_with_source, seen),
            is_whole=is_whole,
            known_text=f"{source.text} {source.title} {publication.url}",
            timeout=settings.timeout,
            wants_screenshot=settings.keeps_evidence,
        )

    async def _views(self, brief: Brief, slot: Slot) -> dict[str, View]:
        """The stranger goes first: the page may tell the platform, and the platform names the profile."""
        publication = self._publication
        stranger = None if self._asked is Views.SIGNED_IN else await self._as_stranger(brief, slot)
        views = {"anonymous": stranger} if stranger else {}
        if self._asked is Views.ANONYMOUS or (publication.via is Via.API and not self._needs_sign_in):
            return views
        profile = self._find_profile()
        if not (profile or stranger or self._platform or publication.profile) and any(
            self._run.profiles.glob("*.json")
        ):
            stranger = await self._as_stranger(brief, slot)
            profile = self._find_profile()
        if profile:
            self._profile = profile.name
            return {"signed_in": await self._as_author(brief, slot, profile, stranger)} | views
        if self._needs_sign_in:
            missing = sign_in.no_profile(publication, self._platform or GENERIC, self._run.profiles)
            return {"signed_in": unobserved_view(missing)} | views
        return views

    def _find_profile(self) -> profiles.Profile | None:
        return sign_in.profile_for(
            self._publication, self._platform or GENERIC, self._run.profiles, self._run.settings.cdp
        )

    async def _as_stranger(self, brief: Brief, slot: Slot) -> View:
        observers = self._run.observers
        observe = observers.with_api if self._publication.via is Via.API else observers.with_browser
        return self._view(await with_retries(lambda: observe(brief), slot), is_stranger=True)

    async def _as_author(self, brief: Brief, slot: Slot, profile: profiles.Profile, stranger: View | None) -> View:
        publication, state = self._publication, None

        async def look() -> Sight:
            nonlocal state  # Read at each look, since another may just have renewed it.
            if isinstance(profile, profiles.StateProfile):
                state = sign_in.usable_state(profile, publication.url, self._run.warnings)
            return await self._run.observers.with_browser(brief, profile, state)

        sight = await with_retries(look, slot)
        view = self._view(sight, is_stranger=False)
        if isinstance(sight, FetchFailure):
            return view
        signs = sight.seen.signs
        is_in_doubt = view.state in (State.SHORT, State.ABSENT) and Sign.SIGNED_IN not in signs
        if not stranger and is_in_doubt and publication.access is Access.RESTRICTED:
            stranger = await self._as_stranger(brief, slot)  # Only to tell an expired profile from a loss.
        if why := doubt_sign_in(view, signs, stranger, publication.access):
            return unobserved_view(sign_in.signed_out(profile, publication.url, why))
        if state and isinstance(profile, profiles.StateProfile) and view.observed and not is_in_doubt:
            await self._save_renewed(profile, state, sight)
        return view

    async def _save_renewed(self, profile: profiles.StateProfile, before: profiles.State, sight: Sight) -> None:
        try:
            await asyncio.to_thread(profiles.save_renewed, profile, before, sight.cookies, self._publication.url)
        except (OSError, FetchError):
            warning = f"Renewed cookies could not be saved to {profile.path}. Make it and its folder writable."
            self._run.warnings[str(profile.path)] = warning

    def _view(self, sight: Sight | FetchFailure, *, is_stranger: bool) -> View:
        if isinstance(sight, FetchFailure):
            return unobserved_view(sight)
        if not self._platform and sight.seen.platform != GENERIC:
            self._platform = sight.seen.platform
        view = assess(sight.seen, sight.comparison, self._publication, is_stranger=is_stranger)
        if self._run.settings.keeps_evidence and any(each.severity is not Severity.INFO for each in view.findings):
            return replace(
                view,
                _evidence=Evidence(
                    side_by_side(sight.comparison.post.alignment, (each.loss for each in sight.comparison.found)),
                    sight.screenshot,
                ),
            )
        return view

    def _conclude(self, views: dict[str, View]) -> Result:
        publication = self._publication
        verdict = decide(views.get("signed_in"), views.get("anonymous"), publication.access)
        return Result(
            id=publication.id,
            url=publication.url,
            position=publication.position,
            source=publication.source,
            source_sha256=self._source.sha256 if self._source else None,
            platform=self._platform or GENERIC,
            access=publication.access,
            via=publication.via,
            profile=self._profile,
            verdict=verdict,
            ok=is_ok(verdict, list(views.values()), strict=self._run.settings.strict),
            checked_at=datetime.now().astimezone().replace(microsecond=0),
            views=views,
        )
