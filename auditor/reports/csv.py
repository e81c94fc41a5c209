"""Writes one row for each publication, in calendar order, to paste back into a spreadsheet."""

import csv
import io
import re

from auditor.model.results import Report, Result
from auditor.reports import outcomes, wording

_HEADER = ("id", "url", "verdict", "ok", "source", "checked_at", "problems", "details")
_LONGEST_CELL = 32_000  # Excel's limit is 32,767 characters.
# A cell that starts with one of these signs is run. Where lists are divided by semicolons, a cell starts after each.
_FORMULA_START = re.compile(r'(^|;)(?=[\s"]*[=+\-@＝＋－＠])')


def render(report: Report) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(_HEADER)
    writer.writerows(map(_as_text, _row(result)) for result in report.results)
    return text.getvalue()


def _row(result: Result) -> tuple[str, ...]:
    findings = [finding for _, finding in wording.distinct_findings(result)]
    unseen = [view for view in result.views.values() if not view.observed]
    problems = [*(str(each.kind) for each in findings), *(str(view.reason) for view in unseen)]
    details = [
        *(f"{wording.place(result, each)}: {wording.explanation(each)}" for each in findings),
        *(view.detail or "" for view in unseen),
    ]
    return (
        result.id,
        result.url,
        wording.verdict_of(result),
        "yes" if result.ok else "no",
        result.source or "",
        f"{result.checked_at.astimezone():%Y-%m-%d %H:%M:%S}",  # Spreadsheets take this spelling for a date.
        " ".join(dict.fromkeys(problems)),
        " | ".join(dict.fromkeys(details)) or ("" if result.ok else outcomes.meaning(result)),
    )


def _as_text(cell: str) -> str:
    return _FORMULA_START.sub(r"\1'", wording.printable(cell)[:_LONGEST_CELL])
