"""Captures a sign-in, from a window in which the user signs in, or from their running browser."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from playwright.async_api import BrowserContext, Error, Page

from auditor.fetch.browser.browsers import Browsers
from auditor.fetch.browser.pages import open_page
from auditor.fetch.failures import network_fault
from auditor.fetch.profiles import FolderProfile, RunningBrowser, State, is_sent_to, sign_in_cookies
from auditor.model.snapshot import FetchError, Reason, Sign
from auditor.platform_files import GENERIC, load_platforms

_PASSWORD_FIELD = 'input[type="password"]:visible'
_NAME_FIELD = ':is(input[type="email"], input[autocomplete~="username"], input[autocomplete="one-time-code"]):visible'
_LOOK_SECONDS = 10  # A page that is busy, or shows a dialog, answers nothing.
_NOT_SIGNED_IN = "The site still asks you to sign in"


async def sign_in_by_hand(
    browsers: Browsers, url: str, folder: FolderProfile | None, confirmation: Callable[[], Awaitable[None]]
) -> State:
    """Returns the state when the user confirms or closes the window. Raises `FetchError` if they have not signed in."""
    home = await browsers.home_of(folder)
    context = home if isinstance(home, BrowserContext) else await home.new_context(no_viewport=True)
    page = await context.new_page()
    await _open(page, url)
    watch = _SignInWatch(context)
    with suppress(Error):
        await watch.look()
    confirmed = asyncio.ensure_future(confirmation())
    state: State = {"cookies": [], "origins": []}
    with suppress(Error):  # Quitting the browser takes its state along, so the cookies are copied as we go.
        while not confirmed.done() and not page.is_closed():
            state["cookies"] = await context.cookies()
            await watch.look()
            await asyncio.wait([confirmed], timeout=0.25)
        await watch.look()
        state = dict(await context.storage_state(indexed_db=True))
    confirmed.cancel()
    if watch.is_signed_out(state["cookies"]):
        raise FetchError(Reason.SIGNED_OUT, _NOT_SIGNED_IN)
    return state


class _SignInWatch:
    """Follows the window's tabs, since they cannot be asked any more once the user has closed it."""

    def __init__(self, context: BrowserContext) -> None:
        self._context = context
        self._asks: dict[Page, bool] = {}
        self._sessions_at_form: set[str] | None = None

    async def look(self) -> None:
        for page in self._context.pages:
            with suppress(Error, TimeoutError):  # It is closed, or between two pages.
                if page.url.startswith("http"):
                    self._asks[page] = await _asks_to_sign_in(page)
        if self._sessions_at_form is None and any(self._asks.values()):
            self._sessions_at_form = _sessions_in(await self._context.cookies())

    def is_signed_out(self, cookies: list[Any]) -> bool:
        """Whether every tab asks for a sign-in, and no session has begun since the form was first shown."""
        return all(self._asks.values()) and _sessions_in(cookies) <= (self._sessions_at_form or set())


def _sessions_in(cookies: list[Any]) -> set[str]:
    """Names the session cookies. Trackers use such names too, but theirs are not httpOnly."""
    return {cookie["name"] for cookie in sign_in_cookies(cookies) if cookie.get("httpOnly")}


async def _asks_to_sign_in(page: Page) -> bool:
    """Whether the page has a sign-in form or a platform's mark for strangers, and no mark of a signed-in reader."""
    async with asyncio.timeout(_LOOK_SECONDS):
        if await page.locator(_selector_of(Sign.SIGNED_IN)).count():
            return False
        is_at_sign_in = any(
            re.search(each, page.url) for each in load_platforms().by_name[GENERIC].addresses[Sign.WALL]
        )
        asking = [_PASSWORD_FIELD, _selector_of(Sign.SIGNED_OUT), *([_NAME_FIELD] if is_at_sign_in else [])]
        return bool(await page.locator(", ".join(asking)).count())


def _selector_of(sign: Sign) -> str:
    """Returns a selector for a sign, in which each platform's markers count only on its own pages."""
    return ", ".join(
        f":root:has({', '.join(platform.recognise)}) :is({marker.selector})" if platform.recognise else marker.selector
        for platform in load_platforms().by_name.values()
        for marker in platform.markers.get(sign, ())
        if not marker.containing and (platform.recognise or platform.name == GENERIC)
    )


async def copy_sign_in(browsers: Browsers, url: str, running: RunningBrowser) -> State:
    """Copies one site's cookies and storage from the user's running browser."""
    site = urlsplit(url)
    try:
        async with open_page(await browsers.home_of(running), None) as page:
            await _open(page, url)
            state: Any = await page.context.storage_state(indexed_db=True)
            has_session = _sessions_in([each for each in state["cookies"] if is_sent_to(each, url)])
            with suppress(TimeoutError):  # WordPress shows its form to those who are signed in too.
                if not has_session and await _asks_to_sign_in(page):
                    raise FetchError(Reason.SIGNED_OUT, _NOT_SIGNED_IN)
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
