"""Runs the checks on an aligned post, and measures how much of it the page has."""

import hashlib
from collections.abc import Collection
from dataclasses import replace
from functools import cached_property

from auditor.align.post import AlignedPost, Expected, align
from auditor.checks.engine.check import (
    NOT_CHECKED,
    Check,
    Differences,
    Loss,
    explained,
    left_out,
    may_be_unloaded,
    run_check,
)
from auditor.checks.engine.findings import LocatedFinding, identify, settle_losses
from auditor.checks.engine.registry import CHECKS
from auditor.checks.engine.unchecked import unchecked_share
from auditor.checks.links.targets import last_link
from auditor.model.findings import Excused, Finding, Severity
from auditor.model.results import NEXT_TO_NOTHING, CodeBlocks, LastLink
from auditor.model.snapshot import Snapshot

_AWAITED_CHECKS = tuple(check for check in CHECKS if any(kind.mended_by_waiting for kind in check.kinds))


class Comparison:
    """Each check runs at most once, and only when its findings are first asked for."""

    def __init__(self, post: AlignedPost, unverified: Collection[str] = ()) -> None:
        self.post = post
        self.unverified = unverified
        self._differences: dict[Check, Differences] = {}
        self._findings: dict[tuple[Loss, ...], list[LocatedFinding]] = {}  # Its copies mostly have the same losses.

    @cached_property
    def awaited(self) -> list[LocatedFinding]:
        """The errors that waiting may mend. The other checks need not run while the page still changes."""
        found = self._run(_AWAITED_CHECKS)
        return [each for each in found if each.loss.kind.mended_by_waiting and each.finding.severity is Severity.ERROR]

    @cached_property
    def found(self) -> list[LocatedFinding]:
        return self._run(CHECKS)

    @property
    def losses(self) -> list[Loss]:
        """The losses that no excuse covers, before those that overlap are joined."""
        return self._losses_of(CHECKS)

    @property
    def excused(self) -> list[Excused]:
        covered = (pair for check in CHECKS for pair in self.differences_of(check).excused)
        return [*(explained(excuse, loss, self.post) for excuse, loss in covered), *left_out(self.post)]

    @property
    def findings(self) -> tuple[Finding, ...]:
        return tuple(each.finding for each in self.found)

    @property
    def words_found(self) -> int:
        return len(self.post.alignment.partners)

    @property
    def coverage(self) -> float:
        if not (words := len(self.post.alignment.source)):
            return float(not self.awaited)
        return self.words_found * 10_000 // words / 10_000  # Never rounded up to 1.

    @property
    def not_checked_share(self) -> float:
        return unchecked_share(self.post, [each.loss for each in self.found if each.loss.kind == NOT_CHECKED])

    @property
    def shows_next_to_nothing(self) -> bool:
        return self.coverage < NEXT_TO_NOTHING

    @property
    def code_blocks(self) -> CodeBlocks:
        sides = self.post.alignment.source, self.post.alignment.page
        return CodeBlocks(*(sum(block.is_code for block in side.blocks) for side in sides))

    @property
    def last_link(self) -> LastLink | None:
        return last_link(self.post.alignment.source, self._losses_of(_AWAITED_CHECKS))

    @property
    def text_sha256(self) -> str:
        """The hash covers only blocks with the post's words, so that a counter or an advertisement leaves it alone."""
        alignment = self.post.alignment
        blocks = (block for n, block in enumerate(alignment.page.blocks) if alignment.has_words_of_post(n))
        return hashlib.sha256("\n".join(block.text for block in blocks).encode(errors="replace")).hexdigest()

    def with_unverified(self, ids: Collection[str]) -> "Comparison":
        """Returns a copy with `not_checked` in place of these findings."""
        other = Comparison(self.post, ids)
        other._differences, other._findings = self._differences, self._findings
        return other

    def completed_by(self, snapshot: Snapshot) -> "Comparison":
        """Returns a copy with what was gathered after the last capture. No awaited check reads that."""
        other = Comparison(replace(self.post, snapshot=snapshot), self.unverified)
        other._differences = {check: known for check, known in self._differences.items() if check in _AWAITED_CHECKS}
        other._findings = self._findings
        return other

    def _run(self, checks: tuple[Check, ...]) -> list[LocatedFinding]:
        if (losses := tuple(self._losses_of(checks))) not in self._findings:
            self._findings[losses] = settle_losses(losses, self.post)
        found = self._findings[losses]
        doubts = [may_be_unloaded(each.loss) for each in found if each.finding.id in self.unverified]
        in_order = iter(identify(doubts, self.post) if doubts else ())
        return [next(in_order) if each.finding.id in self.unverified else each for each in found]

    def _losses_of(self, checks: tuple[Check, ...]) -> list[Loss]:
        return [loss for check in checks for loss in self.differences_of(check).counted]

    def differences_of(self, check: Check) -> Differences:
        if check not in self._differences:
            self._differences[check] = run_check(check, self.post)
        return self._differences[check]


def check(post: AlignedPost) -> Comparison:
    comparison = Comparison(post)
    _ = comparison.awaited  # Callers run this function in a thread, so the costly part belongs here.
    return comparison


def compare(expected: Expected, snapshot: Snapshot) -> Comparison:
    return check(align(expected, snapshot))
