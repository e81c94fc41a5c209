"""Finds the addresses that a page gives to one of the source's links, by its words or else by its place."""

from bisect import bisect_left
from collections.abc import Iterator
from urllib.parse import unquote

from auditor.align.alignment import Alignment
from auditor.align.post import AlignedPost
from auditor.align.words import Position
from auditor.checks.links.absolute import is_shown_in
from auditor.checks.links.relative import link_leads_to
from auditor.checks.media.known_embeds import name_in
from auditor.model.document import Span, SpanKind
from auditor.urls import host_of, is_picture

_SHORTEST_ID = 8  # Vimeo's ids are this long, and YouTube's longer. A short name may be any word.


def targets_of_words(post: AlignedPost, number: int, link: Span) -> list[str]:
    """Returns the addresses that the page has laid over a link's words."""
    alignment, page = post.alignment, post.alignment.page
    if not (found := alignment.found(alignment.source.within(number, link.start, link.end))):
        start, end = alignment.window(number, link.start, link.end)  # The label was reworded.
        own = alignment.page_blocks_of(number)
        return [
            span.target
            for holder, span in _spans_between(alignment, start, end)
            if span.kind is SpanKind.LINK and (holder in own or link_leads_to(span.target, link.target, post))
        ]
    spans = _spans_between(alignment, page.start_of(found[0]), page.end_of(found[-1]))
    return [span.target for _, span in spans if span.kind is SpanKind.LINK and span.start < span.end]


def targets_in_place(post: AlignedPost, number: int, link: Span, used: set[tuple[int, Span]]) -> list[str]:
    """Returns the addresses at a bare address's place. It may be shown shortened, or as a title, card or player."""
    alignment = post.alignment
    start, end = alignment.window(number, link.start, link.end)
    spans = list(_spans_between(alignment, start, end))
    written = alignment.source.blocks[number].text[link.start :]
    if any(link_leads_to(span.target, link.target, post) or _runs_on(span.target, link, written) for _, span in spans):
        return [link.target]
    labelled = [
        span.target
        for holder, span in spans
        if span.kind is SpanKind.LINK and is_shown_in(alignment.page.blocks[holder].text_of(span), link.target)
    ]
    if labelled:  # It reads as the address, and leads elsewhere.
        return labelled
    # The word before an address may have been paired with the address's last word, as in "Mill: example.org/mill".
    last_letter = (start[0], start[1] - 1)
    if any(link_leads_to(span.target, link.target, post) for _, span in _spans_between(alignment, last_letter, start)):
        return [link.target]
    if is_shown_in(alignment.page.text_between(start, end), link.target):
        return [link.target]
    if _has_facade(alignment, start, end, link.target):
        return [link.target]
    own = alignment.page_blocks_of(number)
    for holder, span in spans:
        is_link = span.kind is SpanKind.LINK and (holder in own or host_of(span.target) == host_of(link.target))
        is_player = span.kind is SpanKind.EMBED and not own
        if (is_link or is_player) and (holder, span) not in used:
            used.add((holder, span))
            return [span.target if is_link else link.target]
    blocks = alignment.page.blocks[start[0] : end[0] + 1]
    images = (image for block in blocks for image in block.images)
    if is_picture(link.target):  # The platform may show it, copied to an address of its own.
        return [link.target for image in images if not image.is_ornament]
    return [link.target for image in images if link_leads_to(image.link, link.target, post)]


def _has_facade(alignment: Alignment, start: Position, end: Position, address: str) -> bool:
    """Whether an element that waits for a click or for consent names the player that the address became."""
    name = name_in(address)
    return len(name) >= _SHORTEST_ID and any(
        start <= (holder, hint.offset) <= end and name in hint.text.lower()
        for holder, block in alignment.page.blocks_between(start, end)
        for hint in block.hints
    )


def _runs_on(target: str, link: Span, written: str) -> bool:
    """Whether the platform took the characters after a bare address, such as a closing bracket, for a part of it."""
    shown, address, text = (unquote(each).lower() for each in (target, link.target, written))
    return shown.startswith(address) and text.startswith(shown)


def _spans_between(alignment: Alignment, start: Position, end: Position) -> Iterator[tuple[int, Span]]:
    for holder, block in alignment.page.blocks_between(start, end):
        first = bisect_left(block.spans, start[1], key=lambda span: span.start) if holder == start[0] else 0
        # The last link that starts earlier may still be open, with inline code inside it.
        first = next((n for n in reversed(range(first)) if block.spans[n].kind is not SpanKind.CODE), first)
        for span in map(block.spans.__getitem__, range(first, len(block.spans))):
            if (holder, span.start) > end:
                return
            overlaps = (holder, span.start) < end and (holder, span.end) > start
            is_textless_link = span.kind is SpanKind.LINK and span.start == span.end  # It holds a formula.
            if (overlaps and span.kind is not SpanKind.CODE) or (is_textless_link and (holder, span.end) >= start):
                yield holder, span
