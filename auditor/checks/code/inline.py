"""Compares inline code character by character."""

from collections.abc import Iterator

from auditor.align.alignment import Alignment
from auditor.align.code_lines import pieces_of
from auditor.align.post import AlignedPost
from auditor.align.words import squeeze
from auditor.checks.code.listings import CODE_ALTERED
from auditor.checks.engine.check import Check
from auditor.checks.engine.loss import Loss, quote, shorten
from auditor.model.document import Span, SpanKind


def _find(post: AlignedPost) -> Iterator[Loss]:
    alignment = post.alignment
    for number, block in enumerate(alignment.source.blocks):
        for span in () if block.is_code else block.spans_of(SpanKind.CODE):
            code = block.text[span.start : span.end]
            nearby = alignment.page.text_between(*alignment.window(number, span.start, span.end))
            if not _is_shown(alignment, number, span, nearby):
                message, shown = f"Inline code was altered: {quote(code)}", shorten(nearby) or None
                yield Loss(CODE_ALTERED, (number, span.start), (number, span.end), message, code, shown)


def _is_shown(alignment: Alignment, number: int, span: Span, nearby: str) -> bool:
    text, page = alignment.source.blocks[number].text, alignment.page
    code = text[span.start : span.end]
    if not (found := alignment.found(alignment.source.within(number, span.start, span.end))):
        return squeeze(code) in squeeze(nearby)
    holder, start = page.blocks[page.block_of[found[0]]], page.bounds[found[0]][0]
    marked = (
        holder.text[each.start : each.end] for each in holder.spans_of(SpanKind.CODE) if each.start <= start < each.end
    )
    if (shown := next(marked, None)) and squeeze(code) in squeeze(shown):
        # The page may join it with the code beside it, or keep the backticks.
        return " ".join(pieces_of(shown.strip("`"))) in " ".join(pieces_of(text))
    glued = holder.text[max(start - len(code), 0) : start + 2 * len(code)]  # Its edge may stick to a neighbour.
    return squeeze(code) in squeeze(nearby) or squeeze(code) in squeeze(glued)


CHECK = Check(_find, ())
