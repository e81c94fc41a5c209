"""Polite requests that stay on one site."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext

import httpx

from auditor.fetch.credentials import Credential
from auditor.fetch.failures import announces_challenge, refuse_by_status
from auditor.fetch.http import Reply, fetch, new_client
from auditor.fetch.pacing import HostLimiter, Limit, Pace, with_retries
from auditor.fetch.private_addresses import PrivateAddressError, is_private_site, new_public_client
from auditor.fetch.same_site import is_same_site
from auditor.markers import Marker, is_challenge
from auditor.model.snapshot import CHALLENGED, TRY_ANOTHER_BROWSER, FetchError, Reason
from auditor.urls import host_key

_FAULTS_IN_A_ROW = 20  # After so many the site is down, and asking for thousands of pages would not help it.
_CHALLENGED = CHALLENGED.detail.replace(
    TRY_ANOTHER_BROWSER, "A site is listed without a browser, so put the addresses in a calendar, or import an export."
)


class OffSiteError(FetchError):
    """A request was not sent, because it would have left the site."""

    def __init__(self, url: str) -> None:
        address = url.partition("?")[0][:200]  # A query may hold an API's key.
        detail = f"It leads to {address}, which is another site or a private address, and was not followed."
        super().__init__(Reason.REFUSED, f"{detail} If the site has moved there, name that address as the site.")
        self.url = url


class SiteClient:
    def __init__(
        self,
        url: str,
        limiter: HostLimiter,
        timeout: float,
        *,
        is_private: bool,
        credentials: Sequence[Credential] = (),
        challenge_markers: Sequence[Marker] = (),
    ) -> None:
        self._hosts = {_host_as_sent(url)}
        self._first_url: str | None = url
        self._limiter, self._timeout, self._is_private = limiter, timeout, is_private
        self.credentials, self._challenge_markers = credentials, challenge_markers
        self._http = new_client(credentials) if is_private else new_public_client(credentials)
        self._http.event_hooks["request"].insert(0, self._refuse_other_hosts)
        self._faults: list[FetchError] = []

    async def close(self) -> None:
        await self._http.aclose()

    def allow(self, url: str) -> None:
        """Let requests go to one more host: that of the platform's own API."""
        self._hosts.add(_host_as_sent(url))

    async def may_name(self, url: str) -> bool:
        """Whether the site may say that a post is at this address. A public site may not name a private one."""
        return self._is_private or not await is_private_site(url)

    def settle_at(self, url: str) -> None:
        """The address that was given may redirect within its domain, as to `blog.`. No later one may."""
        self._first_url = None
        self.allow(url)

    async def get(
        self,
        url: str,
        *,
        accept: str = "*/*",
        headers: Mapping[str, str] | None = None,
        limits: Sequence[Limit] = (),
        heed: Callable[[Reply, Pace], None] = lambda *_: None,
    ) -> Reply:
        """Raises `FetchError` for a fault that outlasts the retries. A 404 is a reply like any other.

        `heed` is for an API that names its pauses and faults in the body.
        """

        async def attempt() -> Reply:
            async with slot.pace.turn(limits) if limits else nullcontext():
                reply = await fetch(self._http, url, self._timeout, accept=accept, headers=headers)
                heed(reply, slot.pace)
            is_page = content_type(reply.response.headers) == "text/html"
            if announces_challenge(reply.status, reply.response.headers) or (
                is_page and is_challenge(reply.body, self._challenge_markers)
            ):
                raise FetchError(Reason.CHALLENGE, _CHALLENGED)
            refuse_by_status(reply.status, reply.response.headers)
            return reply

        async with self._limiter.take(host_key(url)) as slot:
            if len(self._faults) >= _FAULTS_IN_A_ROW:
                raise self._faults[-1]
            try:
                reply = await with_retries(attempt, slot)
            except PrivateAddressError:
                raise OffSiteError(url) from None
            except FetchError as error:
                self._faults += [] if isinstance(error, OffSiteError) else [error]
                raise
        self._faults.clear()
        return reply

    async def _refuse_other_hosts(self, request: httpx.Request) -> None:
        # httpx calls this for each step of a redirect too.
        url = str(request.url)
        if host_key(url) not in self._hosts and not (self._first_url and is_same_site(url, self._first_url)):
            raise OffSiteError(url)


def _host_as_sent(url: str) -> str:
    """A name that is not ASCII travels in another spelling."""
    try:
        return host_key(str(httpx.URL(url)))
    except httpx.InvalidURL:  # The request then fails with a reason of its own.
        return host_key(url)


def content_type(headers: Mapping[str, str]) -> str:
    return headers.get("content-type", "").partition(";")[0].strip().lower()
