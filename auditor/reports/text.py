"""The text report, for a person at a terminal or one who reads cron's mail."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rich.console import Console
from rich.text import Text

from auditor.checks.engine.not_checked import NOT_CHECKED
from auditor.model.faults import name_of, own_findings, worst_first
from auditor.model.findings import Severity
from auditor.model.results import Report, Result, Verdict
from auditor.reports import outcomes, wording
from auditor.reports.shared_faults import shared_faults

_MAX_LISTED = 10  # One post's findings then fit on a screen.
_MAX_OK_ROWS = 20  # More would push the failures off it.
INDENT = " " * 12


def render(report: Report) -> str:
    return styled(report).plain + "\n"


def styled(report: Report, width: int | None = None) -> Text:
    """With a `width`, long lines are wrapped under their row."""
    lines = [Text(wording.headline(report), "bold")]
    if caveats := wording.caveats(report):
        lines.append(Text(caveats))
    if changes := wording.changes(report):
        lines.append(Text(f"Against the history: {changes}."))
    shared = shared_faults(report)
    for fault in shared:
        statement = (wording.printable(fault.statement), "bold red" if fault.is_failure else "bold yellow")
        lines += [Text(), Text.assemble(statement, " ", wording.printable(fault.cause))]
    already_said = {fault.cause for fault in shared}
    quiet = []
    for result in worst_first(report):
        if details := list(_details(result, already_said)):
            lines += [Text(), _row(result), *(part for line in details for part in _indented(line, width))]
        else:
            quiet.append(result)
    if len(quiet) > _MAX_OK_ROWS:
        counts = Counter(result.verdict for result in quiet)
        lines += [
            Text(),
            Text(", ".join(f"{count} {verdict}" for verdict, count in counts.items()) + ", with nothing to add."),
        ]
    elif quiet:
        lines += [Text(), *map(_row, quiet)]
    return Text("\n").join([*lines, *_unlisted(report), *_excuses(report)])


def _excuses(report: Report) -> Iterator[Text]:
    views = (view for result in report.results for view in result.views.values())
    if reasons := {each.excuse: each.reason for view in views for each in view.excused or ()}:
        yield from (Text(), Text("Excuses:"))
        yield from (Text.assemble("  ", (name, "bold"), f": {reasons[name]}") for name in sorted(reasons))


def _unlisted(report: Report) -> Iterator[Text]:
    if report.unlisted:
        yield from (Text(), Text(f"{wording.unlisted(report)}:"))
        yield from (Text(INDENT + wording.printable(url), "cyan") for url in report.unlisted[:_MAX_LISTED])
        yield from (Text(INDENT) + line for line in _more(report.unlisted))


def _more(items: Sequence[object]) -> Iterator[Text]:
    if len(items) > _MAX_LISTED:
        yield Text(f"… and {len(items) - _MAX_LISTED} more. --format json has them all.")


def _indented(line: Text, width: int | None) -> list[Text]:
    if not width:
        return [Text(INDENT) + line]
    first, *rest = line.wrap(Console(), max(width - len(INDENT) - 2, 40))
    return [Text(INDENT) + first, *(Text(INDENT + "  ") + part for part in rest)]


def verdict_row(verdict: str, post_id: str, url: str, *, ok: bool) -> Text:
    colour = "green" if ok else "yellow" if verdict == Verdict.UNOBSERVED else "red"
    return Text.assemble(
        (f"{verdict} ".ljust(len(INDENT)), f"bold {colour}"),
        (wording.printable(post_id), "bold"),
        "  ",
        (wording.printable(url), "cyan"),
    )


def _row(result: Result) -> Text:
    return verdict_row(result.verdict, name_of(result), result.url, ok=result.ok)


def _details(result: Result, already_said: set[str]) -> Iterator[Text]:
    findings = list(wording.distinct_findings(result))
    trend = wording.trend(result)
    unchecked = [finding for finding in own_findings(result) if finding.kind == NOT_CHECKED]
    notes = dict.fromkeys(note for view in result.views.values() for note in view.notes)
    excused = dict.fromkeys(excused for view in result.views.values() for excused in view.excused or ())
    if result.ok and not (findings or trend or unchecked or notes or excused):
        return
    if result.verdict in (Verdict.GATED, Verdict.EXPOSED, Verdict.NOT_PUBLISHED):
        yield Text(wording.printable(outcomes.meaning(result)))
    if staleness := outcomes.staleness(result):
        yield Text(staleness, "yellow")
    for name, view in result.views.items():
        line = wording.view_line(result, name)
        yield Text(wording.printable(line.removesuffix(f". {view.detail}") if view.detail in already_said else line))
    yield from (Text(wording.printable(note)) for note in notes)
    for _, finding in findings[:_MAX_LISTED]:
        yield Text.assemble(
            (wording.printable(wording.place(result, finding)), "bold"),
            " ",
            (finding.kind, "red" if finding.severity is Severity.ERROR else "yellow"),
            f": {wording.printable(wording.explanation(finding))} ",
            (f"[{finding.id}]", "dim"),
        )
    yield from _more(findings)
    if unchecked:
        places = "; ".join(str(finding.where) for finding in unchecked[:_MAX_LISTED])
        yield Text(wording.printable(f"not_checked: could not be compared, at {places}"), "dim")
    for each in excused:
        yield Text(wording.printable(f"line {each.source_line} excused, {each.excuse}: “{each.text}”"), "dim")
    if trend:
        yield Text(trend, "dim")
