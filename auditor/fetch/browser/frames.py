"""Reads the text of a page's frames, and notes which of them did not load."""

import asyncio
import re
from contextlib import suppress
from dataclasses import replace

from playwright.async_api import Error, Frame

from auditor.fetch.browser.network_log import NetworkLog
from auditor.fetch.failures import fault
from auditor.model.snapshot import FetchFailure, Reason, Resource, ResourceType, UnloadedResource

_ANSWER_SECONDS = 5  # A frame that is silent for this long is read again at the next capture.
_MAX_FRAMES = 100
_MAX_DEPTH = 5
_EMBED = re.compile(r'<object data-number="(\d+)"( data-frame)?[^>]*></object>')
_PAST_THE_LIMIT = FetchFailure(
    Reason.TOO_LARGE,
    f"It is past the limit of {_MAX_FRAMES} frames, {_MAX_DEPTH} deep. List an address that shows the post alone.",
)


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
        if self._frames_left < 0 or depth > _MAX_DEPTH:
            return self._placeholder(_unread(frame.url, _PAST_THE_LIMIT))
        placeholders = "".join(map(self._placeholder, self._network.unloaded_in(frame)))
        if not frame.url or frame.url.startswith("chrome-error:"):
            return placeholders
        try:
            html = await asyncio.wait_for(frame.evaluate("__auditor.readFrame()"), _ANSWER_SECONDS)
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
        async with asyncio.timeout(_ANSWER_SECONDS):
            return int(await (await frame.frame_element()).evaluate("element => __auditor.numberOf(element)"))
    return None
