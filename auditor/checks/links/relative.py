"""Tells whether a page's link leads where a source's relative address does. Generators rewrite those in many ways."""

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from urllib.parse import unquote, urljoin, urlsplit

from auditor.align.post import AlignedPost
from auditor.checks.links.absolute import keeps_fragment, leads_to, letters_in
from auditor.generators.syntax.tags import OPENING, stand_in_for
from auditor.model.document import Block, SpanKind
from auditor.model.snapshot import Snapshot
from auditor.model.syntax import ANYWHERE
from auditor.urls import are_related_hosts, host_key, host_of, is_absolute, path_key, without_query

_SOURCE_SUFFIX = re.compile(r"\.(?:md|mdx|markdown|qmd|rmd|rst|adoc|ipynb)$", re.IGNORECASE)
_SUFFIX = re.compile(r"\.[a-z]\w{1,7}$", re.IGNORECASE)
_ORDERING = re.compile(r"^\d{4}-\d\d-\d\d-|^\d+[-_. ]+(?=\D)")  # Generators drop a date or a number before a name.
_HASH = re.compile(r"[-.][0-9a-f]{8,}(?=\.\w+$)")
_TEMPLATE = re.compile(OPENING, re.IGNORECASE)
_NAME_ELSEWHERE = re.compile(r"[\w+.-]+:|@[\w.-]+$")  # Such as wiki:Page, or a user whom a platform links to.
_INDEX = re.compile(r"(?i)_?index|readme|\.*")


def resolve(target: str, post: AlignedPost) -> tuple[str, str]:
    """Returns a link's whole address without its fragment, and the fragment."""
    address, _, fragment = target.partition("#")
    with suppress(ValueError):  # An address that cannot be parsed stays as it is, and fails when it is asked for.
        address = urljoin(post.snapshot.final_url.partition("#")[0], address)
    return address, fragment


def follows(shown: str, wanted: str, snapshot: Snapshot) -> bool:
    """Whether the page's address leads where the source's relative address, or its `mailto:`, does."""
    if shown == wanted:
        return True
    with suppress(ValueError):  # An address that cannot be parsed leads nowhere.
        reached = urljoin(snapshot.final_url, shown)
        if scheme := urlsplit(wanted).scheme:  # Such as mailto:, which Cloudflare masks.
            is_masked = scheme == "mailto" and "/cdn-cgi/" in shown
            return is_masked or letters_in(wanted.partition(":")[2].partition("?")[0]) in letters_in(shown)
        is_as_written = unquote(reached) == unquote(urljoin(snapshot.final_url, wanted))
        return is_as_written or (_reaches_page(reached, wanted, snapshot) and keeps_fragment(reached, wanted))
    return False


def leaves_site(shown: str, wanted: str, post: AlignedPost) -> bool:
    """Whether the source's address stays on the site, and the page's goes to another host."""
    host = host_of(shown)
    is_open = wanted.startswith(ANYWHERE) or (_TEMPLATE.search(wanted) and stand_in_for(wanted) == ANYWHERE)
    # A platform may take "example.org/page" for the address that was meant.
    if not host or is_open or wanted.lower().removeprefix("www.").startswith(host) or _NAME_ELSEWHERE.match(wanted):
        return False
    return not any(are_related_hosts(host, own) for own in post.once(_file_hosts))


def names_unknown_page(wanted: str, snapshot: Snapshot) -> bool:
    """Whether it names a source whose page is not known. Its front matter may give that page any address."""
    is_source = _SOURCE_SUFFIX.search(without_query(wanted)) and not is_absolute(wanted)
    return bool(is_source) and wanted not in snapshot.linked_pages


def _reaches_page(reached: str, wanted: str, snapshot: Snapshot) -> bool:
    path, written = path_key(reached), unquote(without_query(wanted))
    if not written:
        return path == path_key(snapshot.final_url)
    is_own_host = host_key(reached) == host_key(snapshot.final_url)
    if (pages := snapshot.linked_pages.get(wanted)) and not _SOURCE_SUFFIX.search(path):
        return any(path == page or (not is_own_host and page and path.endswith(page)) for page in pages) or (
            not is_own_host and _ends_in_name(reached, written)
        )
    return _ends_in_name(reached, written)


def _ends_in_name(reached: str, written: str) -> bool:
    """Whether an address ends in the last name of the written path, with at most a hash after it."""
    address = urlsplit(reached)
    route = f"{address.path}/{address.fragment}" if address.fragment.startswith("/") else address.path
    return page_name(written) in ("", page_name(route), page_name(_HASH.sub("", route)))


def page_name(address: str) -> str:
    """Returns the letters of the last name in a path, passing over `index` and its like."""
    names = (_SUFFIX.sub("", part) for part in reversed(unquote(without_query(address)).split("/")))
    return letters_in(_ORDERING.sub("", next((name for name in names if not _INDEX.fullmatch(name)), "")))


def own_hosts(post: AlignedPost) -> frozenset[str]:
    """Returns the page's host and that of its canonical address, to which a preview or a cross-post links."""
    snapshot = post.snapshot
    named = (value for key, value in post.expected.front_matter.items() if key.startswith("canonical"))
    return frozenset(map(host_of, (snapshot.final_url, *snapshot.document.metadata.canonicals, *named))) - {""}


def link_leads_to(shown: str, wanted: str, post: AlignedPost) -> bool:
    """Whether a page's address leads to an absolute one of the source, perhaps through the site's own redirect."""
    return leads_to(shown, wanted, post.once(own_hosts))


def _file_hosts(post: AlignedPost) -> frozenset[str]:
    """Returns the hosts to which a path may lead: the site's own, its pictures', and those that its theme links to.

    A preview may link to the live site, and a manual to a file in its repository.
    """
    document = post.snapshot.document
    pairs = (pair for pair in post.images if not is_absolute(pair.written.address))
    pictures = (*(pair.shown.address for pair in pairs if pair.shown), *document.metadata.cards)
    in_theme = _linked_hosts(document.blocks) - _linked_hosts(post.alignment.page.blocks)
    return own_hosts(post).union(map(host_of, pictures), in_theme) - {""}


def _linked_hosts(blocks: Iterable[Block]) -> Counter[str]:
    return Counter(host_of(span.target) for block in blocks for span in block.spans_of(SpanKind.LINK))
