"""Compares one view's captures with the source, singly or joined, and repeats no work while the page is the same."""

import asyncio
from collections.abc import Callable, Mapping
from dataclasses import replace

from auditor.align.parts import join_parts
from auditor.align.post import AlignedPost, Expected, align
from auditor.align.runs import gaps, shared_runs
from auditor.align.words import Words
from auditor.auditing.acceptance import Acceptance
from auditor.checks.engine.comparison import Comparison, check
from auditor.model.document import Block, Document
from auditor.model.earlier import EarlierPage
from auditor.model.snapshot import Sign, Snapshot

_KEPT = 3  # One capture may be compared as it is, with its frames, and joined with earlier ones.


class Comparer:
    def __init__(
        self,
        expected_of: Callable[[Snapshot], Expected],
        acceptance: Acceptance,
        linked_pages: Mapping[str, tuple[str, ...]],
        earlier: EarlierPage | None = None,
    ) -> None:
        self._linked_pages, self._earlier_page = linked_pages, earlier
        self.acceptance = acceptance
        self._expected_of = expected_of
        self._latest: list[Comparison] = []

    async def compare(self, snapshot: Snapshot) -> Comparison:
        snapshot = replace(snapshot, linked_pages=self._linked_pages, earlier=self._earlier_page)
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


class Stitcher:
    """Joins the captures of a list that recycles its rows. Text that left counts only if more of the post came."""

    def __init__(self, comparer: Comparer) -> None:
        self._comparer = comparer
        self._earlier: Comparison | None = None
        self._is_recycling = False

    async def add(self, latest: Comparison, *, joins: bool) -> Comparison:
        is_new = self._earlier is not latest and Sign.WALL not in latest.post.snapshot.signs
        self._earlier = await self._joined(self._earlier, latest) if self._earlier and joins and is_new else latest
        return self._earlier

    async def _joined(self, earlier: Comparison, latest: Comparison) -> Comparison:
        snapshot, earlier_document = latest.post.snapshot, earlier.post.snapshot.document
        if earlier_document is snapshot.document:
            return latest
        document = _stitch(earlier_document, snapshot.document)
        if len(document.blocks) == len(snapshot.document.blocks):
            return latest
        if self._is_recycling and len(document.blocks) == len(earlier_document.blocks):
            document = earlier_document
        joined = await self._comparer.compare(replace(snapshot, document=document))
        self._is_recycling = self._is_recycling or joined.words_found > max(earlier.words_found, latest.words_found)
        return joined if self._is_recycling else latest


def _stitch(earlier: Document, later: Document) -> Document:
    def fingerprints(document: Document) -> list[int]:
        return [hash((block.text, *(image.address for image in block.images))) for block in document.blocks]

    runs = shared_runs(fingerprints(earlier), fingerprints(later))
    blocks: list[Block] = []
    for index, (gone, new) in enumerate(gaps(runs, len(earlier.blocks), len(later.blocks))):
        old_rows, new_rows = earlier.blocks[gone.start : gone.stop], later.blocks[new.start : new.stop]
        # New rows that carry on from a shared row come before the rows that were seen further down.
        carries_on = blocks and old_rows and new_rows
        if carries_on and _shared_ancestors(blocks[-1], new_rows[0]) >= _shared_ancestors(old_rows[0], new_rows[0]):
            old_rows, new_rows = new_rows, old_rows
        shared = later.blocks[new.stop : runs[index].page_end] if index < len(runs) else ()
        blocks += [*old_rows, *new_rows, *shared]
    return replace(later, blocks=tuple(blocks))


def _shared_ancestors(one: Block, other: Block) -> int:
    return len(set(one.path) & set(other.path))
