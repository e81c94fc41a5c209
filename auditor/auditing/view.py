"""Gets one view of one publication: reads the page or the API, tries again after a passing fault, and assesses it."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from auditor.auditing.acceptance import Acceptance
from auditor.auditing.evidence import take_screenshot
from auditor.auditing.judge import Judge
from auditor.auditing.neighbours import Neighbours
from auditor.auditing.reading.afterwards import (
    needs_template,
    with_images_and_markup,
    with_links,
    with_other_pages_tags,
    with_pictures_without_file,
    with_template,
    with_witness,
)
from auditor.auditing.reading.comparer import Comparer
from auditor.auditing.reading.further_pages import PageFollower, lacks_text
from auditor.auditing.reading.load_failures import Conclusion, LoadFailures
from auditor.auditing.reading.loop import read_post
from auditor.auditing.reading.other_screens import OtherScreens
from auditor.auditing.reading.saved import read_saved
from auditor.auditing.redaction import Redactor, users_words
from auditor.auditing.sign_in import usable_state
from auditor.auditing.witness import Witnesses
from auditor.checks.earlier import additions
from auditor.checks.engine.comparison import Comparison
from auditor.fetch.fetchers import Fetchers
from auditor.fetch.pacing import Slot, with_retries
from auditor.fetch.profiles import Profile, State, StateProfile, find_profile, read_state, stored_values
from auditor.fetch.request import PageRequest
from auditor.fetch.secrets import Secrets
from auditor.history.store import earlier_page
from auditor.model.earlier import EarlierPage
from auditor.model.evidence import RecordedView
from auditor.model.observations import Adaptation, Screen
from auditor.model.publication import Publication, Via
from auditor.model.results import View, unobserved_view
from auditor.model.settings import Settings
from auditor.model.snapshot import FetchError, Snapshot
from auditor.platform_files import Platforms
from auditor.platforms.client import api_readers

if TYPE_CHECKING:
    from auditor.fetch.browser.tab import Tab

_RELOADS = 3  # A slot with few advertisements may show the same one twice.


@dataclass(frozen=True)
class RunContext:
    settings: Settings
    platforms: Platforms
    profiles: Path
    fetchers: Fetchers
    neighbours: Neighbours
    witnesses: Witnesses = field(default_factory=Witnesses)
    warnings: dict[str, str] = field(default_factory=dict)  # By subject, so that each is given once.
    other_screens: OtherScreens = field(default_factory=OtherScreens)

    @property
    def secrets(self) -> Secrets:
        """The run's one set of secrets. It grows as profiles are opened, so results are redacted at the end."""
        return self.fetchers.secrets

    def learn_stored_secrets(self, publications: Iterable[Publication]) -> None:
        """Learns all profiles' secrets, since a cache may show even a stranger a page from the author's visit."""
        for name in {*self.platforms.by_name, *filter(None, (post.profile for post in publications))}:
            if isinstance(profile := find_profile(name, self.profiles), StateProfile):
                with suppress(FetchError):  # The view that needs the profile reports it.
                    self.secrets.add(stored_values(read_state(profile)))

    @cached_property
    def has_platform_profiles(self) -> bool:
        """Whether any profile is named after a platform, and so serves the posts that name none."""
        return any(find_profile(name, self.profiles) for name in self.platforms.by_name)


@dataclass
class SignIn:
    """A profile during one view, with what the browser learns of it."""

    profile: Profile
    state: State | None = field(default=None, repr=False)  # A state profile's content before the page was opened.
    cookies: list[Any] = field(default_factory=list, repr=False)  # Its cookies afterwards.


@dataclass(frozen=True)
class Observation:
    view: View
    snapshot: Snapshot | None = None
    recorded: RecordedView | None = None


