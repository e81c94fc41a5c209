"""`auditor history`."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.text import Text

from auditor.cli import options, terminal
from auditor.errors import InputError
from auditor.reports.text import INDENT, verdict_row
from auditor.reports.wording import printable

_MAX_CHECKS = 20


def history(
    post_id: Annotated[str | None, typer.Argument(metavar="[ID]", help="One post, with its checks.")] = None,
    calendar: Annotated[
        Path, typer.Option(metavar="FILE", help="The history is the one beside this calendar.")
    ] = options.DEFAULT_CALENDAR,
    format_: options.TextOrJson = options.PlainFormat.TEXT,
) -> None:
    """Show each post's state, since when, and when it was last whole."""
    from auditor.history.reading import read_history
    from auditor.history.store import HistoryError, history_path
    from auditor.reports.json import SCHEMA, dumps

    path = history_path(calendar.parent)
    try:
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
