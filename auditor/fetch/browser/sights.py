"""From one reading of a tab to what it shows of the post."""

import asyncio

from auditor.fetch.brief import Brief, Sight
from auditor.fetch.browser.blind_spots import BlindSpot
from auditor.fetch.browser.closed_roots import declares_closed_roots, reveal_closed_roots
from auditor.fetch.browser.frames import Frames
from auditor.fetch.browser.page_reader import PageReader, Reading
from auditor.fetch.browser.visit import Visit
from auditor.fetch.faults import too_large
from auditor.fetch.secrets import scrub, scrub_address
from auditor.markup.parser import TooDeepError, parse_html
from auditor.model.document import Document
from auditor.model.snapshot import Sign, Snapshot

_UNRELATED_WORDS = 20  # A selector's match that has this much text, and none of the post's, is not the body.


class Sights:
    def __init__(self, visit: Visit, reader: PageReader, brief: Brief, secrets: list[str] | None) -> None:
        """`secrets` is None for a stranger, who has none."""
        self._visit, self._reader, self._brief, self._secrets = visit, reader, brief, secrets
        self._latest: tuple[object, Sight] | None = None
        self._searched: object = None
        self.unread_frames: dict[str, BlindSpot] = {}

    async def of(self, reading: Reading) -> Sight:
        """Closed roots, frames, and the page beyond the selector, are read only if something is missing."""
        sight = await self._of_html(reading, reading.html)
        comparison = sight.comparison
        if self._brief.is_whole(comparison):
            return sight
        if not reading.is_parsing and await self._reveals_more():
            return await self.of(await self._reader.read())
        is_unrelated = comparison.shows_next_to_nothing and len(comparison.post.alignment.page) >= _UNRELATED_WORDS
        if is_unrelated and reading.has_body and not reading.rules.is_one_of_many:
            unselected = await self._reader.read(selects_body=False)
            fallback = await self._of_html(unselected, unselected.html)
            if not fallback.comparison.shows_next_to_nothing:
                return fallback
        frames = Frames(self._visit.traffic)
        framed = await frames.fill(self._visit.page.main_frame, reading.html)
        self.unread_frames = frames.unread
        return sight if framed == reading.html else await self._of_html(reading, framed)

    async def of_status_alone(self) -> Sight:
        address = scrub(scrub_address(self._visit.url, self._brief.url), await self._current_secrets())
        platform = self._brief.candidates[-1].platform.name
        return await self._brief.judge(Snapshot(Document(), self._visit.status, address, platform))

    async def _reveals_more(self) -> bool:
        """Once for each document."""
        response, searched = self._visit.response, self._searched
        self._searched = response
        if not response or response is searched or not await declares_closed_roots(response):
            return False
        await reveal_closed_roots(self._visit.page)
        return True

    async def _of_html(self, reading: Reading, html: str) -> Sight:
        key = (html, reading.title, reading.signs, reading.has_body, self._visit.status, self._visit.url)
        if not self._latest or self._latest[0] != key:
            secrets = await self._current_secrets()
            try:
                blocks = (await asyncio.to_thread(parse_html, scrub(html, secrets))).blocks
            except TooDeepError:
                raise too_large() from None
            seen = self._seen(reading, Document(blocks, scrub(reading.title, secrets)), secrets)
            self._latest = (key, await self._brief.judge(seen))
        return self._latest[1]

    async def _current_secrets(self) -> list[str]:
        if self._secrets is None:
            return []
        cookies = await self._visit.page.context.cookies([self._brief.url, self._visit.url])
        values = {*self._secrets, *(cookie["value"] for cookie in cookies)}
        return [value for value in values if value not in self._brief.known_text]

    def _seen(self, reading: Reading, document: Document, secrets: list[str]) -> Snapshot:
        rules, visit = reading.rules, self._visit
        signs = set(reading.signs) | rules.signs_of_address(self._brief.url, visit.url)
        notes = [f"The rules for {rules.platform.name} are experimental."] if rules.platform.experimental else []
        if not rules.has_title:
            signs.add(Sign.UNTITLED)
        if reading.has_neighbours and not reading.has_body:  # The thread is there, and this post is not.
            document = Document(title=document.title)
            signs.update(() if Sign.MORE_PAGES in signs else [Sign.REMOVED])
        else:
            signs.discard(Sign.MORE_PAGES)
            if rules.body and not reading.has_body and visit.status < 400:
                notes.append(f"The selector `{rules.body[0]}` does not find the post, so the generic rules were used.")
        address = scrub(scrub_address(visit.url, self._brief.url), secrets)
        return Snapshot(document, visit.status, address, rules.platform.name, frozenset(signs), tuple(notes))
