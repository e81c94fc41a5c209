"""Hashes of a page's blocks, by which the history knows the page again after its source has changed."""

from zlib import crc32

from auditor.align.post import AlignedPost
from auditor.model.document import Block, SpanKind
from auditor.model.results import BlockHashes


def hash_blocks(post: AlignedPost) -> BlockHashes:
    page, taken = post.alignment.page, post.alignment.taken
    with_words = {page.block_of[word] for word in taken}
    of_post = (block for number, block in enumerate(page.blocks) if number in with_words or not block.text)
    of_page = (each.block for each in post.whole_page)
    return BlockHashes(" ".join(map(_hash, of_post)), " ".join(map(_hash, of_page)))


def _hash(block: Block) -> str:
    """Links and images are only counted, since their addresses may carry a token that changes at each visit."""
    content = f"{len(block.images)} {len(block.spans_of(SpanKind.LINK))} {block.text}"
    return f"{crc32(content.encode(errors='replace')):08x}"
