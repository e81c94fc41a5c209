"""What `audit`, `check` and `repair` do around the pipeline: signals, progress, history and notification."""

import asyncio
import os
import shutil
import signal
import tempfile
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

import typer

from auditor.auditing.recording import check_target, write_recording
from auditor.auditing.run import Audit, Look
from auditor.calendar.loader import Calendar
from auditor.cli import terminal
from auditor.cli.delivery import Delivery, accept_from
from auditor.cli.options import BrowserOptions, HistoryOptions, Output, as_flags
from auditor.commands.accept import update_file
from auditor.discovery.cache import cache_path
from auditor.errors import InputError
from auditor.history.last_run import is_found_from_here, keep_last_run, last_run_path
from auditor.history.notifying import Notifier
from auditor.history.runs import record, record_receipt
from auditor.history.store import HistoryError, history_path
from auditor.model.accepted import FILE_NAME
from auditor.model.publication import Via
from auditor.model.results import ExitCode, Receipt, Report, SearchedSite, Verdict
from auditor.reports import wording
from auditor.reports.formats import Format
from auditor.reports.wording import counted
from auditor.urls import origin_of

_REMOVAL_TRIES = 10
_REMOVAL_PAUSE = 0.3


class Runner:
    """Runs audits for a command, and then records, announces and prints their report."""

    def __init__(
        self,
        calendar: Calendar,
        browser_options: BrowserOptions,
        output: Output,
        history_options: HistoryOptions,
        *,
        recording: Path | None = None,
        is_shard: bool = False,
        is_preview: bool = False,
        via: Via | None = None,
        against: str | Path | None = None,
        command: tuple[str, ...] = (),
    ) -> None:
        """Prepares a run. A preview says nothing about the live site, so it is neither recorded nor announced.

        `command` has the arguments that audit these posts again, so that a remedy can give a whole command.
        """
        self._calendar = calendar
        is_preview = is_preview or any(isinstance(site, Path) for site in calendar.sites)
        self._keeps_run = not history_options.no_history and not is_shard
        self._has_seen_all = False
        self._gives_tips = output.format is Format.TEXT and not output.quiet
        history_options = HistoryOptions(no_history=True) if is_preview else history_options
        self._cache_file = None if history_options.no_history else cache_path(calendar.folder)
        self.stop = asyncio.Event()
        self._quiet = output.quiet
        addresses = history_options.notify
        self._notifier = Notifier(addresses, always=history_options.notify_always) if addresses else None
        self._history = None if history_options.no_history else history_path(calendar.folder)
        self._warnings: list[str] = []
        settings = browser_options.settings()
        views = as_flags(anon=browser_options.anon, signed_in=browser_options.signed_in, profiles=settings.profiles)
        self._delivery = Delivery(
            output, [calendar.path, *(each.path for each in calendar.publications)], is_shard=is_shard
        )
        self._recording = recording
        if recording:
            check_target(recording)
        keeps_evidence = self._delivery.needs_evidence or bool(recording)
        self._settings = replace(
            settings,
            keeps_evidence=keeps_evidence,
            via=via,
            command=command and ("auditor", *command, *views),
            explains=output.explain,
            records=bool(recording),
            is_preview=is_preview,
            history=self._history,
            keeps_pages=bool(self._history) and not against,
            against=against,
        )
        for note in () if output.quiet else calendar.notes:
            terminal.say(note)

    async def audit(self, calendar: Calendar) -> Report:
        return (await self.look(calendar)).report

    async def look(self, calendar: Calendar, *, only_addresses: bool = False) -> Look:
        self._has_seen_all |= len(calendar.publications) >= len(self._calendar.publications)
        with terminal.progress(len(calendar.publications), quiet=self._quiet) as progress:
            audit = Audit(self._calendar, self._settings, self._cache_file, *progress, self.stop, only_addresses)
            report = await audit.run(calendar)
        with self._warning_if_unrecorded():
            report = record(self._history, report) if self._history else report
        return Look(report, audit.audited, audit.search_result)

    def record_receipt(self, receipt: Receipt) -> None:
        if self._history:
            with self._warning_if_unrecorded():
                record_receipt(self._history, receipt)

    def run(self, work: Callable[[], Awaitable[Report]], imported: SearchedSite | None = None) -> typer.Exit:
        """Does the work, and reports it. `imported` says how the import went that came before it."""
        news = report = _run_until_signalled(work, self.stop)
        if imported and all(each.site != imported.site for each in report.unobserved_sites):
            news = replace(report, sites=(*(each for each in report.sites if each.site != imported.site), imported))
            report = report if imported.observed else news  # A successful import is only for the notification.
        if self._notifier and (failure := self._notifier.announce(news, self._history)):
            self._warnings.append(failure)
        if report.narrowed:
            self._narrow(report)
        is_first = self._keeps_run and not last_run_path(self._calendar.folder).exists()
        report = replace(report, accept_command=self._keep_for_accept(report))
        report = replace(report, warnings=tuple(dict.fromkeys((*report.warnings, *self._warnings))))
        tips = _first_steps(report, self._calendar) if is_first and self._gives_tips else ()
        exit_code = self._delivery.deliver(report, tips)
        if self._recording:
            write_recording(self._recording, report, strict=self._settings.strict)
        return typer.Exit(exit_code or (ExitCode.UNOBSERVED if self.stop.is_set() else ExitCode.OK))

    @contextmanager
    def _warning_if_unrecorded(self) -> Iterator[None]:
        try:
            yield
        except HistoryError as error:
            self._warnings.append(f"The history was not written: {error}")

    def _narrow(self, report: Report) -> None:
        """Makes the accepted faults that 2.0 wrote more exact, since they would also cover a worse fault."""
        try:
            if count := update_file(self._calendar.folder, narrowed=report.narrowed).narrowed:
                self._warnings.append(
                    f"{FILE_NAME} was updated, to limit {counted(count, 'fault')} that 2.0 accepted to what the pages "
                    "show now. Commit it."
                )
        except InputError as error:
            self._warnings.append(f"The faults that version 2.0 accepted could not be updated: {error}")

    def _keep_for_accept(self, report: Report) -> str:
        """Saves the run for `auditor accept`, and returns the command that will find it."""
        folder = self._calendar.folder
        if self._keeps_run:
            with suppress(OSError):  # Writing the history has warned of it, and a report file will do.
                keep_last_run(folder, report, is_partial=not self._has_seen_all)
                return report.accept_command if is_found_from_here(folder) else accept_from(last_run_path(folder))
        return self._delivery.accept_command


