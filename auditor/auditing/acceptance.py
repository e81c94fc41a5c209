"""Decides which findings a publication's `accept` list covers."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from auditor.checks.comparison import Comparison
from auditor.checks.findings import Found
from auditor.checks.free_part import FreePart
from auditor.checks.truncation import TRUNCATED
from auditor.model.findings import Finding


@dataclass(frozen=True)
class Acceptance:
    accepted: Collection[str]  # Ids and kinds.
    # A stranger is meant to lose the rest of a restricted post, and `accept` must not make that view look whole.
    tests_a_wall: bool = False

    def covers(self, found: Found) -> bool:
        kind = found.finding.kind
        may_be_the_wall = self.tests_a_wall and kind.withholds_text and not found.finding.in_free_part
        if self.tests_a_wall and kind is TRUNCATED:
            return False
        by_kind = kind in self.accepted and not may_be_the_wall
        by_former_ids = bool(found.former_ids) and all(each in self.accepted for each in found.former_ids)
        return by_kind or by_former_ids or found.finding.id in self.accepted

    def findings_of(self, comparison: Comparison) -> tuple[Finding, ...]:
        found = _with_free_part(comparison) if self.tests_a_wall else comparison.found
        return tuple(replace(each.finding, accepted=self.covers(each)) for each in found)

    def still_awaited(self, comparison: Comparison) -> list[Found]:
        """The errors that are worth waiting on. With none, the post counts as whole."""
        return [each for each in comparison.awaited if not self.covers(each)]


def _with_free_part(comparison: Comparison) -> list[Found]:
    by_id = {each.finding.id: each for each in comparison.found}
    for each in FreePart(comparison.post).faults_in(comparison):
        by_id[each.finding.id] = each._replace(finding=replace(each.finding, in_free_part=True))
    return sorted(by_id.values(), key=lambda each: each.finding.source_line)
