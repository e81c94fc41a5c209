"""Decides when to stop waiting for a page: soon if the post is whole, and late before a loss is reported.

The policy is pure. It is told the time, and it touches no browser.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from auditor.model.snapshot import Move, PageState, Purpose, Resource, ResourceType, Step

# All are in seconds. docs/verdicts.md explains them to users.
POLL = 0.25
SETTLE = 0.8  # A paywall's script takes the text away within this time after loading.
SETTLE_AT_MOST = 2.5  # Some pages never finish loading.
SETTLE_FOR_OWN_SCRIPTS = 6.0  # The site's own script may be the paywall's, so it is given longer.
PATIENCE = 3.0  # A page that brings no new word of the post for this long has no more.
PATIENCE_FOR_REQUESTS = 8.0  # A request that is older than this looks like a long poll.
AFTER_REQUESTS = 0.4  # A script needs a moment to show what a request has brought.


@dataclass(frozen=True, slots=True)
class Progress:
    """What is known after one capture of the page."""

    now: float
    page: PageState
    pending: Collection[Resource]
    words_found: int
    is_whole: bool
    formulas: int = 0  # How many the page has typeset.
    lacks_media: bool = False  # An image, an embed or a formula is missing.
    places: Sequence[tuple[int, int]] = ()  # The page's elements before and after each loss.


class WaitPolicy:
    """Follows one document: first lets it load and settle, and then searches it for what is missing."""

    def __init__(self, now: float, deadline: float, pending: Collection[Resource] = ()) -> None:
        self.has_progressed = False
        self.is_settled = False
        self.overdue: set[Resource] = set()  # The requests that were still under way when the waiting ended.
        self._deadline = deadline
        self._words_found = self._formulas = 0
        self._quiet_since = now
        self._pending_before = set(pending)
        self._settles_by = SETTLE_AT_MOST
        self._pace: Move = "sweep"
        self._last_move: Move = "stay"
        self._has_scrolled = self._has_searched = self._has_only_jumped = self._grew_by_scrolling = False
        self._awaited: set[Resource] | None = None

    @property
    def may_join(self) -> bool:
        """Whether the next capture continues the last, as the captures of one pass down the page do."""
        return self.is_settled and not self._has_only_jumped and self._last_move != "restart"

    def first_step(self, status: int) -> Step:
        """Lets a page settle, but captures an error page at once, before a challenge's script can pass it."""
        self._last_move = "settle" if status < 400 else "stay"
        return Step(self._last_move, SETTLE if status < 400 else 0)

    def next_step(self, progress: Progress) -> Step | None:
        """Returns what to do before the next capture, or None if this one is the last."""
        self.has_progressed = progress.words_found > self._words_found
        if self.has_progressed:
            self._words_found, self._quiet_since, self._awaited = progress.words_found, progress.now, None
            self._grew_by_scrolling = self._grew_by_scrolling or self._last_move in ("sweep", "crawl")
        if progress.formulas > self._formulas:  # MathJax 2 works through a long paper a few formulas at a time.
            self._formulas, self._quiet_since = progress.formulas, progress.now
        self.overdue = set()
        self._has_scrolled = self._has_scrolled or progress.page.is_at_end
        self._has_only_jumped = self._last_move == "settle"
        step = self._choose(progress)
        if not step and progress.page.is_repeat:  # A style can change with no element changing, so look once more.
            step = Step(self._pace, 0)
        self._pending_before = set(progress.pending)
        self._last_move = step.move if step else "stay"
        self._has_scrolled = self._has_scrolled or self._last_move != "stay"
        return step and step._replace(near=() if self._grew_by_scrolling else progress.places)

    def _quiet(self, progress: Progress) -> float:
        return progress.now - self._quiet_since

    def _has_time(self, progress: Progress) -> bool:
        """Tells whether to wait on. Only a whole page is taken early: a loss needs the full wait, or times out."""
        return not progress.is_whole or progress.now < self._deadline - 2 * POLL

    def _outstanding(self, progress: Progress) -> set[Resource]:
        """Returns the open requests, and those that ended during the capture, which may lack what they brought."""
        return {each for each in (*self._pending_before, *progress.pending) if each.purpose is not Purpose.REPORTS}

    def _choose(self, progress: Progress) -> Step | None:
        page = progress.page
        own = {resource.type for resource in self._outstanding(progress) if resource.is_own}
        if self._is_loading(progress, own):
            return Step("stay", POLL)
        if page.is_parsing or not page.is_live:
            return None
        if not self.is_settled:
            if ResourceType.SCRIPT in own and self._has_time(progress):
                self._settles_by = max(self._settles_by, min(page.age + 2 * SETTLE, SETTLE_FOR_OWN_SCRIPTS))
            if page.age < self._settles_by and (page.since_load < SETTLE or progress.pending):
                return Step("end" if progress.is_whole else "stay", max(SETTLE - page.since_load, POLL / 2))
            self.is_settled = True
        if progress.is_whole:  # Some paywalls wait for the reader to scroll.
            return None if self._has_scrolled else Step("end", POLL / 2)
        return self._search(progress)

    def _is_loading(self, progress: Progress, own: set[ResourceType]) -> bool:
        """Tells whether the document or its style sheet is still to come. A short page waits to the time limit."""
        quiet, has_time = self._quiet(progress), self._has_time(progress)
        if progress.page.is_parsing:
            awaits_own = has_time and not own.isdisjoint((ResourceType.DOCUMENT, ResourceType.SCRIPT))
            if not progress.is_whole or quiet < (SETTLE_FOR_OWN_SCRIPTS if awaits_own else SETTLE_AT_MOST):
                return True
        return progress.page.is_unstyled and (ResourceType.STYLE in own or (quiet < PATIENCE_FOR_REQUESTS and has_time))

    def _search(self, progress: Progress) -> Step | None:
        has_spare_time = progress.now < self._deadline - PATIENCE
        if progress.lacks_media and has_spare_time and not self._has_searched:
            self._pace = "crawl"  # Some pages draw their images and players only when scrolling pauses.
        self._has_searched = True
        if self._pace == "crawl" and not self._grew_by_scrolling and not has_spare_time:
            return None  # A crawl that has brought nothing must not turn the loss into a time-out.
        if self.has_progressed or progress.page.can_scroll:
            if self._last_move in ("sweep", "crawl"):
                self._quiet_since = progress.now
            return Step(self._pace, POLL, may_repeat=True)
        if self._quiet(progress) < PATIENCE:
            return Step(self._pace, POLL, may_repeat=True)
        may_draw_at_rest = progress.lacks_media or progress.page.may_recycle  # Some lists draw their rows only then.
        if self._pace == "sweep" and (self._grew_by_scrolling or (may_draw_at_rest and has_spare_time)):
            self._pace = "crawl"
            return Step("restart", 0)
        return self._await_requests(progress)

    def _await_requests(self, progress: Progress) -> Step | None:
        if self._awaited is None:  # Later requests are not awaited, since a page that polls always has a next one.
            self._awaited = {each for each in self._outstanding(progress) if each.type is not ResourceType.STYLE}
        if not self._awaited:
            return None
        if self._awaited.isdisjoint(progress.pending):
            self._awaited = set()
            return Step(self._pace, AFTER_REQUESTS)
        if self._quiet(progress) < PATIENCE_FOR_REQUESTS:
            return Step(self._pace, POLL, may_repeat=True)
        self.overdue = self._awaited.intersection(progress.pending)
        return None
