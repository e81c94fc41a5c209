"""Checks that the post's title stands somewhere on the page."""

from collections.abc import Iterator

from auditor.align.post import AlignedPost
from auditor.checks.engine.check import Check, Loss, quote, whole_post_loss
from auditor.model.findings import Kind, Severity

TITLE_MISMATCH = Kind(
    "title_mismatch",
    Severity.ERROR,
    meaning="The title is nowhere on the page, not even in its `<title>`",
    remedy="Correct the title on the platform, or give the post the right `title` in the calendar.",
    mended_by_waiting=True,
)


def _find(post: AlignedPost) -> Iterator[Loss]:
    if (title := post.expected.title) and not post.shows_title:
        message = f"The title {quote(title)} appears nowhere on the page"
        if post.expected.front_matter.get("title", title) != title:
            message += ". It overrules the source's own title, so correct or delete `title` in the calendar or command"
        line, page_title = post.expected.title_line, post.snapshot.document.title
        yield whole_post_loss(TITLE_MISMATCH, message, title, line=line, page_text=page_title)


CHECK = Check(_find, (TITLE_MISMATCH,))
