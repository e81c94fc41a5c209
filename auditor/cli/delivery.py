"""Hands a report to the user, on standard output and in files."""

import shlex
import sys
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from auditor.cli import terminal
from auditor.cli.options import Output
from auditor.errors import InputError
from auditor.inputs.files import write_file
from auditor.model.faults import fault_ids, holds_private_text
from auditor.model.findings import Severity
from auditor.model.results import ExitCode, Report
from auditor.reports import text, wording
from auditor.reports.embedded_run import UNNAMED_FILE
from auditor.reports.formats import Format, format_of
from auditor.reports.merging import EVIDENCE_SUFFIX, dump_evidence


class Delivery:
    def __init__(self, output: Output, inputs: Iterable[Path | None], *, is_shard: bool = False) -> None:
        """Checks the report files now, so that a bad name does not fail only after the audit."""
        self._output = output
        self._verbose = output.verbose or output.explain
        self._files = {path: format_of(path) for path in output.report or ()}
        self._shard_files = [path for path, format_ in self._files.items() if is_shard and format_ is Format.JSON]
        precious = {path.resolve() for path in inputs if path} if self._files else set()
        for path in self._files:
            if path.resolve() in precious:
                raise InputError(f"--report {path}: that is one of this run's inputs. Choose another name.")
            if path.is_dir():
                raise InputError(f"--report {path}: that is a folder. Name a file.")
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise InputError(_unwritable(path, error)) from None

    @property
    def needs_evidence(self) -> bool:
        return Format.HTML in (self._output.format, *self._files.values()) or bool(self._shard_files)

    @property
    def accept_command(self) -> str:
        """The command that accepts a fault from one of the report files. It is empty if none will hold the run."""
        paths = (path for path, format_ in self._files.items() if format_ in (Format.JSON, Format.HTML))
        return next(map(accept_from, paths), "")

    def deliver(self, report: Report, tips: Iterable[str] = ()) -> int:
        """Writes and prints the report, and returns the exit code. Warnings and `tips` come before the totals."""
        exit_code = report.exit_code
        for path, format_ in self._files.items():
            try:
                # Excel reads a CSV file as UTF-8 only if it starts with a byte-order mark.
                mark = "\ufeff" if format_ is Format.CSV else ""
                write_file(path, mark + format_.render(_as_written_to(path, format_, report), verbose=self._verbose))
                if path in self._shard_files:
                    write_file(path.with_suffix(EVIDENCE_SUFFIX), dump_evidence(report), private=True)
            except OSError as error:
                terminal.complain(_unwritable(path, error))
                exit_code = exit_code or ExitCode.BAD_INPUT
        is_text = self._output.format is Format.TEXT
        if prints := not self._output.quiet or _breaks_silence(report):
            self._print(report)
        terminal.warn(*(wording.unsaid_warnings(report) if is_text else report.warnings))
        for tip in tips:
            terminal.say(tip)
        if prints and is_text:
            terminal.show(text.totals(report))
        return exit_code

    def _print(self, report: Report) -> None:
        if self._output.format is Format.TEXT:
            if lines := text.body(report, terminal.width(), verbose=self._verbose):
                terminal.show(*lines)
        else:
            sys.stdout.write(self._output.format.render(_as_written_to(UNNAMED_FILE, self._output.format, report)))
            if not report.results:
                terminal.say(wording.headline(report))
        if self.needs_evidence and holds_private_text(report):
            holder = "The .evidence file, which `merge` reads," if self._shard_files else "The HTML report"
            terminal.warn(f"{holder} may hold members-only content. Share it as you would the posts.")


def accept_from(path: Path | str) -> str:
    """Returns the command that accepts a fault from this report, with `{}` in place of the id."""
    return f"auditor accept {{}} --from {shlex.quote(str(path))}"


def _as_written_to(path: Path | str, format_: Format, report: Report) -> Report:
    """Makes an HTML report's `accept` commands name the report itself, since it outlasts the last run."""
    return replace(report, accept_command=accept_from(path)) if format_ is Format.HTML else report


def _breaks_silence(report: Report) -> bool:
    """Whether --quiet should print: for a failure, an empty run, or a warning that the history has not seen."""
    warnings = (
        each.history.new_warnings if each.history else fault_ids(each, Severity.WARNING) for each in report.results
    )
    return not report.ok or not report.results or any(warnings)


def _unwritable(path: Path, error: OSError) -> str:
    return f"--report {path}: cannot be written ({error.strerror}). Choose another place."
