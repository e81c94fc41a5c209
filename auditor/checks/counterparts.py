"""Pairs each block of the source, and each line of its code, with the stretch of the page that shows it."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from auditor.align.alignment import Alignment
from auditor.align.words import Position, squeeze
from auditor.checks.code import MISSING_CODE
from auditor.checks.loss import Loss
from auditor.checks.truncation import TRUNCATED

Stretch = tuple[Position, Position]

_LINE = re.compile(".+")
EDGE_PUNCTUATION = " \n\u00a0.,;:!?"


class Pair(NamedTuple):
    source: Stretch
    page: Stretch | None


def pair_up(alignment: Alignment, losses: Sequence[Loss]) -> list[Pair]:
    """The pairs, in the source's order."""
    lost = [(loss.start, loss.end) for loss in losses if loss.kind in (MISSING_CODE, TRUNCATED)]
    pairs: list[Pair] = []
    for number, block in enumerate(alignment.source.blocks):
        if block.is_code and block.text.strip():
            pairs += _pair_lines(alignment, number, lost)
        else:
            pairs.append(Pair(((number, 0), (number, len(block.text))), _stretch_of_block(alignment, number)))
    return pairs


def touches(loss: Loss, pair: Pair) -> bool:
    start, end = pair.source
    if loss.start == loss.end or start == end:  # An image or an embed has no width in the text.
        return loss.start <= end and start <= loss.end
    return loss.start < end and start < loss.end


def in_place_of(alignment: Alignment, loss: Loss, pair: Pair) -> Stretch | None:
    """What the page has where this pair's part of a loss should be. The stretch is empty if it has nothing there."""
    if not pair.page:
        return None
    number = pair.source[0][0]
    start, end = max(loss.start, pair.source[0]), min(loss.end, pair.source[1])
    if alignment.source.blocks[number].is_code:
        return (pair.page[1], pair.page[1]) if loss.kind is TRUNCATED else pair.page
    before, after = alignment.window(number, start[1], end[1])
    first = min(max(before, pair.page[0]), pair.page[1])
    last = max(min(after, pair.page[1]), first)
    if first[0] != last[0] and start != end and alignment.page.text_between(first, last).strip(EDGE_PUNCTUATION):
        return first, last
    text = alignment.page.blocks[first[0]].text[first[1] : last[1] if first[0] == last[0] else None]
    offset = first[1] + len(text) - len(text.lstrip(EDGE_PUNCTUATION))
    length = 0 if start == end and first[0] != last[0] else len(text.strip(EDGE_PUNCTUATION))
    return (first[0], offset), (first[0], offset + length)


def _stretch_of_block(alignment: Alignment, number: int) -> Stretch | None:
    """It reaches to the edges of the page's blocks, unless another block of the source shares one of them."""
    page = alignment.page
    if not (found := alignment.found(alignment.source.of_block(number))):
        return None
    first, last = min(found), max(found)
    first_block, last_block = page.block_of[first], page.block_of[last]
    starts_block = first - len(alignment.free_run(first, -1)) == page.of_block(first_block).start
    following = last + len(alignment.free_run(last, 1)) + 1
    ends_block = following == page.of_block(last_block).stop
    start = (first_block, 0) if starts_block else page.start_of(first)
    return start, (last_block, len(page.blocks[last_block].text)) if ends_block else page.start_of(following)


def _pair_lines(alignment: Alignment, number: int, lost: list[Stretch]) -> Iterator[Pair]:
    source, page = alignment.source, alignment.page
    lines = list(_lines(number, source.blocks[number].text))
    lost = [(start, end) for start, end in lost if start[0] <= number <= end[0]]
    # Lines that a finding calls lost take no part, so that the pairs agree with it where a line occurs twice.
    kept = [line for line in lines if not any(start <= _first_letter(line) and line.end <= end for start, end in lost)]
    shown: list[_Line] = []
    if stretch := _stretch_of_block(alignment, number):
        (first, _), (last, _) = stretch
        candidates = (line for holder in range(first, last + 1) for line in _lines(holder, page.blocks[holder].text))
        shown = [line for line in candidates if line.end > stretch[0] and line.start < stretch[1]]
    partners: dict[_Line, Stretch] = {}
    for edit in Levenshtein.opcodes([_key(line) for line in kept], [_key(line) for line in shown]):
        edited = zip(kept[edit.src_start : edit.src_end], shown[edit.dest_start : edit.dest_end], strict=False)
        partners |= {line: (partner.start, partner.end) for line, partner in edited}
    return (Pair((line.start, line.end), partners.get(line)) for line in lines)


class _Line(NamedTuple):
    start: Position
    end: Position
    text: str


def _lines(number: int, text: str) -> Iterator[_Line]:
    lines = (line for line in _LINE.finditer(text) if line[0].strip())
    return (_Line((number, line.start()), (number, line.end()), line[0]) for line in lines)


def _first_letter(line: _Line) -> Position:
    return line.start[0], line.end[1] - len(line.text.lstrip())


def _key(line: _Line) -> str:
    return squeeze(line.text).lstrip("0123456789")  # A page may number its lines.
