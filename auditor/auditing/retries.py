"""Tries again after a fault that may pass."""

from collections import Counter
from collections.abc import Awaitable, Callable

from auditor.auditing.load_failures import Conclusion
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


async def with_retries(read: Callable[[], Awaitable[Conclusion]], slot: Slot) -> Conclusion | FetchFailure:
    failures: Counter[Reason] = Counter()
    while True:
        try:
            outcome: Conclusion | FetchFailure = await read()
        except FetchError as error:
            outcome = error.failure
        fault = outcome.doubt if isinstance(outcome, Conclusion) else outcome
        if not fault or (asked := fault.retry_after or 0) > _LONGEST_RETRY_AFTER:
            return outcome
        slot.hold_host(asked)
        failures[fault.reason] += 1
        if failures[fault.reason] > _RETRIES.get(fault.reason, 0) or failures.total() > _RETRIES_IN_ALL:
            return outcome
        await slot.step_aside(max(asked, _FIRST_PAUSE * 2 ** (failures.total() - 1)))
