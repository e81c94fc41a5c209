"""`auditor discover`."""

import asyncio
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.text import Text

from auditor.cli import options, terminal
from auditor.model.discovery import Discovery, DiscoveryState
from auditor.model.settings import Settings
from auditor.reports.wording import counted, printable

if TYPE_CHECKING:
    from auditor.calendar.loader import Calendar
    from auditor.discovery.search_result import Places

_COLOURS = {DiscoveryState.DUPLICATE: "red", DiscoveryState.NOT_FOUND: "red", DiscoveryState.FOUND: "green"}
_LABEL_WIDTH = 12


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
    from auditor.reports.json import discovery_data, dumps

    settings = Settings(
        jobs=jobs,
        per_host=per_host,
        timeout=timeout,
        auth=tuple(auth or ()),
        header=tuple(header or ()),
        browser=browser,
    )
    calendar = open_for_search(sources, sites or ())
    writer = CalendarWriter(write, calendar.sites) if write else None
    places = search(calendar, settings)
    discovery = places.discovery()
    if format is options.PlainFormat.JSON:
        sys.stdout.write(dumps(discovery_data(discovery)))
    else:
        terminal.show(Text("\n").join(_lines(discovery)))
    for warning in discovery.warnings:
        terminal.warn(warning)
    if writer:
        added = writer.add(places.addresses())
        terminal.say(f"Added {added} {'address' if added == 1 else 'addresses'} to {write}.")
    raise typer.Exit(discovery.exit_code)


def search(calendar: "Calendar", settings: Settings) -> "Places":
    from auditor.discovery.cache import memory_path
    from auditor.discovery.search import Search

    with terminal.progress(len(calendar.publications), quiet=False) as progress:
        return asyncio.run(Search(calendar, settings, memory_path(calendar.folder), progress.count_page).on_its_sites())


def _lines(discovery: Discovery) -> Iterator[Text]:
    for post in sorted(discovery.posts, key=lambda post: list(DiscoveryState).index(post.state)):
        addresses = " and ".join(post.urls) or " or ".join(post.candidates)
        yield _line(post.state, _COLOURS.get(post.state, "yellow"), f"{post.source or '(body)'}  {addresses}".rstrip())
    for url in discovery.unlisted:
        yield _line("unlisted", "yellow", url)
    yield Text()
    for site in discovery.sites:
        yield Text(
            printable(f"{site.site}: {counted(site.listed, 'page')} listed{'' if site.whole else ', not whole'}.")
        )
    states = Counter(post.state for post in discovery.posts)
    counts = ", ".join(
        f"{states[state]} {state.replace('_', ' ')}" for state in reversed(DiscoveryState) if states[state]
    )
    yield Text(f"{counted(len(discovery.posts), 'source')}: {counts}.", "bold")


def _line(label: str, colour: str, text: str) -> Text:
    return Text.assemble((label.replace("_", " ").ljust(_LABEL_WIDTH), f"bold {colour}"), printable(text))
