"""Writes the text report, for a person at a terminal or one who reads cron's mail.

It tells what needs attention, new faults first, and ends with the totals. `--verbose` adds every post and view.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rich.text import Text

from auditor.checks.engine.check import NOT_CHECKED
from auditor.checks.engine.ids import absence_id
from auditor.model.accepted import ABSENCES
from auditor.model.faults import further_faults, is_new, name_of, own_findings, worst_first
from auditor.model.findings import Finding, Severity
from auditor.model.results import Report, Result, Verdict
from auditor.reports import outcomes, wording
from auditor.reports.shared_faults import AcceptIds, AlreadySaid, SharedFault, shared_faults
from auditor.reports.wording import printable

_MAX_LISTED = 3  # Several posts then fit on a screen.
_MAX_LISTED_ALONE = 10  # For the findings of a post that has the screen to itself.
_LEAST_WIDTH = 40
_FAILS, _UNSEEN, _PASSES = range(3)
INDENT = "  "


def render(report: Report, *, verbose: bool = False) -> str:
    return "".join(f"{line.plain}\n" for line in (*body(report, verbose=verbose), totals(report)))


def body(report: Report, width: int | None = None, *, verbose: bool = False) -> list[Text]:
    """Returns the lines before the totals. With a `width`, long ones are wrapped at their indentation."""
    sections = filter(None, _Writer(report, verbose=verbose).sections())
    return [part for lines in sections for line in (*lines, Text()) for part in _wrapped(line, width)]


def totals(report: Report) -> Text:
    colour = "green" if report.ok else "red" if report.summary.failed else "yellow"
    return Text(wording.headline(report), f"bold {colour}")


def verdict_row(verdict: str, name: str, url: str, *, ok: bool) -> Text:
    colour = "green" if ok else "yellow" if verdict == Verdict.UNOBSERVED else "red"
    return Text.assemble((verdict, f"bold {colour}"), "  ", (printable(name), "bold"), "  ", (printable(url), "cyan"))


class _Section(NamedTuple):
    """One post, or one fault that several share."""

    results: Sequence[Result]
    rank: int
    lines: list[Text]


class _Writer:
    def __init__(self, report: Report, *, verbose: bool) -> None:
        self._report, self._verbose = report, verbose
        self._shared = shared_faults(report)
        self._said, self._ids = AlreadySaid(self._shared), AcceptIds(report)
        self._results = sorted(worst_first(report), key=lambda result: (result.ok, not is_new(result)))
        is_alone = sum(not each.ok or bool(self._said.findings_left(each)) for each in report.results) == 1
        self._max_findings = _MAX_LISTED_ALONE if is_alone else _MAX_LISTED
        # A shared fault says what to do, so its posts do not.
        self._advised = {(id(each), _remedy_of(fault)) for fault in self._shared for each in fault.results}
        self._advised |= {
            (id(each), cause)
            for fault in self._shared
            for each in fault.results
            for cause in each.causes
            if cause in fault.cause
        }

    def sections(self) -> Iterator[list[Text]]:
        details = {id(result): list(self._details(result)) for result in self._results}
        sharing = {id(result) for fault in self._shared for result in fault.results}
        told = [each for each in self._results if details[id(each)] or not (each.ok or id(each) in sharing)]
        sections = [self._of_shared(fault, set(map(id, told))) for fault in self._shared]
        sections += (_Section([each], _rank(each), [_row(each), *_indented(details[id(each)])]) for each in told)
        sections.sort(
            key=lambda section: (section.rank == _PASSES, not any(map(is_new, section.results)), section.rank)
        )
        yield from (section.lines for section in sections if section.rank < _PASSES)
        warnings = [section.lines for section in sections if section.rank == _PASSES]
        yield from warnings if self._verbose else warnings[:_MAX_LISTED]
        yield self._more(len(warnings) - _MAX_LISTED, "more with warnings")
        yield from self._of_the_run()

    def _of_shared(self, fault: SharedFault, told: set[int]) -> _Section:
        """Says the fault, and names those of its failing posts that have no section of their own."""
        finding = fault.repeated
        said = f"{wording.explanation(finding)}. " if finding and not fault.is_failure else ""
        statement = Text.assemble(
            (printable(fault.statement), "bold red" if fault.is_failure else "bold yellow"),
            printable(f" {said}{fault.cause} {_remedy_of(fault)}".rstrip()),
            (f" [{fault.id}]" if fault.id else "", "dim"),
        )
        failing = [result for result in fault.results if not result.ok]
        rows = [_row(each) for each in failing if id(each) not in told and not self._said.leaves_nothing_of(each)]
        is_warning = not fault.is_failure and not self._said.explains(fault.results[0])
        rank = _PASSES if is_warning and len(failing) < len(fault.results) else min(map(_rank, fault.results))
        return _Section(fault.results, rank, [statement, *_indented(self._listed(rows))])

    def _of_the_run(self) -> Iterator[list[Text]]:
        report = self._report
        yield [Text(printable(f"{each.site} could not be seen."), "bold yellow") for each in report.unobserved_sites]
        yield self._under(f"{wording.unlisted(report)}:", report.unlisted)
        yield self._under(wording.mended(report), [f"{each.source}: {each.kind} [{each.id}]" for each in report.mended])
        if self._verbose:
            skipped = [f"{each.source or each.id}: {wording.why_skipped(each)}" for each in report.skipped]
            views = (view for result in report.results for view in result.views.values())
            excuses = {f"{each.excuse}: {each.reason}" for view in views for each in view.excused or ()}
            yield self._under("Skipped:", skipped)
            yield self._under("Excuses:", sorted(excuses))
            yield self._under("Sites:", list(wording.site_lines(report)))

    def _details(self, result: Result) -> Iterator[Text]:
        """Yields what is wrong with a post and what to do, without what a shared fault has said."""
        findings = [finding for _, finding in self._said.findings_left(result)]
        findings.sort(key=lambda finding: finding.id not in further_faults(result))
        shown = findings if self._verbose else findings[: self._max_findings]
        if not result.ok and not self._said.explains(result):
            yield from self._of_verdict(result)
        yield from (self._of_finding(result, finding) for finding in shown)
        yield from self._more(len(findings) - len(shown))
        if self._verbose:
            yield from self._measured(result)
        elif not result.ok and not self._said.explains(result):
            yield from (Text(printable(note)) for note in _notes(result))
        yield from (Text(printable(advice), "italic") for advice in self._advice(result, shown))

    def _of_verdict(self, result: Result) -> Iterator[Text]:
        """Yields what no finding says: that the post is absent, walled, open, stale or not seen."""
        if summary := outcomes.summary(result):
            id_ = self._id(result, absence_id(result.id)) if result.verdict in ABSENCES else ""
            yield Text.assemble(
                (printable(result.source or name_of(result)), "bold"), printable(f": {summary}"), (id_, "dim")
            )
        if staleness := outcomes.staleness(result):
            yield Text(staleness, "yellow")
        for name, why in outcomes.why_not_seen(result).items():
            if not (name == "signed_in" and self._said.explains_sign_in(result)):
                yield Text(printable(why))

    def _of_finding(self, result: Result, finding: Finding) -> Text:
        is_error = finding.severity is Severity.ERROR
        labels = ["new"] * (finding.id in further_faults(result)) + ["warning"] * (not is_error)
        kind = f"{finding.kind} ({' '.join(labels)})" if labels else finding.kind
        said = wording.explanation(finding) if self._verbose else outcomes.in_brief(result, finding)
        return Text.assemble(
            (printable(wording.place(result, finding)), "bold"),
            (f" {kind}", "red" if is_error else "yellow"),
            printable(f"{outcomes.only_for(result, finding)}: {said}"),
            (self._id(result, finding.id), "dim"),
        )

    def _advice(self, result: Result, findings: Sequence[Finding]) -> list[str]:
        own = (each for each in findings if not outcomes.is_behind_wall(result, each))
        remedies = [] if outcomes.is_stale(result) else [finding.kind.remedy for finding in own]
        advice = dict.fromkeys(filter(None, [*result.causes, outcomes.advice_on_verdict(result), *remedies]))
        return [each for each in advice if (id(result), each) not in self._advised]

    def _measured(self, result: Result) -> Iterator[Text]:
        lines = [f"{wording.view_name(result, name)}: {wording.measurements(result, name)}" for name in result.views]
        lines += outcomes.why_not_seen(result).values() if result.ok else ()
        lines += _notes(result)
        unchecked = (finding for finding in own_findings(result) if finding.kind == NOT_CHECKED)
        lines += (f"{wording.place(result, each)} was not checked: {each.message}" for each in unchecked)
        excused = dict.fromkeys(excused for view in result.views.values() for excused in view.excused or ())
        lines += (f"line {each.source_line} excused, {each.excuse}: “{each.text}”" for each in excused)
        return (Text(printable(line), "dim") for line in (*lines, wording.trend(result)) if line)

    def _id(self, result: Result, id_: str) -> str:
        """Returns the id that `auditor accept` takes for this post's fault."""
        return f" [{self._ids.of(result, id_)}]"

    def _under(self, heading: str, lines: Sequence[str]) -> list[Text]:
        return [Text(heading), *_indented(self._listed([Text(printable(line)) for line in lines]))] if lines else []

    def _listed(self, lines: list[Text]) -> list[Text]:
        return lines if self._verbose else [*lines[:_MAX_LISTED], *self._more(len(lines) - _MAX_LISTED)]

    def _more(self, count: int, what: str = "more") -> list[Text]:
        return [Text(f"… and {count} {what}. --verbose lists them.", "dim")] if count > 0 and not self._verbose else []


