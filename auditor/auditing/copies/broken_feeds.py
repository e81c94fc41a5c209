"""Reports a feed that is not well-formed. The fault is the site's, so only one post gets the finding."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from auditor.auditing.copies.judging import verdict_with_copies
from auditor.auditing.standing import whole_post_findings
from auditor.auditing.verdict import is_ok
from auditor.checks.copies import BROKEN_FEED
from auditor.model.findings import Finding
from auditor.model.publication import Publication
from auditor.model.results import Result, State, View
from auditor.urls import path_key


def with_broken_feeds(
    results: Mapping[int, Result],
    posts: Iterable[Publication],
    faults: Mapping[int, Mapping[str, str]],
    *,
    strict: bool,
) -> dict[int, Result]:
    """Reports each feed on a post that accepts its fault, if there is any, and otherwise on the first.

    `results` and `faults` go by a post's position. `faults` has the broken feeds that it announces, by address.
    """
    reported: dict[str, tuple[int, list[Finding]]] = {}
    for post in (post for post in posts if post.position in results):
        for url, fault in faults.get(post.position, {}).items():
            findings = broken_feed(url, fault, post)
            if url not in reported or all(each.accepted for each in findings):
                reported[url] = post.position, findings
    changed = dict(results)
    for position, findings in reported.values():
        if findings:
            changed[position] = _with_findings(changed[position], findings, strict=strict)
    return changed


def broken_feed(url: str, fault: str, post: Publication) -> list[Finding]:
    message = f"The site's feed {path_key(url) or '/'} is not well-formed, so subscribers get no post: {fault}"
    cause = fault.partition(", at line")[0]  # Its place moves with each new post.
    return whole_post_findings(BROKEN_FEED, message, replace(post, id=path_key(url)), shown=cause)


def _with_findings(result: Result, findings: Sequence[Finding], *, strict: bool) -> Result:
    view = result.views.get("feed", View(state=State.ABSENT))
    views = result.views | {"feed": replace(view, findings=(*findings, *view.findings))}
    verdict = verdict_with_copies(result.verdict, views)
    passes = is_ok(verdict, list(views.values()), strict=strict) or all(each.accepted for each in findings)
    return replace(result, views=views, verdict=verdict, ok=result.ok and passes)
