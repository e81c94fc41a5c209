"""Decides when a host may be asked: how many pages load at once, how fast, and when a failed request is tried again."""

import asyncio
import time
from collections import Counter, defaultdict, deque
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import asynccontextmanager
from typing import TypeVar

from auditor.model.snapshot import FetchError, FetchFailure, Reason

Limit = tuple[int, float]  # So many requests in so many seconds.
_Outcome = TypeVar("_Outcome")
# The seconds before each further try.
PAUSES = {
    Reason.RATE_LIMITED: (2, 8, 32),
    Reason.SERVER_ERROR: (1, 2),
    Reason.CONNECTION: (1, 2),
    Reason.BROKEN_RESPONSE: (1, 2),
    Reason.CRASHED: (1, 2),
    Reason.DNS: (1,),
    Reason.TIMEOUT: (1,),
}
_RETRIES_IN_ALL = 3


_LONGEST_PAUSE = 300  # Seconds, which is the period of Mastodon's limit. A longer pause is not sat out.


class Pace:
    """When one host may next be asked."""

    def __init__(self) -> None:
        self.keeps_refusing = False  # The host refused every retry of a request, and has served nothing since.
        self._not_before = 0.0
        self._lock = asyncio.Lock()
        self._answered: deque[float] = deque()

    def seconds_held(self) -> float:
        """Returns how long the host must still be left alone. Raises `FetchError` if that is too long to wait."""
        if (seconds := self._not_before - time.monotonic()) > _LONGEST_PAUSE:
            raise FetchError(Reason.RATE_LIMITED, "The API has asked for a long pause. Try again later.", seconds)
        return max(seconds, 0)

    def hold(self, seconds: float) -> None:
        self._not_before = max(self._not_before, time.monotonic() + seconds)

    @asynccontextmanager
    async def turn(self, limits: Sequence[Limit]) -> AsyncIterator[None]:
        """Lets one request at a time through, so that a reply which asks for a pause is heard before the next."""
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
        """The `per_host` limit does not apply to `own_hosts`, on which the auditor serves built folders."""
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
        """Gives the slot up for so long, and then queues for it again."""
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
        """Lets the host serve the next page, since a page that has loaded is only watched from then on."""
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


async def with_retries(
    attempt: Callable[[], Awaitable[_Outcome]],
    slot: Slot,
    *,
    failure_in: Callable[[_Outcome], FetchFailure | None] = lambda _: None,
) -> _Outcome:
    """Tries again after a fault that may pass. `failure_in` names any fault in a try that did not raise."""
    retries = _Retries(slot)
    while True:
        await slot.wait_for_host()
        try:
            outcome = await attempt()
        except FetchError as error:
            if not await retries.pause_after(error.failure):
                raise
        else:
            if not (failure := failure_in(outcome)):
                slot.pace.keeps_refusing = False
            if not failure or not await retries.pause_after(failure):
                return outcome


class _Retries:
    def __init__(self, slot: Slot) -> None:
        self._slot = slot
        self._patience: float = _LONGEST_PAUSE  # The seconds of pauses that are left.
        self._made: Counter[Reason] = Counter()

    async def pause_after(self, fault: FetchFailure) -> bool:
        """Waits before the next try, or returns False at once if none is due."""
        pace = self._slot.pace
        affects_whole_host = fault.reason is Reason.RATE_LIMITED or bool(fault.retry_after)
        if affects_whole_host and pace.keeps_refusing:
            return False  # Otherwise each of a thousand posts would sit out the same pauses in turn.
        pauses = PAUSES.get(fault.reason, ())[self._made[fault.reason] :]
        if not pauses or self._made.total() == _RETRIES_IN_ALL:
            pace.keeps_refusing |= affects_whole_host
            return False
        pause = max(pauses[0], fault.retry_after or 0)
        if pause > self._patience:
            return False
        self._patience -= pause
        self._made[fault.reason] += 1
        if affects_whole_host:
            pace.hold(pause)
        await self._slot.step_aside(pause)
        return True
