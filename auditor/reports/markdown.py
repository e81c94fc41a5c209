"""Markdown, for a job summary or a comment on a pull request."""

import re
from urllib.parse import quote

from auditor.model.results import Report, Result
from auditor.reports import wording

_MAX_FINDINGS = 20
_ACTIVE = re.compile(r"[\\`*_\[\]|~$!#]|(?<=www)\.|:(?=\S)")


def render(report: Report) -> str:
    lines = ["# Publication audit", "", wording.headline(report)]
    if changes := wording.changes(report):
        lines += ["", f"Against the history: {changes}."]
    lines += [f"\n> {_escape(warning)}" for warning in report.warnings]
    results = wording.worst_first(report)
    if results:
        lines += ["", "| Verdict | Post | Text seen | Address |", "|---|---|---|---|", *map(_row, results)]
    for result in results:
        lines += _section(result)
    return "\n".join(lines) + "\n"


def _escape(text: str) -> str:
    text = wording.printable(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    # GitHub finds mentions after it has read the escapes, so only an invisible character stops one.
    return _ACTIVE.sub(r"\\\g<0>", text).replace("@", "@&#8288;")


def _row(result: Result) -> str:
    seen = ", ".join(
        f"{wording.view_name(result, name)} {wording.percent(view) if view.observed else 'not observed'}"
        for name, view in result.views.items()
    )
    verdict = result.verdict if result.ok else f"**{result.verdict}**"
    return f"| {verdict} | {_escape(result.id)} | {seen} | <{quote(result.url, safe=':/?#@&=+%,;~!$()')}> |"


def _section(result: Result) -> list[str]:
    findings = list(wording.distinct_findings(result))
    if result.ok and not findings and not any(view.notes for view in result.views.values()):
        return []
    lines = ["", f"## {_escape(result.id)}: {result.verdict}", "", wording.meaning(result), ""]
    lines += [f"- {_escape(line)}" for line in [*wording.view_lines(result), wording.trend(result)] if line]
    lines += [
        f"- `{finding.kind}` at {_escape(wording.place(result, finding))}: "
        f"{_escape(wording.explanation(finding))} `{finding.id}`"
        for _, finding in findings[:_MAX_FINDINGS]
    ]
    return lines + ([f"- … and {len(findings) - _MAX_FINDINGS} more"] if len(findings) > _MAX_FINDINGS else [])
