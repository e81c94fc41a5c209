"""Keeps track of what a tab has asked for: which requests could bring text, which are under way, and which failed."""

import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from itertools import count
from urllib.parse import urlsplit

from playwright.async_api import Error, Frame, Page, Request, Response

from auditor.fetch.browser.pages import Listeners
from auditor.fetch.failures import network_fault, refuse_by_status
from auditor.model.snapshot import (
    TRY_ANOTHER_BROWSER,
    FetchError,
    FetchFailure,
    Purpose,
    Reason,
    Resource,
    ResourceType,
    UnloadedResource,
)
from auditor.urls import is_same_site

_TYPES = {
    "document": ResourceType.DOCUMENT,
    "script": ResourceType.SCRIPT,
    "stylesheet": ResourceType.STYLE,
    "fetch": ResourceType.DATA,
    "xhr": ResourceType.DATA,
}
_NOT_IMPLEMENTED = 501  # A static server gives this answer to every POST.
_FORBIDDEN = 403
_REFUSED = FetchFailure(Reason.REFUSED, f"The server refused it (403). {TRY_ANOTHER_BROWSER}")
_GIVEN_UP = FetchFailure(Reason.TIMEOUT, "The page gave up waiting for it. Try again later.")
_BLOCKED = FetchFailure(Reason.CONNECTION, "The browser could not read the answer. Check the page in a browser.")
_WITHHELD = FetchFailure(Reason.REFUSED, "The auditor did not send it, since it may change something on the site.")
# The page or the browser ended the request, and the network was not at fault.
_ENDED_HERE = re.compile(r"ERR_(ABORTED|BLOCKED|FAILED|UNSAFE_PORT|UNKNOWN_URL_SCHEME|INVALID_URL)")
_REPORTING_NAME = re.compile(
    r"(?:.*[-_.])?(?:analytics|beacon|collect|count(?:er)?|gtag|gtm|hits?|matomo|metrics|page-?views?|ping|piwik|pixel"
    r"|plausible|rum|stats|telemetry|track(?:er|ing)?|umami|visits?)(?:\.min)?(?:\.\w{2,3})?"
)
_SENT_NAME = re.compile(r"events?|logs?|send|views?|vitals")  # These may also be read, as a list of events is.
_GRAPHQL = re.compile(rb'"(?:query|operationName)"\s*:')


class NetworkLog:
    """A tab's requests, without pictures, media and beacons, which can neither bring text nor hide it."""

    def __init__(self, page: Page, listeners: Listeners, withheld: Collection[str]) -> None:
        self.pending: dict[Request, Resource] = {}
        self._page, self._withheld = page, withheld
        self._numbers = count()
        self._failed: dict[tuple[str, bytes | None], tuple[Frame | None, UnloadedResource]] = {}
        listeners.on("request", self._on_request)
        listeners.on("response", self._on_response)
        listeners.on("requestfinished", self._on_finish)
        listeners.on("requestfailed", self._on_failure)
        listeners.on("framedetached", self._forget_frame)

    def unloaded_in(self, frame: Frame) -> list[UnloadedResource]:
        """Lists a frame's failed requests, and then its pending ones. One that succeeded later is left out."""
        failed = [unloaded for owner, unloaded in self._failed.values() if owner == frame]
        pending = [resource for request, resource in self.pending.items() if frame_of(request) == frame]
        failed += [UnloadedResource(each, _WITHHELD, True) for each in pending if each.address in self._withheld]
        return [*failed, *(UnloadedResource(each) for each in pending if each.address not in self._withheld)]

    def _on_request(self, request: Request) -> None:
        if request.resource_type not in _TYPES:
            return
        address = first_address(request)
        in_main_frame = frame_of(request) == self._page.main_frame
        is_own = in_main_frame and (request.is_navigation_request() or is_same_site(request.url, self._page.url))
        self.pending[request] = Resource(
            number=next(self._numbers),
            type=_TYPES[request.resource_type],
            address=address,
            is_own=is_own,
            purpose=purpose_of(request.method, address, request.post_data_buffer, self._page.url),
        )

    def _on_response(self, response: Response) -> None:
        request = response.request
        if not (resource := self.pending.get(request)):
            return
        if request.is_navigation_request() and (frame := frame_of(request)):  # A new document starts afresh.
            self._failed = {key: each for key, each in self._failed.items() if each[0] != frame}
        self._failed.pop(_identity(request), None)
        try:
            if response.status != _NOT_IMPLEMENTED:
                refuse_by_status(response.status, response.headers)
        except FetchError as error:  # Another site's Retry-After must not hold up this site's pages.
            failure = error.failure if resource.is_own else replace(error.failure, retry_after=None)
            self._add_failure(request, UnloadedResource(resource, failure))
        if response.status == _FORBIDDEN:
            self._add_failure(request, UnloadedResource(resource, _REFUSED, may_be_intended=True))

    def _on_finish(self, request: Request) -> None:
        self.pending.pop(request, None)

    def _on_failure(self, request: Request) -> None:
        if not (resource := self.pending.pop(request, None)):
            return
        cause = request.failure or ""
        if not _ENDED_HERE.search(cause):
            if error := network_fault(cause):
                self._add_failure(request, UnloadedResource(resource, error.failure))
        elif resource.type is ResourceType.DATA:  # A blocked frame or script is blocked for every reader.
            failure = _GIVEN_UP if "ABORTED" in cause else _BLOCKED
            self._add_failure(request, UnloadedResource(resource, failure, may_be_intended=True))

    def _add_failure(self, request: Request, unloaded: UnloadedResource) -> None:
        self._failed.setdefault(_identity(request), (frame_of(request), unloaded))

    def _forget_frame(self, frame: Frame) -> None:
        self.pending = {request: each for request, each in self.pending.items() if frame_of(request) != frame}


def frame_of(request: Request) -> Frame | None:
    with suppress(Error):  # A service worker's request has no frame.
        return request.frame
    return None


def first_address(request: Request) -> str:
    """Returns the address that the page asked for, before any redirect."""
    while request.redirected_from:
        request = request.redirected_from
    return request.url


def _identity(request: Request) -> tuple[str, bytes | None]:
    return request.url, request.post_data_buffer


def purpose_of(method: str, address: str, body: bytes | None, page_address: str) -> Purpose:
    parts = urlsplit(address.lower())
    # A post about analytics has that word in its own address, and so in its API's.
    names = [name for name in parts.path.split("/") if name not in urlsplit(page_address.lower()).path.split("/")]
    if any(_REPORTING_NAME.fullmatch(name) for name in names):
        return Purpose.REPORTS
    if method == "GET" or "graphql" in parts.path or _GRAPHQL.search(body or b""):
        return Purpose.READS
    return Purpose.REPORTS if any(_SENT_NAME.fullmatch(name) for name in names) else Purpose.SENDS
