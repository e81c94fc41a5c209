"""Pairs blocks of the source that share no word with the page with the blocks that are their edited versions."""

from collections import defaultdict
from collections.abc import Iterator

from rapidfuzz import fuzz

from auditor.align.alignment import Alignment
from auditor.align.words import exceeds_a_sentence
from auditor.model.document import Block, Role

# With this likeness of letters, out of 100, a block is a corrected spelling of the source's and not another text.
_EDIT_LIKENESS = 70
# A heading, cell or item of up to this many words may be swapped for any other as short.
_LABEL_WORDS = 2
# Among more unmatched blocks than this, a like one is there by chance.
_MAX_CANDIDATES = 8


def find_edited_blocks(alignment: Alignment) -> dict[int, int]:
    """Maps the source's block to the page's. A block of the page stands for one of the source at most."""
    source, page = alignment.source, alignment.page
    lost_at: defaultdict[range, list[int]] = defaultdict(list)
    for number, block in enumerate(source.blocks):
        words = source.of_block(number)
        if words and not block.is_code and not alignment.found(words):
            (first, _), (last, _) = alignment.window(number, 0, len(block.text))
            lost_at[range(first, min(last + 1, len(page.blocks)))].append(number)
    edited: dict[int, int] = {}
    for place, lost in lost_at.items():
        free = [n for n in place if page.of_block(n) and alignment.taken.isdisjoint(page.of_block(n))]
        if len(free) <= _MAX_CANDIDATES:
            edited.update(_pair(alignment, lost, free))
    return edited


def _pair(alignment: Alignment, lost: list[int], free: list[int]) -> Iterator[tuple[int, int]]:
    source, page = alignment.source, alignment.page
    if len(lost) == len(free) == 1 and _is_swapped_label(alignment, lost[0], free[0]):
        yield lost[0], free[0]
        return
    for number in lost:
        if not free or exceeds_a_sentence(source.blocks[number].text):
            continue
        letters = source.joined(source.of_block(number))
        alike = (n for n in free if fuzz.ratio(letters, page.joined(page.of_block(n))) >= _EDIT_LIKENESS)
        if (found := next(alike, None)) is not None:
            yield number, found
            free = [n for n in free if n > found]


def _is_swapped_label(alignment: Alignment, number: int, page_number: int) -> bool:
    source, page = alignment.source, alignment.page
    block, shown = source.blocks[number], page.blocks[page_number]
    is_label = Role.HEADING in block.role or block.tag in ("td", "th", "li")
    longest = max(len(source.of_block(number)), len(page.of_block(page_number)))
    if not is_label or shown.tag != block.tag or longest > _LABEL_WORDS:
        return False
    is_last = source.of_block(number).start > alignment.last_found
    return not is_last or (page_number > 0 and _carries_on(page.blocks[page_number - 1], shown))


def _carries_on(previous: Block, block: Block) -> bool:
    """Whether a block is the next item or cell. After a cut post comes the theme's heading, or a link to "…more"."""
    is_sibling = previous.path[:-1] == block.path[:-1] and Role.HEADING not in block.role
    return is_sibling and "…" not in block.text and "..." not in block.text
