"""Finds the faults that many posts of one site share, so that a report can say each once."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import urlsplit

from auditor.model.faults import faults_in, worst_first
from auditor.model.findings import Finding, Severity
from auditor.model.results import Report, Result, Verdict
from auditor.reports.fault_names import fault_name

LEAST_POSTS = 3  # Two posts may share a fault by chance.


class _Fault(NamedTuple):
    predicate: str
    cause: str
    is_failure: bool = True


_OF_VERDICTS = {
    Verdict.GONE: _Fault(
        "are gone", "The site probably changed its addresses without redirects, or removed the account."
    ),
    Verdict.NOT_PUBLISHED: _Fault(
        "were never published", "The publisher or the site's build has probably stopped running."
    ),
    Verdict.EXPOSED: _Fault(
        "are open to strangers", "The paywall is probably off, or a cache serves the members' page."
    ),
    Verdict.GATED: _Fault("keep strangers out", "The site probably puts its paywall on new posts by default."),
}
_STALE = _Fault("are stale", "A deploy probably failed, or a cache still serves the earlier pages.")


@dataclass(frozen=True)
class SharedFault:
    statement: str  # "14 posts on example.org lost their raw HTML tables."
    cause: str
    is_failure: bool  # Otherwise it is a warning, or the posts could not be seen.
    results: tuple[Result, ...]


def shared_faults(report: Report) -> list[SharedFault]:
    """Failures come first, and among them the most widespread."""
    groups: defaultdict[tuple[str, _Fault], list[Result]] = defaultdict(list)
    for result in worst_first(report):
        for fault in dict.fromkeys(_faults_of(result)):
            # A post that is missing from a built folder has the folder for its address.
            groups[urlsplit(result.url).netloc.lower() or result.url, fault].append(result)
    shared = (
        SharedFault(f"{len(results)} posts on {site} {fault.predicate}.", fault.cause, fault.is_failure, tuple(results))
        for (site, fault), results in groups.items()
        if len(results) >= LEAST_POSTS
    )
    return sorted(shared, key=lambda fault: (not fault.is_failure, -len(fault.results)))


def _faults_of(result: Result) -> Iterator[_Fault]:
    if result.history and result.history.stale_since:
        yield _STALE._replace(is_failure=not result.ok)  # That explains its findings, so they suggest no other cause.
    elif result.verdict in _OF_VERDICTS:
        yield _OF_VERDICTS[result.verdict]
    elif result.verdict is Verdict.UNOBSERVED:
        unseen = (view for view in result.views.values() if not view.observed)
        yield from (_Fault(f"could not be seen ({view.reason})", view.detail or "", False) for view in unseen)
    else:
        yield from (_fault_of(finding) for name in result.views for finding in faults_in(result, name))


def _fault_of(finding: Finding) -> _Fault:
    is_failure = finding.severity is Severity.ERROR
    if finding.kind == "missing_text" and finding.element:
        if finding.element.startswith("raw HTML"):
            cause = "The site probably strips raw HTML from Markdown. Allow it there, or write these parts in Markdown."
        else:
            cause = f"The site's importer or theme probably does not support {finding.element}s."
        return _Fault(f"lost their {finding.element}s", cause, is_failure)
    name = fault_name(finding.kind)
    return _Fault(name.of_many, name.cause, is_failure)