def _first_steps(report: Report, calendar: Calendar) -> Iterator[str]:
    """Yields the tips that follow a folder's first audit."""
    if not calendar.has_every_post or not report.results:
        return
    summary = report.summary
    seen = {
        each.id for each in report.results if origin_of(each.url) and any(view.coverage for view in each.views.values())
    }
    posts = {each.id for each in report.results}
    if seen != posts:
        yield f"This first run found the pages of {len(seen)} of {counted(len(posts), 'post')}."
    if report.skipped:
        yield f"Skipped: {wording.skipped_counts(report)}. --verbose lists them."
    if not report.ok:
        yield "To see each fault beside its source, add --report report.html."
    if report.accept_command and summary.failed > sum(each.verdict is Verdict.EXPOSED for each in report.results):
        yield f"To fail only on new faults from now on, run: {report.accept_command.replace('{}', '--all', 1)}"
    if report.ok:
        yield "To hear of changes, run the same command each night with --quiet, or with --notify ADDRESS."


def _run_until_signalled(work: Callable[[], Awaitable[Report]], stop: asyncio.Event) -> Report:
    """Runs `work`, which is expected to return soon after a signal has set `stop`.

    Further signals are ignored until the process ends, since the report has yet to be written.
    """
    is_under_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
    signals = (signal.SIGINT, signal.SIGTERM, *(() if is_under_nohup else [signal.SIGHUP]))
    earlier = {each: signal.getsignal(each) for each in signals}

    async def watched() -> Report:
        loop = asyncio.get_running_loop()
        # When Playwright's driver is killed, asyncio would log its orphaned futures. The report says what matters.
        loop.set_exception_handler(lambda *_: None)

        def on_signal(*_: object) -> None:
            loop.call_soon_threadsafe(stop.set)

        for each in signals:
            signal.signal(each, on_signal)  # The loop's own handlers would be reset when it closes.
        try:
            return await work()
        finally:
            for each in signals:
                signal.signal(each, signal.SIG_IGN if stop.is_set() else earlier[each])

    with _scratch_folder(stop):
        return asyncio.run(watched())


@contextmanager
def _scratch_folder(stop: asyncio.Event) -> Iterator[None]:
    """Gives the run a TMPDIR and removes it, since a signal may kill Playwright before it has cleaned up."""
    folder, earlier = Path(tempfile.mkdtemp(prefix="auditor-")), os.environ.get("TMPDIR")
    os.environ["TMPDIR"] = str(folder)
    try:
        yield
    finally:
        del os.environ["TMPDIR"]
        os.environ.update({} if earlier is None else {"TMPDIR": earlier})
        for _ in range(_REMOVAL_TRIES):
            shutil.rmtree(folder, ignore_errors=True)
            time.sleep(_REMOVAL_PAUSE if stop.is_set() else 0)  # An orphaned browser writes its profile as it ends.
            if not folder.exists():
                break
