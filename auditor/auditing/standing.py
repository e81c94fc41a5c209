"""Adds to a publication's views what no single page shows: a second copy, a draft that is live, a move."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import PurePath

from auditor.calendar.standing import draft_mark, held_back_as
from auditor.checks.access.live_posts import DRAFT_IS_LIVE, DUPLICATE_POST
from auditor.checks.engine.ids import ids_of
from auditor.checks.engine.loss import whole_post_loss
from auditor.model.findings import Finding, Kind, Severity
from auditor.model.location import Location
from auditor.model.publication import Publication
from auditor.model.results import State, Verdict, View

_NAMED_COPIES = 5


def with_standing(views: dict[str, View], publication: Publication, front_matter: Mapping[str, str]) -> dict[str, View]:
    return {name: _with_standing(view, name == "anonymous", publication, front_matter) for name, view in views.items()}


def verdict_with_copies(verdict: Verdict, views: dict[str, View]) -> Verdict:
    """A second copy fails a post that would pass, though each view of the first is as it should be."""
    findings = (finding for view in views.values() for finding in view.findings)
    has_copy = any(finding.kind is DUPLICATE_POST and finding.counts_as(Severity.ERROR) for finding in findings)
    return Verdict.INCOMPLETE if has_copy and verdict in (Verdict.COMPLETE, Verdict.WITHHELD) else verdict


def _with_standing(view: View, is_stranger: bool, publication: Publication, front_matter: Mapping[str, str]) -> View:
    if not view.observed:
        return view
    mark = draft_mark(front_matter, PurePath(publication.source or ""))
    notes = (*view.notes, *publication.notes)
    if view.state is State.ABSENT:
        return replace(view, notes=(*notes, f"The source {mark}, which may be why.") if mark else notes)
    findings = list(_duplicates(publication))
    if is_stranger and view.state is not State.WALL and view.coverage and held_back_as(publication, front_matter):
        message = f"The source {mark or 'is dated in the future'}, and strangers can read the post"
        findings.append(_finding(DRAFT_IS_LIVE, message, publication))
    return replace(view, notes=notes, findings=(*findings, *view.findings))


def _duplicates(publication: Publication) -> Iterator[Finding]:
    if copies := publication.copies:
        count = "a second live copy" if len(copies) == 1 else f"{len(copies)} further live copies"
        message = f"The site has {count}, at {' and '.join(copies[:_NAMED_COPIES])}"
        yield _finding(DUPLICATE_POST, message, publication)


def _finding(kind: Kind, message: str, publication: Publication) -> Finding:
    [id_] = ids_of([whole_post_loss(kind, message, publication.id)], ())
    is_accepted = not publication.accept.isdisjoint({kind, id_})
    return Finding(
        id=id_,
        kind=kind,
        severity=kind.severity,
        accepted=is_accepted,
        source_line=1,
        end_line=1,
        message=message,
        location=Location(),
    )
