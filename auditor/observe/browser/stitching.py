"""Lists that recycle their rows never hold the whole post at once, so their readings are joined."""

from auditor.compare.runs import gaps, shared_runs
from auditor.model.document import Block, Document


def stitch(earlier: Document, later: Document) -> Document:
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
