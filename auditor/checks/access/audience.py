"""Reads whom a source is meant for, and checks that a post for everyone or for members is not served as a draft."""

import re
from collections.abc import Iterator, Mapping

from auditor.align.post import AlignedPost
from auditor.checks.access.paywall import marker_in
from auditor.checks.engine.check import Check, Loss, whole_post_loss
from auditor.model.document import Document
from auditor.model.findings import Kind, Severity
from auditor.model.publication import Access
from auditor.model.snapshot import Sign

ACCESS_KEYS = ("access", "visibility", "audience", "paywall")
_FOR_MEMBERS = re.compile(r"(only[-_ ])?(premium|paid|tiers|(paid[-_ ])?(member|subscriber)s?)([-_ ]only)?")
_PRIVATE = re.compile(r"(only[-_ ])?private([-_ ]only)?")
_RESTRICTED = re.compile(r"(only[-_ ])?restricted([-_ ]only)?")

UNPUBLISHED = Kind(
    "unpublished",
    Severity.ERROR,
    meaning="The platform marks the post as a draft or a preview, or only its author can open a members' post",
    remedy="Publish the post, and list its public address.",
    mended_by_republishing=True,
)

DUPLICATE_POST = Kind(
    "duplicate_post",
    Severity.ERROR,
    meaning="The site has a second live copy, which neither redirects to the first nor names it as canonical",
    remedy="Delete the second copy, or redirect it to the first.",
)
DRAFT_IS_LIVE = Kind(
    "draft_is_live",
    Severity.ERROR,
    meaning="The post is a draft, or dated in the future, and strangers can read it. On a preview, a warning",
    remedy="Take the post down, or correct its date or its draft mark.",
)


def says_restricted(front_matter: Mapping[str, str], document: Document) -> bool:
    """Whether strangers are to be kept out, by a wall or by being shown no page at all."""
    return says_walled(front_matter, document) or says_private(front_matter) or _says(_RESTRICTED, front_matter)


def says_walled(front_matter: Mapping[str, str], document: Document) -> bool:
    """Whether the post is for members. Such a post has a page that invites strangers to join."""
    if front_matter.get("paywall", "").lower() in ("true", "yes") or _says(_FOR_MEMBERS, front_matter):
        return True
    # Ghost keeps the marker in a post that has been opened to everyone.
    return not _says("public", front_matter) and marker_in(document) is not None


def says_private(front_matter: Mapping[str, str]) -> bool:
    return _says(_PRIVATE, front_matter)


def _says(pattern: str | re.Pattern[str], front_matter: Mapping[str, str]) -> bool:
    return any(re.fullmatch(pattern, front_matter.get(key, "").lower()) for key in ACCESS_KEYS)


def _find(post: AlignedPost) -> Iterator[Loss]:
    expected = post.expected
    if Sign.DRAFT not in post.snapshot.signs:
        return
    if expected.access is Access.PUBLIC or says_walled(expected.front_matter, expected.document):
        message = "The platform marks this page as a draft or a preview. Publish it, and list its public address"
        yield whole_post_loss(UNPUBLISHED, message)


# No page can show that it has a twin, or that it should be a draft, so `auditing` finds those two kinds afterwards.
CHECK = Check(_find, (UNPUBLISHED, DUPLICATE_POST, DRAFT_IS_LIVE))
