"""Keeps a run's browsers and reusable tabs. A browser starts when first needed, and again after a crash or a hang."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any, TypeVar, cast

from playwright.async_api import (
    Browser,
    BrowserContext,
    CDPSession,
    Error,
    Frame,
    Page,
    Playwright,
    Request,
    async_playwright,
)

from auditor.fetch.browser import launch
from auditor.fetch.browser.authentication import authenticate, proxy_flags
from auditor.fetch.browser.guard import Guard
from auditor.fetch.browser.launch import has_hung, kill_if_it_hangs
from auditor.fetch.browser.pages import CLOSING_SECONDS, PAGE_OPTIONS, close_quietly, open_page
from auditor.fetch.browser.screens import has_lost_its_mouse, show_only_on
from auditor.fetch.browser.static_files import StaticFiles
from auditor.fetch.credentials import Credential
from auditor.fetch.profiles import FolderProfile, Profile, RunningBrowser
from auditor.fetch.proxies import read_proxies
from auditor.inputs.files import locked
from auditor.model.observations import Screen
from auditor.model.settings import BrowserChoice
from auditor.model.snapshot import FetchError, Reason
from auditor.urls import origin_of

_Started = TypeVar("_Started")
_MAX_USES = 4  # A renderer's memory grows with each page, and more uses than this save no more time.
_WIPING_SECONDS = 5
_BLANK = "about:blank"
_OUTLIVING_TYPES = ("fetch", "ping", "other")  # Such a request can outlive its page, and then set a cookie.
_FORGET_IN_TAB = "sessionStorage.clear(); window.name = ''"  # These two belong to the tab, and not to its context.


class Browsers:
    def __init__(
        self,
        program: str | None,
        *,
        headed: bool,
        credentials: Sequence[Credential] = (),
        takes_screenshots: bool = False,
    ) -> None:
        self.stranger_pages = StrangerPages()
        self._program, self._usual, self._takes_screenshots = program, BrowserChoice(headed), takes_screenshots
        self._credentials, self._proxies = credentials, read_proxies()
        self._starts: dict[object, asyncio.Task[Any]] = {}
        self._driver: asyncio.Task[Playwright] | None = None
        self._cleanup = AsyncExitStack()
        self._hung: set[str] = set()  # The addresses of the user's browsers that were given up.

    async def start(self, choice: BrowserChoice | None = None) -> Browser:
        """Launch the chosen browser or connect to it, unless that was done before."""
        choice = choice or self._usual
        if choice.cdp in self._hung:
            raise FetchError(Reason.NO_BROWSER, "Your running browser has stopped answering. Start it again.")
        if endpoint := choice.cdp:
            return await self._started(endpoint, lambda: self._connect(endpoint))
        return await self._started(choice, lambda: self._launch(choice))

    async def home_of(self, profile: Profile | None, choice: BrowserChoice | None = None) -> Browser | BrowserContext:
        """Returns the context that holds a profile's sign-in, or else the browser in which to make one."""
        if isinstance(profile, FolderProfile):
            return await self._started(profile, lambda: self._open_folder(profile, choice or self._usual))
        if isinstance(profile, RunningBrowser):
            return (await self.start(BrowserChoice(cdp=profile.endpoint))).contexts[0]
        return await self.start(choice)

    async def aclose(self) -> None:
        if self._driver:
            # A browser that is still starting could not be closed afterwards.
            await asyncio.wait([self._driver, *self._starts.values()], timeout=CLOSING_SECONDS)
            await self.stranger_pages.aclose()
            await self._cleanup.aclose()
            for start in self._starts.values():
                _ = start.done() and start.exception()  # asyncio prints an exception that nobody has asked for.

    async def _started(self, key: object, start: Callable[[], Coroutine[Any, Any, _Started]]) -> _Started:
        """Starts something once. A failure is remembered too, so that a thousand posts do not each try again."""
        if key not in self._starts:
            self._starts[key] = asyncio.create_task(start())
        return cast(_Started, await asyncio.shield(self._starts[key]))

    async def _playwright(self) -> Playwright:
        async def start() -> Playwright:
            playwright = await async_playwright().start()
            self._cleanup.push_async_callback(close_quietly, playwright.stop)
            return playwright

        self._driver = self._driver or asyncio.create_task(start())
        return await asyncio.shield(self._driver)

    async def _flags(self, choice: BrowserChoice) -> list[str]:
        is_looked_at = choice.headed or self._takes_screenshots
        return [*await proxy_flags(self._proxies, self._cleanup), *(() if is_looked_at else [launch.NO_PAINTING])]

    async def _launch(self, choice: BrowserChoice) -> Browser:
        named = launch.find_named(self._program)  # A wrong name is refused without waiting for the driver.
        playwright = await self._playwright()
        programs = launch.find_browsers(playwright, named, needs_windows=choice.headed)
        flags = await self._flags(choice)

        def start(program: str) -> Awaitable[Browser]:
            return playwright.chromium.launch(**launch.launch_options(program, flags, headed=choice.headed))

        browser = await launch.start_first(programs, start)
        browser.on("disconnected", lambda _: self._forget(choice))
        self._watch(kill_if_it_hangs(browser))
        self._cleanup.push_async_callback(close_quietly, browser.close)
        await authenticate(browser, self._credentials, self._proxies.by_scheme.values())
        return browser

    async def _open_folder(self, profile: FolderProfile, choice: BrowserChoice) -> BrowserContext:
        launch.refuse_unusable_folder(profile.path)
        playwright = await self._playwright()
        programs = launch.find_browsers(playwright, self._program, needs_windows=True)  # `login` used such a one.
        flags = await self._flags(choice)

        def start(program: str) -> Awaitable[BrowserContext]:
            options = launch.launch_options(program, flags, headed=choice.headed)
            return playwright.chromium.launch_persistent_context(profile.path, **options, **PAGE_OPTIONS)

        lock = AsyncExitStack()
        try:
            lock.enter_context(locked(profile.path, wait=False))
            context = await launch.start_first(programs, start)
        except OSError:
            raise launch.folder_in_use(profile.path) from None
        except FetchError:
            await lock.aclose()
            raise

        async def forget(_: BrowserContext) -> None:
            await lock.aclose()
            self._forget(profile)

        context.on("close", forget)
        self._watch(kill_if_it_hangs(cast(Browser, context.browser)))
        self._cleanup.push_async_callback(close_quietly, context.close)
        await authenticate(cast(Browser, context.browser), self._credentials, self._proxies.by_scheme.values())
        return context

    async def _connect(self, endpoint: str) -> Browser:
        playwright = await self._playwright()
        try:
            browser = await playwright.chromium.connect_over_cdp(endpoint, no_defaults=True, timeout=15_000)
        except Error:
            detail = (
                "No browser answers at the address that --cdp or the calendar's `browsers` gives. "
                "Start one with --remote-debugging-port=9222 and a --user-data-dir of its own."
            )
            raise FetchError(Reason.NO_BROWSER, detail) from None
        browser.on("disconnected", lambda _: self._forget(endpoint))
        self._watch(self._give_up_if_it_hangs(browser, endpoint))
        browser.contexts[0].on("dialog", lambda _: None)  # Without a listener, Playwright would dismiss the user's own.
        await authenticate(browser, self._credentials, proxies=())  # It keeps the proxy that its user gave it.
        return browser

    async def _give_up_if_it_hangs(self, browser: Browser, endpoint: str) -> None:
        """Stops using the user's browser if it hangs. It is theirs, so it is never ended."""
        if await has_hung(browser):
            self._hung.add(endpoint)

    def _watch(self, watching: Coroutine[Any, Any, None]) -> None:
        self._cleanup.callback(asyncio.create_task(watching).cancel)

    def _forget(self, key: object) -> None:
        self._starts.pop(key, None)


