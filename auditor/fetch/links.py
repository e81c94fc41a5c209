"""Asks whether links lead anywhere: each address once a run, within the per-host limit, and with no cookies."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass, replace
from enum import Enum
from functools import partial
from http import HTTPStatus
from itertools import starmap

import httpx

from auditor.fetch.credentials import Credential
from auditor.fetch.failures import cause_of
from auditor.fetch.http import Reply, fetch, new_client, refuse_cookies
from auditor.fetch.pacing import HostLimiter
from auditor.fetch.private_addresses import PrivateAddressError, is_private_site, new_public_client
from auditor.markup.linked_pages import Outline, anchors_in, has_anchor, outline_of
from auditor.model.observations import Answer, Outcome, Picture
from auditor.model.snapshot import FetchError
from auditor.urls import is_under, origin_of, path_key

MAX_REDIRECTS = 20  # Browsers stop here too.
_GONE = (404, 410)  # A site may answer a program with any other status, and still serve a reader.
_ACCEPT = "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"  # Some sites answer 404 to `*/*` alone.
_NO_SUCH_PAGE = "no-page-is-here-publication-auditor"
_START_OF_A_PICTURE = 1024
_BINARY = re.compile(rb"[\x00-\x08\x0e-\x1a]")
_OTHER_MEDIA = ("application/pdf", "application/zip", "audio/", "video/")


class _Reads(Enum):
    """How much of a reply's body is read."""

    NOTHING = 0
    START = _START_OF_A_PICTURE
    ALL = None


@dataclass(frozen=True)
class _File:
    """What is known of a file that a link leads to, as far as it was read."""

    is_page: bool
    is_picture: bool = True
    anchors: frozenset[str] | None = None
    outline: Outline | None = None


_Step = Answer | str | _File  # A fault, the address that a redirect names, or what is there.


class LinkAsker:
    def __init__(
        self, limiter: HostLimiter, timeout: float, credentials: Sequence[Credential], cleanup: AsyncExitStack
    ) -> None:
        self._limiter, self._timeout = limiter, timeout
        # The keys say whether private addresses may be asked for.
        self._clients = {True: new_client(credentials), False: new_public_client(credentials)}
        self._asked: dict[tuple[bool, str, _Reads], asyncio.Task[_Step]] = {}
        self._limiting_hosts: set[str] = set()
        for client in self._clients.values():
            client.follow_redirects = False  # Each step queues for its own host.
            refuse_cookies(client)
            cleanup.push_async_callback(client.aclose)
        cleanup.push_async_callback(self._cancel)

    async def ask(
        self,
        wanted: Mapping[str, Collection[str]],
        *,
        site: Sequence[str],
        pictures: Collection[str] = (),
        only_at: str | None = None,
    ) -> dict[str, Answer]:
        """Asks for each address in `wanted`, and looks for its anchors. If `only_at` is set, no other origin is asked.

        `site` holds the page's first and last address. Only a private page may link to private addresses.
        `pictures` are those of the addresses that should hold a picture.
        """
        may_be_private = all(await asyncio.gather(*map(is_private_site, set(site))))
        follow = partial(self._follow, may_be_private, only_at)

        async def answer(address: str, names: Collection[str]) -> Answer:
            reads = _Reads.ALL if names else _Reads.START if address in pictures else _Reads.NOTHING
            found, redirects = await follow(address, reads)
            if isinstance(found, Answer):
                return replace(found, redirects=redirects)
            if found.is_page and address not in pictures and await _is_not_found_page(address, site[-1], follow):
                return Answer(Outcome.BROKEN, "the site shows its “not found” page there")
            lost = (name for name in names if found.anchors is not None and not has_anchor(found.anchors, name))
            picture = Picture(problem="is not a picture") if address in pictures and not found.is_picture else None
            return Answer(Outcome.WORKS, lost_anchors=tuple(sorted(lost)), picture=picture, redirects=redirects)

        return dict(zip(wanted, await asyncio.gather(*starmap(answer, wanted.items())), strict=True))

    async def _follow(
        self, may_be_private: bool, only_at: str | None, address: str, reads: _Reads
    ) -> tuple[Answer | _File, tuple[str, ...]]:
        """Returns what is at the end of an address's redirects, and where each of those led."""
        redirects: tuple[str, ...] = ()
        for _ in range(MAX_REDIRECTS + 1):
            if only_at not in (None, origin_of(address)):
                return Answer(Outcome.WORKS), redirects
            key = may_be_private, address.partition("#")[0], reads
            if key not in self._asked:
                self._asked[key] = asyncio.create_task(self._request(*key))
            step = await asyncio.shield(self._asked[key])  # Other posts may be waiting for the same request.
            if not isinstance(step, str):
                return step, redirects
            address, redirects = step, (*redirects, step)
        return Answer(Outcome.UNKNOWN, "its redirects never end"), ()

    async def _request(self, may_be_private: bool, address: str, reads: _Reads) -> _Step:
        """Requests one address. It sends a GET, since many servers answer a HEAD wrongly."""
        client = self._clients[may_be_private]
        try:
            host = httpx.URL(address).netloc.decode()
        except (httpx.InvalidURL, UnicodeError):
            return Answer(Outcome.UNKNOWN, "its address cannot be parsed")
        async with self._limiter.take(host) as slot:
            await slot.wait_for_host()
            if host in self._limiting_hosts:
                return Answer(Outcome.UNKNOWN, "the server answers 429")
            try:
                reply = await fetch(client, address, self._timeout, accept=_ACCEPT, first_bytes=reads.value)
            except FetchError as error:
                return Answer(Outcome.UNKNOWN, cause_of(error.failure))
            except PrivateAddressError:
                return Answer(Outcome.UNKNOWN, "it leads to a private address, which the auditor does not request")
            response = reply.response
            if response.status_code == HTTPStatus.TOO_MANY_REQUESTS:
                self._limiting_hosts.add(host)
        if response.next_request:
            return str(response.next_request.url)
        if response.is_success:
            return await asyncio.to_thread(_file_in, reply, reads)
        outcome = Outcome.BROKEN if response.status_code in _GONE else Outcome.UNKNOWN
        return Answer(outcome, f"the server answers {response.status_code}")

    async def _cancel(self) -> None:
        for task in self._asked.values():
            task.cancel()
        await asyncio.gather(*self._asked.values(), return_exceptions=True)


