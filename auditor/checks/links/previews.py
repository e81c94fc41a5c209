"""A preview's pages may point at the live site, which does not have a new post's files yet."""

from auditor.align.post import AlignedPost
from auditor.align.same_address import host_of, is_absolute
from auditor.model.observations import Answer, Outcome


def allowing_for_preview(answer: Answer, written: str, shown: str, post: AlignedPost) -> Answer:
    """`written` is an image's or a link's address in the source, and `shown` is its address on the page."""
    snapshot, host = post.snapshot, host_of(shown)
    if (
        not post.expected.is_preview
        or answer.outcome is not Outcome.BROKEN
        or host in ("", host_of(snapshot.final_url))
    ):
        return answer
    is_live_site = not is_absolute(written) or host in map(host_of, snapshot.document.metadata.canonicals)
    cause = "the preview takes it from the live site, which may get it with this post"
    return Answer(Outcome.UNKNOWN, cause, answer.address) if is_live_site else answer
