"""Finds a page that has lost its style sheets, and headings that look like prose."""

from collections.abc import Iterator

from auditor.align.post import AlignedPost
from auditor.checks.engine.check import Check
from auditor.checks.engine.loss import Loss, quote, whole_post_loss
from auditor.checks.engine.not_checked import first_of
from auditor.checks.structure.changed import STRUCTURE_CHANGED
from auditor.model.document import Role
from auditor.model.findings import Kind, Severity

UNSTYLED = Kind(
    "unstyled",
    Severity.WARNING,
    meaning="A style sheet is gone, so that the page is bare",
    remedy="Deploy the style sheet again, or empty the cache that serves pages which name an older one.",
    mended_by_waiting=False,
    mended_by_republishing=False,
)


def _find(post: AlignedPost) -> Iterator[Loss]:
    appearance, alignment = post.snapshot.appearance, post.alignment
    # Another host may be out of reach only from here. The view's notes name such a style sheet.
    unreached = {each.resource.address for each in post.snapshot.unloaded if not each.may_be_intended}
    gone = [each for each in appearance.lost_styles if not any(name in each for name in unreached)]
    if appearance.is_bare and gone:
        address = gone[0].partition("?")[0]
        yield whole_post_loss(UNSTYLED, "The page is bare, since its style sheet is gone", page_text=address)
    plain = [
        Loss(STRUCTURE_CHANGED, (n, 0), (n, 0), f"A heading looks like a paragraph: {quote(block.text)}", block.text)
        for n, block in enumerate(alignment.source.blocks if appearance.plain_headings else ())
        if Role.HEADING in block.role
        for holder in alignment.page_blocks_of(n)[:1]
        if any(element.number in appearance.plain_headings for element in alignment.page.blocks[holder].path[-1:])
    ]
    if plain:
        yield first_of(plain, "headings")


CHECK = Check(_find, (UNSTYLED,))