class StrangerPages:
    """Gives each stranger's view a tab that remembers nothing.

    A new context costs more than reading the page does, so a tab is wiped and used again. One that may hold state of
    another origin, a worker or an unanswered request is closed instead. Only static files are shared.
    """

    def __init__(self) -> None:
        self._idle: list[_ReusablePage] = []
        self._files = StaticFiles()

    @asynccontextmanager
    async def open(self, browser: Browser, url: str) -> AsyncIterator[Guard]:
        origin = origin_of(url)
        fitting = (each for each in self._idle if each.suits(browser, origin))
        reusable = next(fitting, None)
        if reusable:
            self._idle.remove(reusable)
        elif self._idle:  # So there are never more tabs than were once in use together.
            await self._idle.pop(0).closing.aclose()
        async with AsyncExitStack() as closing:
            if reusable:
                closing.push_async_callback(reusable.closing.pop_all().aclose)
            else:
                page = await closing.enter_async_context(open_page(browser, None))
                reusable = _ReusablePage(page, origin, self._files)
            yield reusable.guard
            if await reusable.wipe():
                reusable.closing = closing.pop_all()
                self._idle.append(reusable)

    async def aclose(self) -> None:
        await asyncio.gather(*(each.closing.aclose() for each in self._idle))


class _ReusablePage:
    def __init__(self, page: Page, origin: str, files: StaticFiles) -> None:
        self.page, self.origin, self.guard = page, origin, Guard(page, files)
        self.closing = AsyncExitStack()
        self._uses_left = _MAX_USES
        self._is_spoiled = False
        self._outliving: set[Request] = set()
        self._devtools: CDPSession | None = None
        page.on("framenavigated", self._on_navigation)
        page.on("request", self._on_request)
        page.on("requestfinished", lambda request: self._outliving.discard(request))
        page.on("requestfailed", lambda request: self._outliving.discard(request))
        page.on("crash", self._spoil)
        page.on("popup", self._spoil)
        page.context.on("serviceworker", self._spoil)

    @property
    def is_usable(self) -> bool:
        return not self._is_spoiled and not self.page.is_closed() and not has_lost_its_mouse(self.page)

    def suits(self, browser: Browser, origin: str) -> bool:
        return self.page.context.browser is browser and self.origin == origin and self.is_usable

    async def wipe(self) -> bool:
        """Clears all that the tab remembers, and returns whether it is now as good as new."""
        self._uses_left -= 1
        if not self._uses_left or self._outliving or not self.is_usable or origin_of(self.page.url) != self.origin:
            return False
        try:
            async with asyncio.timeout(_WIPING_SECONDS):
                self._devtools = devtools = self._devtools or await self.page.context.new_cdp_session(self.page)
                # With scripts off, the page cannot store anything more, not even as it is left.
                await devtools.send("Emulation.setScriptExecutionDisabled", {"value": True})
                forgetting = await devtools.send("Runtime.evaluate", {"expression": _FORGET_IN_TAB})
                await self.page.goto(_BLANK)  # Before its load event, it may not be in the history yet.
                await asyncio.gather(
                    show_only_on(self.page, Screen.WIDE),
                    devtools.send("Network.clearBrowserCookies"),
                    devtools.send("Network.clearBrowserCache"),  # A site can count visits by an ETag.
                    devtools.send("Storage.clearDataForOrigin", {"origin": self.origin, "storageTypes": "all"}),
                    devtools.send("Page.resetNavigationHistory"),
                    devtools.send("Emulation.setScriptExecutionDisabled", {"value": False}),
                )
                history = await devtools.send("Page.getNavigationHistory")
        except (Error, TimeoutError):
            return False
        visited = [entry["url"] for entry in history["entries"]]
        has_forgotten = "exceptionDetails" not in forgetting and visited == [_BLANK]
        return has_forgotten and not self._outliving and self.is_usable

    def _on_navigation(self, frame: Frame) -> None:
        if frame.url.startswith("http") and origin_of(frame.url) != self.origin:
            self._spoil(frame)

    def _on_request(self, request: Request) -> None:
        if request.resource_type in _OUTLIVING_TYPES:
            self._outliving.add(request)

    def _spoil(self, _: object) -> None:
        self._is_spoiled = True
