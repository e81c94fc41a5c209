"""Finds out how the post on a loaded page looks: as it is, in the dark scheme and on a phone."""

import asyncio
import json
from collections.abc import Collection
from dataclasses import asdict, dataclass, replace

from playwright.async_api import CDPSession, Error, Page

from auditor.fetch.browser.navigation import Navigation
from auditor.model.observations import Appearance, Player, PostElements, Screen, Unreadable

_LOOKING_SECONDS = 30  # The view's own time limit has been lifted by then.
_PHONE = {"width": 390, "height": 844, "deviceScaleFactor": 0, "mobile": True}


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

    await _also_show_on(page, screen)
    lost = await find()
    if lost and await show_only_on(page, screen):
        lost = await find()
    if not lost:
        return ()
    await show_only_on(page, Screen.WIDE)
    everywhere = set(await find())
    return [each for each in lost if each not in everywhere]


@dataclass
class _Emulation:
    is_dark: bool = False
    phone: CDPSession | None = None  # Playwright's own viewport cannot be made a phone's once a tab is open.


_BY_PAGE: dict[Page, _Emulation] = {}


def _emulation_of(page: Page) -> _Emulation:
    if page not in _BY_PAGE:
        _BY_PAGE[page] = _Emulation()
        page.once("close", _BY_PAGE.__delitem__)
    return _BY_PAGE[page]


async def _also_show_on(page: Page, screen: Screen) -> None:
    """Makes the tab a phone's or a dark one. Earlier changes stay, since each lays the page out again."""
    emulation = _emulation_of(page)
    if screen is Screen.DARK and not emulation.is_dark:
        emulation.is_dark = True
        await page.emulate_media(color_scheme="dark")
    elif screen is Screen.PHONE and not emulation.phone:
        emulation.phone = await page.context.new_cdp_session(page)
        await emulation.phone.send("Emulation.setDeviceMetricsOverride", _PHONE)


async def show_only_on(page: Page, screen: Screen) -> bool:
    """Shows the tab on this screen alone, and returns whether another had to be undone."""
    emulation, has_undone = _emulation_of(page), False
    if emulation.is_dark and screen is not Screen.DARK:
        await page.emulate_media(color_scheme="light")
        emulation.is_dark, has_undone = False, True
    if emulation.phone and screen is not Screen.PHONE:
        await emulation.phone.detach()
        emulation.phone, has_undone = None, True
    await _also_show_on(page, screen)
    return has_undone
