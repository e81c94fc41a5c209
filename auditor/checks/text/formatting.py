"""Compares the formatting that carries meaning: strikethrough, the ticks of tasks, and a value's column in a table."""

import re
from collections import defaultdict
from collections.abc import Iterator

from auditor.align.post import AlignedPost
from auditor.align.words import Words, keys_of
from auditor.checks.engine.check import Check, Loss, excuse, quote, shorten
from auditor.checks.text.meaning import MEANING_CHANGED
from auditor.model.document import BULLET, Block, Container, Style

_TYPED_BOX = re.compile(r"[-*•\s]*(?:(?P<ticked>\[[xX✓✔]\]|[☑☒✅✓✔🗹])|\[\s?\]|[☐⬜◻□🔲])")

_WIDEST_ROW = 50  # Cells.


def _find(post: AlignedPost) -> Iterator[Loss]:
    yield from _unstruck_text(post)
    yield from _newly_struck_text(post)
    yield from _changed_ticks(post)
    yield from _moved_cells(post)


def _unstruck_text(post: AlignedPost) -> Iterator[Loss]:
    source, page = post.alignment.source, post.alignment.page
    for number, block in enumerate(source.blocks):
        for struck in block.styled_as(Style.STRUCK):
            shown = post.alignment.found(source.within(number, struck.start, struck.end))
            if shown and not any(_is_marked_as_struck(page, word) for word in shown):
                text = block.text_of(struck)
                message = f"Struck-out text is shown as if it still held: {quote(text)}"
                page_text = shorten(page.text_of(range(min(shown), max(shown) + 1)))
                # The loss has no width, so that it replaces no other finding inside the struck words.
                yield Loss(MEANING_CHANGED, (number, struck.start), (number, struck.start), message, text, page_text)


def _newly_struck_text(post: AlignedPost) -> Iterator[Loss]:
    """Yields the text that only the page strikes out. Tasks are left out, since a theme may strike out a done one."""
    source, page = post.alignment.source, post.alignment.page
    struck = [(n, each) for n, block in enumerate(page.blocks) for each in block.styled_as(Style.STRUCK)]
    origins = post.alignment.origins if struck else {}
    for holder, stretch in struck:
        words = [origins[word] for word in page.within(holder, stretch.start, stretch.end) if word in origins]
        if words and not any(_is_marked_as_struck(source, word) for word in words):
            block, text = source.block_at(words[0]), source.text_of(range(words[0], words[-1] + 1))
            if not any(_tick_of(each) for each in (block, page.blocks[holder])):
                place = source.start_of(words[0])
                yield Loss(MEANING_CHANGED, place, place, f"The page strikes out {quote(text)}", f"struck {text}")


def _is_marked_as_struck(page: Words, word: int) -> bool:
    """Whether a word is struck out, or has the tildes or tags for it shown, which another check reports."""
    block, (start, end) = page.block_at(word), page.bounds[word]
    is_struck = any(each.style is Style.STRUCK for each in page.styles_at(page.block_of[word], start + 1, end - 1))
    return is_struck or bool(re.search(r"~|</?(?:s|del|strike)>", block.text[max(start - 10, 0) : end + 10]))


def _changed_ticks(post: AlignedPost) -> Iterator[Loss]:
    source, page = post.alignment.source, post.alignment.page
    for number, block in enumerate(source.blocks):
        if not any(container.tag == "li" for container in block.path[-2:]) or (is_done := _tick_of(block)) is None:
            continue
        if not (found := post.alignment.found(source.of_block(number))):
            continue
        shown = page.block_at(found[0])
        if len(post.alignment.taken.intersection(page.of_block(page.block_of[found[0]]))) > len(found):
            continue  # The block holds other tasks too, so its first box may not be this one's.
        is_shown_done = _tick_of(shown)
        if is_shown_done is None and is_done and _is_plain_item(shown):
            change, box = "A ticked task is shown without its tick", ""
        elif is_shown_done is not None and is_shown_done != is_done:
            change = "A ticked task is shown as open" if is_done else "An open task is shown as ticked"
            box = "[ ] " if is_done else "[x] "
        else:
            continue
        page_text = shorten(box + _TYPED_BOX.sub("", shown.text, count=1).strip())
        yield Loss(MEANING_CHANGED, (number, 0), (number, 0), f"{change}: {quote(block.text)}", block.text, page_text)


def _tick_of(block: Block) -> bool | None:
    """Returns whether a block's box is ticked, or None if it has no box."""
    if boxes := block.styled_as(Style.TICKED, Style.UNTICKED):
        return boxes[0].style is Style.TICKED
    typed = None if block.is_code else _TYPED_BOX.match(block.text)
    return bool(typed["ticked"]) if typed else None


def _is_plain_item(block: Block) -> bool:
    """Whether nothing about an item, such as a class, an icon or a line through it, could show that it is done."""
    item = next((container for container in reversed(block.path[-2:]) if container.tag == "li"), None)
    has_no_icon = not block.images and not block.styled and block.text[:1].isalnum()
    return item is not None and item.marker == BULLET and not item.classes and has_no_icon


def _moved_cells(post: AlignedPost) -> Iterator[Loss]:
    """Yields the cells that have left the column of the first cell above them. A theme may add columns of its own."""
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
    """Whether the right column has the value too, so that it was only paired with the same word in another cell."""
    page = post.alignment.page.blocks
    nearby = page[max(holder - _WIDEST_ROW, 0) : holder + _WIDEST_ROW]
    row = (block for block in nearby if block.innermost("tr") == page[holder].innermost("tr"))
    return any(_column_of(block) == column and keys_of(block.text) == keys_of(written.text) for block in row)


def _is_in_its_row(post: AlignedPost, number: int, shown: Block) -> bool:
    """Whether all cells of its row are in one row of the page. Otherwise a "yes" may be paired with another cell's."""
    alignment, row = post.alignment, post.alignment.source.blocks[number].innermost("tr")
    nearby = range(max(number - _WIDEST_ROW, 0), min(number + _WIDEST_ROW, len(alignment.source.blocks)))
    cells = (n for n in nearby if alignment.source.blocks[n].innermost("tr") == row and alignment.source.of_block(n))
    rows = {
        tuple(alignment.page.blocks[each].innermost("tr") for each in alignment.page_blocks_of(n)[:1]) for n in cells
    }
    return rows == {(shown.innermost("tr"),)}


@excuse("marked_as_deleted", "The listing's fence asks for this, with `del=`.", MEANING_CHANGED)
def _is_asked_for_by_the_fence(loss: Loss, post: AlignedPost) -> bool:
    block = post.alignment.source.blocks[loss.start[0]]
    asked = re.search(r"_del=(.*)", block.path[-1].classes) if block.is_code and block.path else None
    return asked is not None and (
        asked[1].startswith(("{", "/")) or {*keys_of(loss.subject)[1:]} <= {*keys_of(asked[1])}
    )


CHECK = Check(_find, (MEANING_CHANGED,), (_is_asked_for_by_the_fence,))
