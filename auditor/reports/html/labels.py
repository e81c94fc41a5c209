"""The few phrases that only the HTML report has."""

from auditor.model.document import Location
from auditor.model.publication import Via
from auditor.model.results import Report, Result
from auditor.reports.wording import counted


def title(report: Report) -> str:
    summary = report.summary
    posts = counted(summary.audited, "post")
    if summary.failed:
        return f"{summary.failed} of {posts} {'needs' if summary.failed == 1 else 'need'} attention"
    if summary.unobserved:
        return f"{summary.unobserved} of {posts} could not be seen"
    if sites := report.unobserved_sites:
        return f"{counted(len(sites), 'site')} could not be seen"
    return {0: "Nothing to audit", 1: "The post passes"}.get(summary.audited, f"All {posts} pass")


def reader(result: Result, view_name: str) -> str:
    if view_name == "signed_in":
        return "Signed in"
    return "By API" if result.via is Via.API else "Stranger"


def margin(location: Location | None) -> str:
    """A place, short enough for the margin beside the source."""
    if not location:
        return ""
    if location.cell:
        return f"[{location.cell}] {location.line or ''}"
    return f"¶{location.paragraph}" if location.paragraph else str(location.line or "")
