"""Trying again after a fault that may pass."""

from collections import Counter
from collections.abc import Awaitable, Callable

from auditor.fetch.brief import Sight
from auditor.fetch.host_limiter import Slot
from auditor.model.snapshot import FetchError, FetchFailure, Reason

_RETRIES = {
    Reason.SERVER_ERROR: 2,
    Reason.RATE_LIMITED: 2,
    Reason.CONNECTION: 2,
    Reason.BROKEN_RESPONSE: 2,
    Reason.CRASHED: 2,
    Reason.DNS: 1,
    Reason.TIMEOUT: 1,
}
_RETRIES_IN_ALL = 3
_FIRST_PAUSE = 1.0
_LONGEST_RETRY_AFTER = 60


async def with_retries(look: Callable[[], Awaitable[Sight]], slot: Slot) -> Sight | FetchFailure:
    failures: Counter[Reason] = Counter()
    while True:
        await slot.wait_for_host()
        try:
            outcome: Sight | FetchFailure = await look()
        except FetchError as error:
            outcome = error.failure
        fault = outcome.doubt if isinstance(outcome, Sight) else outcome
        if not fault or (asked := fault.retry_after or 0) > _LONGEST_RETRY_AFTER:
            return outcome
        slot.hold_host(asked)
        failures[fault.reason] += 1
        if failures[fault.reason] > _RETRIES.get(fault.reason, 0) or failures.total() > _RETRIES_IN_ALL:
            return outcome
        await slot.step_aside(max(asked, _FIRST_PAUSE * 2 ** (failures.total() - 1)))
