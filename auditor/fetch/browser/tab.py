"""Opens a page in a tab, in which it can be scrolled and captured again and again until its time is up."""

import asyncio
import json
import re
import time
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager, closing, suppress
from dataclasses import asdict, replace
from typing import Any

from playwright.async_api import Browser, BrowserContext, Error

from auditor.fetch.browser.browsers import Browsers
from auditor.fetch.browser.capture import DomCapture, FrameReader, PageReader, SnapshotBuilder, reveal_closed_roots
from auditor.fetch.browser.clock import Clock
from auditor.fetch.browser.guard import Guard
from auditor.fetch.browser.images import ImageLoader
from auditor.fetch.browser.navigation import Navigation
from auditor.fetch.browser.pages import Listeners, open_page
from auditor.fetch.browser.pressing import Hands
from auditor.fetch.browser.screens import Screens, loading_on
from auditor.fetch.browser.storage import values_after_visit, values_before_visit
from auditor.fetch.profiles import Profile, State
from auditor.fetch.request import PageRequest
from auditor.fetch.secrets import Secrets
from auditor.model.document import Document
from auditor.model.evidence import Screenshot, ScreenshotRequest
from auditor.model.observations import Answer
from auditor.model.settings import BrowserChoice
from auditor.model.snapshot import FetchError, Reason, Resource, ResourceType, Snapshot, Step

_NAVIGATED = re.compile(r"context was destroyed|navigat|__auditor is not defined|Cannot find context")
_VISIBLE_LINKS = """[...document.links]
  .filter((link) => link.checkVisibility({ visibilityProperty: true }) && !link.closest("#comments, .comments"))
  .map((link) => link.href)
  .join(" ")"""
_MOMENT = 0.05
_AT_ONCE = Step("stay", 0)
_A_LITTLE_LATER = Step("stay", 1)
_MARKUP_SECONDS = 5
_LONGEST_PAUSE = 3  # Seconds for which the page script may wait before it answers.
_SCREENSHOT_SECONDS = 10  # The view's own time limit has been lifted by then.
_JPEG_QUALITY = 50  # Text is still sharp, and a picture takes about 50 kB.
_OPENING_SECONDS = 20  # An empty tab opens in far less, even on a busy machine.


class Tab:
    def __init__(self, navigation: Navigation, guard: Guard, request: PageRequest, time_limit: asyncio.Timeout) -> None:
        self.navigation, self.guard = navigation, guard
        self.clock = Clock(navigation, guard, request.timeout)
        self.hands = Hands(guard, self.clock)
        self.screens = Screens(navigation, self.clock, self.hands, request.screen)
        self._request, self._time_limit = request, time_limit
        self._candidates = request.rules_at(navigation.url)
        self._reader = PageReader(self.clock, self._candidates)
        self._builder = SnapshotBuilder(navigation, request.url)
        self._searched_for_roots: object = None
        self._is_thread = False

    @property
    def pending(self) -> Collection[Resource]:
        return frozenset(self.navigation.network.pending.values())

    @property
    def is_frozen(self) -> bool:
        """Whether the page script has owed us an answer for a quarter of the time limit."""
        overdue = time.monotonic() - self.clock.asked_at - _LONGEST_PAUSE if self.clock.asked_at else 0
        return overdue > self._request.timeout / 4 and not self.navigation.is_leaving

    async def capture(self, step: Step = _AT_ONCE, **options: bool) -> DomCapture | None:
        """Takes one step and captures the page. Returns None if the tab went on to another document."""
        try:
            capture = await self._reader.read(step, **options)
            self._is_thread = capture is not None and capture.rules.is_one_of_many
        except Error as error:
            if not _NAVIGATED.search(error.message) or self.navigation.page.is_closed():
                raise
            await asyncio.sleep(_MOMENT)
            capture = None
        self.navigation.refuse_faults()
        return None if self.navigation.is_error_page else capture

    async def snapshot(self, capture: DomCapture) -> Snapshot:
        return self._described(await self._builder.build(capture))

    async def thorough_snapshot(self, capture: DomCapture) -> Snapshot:
        """Adds the frames' text to a snapshot, and placeholders in empty elements if a request did not arrive."""
        network, main_frame, html = self.navigation.network, self.navigation.page.main_frame, capture.html
        if any(each.resource.type is ResourceType.DATA for each in network.unloaded_in(main_frame)):
            html = html.replace("<slot data-empty>", '<slot data-placeholder="empty">')
        frames = FrameReader(network)
        html = await frames.fill(main_frame, html)
        return self._described(await self._builder.build(replace(capture, html=html), tuple(frames.unloaded)))

    def _described(self, snapshot: Snapshot) -> Snapshot:
        return self._request.saved.describe(snapshot) if self._request.saved else snapshot

    def snapshot_of_status(self) -> Snapshot:
        """Returns an empty snapshot, for an error status that came with no page."""
        return Snapshot(Document(), self.navigation.status, self.navigation.url, self._candidates[-1].platform.name)

    async def snapshot_at_rest(self) -> Snapshot:
        """Waits until the page has loaded and its requests are answered. It serves callers that have no source."""
        while not self.navigation.is_error_page:
            await self.navigation.wait_for_document(seconds=1)
            step = _A_LITTLE_LATER if self.navigation.status < 400 else _AT_ONCE
            if (capture := await self.capture(step)) and not capture.state.is_parsing:
                self.navigation.refuse_unavailable()
                return await self.snapshot(capture)
            await asyncio.sleep(_MOMENT)
        return self.snapshot_of_status()

    async def reveal_closed_roots(self) -> bool:
        """Makes the document's closed shadow roots readable, and returns whether it had any not seen before."""
        response, searched = self.navigation.response, self._searched_for_roots
        self._searched_for_roots = response
        return bool(response and response is not searched and await reveal_closed_roots(self.navigation.page, response))

    async def load_images(self, numbers: Collection[int]) -> dict[int, Answer]:
        navigation = self.navigation
        loader = ImageLoader(navigation.page, navigation.images, can_run_scripts=navigation.can_run_scripts)
        return await loader.load(numbers)

    async def markup(self) -> str:
        """Returns the HTML as it was sent and as it is now, since a script may have removed or fetched text."""
        copies = []
        # Chromium no longer has a document that the tab has left, and a frozen page answers nothing.
        with suppress(Error, TimeoutError):
            async with asyncio.timeout(_MARKUP_SECONDS):
                if response := self.navigation.response:
                    copies.append((await response.body()).decode(errors="replace"))
                copies.append(await self.navigation.page.content())
        return "\n".join(copies)

    async def visible_links(self) -> list[str]:
        """Lists the links that may lead to more of the post. A thread has none: its pages hold other posts."""
        if self._is_thread or self.navigation.is_error_page:  # Chromium's own page may still be on its way.
            return []
        links: str = await self.navigation.page.evaluate(_VISIBLE_LINKS)
        return links.split()

    async def cookies(self) -> list[Any]:
        return list(await self.navigation.page.context.cookies())

    async def stored_values(self) -> list[str]:
        """Lists the cookies and stored values that this page could know, and so could show."""
        return await values_after_visit(self.navigation.page, self._request.url)

    async def screenshot(self, request: ScreenshotRequest) -> Screenshot | None:
        """Takes a screenshot. That marks the page, which must not be read afterwards."""
        page = self.navigation.page
        with suppress(Error, TimeoutError):  # The verdict stands without it.
            async with asyncio.timeout(_SCREENSHOT_SECONDS):
                await self.screens.show_only_on(request.screen)
                clip = json.loads(await page.evaluate("each => __auditor.pointAt(each)", json.dumps(asdict(request))))
                jpeg = await page.screenshot(type="jpeg", quality=_JPEG_QUALITY, clip=clip)
            return Screenshot(jpeg, is_aimed=bool(clip))
        return None

    def lift_time_limit(self) -> None:
        """Ends the time limit, so that a slow screenshot cannot turn a view that was read into a time-out."""
        self._time_limit.reschedule(None)


