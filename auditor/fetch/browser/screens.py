"""Finds out how the post on a loaded page looks: as it is, in the dark scheme and on a phone."""

import asyncio
from collections.abc import AsyncIterator, Collection, Sequence
from contextlib import asynccontextmanager
from dataclasses import asdict, dataclass
from typing import Any

from playwright.async_api import CDPSession, Error, Page

from auditor.fetch.browser.clock import Clock
from auditor.fetch.browser.navigation import Navigation
from auditor.fetch.browser.pressing import Hands
from auditor.model.observations import Adaptation, Appearance, Copied, Player, PostElements, Screen, Search, Unreadable
from auditor.model.snapshot import FetchError, Reason

_LOOKING_SECONDS = 30  # The view's own time limit has been lifted by then.
_PHONE = {"width": 390, "height": 844, "screenWidth": 390, "screenHeight": 844, "deviceScaleFactor": 0}


class Screens:
    """Looks at the post in one tab, which was loaded on the screen `own`.

    Call `look_at` first. Each method raises `FetchError` if the page freezes or goes away.
    """

    def __init__(self, navigation: Navigation, clock: Clock, hands: Hands, own: Screen) -> None:
        self.adaptation = Adaptation()
        self._navigation, self._page, self._ask, self._hands = navigation, navigation.page, clock.ask, hands
        self._own = own
        self._blocks: Sequence[int] = ()
        self._may_differ: set[Screen] = set()
        self._has_copy_buttons = self._has_marks = False
        # A narrow window lays such a page out as a phone does, at a third of the cost. Only a loss needs the phone.
        self._fits_the_screen = False
        self._minds_touch = False
        self._lost_before_touch: set[Unreadable] | None = None

    async def look_at(self, post: PostElements) -> Appearance:
        """Describes the post on the screen that it was loaded on."""
        async with _looking():
            found = await self._describe(post)
            if self._own is not Screen.WIDE:
                return Appearance(unreadable=tuple(await self._find(self._own)))
            appearance = await self._on_wide_screen(found)
        if not any(each.cause == "covered" for each in appearance.unreadable):
            self._may_differ = {Screen(screen) for screen, differs in found["mayDiffer"].items() if differs}
        self._has_copy_buttons = found["hasCopyButtons"]
        return appearance

    async def lost_only_on(self, screen: Screen) -> list[Unreadable]:
        """Switches the loaded page to another screen, and returns what can no longer be read."""
        if screen not in self._may_differ:
            return []
        async with _looking():
            await self._switch_to(screen)
            lost = await self._find(screen, was_switched=True)
            if lost and await self.show_only_on(screen):
                lost = await self._find(screen)
            if lost and screen is Screen.PHONE:  # A theme may fold sections and margin notes away on a phone.
                text = " ".join(each.text for each in lost)
                if await self._hands.open(Search(self._blocks, text, text, is_signed_in=True, is_on_phone=True)):
                    lost = await self._find(screen)
        everywhere = await self.lost_everywhere(screen) if lost else ()
        return [each for each in lost if each not in everywhere]

    async def try_marks(self, screen: Screen, added: Collection[str], removed: Collection[str]) -> tuple[str, bool]:
        """Marks the page as its scripts do for another screen. Returns its colours, and whether anything is lost."""
        self._has_marks = True
        async with _looking():
            await asyncio.gather(  # Sent together, they restyle the page only once.
                self._switch_to(screen), self._ask("putMarksOn", {"added": list(added), "removed": list(removed)})
            )
            lost, colours = set(await self._find(screen)), await self._ask("readColours", {})
        return colours, bool(lost) and not lost <= await self.lost_everywhere(screen)

    async def lost_everywhere(self, screen: Screen) -> set[Unreadable]:
        """Returns what this screen's test finds on the usual screen too, and so is not this screen's doing."""
        if screen is Screen.PHONE and self._lost_before_touch is not None:
            return self._lost_before_touch
        async with _looking():
            await self.show_only_on(Screen.WIDE)
            return set(await self._find(screen))

    async def show_only_on(self, screen: Screen) -> bool:
        """Undoes every other screen and all marks, and returns whether there were any."""
        had_marks, self._has_marks = self._has_marks, False
        if had_marks:
            await self._ask("takeMarksOff", {})
        return await show_only_on(self._page, screen) or had_marks

    async def try_copy_buttons(self) -> tuple[Copied, ...]:
        async with _looking():
            return await self._hands.try_copy_buttons() if self._has_copy_buttons else ()

    async def _switch_to(self, screen: Screen) -> None:
        has_touch = screen is Screen.PHONE and self._minds_touch
        if has_touch and self._lost_before_touch is None:  # Afterwards the usual screen cannot be had again.
            self._lost_before_touch = set(await self._find(screen))
        await _also_show_on(self._page, screen, is_only_narrow=self._fits_the_screen, has_touch=has_touch)

    async def _describe(self, post: PostElements) -> Any:
        navigation = self._navigation
        policy = {
            "canRunScripts": navigation.can_run_scripts,
            "hasPolicy": navigation.header("content-security-policy"),
        }
        found = await self._ask("lookAtPost", asdict(post) | policy)
        askers = {Screen(screen): frozenset(scripts) for screen, scripts in found["askers"].items()}
        self.adaptation = Adaptation(askers, frozenset(found["marks"]), found["colours"])
        self._blocks, self._fits_the_screen = post.blocks, found["fitsTheScreen"]
        self._minds_touch = found["mindsTouch"]
        return found

    async def _on_wide_screen(self, found: Any) -> Appearance:
        if point := found["wheelAt"]:
            await self._hands.try_to_scroll(*point)
            found["unreadable"] += await self._ask("findUnreached", {})
        players = (self._player(**each) for each in found["players"])
        return Appearance(
            unreadable=tuple(Unreadable(Screen.WIDE, **each) for each in found["unreadable"]),
            players=tuple(each for each in players if each.is_blocked or each.is_gone or each.has_no_size),
            plain_headings=tuple(found["plainHeadings"]),
            lost_styles=tuple(found["lostStyles"]),
            reversed_code=tuple(found["reversedCode"]),
            is_bare=found["isBare"],
        )

    def _player(self, addresses: list[str], is_blocked: bool, has_no_size: bool) -> Player:
        is_gone = self._navigation.gone_media.issuperset(address.partition("#")[0] for address in addresses)
        return Player(tuple(addresses), is_blocked, is_gone, has_no_size)

    async def _find(self, screen: Screen, *, was_switched: bool = False) -> list[Unreadable]:
        found = await self._ask("findUnreadable", {"screen": screen, "wasSwitched": was_switched})
        return [Unreadable(screen, **each) for each in found]


