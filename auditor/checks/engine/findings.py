"""Turns what the checks yield into findings: one for each fault, with its id and its lines."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from auditor.align.alignment import Alignment
from auditor.align.post import AlignedPost
from auditor.align.words import Position, Words
from auditor.checks.engine.check import NOT_CHECKED, Loss, quote, unchecked_span
from auditor.checks.engine.ids import ids_of
from auditor.checks.engine.marks import MarkMaker, element_holding
from auditor.checks.text.words import MISSING_TEXT, TRUNCATED
from auditor.model.document import Block, Location, SpanKind
from auditor.model.findings import Finding, Severity

_STILL_SHOWN = ("text_changed", "extra_text", "link_changed", "code_as_text")
LOST_FROM_THERE = " Lost from there to the end: "  # The short report leaves out what follows this.
_QUOTED_WORDS = 10  # The message quotes this many words before the cut: enough to search for.


class LocatedFinding(NamedTuple):
    finding: Finding
    loss: Loss
    former_ids: tuple[str, ...] = ()  # The ids of the vaguer findings that this one replaces.
    parts: tuple[Finding, ...] = ()  # Each occurrence at its own line, if it stands for several.


def settle_losses(losses: Iterable[Loss], post: AlignedPost) -> list[LocatedFinding]:
    """Returns one finding for each fault, in the order of their lines."""
    if not (losses := list(losses)):
        return []
    alignment = post.alignment
    losses += _former_losses(tuple(losses), alignment.source.blocks)
    in_text = _fold_truncation([loss for loss in losses if loss.header_line is None], alignment)
    in_text = sorted(_with_rows_joined(_without_included(in_text), alignment.source), key=lambda loss: loss.start)
    found = identify([*in_text, *(loss for loss in losses if loss.header_line is not None)], post)
    superseded = _find_superseded(in_text)
    replaced = {index for indexes in superseded.values() for index in indexes}
    kept = (
        each._replace(former_ids=tuple(found[inner].finding.id for inner in superseded.get(index, ())))
        for index, each in enumerate(found)
        if index not in replaced
    )
    return sorted(kept, key=lambda each: each.finding.source_line)


def identify(losses: list[Loss], post: AlignedPost) -> list[LocatedFinding]:
    blocks = post.alignment.source.blocks
    offsets = [0, *accumulate(len(block.text) + 1 for block in blocks)]

    maker = MarkMaker(post)

    def fraction(position: Position) -> float:
        return round((offsets[position[0]] + max(position[1], 0)) / offsets[-1], 4)

    def location_of(loss: Loss) -> Location:
        if loss.header_line is None:
            return blocks[loss.start[0]].location_at(loss.start[1])
        return Location() if blocks[0].location else Location(line=loss.header_line)

    def finding_of(loss: Loss, id_: str) -> Finding:
        (first, start), (last, end) = loss.start, loss.end
        line = loss.header_line or blocks[first].line_at(start)
        return Finding(
            id=id_,
            kind=loss.kind,
            severity=loss.kind.severity,
            source_line=line,
            end_line=loss.header_line or max(line, blocks[last].line_at(max(end - 1, 0))),
            extent=(fraction(loss.start), fraction(loss.end)),
            message=loss.message,
            page_text=loss.page_text,
            location=location_of(loss),
            element=None if loss.header_line else element_holding(blocks[first], blocks[last]),
            rewrite=maker.rewrite_of(loss),
            marks=maker.marks_of(loss),
        )

    return [
        LocatedFinding(finding_of(loss, id_), loss, parts=tuple(finding_of(part, id_) for part in loss.parts))
        for loss, id_ in zip(losses, ids_of(losses, blocks), strict=True)
    ]


def _fold_truncation(losses: list[Loss], alignment: Alignment) -> list[Loss]:
    source, last = alignment.source, alignment.last_found
    stop = source.end_of(last)
    # The last line of code to survive may itself be cut short.
    tail = [loss for loss in losses if loss.end > stop or loss.start >= stop]
    main = [loss for loss in tail if loss.start[0] < alignment.main_blocks]
    if not any(loss.is_removal for loss in main):
        return losses
    first = min((loss for loss in main if loss.is_removal or _is_lost(loss)), key=lambda loss: loss.start)
    start = max(first.start, stop) if last >= 0 else first.start
    final = alignment.main_blocks - 1
    end = (final, len(source.blocks[final].text))
    following = [block.text for block in source.blocks[start[0] + 1 : final + 1]]
    passages = (text.strip() for text in (source.blocks[start[0]].text[max(start[1], 0) :], *following))
    lost = quote(" ¶ ".join(filter(None, passages)) or first.subject)
    if last < 0:
        message = f"Nothing of the post is on the page. It begins: {lost}"
    else:
        kept = source.text_up_to(last, _QUOTED_WORDS)
        message = f"The post stops after {quote(kept)}.{LOST_FROM_THERE}{lost}"
    folded = set(tail)
    return [*(loss for loss in losses if loss not in folded), Loss(TRUNCATED, start, end, message, first.subject)]


def _is_lost(loss: Loss) -> bool:
    """Whether a loss is of something that is gone. What is only changed is on the page, and comes before the cut."""
    return loss.kind.severity is Severity.ERROR and not loss.kind.supersedes and loss.kind not in _STILL_SHOWN


def _without_included(losses: Sequence[Loss]) -> list[Loss]:
    """Drops what another loss includes, as a lost paragraph includes its links."""
    including: defaultdict[str, defaultdict[str, list[Loss]]] = defaultdict(lambda: defaultdict(list))
    for loss in sorted(losses, key=lambda loss: loss.start):
        for name in loss.kind.includes:
            including[name][loss.kind].append(loss)

    def overlaps(loss: Loss, others: list[Loss]) -> bool:
        index = bisect_right(others, loss.end, key=lambda other: other.start) - 1
        return index >= 0 and others[index].start < loss.end and loss.start < others[index].end

    return [loss for loss in losses if not any(overlaps(loss, others) for others in including[loss.kind].values())]


def _with_rows_joined(losses: Sequence[Loss], source: Words) -> list[Loss]:
    """Makes one loss of the neighbouring cells that a table's row has lost."""

    def row_of(loss: Loss) -> object:
        block = source.blocks[loss.start[0]]
        return block.path[-2] if block.tag in ("td", "th") and len(block.path) > 1 else loss

    joined: list[Loss] = []
    for loss in sorted((loss for loss in losses if loss.kind is MISSING_TEXT), key=lambda loss: loss.start):
        if joined and row_of(joined[-1]) == row_of(loss) and joined[-1].end[0] + 1 == loss.start[0]:
            subject = f"{joined[-1].subject} | {loss.subject}"
            joined[-1] = replace(joined[-1], end=loss.end, subject=subject, message=f"Missing: {quote(subject)}")
        else:
            joined.append(loss)
    return [*(loss for loss in losses if loss.kind is not MISSING_TEXT), *joined]


