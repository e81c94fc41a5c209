"""One look at one page: read it again and again until the post is whole or nothing more will come."""

import asyncio
import re
import time
from dataclasses import replace

from playwright.async_api import Error

from auditor.markup.parser import TooDeepError, parse_html
from auditor.model.document import Document
from auditor.model.observation import Seen, Sign
from auditor.observe.brief import Brief, Sight
from auditor.observe.browser.page_reader import Move, PageReader, Reading
from auditor.observe.browser.patience import Patience
from auditor.observe.browser.stitching import stitch
from auditor.observe.browser.visit import Visit
from auditor.observe.secrets import scrub, scrub_address
from auditor.observe.statuses import too_large

_NAVIGATED = re.compile(r"context was destroyed|navigat|__auditor is not defined|Cannot find context")
_UNRELATED_WORDS = 20  # A selector's match that has this much text, and none of the post's, is not the body.


class Look:
    def __init__(self, visit: Visit, brief: Brief, secrets: list[str] | None) -> None:
        """`secrets` is None for a stranger, who has none."""
        self.reader = PageReader(visit.page, brief.candidates)
        self._asked_at: float | None = None
        self._visit, self._brief, self._secrets = visit, brief, secrets
        self._latest: tuple[object, Sight] | None = None
        self._stitched: Sight | None = None
        self._is_recycling = False

    @property
    def is_frozen(self) -> bool:
        """Whether the page has long owed us an answer."""
        owed = time.monotonic() - self._asked_at if self._asked_at else 0
        return owed > self._brief.timeout / 4 and not self._visit.is_leaving

    async def until_final(self, deadline: float) -> Sight:
        visit = self._visit
        if visit.is_error_page:
            return await self._compare(
                Seen(Document(), visit.status, self._address(), self._brief.candidates[-1].platform.name)
            )
        await visit.wait_for_document(seconds=1)
        patience = Patience(deadline)
        step: tuple[Move, float] = ("stay", 0)
        age = 0.0
        while True:
            if not (reading := await self._read(*step, has_progressed=patience.has_progressed)):
                continue
            if visit.is_error_page:
                return await self.until_final(deadline)
            if reading.age < age:  # A script has taken us to another document.
                patience, self._stitched, self._is_recycling = Patience(deadline), None, False
            age = reading.age
            sight = await self._interpret(reading, may_stitch=patience.is_settled)
            is_whole = self._brief.is_whole(sight.comparison)
            if not reading.is_parsing and self._is_conclusive(sight):
                return sight
            patience.note(sight.comparison.words_found)
            next_step = patience.next_step(reading, set(visit.pending), is_whole=is_whole)
            if not next_step and not is_whole and visit.is_arriving:
                next_step = ("stay", 0.05)
            if not next_step:
                visit.refuse_faults()
                if (
                    patience.left_requests_behind
                    and not sight.comparison.words_found
                    and not sight.seen.signs
                ):
                    raise TimeoutError
                return sight
            step = next_step
            if not reading.is_live:
                await asyncio.sleep(step[1] / 2)

    def _is_conclusive(self, sight: Sight) -> bool:
        if Sign.CHALLENGE in sight.seen.signs and self._visit.status >= 400:
            return True  # Waiting would let its script pass it.
        self._visit.refuse_unavailable()
        return self._visit.status in (404, 410)

    async def _read(self, move: Move, wait: float, *, has_progressed: bool) -> Reading | None:
        self._asked_at = time.monotonic() + wait
        try:
            reading = await self.reader.read(move, wait, has_progressed=has_progressed)
        except Error as error:
            if not _NAVIGATED.search(error.message) or self._visit.page.is_closed():
                raise
            await asyncio.sleep(0.05)
            reading = None
        self._asked_at = None
        self._visit.refuse_faults()
        return reading

    async def _interpret(self, reading: Reading, *, may_stitch: bool) -> Sight:
        sight = await self._sight_of(reading, reading.html)
        if self._brief.is_whole(sight.comparison):
            return sight
        if self._selector_is_stale(reading, sight):
            unselected = await self.reader.read(selects_body=False)
            fallback = await self._sight_of(unselected, unselected.html)
            sight = fallback if fallback.comparison.coverage > 0.5 else sight
        elif (framed := await self.reader.with_frames(reading.html)) != reading.html:
            sight = await self._sight_of(reading, framed)
        return await self._with_earlier_rows(sight) if may_stitch else self._remember(sight)

    def _selector_is_stale(self, reading: Reading, sight: Sight) -> bool:
        is_unrelated = sight.comparison.coverage < 0.1 and sight.comparison.words_shown >= _UNRELATED_WORDS
        return reading.has_body and is_unrelated and not reading.rules.is_one_of_many

    def _remember(self, sight: Sight) -> Sight:
        self._stitched = sight
        return sight

    async def _with_earlier_rows(self, sight: Sight) -> Sight:
        """Text that has gone counts only if other text of the post came in its place, as in a recycled list."""
        earlier = self._stitched
        if not earlier or earlier is sight or Sign.WALL in sight.seen.signs:
            return self._remember(sight)
        document = stitch(earlier.seen.document, sight.seen.document)
        if len(document.blocks) == len(sight.seen.document.blocks):
            return self._remember(sight)
        if self._is_recycling and len(document.blocks) == len(earlier.seen.document.blocks):
            return earlier
        joined = await self._compare(replace(sight.seen, document=document))
        apart = max(earlier.comparison.words_found, sight.comparison.words_found)
        self._is_recycling = self._is_recycling or joined.comparison.words_found > apart
        return self._remember(joined if self._is_recycling else sight)

    async def _sight_of(self, reading: Reading, html: str) -> Sight:
        key = (html, reading.title, reading.signs, reading.has_body, self._visit.status, self._visit.url)
        if self._latest and self._latest[0] == key:
            return self._latest[1]
        secrets = await self._current_secrets()
        try:
            blocks = (await asyncio.to_thread(parse_html, scrub(html, secrets))).blocks
        except TooDeepError:
            raise too_large() from None
        sight = await self._compare(
            self._seen(reading, Document(blocks, scrub(reading.title, secrets)), secrets)
        )
        self._latest = (key, sight)
        return sight

    async def _compare(self, seen: Seen) -> Sight:
        return Sight(seen, await self._brief.compare(seen))

    async def _current_secrets(self) -> list[str]:
        if self._secrets is None:
            return []
        cookies = await self._visit.page.context.cookies([self._brief.url, self._visit.url])
        values = {*self._secrets, *(cookie["value"] for cookie in cookies)}
        return [value for value in values if value not in self._brief.known_text]

    def _address(self) -> str:
        return scrub_address(self._visit.url, self._brief.url)

    def _seen(self, reading: Reading, document: Document, secrets: list[str]) -> Seen:
        rules, visit = reading.rules, self._visit
        signs = set(reading.signs) | rules.signs_of_address(self._brief.url, visit.url)
        notes = []
        if not rules.has_title:
            signs.add(Sign.UNTITLED)
        if reading.has_neighbours and not reading.has_body:  # The thread is there, and this post is not.
            document = Document(title=document.title)
            signs.update(() if Sign.MORE_PAGES in signs else [Sign.REMOVED])
        else:
            signs.discard(Sign.MORE_PAGES)
            if rules.body and not reading.has_body and visit.status < 400:
                notes.append(
                    f"The selector `{rules.body[0]}` no longer finds the post, so the generic rules were used."
                )
        if rules.platform.experimental:
            notes.append(f"The rules for {rules.platform.name} are experimental.")
        address = scrub(self._address(), secrets)
        return Seen(document, visit.status, address, rules.platform.name, frozenset(signs), tuple(notes))
