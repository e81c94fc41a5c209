"""Notices a browser that has stopped answering, since every tab would otherwise wait out its time limit in turn."""

import asyncio
import os
import signal
from contextlib import suppress
from pathlib import Path

from playwright.async_api import Browser, CDPSession

from auditor.fetch.browser.launch import OWN_BROWSER_FLAG

# No page can keep the browser itself busy. It is less than CLOSING_SECONDS, so that a tab's retry gets a new browser.
SILENT_SECONDS = 8


async def has_hung(browser: Browser) -> bool:
    """Wait until the browser stops answering. Returns False if it ends first."""
    with suppress(Exception):  # Playwright raises a bare Exception when its driver is gone.
        await _wait_for_silence(await browser.new_browser_cdp_session())
        return True
    return False


async def kill_if_it_hangs(browser: Browser) -> None:
    """Watch a browser that the auditor launched. Playwright would wait 30 s for it to close, and names no process."""
    with suppress(Exception):
        devtools = await browser.new_browser_cdp_session()
        processes = (await devtools.send("SystemInfo.getProcessInfo"))["processInfo"]
        process = next(each["id"] for each in processes if each["type"] == "browser")
        await _wait_for_silence(devtools)
        if _is_ours(process):
            os.killpg(os.getpgid(process), signal.SIGKILL)  # Playwright gives each browser a group of its own.


async def _wait_for_silence(devtools: CDPSession) -> None:
    while await _answers(devtools):
        await asyncio.sleep(1)


async def _answers(devtools: CDPSession) -> bool:
    asking = asyncio.ensure_future(devtools.send("Browser.getVersion"))
    try:
        for _ in range(SILENT_SECONDS):  # Counted one by one, so that a pause of our own process counts only once.
            if (await asyncio.wait([asking], timeout=1))[0]:
                return bool(asking.result())
        return False
    finally:
        asking.cancel()


def _is_ours(process: int) -> bool:
    """A browser in a container numbers its processes anew, so on Linux its number may be another program's."""
    has_proc = Path("/proc/self").exists()
    return not has_proc or OWN_BROWSER_FLAG.encode() in Path(f"/proc/{process}/cmdline").read_bytes()
