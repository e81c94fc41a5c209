"""Turns a run's faults into entries, and writes them into `accepted.yaml`."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from auditor.calendar.accepted_file import AcceptedFile
from auditor.checks.engine.check import shorten
from auditor.checks.engine.ids import absence_id
from auditor.errors import InputError
from auditor.inputs.files import locked
from auditor.model.accepted import ABSENCES, EVERY_POST, NEVER_ACCEPTED, Entry, Mark, Narrowing, shared_marks
from auditor.model.faults import LEAST_POSTS, faults_in, is_kept_out, name_of
from auditor.model.publication import Access
from auditor.model.results import COPIES, NEXT_TO_NOTHING, Report, Result, Verdict
from auditor.reports.shared_faults import SharedFault, accepted_site_of, own_id, shared_faults

_QUOTED_CHARACTERS = 100
_UNACCEPTABLE = {
    Verdict.EXPOSED: "Restore the paywall, or give the post `access: public`",
    Verdict.UNOBSERVED: "Fix what keeps it from being seen, or `exclude` it",
}


@dataclass(frozen=True)
class _Fault:
    result: Result
    entry: Entry


class Acceptor:
    """Makes the entries that accept a report's faults."""

    def __init__(self, report: Report, file: AcceptedFile, reason: str) -> None:
        self._report, self._file, self._reason = report, file, reason
        self._posts_of = Counter((each.source, accepted_site_of(each)) for each in report.results if each.source)
        self._faults = [fault for result in report.results for fault in self._faults_of(result)]

    def all(self) -> list[Entry]:
        """Returns one entry for each post and fault, so that the same fault in a later post is new."""
        return [fault.entry for fault in self._faults if not _is_blank(fault.result)]

    def named(self, ids: Sequence[str], earlier: "Acceptor | None" = None) -> list[Entry]:
        """Returns the entries for these ids. One that this run lacks is looked up in the `earlier` one."""
        return [entry for id_ in ids for entry in _widened(self._with_id(id_.strip("[] ").lower(), earlier))]

    def refused(self) -> Iterator[str]:
        """Yields a warning for each failing post that `all` leaves out."""
        for result in self._report.results:
            if result.verdict in _UNACCEPTABLE:
                remedy = _UNACCEPTABLE[result.verdict]
                yield f"{name_of(result)} is {result.verdict}, which cannot be accepted. {remedy}."
        for result in {id(each.result): each.result for each in self._faults if _is_blank(each.result)}.values():
            ids = dict.fromkeys(own_id(result, each.entry.id) for each in self._faults if each.result is result)
            yield (
                f"{name_of(result)} was left out, since {result.url} shows nothing of the post, or next to nothing. "
                f"If that is meant, accept it by id: {' '.join(ids)}"
            )

    @cached_property
    def _shared(self) -> dict[str | None, SharedFault]:
        return {each.id: each for each in reversed(shared_faults(self._report))}

    def _with_id(self, id_: str, earlier: "Acceptor | None" = None) -> list[_Fault]:
        if shared := self._shared.get(id_):
            members = {(id(result), finding.id) for result in shared.results for finding in shared.findings_in(result)}
            members |= {(id(result), absence_id(result.id)) for result in shared.results}
            return [fault for fault in self._faults if (id(fault.result), fault.entry.id) in members]
        if faults := [fault for fault in self._faults if id_ in (fault.entry.id, own_id(fault.result, fault.entry.id))]:
            owners = {own_id(fault.result, fault.entry.id): fault.result for fault in faults}
            if len(owners) > 1:
                choices = (f"{own} is that of {name_of(result)} at {result.url}" for own, result in owners.items())
                raise InputError(f"{len(owners)} pages have the fault {id_}. Name those that you mean:", *choices)
            return faults
        for result in self._report.results:
            for finding in (each for view in result.views.values() for each in view.findings if each.id == id_):
                if finding.accepted:
                    return []
                why = (
                    f"is {result.verdict}. {_UNACCEPTABLE[result.verdict]}"
                    if result.verdict in _UNACCEPTABLE
                    else "does not fail because of it"
                )
                raise InputError(f"{id_} cannot be accepted: {name_of(result)} {why}.")
        if earlier:
            return earlier._with_id(id_)
        raise InputError(f"The run has no finding with the id {id_[:80]!r}. Copy one from its report, or audit again.")

    def _faults_of(self, result: Result) -> Iterator[_Fault]:
        site = accepted_site_of(result)
        source = self._file.name_of(result.source, result.id)
        bare = Entry(source=source, site=site, kind=str(result.verdict), reason=self._reason, id=absence_id(result.id))
        bare = replace(bare, post=result.id) if self._posts_of[result.source or "", site] > 1 else bare
        if result.verdict in ABSENCES:
            yield from () if result.ok else [_Fault(result, bare)]
            return
        strangers = {each.id for each in faults_in(result, "anonymous")} if "anonymous" in result.views else set()
        of_copies = {each.id for name in result.views if name in COPIES for each in faults_in(result, name)}
        # Two views may show different things at one place, and then each needs its entry.
        seen = (name for name, view in result.views.items() if view.observed)  # An unobserved view proves nothing.
        findings = {(each.id, each.marks): each for name in seen for each in faults_in(result, name)}
        for finding in findings.values() if result.verdict not in _UNACCEPTABLE else ():
            if not finding.marks:
                raise InputError("An earlier release wrote that report. Audit again, and accept from the new one.")
            is_public = (
                result.access is Access.PUBLIC and finding.id in strangers and result.verdict is not Verdict.GATED
            )
            entry = replace(
                bare,
                kind=str(finding.kind),
                quote=shorten(finding.message, _QUOTED_CHARACTERS) if is_public else "",
                id=finding.id,
                marks=finding.marks,
                signed_in=finding.id not in strangers and finding.id not in of_copies,
                with_links=finding.kind in ("broken_link", "broken_card") and self._report.with_links,
            )
            yield from () if finding.kind in NEVER_ACCEPTED else [_Fault(result, entry)]