class Viewer:
    def __init__(self, run: RunContext, judge: Judge, slot: Slot) -> None:
        self._run, self._judge, self._slot = run, judge, slot
        self._publication, self._source = judge.publication, judge.source
        self._on_load: Callable[[], None] = lambda: None

    async def view(self, sign_in: SignIn | None = None, *, is_last: bool = True) -> Observation:
        """Gets the stranger's view, or with `sign_in` the author's. The last one frees the host once it has loaded."""
        self._on_load = self._slot.release_host if is_last else lambda: None
        acceptance = Acceptance.of(self._publication, is_stranger=not sign_in)
        try:
            if self._publication.saved:
                return await self._view_of_file(acceptance)
            outcome = await with_retries(
                lambda: self._read(acceptance, sign_in), self._slot, failure_in=lambda conclusion: conclusion.doubt
            )
        except FetchError as error:
            return Observation(unobserved_view(error.failure))
        outcome = await with_other_pages_tags(outcome, self._run.neighbours, self._slot, self._publication)
        outcome = await asyncio.to_thread(with_witness, outcome, self._run.witnesses.of(self._source))
        # A recording always has the template, since a later release may need it where this one does not.
        settings = self._run.settings
        if settings.records or await asyncio.to_thread(needs_template, outcome.comparison):
            outcome = await with_template(outcome, self._run.neighbours, self._slot, self._publication)
        if settings.links or self._has_own_site(outcome.comparison.post.snapshot):
            fetchers, url = self._run.fetchers, self._publication.url
            outcome = await with_links(outcome, fetchers, self._slot, url, asks_other_hosts=settings.links)
        outcome = await self._with_slots(outcome, acceptance, sign_in)
        return await asyncio.to_thread(self._observation, outcome, is_stranger=not sign_in)

    async def _with_slots(self, conclusion: Conclusion, acceptance: Acceptance, sign_in: SignIn | None) -> Conclusion:
        """Reloads a page that has new content, to learn whether that changes on each load, as an advertisement does."""
        for _ in range(_RELOADS):
            comparison, post = conclusion.comparison, conclusion.comparison.post
            if not post.snapshot.earlier or not await asyncio.to_thread(acceptance.minds, additions.CHECK, comparison):
                break
            try:
                again = await self._read(acceptance, sign_in)
            except FetchError:
                break
            slots = post.snapshot.slots | await asyncio.to_thread(additions.varying_slots, post, again.comparison.post)
            conclusion = replace(conclusion, comparison=comparison.completed_by(replace(post.snapshot, slots=slots)))
        return conclusion

    def _earlier_page(self, view: str) -> EarlierPage | None:
        """Returns the page to compare with. A copy on a platform is not compared with the page of the user's site."""
        settings, post = self._run.settings, self._publication
        if not settings.against:
            return earlier_page(settings.history, post, view) if settings.history else None
        return None if self._run.platforms.owner_of(post.url) else settings.other_pages.get((post.id, view))

    async def _view_of_file(self, acceptance: Acceptance) -> Observation:
        outcome = await read_saved(self._run, self._judge, acceptance, self._slot)
        outcome = await asyncio.to_thread(with_witness, outcome, self._run.witnesses.of(self._source))
        seen = await asyncio.to_thread(self._observation, outcome, is_stranger=True)
        return replace(seen, view=replace(seen.view, final_url=self._publication.url))

    def _has_own_site(self, snapshot: Snapshot) -> bool:
        """Tells whether the post is off a platform's own host, where most links lead to other people's pages."""
        return not snapshot.is_from_api and not self._run.platforms.owner_of(snapshot.final_url)

    def _observation(self, conclusion: Conclusion, *, is_stranger: bool) -> Observation:
        view = self._judge.view(conclusion, is_stranger=is_stranger)
        recorded = self._judge.record(conclusion) if self._run.settings.records else None
        return Observation(view, conclusion.comparison.post.snapshot, recorded)

    async def _read(self, acceptance: Acceptance, sign_in: SignIn | None) -> Conclusion:
        publication = self._publication
        links = await asyncio.to_thread(self._run.neighbours.linked_from, publication, self._source)
        earlier = await asyncio.to_thread(self._earlier_page, "signed_in" if sign_in else "anonymous")
        comparer = Comparer(self._judge.expected_of, acceptance, links, earlier)
        read_page = partial(self._read_page, comparer=comparer, sign_in=sign_in)
        follower = PageFollower(read_page, comparer, is_stranger=not sign_in)
        conclusion = await follower.follow(await read_page(publication.url), publication.part_urls, self._source.text)
        # A picture of one page would mark as lost what the other pages hold.
        return replace(conclusion, screenshot=None) if conclusion.comparison.post.snapshot.parts else conclusion

    async def _read_page(self, url: str, comparer: Comparer, sign_in: SignIn | None) -> Conclusion:
        run, publication, acceptance = self._run, replace(self._publication, url=url), comparer.acceptance
        request = PageRequest(url, partial(run.platforms.candidates, publication), run.settings.timeout, self._on_load)
        await self._slot.wait_for_host()
        if publication.via is Via.API and not sign_in:

            async def is_whole(snapshot: Snapshot) -> bool:
                return comparer.is_whole(await comparer.compare(snapshot))

            request = replace(request, source_text=self._source.text, is_whole=is_whole)
            return Conclusion(await comparer.compare(await run.fetchers.from_api(request, api_readers())))
        if sign_in and isinstance(sign_in.profile, StateProfile):
            # The file is read for each try, since another publication may just have renewed it.
            sign_in.state = usable_state(sign_in.profile, publication.url, run.warnings)
            run.secrets.add(stored_values(sign_in.state))
        async with self._read_in_tab(request, comparer, sign_in) as (tab, conclusion):
            if run.settings.keeps_pages or conclusion.comparison.post.snapshot.earlier:
                conclusion = await with_pictures_without_file(conclusion, tab)
            first, reload = conclusion.comparison, partial(self._read_on_screen, request, comparer, sign_in)
            seen, comparison = await run.other_screens.look(tab, first, reload if comparer.is_whole(first) else None)
            failures = (each.failure for each in comparison.post.snapshot.unseen_screens)
            conclusion = replace(conclusion, comparison=comparison, doubt=conclusion.doubt or next(failures, None))
            if not run.settings.keeps_evidence:
                return conclusion
            redactor = Redactor(run.secrets, partial(users_words, self._publication, self._source))
            shot = await take_screenshot(tab, seen, acceptance, redactor, is_stranger=not sign_in)
            return replace(conclusion, screenshot=shot)

    @asynccontextmanager
    async def _read_in_tab(
        self, request: PageRequest, comparer: Comparer, sign_in: SignIn | None
    ) -> AsyncIterator[tuple["Tab", Conclusion]]:
        profile, state = (sign_in.profile, sign_in.state) if sign_in else (None, None)
        if sign_in and state and request.screen is not Screen.WIDE:  # The first load may have renewed the session.
            state = {**state, "cookies": sign_in.cookies}
        async with self._run.fetchers.open_tab(request, profile, state) as tab:
            failures = LoadFailures(comparer.acceptance, self._publication.ignore_requests)
            conclusion = await read_post(tab, comparer, failures, is_stranger=not sign_in)
            links = await tab.visible_links() if lacks_text(conclusion.comparison) else ()
            tab.lift_time_limit()
            if sign_in:
                sign_in.cookies = await tab.cookies() if sign_in.state else []
                self._run.secrets.add(await tab.stored_values())
            conclusion = await with_images_and_markup(conclusion, tab, self._source, is_signed_in=bool(sign_in))
            yield tab, replace(conclusion, links=links)

    async def _read_on_screen(
        self, request: PageRequest, comparer: Comparer, sign_in: SignIn | None, screen: Screen
    ) -> tuple[Comparison, Adaptation]:
        await asyncio.sleep(self._slot.pace.seconds_held())
        async with self._read_in_tab(replace(request, screen=screen), comparer, sign_in) as (tab, conclusion):
            if unseen := conclusion.comparison.post.snapshot.unseen_screens:
                raise FetchError(unseen[0].failure.reason, unseen[0].failure.detail)
            return conclusion.comparison, tab.screens.adaptation
