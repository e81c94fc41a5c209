"""Judges a copy by the same comparison as a page, and says what the copies mean for the post's verdict."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property

from auditor.align.post import AlignedPost
from auditor.auditing.acceptance import Acceptance
from auditor.checks import copies
from auditor.checks.engine.check import Check, Differences
from auditor.checks.engine.comparison import Comparison
from auditor.checks.engine.findings import LocatedFinding
from auditor.checks.engine.ids import digest
from auditor.checks.engine.registry import CHECKS
from auditor.model.accepted import Mark
from auditor.model.faults import TEASER_SHARE
from auditor.model.findings import Finding, Severity
from auditor.model.publication import Access, Publication, Via
from auditor.model.results import COPIES, State, Verdict, View, unobserved_view
from auditor.model.snapshot import Copy, FetchFailure, OtherEntries, Reason

OUTDATED = "The feed's entry predates the post's last edit, so its faults are warnings. --wait waits for a new one."
_NO_PAGE_SEEN = "No page was seen: the post was judged by its feed entry alone."
_ONLY_A_SUMMARY = FetchFailure(
    Reason.POST_NOT_LOCATED, "The feed has only a summary of the post, and no page was seen. Use --via browser."
)


class CopyComparison(Comparison):
    """Keeps the differences that matter in a copy, and names the copy in each that the page does not share."""

    def __init__(self, post: AlignedPost, copy: Copy, on_page: Iterable[Finding] = ()) -> None:
        super().__init__(post)
        self.copy = copy
        self._on_page = {each.id: each for each in on_page}

    def differences_of(self, check: Check) -> Differences:
        if check is copies.CHECK:
            return super().differences_of(check)
        if self.post.expected.access is Access.RESTRICTED or not any(map(copies.counts_in_a_feed, check.kinds)):
            return Differences()
        found = super().differences_of(check)
        kept = Differences(excused=list(found.excused))
        for loss in found.counted:
            if copies.counts_in_a_feed(loss.kind) and not copies.is_title_left_out(loss, self.post):
                kept.counted.append(loss)
            else:
                kept.excused.append((copies.NOT_KEPT_IN_FEEDS, loss))
        return kept

    @cached_property
    def found(self) -> list[LocatedFinding]:
        return [each._replace(finding=self._named(each.finding), parts=self._parts(each)) for each in self._run(CHECKS)]

    @cached_property
    def is_summary(self) -> bool:
        post, copy = self.post, self.copy
        if post.expected.access is Access.RESTRICTED:
            return copies.stops_early(post)
        if copy.is_summary_field and (copy.is_plain or (copy.others is OtherEntries.SUMMARIES and self.found)):
            return True
        if copies.stops_early(post) or any(each.finding.kind == "truncated" for each in self.found):
            return copies.is_meant_as_summary(post, copy)
        return copy.is_summary_field and self.coverage < TEASER_SHARE

    def _parts(self, found: LocatedFinding) -> tuple[Finding, ...]:
        return tuple(map(self._named, found.parts))

    def _named(self, finding: Finding) -> Finding:
        """Gives a fault that only the copy has its own id, so that accepting it never covers one on the page."""
        if shared := self._on_page.get(finding.id):
            return replace(finding, marks=shared.marks) if len(shared.marks) == len(finding.marks) else finding
        name, is_warning = self.copy.name, self.copy.is_outdated and finding.kind != copies.PAID_TEXT_LEAKED
        marks = map(Mark.parse, finding.marks)
        return replace(
            finding,
            id=digest(name, finding.id),
            kind=finding.kind.varied(mended_by_republishing=False),  # The page is sound, so the post itself is.
            severity=Severity.WARNING if is_warning else finding.severity,
            message=f"In the {COPIES[name]}: {finding.message.replace(' is on the page.', ' is there.', 1)}",
            marks=tuple(
                str(each._replace(fault=digest(name, each.fault), habit=each.habit and digest(name, each.habit)))
                for each in marks
            ),
        )


def assess_copy(comparison: CopyComparison, publication: Publication) -> View:
    is_alone, is_public = publication.via is Via.FEED, publication.access is Access.PUBLIC
    if comparison.is_summary and is_public:
        return unobserved_view(_ONLY_A_SUMMARY) if is_alone else View(state=State.SUMMARY, coverage=comparison.coverage)
    findings = Acceptance.of(publication).findings_of(comparison)
    state = State.SUMMARY if comparison.is_summary else State.WHOLE
    is_outdated = comparison.copy.is_outdated and is_public and not all(each.accepted for each in findings)
    is_short = is_public and any(each.counts_as(Severity.ERROR) for each in findings)
    return View(
        state=State.SHORT if is_short else state,
        coverage=comparison.coverage,
        code_blocks=comparison.code_blocks,
        text_sha256=comparison.text_sha256,
        notes=(_NO_PAGE_SEEN,) * is_alone + (OUTDATED,) * is_outdated,
        findings=findings,
    )


def verdict_with_copies(verdict: Verdict, views: Mapping[str, View]) -> Verdict:
    """Returns the verdict of the post's pages, unless a copy calls for a worse one."""
    seen = [view for name, view in views.items() if name in COPIES]
    errors = {each.kind for view in seen for each in view.findings if each.counts_as(Severity.ERROR)}
    passes = verdict in (Verdict.COMPLETE, Verdict.WITHHELD)
    if copies.PAID_TEXT_LEAKED in errors:
        return Verdict.EXPOSED
    if errors and (passes or verdict is Verdict.UNOBSERVED or (verdict is Verdict.GONE and "draft_is_live" in errors)):
        return Verdict.INCOMPLETE
    return Verdict.UNOBSERVED if passes and not all(view.observed for view in seen) else verdict
