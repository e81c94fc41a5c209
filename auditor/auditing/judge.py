"""Says what the pages that were read of one post amount to. An audit and its replay both go through here."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache
from pathlib import PurePath

from auditor.align.post import Expected, align
from auditor.auditing.acceptance import Acceptance, accepts_absence
from auditor.auditing.copies.judging import CopyComparison, assess_copy, verdict_with_copies
from auditor.auditing.evidence import evidence_for
from auditor.auditing.reading.load_failures import Conclusion
from auditor.auditing.verdict import assess, decide, is_ok
from auditor.calendar.due import draft_mark, held_back_as
from auditor.checks.access.standing import DRAFT_IS_LIVE, DUPLICATE_POST, UNPUBLISHED, says_private, says_walled
from auditor.checks.earlier.remembering import page_to_keep
from auditor.checks.engine.check import quote, whole_post_loss
from auditor.checks.engine.comparison import Comparison
from auditor.checks.engine.findings import LocatedFinding
from auditor.checks.engine.ids import digest, ids_of
from auditor.checks.structure.raw_markup import RAW_MARKUP
from auditor.fetch.secrets import scrub_address
from auditor.generators.registry import project_of
from auditor.history.stale_pages import hash_blocks
from auditor.markers import Platform
from auditor.markup.parser import parse_html
from auditor.model.accepted import Mark
from auditor.model.document import Document, Location
from auditor.model.evidence import RecordedPost, RecordedView
from auditor.model.findings import Excused, Finding, Kind, Severity
from auditor.model.publication import Access, Publication, Via
from auditor.model.results import COPIES, Result, State, Verdict, View, with_causes
from auditor.model.settings import Settings
from auditor.model.snapshot import Sign, Snapshot
from auditor.model.syntax import UNREAD_INCLUDE
from auditor.sources.source import Source
from auditor.urls import host_key, page_key

_NAMED_COPIES = 5
_LEAST_OF_A_POST = 0.15  # A page that says "not found" with status 200 shares a few words with any post.


class Judge:
    def __init__(
        self, publication: Publication, source: Source, platforms: Mapping[str, Platform], settings: Settings
    ) -> None:
        self.publication, self.source = publication, source
        self._platforms, self._settings = platforms, settings
        self._expected_on = cache(self._expected)
        self._has_evidence = False  # Once one view has, the next is shown beside it.

    def expected_of(self, snapshot: Snapshot) -> Expected:
        generator = snapshot.document.metadata.generator
        return self._expected_on(snapshot.platform, generator, has_title=Sign.UNTITLED not in snapshot.signs)

    def view(self, conclusion: Conclusion, *, is_stranger: bool) -> View:
        comparison, acceptance = conclusion.comparison, Acceptance.of(self.publication, is_stranger=is_stranger)
        view = assess(comparison, acceptance, is_stranger=is_stranger)
        if not view.observed:
            return view
        view = replace(
            view,
            final_url=scrub_address(comparison.post.snapshot.final_url, self.publication.url),
            notes=(*view.notes, *conclusion.notes),
            direction=_direction_of(comparison),
            excused=_excused(comparison) if self._settings.explains else None,
            _block_hashes=hash_blocks(comparison.post),
            _page_to_keep=page_to_keep(comparison) if self._settings.keeps_pages and comparison.coverage else None,
        )
        if not self._settings.keeps_evidence:
            return view
        is_wanted = self._has_evidence or acceptance.is_anonymous_view_of_restricted_post
        evidence = evidence_for(view, comparison, conclusion.screenshot, is_wanted=is_wanted)
        self._has_evidence = evidence is not None
        return replace(view, _evidence=evidence)

    def copy_view(self, snapshot: Snapshot, page: View | None) -> tuple[View, RecordedView | None]:
        """Judges a copy, and records it if the run is recorded. `page` is the stranger's view."""
        assert snapshot.copy
        post = align(self.expected_of(snapshot), snapshot)
        comparison = CopyComparison(post, snapshot.copy, page.findings if page else ())
        view = assess_copy(comparison, self.publication)
        if view.observed:
            view = replace(view, status=snapshot.status, final_url=scrub_address(snapshot.copy.address, ""))
        if view.state in (State.WHOLE, State.SHORT) and self._settings.explains:
            view = replace(view, excused=_excused(comparison))
        if view.findings and self._settings.keeps_evidence:
            view = replace(view, _evidence=evidence_for(view, comparison, None, is_wanted=False))
        return view, self.record(Conclusion(comparison)) if self._settings.records else None

    def why_wall_is_expected(self) -> str | None:
        """Why strangers should get a page with a wall. With no reason, a restricted post may answer them with a 404."""
        publication, front_matter = self.publication, self.source.front_matter
        if publication.access is Access.PUBLIC:
            return None
        if says_walled(front_matter, self.source.document()):
            return "the source says that the post is for members"
        return "they met one in an earlier run" if publication.had_wall and not says_private(front_matter) else None

    def concluded(self, result: Result) -> Result:
        """Returns the result with the verdict that its views give."""
        publication = self.publication
        views = with_standing(result.views, publication, self.source.front_matter, is_preview=self._settings.is_preview)
        if why := self.why_wall_is_expected():
            views = _with_missing_wall(views, publication, why)
        verdict = decide(views.get("signed_in"), views.get("anonymous"), publication.access, expects_wall=bool(why))
        if publication.via is Via.FEED and views["feed"].observed:
            verdict = Verdict.COMPLETE if publication.access is Access.PUBLIC else Verdict.WITHHELD
        verdict = verdict_with_copies(_verdict_with_standing(verdict, views), views)
        ok = is_ok(verdict, list(views.values()), strict=self._settings.strict)
        ok = ok or (verdict is Verdict.GONE and accepts_absence(publication))
        return with_causes(replace(result, views=views, verdict=verdict, ok=ok), *self._causes(views))

    def _causes(self, views: Mapping[str, View]) -> Iterator[str]:
        """Yields what the project itself shows of why a post fails: an extension is off, or an include is not there."""
        errors = [each for view in views.values() for each in view.findings if each.counts_as(Severity.ERROR)]
        raw = [each.page_text for each in errors if each.kind == RAW_MARKUP and each.page_text]
        if raw and (project := project_of(self.publication.path)):
            yield from filter(None, map(project.why_shown_raw, raw))
        lines = {each.source_line for each in errors if each.kind.startswith("missing_")}
        for block in self.source.document().blocks if lines else ():
            for span in block.spans:
                if span.rule == UNREAD_INCLUDE and block.line_at(span.start) in lines | {line + 1 for line in lines}:
                    yield f"What {quote(span.target)} includes was not found in the project."

    def record(self, conclusion: Conclusion) -> RecordedView:
        """Records a view. It keeps the capture in place of its blocks, unless those come from several captures."""
        snapshot = conclusion.comparison.post.snapshot
        document, platform = snapshot.document, self._platforms[snapshot.platform]
        is_one_capture = bool(document.html) and parse_html(document.html).blocks == document.blocks
        kept = Document(title=document.title) if is_one_capture else replace(document, html="")
        return RecordedView(
            snapshot=replace(snapshot, document=kept),
            html=document.html if is_one_capture else None,
            renders_markdown=platform.markdown,
            unrendered=platform.unrendered,
            unverified=tuple(sorted(conclusion.comparison.unverified)),
            notes=conclusion.notes,
            screenshot=conclusion.screenshot,
        )

    def record_post(self, views: dict[str, RecordedView]) -> RecordedPost:
        path, files = self.source.files()
        publication = replace(self.publication, path=path)
        return RecordedPost(publication=publication, files=files, views=views, is_preview=self._settings.is_preview)

    def recorded_view(self, recorded: RecordedView, *, is_stranger: bool, page: View | None = None) -> View:
        snapshot = recorded.snapshot
        if snapshot.copy:
            return self.copy_view(snapshot, page)[0]
        if recorded.html is not None:
            snapshot = replace(snapshot, document=replace(parse_html(recorded.html), title=snapshot.document.title))
        comparison = Comparison(align(self.expected_of(snapshot), snapshot), recorded.unverified)
        conclusion = Conclusion(comparison, recorded.notes, screenshot=recorded.screenshot)
        return self.view(conclusion, is_stranger=is_stranger)

    def _expected(self, platform_name: str, generator: str, *, has_title: bool) -> Expected:
        source, platform = self.source, self._platforms[platform_name]
        return Expected(
            document=source.document(renders_markdown=platform.markdown, generator=generator),
            title=source.title if has_title else None,
            title_line=source.title_line,
            unrendered=platform.unrendered,
            front_matter=source.front_matter,
            access=self.publication.access,
            shares_page=self.publication.shares_page,
            is_preview=self._settings.is_preview,
        )


def _direction_of(comparison: Comparison) -> str:
    blocks = [block for block in comparison.post.alignment.page.blocks if block.path and not block.is_code]
    return "rtl" if 2 * sum(block.path[-1].is_rtl for block in blocks) > len(blocks) else "ltr"


def _excused(comparison: Comparison) -> tuple[Excused, ...]:
    return tuple(sorted(comparison.excused, key=lambda excused: excused.source_line))


def with_standing(
    views: dict[str, View], publication: Publication, front_matter: Mapping[str, str], *, is_preview: bool = False
) -> dict[str, View]:
    pages = {name: view for name, view in views.items() if name not in COPIES}
    views = views | {name: _view_with_standing(view, publication, front_matter) for name, view in pages.items()}
    if (name := _live_view(views)) and held_back_as(publication, front_matter):
        findings = _live_draft(publication, front_matter, is_preview, name)
        views[name] = replace(views[name], findings=(*findings, *views[name].findings))
    return views


def _with_missing_wall(views: dict[str, View], publication: Publication, why_expected: str) -> dict[str, View]:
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


def _verdict_with_standing(verdict: Verdict, views: dict[str, View]) -> Verdict:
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
