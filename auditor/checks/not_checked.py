"""Names the parts of a source that no check can judge."""

from collections.abc import Iterator
from dataclasses import replace

from auditor.align.post import AlignedPost
from auditor.checks.check import Check
from auditor.checks.loss import Loss, quote
from auditor.model.document import SpanKind
from auditor.model.findings import Kind, Severity

NOT_CHECKED = Kind(
    "not_checked",
    Severity.INFO,
    meaning="An embed or the post's formulas cannot be compared, or a block may be in a part that did not load",
    remedy="Look at this place on the page yourself.",
    mended_by_waiting=False,
    mended_by_republishing=False,
)


def may_be_unloaded(loss: Loss) -> Loss:
    return replace(loss, kind=NOT_CHECKED, message=f"May be in a part that did not load: {quote(loss.subject)}")


def _find(post: AlignedPost) -> Iterator[Loss]:
    """Each embed is one finding. The formulas together are one, since a paper may have a thousand."""
    formulas = []
    for number, block in enumerate(post.alignment.source.blocks):
        for span in block.spans_of(SpanKind.EMBED, SpanKind.FORMULA):
            text = block.text[span.start : span.end] or span.target
            message = f"An embed cannot be compared: {quote(text)}"
            loss = Loss(NOT_CHECKED, (number, span.start), (number, span.end), message, text)
            if span.kind is SpanKind.EMBED:
                yield loss
            else:
                formulas.append(loss)
    if formulas:
        many = f"{len(formulas)} formulas cannot be compared, from"
        what = many if formulas[1:] else "A formula cannot be compared:"
        yield replace(formulas[0], message=f"{what} {quote(formulas[0].subject)}")


CHECK = Check(_find, (NOT_CHECKED,))
