"""One look at one page: read it again and again until the post is whole or nothing more will come."""

import asyncio
import re
import time

from playwright.async_api import Error, Request

from auditor.auditing.verdict import explains_itself
from auditor.fetch.brief import Brief, Sight
from auditor.fetch.browser.conclusion import conclude_short, conclude_whole
from auditor.fetch.browser.page_reader import PageReader, Reading
from auditor.fetch.browser.patience import Patience, Step
from auditor.fetch.browser.sights import Sights
from auditor.fetch.browser.stitching import Stitcher
from auditor.fetch.browser.visit import Visit
from auditor.model.snapshot import Sign

_NAVIGATED = re.compile(r"context was destroyed|navigat|__auditor is not defined|Cannot find context")
_MOMENT = 0.05


class Look:
    def __init__(self, visit: Visit, brief: Brief, secrets: list[str] | None) -> None:
        self.reader = PageReader(visit.page, brief.candidates)
        self._sights = Sights(visit, self.reader, brief, secrets)
        self._visit, self._brief = visit, brief
        self._is_stranger = secrets is None
        self._answer_due: float | None = None

    @property
    def is_frozen(self) -> bool:
        """Whether the page has long owed us an answer."""
        overdue = time.monotonic() - self._answer_due if self._answer_due else 0
        return overdue > self._brief.timeout / 4 and not self._visit.is_leaving

    async def until_final(self, deadline: float) -> Sight:
        while not self._visit.is_error_page:
            await self._visit.wait_for_document(seconds=1)
            if sight := await self._follow_document(Patience(self._visit.traffic, deadline)):
                return sight
        return await self._sights.of_status_alone()

    async def _follow_document(self, patience: Patience) -> Sight | None:
        """None if the tab goes on to another document, where all begins anew."""
        visit, stitcher, age, step = self._visit, Stitcher(self._brief), 0.0, Step("stay", 0)
        while True:
            reading = await self._read(step, has_progressed=patience.has_progressed)
            if not reading or reading.age < age or visit.is_error_page:
                return None
            age = reading.age
            sight = await stitcher.add(await self._sights.of(reading), joins=patience.is_settled)
            if not reading.is_parsing and self._is_conclusive(sight):
                return sight
            is_whole = self._brief.is_whole(sight.comparison)
            next_step = patience.next_step(reading, sight.comparison.words_found, is_whole=is_whole)
            if not next_step and (final := self._conclude(sight, patience.overdue)):
                return final
            step = next_step or Step("stay")
            if not reading.is_live:  # Its timers may be switched off, so the waiting is ours.
                await asyncio.sleep(_MOMENT)

    def _conclude(self, sight: Sight, overdue: set[Request]) -> Sight | None:
        """None if there is a reason to go on waiting."""
        visit = self._visit
        visit.refuse_faults()
        if self._brief.is_whole(sight.comparison):
            return conclude_whole(sight, visit.traffic)
        if visit.is_arriving:
            return None
        if explains_itself(sight.seen, sight.comparison, is_stranger=self._is_stranger):
            return sight
        return conclude_short(sight, self._brief, visit.traffic, self._sights.unread_frames, overdue)

    def _is_conclusive(self, sight: Sight) -> bool:
        if Sign.CHALLENGE in sight.seen.signs and self._visit.status >= 400:
            return True  # Waiting would let its script pass it.
        self._visit.refuse_unavailable()
        return self._visit.status in (404, 410)

    async def _read(self, step: Step, *, has_progressed: bool) -> Reading | None:
        self._answer_due = time.monotonic() + step.wait
        try:
            reading = await self.reader.read(*step, has_progressed=has_progressed)
        except Error as error:
            if not _NAVIGATED.search(error.message) or self._visit.page.is_closed():
                raise
            await asyncio.sleep(_MOMENT)
            reading = None
        self._answer_due = None
        self._visit.refuse_faults()
        return reading
