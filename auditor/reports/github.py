"""Writes GitHub Actions workflow commands, which annotate the source's lines."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from pathlib import Path

from auditor.model.faults import name_of, worst_first
from auditor.model.findings import Severity
from auditor.model.results import Report, Result
from auditor.reports import outcomes, wording
from auditor.reports.shared_faults import AlreadySaid, SharedFault, shared_faults

_SHOWN_OF_EACH_LEVEL = 10  # GitHub shows this many errors and this many warnings of a step, and drops the rest.


def render(report: Report) -> str:
    """Writes the annotations. Each post's first comes before any post's second, so that none is crowded out."""
    shared = shared_faults(report)
    said = AlreadySaid(shared)
    by_post = [_annotations(report, result, said) for result in worst_first(report) if not said.explains(result)]
    lines = [*_of_the_run(report, shared, said), *(line for turn in zip_longest(*by_post) for line in turn if line)]
    levels = Counter(line.split()[0] for line in lines)
    if dropped := sum(max(count - _SHOWN_OF_EACH_LEVEL, 0) for count in levels.values()):
        message = f"GitHub leaves out {wording.counted(dropped, 'further annotation')}. The step's log has them all."
        lines.append(_command("notice", [message], title="publication-auditor"))
    return "\n".join([*lines, wording.headline(report)]) + "\n"


def _of_the_run(report: Report, shared: Sequence[SharedFault], said: AlreadySaid) -> Iterator[str]:
    for site in report.unobserved_sites:
        yield _command("error", [site.problem or ""], title=f"{site.site} could not be seen")
    for fault in shared:
        if said.explains(fault.results[0]):
            yield _command("error", [fault.cause], title=fault.statement)
        elif fault.repeated and not fault.is_failure:
            yield _command("warning", [wording.explanation(fault.repeated), f"[{fault.id}]"], title=fault.statement)
    if report.mended:
        yield _command("notice", [wording.mended(report)], title="publication-auditor")


def _annotations(report: Report, result: Result, said: AlreadySaid) -> Iterator[str]:
    file = _file(report, result)
    findings = said.findings_left(result)
    for views, finding in findings:
        level = "error" if finding.severity is Severity.ERROR else "warning"
        has_lines = result.source and finding.where.is_line_of_file
        lines = {"line": finding.source_line, "endLine": finding.end_line} if has_lines else {}
        message = [wording.explanation(finding), f"{result.url} ({views}) [{finding.id}]"]
        if not finding.where.is_line_of_file:
            message.insert(0, f"At {finding.where}:")
        yield _command(
            level, message, file=file, **lines, title=f"{name_of(result)} is {result.verdict}: {finding.kind}"
        )
    is_explained = any(finding.severity is Severity.ERROR for _, finding in findings)
    if not result.ok and not (is_explained and all(view.observed for view in result.views.values())):
        message = [outcomes.meaning(result), result.url, *wording.view_lines(result)]
        yield _command("error", message, file=file, title=f"{name_of(result)} is {result.verdict}")


def _file(report: Report, result: Result) -> str | None:
    """Returns the source's path from the repository's root, which is how GitHub wants it."""
    folder = Path(report.calendar).parent if report.calendar else Path()
    path = folder / result.source if result.source else report.calendar
    if not path:
        return None
    workspace = os.environ.get("GITHUB_WORKSPACE")
    is_inside = workspace and Path(path).absolute().is_relative_to(workspace)
    return os.path.relpath(path, workspace if is_inside else None)


def _command(level: str, message: list[str], **properties: object) -> str:
    written = ",".join(
        f"{name}={_escape(str(value)).replace(':', '%3A').replace(',', '%2C')}"
        for name, value in properties.items()
        if value
    )
    return f"::{level} {written}::{'%0A'.join(map(_escape, message))}"


def _escape(text: str) -> str:
    return wording.printable(text).replace("%", "%25")
