"""Runs a page's clock: waits for its requests in real time, and has `scripts/clock.js` fire its timers early."""

import asyncio
import json
import time
from collections import defaultdict
from typing import Any

from auditor.fetch.browser.guard import Guard
from auditor.fetch.browser.navigation import Navigation
from auditor.model.snapshot import Purpose, Resource, ResourceType
from auditor.urls import without_query

# All are in real seconds. docs/comparison.md explains them to users.
_GLANCE = 0.8  # What cannot be run ahead, such as a worker, is given this long to take text away,
_PATIENCE = 3.0  # and this long to bring text that is missing.
_FOR_REQUESTS = 8.0  # A request that takes longer looks like a long poll.
_FOR_OTHERS_REQUESTS = 2.5  # Another site's request gets only this long, unless text is missing.
_POLL = 0.02


class Clock:
    def __init__(self, navigation: Navigation, guard: Guard, time_limit: float) -> None:
        self.overdue: frozenset[Resource] = frozenset()  # The requests that the last run gave up waiting for.
        self.asked_at: float | None = None  # Since when the page script has owed an answer.
        self._navigation, self._guard, self._time_limit = navigation, guard, time_limit
        self._runs = 0
        self._visits: defaultdict[str, set[object]] = defaultdict(set)
        # By address, since a page that polls always has a next request.
        self._waited: defaultdict[str, float] = defaultdict(float)

    async def run(self, seconds: float, *, is_patient: bool = True, stays_at_end: bool = False) -> None:
        """Lets so many seconds pass for the page, and returns once it has nothing more to do in them."""
        navigation, patience = self._navigation, _PATIENCE if is_patient else _GLANCE
        self._runs += 1
        visits = self._visits[without_query(navigation.url)]
        visits.add(navigation.response)
        request = {
            "id": self._runs,
            "patience": patience,
            "mayLeave": len(visits) == 1,  # A page that keeps reloading itself is followed only once.
            "refresh": navigation.header("refresh"),
            "staysAtEnd": stays_at_end,
        }
        skipped, lead, is_done = 0.0, 0.0, False
        while await self._wait_for_requests(lead, is_patient=is_patient) or not is_done:
            await self._guard.put_up()
            answer = await self.ask("runClock", request | {"seconds": seconds - skipped})
            skipped, is_done = skipped + answer["skipped"], answer["isDone"]
            lead = max(lead, skipped, answer["lead"])
        self.overdue = frozenset(self._open_requests())

    def renew_patience(self) -> None:
        """Forgets the time spent on addresses that have answered. Call it when they have brought more of the post."""
        self._waited = defaultdict(float, {name: s for name, s in self._waited.items() if s >= _FOR_OTHERS_REQUESTS})

    async def ask(self, function: str, request: dict[str, Any]) -> Any:
        """Calls a function of the page script."""
        self.asked_at = time.monotonic()
        answer = await self._navigation.page.evaluate(f"request => __auditor.{function}(request)", json.dumps(request))
        self.asked_at = None
        return json.loads(answer)

    def _open_requests(self) -> list[Resource]:
        pending = self._navigation.network.pending.values()
        return [r for r in pending if r.purpose is not Purpose.REPORTS and r.address not in self._guard.withheld]

    async def _wait_for_requests(self, lead: float, *, is_patient: bool) -> bool:
        """Returns whether there were any. It counts polls and not time, so that a busy machine waits longer."""
        has_waited = False
        while True:
            await self._guard.release(lead, _PATIENCE if is_patient else _GLANCE)
            limits = {without_query(each.address): self._limit(each, is_patient) for each in self._open_requests()}
            if not (awaited := [name for name, limit in limits.items() if self._waited[name] < limit]):
                return has_waited
            has_waited = True
            await asyncio.sleep(_POLL)
            for name in awaited:
                self._waited[name] += _POLL

    def _limit(self, request: Resource, is_patient: bool) -> float:
        if is_patient:
            return _FOR_REQUESTS
        may_hide_text = request.is_own or request.type is ResourceType.STYLE
        # A page that is whole must not run into the time limit.
        return min(_FOR_REQUESTS if may_hide_text else _FOR_OTHERS_REQUESTS, self._time_limit / 4)
