"""The phrases that every format shares. Each format escapes them its own way."""

import re
from collections import Counter
from collections.abc import Iterator

from auditor.model.findings import Finding, Severity
from auditor.model.publication import Via
from auditor.model.results import Change, Report, Result, State, Verdict, View

MEANINGS = {
    Verdict.GONE: "The post is not at this address.",
    Verdict.NOT_PUBLISHED: "The post is due, and is on none of the sites.",
    Verdict.EXPOSED: "The post is restricted, but a stranger can read all of it.",
    Verdict.INCOMPLETE: "The published post differs from its source.",
    Verdict.GATED: "The post is public, but a stranger cannot read all of it.",
    Verdict.UNOBSERVED: "The post could not be seen, so nothing is claimed about it.",
    Verdict.WITHHELD: "Strangers are kept out, as they should be. The signed-in view was not checked.",
    Verdict.COMPLETE: "Everything in the source is on the page.",
}
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """One line, with nothing that a terminal would obey or XML would refuse."""
    return _CONTROL.sub(lambda found: " " if found[0].isspace() else "\N{REPLACEMENT CHARACTER}", text)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def headline(report: Report) -> str:
    summary = report.summary
    counts = [f"{summary.ok} ok", f"{summary.failed} failed", f"{summary.unobserved} unobserved"]
    skipped = f" {summary.skipped} skipped." if summary.skipped else ""
    unchecked = f" {counted(summary.not_checked, 'part')} not checked." if summary.not_checked else ""
    shard = f"Shard {report.shard.index}/{report.shard.count}: " if report.shard else ""
    if not summary.audited:
        return f"{shard}Nothing to audit: no publication is selected and due.{skipped}"
    return f"{shard}{counted(summary.audited, 'publication')} audited: {', '.join(counts)}.{skipped}{unchecked}"


def changes(report: Report) -> str:
    counts = Counter(result.history.change for result in report.results if result.history)
    return ", ".join(f"{counts[change]} {change.replace('_', ' ')}" for change in Change if counts[change])


def worst_first(report: Report) -> list[Result]:
    def badness(result: Result) -> tuple[bool, int, float]:
        least = min((view.coverage for view in result.views.values() if view.coverage is not None), default=1)
        return result.ok, list(Verdict).index(result.verdict), 1 if result.ok else least

    return sorted(report.results, key=badness)


def view_name(result: Result, name: str) -> str:
    return "anonymous, by API" if name == "anonymous" and result.via is Via.API else name.replace("_", " ")


def percent(view: View) -> str:
    return f"{int((view.coverage or 0) * 100 + 1e-6)}%"


def measurements(view: View) -> str:
    if not view.observed:
        return f"not observed ({view.reason}). {view.detail}"
    if view.state is State.ABSENT:
        return f"absent (status {view.status})" if (view.status or 0) >= 400 else "absent (removed by the platform)"
    parts = [f"{'behind a wall' if view.state is State.WALL else view.state}", f"{percent(view)} of the text"]
    if view.code_blocks and view.code_blocks.source:
        parts.append(f"{view.code_blocks.page} of {counted(view.code_blocks.source, 'code block')}")
    if view.last_link:
        parts.append(f"last link {'there' if view.last_link.present else 'missing'}")
    return ", ".join(parts)


def trend(result: Result) -> str:
    if not (history := result.history) or not history.change:
        return ""
    parts = [history.change.replace("_", " ")]
    if history.change in (Change.STILL_BROKEN, Change.STILL_UNOBSERVED):
        parts[0] += f" since {history.since:%Y-%m-%d}"
    if history.last_whole and not result.ok:
        parts.append(f"last whole {history.last_whole:%Y-%m-%d}")
    parts += ["the source changed"] * history.source_changed + ["the page changed"] * history.page_changed
    return ", ".join(parts)


def actionable(result: Result, view: View) -> list[Finding]:
    """Errors first. What a stranger lacks of a restricted post that is ok is as it should be."""
    if result.ok and view.state is not State.WHOLE:
        return []
    return [
        each for severity in (Severity.ERROR, Severity.WARNING) for each in view.findings if each.counts_as(severity)
    ]


def distinct_findings(result: Result) -> Iterator[tuple[str, Finding]]:
    """Each once, with the names of the views that have it."""
    by_id: dict[str, tuple[Finding, list[str]]] = {}
    for name, view in result.views.items():
        for finding in actionable(result, view):
            by_id.setdefault(finding.id, (finding, []))[1].append(view_name(result, name))
    return ((" and ".join(names), finding) for finding, names in by_id.values())


def place(result: Result, finding: Finding) -> str:
    return f"{result.source}:{finding.source_line}" if result.source else f"line {finding.source_line}"


def explanation(finding: Finding) -> str:
    return finding.message + (f" (the page has “{finding.page_text}”)" if finding.page_text else "")


def view_lines(result: Result) -> list[str]:
    views = result.views.items()
    notes = dict.fromkeys(note for _, view in views for note in view.notes)
    return [*(f"{view_name(result, name)}: {measurements(view)}" for name, view in views), *notes]


def meaning(result: Result) -> str:
    fails_by_warnings = not result.ok and result.verdict is Verdict.COMPLETE
    return (
        "The post is whole, but has warnings, and --strict was given."
        if fails_by_warnings
        else MEANINGS[result.verdict]
    )
