"""What a tab has asked for: which requests are under way, and which met a fault."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from urllib.parse import urlsplit

from playwright.async_api import Error, Frame, Page, Request, Response

from auditor.fetch.browser.network_errors import network_fault
from auditor.fetch.statuses import refuse_by_status
from auditor.model.snapshot import FetchError, FetchFailure

STYLE = "stylesheet"
_NAMES = {
    "document": "a frame from",
    "script": "a script from",
    STYLE: "a style sheet from",
    "fetch": "a request to",
    "xhr": "a request to",
}
# The page's own doing, or a refusal that every reader meets.
_NO_FAULT = re.compile(r"ERR_(ABORTED|BLOCKED|FAILED|UNSAFE_PORT|UNKNOWN_URL_SCHEME|INVALID_URL)")
_NOT_IMPLEMENTED = 501


class Traffic:
    """Of the requests that can bring text or hide it. Pictures, media and beacons can do neither."""

    def __init__(self, page: Page) -> None:
        self.pending: set[Request] = set()
        self._page = page
        self._failed: dict[tuple[str, bytes | None], tuple[Request, FetchFailure]] = {}
        page.on("request", self._on_request)
        page.on("response", self._on_response)
        page.on("requestfinished", lambda request: self.pending.discard(request))
        page.on("requestfailed", self._on_failure)
        page.on("framedetached", self._forget_frame)

    def failures(self, frame: Frame | None = None) -> Iterator[tuple[Request, FetchFailure]]:
        """The page's, or one frame's. Without those that were since made again with success."""
        frame = frame or self._page.main_frame
        return ((request, fault) for request, fault in self._failed.values() if frame_of(request) == frame)

    def is_own(self, request: Request) -> bool:
        """Whether the page itself, and no frame in it, asks this of its own site."""
        return frame_of(request) == self._page.main_frame and _site(request.url) == _site(self._page.url)

    def _on_request(self, request: Request) -> None:
        if request.resource_type in _NAMES:
            self.pending.add(request)

    def _on_response(self, response: Response) -> None:
        request = response.request
        if request not in self.pending:
            return
        if request.is_navigation_request() and (frame := frame_of(request)):  # A new document starts afresh.
            self._failed = {key: each for key, each in self._failed.items() if frame_of(each[0]) != frame}
        self._failed.pop(_identity(request), None)
        try:
            if response.status != _NOT_IMPLEMENTED:
                refuse_by_status(response.status, response.headers)
        except FetchError as error:  # Another site's Retry-After must not hold up this one's pages.
            fault = error.failure if self.is_own(request) else replace(error.failure, retry_after=None)
            self._failed[_identity(request)] = (request, fault)

    def _on_failure(self, request: Request) -> None:
        failure = request.failure or ""
        if request in self.pending and not _NO_FAULT.search(failure) and (error := network_fault(failure)):
            self._failed.setdefault(_identity(request), (request, error.failure))
        self.pending.discard(request)

    def _forget_frame(self, frame: Frame) -> None:
        self.pending -= {request for request in self.pending if frame_of(request) == frame}


def frame_of(request: Request) -> Frame | None:
    with suppress(Error):  # A service worker's request has no frame.
        return request.frame
    return None


def describe(request: Request) -> str:
    """By its host alone, since the rest of an address may hold a token."""
    return f"{_NAMES[request.resource_type]} {urlsplit(request.url).hostname}"


def _identity(request: Request) -> tuple[str, bytes | None]:
    return request.url, request.post_data_buffer


def _site(address: str) -> list[str]:
    """Near enough to the registered domain that a site's `api.` and `cdn.` hosts count as its own."""
    return urlsplit(address).netloc.split(".")[-2:]
