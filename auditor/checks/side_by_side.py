"""The source beside the page, block by block, with each loss marked."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby

from auditor.align.alignment import Alignment
from auditor.checks.loss import Loss
from auditor.model.document import Block
from auditor.model.findings import Severity
from auditor.model.results import Row

_IMAGE = "\N{FRAME WITH PICTURE}"


def side_by_side(alignment: Alignment, losses: Iterable[Loss]) -> tuple[Row, ...]:
    source, page = alignment.source, alignment.page
    marks: defaultdict[int, list[tuple[int, int, Severity]]] = defaultdict(list)
    for loss in losses:
        for number in range(loss.start[0], loss.end[0] + 1):
            start = loss.start[1] if number == loss.start[0] else 0
            end = loss.end[1] if number == loss.end[0] else len(source.blocks[number].text)
            marks[number].append((max(start, 0), end, loss.kind.severity))

    rows, shown = [], 0
    for number, block in enumerate(source.blocks):
        holders = [holder for holder in alignment.page_blocks_of(number) if holder >= shown]
        if number in alignment.moved or number >= alignment.main_blocks:
            holders = alignment.page_blocks_of(number)
        elif holders:
            rows += _page_only(alignment, range(shown, holders[0]))
            holders, shown = list(range(holders[0], holders[-1] + 1)), holders[-1] + 1
        page_text = "\n".join(page.blocks[holder].text for holder in holders)
        if block.text or block.images:
            rows.append(Row(block.line_at(-1), block.is_code, _pieces(block, marks[number]), page_text))
    return (*rows, *_page_only(alignment, range(shown, len(page.blocks))))


def _page_only(alignment: Alignment, numbers: range) -> list[Row]:
    page = alignment.page
    blocks = (page.blocks[n] for n in numbers if alignment.taken.isdisjoint(page.of_block(n)))
    return [Row(None, block.is_code, (), block.text) for block in blocks if block.text]


def _pieces(block: Block, marks: list[tuple[int, int, Severity]]) -> tuple[tuple[str, Severity | None], ...]:
    severities: list[Severity | None] = [None] * len(block.text)
    at_offset: dict[int, Severity] = {}
    for start, end, severity in sorted(marks, key=lambda mark: mark[2] is Severity.ERROR):
        if severity is not Severity.INFO:
            severities[start:end] = [severity] * len(severities[start:end])
            at_offset |= {image.offset: severity for image in block.images if start <= image.offset <= end}
    pairs = groupby(zip(block.text, severities, strict=True), lambda pair: pair[1])
    text = [("".join(character for character, _ in run), severity) for severity, run in pairs]
    images = [(f" {_IMAGE} {image.alt or 'image'}", at_offset.get(image.offset)) for image in block.images]
    return (*text, *images)
