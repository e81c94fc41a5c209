"""Sets the posts against the sites that they are on, or should be on."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import urlsplit

from auditor.model.faults import worst_first
from auditor.model.results import Report, Result, Verdict
from auditor.reports.wording import spaced, verdict_of

NOT_EXPECTED, NOT_SEEN, MISSING = "not expected", "not seen", "missing"
_LABELS: dict[str, str] = {Verdict.NOT_PUBLISHED: MISSING, Verdict.UNOBSERVED: NOT_SEEN}


class Standing(NamedTuple):
    """What became of a post on one site."""

    label: str
    result: Result | None = None


class SiteRow(NamedTuple):
    post: Result  # Its worst result.
    cells: list[list[Standing]]  # A post may have several addresses on one site.


class SiteTable(NamedTuple):
    sites: list[str]
    rows: list[SiteRow]


def site_table(report: Report) -> SiteTable | None:
    """Returns a row for each post, the worst first. There is no table unless a post may be on several sites."""
    searched = [each.site for each in report.sites]
    unseen = {each.site for each in report.unobserved_sites}

    def sites_of(result: Result) -> Sequence[str]:
        if result.site:
            return [result.site]
        # A post that no site was seen to have is one result, with the first site as its address.
        if result.url in searched:
            return [each for each in searched if each not in unseen or result.verdict is Verdict.UNOBSERVED]
        return [urlsplit(result.url).netloc.lower() or result.url]

    by_post: defaultdict[str, defaultdict[str, list[Standing]]] = defaultdict(lambda: defaultdict(list))
    worst: dict[str, Result] = {}
    for result in worst_first(report):
        worst.setdefault(post := result.source or result.id, result)
        label = _LABELS.get(verdict := verdict_of(result), spaced(verdict))
        for site in sites_of(result):
            by_post[post][site].append(Standing(label, result))
    if not by_post or not (searched[1:] or any(len(found) > 1 for found in by_post.values())):
        return None
    sites = list(dict.fromkeys([*searched, *(site for result in report.results for site in sites_of(result))]))
    blanks = {site: [Standing(NOT_SEEN if site in unseen else NOT_EXPECTED)] for site in sites}
    rows = [SiteRow(worst[post], [found[site] or blanks[site] for site in sites]) for post, found in by_post.items()]
    return SiteTable(sites, rows)
