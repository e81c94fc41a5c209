"""Stands between a tab and the network. It keeps back requests that write, and hands strangers the shared files."""

import asyncio
import json
import re
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from playwright.async_api import CDPSession, Error, Frame, Page

from auditor.fetch.browser.network_log import purpose_of
from auditor.fetch.browser.pages import close_quietly
from auditor.fetch.browser.static_files import StaticFiles
from auditor.model.snapshot import Purpose

_READING_METHODS = ("GET", "HEAD", "OPTIONS")
_GRAPHQL_QUERY = re.compile(r"(?!.*\bmutation\b)\s*(query\b|fragment\b|\{)", re.DOTALL)


def writes(method: str, body: str) -> bool:
    """Tells whether a request may change something on its server. A GraphQL query does not, though it is a POST."""
    with suppress(ValueError, TypeError, KeyError, RecursionError):
        sent = json.loads(body) if method == "POST" else {}
        if all(_GRAPHQL_QUERY.match(each["query"]) for each in (sent if sent and isinstance(sent, list) else [sent])):
            return False
    return method not in _READING_METHODS


@dataclass
class _Write:
    id: str
    address: str
    lead: float | None = None  # How many seconds sooner it came than it would have for a reader.
    due: float = 0  # When a reader's browser would have sent it.


class Guard:
    """Lets no writing request out of a tab once its clock has been run ahead, or something in it was pressed.

    Such a request is left unanswered, since a page may answer a failure by showing an error in place of its text.
    """

    def __init__(self, page: Page, files: StaticFiles | None = None) -> None:
        self.is_up = False
        self.withheld: set[str] = set()  # The addresses of the writes that are not going to be sent.
        self.page, self._files = page, files
        self._is_locked = self._is_closing = False
        self._held: list[_Write] = []
        self._devtools: CDPSession | None = None
        if files:
            page.on("requestfailed", lambda request: files.forget(request.url))

    @asynccontextmanager
    async def visit(self) -> AsyncIterator[None]:
        """Covers one page's visit. What is still held at its end is dropped, since closing the tab would send it."""
        if not self._devtools:
            self._devtools = await self._intercept(self.page)
        elif self._is_closing:
            await self._devtools.send("Emulation.setScriptExecutionDisabled", {"value": False})
        self.is_up = self._is_locked = self._is_closing = False
        self.withheld.clear()
        try:
            yield
        finally:
            if self._held or self._is_locked:
                await close_quietly(partial(self._drop_held, self._devtools))

    async def put_up(self) -> None:
        """Holds every write from now on, until `release` decides on it."""
        was_up, self.is_up = self.is_up, True
        if not was_up and self._devtools and self.page.context.service_workers:  # Their requests are not the tab's.
            await self._devtools.send("Network.enable")
            await self._devtools.send("Network.setBypassServiceWorker", {"bypass": True})

    async def lock(self) -> None:
        """Lets no write out for the rest of the visit, from any frame. Call it before pressing anything."""
        if not self._is_locked:
            self._is_locked = True
            await self.put_up()
            await asyncio.gather(*(close_quietly(partial(self._lock, frame)) for frame in self.page.frames))

    async def release(self, lead: float, patience: float) -> None:
        """Sends each write that a reader's browser would have sent within `patience` seconds, at its proper time.

        `lead` is how far the clock has been run ahead for the writes that are new.
        """
        for write in list(self._held):
            if write.lead is None:
                write.lead, write.due = lead, time.monotonic() + lead
            if self._is_locked or write.lead > patience:
                self.withheld.add(write.address)
                continue
            self.withheld.discard(write.address)
            if self._devtools and write.due <= time.monotonic():
                self._held.remove(write)
                await _send(self._devtools, "Fetch.continueRequest", write.id)

    async def _drop_held(self, devtools: CDPSession) -> None:
        self._is_closing = True
        # A frozen page never answers this. It is sent first, since the page's scripts might try again.
        stopping = devtools.send("Emulation.setScriptExecutionDisabled", {"value": True})
        held, self._held = self._held, []
        await asyncio.gather(stopping, *(_drop(devtools, each.id) for each in held))

    async def _lock(self, frame: Frame) -> None:
        if frame.parent_frame:
            with suppress(Error):  # Only a frame in another process needs a session of its own, and has one.
                await self._intercept(frame)
        if frame.url:  # A lazy frame has no document yet.
            await frame.evaluate("__auditor.guard()")

    async def _intercept(self, target: Page | Frame) -> CDPSession:
        devtools = await self.page.context.new_cdp_session(target)
        devtools.on("Fetch.requestPaused", lambda event: self._on_request(devtools, event))
        await devtools.send("Fetch.enable")
        return devtools

    async def _on_request(self, devtools: CDPSession, event: dict[str, Any]) -> None:
        request, id_ = event["request"], event["requestId"]
        if self.is_up and writes(request["method"], request.get("postData", "")):
            purpose = purpose_of(request["method"], request["url"], None, self.page.url)
            is_awaited = event["resourceType"] in ("XHR", "Fetch") and purpose is not Purpose.REPORTS
            if is_awaited and not self._is_closing and devtools is self._devtools:
                self._held.append(_Write(id_, request["url"]))
            else:
                await _drop(devtools, id_)
        elif self._files:
            with suppress(Error):
                await self._files.answer(devtools, event)
        else:
            await _send(devtools, "Fetch.continueRequest", id_)


async def _drop(devtools: CDPSession, id_: str) -> None:
    await _send(devtools, "Fetch.failRequest", id_, errorReason="Aborted")  # Any other reason shows an error page.


async def _send(devtools: CDPSession, method: str, id_: str, **details: str) -> None:
    with suppress(Error):  # The page has dropped the request, or was closed.
        await devtools.send(method, {"requestId": id_, **details})
