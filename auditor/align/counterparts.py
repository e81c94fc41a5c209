"""Pairs each block of the source, and each line of its code, with the stretch of the page that shows it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from auditor.align.alignment import Alignment
from auditor.align.code_lines import CodeLine, lines_of
from auditor.align.words import Position

Stretch = tuple[Position, Position]


class Pair(NamedTuple):
    source: Stretch
    page: Stretch | None


def pair_up(alignment: Alignment, lost: Sequence[Stretch]) -> list[Pair]:
    """Returns the pairs in the source's order. Lines of code that are known to be `lost` get no partner."""
    pairs: list[Pair] = []
    for number, block in enumerate(alignment.source.blocks):
        if block.is_code and block.text.strip():
            pairs += _pair_lines(alignment, number, lost)
        else:
            pairs.append(Pair(((number, 0), (number, len(block.text))), _stretch_of_block(alignment, number)))
    return pairs


def _stretch_of_block(alignment: Alignment, number: int) -> Stretch | None:
    """Returns where the page shows a block: up to the edges of its blocks, unless another block shares one."""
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


def _pair_lines(alignment: Alignment, number: int, lost: Sequence[Stretch]) -> Iterator[Pair]:
    source, page = alignment.source, alignment.page
    lines = lines_of(number, source.blocks[number])
    lost = [(start, end) for start, end in lost if start[0] <= number <= end[0]]
    # Lines that a finding calls lost take no part, so that the pairs agree with it where a line occurs twice.
    kept = [line for line in lines if not any(start <= _first_letter(line) and line.end <= end for start, end in lost)]
    shown: list[CodeLine] = []
    if stretch := _stretch_of_block(alignment, number):
        (first, _), (last, _) = stretch
        candidates = (line for holder in range(first, last + 1) for line in lines_of(holder, page.blocks[holder]))
        shown = [line for line in candidates if line.end > stretch[0] and line.start < stretch[1]]
    partners: dict[CodeLine, Stretch] = {}
    for edit in Levenshtein.opcodes([_key(line) for line in kept], [_key(line) for line in shown]):
        edited = zip(kept[edit.src_start : edit.src_end], shown[edit.dest_start : edit.dest_end], strict=False)
        partners |= {line: (partner.start, partner.end) for line, partner in edited}
    return (Pair((line.start, line.end), partners.get(line)) for line in lines)


def _first_letter(line: CodeLine) -> Position:
    return line.start[0], line.end[1] - len(line.text.lstrip())


def _key(line: CodeLine) -> str:
    return line.key.lstrip("0123456789")  # A page may number its lines.
