"""The one policy for trying again after a fault that may pass."""

from collections import Counter
from collections.abc import Awaitable, Callable
from typing import TypeVar

from auditor.fetch.host_limiter import LONGEST_PAUSE, Slot
from auditor.model.snapshot import FetchError, FetchFailure, Reason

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


async def with_retries(
    attempt: Callable[[], Awaitable[_Outcome]],
    slot: Slot,
    *,
    doubt_of: Callable[[_Outcome], FetchFailure | None] = lambda _: None,
) -> _Outcome:
    """Returns or raises what the last try did. `doubt_of` names a fault in a try that did not raise."""
    retries = _Retries(slot)
    while True:
        await slot.wait_for_host()
        try:
            outcome = await attempt()
        except FetchError as error:
            if not await retries.pause_after(error.failure):
                raise
        else:
            if not (doubt := doubt_of(outcome)):
                slot.pace.is_waited_for_in_vain = False
            if not doubt or not await retries.pause_after(doubt):
                return outcome


class _Retries:
    def __init__(self, slot: Slot) -> None:
        self._slot = slot
        self._patience: float = LONGEST_PAUSE  # The seconds of pauses that are left.
        self._made: Counter[Reason] = Counter()

    async def pause_after(self, fault: FetchFailure) -> bool:
        """False, at once, if no further try is due."""
        pace = self._slot.pace
        holds_for_host = fault.reason is Reason.RATE_LIMITED or bool(fault.retry_after)
        if holds_for_host and pace.is_waited_for_in_vain:
            return False  # Otherwise each of a thousand posts would sit out the same pauses in turn.
        pauses = PAUSES.get(fault.reason, ())[self._made[fault.reason] :]
        if not pauses or self._made.total() == _RETRIES_IN_ALL:
            pace.is_waited_for_in_vain |= holds_for_host
            return False
        pause = max(pauses[0], fault.retry_after or 0)
        if pause > self._patience:
            return False
        self._patience -= pause
        self._made[fault.reason] += 1
        if holds_for_host:
            pace.hold(pause)
        await self._slot.step_aside(pause)
        return True
