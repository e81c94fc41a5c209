"""Opens and closes Playwright's pages."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import fields
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

from playwright.async_api import Browser, BrowserContext, Page
from pydantic.alias_generators import to_camel

from auditor.fetch.profiles import State

_Value = TypeVar("_Value")
_SCRIPTS = (
    *("natives", "guard", "clock", "watch", "visibility", "clipping", "contrast", "formatting", "flatten"),
    *("media", "images", "platform", "scroll", "aim", "covers", "controls", "pressing"),
    *("asking", "screens", "reach", "listings", "appearance", "reader"),
)
CLOSING_SECONDS = 10
PAGE_OPTIONS: dict[str, Any] = {"no_viewport": True, "accept_downloads": False}


@asynccontextmanager
async def open_page(home: Browser | BrowserContext, state: State | None) -> AsyncIterator[Page]:
    """Opens a tab with the page script, in the user's context or else in a new one that holds only `state`."""
    opening = asyncio.ensure_future(
        home.new_page(storage_state=cast(Any, state), **PAGE_OPTIONS) if isinstance(home, Browser) else home.new_page()
    )

    async def close() -> None:
        await (await opening).close()  # A page that has a context of its own takes it along.

    try:
        page = await asyncio.shield(opening)
        page.on("dialog", lambda dialog: close_quietly(dialog.dismiss))
        page.on("popup", lambda popup: close_quietly(popup.close))
        await page.add_init_script(_page_script())
        yield page
    finally:
        await close_quietly(close)


async def close_quietly(close: Callable[[], Awaitable[None]]) -> None:
    """Closes something and ignores any failure, since a crash or a hang at this point changes no verdict."""
    with suppress(Exception):  # Playwright raises a bare Exception when its driver is gone.
        await asyncio.wait_for(close(), CLOSING_SECONDS)


@cache
def _page_script() -> str:
    folder = Path(__file__).parent / "scripts"
    return "(() => {\n" + "\n".join((folder / f"{name}.js").read_text("utf-8") for name in _SCRIPTS) + "\n})();"


class Listeners:
    """One visit's listeners on a page, which must end with the visit, since the page may be used again."""

    def __init__(self, page: Page) -> None:
        self._page: Any = page
        self._added: list[tuple[str, Callable[[Any], object]]] = []

    def on(self, event: str, listener: Callable[[Any], object]) -> None:
        self._page.on(event, listener)
        self._added.append((event, listener))

    def close(self) -> None:
        for event, listener in self._added:
            self._page.remove_listener(event, listener)


def from_script(kind: type[_Value], found: Mapping[str, Any]) -> _Value:
    """Makes a dataclass from the page script's answer, which has its fields in camel case."""
    return kind(*(found[to_camel(field.name)] for field in fields(cast(Any, kind))))
