"""The browsers of a run. Each starts when it is first needed, and again after a crash."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from typing import Any, TypeVar, cast

from playwright.async_api import Browser, BrowserContext, Error, Page, Playwright, async_playwright

from auditor.fetch.browser import launch
from auditor.fetch.profiles import FolderProfile, Profile, RunningBrowser, State, locked
from auditor.model.snapshot import FetchError, Reason

_CLOSING_SECONDS = 10
_Started = TypeVar("_Started")
_PAGE_OPTIONS: dict[str, Any] = {"no_viewport": True, "accept_downloads": False}


class Browsers:
    def __init__(self, program: str | None, *, headed: bool) -> None:
        self._program, self._headed = program, headed
        self._starts: dict[object, asyncio.Task[Any]] = {}
        self._driver: asyncio.Task[Playwright] | None = None
        self._cleanup = AsyncExitStack()

    async def start(self) -> Browser:
        """The run's own browser."""
        return await self._started(None, self._launch)

    async def home_of(self, profile: Profile | None) -> Browser | BrowserContext:
        """Where a profile's pages are opened."""
        if isinstance(profile, FolderProfile):
            return await self._started(profile, lambda: self._open_folder(profile))
        if isinstance(profile, RunningBrowser):
            return await self._started(profile, lambda: self._connect(profile))
        return await self.start()

    async def aclose(self) -> None:
        if self._driver:
            # A browser that is still starting could not be closed afterwards.
            await asyncio.wait([self._driver, *self._starts.values()], timeout=_CLOSING_SECONDS)
            await self._cleanup.aclose()
            for start in self._starts.values():
                _ = start.done() and start.exception()  # asyncio prints an exception that nobody has asked for.

    async def _started(self, key: object, start: Callable[[], Coroutine[Any, Any, _Started]]) -> _Started:
        """A failed start is remembered, so that a thousand publications do not each try again."""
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

    async def _launch(self) -> Browser:
        playwright = await self._playwright()
        programs = launch.find_browsers(playwright, self._program, needs_windows=self._headed)
        browser = await launch.start_first(
            programs, lambda program: playwright.chromium.launch(**launch.launch_options(program, headed=self._headed))
        )
        browser.on("disconnected", lambda _: self._forget(None))
        self._cleanup.push_async_callback(close_quietly, browser.close)
        return browser

    async def _open_folder(self, profile: FolderProfile) -> BrowserContext:
        launch.refuse_unusable_folder(profile.path)
        playwright = await self._playwright()
        programs = launch.find_browsers(playwright, self._program, needs_windows=True)  # `login` used such a one.

        def start(program: str) -> Awaitable[BrowserContext]:
            options = launch.launch_options(program, headed=self._headed)
            return playwright.chromium.launch_persistent_context(profile.path, **options, **_PAGE_OPTIONS)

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
        self._cleanup.push_async_callback(close_quietly, context.close)
        return context

    async def _connect(self, profile: RunningBrowser) -> BrowserContext:
        playwright = await self._playwright()
        try:
            browser = await playwright.chromium.connect_over_cdp(profile.endpoint, no_defaults=True, timeout=15_000)
        except Error:
            detail = (
                "No browser answers at the --cdp address. "
                "Start one with --remote-debugging-port=9222 and a --user-data-dir of its own."
            )
            raise FetchError(Reason.NO_BROWSER, detail) from None
        browser.on("disconnected", lambda _: self._forget(profile))
        context = browser.contexts[0]
        context.on("dialog", lambda _: None)  # Without a listener, Playwright would dismiss the user's own.
        return context

    def _forget(self, key: object) -> None:
        self._starts.pop(key, None)


@asynccontextmanager
async def open_page(home: Browser | BrowserContext, state: State | None) -> AsyncIterator[Page]:
    """A tab in the user's context, or else in a new one that holds `state` and nothing more."""
    opening = asyncio.ensure_future(
        home.new_page(storage_state=cast(Any, state), **_PAGE_OPTIONS) if isinstance(home, Browser) else home.new_page()
    )

    async def close() -> None:
        await (await opening).close()  # A page that has a context of its own takes it along.

    try:
        page = await asyncio.shield(opening)
        page.on("dialog", lambda dialog: close_quietly(dialog.dismiss))
        page.on("popup", lambda popup: close_quietly(popup.close))
        yield page
    finally:
        await close_quietly(close)


async def close_quietly(close: Callable[[], Awaitable[None]]) -> None:
    """What has crashed or hangs cannot be closed, and that changes no verdict."""
    with suppress(Exception):  # Playwright raises a bare Exception when its driver is gone.
        await asyncio.wait_for(close(), _CLOSING_SECONDS)
