"""Turns what the checks yield into findings: one for each fault, with its id and its lines."""

from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple

from auditor.align.post import AlignedPost
from auditor.align.words import Position
from auditor.checks.engine.elements import element_holding
from auditor.checks.engine.former_ids import find_superseded, former_losses
from auditor.checks.engine.ids import ids_of
from auditor.checks.engine.loss import Loss
from auditor.checks.engine.marks import Marker
from auditor.checks.engine.overlaps import with_rows_joined, without_included
from auditor.checks.text.truncation import fold_truncation
from auditor.model.document import Location
from auditor.model.findings import Finding


class LocatedFinding(NamedTuple):
    finding: Finding
    loss: Loss
    former_ids: tuple[str, ...] = ()  # The ids of the vaguer findings that this one replaces.
    parts: tuple[Finding, ...] = ()  # Each occurrence at its own line, if it stands for several.


def settle_losses(losses: Iterable[Loss], post: AlignedPost) -> list[LocatedFinding]:
    """The findings, in the order of their lines."""
    if not (losses := list(losses)):
        return []
    alignment = post.alignment
    losses += former_losses(tuple(losses), alignment.source.blocks)
    in_text = fold_truncation([loss for loss in losses if loss.header_line is None], alignment)
    in_text = sorted(with_rows_joined(without_included(in_text), alignment.source), key=lambda loss: loss.start)
    found = identify([*in_text, *(loss for loss in losses if loss.header_line is not None)], post)
    superseded = find_superseded(in_text)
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

    marker = Marker(post)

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
            marks=marker.marks_of(loss),
        )

    return [
        LocatedFinding(finding_of(loss, id_), loss, parts=tuple(finding_of(part, id_) for part in loss.parts))
        for loss, id_ in zip(losses, ids_of(losses, blocks), strict=True)
    ]
