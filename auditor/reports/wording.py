"""The phrases and tables that every format shares. Each format escapes them in its own way."""

import re
from collections import Counter
from collections.abc import Iterator
from http import HTTPStatus

from auditor.model.faults import faults_in, further_faults, is_accepted, is_kept_out, is_new, rank_of
from auditor.model.findings import Finding, Severity
from auditor.model.publication import Via
from auditor.model.results import COPIES, Change, Report, Result, Skipped, State, Verdict, View

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
# GitHub's runner obeys `##[` anywhere in a line of a step's output, and `::` at its start.
_RUNNER_COMMAND = re.compile(r"##(?=\[)|^\s*:(?=:[a-z])", re.IGNORECASE)
_LEAST_SHARE = 0.01
_STATES = {
    State.WHOLE: "whole",
    State.SHORT: "differs from the source",
    State.WALL: "behind a paywall or a sign-in",
    State.SUMMARY: "only a summary",
}
_WHY_SKIPPED = {
    "no_url": "no URL yet",
    "future": "dated in the future",
    "draft": "a draft",
    "status": "its status is not published",
    "empty": "it has no text",
    "excluded": "excluded",
    "not_built": "not built",
    "unknown_format": "in a format that cannot be read",
}


def printable(text: str) -> str:
    """Makes one line of the text, with nothing that a terminal or a CI runner would obey, or XML would refuse."""
    line = _CONTROL.sub(lambda found: " " if found[0].isspace() else "\N{REPLACEMENT CHARACTER}", text)
    return _RUNNER_COMMAND.sub(r"\g<0> ", line)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def spaced(name: str) -> str:
    return name.replace("_", " ")


def headline(report: Report) -> str:
    """Returns the run's totals, in one line. A post that passes only by being accepted is counted apart."""
    summary = report.summary
    shard = f"Shard {report.shard.index}/{report.shard.count}: " if report.shard else ""
    skipped = f" {summary.skipped} skipped." if summary.skipped else ""
    if not summary.audited:
        return f"{shard}Nothing to audit: every post was skipped or left out.{skipped}"
    posts = counted(len({(result.id, result.source) for result in report.results}), "post")
    audited = posts if posts == counted(summary.audited, "post") else f"{summary.audited} pages of {posts}"
    share = f", {summary.not_checked_share:.0%} of the average post" * (summary.not_checked_share >= _LEAST_SHARE)
    unchecked = f" {counted(summary.not_checked, 'part')} not checked{share}." if summary.not_checked else ""
    unseen = f" {counted(len(report.unobserved_sites), 'site')} could not be seen." if report.unobserved_sites else ""
    return f"{shard}{audited} audited: {', '.join(_outcomes(report))}.{skipped}{unchecked}{unseen}"


def _outcomes(report: Report) -> Iterator[str]:
    """Yields each outcome that occurred with its count, such as "3 failed (2 new)"."""
    groups: dict[str, list[Result]] = {"ok": [], "accepted": [], "failed": [], "unobserved": []}
    for result in report.results:
        of_failure = "unobserved" if result.verdict is Verdict.UNOBSERVED else "failed"
        groups["accepted" if is_accepted(result) else "ok" if result.ok else of_failure].append(result)
    for outcome, results in groups.items():
        counts = {
            "new": sum(is_new(each) and not further_faults(each) for each in results if not each.ok),
            "with new findings": sum(bool(further_faults(each)) for each in results),
            "mended": sum(each.history.change is Change.MENDED for each in results if each.history),
            "with warnings": sum(any(distinct_findings(each)) for each in results if each.ok),
        }
        among = ", ".join(f"{count} {words}" for words, count in counts.items() if count)
        if results:
            yield f"{len(results)} {outcome}" + (f" ({among})" if among else "")


def changes(report: Report) -> str:
    counts = Counter(result.history.change for result in report.results if result.history)
    parts = [f"{counts[change]} {spaced(change)}" for change in Change if counts[change]]
    if warnings := sum(len(result.history.new_warnings) for result in report.results if result.history):
        parts.append(counted(warnings, "new warning"))
    return ", ".join(parts)


def unlisted(report: Report) -> str:
    return f"{counted(len(report.unlisted), 'live page')} with no source"


def unsaid_warnings(report: Report) -> list[str]:
    """Returns the run's warnings, without those that a post already gives as its reason for not being seen."""
    details = {view.detail for result in report.results for view in result.views.values() if view.detail}
    return [warning for warning in report.warnings if not any(detail.endswith(warning) for detail in details)]


def skipped_counts(report: Report) -> str:
    counts = Counter(_WHY_SKIPPED.get(each.reason, spaced(each.reason)) for each in report.skipped)
    return ", ".join(f"{count} ({reason})" for reason, count in counts.most_common())


def mended(report: Report) -> str:
    count, command = len(report.mended), report.accept_command.replace("{}", "--prune", 1)
    advice = f"Run `{command}`." if command else "To get the command that prunes, add --report report.json."
    return f"{counted(count, 'accepted fault')} {'is' if count == 1 else 'are'} gone. {advice}"


