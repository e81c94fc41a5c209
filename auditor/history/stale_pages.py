"""Remembers how each version of a source looked on its page, and so tells when a page shows an earlier one."""

import sqlite3
from collections import Counter
from zlib import crc32

from auditor.align.post import AlignedPost
from auditor.model.document import Block, SpanKind
from auditor.model.faults import faults_in
from auditor.model.results import BlockHashes, Result, State, block_hashes_of

_OF_ONE_VIEW = "SELECT * FROM versions WHERE id = ? AND url = ? AND view = ?"


def hash_blocks(post: AlignedPost) -> BlockHashes:
    page, taken = post.alignment.page, post.alignment.taken
    with_words = {page.block_of[word] for word in taken}
    of_post = (block for number, block in enumerate(page.blocks) if number in with_words or not block.text)
    of_page = (each.block for each in post.whole_page)
    return BlockHashes(" ".join(map(_hash, of_post)), " ".join(map(_hash, of_page)))


def _hash(block: Block) -> str:
    """Hashes a block. Links and images are only counted, since their addresses may change at each visit."""
    content = f"{len(block.images)} {len(block.spans_of(SpanKind.LINK))} {block.text}"
    return f"{crc32(content.encode(errors='replace')):08x}"


def is_stale(database: sqlite3.Connection, result: Result) -> bool:
    return any(_shows_earlier_version(database, result, name) for name in result.views)


def remember_version(database: sqlite3.Connection, result: Result) -> None:
    """Notes how each whole view shows today's source. Only hashes are kept, and none of the page's words."""
    for name, view in result.views.items():
        if view.state is State.WHOLE and (hashes := block_hashes_of(view)):
            finding_ids = " ".join(finding.id for finding in view.findings)
            values = (result.id, result.url, name, result.source_sha256, hashes.of_post, finding_ids)
            database.execute("INSERT OR REPLACE INTO versions VALUES (?, ?, ?, ?, ?, ?)", values)


def _shows_earlier_version(database: sqlite3.Connection, result: Result, name: str) -> bool:
    hashes = block_hashes_of(result.views[name])
    faults = {finding.id for finding in faults_in(result, name) if finding.kind.mended_by_republishing}
    if not hashes or not faults:
        return False
    versions = database.execute(_OF_ONE_VIEW, (result.id, result.url, name))
    shown = [version for version in versions if _shows(hashes, version["block_hashes"])]
    # The page is not stale if it once matched today's source, or if it had the same faults when it was remembered.
    is_current = any(version["source_sha256"] == result.source_sha256 for version in shown)
    return not is_current and any(faults - set(version["finding_ids"].split()) for version in shown)


def _shows(hashes: BlockHashes, remembered: str) -> bool:
    """Whether the page still has every remembered block, and the post has gained no other."""
    then = Counter(remembered.split())
    return then <= Counter(hashes.of_page.split()) and set(hashes.of_post.split()) <= then.keys()
