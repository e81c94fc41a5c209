"""Reads the arguments of `auditor repair`, and says what it has mended."""

import shutil
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from auditor.cli import options, terminal
from auditor.errors import InputError
from auditor.model.faults import name_of
from auditor.model.results import ExitCode, Receipt, Report, Skipped, Verdict
from auditor.reports.outcomes import gist
from auditor.reports.wording import counted, spaced

if TYPE_CHECKING:
    from auditor.calendar.loader import Calendar
    from auditor.commands.repair import Outcome

_TIMEOUTS_FOR_A_COMMAND = 10
_USAGE = "Write `repair URL SOURCE -- COMMAND`, `repair --only ID -- COMMAND` or `repair --all -- COMMAND`."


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
    every_post: Annotated[bool, typer.Option("--all", help="Every incomplete post of the calendar.")] = False,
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
        typer.Option(
            "--site",
            metavar="SITE",
            help="Where to look for posts and for new copies. Default: the calendar's `sites`. Repeatable.",
        ),
    ] = None,
    keys: options.PostOptions,
    calendar_options: options.CalendarOptions,
    browser_options: options.BrowserOptions,
    output: options.Output,
    history_options: options.HistoryOptions,
) -> None:
    """Publish incomplete posts again, with your own command, until they read back whole."""
    from auditor.cli.running import Runner
    from auditor.commands.repair import Publisher, Repair

    is_by_address = not (only or every_post)
    _check_arguments(arguments, only or [], every_post=every_post)
    if folder := next((each for each in site or () if "://" not in each and Path(each).is_dir()), None):
        raise InputError(f"--site {folder} is a folder, and `repair` mends live posts. Give the site's address.")
    if is_by_address:
        url, source, *command = arguments
        whole, chosen = _post_at(url, source, calendar, site or (), calendar_options, keys)
    else:
        command = arguments
        whole, chosen = _posts_of(calendar or options.DEFAULT_CALENDAR, only or [], site or (), calendar_options, keys)
    if not shutil.which(command[0]):
        # Only its first word: a whole command line in quotes may hold a token.
        name = next(iter(command[0].split()), "")
        raise InputError(f"There is no program {name!r} to run. No shell is used: give it and its arguments unquoted.")
    timeout = command_timeout or _TIMEOUTS_FOR_A_COMMAND * browser_options.timeout
    publisher = Publisher(command, timeout, on_output=lambda line: terminal.say(line, "publisher: ", "dim"))
    runner = Runner(whole, browser_options, output, history_options)
    outcomes: list[Outcome] = []

    def on_receipt(receipt: Receipt) -> None:
        runner.record_receipt(receipt)
        ending = "had to be ended" if receipt.exit_code is None else f"exited {receipt.exit_code}"
        verdict = spaced(receipt.verdict_after)
        terminal.say(f"Rewrite {receipt.attempt} of {receipt.url}: the command {ending}, and the post is {verdict}.")

    async def work() -> Report:
        first = await runner.look(chosen, only_addresses=is_by_address)
        outcomes.extend(await Repair(whole, publisher, attempts, runner.look, on_receipt, runner.stop).run(first))
        return replace(first.report, results=tuple(each.result for each in outcomes))

    ending = runner.run(work)
    _sum_up(outcomes, quiet=output.quiet, was_stopped=runner.stop.is_set())
    raise typer.Exit(ExitCode.FAILED) if any(each.new_copies for each in outcomes) else ending


def _check_arguments(arguments: list[str], ids: list[str], *, every_post: bool) -> None:
    if ids and every_post:
        raise InputError("Give either --only or --all.")
    if (ids or every_post) and arguments[0].startswith(("http://", "https://")):
        raise InputError(f"{'--only' if ids else '--all'} takes the place of the address and the file. {_USAGE}")
    if not (ids or every_post) and len(arguments) < 3:
        raise InputError(f"The post or the command is missing. {_USAGE}")


