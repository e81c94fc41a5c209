"""Compares inline code character by character."""

from collections.abc import Iterator
from functools import lru_cache

from auditor.align.alignment import Alignment
from auditor.align.code_lines import spaced
from auditor.align.post import AlignedPost
from auditor.align.words import Position, squeeze
from auditor.checks.code.listings import CODE_ALTERED
from auditor.checks.engine.check import Check, Loss, quote, shorten
from auditor.checks.text.words import CROSS_REFERENCE
from auditor.model.document import Span, SpanKind

_SPACING = 2  # The source may spend this many characters on each of the page's, since spaces collapse.


def _find(post: AlignedPost) -> Iterator[Loss]:
    alignment = post.alignment

    @lru_cache(maxsize=1)  # Spans with no found word between them share one window.
    def read(start: Position, end: Position) -> tuple[str, str]:
        text = alignment.page.text_between(start, end)
        return squeeze(text), shorten(text)

    for number, block in enumerate(alignment.source.blocks):
        for span in () if block.is_code else block.spans_of(SpanKind.CODE):
            code = block.text_of(span)
            nearby, quoted = read(*alignment.window(number, span.start, span.end))
            if not _is_shown(alignment, number, span, nearby):
                message = f"Inline code was altered: {quote(code)}"
                place, shown = ((number, span.start), (number, span.end)), _code_at(alignment, number, span)
                edit = (code, shown) if shown else None
                yield Loss(CODE_ALTERED, *place, message, code, quoted or None, edit=edit)


def _code_at(alignment: Alignment, number: int, span: Span) -> str:
    """Returns the page's inline code that has the first of a span's found words."""
    for word in alignment.found(alignment.source.within(number, span.start, span.end))[:1]:
        holder, start = alignment.page.start_of(word)
        for each in alignment.page.spans_at(holder, start, start, SpanKind.CODE):
            if start < each.end:
                return alignment.page.blocks[holder].text_of(each)
    return ""


def _is_shown(alignment: Alignment, number: int, span: Span, nearby: str) -> bool:
    """Whether the page has a span's code. `nearby` is its text between the found words on each side, squeezed."""
    text, page = alignment.source.blocks[number].text, alignment.page
    code = text[span.start : span.end]
    if not (found := alignment.found(alignment.source.within(number, span.start, span.end))):
        return squeeze(code) in nearby
    holder, start = page.start_of(found[0])
    page_text = page.blocks[holder].text
    shown = _code_at(alignment, number, span)
    if shown and squeeze(code) in squeeze(shown):
        # The page may join it with the code beside it, or keep the backticks.
        reach = len(shown) * _SPACING
        around = text[max(span.start - reach, 0) : span.end + reach]
        return spaced(shown.strip("`")) in spaced(around)
    glued = page_text[max(start - len(code), 0) : start + 2 * len(code)]  # Its edge may stick to a neighbour.
    if code.isascii() and squeeze(code) in squeeze(glued):  # Typesetters add spaces between scripts.
        return spaced(code) in spaced(glued)
    return squeeze(code) in nearby or squeeze(code) in squeeze(glued)


CHECK = Check(_find, (), (CROSS_REFERENCE,))
