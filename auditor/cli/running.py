"""What `audit`, `check` and `repair` do around the pipeline: signals, progress, history and notification."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace
from pathlib import Path

import typer

from auditor.auditing.sites import Audit
from auditor.calendar.loader import Calendar
from auditor.cli import terminal
from auditor.cli.delivery import Delivery
from auditor.cli.options import BrowserOptions, HistoryOptions, Output
from auditor.cli.signals import run_until_signalled
from auditor.discovery.memory_file import memory_path
from auditor.history.notifying import Notifier
from auditor.history.recording import record, record_receipt
from auditor.history.store import HistoryError, history_path
from auditor.model.receipt import Receipt
from auditor.model.results import ExitCode, Report
from auditor.recording.folder import check_target, write_recording


class Runner:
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
    ) -> None:
        """A preview's results say nothing about the live site, so they are neither recorded nor announced."""
        self._calendar = calendar
        self.found_addresses: frozenset[str] = frozenset()  # By the latest audit, besides the calendar's own.
        is_preview = is_preview or any(isinstance(site, Path) for site in calendar.sites)
        history_options = HistoryOptions(no_history=True) if is_preview else history_options
        self._memory = None if history_options.no_history else memory_path(calendar.folder)
        self.stop = asyncio.Event()
        self._quiet = output.quiet
        self._notifier = Notifier(history_options.notify) if history_options.notify else None
        self._history = None if history_options.no_history else history_path(calendar.folder)
        self._warnings: list[str] = []
        settings = browser_options.settings()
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
            explains=output.explain,
            records=bool(recording),
            is_preview=is_preview,
        )
        for note in () if output.quiet else calendar.notes:
            terminal.say(note)

    async def audit(self, calendar: Calendar) -> Report:
        with terminal.progress(len(calendar.publications), quiet=self._quiet) as progress:
            audit = Audit(self._calendar, self._settings, self._memory, *progress, self.stop)
            report = await audit.run(calendar)
        self.found_addresses = audit.addresses
        try:
            return record(self._history, report) if self._history else report
        except HistoryError as error:
            self._warnings.append(f"The history was not written: {error}")
            return report

    def keep(self, receipt: Receipt) -> None:
        try:
            if self._history:
                record_receipt(self._history, receipt)
        except HistoryError as error:
            self._warnings.append(f"The history was not written: {error}")

    def run(self, work: Callable[[], Awaitable[Report]]) -> typer.Exit:
        report = run_until_signalled(work, self.stop)
        if self._notifier and (failure := self._notifier.announce(report, self._history)):
            self._warnings.append(failure)
        warnings = tuple(dict.fromkeys((*report.warnings, *self._warnings)))
        report = replace(report, warnings=warnings)
        exit_code = self._delivery.deliver(report)
        if self._recording:
            write_recording(self._recording, report, strict=self._settings.strict)
        return typer.Exit(exit_code or (ExitCode.UNOBSERVED if self.stop.is_set() else ExitCode.OK))
