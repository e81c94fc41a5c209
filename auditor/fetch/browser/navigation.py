"""Follows how a tab's document arrives, and raises `FetchError` where it does not."""

import re
from collections.abc import Collection
from contextlib import suppress

from playwright.async_api import Error, Page, Request, Response

from auditor.fetch.browser.images import ImageLog
from auditor.fetch.browser.network_log import NetworkLog, first_address, frame_of
from auditor.fetch.browser.pages import Listeners
from auditor.fetch.failures import fault, network_fault, refuse_by_status
from auditor.model.snapshot import FetchError, Reason

_READABLE = re.compile(r"text/(html|plain)|application/xhtml\+xml|$")


class Navigation:
    def __init__(self, page: Page, listeners: Listeners, withheld: Collection[str]) -> None:
        self.page = page
        self.network = NetworkLog(page, listeners, withheld)
        self.images = ImageLog(page, listeners)
        self.gone_media: set[str] = (
            set()
        )  # The addresses of the frames, videos and recordings that answered 404 or 410.
        self.has_crashed = False
        self.is_error_page = False  # Chromium shows its own where an error status comes with no body.
        self.response: Response | None = None
        self._failure: str | None = None
        listeners.on("response", self._on_response)
        listeners.on("requestfailed", self._on_failure)
        listeners.on("crash", self._on_crash)

    @property
    def status(self) -> int:
        return self.response.status if self.response else 0

    @property
    def url(self) -> str:
        return self.response.url if self.response and self.is_error_page else self.page.url

    @property
    def can_run_scripts(self) -> bool:
        return allows_scripts(self.header("content-security-policy"))

    def header(self, name: str) -> str:
        return self.response.headers.get(name, "") if self.response else ""

    @property
    def is_arriving(self) -> bool:
        """Whether a document is on its way, the first or one that a script has asked for."""
        return any(map(self._is_main, self.network.pending))

    @property
    def is_leaving(self) -> bool:
        """Whether we wait for a server to begin its answer. Until it does, the tab answers nothing either."""
        answered = self.response.request if self.response else None
        return any(self._is_main(request) and request is not answered for request in self.network.pending)

    async def go(self, url: str) -> None:
        try:
            await self.page.goto(url, wait_until="commit", timeout=0)
        except Error as error:
            if self.status >= 400:
                self.is_error_page = True
            elif "ERR_ABORTED" in error.message and not self._has_nothing_to_show():
                raise  # That is how a tab's crash looks before its page has been committed.
            elif "interrupted by another navigation" not in error.message:
                raise network_fault(error.message) or error from None
        self.refuse_faults()

    async def wait_for_document(self, seconds: float) -> None:
        with suppress(Error):  # The capture that follows meets the same fault, if it is one.
            await self.page.wait_for_load_state("domcontentloaded", timeout=seconds * 1000)

    def refuse_faults(self) -> None:
        if not self.response:
            return
        headers = self.response.headers
        # Cloudflare's older challenges come as 503, and only their page tells.
        if self.status != 503 or self.is_error_page or "cf-mitigated" in headers:
            refuse_by_status(self.status, headers)
        if self.status >= 400:
            self.is_error_page = self.is_error_page or not _READABLE.match(headers.get("content-type", "").lower())
        elif self._failure and (failure := network_fault(self._failure)):
            raise fault(Reason.BROKEN_RESPONSE) if self.response.request.failure else failure
        elif not _READABLE.match(kind := headers.get("content-type", "").lower()):
            detail = f"The address gives {kind.partition(';')[0][:60]}, not a page. List the post's own page."
            raise FetchError(Reason.NOT_A_PAGE, detail)

    def refuse_unavailable(self) -> None:
        """Raises `FetchError` for a 503. Call it once the page has turned out to be no challenge."""
        if self.response and self.status == 503:
            refuse_by_status(self.status, self.response.headers)

    def _has_nothing_to_show(self) -> bool:
        headers = self.response.headers if self.response else {}
        is_download = "attachment" in headers.get("content-disposition", "").lower()
        return self.status in (204, 205) or is_download or not _READABLE.match(headers.get("content-type", "").lower())

    def _is_main(self, request: Request) -> bool:
        return request.is_navigation_request() and frame_of(request) == self.page.main_frame

    def _on_response(self, response: Response) -> None:
        is_redirect = 300 <= response.status < 400 and "location" in response.headers
        if self._is_main(response.request) and not is_redirect:
            self.response, self._failure = response, None
        elif response.status in (404, 410) and response.request.resource_type in ("media", "document"):
            self.gone_media.add(first_address(response.request))

    def _on_failure(self, request: Request) -> None:
        # A script that leaves for another address aborts the document that it is in.
        if self._is_main(request) and request.failure != "net::ERR_ABORTED":
            self._failure = request.failure

    def _on_crash(self, _: Page) -> None:
        self.has_crashed = True


def allows_scripts(header: str) -> bool:
    """Whether a Content-Security-Policy header lets any script run. Those of archives often do not."""
    return all(map(_allows_scripts, header.lower().replace("\n", ",").split(",")))


def _allows_scripts(policy: str) -> bool:
    # Of two directives with one name, the first counts.
    directives = {words[0]: words[1:] for each in reversed(policy.split(";")) if (words := each.split())}
    if "allow-scripts" not in directives.get("sandbox", ["allow-scripts"]):
        return False
    sources = (directives[name] for name in ("script-src-elem", "script-src", "default-src") if name in directives)
    return next(sources, None) not in ([], ["'none'"])
