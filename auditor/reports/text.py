"""The text report, for a person at a terminal or one who reads cron's mail."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rich.console import Console
from rich.text import Text

from auditor.checks.engine.check import NOT_CHECKED
from auditor.checks.engine.ids import absence_id
from auditor.model.accepted import ABSENCES
from auditor.model.faults import name_of, own_findings, worst_first
from auditor.model.findings import Severity
from auditor.model.results import Report, Result, Verdict
from auditor.reports import outcomes, wording
from auditor.reports.shared_faults import AcceptIds, AlreadySaid, SharedFault, shared_faults
from auditor.reports.wording import site_lines

_MAX_LISTED = 10  # One post's findings then fit on a screen.
_MAX_OK_ROWS = 20  # More would push the failures off it.
INDENT = " " * 12


def render(report: Report) -> str:
    return styled(report).plain + "\n"


def styled(report: Report, width: int | None = None) -> Text:
    """Writes the report in colour. With a `width`, long lines are wrapped under their row."""
    lines = [Text(wording.headline(report), "bold")]
    if caveats := wording.caveats(report):
        lines.append(Text(caveats))
    if changes := wording.changes(report):
        lines.append(Text(f"Against the history: {changes}."))
    lines += (Text(wording.printable(line)) for line in site_lines(report))
    shared = shared_faults(report)
    for fault in shared:
        lines += [Text(), _shared(fault)]
    said, ids, quiet, unseen = AlreadySaid(shared), AcceptIds(report), [], []
    for result in worst_first(report):
        if said.explains(result):
            unseen += [] if said.leaves_nothing_of(result) else [_row(result)]
        elif details := list(_details(result, said, ids)):
            lines += [Text(), _row(result), *(part for line in details for part in _indented(line, width))]
        else:
            quiet.append(result)
    if unseen:
        lines += [Text(), *unseen[:_MAX_LISTED], *_more(unseen)]
    if len(quiet) > _MAX_OK_ROWS:
        counts = Counter(map(wording.verdict_of, quiet))
        counted = ", ".join(f"{count} {verdict}" for verdict, count in counts.items())
        lines += [Text(), Text(f"{counted}, with nothing to add.")]
    elif quiet:
        lines += [Text(), *map(_row, quiet)]
    surprises = (
        each for each in report.skipped if each.detail and each.reason != "not_built"
    )  # The user knows the rest.
    lines += _listed("Skipped:", [f"{each.source or each.id}: {wording.why_skipped(each)}" for each in surprises])
    lines += _listed(f"{wording.unlisted(report)}:", report.unlisted, "cyan")
    lines += _listed(wording.mended(report), [f"{each.source}: {each.kind} [{each.id}]" for each in report.mended])
    return Text("\n").join([*lines, *_excuses(report)])


def _shared(fault: SharedFault) -> Text:
    finding = fault.repeated
    said = f"{finding.kind}: {wording.explanation(finding)}. " if finding and not fault.is_failure else ""
    return Text.assemble(
        (wording.printable(fault.statement), "bold red" if fault.is_failure else "bold yellow"),
        wording.printable(f" {said}{fault.cause}"),
        (f" [{fault.id}]" if fault.id else "", "dim"),
    )


def _listed(heading: str, lines: Sequence[str], style: str = "") -> Iterator[Text]:
    yield from (Text(), Text(heading)) if lines else ()
    yield from (Text(INDENT + wording.printable(line), style) for line in lines[:_MAX_LISTED])
    yield from (Text(INDENT) + line for line in _more(lines))


def _excuses(report: Report) -> Iterator[Text]:
    views = (view for result in report.results for view in result.views.values())
    if reasons := {each.excuse: each.reason for view in views for each in view.excused or ()}:
        yield from (Text(), Text("Excuses:"))
        yield from (Text.assemble("  ", (name, "bold"), f": {reasons[name]}") for name in sorted(reasons))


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
    return verdict_row(wording.verdict_of(result), name_of(result), result.url, ok=result.ok)


def _id(result: Result, id_: str, ids: AcceptIds) -> str:
    own = ids.of(result, id_)
    return f"[{id_}]" if own == id_ else f"[{id_}] (for this page alone: {own})"


def _absence_id(result: Result, ids: AcceptIds) -> str:
    return f" {_id(result, absence_id(result.id), ids)}" if result.verdict in ABSENCES and not result.ok else ""


def _details(result: Result, said: AlreadySaid, ids: AcceptIds) -> Iterator[Text]:
    findings = said.findings_left(result)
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
    for name in result.views:
        is_said = name == "signed_in" and said.explains_sign_in(result)
        line = wording.view_line(result, name).removesuffix(f". {result.views[name].detail}" if is_said else "")
        yield Text.assemble(wording.printable(line), (_absence_id(result, ids), "dim"))
    yield from (Text(wording.printable(note)) for note in notes)
    for _, finding in findings[:_MAX_LISTED]:
        yield Text.assemble(
            (wording.printable(wording.place(result, finding)), "bold"),
            " ",
            (finding.kind, "red" if finding.severity is Severity.ERROR else "yellow"),
            f": {wording.printable(wording.explanation(finding))} ",
            (_id(result, finding.id, ids), "dim"),
        )
    yield from _more(findings)
    if unchecked:
        places = "; ".join(str(finding.where) for finding in unchecked[:_MAX_LISTED])
        yield Text(wording.printable(f"not_checked: could not be compared, at {places}"), "dim")
    for each in excused:
        yield Text(wording.printable(f"line {each.source_line} excused, {each.excuse}: “{each.text}”"), "dim")
    if trend:
        yield Text(trend, "dim")
