"""Uses a page as a reader does. `scripts/pressing.js` chooses what to press, and this keeps the pressing harmless."""

from dataclasses import asdict
from typing import Any

from auditor.fetch.browser.clock import Clock
from auditor.fetch.browser.guard import Guard
from auditor.model.observations import Copied, Search

_AFTER_A_PRESS = 1  # A fold has opened within so many of the page's seconds.
_WHEEL_PIXELS = 600


class Hands:
    """Each method locks the guard before it touches the page, so that no request which writes can follow."""

    def __init__(self, guard: Guard, clock: Clock) -> None:
        self._guard, self._clock, self._page = guard, clock, guard.page

    async def open(self, search: Search) -> bool:
        """Opens what may hide the text that is sought, and returns whether the page may now read differently."""
        step: dict[str, Any] = await self._clock.ask("pressOn", asdict(search))
        while "hasChanged" not in step:
            await self._guard.lock()
            if point := step.get("point"):
                await self._page.mouse.move(*point)
            if step.get("wait"):
                await self._clock.run(_AFTER_A_PRESS, is_patient=False)
            step = await self._clock.ask("pressOn", {})
        return bool(step["hasChanged"])

    async def try_to_scroll(self, x: float, y: float) -> None:
        await self._guard.lock()
        await self._page.mouse.move(x, y)
        await self._page.mouse.wheel(0, _WHEEL_PIXELS)
        await self._page.keyboard.press("PageDown")
        await self._clock.run(_AFTER_A_PRESS, is_patient=False)

    async def try_copy_buttons(self) -> tuple[Copied, ...]:
        await self._guard.lock()
        return tuple(Copied(**each) for each in await self._clock.ask("tryCopyButtons", {}))
