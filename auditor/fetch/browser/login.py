"""Captures a sign-in, from a window in which the user signs in, or from their running browser."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from playwright.async_api import BrowserContext, Error, Page

from auditor.fetch.browser.browsers import Browsers
from auditor.fetch.browser.network_errors import network_fault
from auditor.fetch.browser.pages import open_page
from auditor.fetch.profiles import FolderProfile, RunningBrowser, State, is_sent_to
from auditor.model.snapshot import FetchError, Reason


async def sign_in_by_hand(
    browsers: Browsers, url: str, folder: FolderProfile | None, confirmation: Callable[[], Awaitable[None]]
) -> State:
    """The state when the user confirms or closes the window, whichever comes first."""
    home = await browsers.home_of(folder)
    context = home if isinstance(home, BrowserContext) else await home.new_context(no_viewport=True)
    page = await context.new_page()
    await _open(page, url)
    confirmed = asyncio.ensure_future(confirmation())
    state: State = {"cookies": [], "origins": []}
    with suppress(Error):  # Quitting the browser takes its state along, so the cookies are copied as we go.
        while not confirmed.done() and not page.is_closed():
            state["cookies"] = await context.cookies()
            await asyncio.wait([confirmed], timeout=0.25)
        state = dict(await context.storage_state(indexed_db=True))
    confirmed.cancel()
    return state


async def copy_sign_in(browsers: Browsers, url: str, running: RunningBrowser) -> State:
    """This site's cookies and storage, and no other's."""
    site = urlsplit(url)
    try:
        async with open_page(await browsers.home_of(running), None) as page:
            await _open(page, url)
            state: Any = await page.context.storage_state(indexed_db=True)
    except Error:
        raise FetchError(Reason.CRASHED, "The --cdp browser closed our tab. Try again.") from None
    subdomain = f".{(site.hostname or '').removeprefix('www.')}"
    return {
        "cookies": [each for each in state["cookies"] if is_sent_to(each, url) or each["domain"].endswith(subdomain)],
        "origins": [each for each in state["origins"] if each["origin"] == f"{site.scheme}://{site.netloc}"],
    }


async def _open(page: Page, url: str) -> None:
    try:
        await page.goto(url, wait_until="domcontentloaded")
    except Error as error:
        if fault := network_fault(error.message):
            raise fault from None
