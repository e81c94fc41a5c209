"""Asks whether links lead anywhere: each address once a run, within the per-host limit, and with no cookies."""

import asyncio
from collections.abc import Collection, Mapping, Sequence
from contextlib import AsyncExitStack
from http.cookiejar import DefaultCookiePolicy
from itertools import starmap

import httpx

from auditor.fetch.credentials import Credential
from auditor.fetch.failures import cause_of
from auditor.fetch.host_limiter import HostLimiter
from auditor.fetch.http import fetch, new_client
from auditor.fetch.private_addresses import PrivateAddressError, is_private_site, new_public_client
from auditor.markup.anchors import anchors_in, has_anchor
from auditor.model.answers import Answer, Outcome
from auditor.model.snapshot import FetchError
from auditor.urls import origin_of

MAX_REDIRECTS = 20  # Browsers stop here too.
_GONE = (404, 410)  # Sites answer a program with every other status, while a reader gets the page.
_TOO_MANY_REQUESTS = 429
_ACCEPT = "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"  # Some sites answer 404 to `*/*` alone.
_Step = Answer | str | frozenset[str]  # An answer, the address that a redirect names, or a page's anchors.


class LinkAsker:
    def __init__(
        self, limiter: HostLimiter, timeout: float, credentials: Sequence[Credential], cleanup: AsyncExitStack
    ) -> None:
        self._limiter, self._timeout = limiter, timeout
        # The keys say whether private addresses may be asked for.
        self._clients = {True: new_client(credentials), False: new_public_client(credentials)}
        self._asked: dict[tuple[bool, str, bool], asyncio.Task[_Step]] = {}
        self._limiting_hosts: set[str] = set()
        for client in self._clients.values():
            client.follow_redirects = False  # Each step queues for its own host.
            client.cookies.jar.set_policy(DefaultCookiePolicy(allowed_domains=()))
            cleanup.push_async_callback(client.aclose)
        cleanup.push_async_callback(self._cancel)

    async def ask(
        self, wanted: Mapping[str, Collection[str]], *, site: Sequence[str], only_at: str | None = None
    ) -> dict[str, Answer]:
        """`wanted` has each address with the anchors that it should have. No redirect is followed from `only_at`.

        `site` holds the page's first and last address. Only a private page may link to private addresses.
        """
        may_be_private = all(await asyncio.gather(*map(is_private_site, set(site))))

        async def follow(address: str, names: Collection[str]) -> Answer:
            for _ in range(MAX_REDIRECTS + 1):
                if only_at not in (None, origin_of(address)):
                    return Answer(Outcome.WORKS)
                key = may_be_private, address, bool(names)
                if key not in self._asked:
                    self._asked[key] = asyncio.create_task(self._request(*key))
                match await asyncio.shield(self._asked[key]):  # Other posts may be waiting for the same request.
                    case Answer() as answer:
                        return answer
                    case str(next_address):
                        address = next_address
                    case anchors:
                        lost = (name for name in names if not has_anchor(anchors, name))
                        return Answer(Outcome.WORKS, lost_anchors=tuple(sorted(lost)))
            return Answer(Outcome.UNKNOWN, "its redirects never end")

        return dict(zip(wanted, await asyncio.gather(*starmap(follow, wanted.items())), strict=True))

    async def _request(self, may_be_private: bool, address: str, reads_anchors: bool) -> _Step:
        """It is a GET, since many servers answer a HEAD wrongly."""
        client = self._clients[may_be_private]
        try:
            host = httpx.URL(address).netloc.decode()
        except (httpx.InvalidURL, UnicodeError):
            return Answer(Outcome.UNKNOWN, "its address cannot be parsed")
        async with self._limiter.take(host) as slot:
            await slot.wait_for_host()
            if host in self._limiting_hosts:
                return Answer(Outcome.UNKNOWN, f"the server answers {_TOO_MANY_REQUESTS}")
            try:
                reply = await fetch(client, address, self._timeout, accept=_ACCEPT, reads_body=reads_anchors)
            except FetchError as error:
                return Answer(Outcome.UNKNOWN, cause_of(error.failure))
            except PrivateAddressError:
                return Answer(Outcome.UNKNOWN, "it leads to a private address, which is not asked for")
            response = reply.response
            if response.status_code == _TOO_MANY_REQUESTS:
                self._limiting_hosts.add(host)
        if response.next_request:
            return str(response.next_request.url).partition("#")[0]
        if response.is_success:
            is_page = reads_anchors and "html" in response.headers.get("content-type", "")
            anchors = await asyncio.to_thread(anchors_in, reply.body) if is_page else None
            return Answer(Outcome.WORKS) if anchors is None else anchors
        outcome = Outcome.BROKEN if response.status_code in _GONE else Outcome.UNKNOWN
        return Answer(outcome, f"the server answers {response.status_code}")

    async def _cancel(self) -> None:
        for task in self._asked.values():
            task.cancel()
        await asyncio.gather(*self._asked.values(), return_exceptions=True)
