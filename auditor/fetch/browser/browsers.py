"""The browsers of a run. Each starts when it is first needed, and again after it has crashed or hung."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from contextlib import AsyncExitStack
from typing import Any, TypeVar, cast

from playwright.async_api import Browser, BrowserContext, Error, Playwright, async_playwright

from auditor.fetch.browser import launch
from auditor.fetch.browser.authentication import authenticate, proxy_flags
from auditor.fetch.browser.launch import has_hung, kill_if_it_hangs
from auditor.fetch.browser.pages import CLOSING_SECONDS, PAGE_OPTIONS, close_quietly
from auditor.fetch.browser.stranger_pages import StrangerPages
from auditor.fetch.credentials import Credential
from auditor.fetch.profiles import FolderProfile, Profile, RunningBrowser, locked
from auditor.fetch.proxies import read_proxies
from auditor.model.settings import BrowserChoice
from auditor.model.snapshot import FetchError, Reason

_Started = TypeVar("_Started")


class Browsers:
    def __init__(self, program: str | None, *, headed: bool, credentials: Sequence[Credential] = ()) -> None:
        self.stranger_pages = StrangerPages()
        self._program, self._usual = program, BrowserChoice(headed)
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

    async def _launch(self, choice: BrowserChoice) -> Browser:
        playwright = await self._playwright()
        programs = launch.find_browsers(playwright, self._program, needs_windows=choice.headed)
        flags = await proxy_flags(self._proxies, self._cleanup)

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
        flags = await proxy_flags(self._proxies, self._cleanup)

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
