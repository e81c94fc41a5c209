"""Puts an author's posts into the order in which a reader meets them in a thread."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from auditor.fetch.api.client import StoredPart, StoredPost
from auditor.model.snapshot import FetchError, Reason, Sign

MAX_PARTS = 500


def chain_of(first_id: str, posts: Mapping[str, StoredPart]) -> list[StoredPart]:
    """The first post and all that hangs from it. Each post is followed by its replies, the oldest first."""
    replies: dict[str, list[StoredPart]] = {}
    for post in sorted(posts.values(), key=lambda post: post.created, reverse=True):
        replies.setdefault(post.parent_id, []).append(post)
    chain, waiting = [], [posts[first_id]]
    while waiting:
        chain.append(post := waiting.pop())
        waiting += (reply for reply in replies.pop(post.id, []) if reply.id != first_id)
    if len(chain) > MAX_PARTS:
        raise FetchError(Reason.TOO_LARGE, f"The thread is past the limit of {MAX_PARTS} parts. Split it.")
    return chain


def ends_of(first_id: str, posts: Mapping[str, StoredPart]) -> Iterator[str]:
    """The ids of the chain's posts to which the author has no known reply."""
    parents = {post.parent_id for post in posts.values()}
    return (post.id for post in chain_of(first_id, posts) if post.id not in parents)


def thread_of(first_id: str, posts: Mapping[str, StoredPart], *, is_whole: bool) -> StoredPost:
    """The author's other posts of that time come along, since a part may have lost its place in the chain."""
    chain = chain_of(first_id, posts)
    chained, began = {post.id for post in chain}, posts[first_id].created
    others = sorted((p for p in posts.values() if p.id not in chained and p.created >= began), key=lambda p: p.created)
    detached = (replace(post, is_detached=True) for post in others[:MAX_PARTS])
    return StoredPost(parts=(*chain, *detached), sign=None if is_whole else Sign.PARTLY_LISTED)
