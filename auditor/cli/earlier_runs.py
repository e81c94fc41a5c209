"""The commands that work on what earlier runs found: `auditor accept`, `history`, `replay` and `merge`."""

from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.text import Text

from auditor.cli import options, terminal
from auditor.errors import InputError
from auditor.reports.wording import counted, printable, spaced

_MAX_CHECKS = 20  # They fit on one screen.
_MAX_DAYS = 36_500  # A century back is still a date.


def accept(
    ids: Annotated[list[str] | None, typer.Argument(metavar="[ID]...", help="Ids from the report.")] = None,
    *,
    everything: Annotated[bool, typer.Option("--all", help="Accept every fault of the run.")] = False,
    prune: Annotated[bool, typer.Option("--prune", help="Remove the accepted faults that have been fixed.")] = False,
    reason: Annotated[str, typer.Option(metavar="TEXT", help="Why, for those who review the file.")] = "",
    origin: Annotated[
        Path | None,
        typer.Option("--from", metavar="REPORT", help="Take this JSON or HTML report, and not the last run."),
    ] = None,
) -> None:
    """Write known faults into accepted.yaml, so that only new ones fail."""
    from auditor.calendar.accepted_file import AcceptedFile
    from auditor.commands.accept import Acceptor, update_file
    from auditor.history.last_run import find_last_run, folder_of, fuller_run_path
    from auditor.reports.merging import read_report

    if not (ids or everything or prune):
        raise InputError("Name the faults by their ids, or pass --all or --prune.")
    path = origin or find_last_run()
    report = read_report(path)
    file = AcceptedFile(folder_of(path, report))
    reason = " ".join(reason.split())
    acceptor = Acceptor(report, file, reason)
    fuller = fuller_run_path(file.path.parent)
    has_fuller_run = fuller.exists() and path.parent.resolve() == fuller.parent.resolve()
    before = Acceptor(read_report(fuller), file, reason) if ids and has_fuller_run else None
    added = [*acceptor.named(ids or (), before), *(acceptor.all() if everything else ())]
    mended = report.mended if prune else ()
    update = update_file(file.path.parent, added=added, mended=mended, narrowed=report.narrowed)
    done = [f"accepted {counted(len(set(added)), 'fault')}"] * bool(ids or everything)
    done += [f"removed {counted(update.removed, 'mended fault')}"] * prune
    done += [f"narrowed {counted(update.narrowed, 'fault')} that 2.0 accepted"] * bool(update.narrowed)
    typer.echo(f"{file.path}: {' and '.join(done)}.")
    terminal.warn(*(acceptor.refused() if everything else ()))


def history(
    post_id: Annotated[str | None, typer.Argument(metavar="[ID]", help="One post, with its checks.")] = None,
    calendar: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Use the history beside this calendar, and not the last run's.")
    ] = None,
    format_: options.TextOrJson = options.PlainFormat.TEXT,
    prune: Annotated[
        int | None, typer.Option(metavar="DAYS", help="Delete the checks older than this that found no change.")
    ] = None,
) -> None:
    """Show each post's state, since when, and when it was last whole."""
    from auditor.history.store import HistoryError, read_history

    path = _find_history(calendar)
    try:
        if prune is not None:
            _prune(path, prune, post_id, format_)
            return
        publications = read_history(path, post_id)
    except HistoryError as error:
        raise InputError(str(error)) from None
    if post_id is not None and not publications:
        raise InputError(f"{path} has no post with the id {post_id!r}. `auditor history` lists those that it has.")
    if format_ is options.PlainFormat.JSON:
        terminal.show_json(publications=publications)
    elif publications:
        terminal.show(Text("\n").join(line for each in publications for line in _lines(each)))
    else:
        terminal.show(f"No audit has been recorded in {path} yet.")


def _find_history(calendar: Path | None) -> Path:
    """Returns the calendar's history, or else that of the run which `auditor accept` would take."""
    from auditor.history.last_run import saved_runs
    from auditor.history.store import history_path

    if calendar:
        return history_path(calendar if calendar.is_dir() else calendar.parent)
    histories = (history_path(run.parent.parent) for run in saved_runs())
    return next(filter(Path.exists, histories), history_path(Path()))


def _prune(path: Path, days: int, post_id: str | None, format_: options.PlainFormat) -> None:
    from auditor.history.store import prune

    if post_id is not None:
        raise InputError("--prune works on the whole history. Leave out the post's id.")
    if not 0 <= days <= _MAX_DAYS:
        raise InputError(f"--prune must be from 0 to {_MAX_DAYS} days.")
    if not path.exists():
        raise InputError(f"{path}: there is no history to prune. Name its calendar with --calendar.")
    deleted = prune(path, datetime.now().astimezone() - timedelta(days=days))
    size = path.stat().st_size
    if format_ is options.PlainFormat.JSON:
        terminal.show_json(deleted=deleted, bytes=size)
    else:
        terminal.show(f"Deleted {counted(deleted, 'repeated check')}. {path} has {size / 1e6:.1f} MB.")


def _when(moment: str | None) -> str:
    return moment[:16].replace("T", " ") if moment else "never"


def _lines(publication: dict[str, Any]) -> list[Text]:
    from auditor.history.store import standing_of
    from auditor.reports.text import INDENT, verdict_row

    since, whole, checked = (_when(publication[key]) for key in ("since", "last_whole", "checked_at"))
    details = [f"since {since}, last whole {whole}, last checked {checked}"]
    checks = publication.get("checks", [])
    if len(checks) > _MAX_CHECKS:
        details.append(f"… {len(checks) - _MAX_CHECKS} earlier checks are in --format json")
    for check in checks[-_MAX_CHECKS:]:
        views = (f"{spaced(name)} {view.get('reason') or view['state']}" for name, view in check["views"].items())
        details.append(f"{_when(check['checked_at'])}  {standing_of(check)[0]} ({', '.join(views)})")
    for each in publication["repairs"][-_MAX_CHECKS:]:
        details.append(
            f"{_when(each['time'])}  repair with {each['program']}: {each['verdict_before']} to {each['verdict_after']}"
        )
    row = verdict_row(standing_of(publication)[0], publication["id"], publication["url"], ok=publication["ok"])
    return [row, *(Text(INDENT + printable(line)) for line in details)]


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
    raise typer.Exit(delivery.deliver(replace(report, accept_command=delivery.accept_command)))


def merge(
    reports: Annotated[list[Path], typer.Argument(metavar="REPORT...", help="Each shard's JSON report.")],
    output: options.Output,
) -> None:
    """Join the shards' JSON reports into one report of any format."""
    from auditor.cli.delivery import Delivery
    from auditor.reports.merging import merge_reports

    delivery = Delivery(output, reports)
    report = merge_reports(reports, needs_evidence=delivery.needs_evidence)
    raise typer.Exit(delivery.deliver(replace(report, accept_command=delivery.accept_command)))
