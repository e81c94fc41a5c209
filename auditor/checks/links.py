"""Each occurrence of a link, checked where it stands."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator

from auditor.align.addresses import host_of, is_absolute, is_picture, is_shown_in, leads_to
from auditor.align.alignment import Alignment
from auditor.align.post import AlignedPost
from auditor.align.words import Position, Words
from auditor.checks.check import Check
from auditor.checks.loss import Loss, quote, shorten
from auditor.model.document import Block, Span, SpanKind
from auditor.model.findings import Kind, Severity
from auditor.model.results import LastLink

MISSING_LINK = Kind(
    "missing_link",
    Severity.ERROR,
    meaning="This occurrence is no longer a link, and its address is not shown in the same block",
    remedy="Add the link again, or write its address out.",
    mended_by_waiting=True,
    mended_by_republishing=True,
)
LINK_CHANGED = Kind(
    "link_changed",
    Severity.WARNING,
    meaning="The link leads elsewhere. Tracking parameters and redirect wrappers do not count",
    remedy="Correct the link on the page or in the source.",
    mended_by_waiting=False,
    mended_by_republishing=True,
)

_NESTED_SPANS = 8  # How far back a link may start that is still open, with inline code inside it.


def _find(post: AlignedPost) -> Iterator[Loss]:
    alignment = post.alignment
    unfurled: set[tuple[int, Span]] = set()
    for number, block in enumerate(alignment.source.blocks):
        for link in _links(block):
            text = block.text[link.start : link.end].strip()
            if alignment.source.within(number, link.start, link.end):
                shown = _targets_of_words(alignment, number, link)
            else:
                shown = _targets_in_place(alignment, number, link, unfurled)
            if loss := _judge(alignment, number, link, text, shown):
                yield loss


def last_link(source: Words, losses: Iterable[Loss]) -> LastLink | None:
    """The source's last link, which a cut post loses first."""
    for number, block in reversed(list(enumerate(source.blocks))):
        if links := _links(block):
            start, end = links[-1].start, links[-1].end
            place = (number, start), (number, end)
            is_lost = any(loss.kind is MISSING_LINK and (loss.start, loss.end) == place for loss in losses)
            return LastLink(shorten(block.text[start:end]), not is_lost)
    return None


def is_target(address: str) -> bool:
    return address != "#" and bool(address) and not address.lower().startswith(("javascript:", "about:"))


def _links(block: Block) -> list[Span]:
    """Written links, and bare addresses, which stand for themselves."""
    links = [link for link in block.spans_of(SpanKind.LINK) if is_target(link.target)]
    bare = [
        Span(SpanKind.ADDRESS, span.start, span.end, block.text[span.start : span.end])
        for span in block.spans_of(SpanKind.ADDRESS)
        if not any(link.start < span.end and span.start < link.end for link in links)
    ]
    shown = [link for link in links if block.text[link.start : link.end].strip()]
    return sorted([*shown, *bare], key=lambda span: span.start)


def _targets_of_words(alignment: Alignment, number: int, link: Span) -> list[str]:
    page = alignment.page
    if not (found := alignment.found(alignment.source.within(number, link.start, link.end))):
        start, end = alignment.window(number, link.start, link.end)  # The label was reworded.
        own = alignment.page_blocks_of(number)
        return [
            span.target
            for holder, span in _spans_between(alignment, start, end)
            if span.kind is SpanKind.LINK and (holder in own or leads_to(span.target, link.target))
        ]
    spans = _spans_between(alignment, page.start_of(found[0]), page.end_of(found[-1]))
    return [span.target for _, span in spans if span.kind is SpanKind.LINK]


def _targets_in_place(alignment: Alignment, number: int, link: Span, unfurled: set[tuple[int, Span]]) -> list[str]:
    """An address may be shown shortened, as its page's title, as a card or as a player."""
    start, end = alignment.window(number, link.start, link.end)
    spans = list(_spans_between(alignment, start, end))
    if any(span.target.startswith(link.target) or leads_to(span.target, link.target) for _, span in spans):
        return [link.target]
    if is_shown_in(alignment.page.text_between(start, end), link.target):
        return [link.target]
    own = alignment.page_blocks_of(number)
    for holder, span in spans:
        is_link = span.kind is SpanKind.LINK and (holder in own or host_of(span.target) == host_of(link.target))
        is_player = span.kind is SpanKind.EMBED and not own
        if (is_link or is_player) and (holder, span) not in unfurled:
            unfurled.add((holder, span))
            return [span.target if is_link else link.target]
    blocks = alignment.page.blocks[start[0] : end[0] + 1]
    images = (image for block in blocks for image in block.images)
    if is_picture(link.target):  # Which the platform may have copied to an address of its own.
        return [link.target for image in images if not image.is_ornament]
    return [link.target for image in images if leads_to(image.link, link.target)]


def _spans_between(alignment: Alignment, start: Position, end: Position) -> Iterator[tuple[int, Span]]:
    for holder, block in enumerate(alignment.page.blocks[start[0] : end[0] + 1], start[0]):
        first = bisect_left(block.spans, start[1], key=lambda span: span.start) if holder == start[0] else 0
        for span in block.spans[max(first - _NESTED_SPANS, 0) :]:
            if (holder, span.start) >= end:
                return
            if span.kind is not SpanKind.CODE and (holder, span.end) > start:
                yield holder, span


def _judge(alignment: Alignment, number: int, link: Span, text: str, shown: list[str]) -> Loss | None:
    start, end, subject = (number, link.start), (number, link.end), f"{text} {link.target}"
    if not (shown := list(filter(is_target, shown))):
        blocks = (alignment.page.blocks[holder] for holder in alignment.page_blocks_of(number))
        if link.target.startswith("mailto:") and link.target.endswith(text):
            return None  # Masked against harvesters.
        if any(is_shown_in(block.text, link.target) for block in blocks):
            return None
        message = f"The link {quote(text)} to {shorten(link.target)} is gone"
        return Loss(MISSING_LINK, start, end, message, subject)
    # Where a relative address leads is the platform's business.
    if is_absolute(link.target) and not any(leads_to(target, link.target) for target in shown):
        message = f"The link {quote(text)} no longer leads to {shorten(link.target)}"
        return Loss(LINK_CHANGED, start, end, message, subject, shorten(shown[0]))
    return None


CHECK = Check(_find, (MISSING_LINK, LINK_CHANGED))
