"""Checks a post's copy in a feed, an API or an AMP page, and says what such a copy may lack."""

from collections.abc import Iterator
from dataclasses import replace
from urllib.parse import urljoin, urlsplit

from auditor.align.post import AlignedPost
from auditor.align.words import keys_of
from auditor.checks.access.paywall import CHECK as PAYWALL
from auditor.checks.access.paywall import GATED_WORDS, PAYWALL_TOO_LATE, find_marker
from auditor.checks.engine.check import Check, Excuse, Loss, quote, whole_post_loss
from auditor.checks.media.broken_images import BROKEN_IMAGE
from auditor.model.document import Document, SpanKind
from auditor.model.faults import TEASER_SHARE
from auditor.model.findings import Kind, Severity
from auditor.model.observations import Outcome
from auditor.model.publication import Access
from auditor.model.snapshot import Copy, OtherEntries
from auditor.urls import path_key

PAID_TEXT_LEAKED = Kind(
    "paid_text_leaked",
    Severity.ERROR,
    meaning="A feed, a public API or an AMP page gives strangers a restricted post's paid part. "
    "The verdict is `exposed`",
    remedy="Make the paywall guard this copy too, or let the copy have only a summary.",
)
BROKEN_FEED = Kind(
    "broken_feed",
    Severity.ERROR,
    meaning="A feed that the site announces is not well-formed. It is reported once, on one of the site's posts",
    remedy="Open the feed at the place that is named, and remove or escape what stands there.",
)
MISSING_FROM_FEED = Kind(
    "missing_from_feed",
    Severity.WARNING,
    meaning="The feed has older posts of the same section, and lacks this one",
    remedy="Build the feed again or empty its cache, and check that nothing keeps the post out of it.",
)
NOT_KEPT_IN_FEEDS = Excuse(
    "not_kept_in_feeds",
    "Feeds drop players, forms and typeset formulas, have no styles, and have a title and a footer of their own.",
    (),
)
_UNLOADABLE_PICTURE = BROKEN_IMAGE.varied(severity=Severity.WARNING)
# Only these kinds count in a feed's entry. The others concern the page, or need its scripts and styles.
_OF_THE_TEXT = (
    *("truncated", "missing_text", "text_changed", "meaning_changed", "garbled_text", "leaked_text"),
    *("missing_code", "code_altered", "code_as_text", "raw_markup", "structure_lost", "missing_link", "missing_image"),
)
_EXCERPT_WORDS = 100  # Platforms make excerpts of up to about so many words, whatever the page shows.
_PASSAGE_WORDS = 10
_ELLIPSES = ("…", "...", "…]", "...]", "…)", "...)")


def counts_in_a_feed(kind: Kind) -> bool:
    return kind in _OF_THE_TEXT


def is_title_left_out(loss: Loss, post: AlignedPost) -> bool:
    """Whether a loss is of the heading that opens the source. An entry has its title in a field of its own."""
    return loss.kind == "missing_text" and loss.end[0] == 0 and post.alignment.source.blocks[0].tag == "h1"


def _find(post: AlignedPost) -> Iterator[Loss]:
    if copy := post.snapshot.copy:
        yield from _leak(post, copy) if post.expected.access is Access.RESTRICTED else _unloadable_pictures(post, copy)


def _leak(post: AlignedPost, copy: Copy) -> Iterator[Loss]:
    """Yields a loss if the copy has paid text: text past the source's marker or, with none, well past the preview."""
    alignment, source = post.alignment, post.alignment.source
    if marker := find_marker(post):
        if not (late := [loss for loss in PAYWALL.find(post) if loss.kind is PAYWALL_TOO_LATE]):
            return
        line, given, first = late[0].header_line or marker.line, late[0].subject, marker.word
    else:
        first = round((copy.free_share or 0) * len(source))
        beyond = len(alignment.partners) - first
        is_most = len(alignment.partners) > TEASER_SHARE * len(source) and beyond >= min(_PASSAGE_WORDS, len(source))
        if copy.free_share is None:  # No page was seen, and a preview may be of any length.
            is_leak = is_most and not (stops_early(post) and has_closing_link(post))
        else:
            is_leak = is_most or beyond > _EXCERPT_WORDS
        if not is_leak or beyond <= 0:
            return
        line = source.line_at(source.start_of(first))
        given = source.text_of(range(first, source.of_block(source.block_of[first]).stop))
    loss = whole_post_loss(PAID_TEXT_LEAKED, f"Strangers get the paid part, from {quote(given)}", line=line)
    paid = " ".join(source.keys[word] for word in sorted(alignment.partners) if word >= first)
    if paid:
        loss = replace(loss, start=source.start_of(first), end=source.end_of(alignment.last_found))
    yield replace(loss, shown=paid or given)


