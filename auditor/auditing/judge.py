"""Says what the pages that were read of one post amount to. An audit and its replay both go through here."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache

from auditor.align.post import Expected, align
from auditor.auditing.acceptance import Acceptance, accepts_absence
from auditor.auditing.drafts_and_copies import verdict_with_copies, with_missing_wall, with_standing
from auditor.auditing.evidence import evidence_for
from auditor.auditing.reading.load_failures import Conclusion
from auditor.auditing.verdict import assess, decide, is_ok
from auditor.checks.access.stated_access import says_private, says_walled
from auditor.checks.engine.comparison import Comparison
from auditor.fetch.secrets import scrub_address
from auditor.history.block_hashes import hash_blocks
from auditor.markup.parser import parse_html
from auditor.model.document import Document
from auditor.model.evidence import RecordedPost, RecordedView, Screenshot
from auditor.model.findings import Excused
from auditor.model.publication import Access, Publication
from auditor.model.results import Result, Verdict, View
from auditor.model.settings import Settings
from auditor.model.snapshot import Sign, Snapshot
from auditor.platforms.definition import Platform
from auditor.sources.source import Source


class Judge:
    def __init__(
        self, publication: Publication, source: Source, platforms: Mapping[str, Platform], settings: Settings
    ) -> None:
        self.publication, self.source = publication, source
        self._platforms, self._settings = platforms, settings
        self._expected_on = cache(self._expected)
        self._has_evidence = False  # Once one view has, the next is shown beside it.

    def acceptance(self, *, is_stranger: bool) -> Acceptance:
        return Acceptance.of(self.publication, is_stranger=is_stranger)

    def expected_of(self, snapshot: Snapshot) -> Expected:
        generator = snapshot.document.metadata.generator
        return self._expected_on(snapshot.platform, generator, has_title=Sign.UNTITLED not in snapshot.signs)

    def view(self, conclusion: Conclusion, screenshot: Screenshot | None, *, is_stranger: bool) -> View:
        comparison, acceptance = conclusion.comparison, self.acceptance(is_stranger=is_stranger)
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
        )
        if not self._settings.keeps_evidence:
            return view
        evidence = evidence_for(
            view,
            comparison,
            screenshot,
            is_wanted=self._has_evidence or acceptance.is_anonymous_view_of_restricted_post,
        )
        self._has_evidence = evidence is not None
        return replace(view, _evidence=evidence)

    def why_wall_is_expected(self) -> str | None:
        """Why strangers should get a page with a wall. With no reason, a restricted post may answer them with a 404."""
        publication, front_matter = self.publication, self.source.front_matter
        if publication.access is Access.PUBLIC:
            return None
        if says_walled(front_matter, self.source.document()):
            return "the source says that the post is for members"
        return "they did in an earlier run" if publication.had_wall and not says_private(front_matter) else None

    def concluded(self, result: Result) -> Result:
        """The result with the verdict that its views give."""
        publication = self.publication
        views = with_standing(result.views, publication, self.source.front_matter, is_preview=self._settings.is_preview)
        if why := self.why_wall_is_expected():
            views = with_missing_wall(views, publication, why)
        verdict = decide(views.get("signed_in"), views.get("anonymous"), publication.access, expects_wall=bool(why))
        verdict = verdict_with_copies(verdict, views)
        ok = is_ok(verdict, list(views.values()), strict=self._settings.strict)
        ok = ok or (verdict is Verdict.GONE and accepts_absence(publication))
        return replace(result, views=views, verdict=verdict, ok=ok)

    def record(self, conclusion: Conclusion, screenshot: Screenshot | None) -> RecordedView:
        """The capture is kept in place of its blocks, unless those were joined from several captures."""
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
            screenshot=screenshot,
        )

    def record_post(self, views: dict[str, RecordedView]) -> RecordedPost:
        path, files = self.source.files()
        publication = replace(self.publication, path=path)
        return RecordedPost(publication=publication, files=files, views=views, is_preview=self._settings.is_preview)

    def recorded_view(self, recorded: RecordedView, *, is_stranger: bool) -> View:
        snapshot = recorded.snapshot
        if recorded.html is not None:
            snapshot = replace(snapshot, document=replace(parse_html(recorded.html), title=snapshot.document.title))
        comparison = Comparison(align(self.expected_of(snapshot), snapshot), recorded.unverified)
        return self.view(Conclusion(comparison, recorded.notes), recorded.screenshot, is_stranger=is_stranger)

    def _expected(self, platform_name: str, generator: str, *, has_title: bool) -> Expected:
        source, platform = self.source, self._platforms[platform_name]
        return Expected(
            document=source.document(renders_markdown=platform.markdown, generator=generator),
            title=source.title if has_title else None,
            title_line=source.title_line,
            unrendered=platform.unrendered,
            front_matter=source.front_matter,
            access=self.publication.access,
            is_preview=self._settings.is_preview,
        )


def _direction_of(comparison: Comparison) -> str:
    blocks = [block for block in comparison.post.alignment.page.blocks if block.path and not block.is_code]
    return "rtl" if 2 * sum(block.path[-1].is_rtl for block in blocks) > len(blocks) else "ltr"


def _excused(comparison: Comparison) -> tuple[Excused, ...]:
    return tuple(sorted(comparison.excused, key=lambda excused: excused.source_line))
