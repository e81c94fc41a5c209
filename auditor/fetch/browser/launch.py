"""Finds Chromium, starts it, and notices when it stops answering."""

import asyncio
import os
import shutil
import signal
import socket
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from playwright.async_api import Browser, CDPSession, Error, Playwright

from auditor.model.snapshot import FetchError, Reason

_Started = TypeVar("_Started")
_SHELL = "chromium-headless-shell"  # The same engine with no windows, so a new context costs much less.
_PROGRAMS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
)
_EVERYDAY_FOLDERS = (
    ".config/google-chrome",
    ".config/chromium",
    "snap/chromium/common/chromium",
    "Library/Application Support/Google/Chrome",
    "Library/Application Support/Chromium",
)
_UNWANTED_FEATURES = (
    # Chromium heeds only the last --disable-features, so Playwright's list comes again. A test keeps it current.
    "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable",
    "LensOverlay,MediaRouter,PaintHolding,SuppressFullscreenFromUnfocusedView,ThirdPartyStoragePartitioning",
    "AvoidCorsURLLoaderRestartOnRedirect,TcpPortRandomizationWin,OptimizationHints,NetworkTimeServiceQuerying",
    "AimEnabled,PreconnectToSearch,msForceBrowserSignIn,msEdgeUpdateLaunchServicesPreferredVersion,Translate",
    # Each new context is a window, for which Chromium would render its address bar and start a spare process.
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI,InitialWebUI",
    "SpareRendererForSitePerProcess,RenderDocument",
)
# Nobody watches, so as little as possible is spent on drawing. Scripts run briefly, so they are kept small.
_HEADLESS_FLAGS = (
    "--kiosk",
    "--start-fullscreen",
    "--screen-info={1280x720}",
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--disable-remote-fonts",
    "--js-flags=--optimize-for-size",
)
# With no memory for pixels, Chromium lays pages out and paints none. That saves a tenth of a run's time.
NO_PAINTING = "--force-gpu-mem-available-mb=0"
# No page can keep the browser itself busy. It is less than CLOSING_SECONDS, so that a tab's retry gets a new browser.
_SILENT_SECONDS = 8


_OWN_BROWSER_FLAG = f"--started-by-auditor={os.getpid()}."  # Chromium ignores it, and `_is_ours` looks for it.
_LAUNCH_SECONDS = 60
NO_DISPLAY = "A window needs a display, and there is none. Run this on a desktop, or under `xvfb-run`."
_HOW_TO_GET_ONE = (
    "Install Chromium or Chrome (`apt install chromium chromium-headless-shell`, or `playwright install chromium`), "
    "or name one with --browser or AUDITOR_BROWSER."
)


def find_named(named: str | None) -> str | None:
    """Returns the program that the user has named, if any, and raises `FetchError` if it is not there."""
    if not (named := named or os.environ.get("AUDITOR_BROWSER")):
        return None
    if found := shutil.which(os.path.expanduser(named)):  # noqa: PTH111 - Path would drop a leading ./
        return found
    raise FetchError(Reason.NO_BROWSER, f"There is no program at {named}. {_HOW_TO_GET_ONE}")


def find_browsers(playwright: Playwright, named: str | None, *, needs_windows: bool) -> list[str]:
    """Lists the programs to try, the best first."""
    if found := find_named(named):
        return [found]
    programs = (*(() if needs_windows else [_SHELL]), *_PROGRAMS, playwright.chromium.executable_path)
    if installed := list(dict.fromkeys(filter(None, map(shutil.which, programs)))):
        return installed
    raise FetchError(Reason.NO_BROWSER, f"No browser was found. {_HOW_TO_GET_ONE}")


async def start_first(programs: list[str], start: Callable[[str], Awaitable[_Started]]) -> _Started:
    """Starts the first program that will. Ubuntu, for one, lets only Google's build use its sandbox."""
    failures = []
    for program in programs:
        try:
            return await start(program)
        except Error as error:
            failures.append(_launch_failure(error, program))
    raise failures[0]


