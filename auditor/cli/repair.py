"""`auditor repair`."""

import shutil
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from auditor.cli import options, terminal
from auditor.errors import InputError
from auditor.model.receipt import Receipt
from auditor.model.results import Report, Verdict
from auditor.reports.wording import counted

if TYPE_CHECKING:
    from auditor.calendar.loader import Calendar
    from auditor.commands.repair import Outcome

_TIMEOUTS_FOR_A_COMMAND = 10
_USAGE = "Write `repair URL SOURCE -- COMMAND`, or `repair --only ID -- COMMAND`."


def repair(
    arguments: Annotated[
        list[str],
        typer.Argument(
            metavar="[URL SOURCE] -- COMMAND...",
            help="The page, its file, and your publishing command, which must replace the post.",
        ),
    ],
    *,
    only: Annotated[
        list[str] | None,
        typer.Option(metavar="ID", help="The calendar's post with this id, in place of URL and SOURCE."),
    ] = None,
    calendar: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The calendar with the post's entry. Default: calendar.yaml.")
    ] = None,
    attempts: Annotated[int, typer.Option(min=1, max=100, metavar="N", help="Rewrites at most.")] = 3,
    command_timeout: Annotated[
        float | None,
        typer.Option(min=0.1, metavar="SECONDS", help="Limit for the command. Default: 10 times --timeout."),
    ] = None,
    site: Annotated[
        list[str] | None,
        typer.Option("--site", metavar="SITE", help="Stop at once if the command makes a new copy here. Repeatable."),
    ] = None,
    keys: options.PostOptions,
    calendar_options: options.CalendarOptions,
    browser_options: options.BrowserOptions,
    output: options.Output,
    history_options: options.HistoryOptions,
) -> None:
    """Publish an incomplete post again, with your own command, until it reads back whole."""
    from auditor.calendar.opening import on_sites
    from auditor.cli.running import Runner
    from auditor.commands import repair as pipeline

    opened, command = _posts_and_command(arguments, only or [], calendar, calendar_options, keys)
    posts = [on_sites(post, site or ()) for post in opened]
    if not shutil.which(command[0]):
        # Only its first word: a whole command line in quotes may hold a token.
        name = next(iter(command[0].split()), "")
        raise InputError(f"There is no program {name!r} to run. No shell is used: give it and its arguments unquoted.")
    timeout = command_timeout or _TIMEOUTS_FOR_A_COMMAND * browser_options.timeout
    publisher = pipeline.Publisher(command, timeout, on_output=lambda line: terminal.say(line, "publisher: ", "dim"))
    publications = tuple(post.publications[0] for post in posts)
    runner = Runner(replace(posts[0], publications=publications), browser_options, output, history_options)

    def on_receipt(receipt: Receipt) -> None:
        runner.keep(receipt)
        ending = "had to be ended" if receipt.exit_code is None else f"exited {receipt.exit_code}"
        terminal.say(
            f"Rewrite {receipt.attempt}: the command {ending}, and the post reads back {receipt.verdict_after}."
        )

    async def mend(post: "Calendar") -> Report:
        if len(posts) > 1 and not output.quiet:
            terminal.say(f"Looking at {post.publications[0].url}")

        async def read_back() -> pipeline.ReadBack:
            return pipeline.ReadBack(await runner.audit(post), runner.found_addresses)

        outcome = await pipeline.repair(
            post.publications[0], publisher, attempts, check=read_back, on_receipt=on_receipt, stop=runner.stop
        )
        _tell(outcome, quiet=output.quiet, was_stopped=runner.stop.is_set())
        return outcome.report

    async def work() -> Report:
        reports = [await mend(post) for post in posts]
        results = tuple(result for report in reports for result in report.results)
        warnings = tuple(warning for report in reports for warning in report.warnings)
        return replace(reports[0], results=results, warnings=warnings)

    raise runner.run(work)


def _posts_and_command(
    arguments: list[str],
    ids: list[str],
    calendar: Path | None,
    calendar_options: options.CalendarOptions,
    keys: options.PostOptions,
) -> tuple[list["Calendar"], list[str]]:
    from auditor.calendar.one_post import open_by_address, open_by_id

    path, reading = calendar or options.DEFAULT_CALENDAR, calendar_options.reading()
    if ids:
        if arguments[0].startswith(("http://", "https://")):
            raise InputError(f"--only takes the place of the address and the file. {_USAGE}")
        posts = [post for id_ in dict.fromkeys(ids) for post in open_by_id(path, reading, id_, **vars(keys))]
        return posts, arguments
    if len(arguments) < 3:
        raise InputError(f"The post or the command is missing. {_USAGE}")
    url, source, *command = arguments
    if calendar or path.exists():
        return [open_by_address(path, reading, Path(), url, source=source, **vars(keys))], command
    return [keys.calendar_of(url, source)], command


def _tell(outcome: "Outcome", *, quiet: bool, was_stopped: bool) -> None:
    result = outcome.report.results[0]
    if outcome.new_copies:
        terminal.complain(
            f"The command made a new copy of the post, at {' and '.join(outcome.new_copies)}, so it was not run "
            "again. Delete that copy, and give a command that replaces the post."
        )
    elif outcome.is_stuck:
        terminal.say(f"The post is stuck after {counted(outcome.rewrites, 'rewrite')}.")
    elif not outcome.rewrites and not (quiet and outcome.report.ok):
        is_incomplete = result.verdict is Verdict.INCOMPLETE
        why = "publishing again would not mend it" if is_incomplete else f"the post is {result.verdict}"
        terminal.say(f"The command was not run: {'we were stopped' if was_stopped else why}.")
