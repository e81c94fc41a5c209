"""Decides which findings a publication's `accept` list covers."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from auditor.checks.access.free_part import FreePart
from auditor.checks.engine.comparison import Comparison
from auditor.checks.engine.findings import LocatedFinding
from auditor.checks.text.truncation import TRUNCATED
from auditor.model.findings import Finding


@dataclass(frozen=True)
class Acceptance:
    accepted: Collection[str]  # Ids and kinds.
    # A stranger is meant to lose the rest of a restricted post, and `accept` must not make that view look whole.
    is_anonymous_view_of_restricted_post: bool = False

    def covers(self, found: LocatedFinding) -> bool:
        kind = found.finding.kind
        may_be_the_wall = (
            self.is_anonymous_view_of_restricted_post and kind.withholds_text and not found.finding.in_free_part
        )
        if self.is_anonymous_view_of_restricted_post and kind is TRUNCATED:
            return False
        by_kind = kind in self.accepted and not may_be_the_wall
        by_former_ids = bool(found.former_ids) and all(each in self.accepted for each in found.former_ids)
        return by_kind or by_former_ids or found.finding.id in self.accepted

    def findings_of(self, comparison: Comparison) -> tuple[Finding, ...]:
        found = _with_free_part(comparison) if self.is_anonymous_view_of_restricted_post else comparison.found
        return tuple(replace(each.finding, accepted=self.covers(each)) for each in found)

    def still_awaited(self, comparison: Comparison) -> list[LocatedFinding]:
        """The errors that are worth waiting on. With none, the post counts as whole."""
        return [each for each in comparison.awaited if not self.covers(each)]


def _with_free_part(comparison: Comparison) -> list[LocatedFinding]:
    by_id = {each.finding.id: each for each in comparison.found}
    for each in FreePart(comparison.post).faults_in(comparison):
        by_id[each.finding.id] = each._replace(finding=replace(each.finding, in_free_part=True))
    return sorted(by_id.values(), key=lambda each: each.finding.source_line)
