"""Finds values that have slid under another column's heading, as they do where an empty cell is dropped."""

from collections import defaultdict
from collections.abc import Iterator

from auditor.align.post import AlignedPost
from auditor.align.words import keys_of
from auditor.checks.engine.check import Check
from auditor.checks.engine.loss import Loss, quote
from auditor.checks.text.meaning import MEANING_CHANGED
from auditor.model.document import Block, Container

_WIDEST_ROW = 50  # Cells.


def _find(post: AlignedPost) -> Iterator[Loss]:
    """A theme may add a column or split a table, so each cell is held against the first of its own column."""
    alignment = post.alignment
    firsts: defaultdict[object, dict[int, tuple[int, Block]]] = defaultdict(dict)
    reported: set[object] = set()
    for number, block in enumerate(alignment.source.blocks):
        if (column := _column_of(block)) is None or not (holders := alignment.page_blocks_of(number)):
            continue
        shown = alignment.page.blocks[holders[0]]
        if (shown_column := _column_of(shown)) is None:
            continue
        tables, row = (block.innermost("table"), shown.innermost("table")), block.innermost("tr")
        own_column, heading = firsts[tables].setdefault(column, (shown_column, block))
        if shown_column == own_column or row in reported:
            continue
        if _is_in_its_row(post, number, shown) and not _is_also_in(post, own_column, holders[0], block):
            reported.add(row)
            message = f"{quote(block.text)} no longer stands in the column of {quote(heading.text)}"
            yield Loss(
                MEANING_CHANGED, (number, 0), (number, 0), message, f"column {block.text}", shown=str(shown_column)
            )


def _column_of(block: Block) -> int | None:
    cell: Container | None = next((each for each in reversed(block.path) if each.tag in ("td", "th")), None)
    return cell.column if cell else None


def _is_also_in(post: AlignedPost, column: int, holder: int, written: Block) -> bool:
    """A short value may be paired with the same word in the next cell, while its own cell is in place."""
    page = post.alignment.page.blocks
    nearby = page[max(holder - _WIDEST_ROW, 0) : holder + _WIDEST_ROW]
    row = (block for block in nearby if block.innermost("tr") == page[holder].innermost("tr"))
    return any(_column_of(block) == column and keys_of(block.text) == keys_of(written.text) for block in row)


def _is_in_its_row(post: AlignedPost, number: int, shown: Block) -> bool:
    """Where a neighbour is lost or changed, a repeated value such as "yes" may be paired with another cell's."""
    alignment, row = post.alignment, post.alignment.source.blocks[number].innermost("tr")
    nearby = range(max(number - _WIDEST_ROW, 0), min(number + _WIDEST_ROW, len(alignment.source.blocks)))
    cells = (n for n in nearby if alignment.source.blocks[n].innermost("tr") == row and alignment.source.of_block(n))
    rows = {
        tuple(alignment.page.blocks[each].innermost("tr") for each in alignment.page_blocks_of(n)[:1]) for n in cells
    }
    return rows == {(shown.innermost("tr"),)}


CHECK = Check(_find, ())
