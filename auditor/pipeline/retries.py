"""Trying again after a fault that may pass."""

from collections import Counter
from collections.abc import Awaitable, Callable

from auditor.model.observation import Reason, Unseen, UnseenError
from auditor.observe.brief import Sight
from auditor.pipeline.turns import Turn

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


async def with_retries(look: Callable[[], Awaitable[Sight]], turn: Turn) -> Sight | Unseen:
    failures: Counter[Reason] = Counter()
    while True:
        await turn.wait_for_host()
        try:
            outcome: Sight | Unseen = await look()
        except UnseenError as error:
            outcome = error.unseen
        fault = outcome.doubt if isinstance(outcome, Sight) else outcome
        if not fault or (asked := fault.retry_after or 0) > _LONGEST_RETRY_AFTER:
            return outcome
        turn.hold_host(asked)
        failures[fault.reason] += 1
        if failures[fault.reason] > _RETRIES.get(fault.reason, 0) or failures.total() > _RETRIES_IN_ALL:
            return outcome
        await turn.step_aside(max(asked, _FIRST_PAUSE * 2 ** (failures.total() - 1)))
