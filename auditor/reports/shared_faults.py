"""Finds the faults that posts share, so that a report says each once, and gives the ids that accept them."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from urllib.parse import urlsplit

from auditor.checks.engine.ids import absence_id, digest
from auditor.model.accepted import ABSENCES, NEVER_ACCEPTED, Mark
from auditor.model.faults import LEAST_POSTS, ended_sign_in, lacks_only_sign_in, why_unseen, worst_first
from auditor.model.findings import Finding, Rewrite, Severity
from auditor.model.results import Report, Result, State, Verdict
from auditor.model.snapshot import Reason
from auditor.reports.fault_names import fault_name
from auditor.reports.wording import distinct_findings
from auditor.urls import host_key, origin_of


class _Fault(NamedTuple):
    predicate: str
    cause: str
    is_failure: bool = True
    key: tuple[str | None, ...] = ()  # What the findings have in common.


_OF_VERDICTS = {
    Verdict.GONE: ("are gone", "The site probably changed its addresses without redirects, or removed the account."),
    Verdict.NOT_PUBLISHED: ("were never published", "The publisher or the site's build has probably stopped running."),
    Verdict.EXPOSED: ("are open to strangers", "The paywall is probably off, or a cache serves the members' page."),
    Verdict.GATED: ("are closed to strangers", "The site probably puts its paywall on new posts by default."),
}
_REWRITE = "rewrite"
_STALE = _Fault("are stale", "A deploy probably failed, or a cache still serves the earlier pages.")


@dataclass(frozen=True)
class SharedFault:
    statement: str  # "14 posts on example.org lost their raw HTML tables."
    cause: str
    is_failure: bool  # Otherwise it is a warning, or the posts could not be seen.
    results: tuple[Result, ...]
    id: str | None  # For `auditor accept`. None if it cannot be accepted.
    key: tuple[str | None, ...]
    habits: Collection[str] = ()  # The rewrites that the site makes in many posts. Each is a fault of its own.

    def findings_in(self, result: Result) -> list[Finding]:
        return [each for _, each in distinct_findings(result) if _fault_of(each, result, self.habits).key == self.key]

    @property
    def is_habit(self) -> bool:
        """Whether the fault is one exact rewrite, which its statement describes in full."""
        return self.key[1:2] == (_REWRITE,)

    @cached_property
    def repeated(self) -> Finding | None:
        """The finding, if it reads the same in each post. Then it need not be told for each."""
        findings = [finding for result in self.results for finding in self.findings_in(result)]
        return findings[0] if len({(each.message, each.page_text) for each in findings}) == 1 else None


def shared_faults(report: Report) -> list[SharedFault]:
    """Groups the faults that several posts of a site have. Failures come first, and among them the commonest."""
    groups: defaultdict[tuple[str, str, object], dict[int, tuple[Result, _Fault]]] = defaultdict(dict)
    shared = list(_ended_sign_ins(report))
    said = {id(result) for fault in shared for result in fault.results}
    habits = _habits(report)
    for result in worst_first(report):
        site = _site_key(result)
        for fault in () if id(result) in said else _faults_of(result, habits[site]):
            groups[*site, fault.key or fault][id(result)] = result, fault
    for (name, live_site, _), members in groups.items():
        if len(members) >= LEAST_POSTS:
            results, (fault, *_) = zip(*members.values(), strict=True)
            is_acceptable = fault.key and fault.key[0] not in (*NEVER_ACCEPTED, Verdict.UNOBSERVED)
            id_ = digest("shared", live_site, *fault.key) if is_acceptable else None
            cause = (fault.is_failure and fault.key and _known_cause(results)) or fault.cause
            statement = f"{len(results)} posts on {name} {fault.predicate}."
            known = habits[name, live_site]
            shared.append(SharedFault(statement, cause, fault.is_failure, results, id_, fault.key, known))
    return sorted(shared, key=lambda fault: (not fault.is_failure, -len(fault.results)))


def _known_cause(results: Sequence[Result]) -> str:
    """Returns what is known of why each of these posts fails. It takes the place of a guess."""
    return " ".join(cause for cause in results[0].causes if all(cause in each.causes for each in results))


def _site_key(result: Result) -> tuple[str, str]:
    """Returns a site's name and its live host. A built folder goes by its path, since its port changes."""
    name = result.site if result.live_site == "" and result.site else urlsplit(result.url).netloc.lower()
    return name or result.url, result.live_site or ""


def _habits(report: Report) -> defaultdict[tuple[str, str], set[str]]:
    """Returns, for each site, the rewrites that enough of its posts have."""
    counts = Counter(
        (_site_key(result), habit)
        for result in report.results
        for habit in {_habit_of(finding) for _, finding in distinct_findings(result)}
    )
    habits = defaultdict[tuple[str, str], set[str]](set)
    for (site, habit), count in counts.items():
        if habit and count >= LEAST_POSTS:
            habits[site].add(habit)
    return habits


def _habit_of(finding: Finding) -> str:
    return f"{finding.kind} {Mark.parse(finding.marks[0]).habit}" if finding.rewrite and finding.marks else ""


