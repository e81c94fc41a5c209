"""One look at one page: read it again and again until the post is whole or nothing more will come."""

import asyncio
import re
import time

from playwright.async_api import Error

from auditor.model.observation import Sign
from auditor.observe.brief import Brief, Sight
from auditor.observe.browser.page_reader import Move, PageReader, Reading
from auditor.observe.browser.patience import Patience
from auditor.observe.browser.sights import Sights
from auditor.observe.browser.stitching import Stitcher
from auditor.observe.browser.visit import Visit

_NAVIGATED = re.compile(r"context was destroyed|navigat|__auditor is not defined|Cannot find context")
_MOMENT = 0.05


class Look:
    def __init__(self, visit: Visit, brief: Brief, secrets: list[str] | None) -> None:
        self.reader = PageReader(visit.page, brief.candidates)
        self._sights = Sights(visit, self.reader, brief, secrets)
        self._visit, self._brief = visit, brief
        self._answer_due: float | None = None

    @property
    def is_frozen(self) -> bool:
        """Whether the page has long owed us an answer."""
        overdue = time.monotonic() - self._answer_due if self._answer_due else 0
        return overdue > self._brief.timeout / 4 and not self._visit.is_leaving

    async def until_final(self, deadline: float) -> Sight:
        while not self._visit.is_error_page:
            await self._visit.wait_for_document(seconds=1)
            if sight := await self._follow_document(Patience(deadline)):
                return sight
        return await self._sights.of_status_alone()

    async def _follow_document(self, patience: Patience) -> Sight | None:
        """None if the tab goes on to another document, where all begins anew."""
        visit, stitcher, age = self._visit, Stitcher(self._brief), 0.0
        step: tuple[Move, float] | None = ("stay", 0)
        while step:
            reading = await self._read(*step, has_progressed=patience.has_progressed)
            if not reading or reading.age < age or visit.is_error_page:
                return None
            age = reading.age
            sight = await stitcher.add(await self._sights.of(reading), joins=patience.is_settled)
            if not reading.is_parsing and self._is_conclusive(sight):
                return sight
            is_whole = self._brief.is_whole(sight.comparison)
            patience.note(sight.comparison.words_found)
            step = patience.next_step(reading, set(visit.pending), is_whole=is_whole)
            if not step and not is_whole and (visit.is_arriving or self.reader.missed_a_frame):
                step = ("stay", _MOMENT)
            if step and not reading.is_live:  # Its timers may be switched off, so the waiting is ours.
                await asyncio.sleep(_MOMENT)
        visit.refuse_faults()
        if patience.left_requests_behind and not sight.comparison.words_found and not sight.seen.signs:
            raise TimeoutError  # An empty frame whose text is still on its way.
        return sight

    def _is_conclusive(self, sight: Sight) -> bool:
        if Sign.CHALLENGE in sight.seen.signs and self._visit.status >= 400:
            return True  # Waiting would let its script pass it.
        self._visit.refuse_unavailable()
        return self._visit.status in (404, 410)

    async def _read(self, move: Move, wait: float, *, has_progressed: bool) -> Reading | None:
        self._answer_due = time.monotonic() + wait
        try:
            reading = await self.reader.read(move, wait, has_progressed=has_progressed)
        except Error as error:
            if not _NAVIGATED.search(error.message) or self._visit.page.is_closed():
                raise
            await asyncio.sleep(_MOMENT)
            reading = None
        self._answer_due = None
        self._visit.refuse_faults()
        return reading
