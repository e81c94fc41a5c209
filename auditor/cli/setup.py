"""The commands that set the auditor up for a project, an editor or an agent: `init`, `doctor`, `schema` and `mcp`."""

import asyncio
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer
from rich.text import Text

from auditor.cli import options, terminal
from auditor.errors import InputError
from auditor.inputs.files import write_file
from auditor.model.results import ExitCode
from auditor.model.settings import Settings
from auditor.reports.wording import counted, printable

_IGNORED = ("profiles/", ".auditor/")
_COLOURS = {"ok": "green", "warning": "yellow", "problem": "red"}


def init(
    folder: Annotated[Path, typer.Argument(metavar="[FOLDER]", help="The folder of posts.")] = Path(),
    site: options.Sites = None,
    timeout: options.Timeout = Settings.timeout,
    browser: options.Browser = None,
) -> None:
    """Draft calendar.yaml, in the current folder, from a folder of posts and the site that shows them."""
    from auditor.calendar.writing import SCHEMA_FILE, draft_calendar

    calendar = options.DEFAULT_CALENDAR
    if calendar.exists():
        raise InputError(f"{calendar} already exists, and was left as it is. Move it away to draft a new one.")
    sites = site or _configured_sites(folder)
    found, exceptions = _find(folder, sites, Settings(timeout=timeout, browser=browser)) if sites else ({}, {})
    draft = draft_calendar(folder, calendar.parent, sites, found, exceptions)
    try:
        if not Path(SCHEMA_FILE).exists():
            write_file(Path(SCHEMA_FILE), _schema_text())
        _keep_out_of_git(Path(".gitignore"))
        write_file(calendar, draft.text, overwrite=False)  # Last, so that after a failure `init` can be run again.
    except OSError as error:
        raise InputError(
            f"{error.filename}: cannot be written ({error.strerror}). Use a folder of yours that has room."
        ) from None
    for warning in draft.warnings:
        terminal.warn(warning)
    next_step = (
        "Run" if sites or draft.with_url == draft.posts else "Add the missing addresses under `published`, then run"
    )
    summary = f"Wrote {calendar}: {counted(draft.posts, 'post')}, {draft.with_url} with a URL."
    terminal.show(Text(f"{summary}\n{next_step} `auditor doctor` and `auditor audit`."))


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


def schema() -> None:
    """Print the calendar's JSON Schema, for editors."""
    sys.stdout.write(_schema_text())


def _configured_sites(folder: Path) -> list[str]:
    from auditor.calendar.generators import configured_site

    if not (configured := configured_site(folder)):
        return []
    url, file = configured
    terminal.say(f"Looking for the posts on {url}, the address in {file.name}.")
    return [url]


def _find(folder: Path, sites: list[str], settings: Settings) -> tuple[dict[Path, list[str]], dict[Path, list[str]]]:
    """Each source's addresses, and the `sites` of each source that is not on all sites that should have it."""
    from auditor.auditing.planning import Placer
    from auditor.calendar.opening import open_posts
    from auditor.cli.discover import search

    if not folder.is_dir():
        raise InputError(f"{folder}: there is no such folder. Name the one that holds your posts.")
    calendar = open_posts(folder, sites)
    if any(isinstance(each, Path) for each in calendar.sites):
        return {}, {}  # A built folder's pages have no lasting address, so each audit looks for them anew.
    places = search(calendar, settings)
    for problem in places.problems:
        terminal.warn(problem)
    return places.addresses(), Placer(calendar, places).exceptions()


def _schema_text() -> str:
    from auditor.calendar.format import json_schema
    from auditor.reports.json import dumps

    return dumps(json_schema())


def _keep_out_of_git(gitignore: Path) -> None:
    present = gitignore.read_bytes() if gitignore.exists() else b""
    if missing := [line for line in _IGNORED if line.encode() not in present.split()]:
        added = ("\n" if present else "") + "\n".join(["# The auditor's sign-ins and history", *missing, ""])
        write_file(gitignore, present + added.encode())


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
