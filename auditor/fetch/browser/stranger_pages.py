"""Gives each stranger's view a tab that remembers nothing.

A new browser context costs more than reading the page does, so a tab is wiped and used again wherever wiping is sure to
leave nothing. A tab that may hold state of another origin, or in a worker or an unanswered request, is closed instead.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from playwright.async_api import Browser, CDPSession, Error, Frame, Page, Request

from auditor.fetch.browser.pages import open_page
from auditor.fetch.browser.screens import show_only_on
from auditor.model.observations import Screen
from auditor.urls import origin_of

_MAX_USES = 4  # A renderer's memory grows with each page, and more uses than this save no more time.
_WIPING_SECONDS = 5
_BLANK = "about:blank"
_OUTLIVING_TYPES = ("fetch", "ping", "other")  # Such a request can outlive its page, and then set a cookie.
_FORGET_IN_TAB = "sessionStorage.clear(); window.name = ''"  # These two belong to the tab, and not to its context.


class StrangerPages:
    def __init__(self) -> None:
        self._idle: list[_ReusablePage] = []

    @asynccontextmanager
    async def open(self, browser: Browser, url: str) -> AsyncIterator[Page]:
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
                reusable = _ReusablePage(await closing.enter_async_context(open_page(browser, None)), origin)
            yield reusable.page
            if await reusable.wipe():
                reusable.closing = closing.pop_all()
                self._idle.append(reusable)

    async def aclose(self) -> None:
        await asyncio.gather(*(each.closing.aclose() for each in self._idle))


class _ReusablePage:
    def __init__(self, page: Page, origin: str) -> None:
        self.page, self.origin = page, origin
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
        return not self._is_spoiled and not self.page.is_closed()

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