@asynccontextmanager
async def open_tab(
    browsers: Browsers,
    choice: BrowserChoice,
    request: PageRequest,
    profile: Profile | None,
    state: State | None,
    secrets: Secrets,
) -> AsyncIterator[Tab]:
    home = await browsers.home_of(profile, choice)
    navigation = tab = None
    # Nothing is ever wiped in the user's browser.
    if isinstance(home, Browser) and not profile and not choice.cdp and not request.saved:
        opening = browsers.stranger_pages.open(home, request.url)
    else:
        opening = _guarded_page(home, state)
    try:
        async with asyncio.timeout(request.timeout) as time_limit, opening as guard, guard.visit():
            with closing(Listeners(page := guard.page)) as listeners:
                navigation = Navigation(page, listeners, guard.withheld)
                listeners.on("load", lambda _: request.on_load() if navigation.response else None)
                if profile:  # A cookie that the reply replaces may still stand in its text.
                    secrets.add(await values_before_visit(page, request.url))
                if request.saved:
                    await request.saved.serve_in(page)
                async with loading_on(page, request.screen):
                    await navigation.go(request.url)
                yield (tab := Tab(navigation, guard, request, time_limit))
            time_limit.reschedule(None)  # Putting the tab away is no part of reading the page.
    except TimeoutError:
        if tab and tab.is_frozen and not tab.navigation.has_crashed:
            detail = "A script on the page never finishes, so the page cannot be read. Check it in a browser."
            raise FetchError(Reason.FROZEN, detail) from None
        detail = f"The page did not finish loading within {request.timeout:g} s. Raise --timeout, or try again later."
        raise FetchError(Reason.TIMEOUT, detail) from None
    except Error:
        if state and not navigation and not await _can_open(home, state) and await _can_open(home, None):
            detail = "The browser rejects a cookie in the profile. Make it again with `auditor login`."
            raise FetchError(Reason.PROFILE_UNUSABLE, detail) from None
        detail = "The tab or the browser crashed. Check the page in a browser, and the machine's memory."
        raise FetchError(Reason.CRASHED, detail) from None


@asynccontextmanager
async def _guarded_page(home: Browser | BrowserContext, state: State | None) -> AsyncIterator[Guard]:
    async with open_page(home, state) as page:
        yield Guard(page)


async def _can_open(home: Browser | BrowserContext, state: State | None) -> bool:
    with suppress(Error, TimeoutError):
        async with asyncio.timeout(_OPENING_SECONDS), open_page(home, state):
            return True
    return False
