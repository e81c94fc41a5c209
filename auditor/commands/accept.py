"""Makes entries of `accepted.yaml` from a report's faults."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from auditor.calendar.accepted_file import AcceptedFile
from auditor.checks.engine.ids import absence_id
from auditor.checks.engine.loss import shorten
from auditor.errors import InputError
from auditor.model.accepted import ABSENCES, EVERY_POST, NEVER_ACCEPTED, Entry, sameness
from auditor.model.faults import LEAST_POSTS, faults_in, name_of
from auditor.model.findings import Finding
from auditor.model.publication import Access
from auditor.model.results import Report, Result, Verdict
from auditor.reports.shared_faults import shared_faults
from auditor.reports.wording import distinct_findings
from auditor.urls import host_key, origin_of

_QUOTED_CHARACTERS = 100
_NEVER = {
    Verdict.EXPOSED: "Restore the wall, or give the post `access: public`",
    Verdict.UNOBSERVED: "Mend what keeps it from being seen, or `exclude` it",
}


@dataclass(frozen=True)
class _Fault:
    result: Result
    entry: Entry
    finding: Finding | None = None  # A post that is absent has none.


class Acceptor:
    def __init__(self, report: Report, file: AcceptedFile, reason: str) -> None:
        self._report, self._file, self._reason = report, file, reason
        self._faults = [fault for result in report.results for fault in self._faults_of(result)]

    def all(self) -> list[Entry]:
        """Each is its post's own, so that the same fault in a later post is new."""
        return [fault.entry for fault in self._faults]

    def named(self, ids: Sequence[str]) -> list[Entry]:
        return [entry for id_ in ids for entry in _widened(self._with_id(id_.strip("[] ").lower()))]

    def refused(self) -> Iterator[str]:
        for result in self._report.results:
            if result.verdict in _NEVER:
                yield f"{name_of(result)} is {result.verdict}, which cannot be accepted. {_NEVER[result.verdict]}."

    def _with_id(self, id_: str) -> list[_Fault]:
        if shared := next((each for each in shared_faults(self._report) if each.id == id_), None):
            members = {(id(result), finding.id) for result in shared.results for finding in shared.findings_in(result)}
            members |= {(id(result), absence_id(result.id)) for result in shared.results}
            return [fault for fault in self._faults if (id(fault.result), fault.entry.id) in members]
        if faults := [fault for fault in self._faults if fault.entry.id == id_]:
            return faults
        for result in self._report.results:
            for finding in (each for view in result.views.values() for each in view.findings if each.id == id_):
                if finding.accepted:
                    return []
                why = (
                    f"is {result.verdict}. {_NEVER[result.verdict]}"
                    if result.verdict in _NEVER
                    else "does not fail by it"
                )
                raise InputError(f"{id_} cannot be accepted: {name_of(result)} {why}.")
        raise InputError(f"The run has no finding with the id {id_[:80]!r}. Copy one from its report, or audit again.")

    def _faults_of(self, result: Result) -> Iterator[_Fault]:
        site = result.live_site if result.live_site is not None else origin_of(result.url) and host_key(result.url)
        source = self._file.name_of(result.source, result.id)
        blank = Entry(source=source, site=site, kind=str(result.verdict), reason=self._reason, id=absence_id(result.id))
        if result.verdict in ABSENCES:
            yield from () if result.ok else [_Fault(result, blank)]
            return
        strangers = {each.id for each in faults_in(result, "anonymous")} if "anonymous" in result.views else set()
        for _, finding in distinct_findings(result) if result.verdict not in _NEVER else ():
            if not finding.marks:
                raise InputError("That report is an earlier release's. Audit again, and accept from the new one.")
            is_public = (
                result.access is Access.PUBLIC and finding.id in strangers and result.verdict is not Verdict.GATED
            )
            entry = replace(
                blank,
                kind=str(finding.kind),
                quote=shorten(finding.message, _QUOTED_CHARACTERS) if is_public else "",
                id=finding.id,
                marks=finding.marks,
                signed_in=finding.id not in strangers,
                with_links=finding.kind in ("broken_link", "broken_card") and self._report.with_links,
            )
            yield from () if finding.kind in NEVER_ACCEPTED else [_Fault(result, entry, finding)]


def _widened(faults: Sequence[_Fault]) -> Iterator[Entry]:
    """The same fault on several posts of a site becomes one entry, which covers later posts too."""
    groups: defaultdict[tuple[str, str, str | None], list[Entry]] = defaultdict(list)
    for fault in faults:
        same = sameness(fault.finding) if fault.finding else None
        groups[fault.entry.site, fault.entry.kind, same].append(fault.entry)
    for (*_, same), entries in groups.items():
        if same and len({entry.source for entry in entries}) >= LEAST_POSTS:
            yield replace(min(entries), source=EVERY_POST, marks=(same,))
        else:
            yield from entries


def merged(known: Sequence[Entry], added: Sequence[Entry]) -> list[Entry]:
    """A fault that has grown, or has another occurrence, takes the place of its earlier entry."""

    def keys_of(entry: Entry) -> set[tuple[str, ...]]:
        return {(entry.source, entry.site, entry.kind, mark) for mark in entry.marks or (entry.id,)}

    new = set[tuple[str, ...]]().union(*map(keys_of, added))
    return [*(entry for entry in known if not keys_of(entry) <= new), *added]
