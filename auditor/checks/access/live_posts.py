"""The kinds of finding that concern a post's standing on its site, and not what one page shows of it.

No page can show that it has a twin, or who may read it, so auditing/drafts_and_copies.py finds them afterwards.
"""

from auditor.checks.engine.check import Check
from auditor.model.findings import Kind, Severity

DUPLICATE_POST = Kind(
    "duplicate_post",
    Severity.ERROR,
    meaning="The site has a second live copy, which neither redirects to the first nor names it as canonical",
    remedy="Delete the second copy, or redirect it to the first.",
    mended_by_waiting=False,
    mended_by_republishing=False,
)
DRAFT_IS_LIVE = Kind(
    "draft_is_live",
    Severity.ERROR,
    meaning="The post is a draft, or dated in the future, and strangers can read it. On a preview, a warning",
    remedy="Take the post down, or correct its date or its draft mark.",
    mended_by_waiting=False,
    mended_by_republishing=False,
)

CHECK = Check(lambda _: (), (DUPLICATE_POST, DRAFT_IS_LIVE))
