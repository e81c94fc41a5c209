"""Decides which findings a publication's `accept` list covers."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from auditor.checks.comparison import Comparison
from auditor.checks.findings import Found
from auditor.checks.truncation import TRUNCATED
from auditor.model.findings import Finding


@dataclass(frozen=True)
class Acceptance:
    accepted: Collection[str]  # Ids and kinds.
    # A stranger is meant to lose the rest of a restricted post, and `accept` must not make that view look whole.
    tests_a_wall: bool = False

    def covers(self, found: Found) -> bool:
        kind = found.finding.kind
        if self.tests_a_wall and kind is TRUNCATED:
            return False
        by_kind = kind in self.accepted and not (self.tests_a_wall and kind.withholds_text)
        by_former_ids = bool(found.former_ids) and all(each in self.accepted for each in found.former_ids)
        return by_kind or by_former_ids or found.finding.id in self.accepted

    def findings_of(self, comparison: Comparison) -> tuple[Finding, ...]:
        return tuple(replace(each.finding, accepted=self.covers(each)) for each in comparison.found)

    def still_awaited(self, comparison: Comparison) -> list[Found]:
        """The errors that are worth waiting on. With none, the post counts as whole."""
        return [each for each in comparison.awaited if not self.covers(each)]
