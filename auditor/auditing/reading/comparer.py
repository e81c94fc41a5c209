"""Compares one view's snapshots with the source, and repeats no work while the page stays the same."""

import asyncio
from collections.abc import Callable, Mapping
from dataclasses import replace

from auditor.align.parts import join_parts
from auditor.align.post import AlignedPost, Expected, align
from auditor.align.words import Words
from auditor.auditing.acceptance import Acceptance
from auditor.checks.engine.comparison import Comparison, check
from auditor.model.snapshot import Snapshot

_KEPT = 3  # One capture may be compared as it is, with its frames, and joined with earlier ones.


class Comparer:
    def __init__(
        self,
        expected_of: Callable[[Snapshot], Expected],
        acceptance: Acceptance,
        linked_pages: Mapping[str, tuple[str, ...]],
    ) -> None:
        self._linked_pages = linked_pages
        self.acceptance = acceptance
        self._expected_of = expected_of
        self._latest: list[Comparison] = []

    async def compare(self, snapshot: Snapshot) -> Comparison:
        snapshot = replace(snapshot, linked_pages=self._linked_pages)
        comparison = next((each for each in self._latest if each.post.snapshot == snapshot), None)
        comparison = comparison or await asyncio.to_thread(lambda: check(self._align(snapshot)))
        self._latest = [*(each for each in self._latest if each is not comparison), comparison][-_KEPT:]
        return comparison

    def is_whole(self, comparison: Comparison) -> bool:
        return not self.acceptance.still_awaited(comparison)

    def _align(self, snapshot: Snapshot) -> AlignedPost:
        expected = self._expected_of(snapshot)
        if snapshot.parts:
            blocks = (*snapshot.document.blocks, *join_parts(Words(expected.worded), snapshot.parts))
            snapshot = replace(snapshot, document=replace(snapshot.document, blocks=blocks))
        for earlier in self._latest:
            if earlier.post.expected is expected and earlier.post.snapshot.document is snapshot.document:
                return replace(earlier.post, snapshot=snapshot)
        return align(expected, snapshot)
