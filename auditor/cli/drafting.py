"""The commands that help to write a calendar: `auditor init`, `schema`, `discover` and `import`."""

import asyncio
import re
import shlex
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
from auditor.model.results import ExitCode, SearchedSite
from auditor.model.settings import Settings
from auditor.reports.wording import counted, printable, spaced

if TYPE_CHECKING:
    from auditor.calendar.loader import Calendar
    from auditor.discovery.search_result import SearchResult
    from auditor.importing.folder import Imported
    from auditor.platforms.export import Export

_IGNORED = ("profiles/", ".auditor/")
_COLOURS = {DiscoveryState.DUPLICATE: "red", DiscoveryState.NOT_FOUND: "red", DiscoveryState.FOUND: "green"}
_LABEL_WIDTH = 12
# A name that ends as an export's does is a mistyped file, and no host to ask.
_HOST = re.compile(
    r"(?i)(?:(?P<local>localhost|127(?:\.\d+){3})|(?:[\w-]+\.)+(?!(?:xml|json|zip|wxr|rss|gz)\b)[^\W\d_]{2,})"
    r"(?::\d+)?(?:[/?]|$)"
)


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
    return searched.addresses(), AuditPlanner(calendar, searched).exceptions()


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
    from auditor.discovery.cache import memory_path
    from auditor.discovery.search import Search

    with terminal.progress(len(calendar.publications), quiet=False) as progress:
        return asyncio.run(Search(calendar, settings, memory_path(calendar.folder), progress.count_page).on_its_sites())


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


def import_(
    origin: Annotated[
        str,
        typer.Argument(
            metavar="URL | EXPORT", help="A site on WordPress, Ghost or Forem, a full-text feed, or an export."
        ),
    ],
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="Where to write posts/ and calendar.yaml.")],
    update: Annotated[
        bool, typer.Option("--update", help="Add new posts to an imported folder, and take the author's edits.")
    ] = False,
    take: Annotated[
        list[str] | None,
        typer.Option(
            "--take",
            metavar="SOURCE",
            help="Update, and take the platform's version of this source even if it looks damaged.",
        ),
    ] = None,
    url: Annotated[
        str | None, typer.Option("--url", metavar="URL", help="The Ghost site's address, which its export lacks.")
    ] = None,
    no_urls: Annotated[
        bool, typer.Option("--no-urls", help="Leave the addresses out, so that `audit --site` looks for every post.")
    ] = False,
    timeout: options.Timeout = Settings.timeout,
    quiet: Annotated[bool, typer.Option("--quiet", help="Print only warnings and errors.")] = False,
) -> None:
    """Make sources and a calendar from what a platform stores, or from a feed.

    Credentials come from AUDITOR_WORDPRESS_USER and AUDITOR_WORDPRESS_PASSWORD, or from AUDITOR_GHOST_KEY.
    """
    from auditor.importing.folder import refuse_second_import, write_export

    if not update and not take:
        refuse_second_import(folder)
    imported = write_export(_read(origin, folder, url, timeout), folder, no_urls=no_urls, take=take or ())
    terminal.warn(*imported.warnings)
    if not quiet:
        terminal.show(*(_summary(imported) if imported.is_new else _changes(imported)))


def update_before_audit(folder: Path, timeout: float, *, quiet: bool) -> tuple[SearchedSite, list[str]]:
    """Updates a folder from the site that it was imported from. Returns how that went, and the warnings."""
    from auditor.fetch.secrets import REDACTED
    from auditor.importing.folder import write_export
    from auditor.importing.ledger import read_ledger
    from auditor.importing.reading import UnreadSiteError, read_site
    from auditor.inputs.validation import checked

    ledger = read_ledger(folder)
    if not ledger.platform:
        raise InputError(
            f"--update is for an imported folder, and there is no {ledger.path}. Run `auditor import` first."
        )
    if not ledger.site or REDACTED in ledger.site:
        remedy = f"Leave --update out, and first run `auditor import ADDRESS {shlex.quote(str(folder))} --update`."
        raise InputError(
            f"{ledger.path}: has no address to update from, since an address with a token is never saved. {remedy}"
        )
    site = checked(f"`site` in {ledger.path}", ledger.site)
    try:
        imported = write_export(asyncio.run(read_site(site, ledger, timeout)), folder)
    except (UnreadSiteError, InputError) as error:
        problem = f"The import failed, so new and edited posts are not known. {error}"
        return SearchedSite(site, observed=False, whole=False, problem=problem), []
    for line in () if quiet else _changes(imported):
        terminal.say(line)
    return SearchedSite(site, observed=True, whole=True), imported.warnings


def _read(origin: str, folder: Path, url: str | None, timeout: float) -> "Export":
    from auditor.importing.ledger import read_ledger
    from auditor.importing.reading import UnreadSiteError, read_export, read_site
    from auditor.inputs.validation import checked

    ledger = read_ledger(folder)
    if "://" not in origin and not Path(origin).is_file() and (host := _HOST.match(origin)):
        origin = f"{'http' if host['local'] else 'https'}://{origin}"
    if "://" not in origin:
        if not Path(origin).exists():
            raise InputError(f"{origin}: there is no such file. Name an export, or a site's or a feed's address.")
        return read_export(Path(origin), checked("--url", url) if url else ledger.site)
    if url:
        raise InputError("--url is for Ghost's export. Leave it out when you import from an address.")
    try:
        return asyncio.run(read_site(checked("The site", origin), ledger, timeout))
    except UnreadSiteError as error:
        terminal.complain(f"The site's posts could not be read, so nothing was written. {error}")
        raise typer.Exit(ExitCode.UNOBSERVED) from None


def _summary(imported: "Imported") -> list[str]:
    posts = [post for post in imported.added if not post.is_draft]
    counts = f"{counted(len(posts), 'post')}, {sum(post.is_restricted for post in posts)} of them restricted"
    drafts = counted(len(imported.added) - len(posts), "draft")
    command = f"auditor audit {shlex.quote(str(imported.calendar))}"
    next_step = f"Run `{command}`."
    if any(post.is_restricted for post in posts):
        next_step = f"Run `{command} --anon`. To read the restricted posts too, run `auditor login` and drop --anon."
    if not any(post.url for post in posts):
        next_step = f"It lists no addresses. Run `{command} --site URL` to look for the posts on a site."
    return [f"Wrote {imported.calendar}: {counts}, and {drafts}.", next_step]


def _changes(imported: "Imported") -> list[str]:
    lines = [f"new     {post.name}" for post in imported.added]
    for post, source, removed in imported.replaced:
        loss = f": removed {removed}" if removed else ""
        copy = f". The earlier text is in {imported.earlier[source]}" if source in imported.earlier else ""
        lines.append(f"edited  {post.name}{loss}{copy}")
    held = f", {len(imported.held)} held" if imported.held else ""
    return [*lines, f"Updated {imported.calendar}: {len(imported.added)} new, {len(imported.replaced)} edited{held}."]
