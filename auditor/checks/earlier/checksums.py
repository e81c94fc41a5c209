"""Makes the checksums by which a source, its blocks and its theme are recognised when a later page is compared."""

from collections import Counter

from auditor.align.additions import Layout
from auditor.align.post import AlignedPost
from auditor.model.earlier import EarlierPage, checksum


def block_checksums(post: AlignedPost) -> list[int]:
    """Returns a checksum of each block's content, which stays the same when another block is edited."""
    seen: Counter[int] = Counter()
    anchors = []
    for block in post.alignment.source.blocks:
        targets = [*(span.target for span in block.spans if span.target), *(image.address for image in block.images)]
        content = checksum(block.text, targets, block.emphasised)
        anchors.append(checksum(content, seen[content]))
        seen[content] += 1
    return anchors


def source_checksum(post: AlignedPost) -> int:
    """Returns a checksum of the source, with its front matter and all that it includes."""
    expected = post.expected
    blocks = [
        (block.text, [span.target for span in block.spans], block.emphasised) for block in expected.document.blocks
    ]
    images = [image.address for block in expected.document.blocks for image in block.images]
    return checksum(
        blocks, images, [each.text for each in expected.document.markup], sorted(expected.front_matter.items())
    )


def theme_checksum(post: AlignedPost) -> int:
    """Returns a checksum of the element that holds the post. Another theme gives it other names."""
    return checksum([(box.tag, box.classes.split()[:1]) for box in post.once(Layout).root[-1:]])


def since(earlier: EarlierPage, post: AlignedPost) -> str:
    """Returns the end of a message, which says when or where the page did not have this fault."""
    if earlier.site:
        return f"It is not so on {earlier.site}"
    unchanged = "the source has" if earlier.source == post.once(source_checksum) else "this part of the source has"
    return f"That is new since the run of {earlier.seen}, and {unchanged} not changed"