def launch_options(program: str, flags: Sequence[str] = (), *, headed: bool) -> dict[str, Any]:
    return {
        "executable_path": program,
        "headless": not headed,
        # Chromium refuses to sandbox as root.
        "chromium_sandbox": os.geteuid() != 0 and os.environ.get("AUDITOR_NO_SANDBOX") != "1",
        "args": [
            f"--disable-features={','.join(_UNWANTED_FEATURES)}",
            "--window-size=1280,720",  # On a small virtual screen, a site would otherwise show its layout for phones.
            *(() if headed else _HEADLESS_FLAGS),
            *flags,
            _OWN_BROWSER_FLAG,
        ],
        "timeout": _LAUNCH_SECONDS * 1000,
        "env": {name: value for name, value in os.environ.items() if not name.startswith("AUDITOR_PROFILE_")},
        # We close the browser ourselves, once the report is safe.
        "handle_sigint": False,
        "handle_sigterm": False,
        # Under nohup the run goes on, so the driver must outlive a hang-up, as it does when it handles one.
        "handle_sighup": signal.getsignal(signal.SIGHUP) == signal.SIG_IGN,
    }


def _launch_failure(error: Error, program: str) -> FetchError:
    """Names the cause of a failed start. Playwright's own message would quote the command line and log."""
    log = error.message.lower()
    if any(sign in log for sign in ("no usable sandbox", "sandboxing failed", "suid sandbox", "new namespace")):
        detail = (
            "This system does not let Chromium use its sandbox. Install Google Chrome, allow unprivileged user "
            "namespaces, or set AUDITOR_NO_SANDBOX=1 to run without that protection."
        )
    elif "xserver" in log or "x server" in log or "$display" in log:
        detail = NO_DISPLAY
    else:
        detail = f"{program} did not start. Check that it is Chromium or Chrome. {_HOW_TO_GET_ONE}"
    return FetchError(Reason.NO_BROWSER, detail)


def refuse_unusable_folder(folder: Path) -> None:
    real = folder.resolve()
    if any(real.is_relative_to((Path.home() / everyday).resolve()) for everyday in _EVERYDAY_FOLDERS):
        detail = (
            f"{folder} is Chrome's everyday profile, which Chrome lets no program control. "
            f"Make a profile for the auditor with `auditor login {folder.name} URL`."
        )
        raise FetchError(Reason.PROFILE_UNUSABLE, detail)
    if _is_open_elsewhere(folder):
        raise folder_in_use(folder)


def folder_in_use(folder: Path) -> FetchError:
    detail = f"{folder} is locked by another browser or run. Close that one, or read through it with --cdp."
    return FetchError(Reason.PROFILE_UNUSABLE, detail)


def _is_open_elsewhere(folder: Path) -> bool:
    """Whether a live browser holds the folder. Its lock is a link to HOST-PID, and outlives a killed one."""
    try:
        host, _, process = str((folder / "SingletonLock").readlink()).rpartition("-")
        if host == socket.gethostname():
            os.kill(int(process), 0)
    except PermissionError:
        return True
    except (OSError, ValueError):
        return False
    return True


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


def _is_ours(process: int) -> bool:
    """Whether the process is our browser. In a container, the browser's number may be another program's here."""
    has_proc = Path("/proc/self").exists()
    return not has_proc or _OWN_BROWSER_FLAG.encode() in Path(f"/proc/{process}/cmdline").read_bytes()


async def _wait_for_silence(devtools: CDPSession) -> None:
    while True:
        asking = asyncio.ensure_future(devtools.send("Browser.getVersion"))
        try:
            for _ in range(_SILENT_SECONDS):  # Counted one by one, so that a pause of our own process counts only once.
                if (await asyncio.wait([asking], timeout=1))[0] and asking.result():
                    break
            else:
                return
        finally:
            asking.cancel()
        await asyncio.sleep(1)
