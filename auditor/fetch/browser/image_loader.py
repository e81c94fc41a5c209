"""Loads chosen images of an open page as a reader's browser would, and says what came of each."""

import asyncio
import json
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

from playwright.async_api import Error, Page

from auditor.fetch.browser.image_log import ImageLog
from auditor.model.observations import Answer, Outcome

PATIENCE = 8.0  # Seconds. An image is given as long as a request for text is.
_POLL = 0.05
# The page's scripts are given a number of polls and not a time, so that they get longer on a busy machine.
_POLLS_IN_VIEW = 20  # A lazy loader swaps an image within a second of its coming into view.
_POLLS_FOR_FALLBACK = 10  # A script puts another address in place of a failed one within half a second.

_GONE = Answer(Outcome.UNKNOWN, "the page changed before it had loaded")
_SLOW = Answer(Outcome.UNKNOWN, f"it had not arrived after {PATIENCE:g} s")


@dataclass(frozen=True)
class _Image:
    address: str
    is_complete: bool
    handles_errors: bool
    pixels: int
    awaits_lazy_loader: bool

    @property
    def needs_revealing(self) -> bool:
        return self.awaits_lazy_loader or not self.address


class ImageLoader:
    """One call to the page is enough when every image is there already."""

    def __init__(self, page: Page, log: ImageLog, *, can_run_scripts: bool) -> None:
        self._page, self._log, self._can_run_scripts = page, log, can_run_scripts
        self._has_working_script = False
        self._answers: dict[int, Answer] = {}
        self._polls_in_view: Counter[int] = Counter()
        self._polls_since_failure: Counter[tuple[int, str]] = Counter()

    async def load(self, numbers: Collection[int]) -> dict[int, Answer]:
        """`numbers` are those that the page script gave to the images' elements."""
        try:
            async with asyncio.timeout(PATIENCE):
                await self._follow(list(numbers))
        except TimeoutError:
            return dict.fromkeys(numbers, _SLOW) | self._answers
        except Error:  # The tab has gone on to another document, or has crashed. Its text is read already.
            return dict.fromkeys(numbers, _GONE) | self._answers
        return self._answers

    async def _follow(self, waiting: list[int]) -> None:
        in_view = None
        while waiting:
            images = await self._read(waiting, reveal=in_view)
            for number in waiting:
                if answer := await self._answer(number, images[number]) if number in images else _GONE:
                    self._answers[number] = answer
            if waiting := [number for number in waiting if number not in self._answers]:
                if in_view := next((number for number in waiting if images[number].needs_revealing), None):
                    self._polls_in_view[in_view] += 1
                await asyncio.sleep(_POLL)

    async def _read(self, numbers: list[int], reveal: int | None) -> dict[int, _Image]:
        request = json.dumps({"numbers": numbers, "reveal": reveal})
        found = json.loads(await self._page.evaluate("request => __auditor.readImages(request)", request))
        self._has_working_script = self._can_run_scripts and found["hasWorkingScript"]
        return {
            int(number): _Image(
                each["address"], each["isComplete"], each["handlesErrors"], each["pixels"], each["awaitsLazyLoader"]
            )
            for number, each in found["images"].items()
        }

    async def _answer(self, number: int, image: _Image) -> Answer | None:
        """None while the image may yet load."""
        if image.needs_revealing and (image.is_complete or image.awaits_lazy_loader):
            if self._has_working_script and self._polls_in_view[number] < _POLLS_IN_VIEW:
                return None
            return self._explain_stand_in(image)
        if not image.is_complete:
            return None
        if image.pixels:
            return Answer(Outcome.WORKS, "", self._log.final_address(image.address), image.pixels)
        # Where nothing can fall back, one poll still lets the browser's report of the failure arrive.
        grace = _POLLS_FOR_FALLBACK if self._has_working_script or image.handles_errors else 1
        self._polls_since_failure[number, image.address] += 1
        if self._polls_since_failure[number, image.address] <= grace:
            return None
        if not self._can_run_scripts and self._log.is_forbidden(image.address):
            return Answer(Outcome.UNKNOWN, "the page is shown as a saved copy is, with scripts and images forbidden")
        return await self._log.explain_failure(number, image.address)

    def _explain_stand_in(self, image: _Image) -> Answer:
        if not self._can_run_scripts:
            return Answer(Outcome.UNKNOWN, "only a script could give it an address, and the page forbids scripts")
        if not image.awaits_lazy_loader:
            return Answer(Outcome.BROKEN, "it has no address")
        if self._has_working_script:  # Some loaders wait for a mouse to move, or for consent.
            return Answer(Outcome.UNKNOWN, "the page's lazy loader did not start it")
        return Answer(Outcome.BROKEN, "it waits for a lazy loader that the page does not run")
