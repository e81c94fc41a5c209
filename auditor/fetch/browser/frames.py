"""The text of a page's frames, and which of them could not be read."""

import asyncio
import re
from contextlib import suppress

from playwright.async_api import Error, Frame

from auditor.fetch.browser.blind_spots import BlindSpot, failed, unanswered
from auditor.fetch.browser.traffic import STYLE, Traffic, frame_of
from auditor.model.snapshot import FetchFailure, Reason

_SECONDS = 5
_MAX_FRAMES = 100
_MAX_DEPTH = 5
_EMBED = re.compile(r'<object data-number="(\d+)"( data-frame)?[^>]*></object>')
_NOT_ANSWERING = BlindSpot("a frame")
_PAST_THE_LIMIT = BlindSpot(
    "a frame",
    FetchFailure(
        Reason.TOO_LARGE,
        f"It is past the limit of {_MAX_FRAMES} frames, {_MAX_DEPTH} deep. List an address that shows the post alone.",
    ),
)


class Frames:
    """One reading of all that are visible."""

    def __init__(self, traffic: Traffic) -> None:
        self.unread: dict[str, BlindSpot] = {}  # By the name of the opening that marks the place.
        self._traffic = traffic
        self._allowance = _MAX_FRAMES

    async def fill(self, parent: Frame, html: str, depth: int = 1) -> str:
        """`html` with each frame's text after the frame's own place."""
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
            return self._mark(_NOT_ANSWERING) if is_frame else ""
        self._allowance -= 1
        if self._allowance < 0 or depth > _MAX_DEPTH:
            return self._mark(_PAST_THE_LIMIT)
        mark = self._mark(spot) if (spot := self._blind_spot_in(frame)) else ""
        if not frame.url or frame.url.startswith("chrome-error:"):
            return mark
        try:
            html = await asyncio.wait_for(frame.evaluate("__auditor.readFrame()"), _SECONDS)
        except (TimeoutError, Error):
            return mark or self._mark(_NOT_ANSWERING)
        return mark + await self.fill(frame, html, depth + 1) + mark

    def _blind_spot_in(self, frame: Frame) -> BlindSpot | None:
        for request, fault in self._traffic.failures(frame):
            if request.resource_type != STYLE:
                return failed(request, fault)
        for request in self._traffic.pending:
            if frame_of(request) == frame and request.resource_type in ("document", "script"):
                return unanswered(request)
        return None

    def _mark(self, spot: BlindSpot) -> str:
        name = f"frame: {spot.part} {spot.fault and spot.fault.reason}"  # The same from one reading to the next.
        self.unread[name] = spot
        return f'<slot data-placeholder="{name}"></slot>'


async def _number_of(frame: Frame) -> int | None:
    with suppress(TimeoutError, Error):  # An advertisement's frame comes and goes.
        async with asyncio.timeout(_SECONDS):
            return int(await (await frame.frame_element()).evaluate("element => __auditor.numberOf(element)"))
    return None
