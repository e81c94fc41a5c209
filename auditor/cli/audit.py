"""`auditor audit`, `check`, `replay` and `merge`."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from auditor.cli import options
from auditor.errors import InputError
from auditor.model.publication import Via
from auditor.model.results import Report, Shard

_Record = Annotated[
    Path | None, typer.Option(metavar="FOLDER", help="Keep all that the verdicts rest on, for `auditor replay`.")
]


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
    only: options.Only = None,
    since: Annotated[str | None, typer.Option(metavar="DATE", help="Leave out posts dated before this.")] = None,
    changed_since: Annotated[
        str | None, typer.Option(metavar="GIT-REF", help="Only posts that a change since then may touch.")
    ] = None,
    shard: Annotated[str | None, typer.Option(metavar="I/N", help="Only part I of N, counted from 1.")] = None,
    via: Annotated[
        Via | None,
        typer.Option("--via", metavar="VIA", case_sensitive=False, help="browser or api: how every post is read."),
    ] = None,
    record: _Record = None,
    calendar_options: options.CalendarOptions,
    browser_options: options.BrowserOptions,
    output: options.Output,
    history_options: options.HistoryOptions,
) -> None:
    """Audit every post of a calendar, or of a folder."""
    from auditor.calendar import changes, dates, opening, preview, select
    from auditor.cli.running import Runner

    part = _parse_shard(shard) if shard is not None else None
    whole = opening.open_posts(calendar, site or (), calendar_options.reading())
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
    if part:
        chosen = select.shard(chosen, part)
    whole, chosen = preview.only_preview(whole, bases), preview.only_preview(chosen, bases)
    runner = Runner(
        whole,
        browser_options,
        output,
        history_options,
        recording=record,
        is_shard=part is not None,
        is_preview=bool(bases),
        via=via,
        command=("audit", str(calendar), *options.as_flags(site=site, base_url=base_url, **vars(calendar_options))),
    )

    async def work() -> Report:
        return replace(await runner.audit(chosen), shard=part)

    raise runner.run(work)


def check(
    url: options.UrlArgument,
    source: options.SourceArgument,
    keys: options.PostOptions,
    browser_options: options.BrowserOptions,
    output: options.Output,
    history_options: options.HistoryOptions,
    record: _Record = None,
) -> None:
    """Check one page against its source, with no calendar."""
    from auditor.cli.running import Runner

    calendar = keys.calendar_of(url, source)
    given = dict(vars(keys))
    via = given.pop("via")
    command = ("check", url, source, *options.as_flags(**given))
    runner = Runner(calendar, browser_options, output, history_options, recording=record, via=via, command=command)
    raise runner.run(lambda: runner.audit(calendar))


def replay(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="What --record wrote.")], output: options.Output
) -> None:
    """Judge a recorded run again, with no site and no browser."""
    from auditor.auditing.recording import Recording
    from auditor.auditing.replay import replay
    from auditor.cli.delivery import Delivery

    recording = Recording.open(folder)
    delivery = Delivery(output, folder.rglob("*"))
    report = replay(recording, keeps_evidence=delivery.needs_evidence, explains=output.explain)
    raise typer.Exit(delivery.deliver(report))


def merge(
    reports: Annotated[list[Path], typer.Argument(metavar="REPORT...", help="Each shard's JSON report.")],
    output: options.Output,
) -> None:
    """Join the shards' JSON reports into one report of any format."""
    from auditor.cli.delivery import Delivery
    from auditor.reports.merging import merge_reports

    delivery = Delivery(output, reports)
    raise typer.Exit(delivery.deliver(merge_reports(reports, needs_evidence=delivery.needs_evidence)))


def _parse_shard(written: str) -> Shard:
    found = re.fullmatch(r"(\d{1,4})/(\d{1,4})", written.strip())
    if not found or not 1 <= int(found[1]) <= int(found[2]):
        raise InputError(f"--shard must be I/N with I from 1 to N, such as 2/4, and {written!r} is not.")
    return Shard(int(found[1]), int(found[2]))
