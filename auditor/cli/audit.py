"""The commands that look at published posts: `auditor audit`, `check` and `health`."""

import asyncio
import re
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated

import typer
from rich.text import Text

from auditor.cli import options, terminal
from auditor.errors import InputError
from auditor.model.publication import Via
from auditor.model.results import Report, Shard, with_causes
from auditor.model.settings import Settings
from auditor.reports.wording import printable

_Record = Annotated[
    Path | None, typer.Option(metavar="FOLDER", help="Save the pages and sources of this run, for `auditor replay`.")
]
_NAMED_FILES = 5
_CAVEAT = "Reachable does not mean complete: a cut post is a healthy page. `auditor audit` reads the text."


def audit(
    calendar: Annotated[
        Path, typer.Argument(metavar="[CALENDAR | SOURCES]", help="A calendar, or with --site a folder of posts.")
    ] = options.DEFAULT_CALENDAR,
    *,
    site: options.Sites = None,
    base_url: Annotated[
        list[str] | None,
        typer.Option(metavar="OLD=NEW", help="Audit a preview: look at NEW where an address starts with OLD."),
    ] = None,
    against: Annotated[
        str | None, typer.Option(metavar="SITE", help="Also compare each page with this site's or built folder's.")
    ] = None,
    only: options.Only = None,
    since: Annotated[str | None, typer.Option(metavar="DATE", help="Leave out posts dated before this.")] = None,
    changed_since: Annotated[
        str | None, typer.Option(metavar="GIT-REF", help="Only the posts that changed since this git commit or branch.")
    ] = None,
    shard: Annotated[str | None, typer.Option(metavar="I/N", help="Only part I of N, counted from 1.")] = None,
    via: Annotated[
        Via | None,
        typer.Option(
            "--via", metavar="VIA", case_sensitive=False, help="browser, api or feed: how every post is read."
        ),
    ] = None,
    update: Annotated[bool, typer.Option("--update", help="First bring an imported folder up to date.")] = False,
    record: _Record = None,
    calendar_options: options.CalendarOptions,
    browser_options: options.BrowserOptions,
    output: options.Output,
    history_options: options.HistoryOptions,
) -> None:
    """Audit every post of a calendar, or of a folder."""
    from auditor.calendar import changes, opening, preview, select
    from auditor.cli.importing import update_before_audit
    from auditor.cli.running import Runner
    from auditor.inputs import dates

    part = _parse_shard(shard) if shard is not None else None
    imported, warnings = None, list[str]()
    if update:
        calendar = calendar / options.DEFAULT_CALENDAR if calendar.is_dir() else calendar
        imported, warnings = update_before_audit(
            calendar.parent, browser_options.settings().timeout, quiet=output.quiet
        )
    whole = opening.open_posts(calendar, site or (), calendar_options.reading())
    other_site = None if against is None else opening.checked_site(against, option="--against")
    bases = preview.parse_base_urls(base_url or (), whole)
    chosen = whole = whole if changed_since is None else changes.with_new_sources(whole, changed_since)
    if only:
        chosen = select.only(chosen, only)
    if since is not None:
        try:
            chosen = select.since(chosen, dates.parse_date(since, calendar_options.dates))
        except ValueError as error:
            raise InputError(f"--since {error}.") from None
    if changed_since is not None:
        chosen = changes.changed_since(chosen, changed_since)
    changed_files = [] if changed_since is None else changes.other_changes(whole, changed_since)
    if part:
        chosen = select.shard(chosen, part)
    whole, chosen = preview.only_preview(whole, bases), preview.only_preview(chosen, bases)
    flags = options.as_flags(site=site, base_url=base_url, against=against, **vars(calendar_options))
    runner = Runner(
        whole,
        browser_options,
        output,
        history_options,
        recording=record,
        is_shard=part is not None,
        is_preview=bool(bases),
        via=via,
        against=other_site,
        command=("audit", str(calendar), *flags),
    )

    async def work() -> Report:
        report = _with_changed_files(await runner.audit(chosen), changed_files)
        return replace(report, shard=part, warnings=(*warnings, *report.warnings))

    raise runner.run(work, imported)


def check(
    url: Annotated[
        str, typer.Argument(metavar="URL | FILE", help="The page's address, a newsletter (.eml) or a saved .html file.")
    ],
    source: options.SourceArgument,
    keys: options.PostOptions,
    browser_options: options.BrowserOptions,
    output: options.Output,
    history_options: options.HistoryOptions,
    record: _Record = None,
) -> None:
    """Check one page or newsletter against its source, with no calendar."""
    from auditor.calendar.one_post import open_to_check
    from auditor.cli.running import Runner

    calendar = open_to_check(Path(), url, source=source, **vars(keys))
    given = dict(vars(keys))
    via = given.pop("via")
    command = ("check", url, source, *options.as_flags(**given))
    runner = Runner(calendar, browser_options, output, history_options, recording=record, via=via, command=command)
    raise runner.run(lambda: runner.audit(calendar))


def _with_changed_files(report: Report, names: list[str]) -> Report:
    if not names:
        return report
    more = f" and {len(names) - _NAMED_FILES} more" if names[_NAMED_FILES:] else ""
    cause = f"The change also touches files that are not posts: {', '.join(names[:_NAMED_FILES])}{more}."
    return replace(report, results=tuple(with_causes(result, cause) for result in report.results))


def _parse_shard(written: str) -> Shard:
    found = re.fullmatch(r"(\d{1,4})/(\d{1,4})", written.strip())
    if not found or not 1 <= int(found[1]) <= int(found[2]):
        raise InputError(f"--shard must be I/N with I from 1 to N, such as 2/4, and {written!r} is not.")
    return Shard(int(found[1]), int(found[2]))


def health(
    calendar: options.CalendarArgument = options.DEFAULT_CALENDAR,
    only: options.Only = None,
    format_: options.TextOrJson = options.PlainFormat.TEXT,
    jobs: options.Jobs = Settings.jobs,
    per_host: options.PerHost = Settings.per_host,
    timeout: options.Timeout = Settings.timeout,
    *,
    calendar_options: options.CalendarOptions,
) -> None:
    """Check quickly that each address answers. Reachable does not mean complete."""
    from auditor.calendar import loader, select
    from auditor.commands.health import check_health, exit_code_of

    loaded = loader.load_calendar(calendar, calendar_options.reading())
    for note in loaded.notes:
        terminal.say(note)
    terminal.warn(*loaded.warnings)
    settings = Settings(jobs=jobs, per_host=per_host, timeout=timeout)
    checks = asyncio.run(check_health(select.only(loaded, only) if only else loaded, settings))
    if format_ is options.PlainFormat.JSON:
        terminal.show_json(note=_CAVEAT, results=list(map(asdict, checks)))
        raise typer.Exit(exit_code_of(checks))
    for check in checks:
        status = (f"{check.status or '---'}", "bold green" if check.reachable else "bold red")
        journey = " -> ".join([check.url, *check.redirects])
        terminal.show(Text.assemble(status, printable(f" {check.seconds:6.2f} s  {check.id}  {journey}")))
        if check.detail:
            terminal.show(Text(" " * 14 + check.detail))
    terminal.show(Text(f"\n{sum(check.reachable for check in checks)} of {len(checks)} reachable. {_CAVEAT}"))
    raise typer.Exit(exit_code_of(checks))
