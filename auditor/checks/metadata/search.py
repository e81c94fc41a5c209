"""Checks what a page tells search engines: that a public post may be indexed, and which page is its original."""

import re
from collections.abc import Iterator, Mapping

from auditor.align.post import AlignedPost
from auditor.checks.engine.check import NOT_CHECKED, Check, Loss, shorten, whole_post_loss
from auditor.checks.links.absolute import leads_to
from auditor.checks.links.relative import resolve
from auditor.markup.elements import SEARCH_ROBOTS
from auditor.model.findings import Kind, Severity
from auditor.model.publication import Access
from auditor.model.snapshot import Sign
from auditor.urls import is_absolute

NOINDEX = Kind(
    "noindex",
    Severity.WARNING,
    meaning="A public post tells search engines to leave it out, in a meta tag or an `X-Robots-Tag` header",
    remedy="Switch indexing on in the site's settings, or write `noindex: true` in the front matter if you mean it.",
)

_RULES_WITH_VALUES = ("max-image-preview", "max-snippet", "max-video-preview", "unavailable_after")
_HIDING_KEYS = ("noindex", "no_index", "robotsnoindex", "unlisted", "hidden", "private", "draft")
_LISTING_KEYS = ("index", "sitemap")

CANONICAL_MISMATCH = Kind(
    "canonical_mismatch",
    Severity.WARNING,
    meaning="The page's canonical address is not the front matter's `canonical_url`",
    remedy="Set the canonical address in the platform's settings for the post, so that search credits the original.",
)

_CANONICAL_KEY = re.compile(r"canonical(?:[-_]?(?:url|link))?")
_IN_HEADER = re.compile(r"""<([^<>]*)>[^<]*?\brel\s*=\s*["']?canonical\b""", re.IGNORECASE)


def _find(post: AlignedPost) -> Iterator[Loss]:
    yield from _hidden_from_search(post)
    yield from _other_canonical(post)


def _hidden_from_search(post: AlignedPost) -> Iterator[Loss]:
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
    """Whether the rules forbid indexing. Those after a robot's name, as in "otherbot: noindex", are for it alone."""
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


def _other_canonical(post: AlignedPost) -> Iterator[Loss]:
    snapshot = post.snapshot
    values = (value for key, value in post.expected.front_matter.items() if _CANONICAL_KEY.fullmatch(key))
    wanted = next((value for value in values if is_absolute(value)), None)
    if not wanted or not post.alignment.partners or snapshot.is_signed_in:
        return
    if post.expected.is_preview and _path_of(wanted) == _path_of(snapshot.final_url):
        return  # This is the original itself, on another host for now.
    written = (*snapshot.document.metadata.canonicals, *_IN_HEADER.findall(snapshot.link_header))
    named = list(filter(is_absolute, (resolve(address, post)[0] for address in written)))
    says = f"The source names {shorten(wanted)} as its canonical address"
    if other := next((address for address in named if not _is_same(address, wanted)), None):
        yield whole_post_loss(CANONICAL_MISMATCH, f"{says}, and the page names another", wanted, page_text=other)
    elif named or _is_same(snapshot.final_url, wanted):  # The original need not name itself.
        return
    elif snapshot.can_run_scripts:
        yield whole_post_loss(CANONICAL_MISMATCH, f"{says}, and the page names none", wanted)
    else:
        yield whole_post_loss(NOT_CHECKED, f"{says}, which cannot be checked in this view of the page", wanted)


def _path_of(address: str) -> str:
    return re.sub(r"^\w*:?//[^/]*|/?(?:[?#].*)?$", "", address)


def _is_same(shown: str, wanted: str) -> bool:
    return leads_to(*(re.sub(r"/index\.html?$", "", address) for address in (shown, wanted)))


CHECK = Check(_find, (NOINDEX, CANONICAL_MISMATCH))
