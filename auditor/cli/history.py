"""`auditor history`."""

import sys
from datetime import datetime, timedelta
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.text import Text

from auditor.cli import options, terminal
from auditor.errors import InputError
from auditor.reports.text import INDENT, verdict_row
from auditor.reports.wording import counted, printable

_MAX_CHECKS = 20  # They fit on one screen.
_MAX_DAYS = 36_500  # A century back is still a date.


def history(
    post_id: Annotated[str | None, typer.Argument(metavar="[ID]", help="One post, with its checks.")] = None,
    calendar: Annotated[
        Path, typer.Option(metavar="FILE", help="The history is the one beside this calendar.")
    ] = options.DEFAULT_CALENDAR,
    format_: options.TextOrJson = options.PlainFormat.TEXT,
    prune: Annotated[
        int | None,
        typer.Option(metavar="DAYS", help="Delete checks older than this that changed nothing, and show no posts."),
    ] = None,
) -> None:
    """Show each post's state, since when, and when it was last whole."""
    from auditor.history.reading import read_history
    from auditor.history.store import HistoryError, history_path
    from auditor.reports.json import SCHEMA, dumps

    path = history_path(calendar.parent)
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
        sys.stdout.write(dumps({"schema": SCHEMA, "publications": publications}))
    elif publications:
        terminal.show(Text("\n").join(line for each in publications for line in _lines(each)))
    else:
        terminal.show(Text(printable(f"No run is recorded in {path} yet.")))


def _prune(path: Path, days: int, post_id: str | None, format_: options.PlainFormat) -> None:
    from auditor.history.pruning import prune
    from auditor.reports.json import SCHEMA, dumps

    if post_id is not None:
        raise InputError("--prune works on the whole history. Leave out the post's id.")
    if not 0 <= days <= _MAX_DAYS:
        raise InputError(f"--prune must be from 0 to {_MAX_DAYS} days.")
    if not path.exists():
        raise InputError(f"{path}: there is no history to prune. Name its calendar with --calendar.")
    deleted = prune(path, datetime.now().astimezone() - timedelta(days=days))
    size = path.stat().st_size
    if format_ is options.PlainFormat.JSON:
        sys.stdout.write(dumps({"schema": SCHEMA, "deleted": deleted, "bytes": size}))
    else:
        terminal.show(Text(printable(f"Deleted {counted(deleted, 'repeated check')}. {path} has {size / 1e6:.1f} MB.")))


def _when(moment: str | None) -> str:
    return moment[:16].replace("T", " ") if moment else "never"


def _lines(publication: dict[str, Any]) -> list[Text]:
    since, whole, checked = (_when(publication[key]) for key in ("since", "last_whole", "checked_at"))
    details = [f"since {since}, last whole {whole}, last checked {checked}"]
    checks = publication.get("checks", [])
    if len(checks) > _MAX_CHECKS:
        details.append(f"… {len(checks) - _MAX_CHECKS} earlier checks are in --format json")
    for check in checks[-_MAX_CHECKS:]:
        views = (
            f"{name.replace('_', ' ')} {view.get('reason') or view['state']}" for name, view in check["views"].items()
        )
        details.append(f"{_when(check['checked_at'])}  {check['verdict']} ({', '.join(views)})")
    for each in publication["repairs"][-_MAX_CHECKS:]:
        details.append(
            f"{_when(each['time'])}  repair with {each['program']}: {each['verdict_before']} to {each['verdict_after']}"
        )
    row = verdict_row(publication["verdict"], publication["id"], publication["url"], ok=publication["ok"])
    return [row, *(Text(INDENT + printable(line)) for line in details)]
