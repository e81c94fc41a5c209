"""`auditor repair`."""

import shutil
from typing import Annotated

import typer

from auditor.cli import options, terminal
from auditor.errors import InputError
from auditor.model.receipt import Receipt
from auditor.model.results import Report, Verdict
from auditor.reports.wording import counted

_TIMEOUTS_FOR_A_COMMAND = 10


def repair(
    url: options.UrlArgument,
    source: options.SourceArgument,
    command: Annotated[
        list[str], typer.Argument(metavar="-- COMMAND...", help="Your publishing command. It must replace the post.")
    ],
    *,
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
    browser_options: options.BrowserOptions,
    output: options.Output,
    history_options: options.HistoryOptions,
) -> None:
    """Publish an incomplete post again, with your own command, until it reads back whole."""
    from auditor.auditing import repair as pipeline
    from auditor.calendar.opening import on_sites
    from auditor.cli.running import Runner

    calendar = on_sites(keys.calendar_of(url, source), site or ())
    if not shutil.which(command[0]):
        # Only its first word: a whole command line in quotes may hold a token.
        name = next(iter(command[0].split()), "")
        raise InputError(f"There is no program {name!r} to run. No shell is used: give it and its arguments unquoted.")
    timeout = command_timeout or _TIMEOUTS_FOR_A_COMMAND * browser_options.timeout
    publisher = pipeline.Publisher(command, timeout, on_output=lambda line: terminal.say(line, "publisher: ", "dim"))
    runner = Runner(calendar, browser_options, output, history_options)

    def on_receipt(receipt: Receipt) -> None:
        runner.keep(receipt)
        ending = "had to be ended" if receipt.exit_code is None else f"exited {receipt.exit_code}"
        terminal.say(
            f"Rewrite {receipt.attempt}: the command {ending}, and the post reads back {receipt.verdict_after}."
        )

    async def read_back() -> pipeline.ReadBack:
        return pipeline.ReadBack(await runner.audit(calendar), runner.found_addresses)

    async def work() -> Report:
        outcome = await pipeline.repair(
            calendar.publications[0], publisher, attempts, check=read_back, on_receipt=on_receipt, stop=runner.stop
        )
        verdict = outcome.report.results[0].verdict
        if outcome.new_copies:
            terminal.complain(
                f"The command made a new copy of the post, at {' and '.join(outcome.new_copies)}, so it was not run "
                "again. Delete that copy, and give a command that replaces the post."
            )
        elif outcome.is_stuck:
            terminal.say(f"The post is stuck after {counted(outcome.rewrites, 'rewrite')}.")
        elif not outcome.rewrites and not (output.quiet and outcome.report.ok):
            why = "publishing again would not mend it" if verdict is Verdict.INCOMPLETE else f"the post is {verdict}"
            terminal.say(f"The command was not run: {'we were stopped' if runner.stop.is_set() else why}.")
        return outcome.report

    raise runner.run(work)