def _file_in(reply: Reply, reads: _Reads) -> _File:
    media_type = reply.response.headers.get("content-type", "").lower()
    is_page = "html" in media_type
    if reply.status != HTTPStatus.OK:  # A challenge may come with 202.
        return _File(is_page=False)
    if reads is _Reads.START:  # A server names a file's type by its suffix, whatever the file holds.
        start = reply.body[:_START_OF_A_PICTURE]
        is_drawing = re.search(rb"<(?:!DOCTYPE )?svg", start) and not is_page
        return _File(is_page, bool(is_drawing or _BINARY.search(start)) and not media_type.startswith(_OTHER_MEDIA))
    if reads is _Reads.ALL and is_page:
        return _File(is_page, anchors=anchors_in(reply.body), outline=outline_of(reply.body))
    return _File(is_page)


async def _is_not_found_page(
    address: str, post: str, follow: Callable[[str, _Reads], Awaitable[tuple[Answer | _File, tuple[str, ...]]]]
) -> bool:
    """Whether the post's site answers a link as it does a made-up address. Most sites answer that with a 404."""

    async def outline_at(each: str) -> Outline | None:
        found, _ = await follow(each, _Reads.ALL)
        return found.outline if isinstance(found, _File) else None

    # Some sites show their home page at any address that has no page, and a link to the home page is still sound.
    if origin_of(address) != origin_of(post) or is_under(post, address):
        return False
    folder = "/".join(path_key(post).split("/")[:2])  # A blog may have a folder, and a "not found" page, of its own.
    made_up = f"{origin_of(post)}{folder if is_under(address, origin_of(post) + folder) else ''}/{_NO_SUCH_PAGE}"
    if not (missing := await outline_at(made_up)) or not missing.is_telling:
        return False
    own, linked = await outline_at(post), await outline_at(address)
    if not own or not linked or missing.is_same(own, made_up, post):  # Then scripts draw each page in one frame.
        return False
    return missing.is_same(linked, made_up, address, by_title=missing.title != own.title)
