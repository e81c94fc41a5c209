"""`auditor accept`."""

from pathlib import Path
from typing import Annotated

import typer

from auditor.cli import terminal
from auditor.errors import InputError
from auditor.reports.wording import counted


def accept(
    ids: Annotated[list[str] | None, typer.Argument(metavar="[ID]...", help="Ids from the report.")] = None,
    *,
    everything: Annotated[bool, typer.Option("--all", help="Accept every fault of the run.")] = False,
    prune: Annotated[bool, typer.Option("--prune", help="Remove the entries whose faults are gone.")] = False,
    reason: Annotated[str, typer.Option(metavar="TEXT", help="Why, for those who review the file.")] = "",
    origin: Annotated[
        Path | None, typer.Option("--from", metavar="REPORT.json", help="Take this report, and not the last run.")
    ] = None,
) -> None:
    """Write known faults into accepted.yaml, so that only new ones fail."""
    from auditor.calendar.accepted_file import AcceptedFile
    from auditor.commands.accept import Acceptor, update_file
    from auditor.commands.last_run import find_last_run, folder_of
    from auditor.reports.merging import read_report

    if not (ids or everything or prune):
        raise InputError("Name the faults by their ids, or pass --all or --prune.")
    path = origin or find_last_run()
    report = read_report(path)
    file = AcceptedFile(folder_of(path, report))
    acceptor = Acceptor(report, file, " ".join(reason.split()))
    added = [*acceptor.named(ids or ()), *(acceptor.all() if everything else ())]
    mended = report.mended if prune else ()
    update = update_file(file.path.parent, added=added, mended=mended, narrowed=report.narrowed)
    done = [f"accepted {counted(len(set(added)), 'fault')}"] * bool(ids or everything)
    done += [f"removed {counted(update.removed, 'mended fault')}"] * prune
    done += [f"narrowed {counted(update.narrowed, 'fault')} that 2.0 accepted"] * bool(update.narrowed)
    typer.echo(f"{file.path}: {' and '.join(done)}.")
    for refusal in acceptor.refused() if everything else ():
        terminal.warn(refusal)
