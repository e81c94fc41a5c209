"""Says in words what became of one post: in a few for a row, and in a sentence with what to do."""

from collections.abc import Iterator

from auditor.model.faults import WALL_FAULTS, faults_in, is_accepted, is_kept_out, is_open_leak, own_findings
from auditor.model.findings import Finding, Severity
from auditor.model.results import Result, State, Verdict
from auditor.reports.fault_names import label_of
from auditor.reports.wording import counted, distinct_findings, percent, spaced, where_strangers_stop, why_absent

_MEANINGS = {
    Verdict.GONE: "The post is not at this address.",
    Verdict.NOT_PUBLISHED: "The post is due, but none of the sites has it.",
    Verdict.EXPOSED: "The post is restricted, but a stranger can read what should be behind the paywall.",
    Verdict.INCOMPLETE: "The published post differs from its source.",
    Verdict.GATED: "A stranger cannot read all that is meant to be public.",
    Verdict.UNOBSERVED: "The post could not be seen, so nothing is claimed about it.",
    Verdict.WITHHELD: "The signed-in view was not checked.",
    Verdict.COMPLETE: "Everything in the source is on the page.",
}
_ADVICE = {
    Verdict.GONE: "Publish the post again or, if it has moved, give the calendar its new address.",
    Verdict.NOT_PUBLISHED: "Publish the post or, if it is live, give its address as `url`.",
    Verdict.EXPOSED: "Check the post's access and its paywall. If it is meant to be open, set `access: public`.",
    Verdict.GATED: "Open the post to everyone, or move its paywall. If it is for members, set `access: restricted`.",
}
# What a verdict leaves unsaid. The keys are values of the HTML report's `remark` filter.
REMARKS = {
    "stale": "stale",
    "warnings": "ok with warnings",
    "accepted": "with accepted findings",
    "not_checked": "partly not checked",
}


def gist(result: Result) -> str:
    """Says what is wrong, in a few words."""
    faults = [finding for _, finding in distinct_findings(result)]
    unseen = [view for view in result.views.values() if view.reason]
    if result.verdict is Verdict.NOT_PUBLISHED and result.site:
        return f"Not on {result.site}"
    if result.verdict in (Verdict.GONE, Verdict.NOT_PUBLISHED):
        absent = next((view for view in result.views.values() if view.state is State.ABSENT), None)
        return f"Not there: {why_absent(result, absent)}" if absent else "Not there"
    if result.verdict is Verdict.UNOBSERVED:
        return f"Not seen: {spaced(str(unseen[0].reason))}" if unseen else "Not seen"
    if result.verdict is Verdict.EXPOSED and result.views["anonymous"].state is State.WHOLE:
        return "Strangers can read all of it"
    if result.verdict is Verdict.EXPOSED and is_open_leak(result, "anonymous"):
        return f"Strangers can read {percent(result.views['anonymous'])} of it, and meet no paywall"
    if result.verdict is Verdict.GATED and (not faults or faults[0].kind.withholds_text):
        return where_strangers_stop(result)
    if is_stale(result):
        return "Stale: it shows an earlier version"
    if faults:
        more = f", and {len(faults) - 1} more" if faults[1:] else ""
        place = f" at {faults[0].where}" if any(faults[0].extent) else ""  # Otherwise it concerns the whole post.
        return f"{label_of(faults[0])}{place}{more}"
    return " · ".join([*_intended_wall(result), *_exceptions(result)]) or "Nothing lost"


def meaning(result: Result) -> str:
    sentences = [f"{each}." for each in _intended_wall(result)]
    kinds = {finding.kind for _, finding in distinct_findings(result) if finding.severity is Severity.ERROR}
    if result.verdict is Verdict.INCOMPLETE and kinds == {"duplicate_post"}:
        sentences.insert(0, "The site has a second copy of the post.")
    elif result.verdict not in (Verdict.COMPLETE, Verdict.WITHHELD):
        site = result.verdict is Verdict.NOT_PUBLISHED and result.site
        said = f"Not on {site}, though the post is due." if site else _MEANINGS[result.verdict]
        sentences = [said, *sentences, *(["That is accepted."] if result.ok else [])]
    elif not result.ok:
        sentences.append("The post has warnings, and --strict was given.")
    elif exceptions := ", ".join(_exceptions(result)):
        sentences.append(f"The post passes, but has {exceptions}.")
    elif result.verdict is Verdict.COMPLETE:
        sentences.insert(0, "The signed-in reader gets everything." if sentences else _MEANINGS[result.verdict])
    if result.verdict is Verdict.WITHHELD:
        sentences.append(_MEANINGS[result.verdict])
    return " ".join(sentences)


def advice(result: Result) -> list[str]:
    """Says what to do about a verdict that no finding explains, and about each view that could not be seen."""
    has_own_finding = any(finding.kind in WALL_FAULTS for finding in own_findings(result))
    details = (view.detail for view in result.views.values())
    of_verdict = None if has_own_finding or result.ok else _ADVICE.get(result.verdict)
    return list(filter(None, dict.fromkeys([of_verdict, *details])))


def is_behind_wall(result: Result, finding: Finding) -> bool:
    """Whether a public post lacks this text only because of a wall, so that publishing again would not mend it."""
    return result.verdict is Verdict.GATED and finding.kind.withholds_text


def is_stale(result: Result) -> bool:
    return bool(result.history and result.history.stale_since)


def staleness(result: Result) -> str:
    if not (result.history and (since := result.history.stale_since)):
        return ""
    remedy = "Publish the edit, or clear the site's cache."
    return f"The page has been stale since {since:%Y-%m-%d}: it shows an earlier version of the source. {remedy}"


def remarks(result: Result) -> list[str]:
    findings = own_findings(result)
    holds = {
        "stale": is_stale(result),
        "warnings": result.ok and any(faults_in(result, name) for name in result.views),
        "accepted": is_accepted(result) or any(finding.accepted for finding in findings),
        "not_checked": any(finding.kind == "not_checked" for finding in findings),
    }
    return [remark for remark in REMARKS if holds[remark]]


def _intended_wall(result: Result) -> list[str]:
    return [f"{where_strangers_stop(result)}, as intended" for name in result.views if is_kept_out(result, name)]


def _exceptions(result: Result) -> Iterator[str]:
    """Yields the reasons why a post that passes may still not be all that its source is."""
    findings = own_findings(result)
    if warnings := len(list(distinct_findings(result))):
        yield counted(warnings, "warning")
    if accepted := sum(finding.accepted for finding in findings):
        yield counted(accepted, "accepted finding")
    if unchecked := sum(finding.kind == "not_checked" and not finding.accepted for finding in findings):
        yield f"{counted(unchecked, 'part')} not checked"
