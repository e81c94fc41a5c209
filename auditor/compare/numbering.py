"""Giving each loss its lines, its place in the post, and an id that outlasts edits elsewhere."""

import hashlib
from collections import Counter
from collections.abc import Iterable
from itertools import accumulate

from auditor.compare.loss import Loss
from auditor.compare.words import Position, Words, keys_of
from auditor.model.findings import Finding, Kind

_CONTEXT_WORDS = 3


def finding_id(kind: Kind, *subject: object) -> str:
    return hashlib.sha256(repr((kind.value, *subject)).encode()).hexdigest()[:12]


def number_losses(losses: Iterable[Loss], source: Words) -> list[Finding]:
    offsets = [0, *accumulate(len(block.text) + 1 for block in source.blocks)]
    twins_before = _count_twins(source)
    issued: Counter[str] = Counter()

    def fraction(position: Position) -> float:
        return round((offsets[position[0]] + max(position[1], 0)) / offsets[-1], 4)

    findings = []
    for loss in losses:
        (number, offset), (last, end) = loss.start, loss.end
        before = source.within(number, 0, offset)[-_CONTEXT_WORDS:]
        subject = keys_of(loss.subject) or loss.subject
        base = finding_id(loss.kind, subject, source.joined(before), twins_before[number])
        issued[base] += 1
        line = source.blocks[number].line_at(offset)
        findings.append(
            Finding(
                id=base if issued[base] == 1 else finding_id(loss.kind, base, issued[base]),
                kind=loss.kind,
                severity=loss.kind.severity,
                source_line=line,
                end_line=max(line, source.blocks[last].line_at(max(end - 1, 0))),
                extent=(fraction(loss.start), fraction(loss.end)),
                message=loss.message,
                page_text=loss.page_text,
            )
        )
    return findings


def _count_twins(source: Words) -> list[int]:
    """For each block, how many before it have the same text."""
    seen: Counter[tuple[str, ...]] = Counter()
    counts = []
    for block in source.blocks:
        content = (block.text, *(image.address for image in block.images), *(span.target for span in block.spans))
        counts.append(seen[content])
        seen[content] += 1
    return counts
