"""Lists that recycle their rows never hold the whole post at once, so their readings are joined."""

from dataclasses import replace

from auditor.align.runs import gaps, shared_runs
from auditor.fetch.brief import Brief, Sight
from auditor.model.document import Block, Document
from auditor.model.snapshot import Sign


class Stitcher:
    """Text that has gone counts only if other text of the post came in its place. A paywall brings none."""

    def __init__(self, brief: Brief) -> None:
        self._brief = brief
        self._earlier: Sight | None = None
        self._is_recycling = False

    async def add(self, sight: Sight, *, joins: bool) -> Sight:
        is_new = self._earlier is not sight and Sign.WALL not in sight.seen.signs
        self._earlier = await self._joined(self._earlier, sight) if self._earlier and joins and is_new else sight
        return self._earlier

    async def _joined(self, earlier: Sight, sight: Sight) -> Sight:
        document = _stitch(earlier.seen.document, sight.seen.document)
        if len(document.blocks) == len(sight.seen.document.blocks):
            return sight
        if self._is_recycling and len(document.blocks) == len(earlier.seen.document.blocks):
            return earlier
        joined = await self._brief.judge(replace(sight.seen, document=document))
        apart = max(earlier.comparison.words_found, sight.comparison.words_found)
        self._is_recycling = self._is_recycling or joined.comparison.words_found > apart
        return joined if self._is_recycling else sight


def _stitch(earlier: Document, later: Document) -> Document:
    def prints(document: Document) -> list[int]:
        return [hash((block.text, *(image.address for image in block.images))) for block in document.blocks]

    runs = shared_runs(prints(earlier), prints(later))
    blocks: list[Block] = []
    for index, (gone, new) in enumerate(gaps(runs, len(earlier.blocks), len(later.blocks))):
        old_rows, new_rows = earlier.blocks[gone.start : gone.stop], later.blocks[new.start : new.stop]
        # New rows that carry on from a shared one come before those that were seen further down.
        carries_on = blocks and old_rows and new_rows
        if carries_on and _kinship(blocks[-1], new_rows[0]) >= _kinship(old_rows[0], new_rows[0]):
            old_rows, new_rows = new_rows, old_rows
        shared = later.blocks[new.stop : runs[index].page_end] if index < len(runs) else ()
        blocks += [*old_rows, *new_rows, *shared]
    return Document(tuple(blocks), later.title)


def _kinship(one: Block, other: Block) -> int:
    return len(set(one.path) & set(other.path))