def _former_losses(losses: Sequence[Loss], blocks: Sequence[Block]) -> Iterator[Loss]:
    """Yields the `not_checked` that 1.0 gave where an embed or a formula now fails, since users accepted its id."""
    if not (starts := {loss.start for loss in losses if NOT_CHECKED in loss.kind.supersedes}):
        return
    spans = [(number, span) for number, block in enumerate(blocks) for span in block.spans]
    embeds = [(number, span) for number, span in spans if span.kind is SpanKind.EMBED]
    formulas = [(number, span) for number, span in spans if span.kind is SpanKind.FORMULA]
    for number, span in (*embeds, *formulas[:1]):
        if (number, span.start) in starts:
            yield unchecked_span(number, blocks[number], span)


def _find_superseded(losses: Sequence[Loss]) -> dict[int, list[int]]:
    """Maps each loss that names a fault more exactly to the losses inside it that it replaces.

    Losses are given by their index, and must be in the order of their starts.
    """
    starts = [loss.start for loss in losses]
    return {
        index: [
            inner
            for inner in range(bisect_left(starts, loss.start), bisect_right(starts, loss.end))
            if losses[inner].kind in loss.kind.supersedes and losses[inner].end <= loss.end
        ]
        for index, loss in enumerate(losses)
        if loss.kind.supersedes
    }
