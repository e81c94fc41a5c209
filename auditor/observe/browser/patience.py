"""When to stop looking. Quick when all is there, patient before a loss is reported."""

import time
from dataclasses import dataclass, field

from auditor.observe.browser.page_reader import Move, Reading

_SETTLE = 0.8  # Seconds after loading in which a paywall's script takes the text away.
_SETTLE_AT_MOST = 2.5  # For a page that never finishes loading.
_PATIENCE = 3.0  # Seconds without a new word of the post.
_PATIENCE_FOR_REQUESTS = 8.0  # The same, while a request that may bring the text is under way.
_AFTER_REQUESTS = 0.4
_POLL = 0.25


@dataclass
class Patience:
    deadline: float
    words: int = 0
    has_progressed: bool = False
    is_settled: bool = False
    left_requests_behind: bool = False
    _quiet_since: float = field(default_factory=time.monotonic)
    _pace: Move = "sweep"
    _has_scrolled: bool = False
    _grew_by_scrolling: bool = False
    _awaited: set[object] | None = None
    _last_move: Move = "stay"

    def note(self, words: int) -> None:
        self.has_progressed = words > self.words
        if self.has_progressed:
            self.words, self._quiet_since, self._awaited = words, time.monotonic(), None
            self._grew_by_scrolling = self._grew_by_scrolling or self._last_move == "sweep"

    def next_step(self, reading: Reading, pending: set[object], *, is_whole: bool) -> tuple[Move, float] | None:
        """How to move and how long to wait before the next reading, or None if this one is final."""
        step = self._choose(reading, pending, is_whole)
        self._last_move = step[0] if step else "stay"
        self._has_scrolled = self._has_scrolled or self._last_move != "stay"
        return step

    def _choose(self, reading: Reading, pending: set[object], is_whole: bool) -> tuple[Move, float] | None:
        has_time = time.monotonic() < self.deadline - 2 * _POLL
        if reading.is_parsing and not (is_whole and time.monotonic() - self._quiet_since > _SETTLE_AT_MOST):
            return "stay", _POLL  # The rest may be on its way, and only the time limit ends that wait.
        if reading.is_unstyled and reading.age < _PATIENCE_FOR_REQUESTS and has_time:
            return "stay", _POLL
        if reading.is_parsing or not reading.is_live:
            return None
        if not self.is_settled:
            if reading.age < _SETTLE_AT_MOST and (reading.since_load < _SETTLE or pending):
                return "end" if is_whole else "stay", max(_SETTLE - reading.since_load, _POLL / 2)
            self.is_settled = True
        if is_whole:  # Some paywalls wait for the reader to scroll.
            return None if self._has_scrolled else ("end", _POLL / 2)
        return self._search(reading, pending, has_time)

    def _search(self, reading: Reading, pending: set[object], has_time: bool) -> tuple[Move, float] | None:
        if self.has_progressed or reading.can_scroll:
            if self._last_move in ("sweep", "crawl"):
                self._quiet_since = time.monotonic()
            return self._pace, _POLL
        quiet = time.monotonic() - self._quiet_since
        if quiet < _PATIENCE and (has_time or reading.age < _PATIENCE - _POLL):
            return self._pace, _POLL
        if self._grew_by_scrolling and self._pace == "sweep":  # Some lists draw rows only when scrolling pauses.
            self._pace = "crawl"
            return "restart", 0
        # Only those under way now: a page that polls always has a next one.
        self._awaited = set(pending) if self._awaited is None else self._awaited
        if not self._awaited:
            return None
        if self._awaited.isdisjoint(pending):
            self._awaited = set()
            return self._pace, _AFTER_REQUESTS
        if quiet < _PATIENCE_FOR_REQUESTS and has_time:
            return self._pace, _POLL
        self.left_requests_behind = True
        return None
