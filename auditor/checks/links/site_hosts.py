"""Learns from a page which hosts belong to its site."""

from collections import Counter
from collections.abc import Iterable

from auditor.align.image_pairs import pair_images
from auditor.align.post import AlignedPost
from auditor.align.same_address import host_of, is_absolute
from auditor.model.document import Block, SpanKind


def own_hosts(post: AlignedPost) -> frozenset[str]:
    """The page's host, and that of its canonical address. A preview or a cross-post links to the original's."""
    snapshot = post.snapshot
    named = (value for key, value in post.expected.front_matter.items() if key.startswith("canonical"))
    return frozenset(map(host_of, (snapshot.final_url, *snapshot.document.metadata.canonicals, *named))) - {""}


def file_hosts(post: AlignedPost) -> frozenset[str]:
    """The hosts to which a path may lead: the site's own, its pictures', and those that its theme links to.

    So a preview may link to the live site, and a manual to a file in its repository.
    """
    document = post.snapshot.document
    pairs = (pair for pair in pair_images(post.alignment) if not is_absolute(pair.written.address))
    pictures = (*(pair.shown.address for pair in pairs if pair.shown), *document.metadata.cards)
    in_theme = _linked_hosts(document.blocks) - _linked_hosts(post.alignment.page.blocks)
    return own_hosts(post).union(map(host_of, pictures), in_theme) - {""}


def _linked_hosts(blocks: Iterable[Block]) -> Counter[str]:
    return Counter(host_of(span.target) for block in blocks for span in block.spans_of(SpanKind.LINK))
