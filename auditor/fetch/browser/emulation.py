"""Shows a tab as a phone or a dark scheme would. A change lays the page out again, so none is undone early."""

from dataclasses import dataclass

from playwright.async_api import CDPSession, Page

from auditor.model.observations import Screen

_PHONE = {"width": 390, "height": 844, "deviceScaleFactor": 0, "mobile": True}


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


async def also_show_on(page: Page, screen: Screen) -> None:
    """A tab that is dark stays so on a phone."""
    emulation = _emulation_of(page)
    if screen is Screen.DARK and not emulation.is_dark:
        emulation.is_dark = True
        await page.emulate_media(color_scheme="dark")
    elif screen is Screen.PHONE and not emulation.phone:
        emulation.phone = await page.context.new_cdp_session(page)
        await emulation.phone.send("Emulation.setDeviceMetricsOverride", _PHONE)


async def show_only_on(page: Page, screen: Screen) -> bool:
    """Whether another screen had to be undone."""
    emulation, has_undone = _emulation_of(page), False
    if emulation.is_dark and screen is not Screen.DARK:
        await page.emulate_media(color_scheme="light")
        emulation.is_dark, has_undone = False, True
    if emulation.phone and screen is not Screen.PHONE:
        await emulation.phone.detach()
        emulation.phone, has_undone = None, True
    await also_show_on(page, screen)
    return has_undone
