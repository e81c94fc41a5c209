"""Checks that a cross-post names the original that its front matter names."""

import re
from collections.abc import Iterator
from contextlib import suppress
from urllib.parse import urljoin

from auditor.align.post import AlignedPost
from auditor.align.same_address import is_absolute, leads_to
from auditor.checks.engine.check import Check
from auditor.checks.engine.loss import Loss, shorten, whole_post_loss
from auditor.checks.engine.not_checked import NOT_CHECKED
from auditor.model.findings import Kind, Severity
from auditor.model.snapshot import Snapshot

CANONICAL_MISMATCH = Kind(
    "canonical_mismatch",
    Severity.WARNING,
    meaning="The page's canonical address is not the front matter's `canonical_url`",
    remedy="Set the canonical address in the platform's settings for the post, so that search credits the original.",
    mended_by_waiting=False,
    mended_by_republishing=False,
)

_KEY = re.compile(r"canonical(?:[-_]?(?:url|link))?")
_IN_HEADER = re.compile(r"""<([^<>]*)>[^<]*?\brel\s*=\s*["']?canonical\b""", re.IGNORECASE)


def _find(post: AlignedPost) -> Iterator[Loss]:
    snapshot = post.snapshot
    values = (value for key, value in post.expected.front_matter.items() if _KEY.fullmatch(key))
    wanted = next((value for value in values if is_absolute(value)), None)
    if not wanted or not post.alignment.partners or snapshot.is_signed_in:
        return
    if post.expected.is_preview and _path_of(wanted) == _path_of(snapshot.final_url):
        return  # This is the original itself, on another host for now.
    named = _canonicals_of(snapshot)
    says = f"The source names {shorten(wanted)} as its canonical address"
    if other := next((address for address in named if not _is_same(address, wanted)), None):
        yield whole_post_loss(CANONICAL_MISMATCH, f"{says}, and the page names another", wanted, page_text=other)
    elif named or _is_same(snapshot.final_url, wanted):  # The original need not name itself.
        return
    elif snapshot.can_run_scripts:
        yield whole_post_loss(CANONICAL_MISMATCH, f"{says}, and the page names none", wanted)
    else:
        yield whole_post_loss(NOT_CHECKED, f"{says}, which cannot be checked in this view of the page", wanted)


def _canonicals_of(snapshot: Snapshot) -> list[str]:
    addresses = []
    for address in (*snapshot.document.metadata.canonicals, *_IN_HEADER.findall(snapshot.link_header)):
        with suppress(ValueError):  # Search engines ignore an address that cannot be parsed.
            addresses.append(urljoin(snapshot.final_url, address))
    return addresses


def _path_of(address: str) -> str:
    return re.sub(r"^\w*:?//[^/]*|/?(?:[?#].*)?$", "", address)


def _is_same(shown: str, wanted: str) -> bool:
    return leads_to(*(re.sub(r"/index\.html?$", "", address) for address in (shown, wanted)))


CHECK = Check(_find, (CANONICAL_MISMATCH,))