def _is_blank(result: Result) -> bool:
    """Whether a page answers, and shows next to nothing of a post that it should show."""
    pages = {name: view for name, view in result.views.items() if name not in COPIES}
    views = (view for name, view in pages.items() if view.observed and not is_kept_out(result, name))
    return result.verdict not in ABSENCES and any((view.coverage or 0) < NEXT_TO_NOTHING for view in views)


def _widened(faults: Sequence[_Fault]) -> Iterator[Entry]:
    """Joins the entries for one fault on several posts of a site into one, which covers later posts too."""
    groups: defaultdict[tuple[str, str, str], list[Entry]] = defaultdict(list)
    for entry in (fault.entry for fault in faults):
        shared = {Mark.parse(mark).shared for mark in entry.marks}
        is_one_fault = len(shared) == 1 and entry.kind != "truncated"  # No two posts share a cut.
        groups[entry.site, entry.kind, shared.pop() if is_one_fault else ""].append(entry)
    for (*_, same), entries in groups.items():
        by_post: defaultdict[tuple[str, str, bool], list[Mark]] = defaultdict(list)
        for entry in entries:
            by_post[entry.source, entry.post, entry.signed_in] += map(Mark.parse, entry.marks)
        if same and len({(entry.source, entry.post) for entry in entries}) >= LEAST_POSTS:
            yield replace(min(entries), source=EVERY_POST, post="", marks=shared_marks(by_post.values()))
        else:
            yield from entries


class Update(NamedTuple):
    """How many entries an update has removed, and how many it has narrowed."""

    removed: int
    narrowed: int


def update_file(
    folder: Path, *, added: Sequence[Entry] = (), mended: Sequence[Entry] = (), narrowed: Sequence[Narrowing] = ()
) -> Update:
    """Changes the folder's `accepted.yaml`. Runs that come at once take turns, so that none undoes another."""
    with locked(folder):
        file = AcceptedFile(folder)
        gone, marks = set(map(_key, mended)), defaultdict[object, tuple[str, ...]](tuple)
        for each in narrowed:  # The shards of a run may each have narrowed an entry, for a site of their own.
            marks[_key(each.entry)] += tuple(mark for mark in each.marks if mark not in marks[_key(each.entry)])
        removed = dict.fromkeys(entry for entry in file.entries if _key(entry) in gone)
        sharper = {entry: replace(entry, marks=marks[_key(entry)]) for entry in file.entries if _key(entry) in marks}
        if (changed := {**sharper, **removed, **_successors(file.entries, added)}) or added:
            file.write(changed, added)
    return Update(len(removed), len(sharper))


def _key(entry: Entry) -> tuple[object, ...]:
    """Identifies an entry by the fields that stay when the user rewords it."""
    return entry.source, entry.post, entry.site, entry.kind, entry.id, entry.marks


def _successors(known: Sequence[Entry], added: Sequence[Entry]) -> dict[Entry, Entry]:
    """Maps each known entry to the new one that has all its marks, as when its fault has occurred again."""

    def keys_of(entry: Entry) -> list[tuple[str, ...]]:
        return [(entry.source, entry.post, entry.site, entry.kind, mark) for mark in entry.marks or (entry.id,)]

    new = {key: entry for entry in added for key in keys_of(entry)}
    return {entry: new[keys_of(entry)[0]] for entry in known if all(key in new for key in keys_of(entry))}