def _ended_sign_ins(report: Report) -> Iterator[SharedFault]:
    """Yields one shared fault for each profile whose sign-in has ended, on however many sites."""
    by_profile: defaultdict[str | None, list[Result]] = defaultdict(list)
    for result in filter(lacks_only_sign_in, worst_first(report)):
        by_profile[result.profile].append(result)
    for profile, results in by_profile.items():
        if len(results) > 1:
            whole = sum(map(_is_whole_for_strangers, results))
            statement = (
                f"{len(results)} posts could not be seen signed in."
                + f" Strangers get {whole} of them whole." * bool(whole)
            )
            detail = results[0].views["signed_in"].detail or ""
            yield SharedFault(statement, detail, False, tuple(results), None, (Reason.SIGNED_OUT, profile))


def _is_whole_for_strangers(result: Result) -> bool:
    return "anonymous" in result.views and result.views["anonymous"].state is State.WHOLE


class AlreadySaid:
    """Knows what the shared faults have said in full, so that a report need not repeat it for each post."""

    def __init__(self, shared: Iterable[SharedFault]) -> None:
        self._findings: set[tuple[int, str]] = set()
        self._unseen: set[int] = set()
        self._profiles: set[str | None] = set()
        for fault in shared:
            if fault.key[:1] == (Reason.SIGNED_OUT,):
                self._profiles.add(fault.key[1])
            for result in fault.results:
                if fault.is_habit or (fault.repeated and not fault.is_failure):
                    self._findings.update((id(result), finding.id) for finding in fault.findings_in(result))
                elif result.verdict is Verdict.UNOBSERVED:
                    self._unseen.add(id(result))

    def findings_left(self, result: Result) -> list[tuple[str, Finding]]:
        return [pair for pair in distinct_findings(result) if (id(result), pair[1].id) not in self._findings]

    def explains(self, result: Result) -> bool:
        """Whether a shared fault says why this post could not be seen."""
        return id(result) in self._unseen

    def explains_sign_in(self, result: Result) -> bool:
        return bool(ended_sign_in(result)) and result.profile in self._profiles

    def leaves_nothing_of(self, result: Result) -> bool:
        """Whether the post only waits for the sign-in, while strangers get it whole and with no warning."""
        is_said = self.explains(result) and self.explains_sign_in(result)
        return is_said and _is_whole_for_strangers(result) and not self.findings_left(result)


class AcceptIds:
    """Gives the id that accepts one post's fault, since several posts may have a finding with the same id."""

    def __init__(self, report: Report) -> None:
        self._owners: defaultdict[str, set[str]] = defaultdict(set)
        for result in report.results:
            is_absent = result.verdict in ABSENCES and not result.ok
            for id_ in [absence_id(result.id)] if is_absent else (each.id for _, each in distinct_findings(result)):
                self._owners[id_].add(own_id(result, id_))

    def of(self, result: Result, id_: str) -> str:
        """Returns the finding's id, or one for this post alone if another post or site has the same finding."""
        return own_id(result, id_) if len(self._owners[id_]) > 1 else id_


def own_id(result: Result, id_: str) -> str:
    return digest("own", id_, result.source, result.id, accepted_site_of(result))


def accepted_site_of(result: Result) -> str:
    """Returns the host by which `accepted.yaml` names a result's site."""
    return result.live_site if result.live_site is not None else origin_of(result.url) and host_key(result.url)


def _faults_of(result: Result, habits: Collection[str]) -> Iterator[_Fault]:
    if result.history and result.history.stale_since:
        yield _STALE._replace(is_failure=not result.ok)  # That explains its findings, so they suggest no other cause.
    elif result.verdict in _OF_VERDICTS:
        key = (str(result.verdict),) if result.verdict in ABSENCES else ()
        yield from () if result.ok else [_Fault(*_OF_VERDICTS[result.verdict], key=key)]
    elif result.verdict is Verdict.UNOBSERVED:
        for view in (view for view in result.views.values() if not view.observed):
            cause = (Verdict.UNOBSERVED, view.reason, why_unseen(result, view))
            yield _Fault(f"could not be seen ({view.reason})", view.detail or "", False, cause)
    else:
        yield from (_fault_of(finding, result, habits) for _, finding in distinct_findings(result))


def _rewritten(rewrite: Rewrite) -> str:
    written, shown = f"“{rewrite.written}”", "other text" if rewrite.shown is None else f"“{rewrite.shown}”"
    change = f"lose {written}" if rewrite.shown == "" else f"show {shown} for {written}"
    part = rewrite.part if rewrite.part == "inline code" else f"a {rewrite.part}"
    return f"{change if rewrite.written else f'gain {shown}'} in {part}"


def _fault_of(finding: Finding, result: Result, habits: Collection[str]) -> _Fault:
    is_failure = finding.severity is Severity.ERROR
    if finding.rewrite and (habit := _habit_of(finding)) in habits:
        example = f"For example, {result.source or result.id}, {finding.where}, has “{finding.rewrite.example}”."
        cause = f"{example} If the build is meant to do this, accept it. That covers this rewrite and no other."
        return _Fault(_rewritten(finding.rewrite), cause, is_failure, (str(finding.kind), _REWRITE, habit))
    if finding.kind == "missing_text" and finding.element:
        if finding.element.startswith("raw HTML"):
            cause = "The site probably strips raw HTML from Markdown. Allow it there, or write these parts in Markdown."
        else:
            cause = f"The site's importer or theme probably does not support {finding.element}s."
        return _Fault(f"lost their {finding.element}s", cause, is_failure, ("missing_text", finding.element))
    name = fault_name(finding.kind)
    return _Fault(name.of_many, name.cause, is_failure, (str(finding.kind),))
