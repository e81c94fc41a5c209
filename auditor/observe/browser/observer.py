"""Looking with the browser, within the time limit, with every fault turned into a reason."""

import asyncio
import time
from dataclasses import replace

from playwright.async_api import Error

from auditor.model.observation import Reason, UnseenError
from auditor.observe.brief import Brief, Sight
from auditor.observe.browser.browsers import Browsers, open_page
from auditor.observe.browser.look import Look
from auditor.observe.browser.page_reader import page_script
from auditor.observe.browser.visit import Visit
from auditor.observe.profiles import Profile, State, stored_values


async def observe(browsers: Browsers, brief: Brief, profile: Profile | None, state: State | None) -> Sight:
    """Raises `UnseenError` when nothing could be seen."""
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
                sight = replace(sight, screenshot=await look.reader.screenshot(sight.comparison.landmark()))
            return sight
    except TimeoutError:
        if look and look.is_frozen and visit and not visit.has_crashed:
            detail = "A script on the page never lets go, so the page cannot be read. Check it in a browser."
            raise UnseenError(Reason.FROZEN, detail) from None
        detail = f"The page was not all there within {brief.timeout:g} s. Raise --timeout, or try again later."
        raise UnseenError(Reason.TIMEOUT, detail) from None
    except Error as error:
        if state and "storage" in error.message.lower():
            detail = "The browser rejects a cookie in the profile. Make it again with `auditor login`."
            raise UnseenError(Reason.PROFILE_UNUSABLE, detail) from None
        detail = "The tab or the browser crashed. Check the page in a browser, and the machine's memory."
        raise UnseenError(Reason.CRASHED, detail) from None
