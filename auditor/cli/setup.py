"""The commands that prepare for audits: `auditor doctor`, `login` and `mcp`."""

import asyncio
import json
import os
import sys
import threading
from contextlib import aclosing, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.text import Text

from auditor.cli import options, terminal
from auditor.errors import InputError
from auditor.inputs.files import locked, make_ignored_folder, write_file
from auditor.model.results import ExitCode
from auditor.model.settings import Settings
from auditor.model.snapshot import FetchError, FetchFailure, Reason
from auditor.reports.wording import printable

if TYPE_CHECKING:
    from auditor.fetch.profiles import FolderProfile, State

_COLOURS = {"ok": "green", "warning": "yellow", "problem": "red"}


def doctor(
    calendar: options.CalendarArgument = options.DEFAULT_CALENDAR,
    profiles: options.Profiles = None,
    browser: options.Browser = None,
    *,
    calendar_options: options.CalendarOptions,
) -> None:
    """Check the browser, the calendar, the sources and each profile."""
    from auditor.commands.doctor import diagnose

    found = asyncio.run(diagnose(calendar, Settings(profiles=profiles, browser=browser), calendar_options.reading()))
    for each in found:
        level = (f"{each.level:9}", f"bold {_COLOURS[each.level]}")
        terminal.show(Text.assemble(level, printable(f"{each.subject}: {each.text}")))
    troubled = {each.subject for each in found if each.level == "problem"}
    raise typer.Exit(ExitCode.BAD_INPUT if "calendar" in troubled else ExitCode.UNOBSERVED if troubled else ExitCode.OK)


def mcp(
    folder: Annotated[
        Path, typer.Argument(metavar="[FOLDER]", help="The only folder whose files may be read.")
    ] = Path(),
    timeout: options.Timeout = Settings.timeout,
    profiles: options.Profiles = None,
    browser: options.Browser = None,
) -> None:
    """Serve check_publication, audit_calendar and find_publication to an agent, over stdio."""
    if not find_spec("mcp"):
        raise InputError("`auditor mcp` needs the MCP SDK. Install the auditor with its `[mcp]` extra.")
    if not folder.is_dir():
        raise InputError(f"{folder}: there is no such folder. Name the one that holds your posts.")
    from auditor.mcp.server import build_server

    build_server(folder, Settings(timeout=timeout, profiles=profiles, browser=browser)).run("stdio")


def login(
    profile: Annotated[
        str,
        typer.Argument(
            metavar="PROFILE", help="A name for this sign-in. Posts use the one named after their platform."
        ),
    ],
    url: options.UrlArgument,
    profiles: options.Profiles = None,
    cdp: options.Cdp = None,
    browser: options.Browser = None,
) -> None:
    """Sign in to a site in a window, and save that as a profile."""
    from auditor.fetch import profiles as stored
    from auditor.inputs.validation import check_profile_name, checked

    checked("PROFILE", profile, check_profile_name)
    checked("URL", url)
    folder = profiles or Path("profiles")
    existing = stored.find_profile(profile, folder)
    user_data = existing if isinstance(existing, stored.FolderProfile) and not cdp else None
    path = existing.path if isinstance(existing, stored.StateProfile) and existing.path else folder / f"{profile}.json"
    try:
        make_ignored_folder(folder, 0o700)
        state = asyncio.run(_capture(url, Settings(cdp=cdp, browser=browser), user_data))
        is_worse = isinstance(existing, stored.StateProfile) and stored.would_lose_sign_in(existing, state, url)
        if is_worse or not (state["cookies"] or state["origins"]):
            raise FetchError(Reason.SIGNED_OUT, "The site has stored no sign-in")
        if not user_data:
            with locked(folder):
                write_file(path, json.dumps(state, indent=2), private=True)
    except FetchError as error:
        if error.failure.reason is Reason.SIGNED_OUT:
            kept = f" and {path} stays as it was" if path.exists() else ""
            remedy = (
                "Use that browser to sign in, and run this again" if cdp else "Run this again, and finish signing in"
            )
            terminal.complain(f"{error.failure.detail}, so nothing was saved{kept}. {remedy}.")
        else:
            terminal.complain(error.failure.detail if cdp else _with_other_way(error.failure, profile, url, path))
        raise typer.Exit(ExitCode.UNOBSERVED) from None
    except OSError as error:
        raise InputError(f"{path}: cannot be written ({error.strerror}). Choose a folder with --profiles.") from None
    terminal.say(
        f"Saved {user_data.path if user_data else path}. Whoever has it can act as you, so keep it to yourself."
    )


def _with_other_way(failure: FetchFailure, profile: str, url: str, path: Path) -> str:
    """Explains a failure, and says how to sign in elsewhere if this machine cannot open a window."""
    from auditor.auditing.sign_in import login_command
    from auditor.fetch.browser.launch import NO_DISPLAY
    from auditor.fetch.profiles import variable_of

    if failure.reason is not Reason.NO_BROWSER:
        return failure.detail
    cause = "Signing in needs a display, and this machine has none." if failure.detail == NO_DISPLAY else failure.detail
    return (
        f"{cause} To sign in elsewhere, run {login_command(profile, url)} on a computer with a screen. "
        f"Then copy its profiles/{profile}.json to {path.absolute()} here, as with `scp -p`, which keeps it private. "
        f"Or put the file's content in {variable_of(profile)}."
    )


async def _capture(url: str, settings: Settings, user_data: "FolderProfile | None") -> "State":
    from auditor.fetch.browser.browsers import Browsers
    from auditor.fetch.browser.login import copy_sign_in, sign_in_by_hand
    from auditor.fetch.profiles import RunningBrowser

    async with aclosing(Browsers(settings.browser, headed=True)) as browsers:
        if settings.cdp:
            return await copy_sign_in(browsers, url, RunningBrowser(settings.cdp))
        return await sign_in_by_hand(browsers, url, user_data, _enter_pressed)


async def _enter_pressed() -> None:
    terminal.say("Sign in using the window that opened. Then press Enter here, or close the window.")
    loop, pressed = asyncio.get_running_loop(), asyncio.Event()

    def listen() -> None:
        with suppress(OSError, RuntimeError):  # There is no input, or the window was closed first.
            if os.read(sys.stdin.fileno(), 1024):
                loop.call_soon_threadsafe(pressed.set)

    threading.Thread(target=listen, daemon=True).start()
    await pressed.wait()
