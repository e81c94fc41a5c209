"""Loads a post's images as a reader's browser would, and says why each one that shows no picture failed."""

import asyncio
import json
from collections import Counter
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from playwright.async_api import Error, Page, Request, Response

from auditor.fetch.browser.network_log import first_address
from auditor.fetch.browser.pages import Listeners, from_script
from auditor.fetch.failures import cause_of, network_fault, refuse_by_status
from auditor.model.observations import MAX_PICTURE_BYTES, TOO_LARGE_A_PICTURE, Answer, Outcome, Picture
from auditor.model.snapshot import FetchError

_HIDDEN_REPLY = "ERR_BLOCKED_BY_ORB"  # Chromium hides another site's reply, status and all, if it is no picture.
_BLOCKED = ("csp", "mixed-content", "ERR_BLOCKED_BY_CSP", "ERR_BLOCKED_BY_RESPONSE")
_BODY_SECONDS = 10
_NO_ADDRESS = ("ERR_UNKNOWN_URL_SCHEME", "ERR_INVALID_URL", "ERR_FILE_NOT_FOUND")
PATIENCE = 8.0  # Seconds. An image is given as long as a request for text is.
_POLL = 0.05
# The page's scripts are given a number of polls and not a time, so that they get longer on a busy machine.
_POLLS_IN_VIEW = 20  # A lazy loader swaps an image within a second of its coming into view.
_POLLS_FOR_FALLBACK = 10  # A script puts another address in place of a failed one within half a second.

_GONE = Answer(Outcome.UNKNOWN, "the page changed before it had loaded")
_SLOW = Answer(Outcome.UNKNOWN, f"it had not arrived after {PATIENCE:g} s")


@dataclass
class _Exchange:
    address: str  # After any redirect.
    status: int = 0
    headers: Mapping[str, str] = field(default_factory=dict)
    error: str = ""


class ImageLog:
    def __init__(self, page: Page, listeners: Listeners) -> None:
        self._page = page
        self._exchanges: dict[str, _Exchange] = {}  # By the address that the page asked for.
        self._responses: dict[str, Response] = {}  # By the address that answered.
        listeners.on("response", self._on_response)
        listeners.on("requestfailed", self._on_failure)

    def final_address(self, address: str) -> str:
        exchange = self._exchange_of(address)
        return exchange.address if exchange else address

    async def file_at(self, address: str) -> bytes | Picture:
        """Returns the bytes that the browser got from an address, or a `Picture` that says why it has none."""
        response = self._responses.get(address.partition("#")[0])
        length = response.headers.get("content-length", "") if response else ""
        if length.isdecimal() and int(length) > MAX_PICTURE_BYTES:
            return TOO_LARGE_A_PICTURE
        with suppress(Error, TimeoutError):
            if response and (data := await asyncio.wait_for(response.body(), _BODY_SECONDS)):
                return data if len(data) <= MAX_PICTURE_BYTES else TOO_LARGE_A_PICTURE
        return Picture(problem="was not kept by the browser")

    def is_forbidden(self, address: str) -> bool:
        """Whether the page's own security policy blocked the request."""
        exchange = self._exchange_of(address)
        return bool(exchange and exchange.error == "csp")

    async def explain_failure(self, number: int, address: str) -> Answer:
        """Explains why the image with this number and address shows no picture."""
        if not address.startswith(("http:", "https:")):
            cause = "its data is not a picture" if address.startswith("data:") else "no browser can load its address"
            return Answer(Outcome.BROKEN, cause, address)
        exchange = self._exchange_of(address) or _Exchange(address)
        if _HIDDEN_REPLY in exchange.error and not exchange.status:
            return await self._ask_again(number, address)
        return _answer_to(exchange)

    async def _ask_again(self, number: int, address: str) -> Answer:
        """Has the page repeat an image's request, while DevTools reports the status that Chromium hides."""
        devtools = await self._page.context.new_cdp_session(self._page)
        requests: list[dict[str, Any]] = []
        replies: list[dict[str, Any]] = []
        devtools.on("Network.requestWillBeSent", lambda event: requests.append(event))
        devtools.on("Network.responseReceivedExtraInfo", lambda event: replies.append(event))
        await devtools.send("Network.enable")
        pixels = await self._page.evaluate("number => __auditor.requestImageAgain(number)", number)
        await devtools.detach()
        exchange = _Exchange(self.final_address(address), error=_HIDDEN_REPLY)
        if pixels:
            return Answer(Outcome.WORKS, "", exchange.address, pixels)
        ids = {request["requestId"] for request in requests if request["request"]["url"] == address.partition("#")[0]}
        for reply in (reply for reply in replies if reply["requestId"] in ids):  # The last one ends any redirects.
            exchange.status = reply["statusCode"]
            exchange.headers = {name.lower(): value for name, value in reply["headers"].items()}
        return _answer_to(exchange)

    def _exchange_of(self, address: str) -> _Exchange | None:
        return self._exchanges.get(address.partition("#")[0])

    def _on_response(self, response: Response) -> None:
        if response.request.resource_type == "image":
            self._responses[response.url] = response
            self._exchanges[first_address(response.request)] = _Exchange(
                response.url, response.status, response.headers
            )

    def _on_failure(self, request: Request) -> None:
        if request.resource_type == "image":
            exchange = self._exchanges.setdefault(first_address(request), _Exchange(request.url))
            exchange.error = request.failure or ""
            if exchange.address != request.url:  # What was logged is a redirect on the way.
                exchange.address, exchange.status, exchange.headers = request.url, 0, {}


