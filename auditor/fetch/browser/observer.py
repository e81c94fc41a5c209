"""BrowserOptions with the browser, within the time limit, with every fault turned into a reason."""

import asyncio
import time
from contextlib import suppress
from dataclasses import replace

from playwright.async_api import Browser, BrowserContext, Error

from auditor.checks.landmark import landmark
from auditor.fetch.brief import Brief, Sight
from auditor.fetch.browser.browsers import Browsers, open_page
from auditor.fetch.browser.look import Look
from auditor.fetch.browser.page_reader import page_script
from auditor.fetch.browser.visit import Visit
from auditor.fetch.profiles import Profile, State, stored_values
from auditor.model.snapshot import FetchError, Reason

_OPENING_SECONDS = 20


async def observe(browsers: Browsers, brief: Brief, profile: Profile | None, state: State | None) -> Sight:
    """Raises `FetchError` when nothing could be seen."""
    home = await browsers.home_of(profile)
    deadline = time.monotonic() + brief.timeout
    visit = look = sight = None
    try:
        async with asyncio.timeout(brief.timeout) as limit, open_page(home, state) as page:
            visit = Visit(page)
            look = Look(visit, brief, stored_values(state) if state else [] if profile else None)
            await page.add_init_script(page_script())
            await visit.go(brief.url)
            sight = await look.until_final(deadline)
            if state:
                sight = replace(sight, cookies=list(await page.context.cookies()))
            limit.reschedule(None)
            if brief.wants_screenshot and not brief.is_whole(sight.comparison):
                sight = replace(
                    sight,
                    screenshot=await look.reader.screenshot(
                        landmark(sight.comparison.post.alignment, (each.loss for each in sight.comparison.awaited))
                    ),
                )
            return sight
    except TimeoutError:
        if look and look.is_frozen and visit and not visit.has_crashed:
            detail = "A script on the page never lets go, so the page cannot be read. Check it in a browser."
            raise FetchError(Reason.FROZEN, detail) from None
        detail = f"The page was not all there within {brief.timeout:g} s. Raise --timeout, or try again later."
        raise FetchError(Reason.TIMEOUT, detail) from None
    except Error:
        if state and not visit and await _rejects(home, state):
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
