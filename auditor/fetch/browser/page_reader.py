"""The Python side of the page scripts: each call gives one `DomCapture`."""

import asyncio
import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from typing import Any

from playwright.async_api import Error, Page

from auditor.fetch.failures import MAX_PAGE_BYTES, too_large
from auditor.model.evidence import Screenshot, ScreenshotRequest
from auditor.model.snapshot import PageState, Sign, Step
from auditor.platforms.rules import Rules

_SCRIPTS = (
    *("natives", "watch", "visibility", "clipping", "contrast", "formatting", "flatten"),
    *("media", "images", "platform", "scroll", "aim", "covers", "screens", "appearance", "reader"),
)
_POINT_AT = "request => __auditor.pointAt(request)"
_SCREENSHOT_SECONDS = 10  # The view's own time limit has been lifted by then.
_JPEG_QUALITY = 50  # Text is still sharp, and a picture takes about 50 kB.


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


@cache
def page_script() -> str:
    folder = Path(__file__).parent / "scripts"
    return "(() => {\n" + "\n".join((folder / f"{name}.js").read_text("utf-8") for name in _SCRIPTS) + "\n})();"


class PageReader:
    def __init__(self, page: Page, candidates: Sequence[Rules]) -> None:
        self._page = page
        self._candidates = candidates
        self._described = [_describe(rules) for rules in candidates]
        self._html = ""

    async def read(self, step: Step, *, has_progressed: bool = False, selects_body: bool = True) -> DomCapture:
        candidates = self._described if selects_body else [each | {"body": []} for each in self._described]
        request = {
            "candidates": candidates,
            "move": step.move,
            "wait": step.wait,
            "near": step.near,
            "mayRepeat": step.may_repeat,
            "hasProgressed": has_progressed,
        }
        found = json.loads(await self._page.evaluate("request => __auditor.read(request)", json.dumps(request)))
        if found["isTooLarge"] or len(found["html"] or "") > MAX_PAGE_BYTES:
            raise too_large()
        self._html = self._html if found["html"] is None else found["html"]  # It is sent only when it has changed.
        return DomCapture(
            html=self._html,
            title=found["title"],
            rules=self._candidates[found["chosen"]],
            signs=frozenset(map(Sign, found["signs"].split())),
            has_body=found["hasBody"],
            has_neighbours=found["hasNeighbours"],
            state=PageState(
                age=found["age"],
                since_load=found["sinceLoad"],
                is_parsing=found["parsing"],
                is_unstyled=found["unstyled"],
                is_live=found["isLive"],
                is_at_end=found["isAtEnd"],
                is_repeat=found["isRepeat"],
                can_scroll=found["canScroll"],
                may_recycle=found["mayRecycle"],
            ),
        )

    async def screenshot(self, request: ScreenshotRequest) -> Screenshot | None:
        with suppress(Error, TimeoutError):  # The verdict stands without it.
            async with asyncio.timeout(_SCREENSHOT_SECONDS):
                clip = json.loads(await self._page.evaluate(_POINT_AT, json.dumps(asdict(request))))
                jpeg = await self._page.screenshot(type="jpeg", quality=_JPEG_QUALITY, clip=clip)
            return Screenshot(jpeg, is_aimed=bool(clip))
        return None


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
