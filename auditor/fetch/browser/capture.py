"""Has the page script capture what is visible in a tab and its frames, and makes a `Snapshot` of that."""

import asyncio
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from playwright.async_api import Error, Frame, Page, Response

from auditor.fetch.browser.clock import Clock
from auditor.fetch.browser.navigation import Navigation
from auditor.fetch.browser.network_log import NetworkLog
from auditor.fetch.browser.pages import from_script
from auditor.fetch.failures import MAX_PAGE_BYTES, fault, too_large
from auditor.markup.parser import TooDeepError, parse_html
from auditor.model.document import Document
from auditor.model.snapshot import (
    FetchFailure,
    PageState,
    Reason,
    Resource,
    ResourceType,
    Sign,
    Snapshot,
    Step,
    UnloadedResource,
)
from auditor.platform_files import Rules

_CLOSED_ROOT = re.compile(rb"shadowrootmode\s*=\s*[\"']?closed", re.IGNORECASE)
_FRAME_SECONDS = 5  # A frame that is silent for this long is read again at the next capture.
_MAX_FRAMES = 100
_MAX_FRAME_DEPTH = 5
_EMBED = re.compile(r'<object data-number="(\d+)"( data-frame)?[^>]*></object>')
_PAST_THE_LIMIT = FetchFailure(
    Reason.TOO_LARGE,
    f"It is past the limit of {_MAX_FRAMES} frames, {_MAX_FRAME_DEPTH} deep. "
    "List an address that shows the post alone.",
)


@dataclass(frozen=True)
class DomCapture:
    """What is visible in a tab, as HTML that needs no styles, and what the platform's rules found there."""

    html: str
    title: str
    rules: Rules
    signs: frozenset[Sign]
    has_body: bool
    has_neighbours: bool
    state: PageState


class PageReader:
    def __init__(self, clock: Clock, candidates: Sequence[Rules]) -> None:
        self._clock = clock
        self._candidates = candidates
        self._described = [_describe(rules) for rules in candidates]
        self._html = ""

    async def read(self, step: Step, *, has_progressed: bool = False, selects_body: bool = True) -> DomCapture | None:
        """Takes a step and captures the page. Returns None if another document has come meanwhile."""
        candidates = self._described if selects_body else [each | {"body": []} for each in self._described]
        if has_progressed:
            self._clock.renew_patience()
        moved = None
        if step.wait:
            moved = await self._clock.ask(
                "move", {"candidates": candidates, "move": step.move, "hasProgressed": has_progressed}
            )
            await self._clock.run(step.wait, is_patient=step.is_patient, stays_at_end=step.move == "end")
        found = await self._clock.ask("read", {"candidates": candidates, "mayRepeat": step.may_repeat})
        if found["isTooLarge"] or len(found["html"] or "") > MAX_PAGE_BYTES:
            raise too_large()
        self._html = self._html if found["html"] is None else found["html"]  # It is sent only when it has changed.
        if moved not in (None, found["document"]):
            return None
        return DomCapture(
            html=self._html,
            title=found["title"],
            rules=self._candidates[found["chosen"]],
            signs=frozenset(map(Sign, found["signs"].split())),
            has_body=found["hasBody"],
            has_neighbours=found["hasNeighbours"],
            state=from_script(PageState, found),
        )


def _describe(rules: Rules) -> dict[str, Any]:
    return {
        "recognise": rules.platform.recognise,
        "title": rules.platform.title,
        "boilerplate": rules.platform.boilerplate,
        "folded": rules.platform.folded,
        "body": rules.body,
        "chrome": rules.chrome,
        "neighbours": rules.neighbours,
        "isOneOfMany": rules.is_one_of_many,
        "markers": {sign: [marker.model_dump() for marker in markers] for sign, markers in rules.markers.items()},
    }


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
        """Parses a capture. An unchanged page gives the same object again, so that it need not be aligned again."""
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


async def reveal_closed_roots(page: Page, response: Response) -> bool:
    """Hands the page script any closed shadow roots, which only DevTools can reach. Returns whether there are any."""
    try:
        if not _CLOSED_ROOT.search(await response.body()):
            return False
    except Error:  # Chromium no longer has a document that the tab has left.
        return False
    devtools = await page.context.new_cdp_session(page)
    document = await devtools.send("DOM.getDocument", {"depth": -1, "pierce": True})
    for node in _closed_roots(document["root"]):
        root = await devtools.send("DOM.resolveNode", {"backendNodeId": node})
        call = {"objectId": root["object"]["objectId"], "functionDeclaration": "function () { __auditor.reveal(this) }"}
        await devtools.send("Runtime.callFunctionOn", call)
    await devtools.detach()
    return True


def _closed_roots(document: dict[str, Any]) -> Iterator[int]:
    nodes = [document]
    while nodes:
        node = nodes.pop()
        if node.get("shadowRootType") == "closed":
            yield node["backendNodeId"]
        nodes += [*node.get("children", ()), *node.get("shadowRoots", ())]
        nodes += [node["contentDocument"]] if "contentDocument" in node else []


class FrameReader:
    """Reads every visible frame once."""

    def __init__(self, network: NetworkLog) -> None:
        self.unloaded: list[UnloadedResource] = []
        self._network = network
        self._frames_left = _MAX_FRAMES

    async def fill(self, parent: Frame, html: str, depth: int = 1) -> str:
        """Returns `html` with each frame's text put after the frame's own element."""
        if not (places := list(_EMBED.finditer(html))):
            return html
        children = parent.child_frames
        frames = dict(zip(await asyncio.gather(*map(_number_of, children)), children, strict=True))
        contents = await asyncio.gather(
            *(self._content(frames.get(int(place[1])), depth, is_frame=bool(place[2])) for place in places)
        )
        in_order = iter(contents)
        return _EMBED.sub(lambda place: place[0] + next(in_order), html)

    async def _content(self, frame: Frame | None, depth: int, *, is_frame: bool) -> str:
        if not frame:
            return self._placeholder(_unread("")) if is_frame else ""
        self._frames_left -= 1
        if self._frames_left < 0 or depth > _MAX_FRAME_DEPTH:
            return self._placeholder(_unread(frame.url, _PAST_THE_LIMIT))
        placeholders = "".join(map(self._placeholder, self._network.unloaded_in(frame)))
        if not frame.url or frame.url.startswith("chrome-error:"):
            return placeholders
        try:
            html = await asyncio.wait_for(frame.evaluate("__auditor.readFrame()"), _FRAME_SECONDS)
        except (TimeoutError, Error):
            return placeholders + self._placeholder(_unread(frame.url))
        if html is None:
            return self._placeholder(_unread(frame.url, fault(Reason.TOO_LARGE).failure))
        # What did not load may belong before the frame's text or after it.
        return placeholders + await self.fill(frame, html, depth + 1) + placeholders

    def _placeholder(self, unloaded: UnloadedResource) -> str:
        name = f"frame {hash(unloaded.resource.address)}"  # It stays the same from one capture to the next.
        self.unloaded.append(replace(unloaded, frame=name))
        return f'<slot data-placeholder="{name}"></slot>'


def _unread(address: str, failure: FetchFailure | None = None) -> UnloadedResource:
    return UnloadedResource(Resource(-1, ResourceType.DOCUMENT, address), failure)


async def _number_of(frame: Frame) -> int | None:
    with suppress(TimeoutError, Error):  # An advertisement's frame comes and goes.
        async with asyncio.timeout(_FRAME_SECONDS):
            return int(await (await frame.frame_element()).evaluate("element => __auditor.numberOf(element)"))
    return None
