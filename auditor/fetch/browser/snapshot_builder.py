"""Makes a `Snapshot` of what the page script has captured."""

import asyncio
from dataclasses import replace

from auditor.fetch.browser.navigation import Navigation
from auditor.fetch.browser.page_reader import DomCapture
from auditor.fetch.failures import too_large
from auditor.markup.parser import TooDeepError, parse_html
from auditor.model.document import Document
from auditor.model.snapshot import ResourceType, Sign, Snapshot, UnloadedResource


class SnapshotBuilder:
    def __init__(self, navigation: Navigation, asked_url: str) -> None:
        self._navigation, self._asked_url = navigation, asked_url
        self._documents: dict[tuple[str, str], Document] = {}

    async def build(self, capture: DomCapture, in_frames: tuple[UnloadedResource, ...] = ()) -> Snapshot:
        rules, navigation = capture.rules, self._navigation
        document = await self._document(capture)
        signs = set(capture.signs) | rules.signs_of_address(self._asked_url, navigation.url)
        notes = [f"The rules for {rules.platform.name} are experimental."] if rules.platform.experimental else []
        if not rules.has_title:
            signs.add(Sign.UNTITLED)
        if capture.has_neighbours and not capture.has_body:  # The thread is there, and this post is not.
            document = Document(title=document.title)
            signs.update(() if Sign.MORE_PAGES in signs else [Sign.REMOVED])
        else:
            signs.discard(Sign.MORE_PAGES)
            if rules.body and not capture.has_body and navigation.status < 400:
                notes.append(f"The selector `{rules.body[0]}` does not find the post, so the generic rules were used.")
        unloaded = navigation.network.unloaded_in(navigation.page.main_frame)
        parts = (each for each in unloaded if each.resource.type is not ResourceType.DOCUMENT)  # That is the page.
        return Snapshot(
            document=document,
            status=navigation.status,
            final_url=navigation.url,
            platform=rules.platform.name,
            signs=frozenset(signs),
            notes=tuple(notes),
            unloaded=(*parts, *in_frames),
            can_run_scripts=navigation.can_run_scripts,
            robots_header=navigation.header("x-robots-tag"),
            link_header=navigation.header("link"),
        )

    async def _document(self, capture: DomCapture) -> Document:
        """An unchanged page gives the very same object again, so that it need not be aligned again."""
        key = capture.html, capture.title
        if not (document := self._documents.pop(key, None)):
            try:
                parsed = await asyncio.to_thread(parse_html, capture.html)
            except TooDeepError:
                raise too_large() from None
            document = replace(parsed, title=capture.title, html=capture.html)
        # A page is captured with its frames and without them in turn, so the last two are kept.
        self._documents = dict([*self._documents.items(), (key, document)][-2:])
        return document