def _answer_to(exchange: _Exchange) -> Answer:
    return Answer(*_judge(exchange), exchange.address, is_server_error=exchange.status >= 500)


def _judge(exchange: _Exchange) -> tuple[Outcome, str]:
    status, error = exchange.status, exchange.error
    try:
        refuse_by_status(status, exchange.headers)
    except FetchError as passing:
        return Outcome.UNKNOWN, cause_of(passing.failure)
    if status >= 400:
        return Outcome.BROKEN, f"the server answers {status}"
    if any(name in error for name in _BLOCKED):
        return Outcome.BROKEN, "a security policy forbids it on this page"
    if any(name in error for name in _NO_ADDRESS):
        return Outcome.BROKEN, "no browser can load its address"
    # Chromium also aborts a download once it sees that the bytes are no picture.
    if 200 <= status < 300 and (not error or _HIDDEN_REPLY in error or "ERR_ABORTED" in error):
        return Outcome.BROKEN, "the server's reply is not a picture"
    fault = None if "ERR_BLOCKED" in error or "ERR_ABORTED" in error else network_fault(error)
    return Outcome.UNKNOWN, cause_of(fault.failure) if fault else "the browser did not say why it failed"


@dataclass(frozen=True)
class _Image:
    address: str
    is_complete: bool
    handles_errors: bool
    pixels: int
    awaits_lazy_loader: bool

    @property
    def needs_revealing(self) -> bool:
        return self.awaits_lazy_loader or not self.address


class ImageLoader:
    """Follows the loading of a page's images. If all are there already, it calls the page only once."""

    def __init__(self, page: Page, log: ImageLog, *, can_run_scripts: bool) -> None:
        self._page, self._log, self._can_run_scripts = page, log, can_run_scripts
        self._has_working_script = False
        self._answers: dict[int, Answer] = {}
        self._polls_in_view: Counter[int] = Counter()
        self._polls_since_failure: Counter[tuple[int, str]] = Counter()

    async def load(self, numbers: Collection[int]) -> dict[int, Answer]:
        """Waits for the images with these numbers from the page script, and returns what came of each."""
        try:
            async with asyncio.timeout(PATIENCE):
                await self._follow(list(numbers))
        except TimeoutError:
            return dict.fromkeys(numbers, _SLOW) | self._answers
        except Error:  # The tab has gone on to another document, or has crashed. Its text is read already.
            return dict.fromkeys(numbers, _GONE) | self._answers
        return self._answers

    async def _follow(self, waiting: list[int]) -> None:
        in_view = None
        while waiting:
            images = await self._read(waiting, reveal=in_view)
            for number in waiting:
                if answer := await self._answer(number, images[number]) if number in images else _GONE:
                    self._answers[number] = answer
            if waiting := [number for number in waiting if number not in self._answers]:
                if in_view := next((number for number in waiting if images[number].needs_revealing), None):
                    self._polls_in_view[in_view] += 1
                await asyncio.sleep(_POLL)

    async def _read(self, numbers: list[int], reveal: int | None) -> dict[int, _Image]:
        request = json.dumps({"numbers": numbers, "reveal": reveal})
        found = json.loads(await self._page.evaluate("request => __auditor.readImages(request)", request))
        self._has_working_script = self._can_run_scripts and found["hasWorkingScript"]
        return {int(number): from_script(_Image, each) for number, each in found["images"].items()}

    async def _answer(self, number: int, image: _Image) -> Answer | None:
        """Judges one image, or returns None while it may yet load."""
        if image.needs_revealing and (image.is_complete or image.awaits_lazy_loader):
            if self._has_working_script and self._polls_in_view[number] < _POLLS_IN_VIEW:
                return None
            return self._explain_stand_in(image)
        if not image.is_complete:
            return None
        if image.pixels:
            return Answer(Outcome.WORKS, "", self._log.final_address(image.address), image.pixels)
        # Where nothing can fall back, one poll still lets the browser's report of the failure arrive.
        grace = _POLLS_FOR_FALLBACK if self._has_working_script or image.handles_errors else 1
        self._polls_since_failure[number, image.address] += 1
        if self._polls_since_failure[number, image.address] <= grace:
            return None
        if not self._can_run_scripts and self._log.is_forbidden(image.address):
            return Answer(Outcome.UNKNOWN, "the page is shown as a saved copy is, with scripts and images forbidden")
        return await self._log.explain_failure(number, image.address)

    def _explain_stand_in(self, image: _Image) -> Answer:
        if not self._can_run_scripts:
            return Answer(Outcome.UNKNOWN, "only a script could give it an address, and the page forbids scripts")
        if not image.awaits_lazy_loader:
            return Answer(Outcome.BROKEN, "it has no address")
        if self._has_working_script:  # Some loaders wait for a mouse to move, or for consent.
            return Answer(Outcome.UNKNOWN, "the page's lazy loader did not start it")
        return Answer(Outcome.BROKEN, "it waits for a lazy loader that the page does not run")
