"""Decides which of a check's differences do not count, and keeps a note of each for --explain."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from auditor.align.post import AlignedPost
from auditor.checks.engine.check import Check, Excuse
from auditor.checks.engine.loss import Loss, shorten
from auditor.checks.engine.not_checked import NOT_CHECKED
from auditor.model.document import SpanKind
from auditor.model.findings import Excused


@dataclass(frozen=True)
class Differences:
    counted: list[Loss] = field(default_factory=list)
    excused: list[tuple[Excuse, Loss]] = field(default_factory=list)


def run_check(check: Check, post: AlignedPost) -> Differences:
    differences = Differences()
    for loss in check.find(post):
        covering = (excuse for excuse in check.excuses if loss.kind in excuse.kinds and excuse.covers(loss, post))
        if not (excuse := next(covering, None)):
            differences.counted.append(loss)
            continue
        differences.excused.append((excuse, loss))
        if excuse.leaves_doubt:
            differences.counted.append(replace(loss, kind=NOT_CHECKED, message=f"{loss.message}. {excuse.reason}"))
    return differences


def explained(excuse: Excuse, loss: Loss, post: AlignedPost) -> Excused:
    line = loss.header_line or post.alignment.source.blocks[loss.start[0]].line_at(loss.start[1])
    return Excused(excuse.name, line, shorten(loss.page_text or loss.subject), excuse.reason)


def left_out(post: AlignedPost) -> Iterator[Excused]:
    """The source's text that is taken for a generator's syntax, and so is never looked for on the page."""
    for block in post.alignment.source.blocks:
        for span in block.spans_of(SpanKind.SYNTAX):
            if span.rule:
                text = shorten(block.text[span.start : span.end])
                yield Excused(span.rule, block.line_at(span.start), text, "It is syntax that the generator replaces.")
