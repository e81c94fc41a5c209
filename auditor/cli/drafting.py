"""The commands that help to write a calendar: `auditor init`, `schema` and `discover`."""

import asyncio
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.text import Text

from auditor.cli import options, terminal
from auditor.errors import InputError
from auditor.inputs.files import write_file
from auditor.model.discovery import Discovery, DiscoveryState
from auditor.model.settings import Settings
from auditor.reports.wording import counted, printable, spaced

if TYPE_CHECKING:
    from auditor.calendar.loader import Calendar
    from auditor.discovery.search_result import SearchResult

_IGNORED = ("profiles/", ".auditor/")
_COLOURS = {DiscoveryState.DUPLICATE: "red", DiscoveryState.NOT_FOUND: "red", DiscoveryState.FOUND: "green"}
_LABEL_WIDTH = 12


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
    found, own_sites = _find(folder, sites, Settings(timeout=timeout, browser=browser)) if sites else ({}, {})
    draft = draft_calendar(folder, calendar.parent, sites, found, own_sites)
    try:
        if not Path(SCHEMA_FILE).exists():
            write_file(Path(SCHEMA_FILE), _schema_text())
        _keep_out_of_git(Path(".gitignore"))
        write_file(calendar, draft.text, overwrite=False)  # Last, so that after a failure `init` can be run again.
    except OSError as error:
        raise InputError(
            f"{error.filename}: cannot be written ({error.strerror}). Use a folder of yours that has room."
        ) from None
    terminal.warn(*draft.warnings)
    next_step = (
        "Run" if sites or draft.with_url == draft.posts else "Add the missing addresses under `published`, then run"
    )
    summary = f"Wrote {calendar}: {counted(draft.posts, 'post')}, {draft.with_url} with a URL."
    terminal.show(summary, f"{next_step} `auditor doctor` and `auditor audit`.")


def schema() -> None:
    """Print the calendar's JSON Schema, for editors."""
    sys.stdout.write(_schema_text())


def _configured_sites(folder: Path) -> list[str]:
    from auditor.generators.registry import configured_site

    if not (configured := configured_site(folder)):
        return []
    url, file = configured
    terminal.say(f"Looking for the posts on {url}, the address in {file.name}.")
    return [url]


def _find(folder: Path, sites: list[str], settings: Settings) -> tuple[dict[Path, list[str]], dict[Path, list[str]]]:
    """Returns each source's addresses, and the `sites` of each source that some of its sites lack."""
    from auditor.auditing.planning import AuditPlanner
    from auditor.calendar.opening import open_posts

    if not folder.is_dir():
        raise InputError(f"{folder}: there is no such folder. Name the one that holds your posts.")
    calendar = open_posts(folder, sites)
    if any(isinstance(each, Path) for each in calendar.sites):
        return {}, {}  # A built folder's pages have no lasting address, so each audit looks for them anew.
    searched = _search(calendar, settings)
    terminal.warn(*searched.problems)
    return searched.addresses(), AuditPlanner(calendar, searched).own_sites()


def _schema_text() -> str:
    from auditor.calendar.format import json_schema
    from auditor.reports.json import dumps

    return dumps(json_schema())


def _keep_out_of_git(gitignore: Path) -> None:
    present = gitignore.read_bytes() if gitignore.exists() else b""
    if missing := [line for line in _IGNORED if line.encode() not in present.split()]:
        added = ("\n" if present else "") + "\n".join(["# The auditor's sign-ins and history", *missing, ""])
        write_file(gitignore, present + added.encode())


def discover(
    sources: Annotated[Path, typer.Argument(metavar="SOURCES", help="A folder of posts, one post, or a calendar.")],
    sites: Annotated[list[str] | None, typer.Argument(metavar="SITE...", help=options.SITE_HELP)] = None,
    *,
    format: options.TextOrJson = options.PlainFormat.TEXT,
    write: Annotated[
        Path | None, typer.Option(metavar="CALENDAR", help="Add the addresses that were found to this YAML calendar.")
    ] = None,
    jobs: options.Jobs = Settings.jobs,
    per_host: options.PerHost = Settings.per_host,
    timeout: options.Timeout = Settings.timeout,
    auth: options.Auth = None,
    header: options.Header = None,
    browser: options.Browser = None,
) -> None:
    """Find where each post is published, by its content."""
    from auditor.calendar.opening import open_for_search
    from auditor.calendar.writing import CalendarWriter

    auths, headers = tuple(auth or ()), tuple(header or ())
    settings = Settings(jobs=jobs, per_host=per_host, timeout=timeout, auth=auths, header=headers, browser=browser)
    calendar = open_for_search(sources, sites or ())
    writer = CalendarWriter(write, calendar.sites) if write else None
    searched = _search(calendar, settings)
    discovery = searched.discovery()
    if format is options.PlainFormat.JSON:
        terminal.show_json(**asdict(discovery))
    else:
        terminal.show(*_lines(discovery))
    terminal.warn(*discovery.warnings)
    if writer:
        added = writer.add(searched.addresses())
        terminal.say(f"Added {added} {'address' if added == 1 else 'addresses'} to {write}.")
    raise typer.Exit(discovery.exit_code)


def _search(calendar: "Calendar", settings: Settings) -> "SearchResult":
    from auditor.discovery.cache import cache_path
    from auditor.discovery.search import Search

    with terminal.progress(len(calendar.publications), quiet=False) as progress:
        return asyncio.run(Search(calendar, settings, cache_path(calendar.folder), progress.count_page).on_its_sites())


def _lines(discovery: Discovery) -> Iterator[Text | str]:
    for post in sorted(discovery.posts, key=lambda post: list(DiscoveryState).index(post.state)):
        addresses = " and ".join(post.urls) or " or ".join(post.candidates)
        yield _line(post.state, _COLOURS.get(post.state, "yellow"), f"{post.source or '(body)'}  {addresses}".rstrip())
    for url in discovery.unlisted:
        yield _line("unlisted", "yellow", url)
    yield ""
    for site in discovery.sites:
        yield f"{site.site}: {counted(site.listed, 'page')} listed{'' if site.whole else ', not whole'}."
    states = Counter(post.state for post in discovery.posts)
    counts = ", ".join(f"{states[state]} {spaced(state)}" for state in reversed(DiscoveryState) if states[state])
    yield Text(f"{counted(len(discovery.posts), 'source')}: {counts}.", "bold")


def _line(label: str, colour: str, text: str) -> Text:
    return Text.assemble((spaced(label).ljust(_LABEL_WIDTH), f"bold {colour}"), printable(text))
