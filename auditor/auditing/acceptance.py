"""Applies a post's `accept`, the entries of `accepted.yaml` and the calendar's `severity` to its findings."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from auditor.checks.access.free_part import FreePart
from auditor.checks.engine.check import Check
from auditor.checks.engine.comparison import Comparison
from auditor.checks.engine.findings import LocatedFinding
from auditor.checks.engine.ids import absence_id
from auditor.checks.text.words import TRUNCATED
from auditor.model.accepted import ABSENCES, EVERY_POST, Entry, cover
from auditor.model.findings import OFF, Finding, Severity
from auditor.model.publication import Access, Publication


@dataclass(frozen=True)
class Acceptance:
    accepted: Collection[str | Entry]  # Ids, kinds and entries.
    # A stranger is meant to lose the rest of a restricted post, and `accept` must not make that view look whole.
    is_anonymous_view_of_restricted_post: bool = False
    severity: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, publication: Publication, *, is_stranger: bool = False) -> "Acceptance":
        meets_wall = is_stranger and publication.access is Access.RESTRICTED
        return cls((*publication.accept, *publication.known), meets_wall, dict(publication.severity))

    def findings_of(self, comparison: Comparison) -> tuple[Finding, ...]:
        found = _with_free_part(comparison) if self.is_anonymous_view_of_restricted_post else comparison.found
        return tuple(each.finding for each in self.judged(found, comparison))

    def still_awaited(self, comparison: Comparison) -> list[LocatedFinding]:
        """Lists the errors that are worth waiting on. With none, the post counts as whole."""
        return [each for each in self.judged(comparison.awaited, comparison) if each.finding.counts_as(Severity.ERROR)]

    def minds(self, check: Check, comparison: Comparison) -> bool:
        """Tells whether a check has found anything that is not accepted."""
        losses = comparison.differences_of(check).counted
        judged = self.judged(comparison.found, comparison) if losses else []
        return any(each.loss in losses and not each.finding.accepted for each in judged)

    def judged(self, found: Sequence[LocatedFinding], comparison: Comparison | None = None) -> list[LocatedFinding]:
        """Gives each finding its severity, marks the accepted ones, and drops those whose kind is `off`."""
        entries = [each for each in self.accepted if isinstance(each, Entry)]
        findings = [each.finding for each in found]
        by_all = cover(entries, findings).uncovered
        by_own = cover((each for each in entries if each.source != EVERY_POST), findings).uncovered
        judged = []
        for each, left_by_all, left_by_own in zip(found, by_all, by_own, strict=True):
            takes_kinds = self._takes_kinds(each.finding, comparison)
            left = left_by_all if takes_kinds else left_by_own
            level = self.severity.get(each.finding.kind) if takes_kinds else None
            if level == OFF:
                continue
            if level:
                each = each._replace(finding=replace(each.finding, severity=Severity(level)))
            if self.is_anonymous_view_of_restricted_post and each.finding.kind is TRUNCATED:
                judged.append(each)
            elif not left or self._has_id_of(each) or (takes_kinds and each.finding.kind in self.accepted):
                judged.append(each._replace(finding=replace(each.finding, accepted=True)))
            else:
                judged.append(_moved_to_what_is_new(each, left))
        return judged

    def _takes_kinds(self, finding: Finding, comparison: Comparison | None) -> bool:
        """Tells whether accepting a whole kind covers this finding. It never covers a paywall or a blank page."""
        may_be_the_wall = self.is_anonymous_view_of_restricted_post and not finding.in_free_part
        is_blank = comparison is not None and comparison.shows_next_to_nothing
        return not finding.kind.withholds_text or not (may_be_the_wall or is_blank)

    def _has_id_of(self, found: LocatedFinding) -> bool:
        by_former_ids = bool(found.former_ids) and all(each in self.accepted for each in found.former_ids)
        return by_former_ids or found.finding.id in self.accepted


def accepts_absence(publication: Publication) -> bool:
    """Whether the post may be `gone` or `not_published`."""
    names = {*publication.accept, *(entry.kind for entry in publication.known)}
    return not names.isdisjoint((*ABSENCES, absence_id(publication.id)))


def _moved_to_what_is_new(found: LocatedFinding, uncovered: list[int]) -> LocatedFinding:
    """Moves a finding that stands for several occurrences to the first one that is not accepted."""
    if len(uncovered) == len(found.finding.marks):
        return found
    part, whole = found.parts[uncovered[0]], found.finding
    message = part.message + (f" (the first of {len(uncovered)} that are new)" if uncovered[1:] else "")
    finding = replace(
        part, message=message, severity=whole.severity, marks=whole.marks, in_free_part=whole.in_free_part
    )
    return found._replace(finding=finding, loss=found.loss.parts[uncovered[0]])


def _with_free_part(comparison: Comparison) -> list[LocatedFinding]:
    by_id = {each.finding.id: each for each in comparison.found}
    for each in FreePart(comparison.post).faults_in(comparison):
        by_id[each.finding.id] = each._replace(finding=replace(each.finding, in_free_part=True))
    return sorted(by_id.values(), key=lambda each: each.finding.source_line)
