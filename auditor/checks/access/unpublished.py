"""Checks that a post for everyone, or for members, is not served as a draft."""

from collections.abc import Iterator

from auditor.align.post import AlignedPost
from auditor.checks.access.stated_access import says_walled
from auditor.checks.engine.check import Check
from auditor.checks.engine.loss import Loss, whole_post_loss
from auditor.model.findings import Kind, Severity
from auditor.model.publication import Access
from auditor.model.snapshot import Sign

UNPUBLISHED = Kind(
    "unpublished",
    Severity.ERROR,
    meaning="The platform marks the post as a draft or a preview, or only its author can open a members' post",
    remedy="Publish the post, and list its public address.",
    mended_by_waiting=False,
    mended_by_republishing=True,
)


def _find(post: AlignedPost) -> Iterator[Loss]:
    expected = post.expected
    if Sign.DRAFT not in post.snapshot.signs:
        return
    if expected.access is Access.PUBLIC or says_walled(expected.front_matter, expected.document):
        message = "The platform marks this page as a draft or a preview. Publish it, and list its public address"
        yield whole_post_loss(UNPUBLISHED, message)


CHECK = Check(_find, (UNPUBLISHED,))
