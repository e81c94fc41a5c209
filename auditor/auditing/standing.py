"""Finds the faults of a post as a whole: a second copy, a draft that is live, or a paid post that is not out."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import PurePath

from auditor.auditing.acceptance import Acceptance
from auditor.calendar.due import draft_mark, held_back_as
from auditor.checks.access.audience import DRAFT_IS_LIVE, DUPLICATE_POST, UNPUBLISHED
from auditor.checks.engine.check import whole_post_loss
from auditor.checks.engine.findings import LocatedFinding
from auditor.checks.engine.ids import digest, ids_of
from auditor.generators.registry import project_of
from auditor.model.accepted import Mark
from auditor.model.document import Location
from auditor.model.findings import Finding, Kind, Severity
from auditor.model.publication import Publication
from auditor.model.results import COPIES, State, Verdict, View
from auditor.urls import host_key, page_key

_NAMED_COPIES = 5
_LEAST_OF_A_POST = 0.15  # A page that says "not found" with status 200 shares a few words with any post.


def with_standing(
    views: dict[str, View], publication: Publication, front_matter: Mapping[str, str], *, is_preview: bool = False
) -> dict[str, View]:
    """Adds the findings for a duplicate and for a live draft, and the search's notes, to the views."""
    pages = {name: view for name, view in views.items() if name not in COPIES}
    views = views | {name: _view_with_standing(view, publication, front_matter) for name, view in pages.items()}
    if (name := _live_view(views)) and held_back_as(publication, front_matter):
        findings = _live_draft(publication, front_matter, is_preview, name)
        views[name] = replace(views[name], findings=(*findings, *views[name].findings))
    return views


def with_missing_wall(views: dict[str, View], publication: Publication, why_expected: str) -> dict[str, View]:
    """Says why it is a fault if strangers get no page. If the author still gets one, the post is unpublished."""
    stranger, author = views.get("anonymous"), views.get("signed_in")
    if not stranger or stranger.state is not State.ABSENT:
        return views
    if not author or author.state is not State.WHOLE:
        note = f"Strangers should meet a paywall here, since {why_expected}."
        return views | {"anonymous": replace(stranger, notes=(*stranger.notes, note))}
    message = (
        f"Strangers get no page, so the post is a draft or private. They should meet a paywall, since {why_expected}"
    )
    return views | {
        "anonymous": replace(stranger, findings=tuple(whole_post_findings(UNPUBLISHED, message, publication)))
    }


def is_live(views: Mapping[str, View]) -> bool:
    """Whether a stranger can read the post, on its page or in a copy."""
    return _live_view(views) is not None


def _live_view(views: Mapping[str, View]) -> str | None:
    def has_post(view: View) -> bool:
        is_enough = view.state in (State.WHOLE, State.SHORT) and (view.coverage or 0) >= _LEAST_OF_A_POST
        return is_enough or view.state is State.SUMMARY

    return next((name for name in ("anonymous", *COPIES) if name in views and has_post(views[name])), None)


def verdict_with_standing(verdict: Verdict, views: dict[str, View]) -> Verdict:
    """Fails a post that has a second copy, is a live draft or is unpublished, even if each view would pass."""
    findings = (finding for view in views.values() for finding in view.findings)
    kinds = (DUPLICATE_POST, DRAFT_IS_LIVE, UNPUBLISHED)
    is_at_fault = any(finding.kind in kinds and finding.counts_as(Severity.ERROR) for finding in findings)
    return Verdict.INCOMPLETE if is_at_fault and verdict in (Verdict.COMPLETE, Verdict.WITHHELD) else verdict


def _view_with_standing(view: View, publication: Publication, front_matter: Mapping[str, str]) -> View:
    if not view.observed:
        return view
    mark = draft_mark(front_matter, PurePath(publication.source or ""))
    notes = (*view.notes, *publication.notes)
    if view.state is State.ABSENT:
        return replace(view, notes=(*notes, f"The source {mark}, which may be why.") if mark else notes)
    return replace(view, notes=notes, findings=(*_duplicates(publication), *view.findings))


def _live_draft(
    publication: Publication, front_matter: Mapping[str, str], is_preview: bool, view: str
) -> list[Finding]:
    mark = draft_mark(front_matter, PurePath(publication.source or ""))
    said = f"The source {mark}" if mark else "Its date is in the future"
    project = project_of(publication.path)
    is_meant = is_preview or (project and project.previews_draft_at(publication.url))
    kind = DRAFT_IS_LIVE.varied(severity=Severity.WARNING) if is_meant else DRAFT_IS_LIVE
    where = f" in the {COPIES[view]}" if view in COPIES else ""
    return whole_post_findings(
        kind, f"{said}, and strangers can read the post{where}", publication, shown="draft" if mark else "future"
    )


def _duplicates(publication: Publication) -> Iterator[Finding]:
    if copies := publication.copies:
        count = "a second live copy" if len(copies) == 1 else f"{len(copies)} further live copies"
        message = f"The site has {count}, at {' and '.join(copies[:_NAMED_COPIES])}"
        paths = " ".join(sorted(page_key(copy).removeprefix(host_key(copy)) for copy in copies))
        yield from whole_post_findings(DUPLICATE_POST, message, publication, len(copies), paths)


def whole_post_findings(
    kind: Kind, message: str, publication: Publication, size: int = 1, shown: str = ""
) -> list[Finding]:
    """Makes one finding about the whole post, unless its kind is off. `shown` tells it from others of its kind."""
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
