"""Puts one post's result into words: a few for a table's row, or whole sentences with what to do."""

from collections.abc import Iterator

from auditor.checks.engine.findings import LOST_FROM_THERE
from auditor.model.faults import (
    WALL_FAULTS,
    faults_in,
    further_faults,
    is_accepted,
    is_kept_out,
    is_new,
    is_open_leak,
    own_findings,
)
from auditor.model.findings import Finding, Severity
from auditor.model.results import COPIES, Change, Result, State, Verdict
from auditor.reports.fault_names import label_of
from auditor.reports.wording import (
    counted,
    distinct_findings,
    explanation,
    percent,
    spaced,
    view_name,
    where_strangers_stop,
    why_absent,
)

_MEANINGS = {
    Verdict.GONE: "The post is not at this address.",
    Verdict.NOT_PUBLISHED: "The post is due, but none of the sites has it.",
    Verdict.EXPOSED: "The post is restricted, but a stranger can read what should be behind the paywall.",
    Verdict.INCOMPLETE: "The published post differs from its source.",
    Verdict.GATED: "The post is meant to be public, but strangers cannot read all of it.",
    Verdict.UNOBSERVED: "The post could not be seen, so it was not checked.",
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
    if leaking := _leaking_copies(result):
        return f"Strangers can read the paid part in the {leaking}"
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
        return f"{label_of(faults[0])}{_copy_with(result, faults[0])}{place}{more}"
    return " · ".join([*_intended_wall(result), *_exceptions(result)]) or "Nothing lost"


def meaning(result: Result) -> str:
    """Says in whole sentences what the verdict means for this post."""
    sentences = [f"{each}." for each in _intended_wall(result)]
    kinds = {finding.kind for _, finding in distinct_findings(result) if finding.severity is Severity.ERROR}
    if result.verdict is Verdict.INCOMPLETE and kinds == {"duplicate_post"}:
        sentences.insert(0, "The site has a second copy of the post.")
    elif leaking := _leaking_copies(result):
        sentences.insert(0, f"The post is restricted, but its {leaking} gives strangers the paid part.")
    elif result.verdict is Verdict.INCOMPLETE and kinds and not any(faults_in(result, name) for name in _pages(result)):
        copies = " and ".join(COPIES[name] for name in result.views if name in COPIES and faults_in(result, name))
        sentences.insert(0, f"The fault is in the {copies}.")
    elif result.verdict not in (Verdict.COMPLETE, Verdict.WITHHELD):
        site = result.verdict is Verdict.NOT_PUBLISHED and result.site
        said = f"Not on {site}, though the post is due." if site else _MEANINGS[result.verdict]
        sentences = [said, *sentences, *(["That is accepted."] if result.ok else [])]
    elif not result.ok:
        sentences.append("The post has warnings, and --strict was given.")
    elif exceptions := ", ".join(_exceptions(result)):
        sentences.append(f"The post passes, but has {exceptions}.")
    elif result.verdict is Verdict.COMPLETE and not _pages(result):
        sentences.append("The feed has all of the post's text. No page was seen.")
    elif result.verdict is Verdict.COMPLETE:
        sentences.insert(0, "The signed-in reader gets everything." if sentences else _MEANINGS[result.verdict])
    if result.verdict is Verdict.WITHHELD:
        sentences.append(_MEANINGS[result.verdict])
    return " ".join(sentences)


def summary(result: Result) -> str:
    """Says that a post is absent, open or behind a wall. Returns nothing where its findings say what is wrong."""
    if result.verdict is Verdict.GONE:
        absent = next((view for view in result.views.values() if view.state is State.ABSENT), None)
        return f"The post is not at this address ({why_absent(result, absent)})." if absent else meaning(result)
    if result.verdict is Verdict.GATED and not any(each.kind == "truncated" for each in own_findings(result)):
        return f"The post is meant to be public, but strangers get {percent(result.views['anonymous'])} of it."
    return meaning(result) if result.verdict in (Verdict.NOT_PUBLISHED, Verdict.EXPOSED, Verdict.GATED) else ""


def in_brief(result: Result, finding: Finding) -> str:
    """Explains a finding. For a cut, it says how much is left in place of quoting what is lost."""
    stop, is_cut, _ = finding.message.partition(LOST_FROM_THERE)
    if not (is_cut and finding.kind == "truncated"):
        return explanation(finding)
    name, view = next((name, view) for name, view in result.views.items() if finding in view.findings)
    return f"{stop} The {COPIES.get(name, 'page')} has {percent(view)} of it."


def only_for(result: Result, finding: Finding) -> str:
    """Names the view that has a finding, unless every view of the page has it."""
    having = [name for name, view in result.views.items() if any(each.id == finding.id for each in view.findings)]
    if having[0] in COPIES:  # The message names the copy.
        return f", at {address}" if (address := result.views[having[0]].final_url) else ""
    seen = (name for name in _pages(result) if result.views[name].observed and not is_kept_out(result, name))
    return "" if all(name in having for name in seen) else f", only {view_name(result, having[0])}"


def why_not_seen(result: Result) -> dict[str, str]:
    """Returns why each unobserved view was not seen, and what to do. Views with one cause are told once."""
    names = {view.detail: name for name, view in reversed(result.views.items()) if view.detail}
    return {name: detail for detail, name in reversed(names.items())}


def age(result: Result) -> str:
    """Says whether a post's fault is new, or since when it has had it."""
    if result.history and (further := further_faults(result)):
        return f"{counted(len(further), 'new finding')}, failing since {result.history.since:%Y-%m-%d}"
    if is_new(result):
        return "new warning" if result.ok else "new"
    is_old = result.history and result.history.change in (Change.STILL_BROKEN, Change.STILL_UNOBSERVED)
    return f"since {result.history.since:%Y-%m-%d}" if result.history and is_old else ""


def advice_on_verdict(result: Result) -> str | None:
    """Says what to do about a verdict that no finding explains."""
    has_own_finding = any(finding.kind in WALL_FAULTS for finding in own_findings(result))
    return None if has_own_finding or result.ok or _leaking_copies(result) else _ADVICE.get(result.verdict)


def advice(result: Result) -> list[str]:
    """Says what to do about the verdict, and about each view that could not be seen."""
    return list(filter(None, [advice_on_verdict(result), *why_not_seen(result).values()]))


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


def _pages(result: Result) -> list[str]:
    return [name for name in result.views if name not in COPIES]


def _leaking_copies(result: Result) -> str:
    names = (name for name in result.views if any(each.kind == "paid_text_leaked" for each in faults_in(result, name)))
    return " and ".join(COPIES[name] for name in names) if result.verdict is Verdict.EXPOSED else ""


def _copy_with(result: Result, finding: Finding) -> str:
    """Names the copy that has a fault, unless the page has it too or the fault's own name says so."""
    name = next(name for name, view in result.views.items() if any(each.id == finding.id for each in view.findings))
    return f" in the {COPIES[name]}" if name in COPIES and "feed" not in finding.kind else ""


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
