"""Standard output is for the report. Progress, warnings and errors go to standard error."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TextIO

from rich.console import Console
from rich.text import Text

from auditor.model.results import Result
from auditor.reports.wording import printable


def _console(file: TextIO) -> Console:
    is_plain = bool(os.environ.get("NO_COLOR")) or not file.isatty()
    return Console(file=file, color_system=None if is_plain else "auto", soft_wrap=True, highlight=False)


def width() -> int | None:
    return _console(sys.stdout).width if sys.stdout.isatty() else None


def show(text: Text) -> None:
    _console(sys.stdout).print(text)


def say(message: str, label: str = "", style: str = "") -> None:
    _console(sys.stderr).print(Text.assemble((label, style), printable(message)))


def warn(message: str) -> None:
    say(message, "warning: ", "bold yellow")


def complain(message: str) -> None:
    say(message, "error: ", "bold red")


@contextmanager
def progress(total: int, *, quiet: bool) -> Iterator[Callable[[Result], None]]:
    if quiet or not total or not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

    columns = (
        TextColumn("Auditing"),
        BarColumn(),
        MofNCompleteColumn(),
        TimeElapsedColumn(),
        TextColumn("{task.description}"),
    )
    with Progress(*columns, console=_console(sys.stderr), transient=True, redirect_stdout=False) as bar:
        task, problems = bar.add_task("", total=total), 0

        def advance(result: Result) -> None:
            nonlocal problems
            problems += not result.ok
            bar.update(task, advance=1, description=f"{problems} not ok" if problems else "")

        yield advance
