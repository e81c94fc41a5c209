"""Turns the pages that were read of one post into its views and its verdict, for an audit and for a replay."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache

from auditor.align.post import Expected, align
from auditor.auditing.acceptance import Acceptance, accepts_absence
from auditor.auditing.copies.judging import CopyComparison, assess_copy, verdict_with_copies
from auditor.auditing.evidence import evidence_for
from auditor.auditing.reading.load_failures import Conclusion
from auditor.auditing.standing import verdict_with_standing, with_missing_wall, with_standing
from auditor.auditing.verdict import assess, decide, is_ok
from auditor.checks.access.audience import says_private, says_walled
from auditor.checks.earlier.remembering import page_to_keep
from auditor.checks.engine.check import quote
from auditor.checks.engine.comparison import Comparison
from auditor.checks.structure.raw_markup import RAW_MARKUP
from auditor.fetch.secrets import scrub_address
from auditor.generators.registry import project_of
from auditor.history.stale_pages import hash_blocks
from auditor.markup.parser import parse_html
from auditor.model.document import Document
from auditor.model.evidence import RecordedPost, RecordedView
from auditor.model.findings import Excused, Severity
from auditor.model.publication import Access, Publication, Via
from auditor.model.results import Result, State, Verdict, View, with_causes
from auditor.model.settings import Settings
from auditor.model.snapshot import Sign, Snapshot
from auditor.model.syntax import UNREAD_INCLUDE
from auditor.platform_files import Platform
from auditor.sources.source import Source


class Judge:
    def __init__(
        self, publication: Publication, source: Source, platforms: Mapping[str, Platform], settings: Settings
    ) -> None:
        self.publication, self.source = publication, source
        self._platforms, self._settings = platforms, settings
        self._expected_on = cache(self._expected)
        self._has_evidence = False  # Once one view has evidence, the next gets some too, to be shown beside it.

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
        """Says why strangers should meet a paywall. If nothing says so, a restricted post may answer 404."""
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
            views = with_missing_wall(views, publication, why)
        verdict = decide(views.get("signed_in"), views.get("anonymous"), publication.access, expects_wall=bool(why))
        if publication.via is Via.FEED and views["feed"].observed:
            verdict = Verdict.COMPLETE if publication.access is Access.PUBLIC else Verdict.WITHHELD
        verdict = verdict_with_copies(verdict_with_standing(verdict, views), views)
        ok = is_ok(verdict, list(views.values()), strict=self._settings.strict)
        ok = ok or (verdict is Verdict.GONE and accepts_absence(publication))
        return with_causes(replace(result, views=views, verdict=verdict, ok=ok), *self._causes(views))

    def _causes(self, views: Mapping[str, View]) -> Iterator[str]:
        """Yields the causes that the project's own files show: an extension is off, or an include is missing."""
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
