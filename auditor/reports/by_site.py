"""Sets a run's posts against its sites, so that a post which one site lacks stands out."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from auditor.model.faults import name_of, worst_first
from auditor.model.results import Report, Result
from auditor.reports.wording import spaced, verdict_of


def rows_by_site(report: Report) -> dict[str, list[Result | None]]:
    """For each post, the worst first, its result on each of `report.sites`. It is empty for a run with one site."""
    columns = {each.site: column for column, each in enumerate(report.sites)}
    rows: defaultdict[str, list[Result | None]] = defaultdict(lambda: [None] * len(columns))
    for result in worst_first(report) if len(columns) > 1 else ():
        if (column := columns.get(result.site or "")) is not None:
            rows[name_of(result)][column] = rows[name_of(result)][column] or result
    return dict(rows)


def site_lines(report: Report) -> Iterator[str]:
    for each in report.sites if report.sites[1:] else ():
        counts = Counter(spaced(verdict_of(result)) for result in report.results if result.site == each.site)
        parts = [f"{count} {verdict}" for verdict, count in counts.most_common()]
        said = ", ".join(parts if each.observed else ["could not be seen", *parts])
        yield f"{each.site}: {said or 'none of the posts'}."
