"""When to stop looking. Quick when all is there, patient before a loss is reported."""

import time
from typing import NamedTuple

from playwright.async_api import Request

from auditor.fetch.browser.page_reader import Move, Reading
from auditor.fetch.browser.traffic import STYLE, Traffic

_SETTLE = 0.8  # Seconds after loading in which a paywall's script takes the text away.
_SETTLE_AT_MOST = 2.5  # For a page that never finishes loading.
_SETTLE_FOR_OWN_SCRIPTS = 6.0  # The same, while the site's own document or script is on its way.
_PATIENCE = 3.0  # Seconds without a new word of the post.
_PATIENCE_FOR_REQUESTS = 8.0  # The same, while a request that may bring the text is under way.
_AFTER_REQUESTS = 0.4
_POLL = 0.25


class Step(NamedTuple):
    """How to move, and how many seconds to wait, before the next reading."""

    move: Move
    wait: float = _POLL


class Patience:
    """For one document: first let it load and settle, and then search it for what is missing."""

    def __init__(self, traffic: Traffic, deadline: float) -> None:
        self.has_progressed = False
        self.is_settled = False
        self.overdue: set[Request] = set()  # What was still under way when patience ran out.
        self._traffic, self._deadline = traffic, deadline
        self._words = 0
        self._quiet_since = time.monotonic()
        self._pending_before = set(traffic.pending)
        self._settles_by = _SETTLE_AT_MOST
        self._pace: Move = "sweep"
        self._last_move: Move = "stay"
        self._has_scrolled = self._grew_by_scrolling = False
        self._awaited: set[Request] | None = None

    def next_step(self, reading: Reading, words: int, *, is_whole: bool) -> Step | None:
        """None if this reading, which has so many `words` of the post, is final."""
        self.has_progressed = words > self._words
        if self.has_progressed:
            self._words, self._quiet_since, self._awaited = words, time.monotonic(), None
            self._grew_by_scrolling = self._grew_by_scrolling or self._last_move == "sweep"
        self.overdue = set()
        step = self._choose(reading, is_whole)
        self._pending_before = set(self._traffic.pending)
        self._last_move = step.move if step else "stay"
        self._has_scrolled = self._has_scrolled or self._last_move != "stay"
        return step

    @property
    def _quiet(self) -> float:
        return time.monotonic() - self._quiet_since

    @property
    def _has_time(self) -> bool:
        return time.monotonic() < self._deadline - 2 * _POLL

    @property
    def _outstanding(self) -> set[Request]:
        """With what has arrived since the reading began, which may have been made without it."""
        return self._pending_before | self._traffic.pending

    def _choose(self, reading: Reading, is_whole: bool) -> Step | None:
        own = {request.resource_type for request in self._outstanding if self._traffic.is_own(request)}
        if self._is_loading(reading, own, is_whole):
            return Step("stay")
        if reading.is_parsing or not reading.is_live:
            return None
        if not self.is_settled:
            if "script" in own and self._has_time:
                self._settles_by = max(self._settles_by, min(reading.age + 2 * _SETTLE, _SETTLE_FOR_OWN_SCRIPTS))
            if reading.age < self._settles_by and (reading.since_load < _SETTLE or self._traffic.pending):
                return Step("end" if is_whole else "stay", max(_SETTLE - reading.since_load, _POLL / 2))
            self.is_settled = True
        if is_whole:  # Some paywalls wait for the reader to scroll.
            return None if self._has_scrolled else Step("end", _POLL / 2)
        return self._search(reading)

    def _is_loading(self, reading: Reading, own: set[str], is_whole: bool) -> bool:
        """Only the time limit ends the wait for the rest of a document, or for the site's own style sheet."""
        if reading.is_parsing:
            awaits_own = self._has_time and not own.isdisjoint(("document", "script"))
            if not is_whole or self._quiet < (_SETTLE_FOR_OWN_SCRIPTS if awaits_own else _SETTLE_AT_MOST):
                return True
        return reading.is_unstyled and (STYLE in own or (self._quiet < _PATIENCE_FOR_REQUESTS and self._has_time))

    def _search(self, reading: Reading) -> Step | None:
        if self.has_progressed or reading.can_scroll:
            if self._last_move in ("sweep", "crawl"):
                self._quiet_since = time.monotonic()
            return Step(self._pace)
        if self._quiet < _PATIENCE and (self._has_time or reading.age < _PATIENCE - _POLL):
            return Step(self._pace)
        if self._grew_by_scrolling and self._pace == "sweep":  # Some lists draw rows only when scrolling pauses.
            self._pace = "crawl"
            return Step("restart", 0)
        return self._await_requests()

    def _await_requests(self) -> Step | None:
        pending = self._traffic.pending
        if self._awaited is None:  # Only those under way now: a page that polls always has a next one.
            self._awaited = {request for request in self._outstanding if request.resource_type != STYLE}
        if not self._awaited:
            return None
        if self._awaited.isdisjoint(pending):
            self._awaited = set()
            return Step(self._pace, _AFTER_REQUESTS)
        if self._quiet < _PATIENCE_FOR_REQUESTS and self._has_time:
            return Step(self._pace)
        self.overdue = self._awaited & pending
        return None
