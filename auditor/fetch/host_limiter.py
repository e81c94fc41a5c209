"""Limits how many pages are open at once, in all and on one host."""

import asyncio
import time
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager


class HostLimiter:
    def __init__(self, jobs: int, per_host: int) -> None:
        self.all = asyncio.Semaphore(jobs)
        self.hosts: defaultdict[str, asyncio.Semaphore] = defaultdict(lambda: asyncio.Semaphore(per_host))
        self.not_before: defaultdict[str, float] = defaultdict(float)

    @asynccontextmanager
    async def take(self, host: str) -> AsyncIterator["Slot"]:
        async with AsyncExitStack() as held:
            slot = Slot(self, host, held)
            await slot.step_aside(0)
            yield slot


class Slot:
    """The right to have one page open on one host."""

    def __init__(self, limiter: HostLimiter, host: str, held: AsyncExitStack) -> None:
        self.limiter, self._host, self._held = limiter, host, held

    async def step_aside(self, seconds: float) -> None:
        """Give the slot up for so long, and then queue for it again."""
        async with self.given_up():
            await asyncio.sleep(seconds)

    @asynccontextmanager
    async def given_up(self) -> AsyncIterator[None]:
        await self._held.aclose()
        yield
        # The host's place is taken first, so that a long queue for one host takes no place from the others.
        await self._held.enter_async_context(self.limiter.hosts[self._host])
        await self._held.enter_async_context(self.limiter.all)

    def hold_host(self, seconds: float) -> None:
        """A server's Retry-After holds for all of its pages."""
        not_before = self.limiter.not_before
        not_before[self._host] = max(not_before[self._host], time.monotonic() + seconds)

    async def wait_for_host(self) -> None:
        while (remaining := self.limiter.not_before[self._host] - time.monotonic()) > 0:
            await self.step_aside(remaining)
