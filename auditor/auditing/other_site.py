"""Reads the posts on the site that --against names, so that each page there can be a post's earlier page."""

from dataclasses import dataclass, replace
from pathlib import Path

from auditor.calendar.loader import Calendar
from auditor.model.earlier import EarlierPage
from auditor.model.publication import Publication
from auditor.model.results import Report, SearchedSite, page_to_keep_of, with_causes
from auditor.model.snapshot import Reason

# These do not mean that the other site could not be read. The main audit reports a bad source or profile.
_NOT_THE_SITES_FAULT = (Reason.POST_NOT_LOCATED, Reason.SOURCE_UNREADABLE, Reason.NO_PROFILE)


def on_site(calendar: Calendar, site: str | Path) -> Calendar:
    """Returns the calendar with each post once, to be looked for on this site alone."""
    posts: dict[str, Publication] = {}
    for post in calendar.publications:
        posts.setdefault(post.id, replace(post, url="", sites=(), part_urls=()))
    return replace(calendar, publications=tuple(posts.values()), sites=(site,), previews=(), waiting=())


@dataclass(frozen=True)
class OtherSite:
    name: str
    report: Report  # Of the posts on that site. Their faults there do not count.

    @property
    def pages(self) -> dict[tuple[str, str], EarlierPage]:
        """The pages by their post's id and their view."""
        return {
            (result.id, name): replace(page, site=self.name)
            for result in self.report.results
            for name, view in result.views.items()
            if (page := page_to_keep_of(view))
        }

    def noted_in(self, report: Report) -> Report:
        """Says of each failing post whether it passes on this site. An unread site keeps the run from passing."""
        passing = {result.id for result in self.report.results if result.ok}
        cause = f"The same source passes on {self.name}, so look at how the two sites are built or served."
        results = (with_causes(each, cause) if each.id in passing else each for each in report.results)
        report = replace(report, results=tuple(results))
        views = (view for result in self.report.results for view in result.views.values())
        unread = (view.detail for view in views if not view.observed and view.reason not in _NOT_THE_SITES_FAULT)
        problems = [*(site.problem for site in self.report.unobserved_sites), *unread]
        if problems:
            site = SearchedSite(self.name, observed=False, whole=False, problem=problems[0])
            warning = (
                f"--against {self.name} could not be read whole, so not every post was compared with it. {problems[0]}"
            )
            return replace(report, sites=(*report.sites, site), warnings=(*report.warnings, warning))
        if report.results and not self.pages:
            warning = (
                f"--against {self.name} shows none of these posts, so nothing was compared with it. Check its name."
            )
            return replace(report, warnings=(*report.warnings, warning))
        return report