def verdict_of(result: Result) -> str:
    return "accepted" if is_accepted(result) else str(result.verdict)


def why_skipped(skipped: Skipped) -> str:
    reason = _WHY_SKIPPED.get(skipped.reason, spaced(skipped.reason))
    return f"{reason} ({skipped.detail})" if skipped.detail else reason


def view_name(result: Result, name: str) -> str:
    if name == "anonymous":
        return "as a stranger, through the API" if result.via is Via.API else "as a stranger"
    return f"in the {COPIES[name]}" if name in COPIES else spaced(name)


def percent(view: View) -> str:
    return f"{int((view.coverage or 0) * 100 + 1e-6)}%"


def measurements(result: Result, name: str) -> str:
    view = result.views[name]
    if not view.observed:
        return f"could not be seen ({spaced(str(view.reason))})"
    if is_kept_out(result, name):
        return f"{where_strangers_stop(result)}, as intended ({percent(view)} of the text)"
    if view.state is State.ABSENT and name in COPIES:
        return "no entry that a subscriber can get"
    if name in COPIES and any(each.kind == "paid_text_leaked" for each in view.findings):
        return f"open to strangers, {percent(view)} of the text"
    if view.state is State.ABSENT:
        return f"absent ({why_absent(result, view)})"
    is_excused = view.state is State.WHOLE and any(
        each.accepted and each.severity is Severity.ERROR for each in view.findings
    )
    state = "accepted" if is_excused else _STATES[view.state]
    parts = [f"{state}, with {percent(view)} of the text"]
    if view.not_checked_share >= _LEAST_SHARE:
        parts.append(f"{view.not_checked_share:.0%} of the post not checked")
    if view.code_blocks and view.code_blocks.source:
        parts.append(f"{view.code_blocks.page} of {counted(view.code_blocks.source, 'code block')}")
    if view.last_link:
        parts.append(f"the last link {'is there' if view.last_link.present else 'is missing'}")
    return ", ".join(parts)


def why_absent(result: Result, view: View) -> str:
    if view.status is None:
        return "no page of the site shows it" if result.site else "on none of the sites"
    return f"status {view.status}" if view.status >= HTTPStatus.BAD_REQUEST else "removed by the platform"


def where_strangers_stop(result: Result) -> str:
    view = result.views["anonymous"]
    withheld = [finding for finding in view.findings if finding.kind.withholds_text]
    if not view.coverage:
        return "Strangers see none of it"
    if cut := next((finding for finding in withheld if finding.kind == "truncated"), None):
        return f"Strangers stop at {cut.where}"
    return f"Strangers miss a part, from {withheld[0].where}" if withheld else "Strangers do not get all of it"


def view_line(result: Result, name: str) -> str:
    line = f"{view_name(result, name)}: {measurements(result, name)}"
    if name in COPIES and result.views[name].final_url and faults_in(result, name):
        return f"{line}, at {result.views[name].final_url}"
    return f"{line}. {detail}" if (detail := result.views[name].detail) else line


def view_lines(result: Result) -> list[str]:
    notes = dict.fromkeys(note for view in result.views.values() for note in view.notes)
    return [*(view_line(result, name) for name in result.views), *notes, *result.causes]


def trend(result: Result) -> str:
    if not (history := result.history) or not history.change:
        return ""
    parts = [spaced(history.change)]
    if history.change in (Change.STILL_BROKEN, Change.STILL_UNOBSERVED):
        parts[0] += f" since {history.since:%Y-%m-%d}"
    if history.last_whole and not result.ok:
        parts.append(f"last whole {history.last_whole:%Y-%m-%d}")
    parts += ["the source changed"] * history.source_changed + ["the page changed"] * history.page_changed
    return ", ".join(parts)


def distinct_findings(result: Result) -> Iterator[tuple[str, Finding]]:
    """Yields each finding that calls for action once, with the names of its views. Errors come first."""
    by_id: dict[str, tuple[Finding, list[str]]] = {}
    for name in result.views:
        for finding in faults_in(result, name):
            by_id.setdefault(finding.id, (finding, []))[1].append(view_name(result, name))
    gravest_first = sorted(by_id.values(), key=lambda pair: rank_of(pair[0]))
    return ((" and ".join(names), finding) for finding, names in gravest_first)


def place(result: Result, finding: Finding) -> str:
    if not result.source:
        return str(finding.where)
    where = finding.where
    return f"{result.source}:{where.line}" if where.is_line_of_file else f"{result.source}, {where}"


def explanation(finding: Finding) -> str:
    holder = next((name for name in COPIES.values() if finding.message.startswith(f"In the {name}:")), "page")
    return finding.message + (f" (the {holder} has “{finding.page_text}”)" if finding.page_text else "")


def site_lines(report: Report) -> Iterator[str]:
    for each in report.sites if report.sites[1:] else ():
        counts = Counter(spaced(verdict_of(result)) for result in report.results if result.site == each.site)
        parts = [f"{count} {verdict}" for verdict, count in counts.most_common()]
        said = ", ".join(parts if each.observed else ["could not be seen", *parts])
        yield f"{each.site}: {said or 'none of the posts'}."
