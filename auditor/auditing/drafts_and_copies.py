"""Adds to a publication's views what no single page shows: a second copy, a draft that is live, a move."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import PurePath

from auditor.auditing.acceptance import Acceptance
from auditor.calendar.due import draft_mark, held_back_as
from auditor.calendar.projects.registry import project_of
from auditor.checks.access.live_posts import DRAFT_IS_LIVE, DUPLICATE_POST
from auditor.checks.access.unpublished import UNPUBLISHED
from auditor.checks.engine.findings import LocatedFinding
from auditor.checks.engine.ids import digest, ids_of
from auditor.checks.engine.loss import whole_post_loss
from auditor.model.accepted import Mark
from auditor.model.document import Location
from auditor.model.findings import Finding, Kind, Severity
from auditor.model.publication import Publication
from auditor.model.results import State, Verdict, View
from auditor.urls import host_key, page_key

_NAMED_COPIES = 5
_LEAST_OF_A_POST = 0.15  # A page that says "not found" with status 200 shares a few words with any post.


def with_standing(
    views: dict[str, View], publication: Publication, front_matter: Mapping[str, str], *, is_preview: bool = False
) -> dict[str, View]:
    views = {name: _with_standing(view, publication, front_matter) for name, view in views.items()}
    if is_live(views) and held_back_as(publication, front_matter):
        findings = _live_draft(publication, front_matter, is_preview)
        views["anonymous"] = replace(views["anonymous"], findings=(*findings, *views["anonymous"].findings))
    return views


def with_missing_wall(views: dict[str, View], publication: Publication, why_expected: str) -> dict[str, View]:
    """Says why it is a fault if strangers get no page. If the author still gets one, the post is unpublished."""
    stranger, author = views.get("anonymous"), views.get("signed_in")
    if not stranger or stranger.state is not State.ABSENT:
        return views
    if not author or author.state is not State.WHOLE:
        note = f"Strangers should meet a wall here, since {why_expected}."
        return views | {"anonymous": replace(stranger, notes=(*stranger.notes, note))}
    message = f"Strangers get no page, so the post is a draft or private. They should meet a wall, since {why_expected}"
    return views | {"anonymous": replace(stranger, findings=tuple(_findings(UNPUBLISHED, message, publication)))}


def is_live(views: Mapping[str, View]) -> bool:
    """Whether a stranger can read the post."""
    view = views.get("anonymous")
    return view is not None and view.state in (State.WHOLE, State.SHORT) and (view.coverage or 0) >= _LEAST_OF_A_POST


def verdict_with_copies(verdict: Verdict, views: dict[str, View]) -> Verdict:
    """Fails a post that has a second copy, is a live draft or is unpublished, even if each view would pass."""
    findings = (finding for view in views.values() for finding in view.findings)
    kinds = (DUPLICATE_POST, DRAFT_IS_LIVE, UNPUBLISHED)
    is_at_fault = any(finding.kind in kinds and finding.counts_as(Severity.ERROR) for finding in findings)
    return Verdict.INCOMPLETE if is_at_fault and verdict in (Verdict.COMPLETE, Verdict.WITHHELD) else verdict


def _with_standing(view: View, publication: Publication, front_matter: Mapping[str, str]) -> View:
    if not view.observed:
        return view
    mark = draft_mark(front_matter, PurePath(publication.source or ""))
    notes = (*view.notes, *publication.notes)
    if view.state is State.ABSENT:
        return replace(view, notes=(*notes, f"The source {mark}, which may be why.") if mark else notes)
    return replace(view, notes=notes, findings=(*_duplicates(publication), *view.findings))


def _live_draft(publication: Publication, front_matter: Mapping[str, str], is_preview: bool) -> list[Finding]:
    mark = draft_mark(front_matter, PurePath(publication.source or ""))
    said = f"The source {mark}" if mark else "Its date is in the future"
    project = project_of(publication.path)
    is_meant = is_preview or (project and project.previews_draft_at(publication.url))
    kind = DRAFT_IS_LIVE.varied(severity=Severity.WARNING) if is_meant else DRAFT_IS_LIVE
    return _findings(kind, f"{said}, and strangers can read the post", publication, shown="draft" if mark else "future")


def _duplicates(publication: Publication) -> Iterator[Finding]:
    if copies := publication.copies:
        count = "a second live copy" if len(copies) == 1 else f"{len(copies)} further live copies"
        message = f"The site has {count}, at {' and '.join(copies[:_NAMED_COPIES])}"
        paths = " ".join(sorted(page_key(copy).removeprefix(host_key(copy)) for copy in copies))
        yield from _findings(DUPLICATE_POST, message, publication, len(copies), paths)


def _findings(kind: Kind, message: str, publication: Publication, size: int = 1, shown: str = "") -> list[Finding]:
    """One, unless its kind is off. `shown` tells it from another fault of its kind."""
    loss = whole_post_loss(kind, message, publication.id)
    [id_] = ids_of([loss], ())
    finding = Finding(
        id=id_,
        kind=kind,
        severity=kind.severity,
        source_line=1,
        end_line=1,
        message=message,
        location=Location(),
        marks=(str(Mark(id_, size, "000", "000", digest("", shown))),),
    )
    return [each.finding for each in Acceptance.of(publication).judged([LocatedFinding(finding, loss)])]
