"""Limits how many pages are open at once, and how many are loading from one host."""

import asyncio
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager


class HostLimiter:
    def __init__(self, jobs: int, per_host: int, own_hosts: Iterable[str] = ()) -> None:
        """`own_hosts` are the auditor's own servers of built folders, which need no sparing."""
        self.all = asyncio.Semaphore(jobs)
        self.hosts: defaultdict[str, asyncio.Semaphore] = defaultdict(lambda: asyncio.Semaphore(per_host))
        self.hosts.update((host, asyncio.Semaphore(jobs)) for host in own_hosts)
        self.not_before: defaultdict[str, float] = defaultdict(float)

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
        self.limiter, self._host = limiter, host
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

    def hold_host(self, seconds: float) -> None:
        """A server's Retry-After holds for all of its pages."""
        not_before = self.limiter.not_before
        not_before[self._host] = max(not_before[self._host], time.monotonic() + seconds)

    async def wait_for_host(self) -> None:
        while (remaining := self.limiter.not_before[self._host] - time.monotonic()) > 0 or not self._holds_host:
            await self.step_aside(max(remaining, 0))
