"""Checks that a newsletter is not so large that Gmail clips it."""

from collections.abc import Iterator

from auditor.align.post import AlignedPost
from auditor.checks.engine.check import Check, Loss, whole_post_loss
from auditor.model.findings import Kind, Severity
from auditor.model.snapshot import SavedAs

CLIPPED_BY_GMAIL = Kind(
    "clipped_by_gmail",
    Severity.WARNING,
    meaning="A newsletter's HTML is over 102 kB, so Gmail shows its start and hides the rest behind a link",
    remedy="Shorten the post, or send a part of it with a link to the rest.",
)
_GMAIL_BYTES = 102_000


def _find(post: AlignedPost) -> Iterator[Loss]:
    snapshot = post.snapshot
    if snapshot.saved_as in (SavedAs.MESSAGE, SavedAs.PLAIN_TEXT) and snapshot.saved_bytes > _GMAIL_BYTES:
        size = f"The message has {snapshot.saved_bytes / 1000:.0f} kB"
        yield whole_post_loss(CLIPPED_BY_GMAIL, f"{size}, and Gmail hides all after the first 102 kB behind a link")


CHECK = Check(_find, (CLIPPED_BY_GMAIL,))
