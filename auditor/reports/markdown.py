"""Writes Markdown, for a job summary or a comment on a pull request."""

import re
from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate
from urllib.parse import quote

from auditor.model.faults import name_of, worst_first
from auditor.model.results import Report, Result
from auditor.reports import outcomes, wording
from auditor.reports.shared_faults import AlreadySaid, SharedFault, shared_faults
from auditor.reports.site_table import site_table

_MAX_LISTED = 20  # GitHub limits a comment's length, and the JSON has the rest.
_BYTES_FOR_POSTS = 900_000  # GitHub drops a job summary of over 1 MiB whole.
_MARKUP_SIGNS = re.compile(r"[\\`*_\[\]|~$!#]|(?<=www)\.|:(?=\S)")


def render(report: Report) -> str:
    lines = ["# Publication audit", "", wording.headline(report)]
    if changes := wording.changes(report):
        lines += ["", f"Since the last run: {changes}."]
    lines += [f"\n> {_escape(warning)}" for warning in report.warnings[:_MAX_LISTED]] + _more(report.warnings)
    if shared := shared_faults(report):
        lines += ["", *map(_shared, shared[:_MAX_LISTED]), *_more(shared)]
    if report.results:
        lines += [*_by_site(report), *_posts(worst_first(report), AlreadySaid(shared))]
    if report.mended:
        lines += ["", wording.mended(report)]
    if report.unlisted:
        links = (f"- {_link(url)}" for url in report.unlisted[:_MAX_LISTED])
        lines += ["", f"## {wording.unlisted(report)}", "", *links, *_more(report.unlisted)]
    return "\n".join(lines) + "\n"


def _shared(fault: SharedFault) -> str:
    return f"- **{_escape(fault.statement)}** {_escape(fault.cause)}" + (f" `{fault.id}`" if fault.id else "")


def _by_site(report: Report) -> list[str]:
    if not (table := site_table(report)):
        return []
    rows = [
        [_escape(name_of(row.post)), *(", ".join(each.label for each in cell) for cell in row.cells)]
        for row in table.rows
    ]
    head = [["Post", *map(_escape, table.sites)], ["---"] * (len(table.sites) + 1)]
    return ["", *(f"| {' | '.join(row)} |" for row in (*head, *rows[:_MAX_LISTED])), "", *_more(rows)]


def _posts(results: Sequence[Result], said: AlreadySaid) -> list[str]:
    """Writes a table row and a section for each post, as far as there is room."""
    rows, sections = list(map(_row, results)), [_section(result, said) for result in results]
    sizes = (len("\n".join([row, *section, ""]).encode()) for row, section in zip(rows, sections, strict=True))
    shown = bisect(list(accumulate(sizes)), _BYTES_FOR_POSTS)
    lines = ["", "| Verdict | Post | Text seen | Address |", "|---|---|---|---|", *rows[:shown]]
    if left_out := len(results) - shown:
        lines += ["", f"… and {left_out} more, for which there is no room. The JSON and HTML reports have them all."]
    return lines + [line for section in sections[:shown] for line in section]


def _escape(text: str) -> str:
    text = wording.printable(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    # GitHub finds mentions after it has read the escapes, so only an invisible character stops one.
    return _MARKUP_SIGNS.sub(r"\\\g<0>", text).replace("@", "@&#8288;")


def _row(result: Result) -> str:
    seen = ", ".join(
        f"{wording.view_name(result, name)} {wording.percent(view) if view.observed else 'not observed'}"
        for name, view in result.views.items()
    )
    verdict = wording.verdict_of(result) if result.ok else f"**{result.verdict}**"
    return f"| {verdict} | {_escape(name_of(result))} | {seen} | {_link(result.url)} |"


def _section(result: Result, said: AlreadySaid) -> list[str]:
    findings = said.findings_left(result)
    if said.explains(result) or (result.ok and not findings and not any(view.notes for view in result.views.values())):
        return []
    lines = [
        "",
        f"## {_escape(name_of(result))}: {wording.verdict_of(result)}",
        "",
        _escape(outcomes.meaning(result)),
        "",
    ]
    lines += [
        f"- {_escape(line)}"
        for line in [*wording.view_lines(result), outcomes.staleness(result), wording.trend(result)]
        if line
    ]
    lines += [
        f"- `{finding.kind}` at {_escape(wording.place(result, finding))}: "
        f"{_escape(wording.explanation(finding))} `{finding.id}`"
        for _, finding in findings[:_MAX_LISTED]
    ]
    return lines + _more(findings)


def _more(items: Sequence[object]) -> list[str]:
    return [f"- … and {len(items) - _MAX_LISTED} more"] if len(items) > _MAX_LISTED else []


def _link(url: str) -> str:
    return f"<{quote(url, safe=':/?#@&=+%,;~!$()')}>"