def picture_addresses(post: AlignedPost, copy: Copy) -> dict[str, str]:
    """Maps the address of each of the post's own pictures in the copy to where a feed reader looks for it."""
    shown = (pair.shown.address for pair in post.images if pair.shown)
    return {address: _joined(copy.base, address) for address in shown}


def _unloadable_pictures(post: AlignedPost, copy: Copy) -> Iterator[Loss]:
    for pair in post.images if post.snapshot.links else ():
        answer = pair.shown and post.snapshot.links.get(_joined(copy.base, pair.shown.address))
        if answer and answer.outcome is Outcome.BROKEN:
            message = f"The image {quote(pair.label)} does not load, since {answer.cause}. Give it a whole address"
            yield Loss(_UNLOADABLE_PICTURE, pair.position, pair.position, message, pair.written.address)


def _joined(base: str, address: str) -> str:
    try:
        return urljoin(base, address)
    except ValueError:
        return ""


def stops_early(post: AlignedPost) -> bool:
    return post.alignment.words_cut_off >= GATED_WORDS


def is_meant_as_summary(post: AlignedPost, copy: Copy) -> bool:
    """Whether an entry that stops early was meant to, by its field, the feed's other entries, or how it ends."""
    if copy.others is OtherEntries.SUMMARIES or has_closing_link(post) or _is_what_the_author_chose(post):
        return True
    trails_off = has_ellipsis(post.snapshot.document)
    if copy.is_summary_field:  # Many feeds keep whole posts there, but no summary breaks off without a sign.
        return trails_off or copy.others is not OtherEntries.WHOLE or not _breaks_off(post)
    return trails_off and copy.others is not OtherEntries.WHOLE


def has_ellipsis(entry: Document) -> bool:
    return bool(entry.blocks) and entry.blocks[-1].text.endswith(_ELLIPSES)


def has_closing_link(post: AlignedPost) -> bool:
    """Whether the entry ends by sending the reader on to the post. A footer links to it by its title alone."""
    document, own = post.snapshot.document, path_key(post.snapshot.final_url)
    for block in document.blocks[-2:]:
        for link in block.spans_of(SpanKind.LINK):
            target = _joined(post.snapshot.final_url, link.target)
            is_to_post = bool(target) and path_key(target) == own and urlsplit(target).fragment[:4] in ("", "more")
            if is_to_post and keys_of(block.text_of(link)) != keys_of(document.title):
                return True
    return False


def _is_what_the_author_chose(post: AlignedPost) -> bool:
    """Whether the entry is a text of the front matter, or stops at the source's <!--more-->."""
    words = [key for block in post.whole_page for key in block.keys]
    if words and any(list(keys_of(value)) == words for value in post.expected.front_matter.values()):
        return True
    document, alignment = post.expected.document, post.alignment
    marks = [each.line for each in document.comments if each.text.lower() in ("more", "truncate", "excerpt")]
    if not marks or not stops_early(post):
        return False
    number, offset = alignment.source.start_of(alignment.last_found + 1)
    shown, _ = alignment.source.end_of(max(alignment.last_found, 0))
    return alignment.source.blocks[shown].line_at(0) <= marks[0] <= alignment.source.blocks[number].line_at(offset)


def _breaks_off(post: AlignedPost) -> bool:
    """Whether the entry is the start of the post, up to the middle of a sentence."""
    alignment, blocks = post.alignment, post.snapshot.document.blocks
    if alignment.last_found < 0 or len(alignment.page) - max(alignment.taken) > GATED_WORDS:
        return False
    block = alignment.source.of_block(alignment.source.block_of[alignment.last_found])
    return alignment.last_found + 1 < block.stop and blocks[-1].text[-1:].isalnum()


# No entry can show that its feed is broken or lacks a post, so `auditing` finds those two kinds.
CHECK = Check(_find, (PAID_TEXT_LEAKED, BROKEN_FEED, MISSING_FROM_FEED), (NOT_KEPT_IN_FEEDS,))
