"""Shows a loaded page on a phone and in the dark scheme, and gathers how its post looks."""

import asyncio
import json
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from dataclasses import asdict, replace

from playwright.async_api import Error, Page

from auditor.fetch.browser.navigation import Navigation
from auditor.model.appearance import Appearance, Player, PostElements, Screen, Unreadable

_PHONE = {"width": 390, "height": 844, "deviceScaleFactor": 0, "mobile": True}
_LOOKING_SECONDS = 30  # The view's own time limit has been lifted by then.


@asynccontextmanager
async def shown_on(page: Page, screen: Screen) -> AsyncIterator[None]:
    if screen is Screen.DARK:
        await page.emulate_media(color_scheme="dark")
        try:
            yield
        finally:
            await page.emulate_media(color_scheme="light")
    elif screen is Screen.PHONE:  # Playwright's own viewport cannot be made a phone's once the page is open.
        devtools = await page.context.new_cdp_session(page)
        try:
            await devtools.send("Emulation.setDeviceMetricsOverride", _PHONE)
            yield
        finally:
            await devtools.detach()  # That ends the emulation.
    else:
        yield


async def look_at(navigation: Navigation, post: PostElements) -> Appearance:
    page, appearance = navigation.page, Appearance()
    policy = {"canRunScripts": navigation.can_run_scripts, "hasPolicy": navigation.header("content-security-policy")}
    try:
        async with asyncio.timeout(_LOOKING_SECONDS):
            request = json.dumps(asdict(post) | policy)
            found = json.loads(await page.evaluate("request => __auditor.lookAtPost(request)", request))
            appearance = Appearance(
                unreadable=tuple(Unreadable(Screen.WIDE, **each) for each in found["covered"]),
                players=tuple(_player(navigation, **each) for each in found["players"]),
                plain_headings=tuple(found["plainHeadings"]),
                lost_styles=tuple(found["lostStyles"]),
                is_bare=found["isBare"],
            )
            for screen in () if appearance.unreadable else map(Screen, found["screens"]):
                lost = await _lost_only_on(page, screen)
                appearance = replace(appearance, unreadable=(*appearance.unreadable, *lost))
    except (Error, TimeoutError):  # The tab has gone on to another document, or has frozen. Its text is read already.
        return replace(appearance, is_cut_short=True)
    return appearance


def _player(navigation: Navigation, addresses: list[str], is_blocked: bool) -> Player:
    is_gone = navigation.gone_media.issuperset(address.partition("#")[0] for address in addresses)
    return Player(tuple(addresses), is_blocked, is_gone)


async def _lost_only_on(page: Page, screen: Screen) -> Collection[Unreadable]:
    async def find() -> list[Unreadable]:
        found = await page.evaluate("screen => __auditor.findUnreadable(screen)", screen.value)
        return [Unreadable(screen, **each) for each in json.loads(found)]

    async with shown_on(page, screen):
        lost = await find()
    everywhere = set(await find()) if lost else set()
    return [each for each in lost if each not in everywhere]
