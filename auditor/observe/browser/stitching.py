"""Lists that recycle their rows never hold the whole post at once, so their readings are joined."""

from auditor.compare.runs import gaps, shared_runs
from auditor.model.document import Block, Document


def stitch(earlier: Document, later: Document) -> Document:
    def prints(document: Document) -> list[int]:
        return [hash((block.text, *(image.address for image in block.images))) for block in document.blocks]

    runs = shared_runs(prints(earlier), prints(later))
    blocks: list[Block] = []
    for index, (gone, new) in enumerate(gaps(runs, len(earlier.blocks), len(later.blocks))):
        shared_end = runs[index].page_end if index < len(runs) else new.stop
        blocks += [*earlier.blocks[gone.start : gone.stop], *later.blocks[new.start : shared_end]]
    return Document(tuple(blocks), later.title)