@asynccontextmanager
async def _looking() -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(_LOOKING_SECONDS):
            yield
    except TimeoutError:
        raise FetchError(Reason.FROZEN, "A script on the page never finishes. Check the page in a browser.") from None
    except Error:
        raise FetchError(Reason.CRASHED, "The page went away or its tab crashed. Check it in a browser.") from None


@dataclass
class _Emulation:
    is_dark: bool = False
    phone: CDPSession | None = None  # Playwright's own viewport cannot be made a phone's once a tab is open.
    is_only_narrow: bool = False  # The phone is only a narrow window.
    has_had_touch: bool = False


_BY_PAGE: dict[Page, _Emulation] = {}


def _emulation_of(page: Page) -> _Emulation:
    if page not in _BY_PAGE:
        _BY_PAGE[page] = _Emulation()
        page.once("close", _BY_PAGE.__delitem__)
    return _BY_PAGE[page]


def has_lost_its_mouse(page: Page) -> bool:
    """Once touch has been on, Chromium tells every later page in the tab that nothing can hover."""
    return _emulation_of(page).has_had_touch


async def _also_show_on(page: Page, screen: Screen, *, is_only_narrow: bool = False, has_touch: bool = True) -> None:
    """Makes the tab a phone's or a dark one. Earlier changes stay, since each lays the page out again."""
    emulation = _emulation_of(page)
    if screen is Screen.DARK and not emulation.is_dark:
        emulation.is_dark = True
        await page.emulate_media(color_scheme="dark")
    elif screen is Screen.PHONE and (not emulation.phone or (emulation.is_only_narrow and not is_only_narrow)):
        emulation.phone = emulation.phone or await page.context.new_cdp_session(page)
        emulation.is_only_narrow = is_only_narrow
        changes = [emulation.phone.send("Emulation.setDeviceMetricsOverride", _PHONE | {"mobile": not is_only_narrow})]
        if has_touch:
            emulation.has_had_touch = True
            changes.append(emulation.phone.send("Emulation.setTouchEmulationEnabled", {"enabled": True}))
        await asyncio.gather(*changes)


@asynccontextmanager
async def loading_on(page: Page, screen: Screen) -> AsyncIterator[None]:
    """Shows a tab on a screen from its first moment. Scripts that ask at once are told the screen's own width."""
    await _also_show_on(page, screen, is_only_narrow=True)
    yield
    if screen is Screen.PHONE:
        await page.wait_for_load_state("domcontentloaded", timeout=0)
        await _also_show_on(page, screen)


async def show_only_on(page: Page, screen: Screen) -> bool:
    """Shows the tab on exactly this screen, and returns whether it was on another or in a narrow window."""
    emulation = _emulation_of(page)
    has_changed = emulation.is_only_narrow
    if emulation.is_dark and screen is not Screen.DARK:
        await page.emulate_media(color_scheme="light")
        emulation.is_dark, has_changed = False, True
    if emulation.phone and screen is not Screen.PHONE:
        if emulation.has_had_touch:  # Detaching leaves it on.
            await emulation.phone.send("Emulation.setTouchEmulationEnabled", {"enabled": False})
        await emulation.phone.detach()
        emulation.phone, emulation.is_only_narrow, has_changed = None, False, True
    await _also_show_on(page, screen)
    return has_changed
