"""Standard output is for the report. Progress, warnings and errors go to standard error."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple, TextIO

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


class Progress(NamedTuple):
    count_page: Callable[[], None] = lambda: None  # One more page of a site has been read.
    count_result: Callable[[Result], None] = lambda _: None


@contextmanager
def progress(total: int, *, quiet: bool) -> Iterator[Progress]:
    """`total` is the number of posts. One that is on two sites has two results, so the bar may grow."""
    if quiet or not total or not sys.stderr.isatty():
        yield Progress()
        return
    from rich import progress as bars

    columns = (
        bars.TextColumn("{task.fields[stage]}"),
        bars.BarColumn(),
        bars.MofNCompleteColumn(),
        bars.TimeElapsedColumn(),
        bars.TextColumn("{task.description}"),
    )
    with bars.Progress(*columns, console=_console(sys.stderr), transient=True, redirect_stdout=False) as bar:
        task, pages, results, problems = bar.add_task("", total=total, stage="Auditing"), 0, 0, 0

        def count_page() -> None:
            nonlocal pages
            pages += 1
            bar.update(task, stage="Looking for posts", description=f"{pages} pages read")

        def count_result(result: Result) -> None:
            nonlocal results, problems
            results, problems = results + 1, problems + (not result.ok)
            description = f"{problems} not ok" if problems else ""
            bar.update(task, stage="Auditing", completed=results, total=max(total, results), description=description)

        yield Progress(count_page, count_result)
