"""Decides what to do with a page before each capture: little if the post is whole, and more before a loss is reported.

The policy is pure. It touches no browser, and its seconds are the page's own, which take next to no real time.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from auditor.model.snapshot import PageState, Resource, ResourceType, Step
from auditor.urls import without_query

SETTLE = Step("end", 30)  # Some paywalls wait for a timer, and some for the reader to scroll.
SWEEP = Step("sweep", 0.4, may_repeat=True)  # Lazy loaders wait up to 0.3 s for the scrolling to pause.
LAST_LOOK = Step("stay", 3, is_patient=True)
AT_ONCE = Step("stay", 0)


@dataclass(frozen=True, slots=True)
class Progress:
    """What is known after one capture of the page."""

    page: PageState
    found: int  # The post's words and typeset formulas. MathJax 2 works through a long paper a few at a time.
    is_whole: bool
    overdue: Collection[Resource] = ()  # The requests that the clock gave up waiting for.
    pending: Collection[Resource] = ()
    unanswered: Collection[Resource] = ()  # The requests that were under way at the moment of the capture.


class WaitPolicy:
    """Follows one document: first lets it settle, and then searches it for what is missing."""

    def __init__(self, status: int) -> None:
        self.step = SETTLE if status < 400 else AT_ONCE  # A challenge is captured before its script can pass it.
        self.has_progressed = False
        self.may_join = False  # The next capture continues the last, as those of one pass down the page do.
        self._found = 0
        self._looked_again_for: set[str] = set()

    def next_step(self, progress: Progress) -> Step | None:
        """Returns what to do before the next capture, or None if this one is the last."""
        self.has_progressed, self._found = progress.found > self._found, max(progress.found, self._found)
        self.may_join = self.may_join or self.step is SWEEP
        step = self._choose(progress)
        self.step = step or self.step
        return step

    def _choose(self, progress: Progress) -> Step | None:
        page = progress.page
        if _is_loading(progress) or (self.step is AT_ONCE and page.is_live):
            return SETTLE
        # A script may ask for its next part after the clock has stopped, as Mermaid does for each kind of diagram.
        scripts = (each for each in progress.unanswered if each.is_own and each.type is ResourceType.SCRIPT)
        if self.step is SETTLE and self._has_news(each for each in scripts if each not in progress.overdue):
            return SETTLE
        if progress.is_whole or not page.is_live:
            return None
        if self.step is SETTLE or self.has_progressed or page.can_scroll:
            return SWEEP
        has_late_reply = self._has_news(each for each in progress.overdue if each not in progress.pending)
        return LAST_LOOK if self.step is not LAST_LOOK or has_late_reply else None

    def _has_news(self, requests: Iterable[Resource]) -> bool:
        """Tells whether a request is worth another look. A page that polls always has one, so each counts once."""
        new = {without_query(each.address) for each in requests} - self._looked_again_for
        self._looked_again_for |= new
        return bool(new)


def _is_loading(progress: Progress) -> bool:
    """Tells whether the document or the site's own style sheet is still to come. Both are worth the time limit."""
    if progress.page.is_parsing and not (progress.is_whole and progress.overdue):
        return True
    requests = (*progress.overdue, *progress.pending)
    return progress.page.is_unstyled and any(each.is_own and each.type is ResourceType.STYLE for each in requests)
