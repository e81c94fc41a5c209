"""Makes requests to an API, at the pace that it asks for."""

import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from urllib.parse import urlsplit

from auditor.fetch.credentials import Credential
from auditor.fetch.failures import refuse_by_status
from auditor.fetch.http import Reply, fetch, new_client
from auditor.fetch.pacing import Limit, Pace
from auditor.model.snapshot import TRY_ANOTHER_BROWSER, FetchError, Reason, Sign
from auditor.platforms.rules import Rules
from auditor.urls import origin_of


@dataclass(frozen=True)
class StoredPart:
    """One post of a thread."""

    html: str
    id: str
    parent_id: str
    created: str  # Any text that sorts by time.
    is_detached: bool = False


@dataclass(frozen=True)
class StoredPost:
    html: str = ""
    title: str | None = None  # As HTML. None for an answer or a comment.
    status: int = 200
    sign: Sign | None = None
    parts: tuple[StoredPart, ...] = ()  # A thread has these in place of `html`.
    look_further: Callable[[], Awaitable["StoredPost"]] | None = None  # For parts that have left the thread's chain.


class ApiClient:
    def __init__(self, timeout: float, credentials: Sequence[Credential]) -> None:
        self._http = new_client(credentials)
        self._timeout = timeout
        self._paces: defaultdict[str, Pace] = defaultdict(Pace)
        self._recent: dict[str, tuple[float, Reply]] = {}

    async def get_once_in(self, seconds: float, url: str, *, limits: Sequence[Limit]) -> Reply:
        """For an API that caches its answers: within so many seconds, its last answer is given again."""
        self._recent = {address: each for address, each in self._recent.items() if each[0] > time.monotonic()}
        if url in self._recent:
            return self._recent[url][1]
        reply = await self.get(url, limits=limits)
        if reply.status == 200:
            self._recent[url] = (time.monotonic() + seconds, reply)
        return reply

    async def close(self) -> None:
        await self._http.aclose()

    async def get(self, url: str, *, accept: str = "application/json", limits: Sequence[Limit] = ()) -> Reply:
        if not limits:
            return await fetch(self._http, url, self._timeout, accept=accept)
        async with self.pace_of(url).turn(limits):
            return await fetch(self._http, url, self._timeout, accept=accept)

    def pace_of(self, url: str) -> Pace:
        return self._paces[urlsplit(url).netloc]


def api_origin(official: str, url: str, rules: Rules) -> str:
    """An id from another host means nothing to the platform's own API, so that host is asked."""
    return official if rules.platform.owns(url) else origin_of(url)


def not_in_api(page: Reply) -> StoredPost:
    """An API may lack a post that readers can open, so only the post's own page can prove it absent."""
    if page.status in (404, 410):
        return StoredPost(status=page.status)
    refuse_by_status(page.status, page.response.headers)
    if page.status >= 400:
        detail = f"The API lacks the post, and its page answers {page.status}. {TRY_ANOTHER_BROWSER}"
        raise FetchError(Reason.REFUSED, detail)
    raise FetchError(Reason.POST_NOT_LOCATED, "The page answers, but the API lacks the post. Use the browser.")


def not_a_post_address(example: str) -> FetchError:
    return FetchError(Reason.POST_NOT_LOCATED, f"The address names no post. Use one such as {example}.")
