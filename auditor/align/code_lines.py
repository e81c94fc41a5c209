"""Splits a code block of the source, and the page's blocks at its place, into comparable lines."""

import re
from dataclasses import dataclass, replace

from auditor.align.alignment import Alignment
from auditor.align.words import Position, squeeze
from auditor.model.document import Block

_LINE_NUMBER = re.compile(r"\s*(\d{1,9})")


@dataclass(frozen=True, slots=True)
class CodeLine:
    block: int
    start: Position
    end: Position
    text: str
    key: str  # The characters that are compared.


def lines_of(number: int, block: Block) -> list[CodeLine]:
    lines = ((line, squeeze(line[0])) for line in re.finditer(".+", block.text))
    return [CodeLine(number, (number, line.start()), (number, line.end()), line[0], key) for line, key in lines if key]


def pieces_of(code: str) -> list[str]:
    """Returns what stands between the spaces. A tab may become any number of them."""
    return [piece for piece in map(squeeze, code.split()) if piece]


def spaced(code: str) -> str:
    """Returns the code with one space for each run of white space."""
    return " ".join(pieces_of(code))


def page_lines_for(alignment: Alignment, number: int, source_keys: set[str]) -> list[CodeLine]:
    """Returns the lines of the page that could be those of the source's code block `number`."""
    page = alignment.page
    (first, offset), (last, _) = alignment.window(number, 0, len(alignment.source.blocks[number].text))
    holders = alignment.page_blocks_of(number)

    def may_hold_more(other: int) -> bool:
        if not page.of_block(other):  # A line of punctuation may have been split off, and has no words to align.
            return True
        return page.blocks[other].is_code and (not holders or holders[0] < other < holders[-1])

    numbers = sorted({*holders, *filter(may_hold_more, range(first + bool(offset), last))})
    return [line for n in numbers for line in _without_line_numbers(lines_of(n, page.blocks[n]), source_keys)]


def _without_line_numbers(lines: list[CodeLine], source_keys: set[str]) -> list[CodeLine]:
    """Removes the line numbers that a highlighter has written at the start of each line, or on lines of their own."""
    first = _LINE_NUMBER.match(lines[0].text) if lines and lines[0].key not in source_keys else None
    if not first:
        return lines
    number, stripped = int(first[1]), []
    for line in lines:
        if found := re.match(rf"\s*{number}(?:[:|]|\.(?= ))?", line.text):
            number += 1
            line = replace(line, text=line.text[found.end() :], key=squeeze(line.text[found.end() :]))
        stripped += [line] if line.key else []
    helps = sum(line.key in source_keys for line in stripped) >= sum(line.key in source_keys for line in lines)
    return stripped if helps else lines