def _posts_of(
    path: Path, ids: list[str], sites: Sequence[str], reading: options.CalendarOptions, keys: options.PostOptions
) -> tuple["Calendar", "Calendar"]:
    """Returns the whole calendar, and the part of it with these `ids`. With no `ids`, every post is chosen."""
    from auditor.calendar import select
    from auditor.calendar.one_post import with_keys
    from auditor.calendar.opening import open_posts

    whole = _on_live_sites(open_posts(path, sites, reading.reading()))
    chosen = select.only(whole, ids) if ids else whole
    if ids and not chosen.publications:
        raise InputError(f"{path}: {', '.join(ids)} has no URL, or is not yet due. {_USAGE}")
    given = {each.position: with_keys(whole, each, vars(keys)) for each in chosen.publications}
    everything = tuple(given.get(each.position, each) for each in whole.publications)
    return replace(whole, publications=everything), replace(chosen, publications=tuple(given.values()))


def _post_at(
    url: str,
    source: str,
    calendar: Path | None,
    sites: Sequence[str],
    reading: options.CalendarOptions,
    keys: options.PostOptions,
) -> tuple["Calendar", "Calendar"]:
    """Returns the calendar, if any, with the post added, and a calendar of that post alone."""
    from auditor.calendar.loader import load_calendar
    from auditor.calendar.one_post import open_by_address, single_post
    from auditor.calendar.opening import on_sites, with_sites

    path = calendar or options.DEFAULT_CALENDAR
    if not (calendar or path.exists()):
        alone = on_sites(single_post(Path(), url=url, source=source, **vars(keys)), sites)
        return alone, alone
    alone = on_sites(open_by_address(path, reading.reading(), Path(), url, source=source, **vars(keys)), sites)
    others = _on_live_sites(with_sites(load_calendar(path, reading.reading(), has_sites=True), alone.sites))
    whole = replace(alone, publications=(*others.publications, *alone.publications), sites=others.sites)
    return replace(whole, records=others.records), replace(alone, sites=whole.every_site)


def _on_live_sites(calendar: "Calendar") -> "Calendar":
    """Drops the calendar's folders of built pages, since a publishing command cannot change those."""
    if sites := tuple(each for each in calendar.sites if not isinstance(each, Path)):
        return replace(calendar, sites=sites)
    kept = tuple(each for each in calendar.publications if each.url or each.sites)
    left = (Skipped(each.id, "no_url", each.source) for each in calendar.publications if not (each.url or each.sites))
    return replace(calendar, sites=(), publications=kept, skipped=(*calendar.skipped, *left))


def _sum_up(outcomes: Sequence["Outcome"], *, quiet: bool, was_stopped: bool) -> None:
    """Says what was mended, and what was not and why."""
    mended = [each for each in outcomes if each.had_failed and each.is_ok]
    left = [each for each in outcomes if not each.is_ok]
    if not mended and not left:
        if not quiet:
            terminal.say("The command was not run: nothing needs mending.")
        return
    for each in mended:
        terminal.say(f"{name_of(each.result)}  {each.result.url}", "mended      ", "bold green")
    for each in left:
        why = _why_not_mended(each, was_stopped=was_stopped)
        terminal.say(f"{name_of(each.result)}  {each.result.url}  {why}", "not mended  ", "bold red")
    terminal.say(f"{len(mended)} mended, {len(left)} not mended.")


def _why_not_mended(outcome: "Outcome", *, was_stopped: bool) -> str:
    result, rewrites = outcome.result, counted(outcome.rewrites, "rewrite")
    if outcome.new_copies:
        return (
            f"The command made a new copy of the post, at {' and '.join(outcome.new_copies)}, so it was not run "
            "again. Delete that copy, and give a command that replaces the post."
        )
    if outcome.is_stuck:
        return f"The post is stuck after {rewrites}."
    if outcome.rewrites:
        return f"After {rewrites} the post is {spaced(result.verdict)}. {gist(result)}."
    if outcome.was_left_untried:
        return f"The command was not run for it{', since the run was stopped' if was_stopped else ''}. {gist(result)}."
    if result.verdict is Verdict.INCOMPLETE:
        return f"The command was not run: publishing again would not mend it. {gist(result)}."
    return f"The command was not run: the post is {spaced(result.verdict)}."
