"""Checks that each of the post's links leads somewhere for a reader."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from auditor.align.additions import find_additions
from auditor.align.post import AlignedPost
from auditor.align.words import Position
from auditor.checks.engine.check import NOT_CHECKED, Check, Loss, first_of, quote, shorten, written_as
from auditor.checks.links.local_addresses import allowing_for_preview, is_local, why_local
from auditor.checks.links.relative import resolve
from auditor.markup.linked_pages import has_anchor, needs_anchor
from auditor.model.document import SpanKind
from auditor.model.findings import Kind, Severity
from auditor.model.observations import Answer, Outcome
from auditor.model.syntax import ANYWHERE, ON_THE_SITE
from auditor.urls import origin_of

BROKEN_LINK = Kind(
    "broken_link",
    Severity.WARNING,
    meaning="A link leads to `file:`, to localhost, or to nothing on its own site; with `--links`, on any site",
    remedy="Correct the link's address, or the id of the heading that it names.",
)

_MARK = re.compile(r"\W*(?:\w{0,8}\W?\d+|[a-z]|[ivx]+)\W*")  # Such as 1, [1], note 1, a or iv.
_SHOWS_ADDRESS = re.compile(r"localhost|\d+(?:\.\d+){3}|\[::1\]|\bport \d+", re.IGNORECASE)


class _Link(NamedTuple):
    """A link of the source, with the address that the page gives it."""

    start: Position
    end: Position
    label: str
    written: str
    address: str  # Absolute, and without its fragment.
    fragment: str


def links_to_ask(post: AlignedPost) -> dict[str, frozenset[str]]:
    """Maps each linked address to the anchors that it should have, which are looked for only on the post's own site."""
    page, wanted = post.snapshot.final_url, defaultdict[str, frozenset[str]](frozenset)
    for link in _links_of(post):
        if origin_of(link.address) and not _is_same_page(link.address, page):
            has_own_anchor = origin_of(link.address) == origin_of(page) and needs_anchor(link.fragment)
            wanted[link.address] |= {link.fragment} if has_own_anchor else set()
    return wanted


def _find(post: AlignedPost) -> Iterator[Loss]:
    unchecked: defaultdict[str, list[Loss]] = defaultdict(list)
    yield from _dead_footnote_marks(post)
    for link in _links_of(post):
        answer = _judge(link, post)
        if answer and answer.outcome is Outcome.BROKEN:
            yield _loss(BROKEN_LINK, link, f"is broken: {answer.cause}")
        elif answer and answer.outcome is Outcome.UNKNOWN:
            unchecked[answer.cause].append(_loss(NOT_CHECKED, link, f"was not checked: {answer.cause}"))
    yield from (first_of(losses, "links") for losses in unchecked.values())


def _dead_footnote_marks(post: AlignedPost) -> Iterator[Loss]:
    """Yields a loss if footnotes' marks lead to no note. The generator makes these links, so the source has none."""
    dead = [
        Loss(BROKEN_LINK, *addition.place, "A footnote's mark leads to no note", "footnote", shorten(span.target))
        for addition in post.once(find_additions).values()
        if addition.is_inline and addition.source_spans and _MARK.fullmatch(addition.text)
        for span in post.alignment.page.spans_at(*addition.page_span[0], addition.page_span[0][1], SpanKind.LINK)
        if addition.page_span[0][1] < span.end
        for address, fragment in [resolve(span.target, post)]
        if _is_same_page(address, post.snapshot.final_url)
        if (answer := _judge_anchor(fragment, post)) and answer.outcome is Outcome.BROKEN
    ]
    if dead and post.alignment.main_blocks < len(post.alignment.source.blocks):
        yield first_of(dead, "marks")


def _loss(kind: Kind, link: _Link, what_happened: str) -> Loss:
    shown = f"{link.address}#{link.fragment}".removesuffix("#")
    named = shown if link.written in (ANYWHERE, ON_THE_SITE) else link.written  # Those stand for a tag.
    message = f"The link {quote(link.label)} to {shorten(named)} {what_happened}"
    page_text = None if shown == named else shorten(shown)
    return Loss(kind, link.start, link.end, message, f"{link.label} {link.written}", page_text)


def _judge(link: _Link, post: AlignedPost) -> Answer | None:
    page = post.snapshot.final_url
    if _is_same_page(link.address, page):
        return _judge_anchor(link.fragment, post)
    answer = post.snapshot.links.get(link.address)
    if answer and link.fragment in answer.lost_anchors:
        return Answer(Outcome.BROKEN, "that page has no anchor of this name")
    where = why_local(link.address, page)
    if not where or (answer and is_local(page) and answer.outcome is not Outcome.UNKNOWN):
        return answer and allowing_for_preview(answer, link.written, link.address, post)
    # A tutorial sends its readers to their own machine, and then it spells the address out.
    is_meant = _SHOWS_ADDRESS.search(link.label) or link.label == link.written
    return None if is_meant else Answer(Outcome.BROKEN, f"it leads to {where}")


def _is_same_page(address: str, page: str) -> bool:
    return address.rstrip("/") == page.partition("#")[0].rstrip("/")


def _judge_anchor(fragment: str, post: AlignedPost) -> Answer | None:
    snapshot, alignment = post.snapshot, post.alignment
    if not needs_anchor(fragment) or has_anchor(snapshot.document.metadata.anchors, fragment):
        return None
    if alignment.words_cut_off:
        return None  # The anchor may be in the part that is cut off, or behind the paywall.
    if not snapshot.can_run_scripts:
        return Answer(Outcome.UNKNOWN, "a script may add its anchor, and none could run")
    return Answer(Outcome.BROKEN, "the page has no anchor of that name")


def _links_of(post: AlignedPost) -> Iterator[_Link]:
    """Yields the page's links that the source has too, on the same words or with the same address."""
    alignment = post.alignment
    source, page = alignment.source, alignment.page
    shown = [(number, span) for number, block in enumerate(page.blocks) for span in block.spans_of(SpanKind.LINK)]
    by_word = {word: span.target for number, span in shown for word in page.within(number, span.start, span.end)}
    targets = {span.target for _, span in shown}
    for number, block in enumerate(source.blocks):
        covered = 0
        for span in sorted(block.spans_of(SpanKind.LINK, SpanKind.ADDRESS), key=lambda span: (span.start, -span.end)):
            if span.start < covered:  # An address that is a link's own text.
                continue
            covered, label = span.end, written_as(block, span).strip()
            written = span.target or label
            found = alignment.found(source.within(number, span.start, span.end))
            same = (each for each in (written, f"{written}/") if each in targets)
            if target := next((by_word[word] for word in found if word in by_word), None) or next(same, None):
                yield _Link((number, span.start), (number, span.end), label, written, *resolve(target, post))
    for pair in post.images:
        if pair.written.link and pair.shown and pair.shown.link:
            yield _Link(pair.position, pair.position, pair.label, pair.written.link, *resolve(pair.shown.link, post))


CHECK = Check(_find, (BROKEN_LINK,))
