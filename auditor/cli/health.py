"""`auditor health`."""

import asyncio
import sys
from dataclasses import asdict

import typer
from rich.text import Text

from auditor.cli import options, terminal
from auditor.model.settings import Settings
from auditor.reports.wording import printable

_CAVEAT = "Reachable does not mean complete: a cut post is a healthy page. `auditor audit` reads the text."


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
    from auditor.reports.json import SCHEMA, dumps

    loaded = loader.load_calendar(calendar, calendar_options.reading())
    for note in loaded.notes:
        terminal.say(note)
    for warning in loaded.warnings:
        terminal.warn(warning)
    settings = Settings(jobs=jobs, per_host=per_host, timeout=timeout)
    checks = asyncio.run(check_health(select.only(loaded, only) if only else loaded, settings))
    if format_ is options.PlainFormat.JSON:
        sys.stdout.write(dumps({"schema": SCHEMA, "note": _CAVEAT, "results": list(map(asdict, checks))}))
        raise typer.Exit(exit_code_of(checks))
    for check in checks:
        status = (f"{check.status or '---'}", "bold green" if check.reachable else "bold red")
        journey = " -> ".join([check.url, *check.redirects])
        terminal.show(Text.assemble(status, printable(f" {check.seconds:6.2f} s  {check.id}  {journey}")))
        if check.detail:
            terminal.show(Text(" " * 14 + check.detail))
    terminal.show(Text(f"\n{sum(check.reachable for check in checks)} of {len(checks)} reachable. {_CAVEAT}"))
    raise typer.Exit(exit_code_of(checks))
