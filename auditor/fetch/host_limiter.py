"""Limits how many pages are open at once, how many are loading from one host, and how fast a host is asked."""

import asyncio
import time
from collections import defaultdict, deque
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager

from auditor.model.snapshot import FetchError, Reason

Limit = tuple[int, float]  # So many requests in so many seconds.
LONGEST_PAUSE = 300  # Seconds, which is the period of Mastodon's limit. A longer pause is not sat out.


class Pace:
    """When one host may next be asked."""

    def __init__(self) -> None:
        self.is_waited_for_in_vain = False  # It has outlasted every retry with its pauses, and served nothing since.
        self._not_before = 0.0
        self._lock = asyncio.Lock()
        self._answered: deque[float] = deque()

    def seconds_held(self) -> float:
        """Raises `FetchError` if they are too many to sit out."""
        if (seconds := self._not_before - time.monotonic()) > LONGEST_PAUSE:
            raise FetchError(Reason.RATE_LIMITED, "The API has asked for a long pause. Try again later.", seconds)
        return max(seconds, 0)

    def hold(self, seconds: float) -> None:
        self._not_before = max(self._not_before, time.monotonic() + seconds)

    @asynccontextmanager
    async def turn(self, limits: Sequence[Limit]) -> AsyncIterator[None]:
        """One request at a time, so that a reply which asks for a pause is heard before the next request leaves."""
        async with self._lock:
            for count, seconds in limits:
                if len(self._answered) >= count:
                    await asyncio.sleep(self._answered[-count] + seconds - time.monotonic())
            await asyncio.sleep(self.seconds_held())
            try:
                yield
            finally:
                self._answered.append(time.monotonic())
                if len(self._answered) > max(count for count, _ in limits):
                    self._answered.popleft()


class HostLimiter:
    def __init__(self, jobs: int, per_host: int, own_hosts: Iterable[str] = ()) -> None:
        """`own_hosts` are the auditor's own servers of built folders, which need no sparing."""
        self.all = asyncio.Semaphore(jobs)
        self.hosts: defaultdict[str, asyncio.Semaphore] = defaultdict(lambda: asyncio.Semaphore(per_host))
        self.hosts.update((host, asyncio.Semaphore(jobs)) for host in own_hosts)
        self.paces: defaultdict[str, Pace] = defaultdict(Pace)

    @asynccontextmanager
    async def take(self, host: str) -> AsyncIterator["Slot"]:
        slot = Slot(self, host)
        try:
            await slot.step_aside(0)
            yield slot
        finally:
            slot.release()


class Slot:
    """The right to have one page open on one host."""

    def __init__(self, limiter: HostLimiter, host: str) -> None:
        self.limiter, self._host, self.pace = limiter, host, limiter.paces[host]
        self._holds_host = self._holds_job = False

    async def step_aside(self, seconds: float) -> None:
        """Give the slot up for so long, and then queue for it again."""
        async with self.given_up():
            await asyncio.sleep(seconds)

    @asynccontextmanager
    async def given_up(self) -> AsyncIterator[None]:
        self.release()
        yield
        # The host's place is taken first, so that a long queue for one host takes no place from the others.
        self._holds_host = await self.limiter.hosts[self._host].acquire()
        self._holds_job = await self.limiter.all.acquire()

    def release_host(self) -> None:
        """A page that has loaded is only watched from then on, so the host can serve the next one meanwhile."""
        if self._holds_host:
            self.limiter.hosts[self._host].release()
        self._holds_host = False

    def release(self) -> None:
        self.release_host()
        if self._holds_job:
            self.limiter.all.release()
        self._holds_job = False

    async def wait_for_host(self) -> None:
        while (seconds := self.pace.seconds_held()) or not self._holds_host:
            await self.step_aside(seconds)
