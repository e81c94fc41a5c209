"""What a user is told after a folder's first audit: what was found, what was left out, and what to type next."""

from collections.abc import Iterator

from auditor.calendar.loader import Calendar
from auditor.model.results import Report, Verdict
from auditor.reports import wording
from auditor.urls import origin_of


def first_steps(report: Report, calendar: Calendar) -> Iterator[str]:
    if not calendar.has_every_post or not report.results:
        return
    summary = report.summary
    seen = {
        each.id for each in report.results if origin_of(each.url) and any(view.coverage for view in each.views.values())
    }
    posts = wording.counted(len({each.id for each in report.results}), "post")
    yield ""
    yield f"This was the first run here. It found the pages of {len(seen)} of {posts}."
    if report.skipped:
        yield f"Left out: {wording.skipped_counts(report)}. --format json lists them."
    if not report.ok:
        yield "To see each fault beside its source, add --report report.html."
    if summary.failed > sum(each.verdict is Verdict.EXPOSED for each in report.results):
        yield f"To fail only on new faults from now on, run: {report.accept_command.replace('{}', '--all', 1)}"
    if report.ok:
        yield "To hear of changes, run the same command each night with --quiet, or with --notify ADDRESS."
