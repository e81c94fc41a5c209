"""Reads what a source says about who may read it, in its front matter or with a paywall marker."""

import re
from collections.abc import Mapping

from auditor.checks.access.paywall import marker_in
from auditor.model.document import Document

ACCESS_KEYS = ("access", "visibility", "audience", "paywall")
_FOR_MEMBERS = re.compile(r"(only[-_ ])?(premium|paid|tiers|(paid[-_ ])?(member|subscriber)s?)([-_ ]only)?")
_PRIVATE = re.compile(r"(only[-_ ])?private([-_ ]only)?")
_RESTRICTED = re.compile(r"(only[-_ ])?restricted([-_ ]only)?")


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
