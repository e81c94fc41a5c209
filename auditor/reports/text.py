"""For a person at a terminal, or reading cron's mail."""

from collections import Counter
from collections.abc import Iterator

from rich.console import Console
from rich.text import Text

from auditor.checks.not_checked import NOT_CHECKED
from auditor.model.findings import Severity
from auditor.model.results import Report, Result, Verdict
from auditor.reports import wording

_MAX_FINDINGS = 10
_MAX_OK_ROWS = 20
INDENT = " " * 12


def render(report: Report) -> str:
    return styled(report).plain + "\n"


def styled(report: Report, width: int | None = None) -> Text:
    """With a `width`, long lines are folded under their row."""
    lines = [Text(wording.headline(report), "bold")]
    if changes := wording.changes(report):
        lines.append(Text(f"Against the history: {changes}."))
    quiet = []
    for result in wording.worst_first(report):
        details = list(_details(result))
        if details:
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
    return Text("\n").join(lines)


def _indented(line: Text, width: int | None) -> list[Text]:
    if not width:
        return [Text(INDENT) + line]
    first, *rest = line.wrap(Console(), max(width - len(INDENT) - 2, 40))
    return [Text(INDENT) + first, *(Text(INDENT + "  ") + part for part in rest)]


def verdict_row(verdict: str, post_id: str, url: str, *, ok: bool) -> Text:
    colour = "green" if ok else "yellow" if verdict == Verdict.UNOBSERVED else "red"
    return Text.assemble(
        (verdict.ljust(len(INDENT)), f"bold {colour}"),
        (wording.printable(post_id), "bold"),
        "  ",
        (wording.printable(url), "cyan"),
    )


def _row(result: Result) -> Text:
    return verdict_row(result.verdict, result.id, result.url, ok=result.ok)


def _details(result: Result) -> Iterator[Text]:
    findings = list(wording.distinct_findings(result))
    views = result.views.values()
    trend = wording.trend(result)
    unchecked = {each.id: each for view in views for each in view.findings if each.kind == NOT_CHECKED}
    if result.ok and not (findings or trend or unchecked or any(view.notes for view in views)):
        return
    if result.verdict in (Verdict.GATED, Verdict.EXPOSED):
        yield Text(wording.MEANINGS[result.verdict])
    yield from (Text(wording.printable(line)) for line in wording.view_lines(result))
    for _, finding in findings[:_MAX_FINDINGS]:
        yield Text.assemble(
            (wording.printable(wording.place(result, finding)), "bold"),
            " ",
            (finding.kind, "red" if finding.severity is Severity.ERROR else "yellow"),
            f": {wording.printable(wording.explanation(finding))} ",
            (f"[{finding.id}]", "dim"),
        )
    if len(findings) > _MAX_FINDINGS:
        yield Text(f"… and {len(findings) - _MAX_FINDINGS} more. --format json and --report FILE.html have them all.")
    if unchecked:
        lines = ", ".join(str(each.source_line) for each in list(unchecked.values())[:_MAX_FINDINGS])
        yield Text(f"not_checked: could not be compared, at line {lines}", "dim")
    if trend:
        yield Text(trend, "dim")
