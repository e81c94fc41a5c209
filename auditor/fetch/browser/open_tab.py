"""Opens a tab on a page, holds it to the time limit, and turns each of the browser's faults into a reason."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress

from playwright.async_api import Browser, BrowserContext, Error

from auditor.fetch.browser.browsers import Browsers
from auditor.fetch.browser.navigation import Navigation
from auditor.fetch.browser.pages import Listeners, open_page
from auditor.fetch.browser.storage import values_before_visit
from auditor.fetch.browser.tab import Tab
from auditor.fetch.profiles import Profile, State
from auditor.fetch.request import PageRequest
from auditor.fetch.secrets import Secrets
from auditor.model.settings import BrowserChoice
from auditor.model.snapshot import FetchError, Reason

_OPENING_SECONDS = 20  # An empty tab opens in far less, even on a busy machine.


@asynccontextmanager
async def open_tab(
    browsers: Browsers,
    choice: BrowserChoice,
    request: PageRequest,
    profile: Profile | None,
    state: State | None,
    secrets: Secrets,
) -> AsyncIterator[Tab]:
    home = await browsers.home_of(profile, choice)
    navigation = tab = None
    if isinstance(home, Browser) and not profile and not choice.cdp:  # Nothing is ever wiped in the user's browser.
        opening = browsers.stranger_pages.open(home, request.url)
    else:
        opening = open_page(home, state)
    try:
        async with asyncio.timeout(request.timeout) as time_limit, opening as page:
            with closing(Listeners(page)) as listeners:
                navigation = Navigation(page, listeners)
                listeners.on("load", lambda _: request.on_load() if navigation.response else None)
                if profile:  # A cookie that the reply replaces may still stand in its text.
                    secrets.add(await values_before_visit(page, request.url))
                await navigation.go(request.url)
                yield (tab := Tab(navigation, request, time_limit))
            time_limit.reschedule(None)  # Putting the tab away is no part of reading the page.
    except TimeoutError:
        if tab and tab.is_frozen and not tab.navigation.has_crashed:
            detail = "A script on the page never lets go, so the page cannot be read. Check it in a browser."
            raise FetchError(Reason.FROZEN, detail) from None
        detail = f"The page was not all there within {request.timeout:g} s. Raise --timeout, or try again later."
        raise FetchError(Reason.TIMEOUT, detail) from None
    except Error:
        if state and not navigation and await _rejects(home, state):
            detail = "The browser rejects a cookie in the profile. Make it again with `auditor login`."
            raise FetchError(Reason.PROFILE_UNUSABLE, detail) from None
        detail = "The tab or the browser crashed. Check the page in a browser, and the machine's memory."
        raise FetchError(Reason.CRASHED, detail) from None


async def _rejects(home: Browser | BrowserContext, state: State) -> bool:
    """Whether a browser that can open a tab cannot open one with this state."""
    return not await _can_open(home, state) and await _can_open(home, None)


async def _can_open(home: Browser | BrowserContext, state: State | None) -> bool:
    with suppress(Error, TimeoutError):
        async with asyncio.timeout(_OPENING_SECONDS), open_page(home, state):
            return True
    return False
