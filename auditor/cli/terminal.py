"""Writes to the terminal. Standard output is for the report, and standard error for progress, warnings and errors."""

import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple, TextIO

from rich.console import Console
from rich.text import Text
from typing_extensions import Buffer

from auditor.model.results import Result
from auditor.reports.wording import printable

_STDOUT, _STDERR = 1, 2


def _console(file: TextIO) -> Console:
    is_plain = bool(os.environ.get("NO_COLOR")) or not file.isatty()
    return Console(file=file, color_system=None if is_plain else "auto", soft_wrap=True, highlight=False)


def width() -> int | None:
    return _console(sys.stdout).width if sys.stdout.isatty() else None


def show(*lines: Text | str) -> None:
    _console(sys.stdout).print(*(Text(printable(line)) if isinstance(line, str) else line for line in lines), sep="\n")


def show_json(**data: object) -> None:
    from auditor.reports.json import SCHEMA, dumps

    sys.stdout.write(dumps({"schema": SCHEMA, **data}))


def say(message: str, label: str = "", style: str = "") -> None:
    _console(sys.stderr).print(Text.assemble((label, style), printable(message)))


def warn(*messages: str) -> None:
    for message in messages:
        say(message, "warning: ", "bold yellow")


def complain(message: str) -> None:
    say(message, "error: ", "bold red")


class Progress(NamedTuple):
    count_page: Callable[[], None] = lambda: None  # One more page of a site has been read.
    count_result: Callable[[Result], None] = lambda _: None


@contextmanager
def progress(total: int, *, quiet: bool) -> Iterator[Progress]:
    """Shows a progress bar for `total` posts. A post on two sites has two results, so the bar may grow."""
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


class GuardedStream(io.FileIO):
    """A stream that remembers an error instead of raising it, so that a full disk cannot change a run's result."""

    fault: str | None = None

    def write(self, data: Buffer, /) -> int:
        try:
            return super().write(data)
        except BrokenPipeError:
            pass  # The reader has had enough, as `head` does. That is no fault.
        except OSError as error:
            self.fault = error.strerror
        return memoryview(data).nbytes


def guard_streams() -> GuardedStream:
    """Replaces both streams, and returns the one under standard output."""
    output = _open(_STDOUT, is_closed=sys.stdout is None)
    sys.stdout = _as_text(output, flushes_lines=output.isatty())
    sys.stderr = _as_text(_open(_STDERR, is_closed=sys.stderr is None), flushes_lines=True)
    return output


def _open(descriptor: int, *, is_closed: bool) -> GuardedStream:
    if is_closed:  # The next file to be opened would take the number. This stand-in holds it, and refuses to write.
        os.dup2(os.open(os.devnull, os.O_RDONLY), descriptor)
    return GuardedStream(descriptor, "w", closefd=False)


def _as_text(stream: GuardedStream, *, flushes_lines: bool) -> io.TextIOWrapper:
    """Wraps a stream to write UTF-8, whatever cron's locale is."""
    return io.TextIOWrapper(io.BufferedWriter(stream), "utf-8", "replace", line_buffering=flushes_lines)