def _rank(result: Result) -> int:
    return _PASSES if result.ok else _UNSEEN if result.verdict is Verdict.UNOBSERVED else _FAILS


def _remedy_of(fault: SharedFault) -> str:
    first = fault.results[0]
    if fault.is_habit or outcomes.is_stale(first):  # Their causes say what to do.
        return ""
    findings = fault.findings_in(first)
    return findings[0].kind.remedy if findings else outcomes.advice_on_verdict(first) or ""


def _row(result: Result) -> Text:
    row = verdict_row(wording.verdict_of(result), result.title or name_of(result), result.url, ok=result.ok)
    age = outcomes.age(result)
    return row + Text(f"  ({age})" if age else "", "bold" if is_new(result) else "dim")


def _notes(result: Result) -> list[str]:
    return list(dict.fromkeys(note for view in result.views.values() for note in view.notes))


def _indented(lines: Iterable[Text]) -> list[Text]:
    return [Text(INDENT) + line for line in lines]


def _wrapped(line: Text, width: int | None) -> list[Text]:
    """Wraps between words only, so that an address can still be clicked or copied."""
    if not width or len(line) <= width:
        return [line]
    indent = INDENT if line.plain.startswith(INDENT) else ""
    room = max(width - len(indent + INDENT), _LEAST_WIDTH)
    first, *rest = (line[slice(*part.span())] for part in re.finditer(rf"\S.{{0,{room - 2}}}\S(?!\S)|\S+", line.plain))
    return [Text(indent) + first, *(Text(indent + INDENT) + part for part in rest)]
