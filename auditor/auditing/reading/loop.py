"""The one loop: capture the page, compare it with the source, and go on for as long as the wait policy says."""

import asyncio
from typing import TYPE_CHECKING

from auditor.auditing.reading.comparer import Comparer, Stitcher
from auditor.auditing.reading.load_failures import Conclusion, LoadFailures
from auditor.auditing.reading.opener import Opener
from auditor.auditing.reading.wait_policy import LAST_LOOK, SETTLE, Progress, WaitPolicy
from auditor.auditing.verdict import explains_itself
from auditor.checks.engine.comparison import Comparison
from auditor.model.document import SpanKind
from auditor.model.snapshot import FetchError, FetchFailure, PageState, Sign

if TYPE_CHECKING:
    from auditor.fetch.browser.capture import DomCapture
    from auditor.fetch.browser.tab import Tab

_POLL = 0.25  # Seconds between looks at a page while a part of it is still to come.
_UNRELATED_WORDS = 20  # A selector's match with this much text, and none of the post's, is not the body.


async def read_post(tab: "Tab", comparer: Comparer, failures: LoadFailures, *, is_stranger: bool) -> Conclusion:
    """Reads the post in a tab until waiting is of no more use. Raises `FetchError` if the page proves nothing."""
    while not tab.navigation.is_error_page:
        await tab.navigation.wait_for_document(seconds=1)
        if conclusion := await _DocumentReader(tab, comparer, failures, is_stranger).read():
            return conclusion
    return Conclusion(await comparer.compare(tab.snapshot_of_status()))


class _DocumentReader:
    """Reads one document. A redirect by script brings another, and a new reader with it."""

    def __init__(self, tab: "Tab", comparer: Comparer, failures: LoadFailures, is_stranger: bool) -> None:
        self._tab, self._comparer, self._failures, self._is_stranger = tab, comparer, failures, is_stranger
        self._policy = WaitPolicy(tab.navigation.status)
        self._stitcher = Stitcher(comparer)
        self._opener = Opener(tab, comparer, self._compare, is_stranger)

    async def read(self) -> Conclusion | None:
        """Captures and compares until there is a conclusion. It returns None if the tab goes on to another document."""
        tab, policy, document = self._tab, self._policy, None
        step = policy.step
        while capture := await tab.capture(step, has_progressed=policy.has_progressed):
            page = capture.state
            if (document := document or page.document) != page.document:
                break
            comparison = await self._stitcher.add(await self._compare(capture), joins=policy.may_join)
            if not page.is_parsing and self._is_decided_by_status(comparison):
                return Conclusion(comparison)
            next_step = policy.next_step(self._progress(page, comparison))
            if next_step is not SETTLE:
                comparison = await self._opener.opened(comparison, is_last=not next_step)
                next_step = None if self._comparer.is_whole(comparison) else next_step
            if not next_step and (conclusion := self._conclude(comparison)):
                return conclusion
            if not next_step or page.is_parsing or page.is_unstyled:
                await asyncio.sleep(_POLL)
            step = next_step or LAST_LOOK
        return None

    def _progress(self, page: PageState, comparison: Comparison) -> Progress:
        formulas = sum(len(block.spans_of(SpanKind.FORMULA)) for block in comparison.post.alignment.page.blocks)
        is_whole, tab = self._comparer.is_whole(comparison), self._tab
        unanswered = [each.resource for each in comparison.post.snapshot.unloaded if not each.failure]
        found = comparison.words_found + formulas
        return Progress(page, found, is_whole, tab.clock.overdue, tab.pending, unanswered)

    async def _compare(self, capture: "DomCapture") -> Comparison:
        """Compares a capture. If text is missing, it also reads shadow roots, frames and the rest of the page."""
        tab, compare = self._tab, self._comparer.compare
        comparison = await compare(await tab.snapshot(capture))
        if self._comparer.is_whole(comparison):
            return comparison
        if not capture.state.is_parsing and await tab.reveal_closed_roots():
            return await self._compare(await tab.capture() or capture)
        is_unrelated = comparison.shows_next_to_nothing and len(comparison.post.alignment.page) >= _UNRELATED_WORDS
        may_be_elsewhere = is_unrelated and capture.has_body and not capture.rules.is_one_of_many
        if may_be_elsewhere and (whole_page := await tab.capture(selects_body=False)):
            unselected = await compare(await tab.snapshot(whole_page))
            if not unselected.shows_next_to_nothing:
                return unselected
        return await compare(await tab.thorough_snapshot(capture))

    def _is_decided_by_status(self, comparison: Comparison) -> bool:
        navigation = self._tab.navigation
        if Sign.CHALLENGE in comparison.post.snapshot.signs and navigation.status >= 400:
            return True  # Waiting would let the challenge's script pass it.
        navigation.refuse_unavailable()
        return navigation.status in (404, 410)

    def _conclude(self, comparison: Comparison) -> Conclusion | None:
        """Concludes on the last capture, or returns None if there is a reason to go on waiting."""
        self._tab.navigation.refuse_faults()
        if self._comparer.is_whole(comparison):
            return self._failures.conclude_whole(comparison)
        if self._tab.navigation.is_arriving:
            return None
        if explains_itself(comparison, is_stranger=self._is_stranger):
            return Conclusion(comparison)
        outcome = self._failures.conclude_short(comparison, self._tab.clock.overdue)
        if isinstance(outcome, FetchFailure):
            raise FetchError(outcome.reason, outcome.detail, outcome.retry_after)
        return outcome
