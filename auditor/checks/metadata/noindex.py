"""Checks that a public post is not hidden from search engines."""

import re
from collections.abc import Iterator, Mapping

from auditor.align.post import AlignedPost
from auditor.checks.engine.check import Check
from auditor.checks.engine.loss import Loss, whole_post_loss
from auditor.markup.media import SEARCH_ROBOTS
from auditor.model.findings import Kind, Severity
from auditor.model.publication import Access
from auditor.model.snapshot import Sign

NOINDEX = Kind(
    "noindex",
    Severity.WARNING,
    meaning="A public post tells search engines to leave it out, in a meta tag or an `X-Robots-Tag` header",
    remedy="Switch indexing on in the site's settings, or write `noindex: true` in the front matter if you mean it.",
    mended_by_waiting=False,
    mended_by_republishing=False,
)

_RULES_WITH_VALUES = ("max-image-preview", "max-snippet", "max-video-preview", "unavailable_after")
_HIDING_KEYS = ("noindex", "no_index", "robotsnoindex", "unlisted", "hidden", "private", "draft")
_LISTING_KEYS = ("index", "sitemap")


def _find(post: AlignedPost) -> Iterator[Loss]:
    snapshot, expected = post.snapshot, post.expected
    # A search engine is a stranger, and a sign-in page, a draft and a preview are rightly hidden from it.
    is_private_view = snapshot.is_signed_in or expected.is_preview or Sign.DRAFT in snapshot.signs
    if expected.access is not Access.PUBLIC or is_private_view or not post.alignment.partners:
        return
    if _asks_to_be_hidden(expected.front_matter):
        return
    places = {
        "a robots meta tag": snapshot.document.metadata.robots,
        "its X-Robots-Tag header": snapshot.robots_header.split("\n"),
    }
    for place, values in places.items():
        if value := next(filter(_forbids_indexing, values), None):
            message = f"The post is public, and the page hides it from search engines with {place}"
            yield whole_post_loss(NOINDEX, message, page_text=value)
            return


def _forbids_indexing(rules: str) -> bool:
    """A header may name one robot, as in "otherbot: noindex", and the rules after the name are for that one."""
    is_for_search = True
    for rule in rules.lower().split(","):
        name, colon, rest = (part.strip() for part in rule.partition(":"))
        if name in _RULES_WITH_VALUES:
            continue
        if colon:
            is_for_search = name in SEARCH_ROBOTS
        if is_for_search and {"noindex", "none"} & set(re.split(r"[\s;]+", rest if colon else name)):
            return True
    return False


def _asks_to_be_hidden(front_matter: Mapping[str, str]) -> bool:
    said = {key: value.lower() for key, value in front_matter.items()}
    return (
        any(said.get(key) in ("true", "yes") for key in _HIDING_KEYS)
        or any(said.get(key) in ("false", "no") for key in _LISTING_KEYS)
        or any("noindex" in value for key, value in said.items() if key in ("robots", "seo", "head", "meta", "params"))
    )


CHECK = Check(_find, (NOINDEX,))
