"""Compares the formatting that carries meaning, for the check of meaning: strikethrough and the ticks of tasks."""

import re
from collections.abc import Iterator

from auditor.align.post import AlignedPost
from auditor.align.words import Words
from auditor.checks.engine.loss import Loss, quote, shorten
from auditor.model.document import BULLET, Block, Style
from auditor.model.findings import Kind

_TYPED_BOX = re.compile(r"[-*•\s]*(?:(?P<ticked>\[[xX✓✔]\]|[☑☒✅✓✔🗹])|\[\s?\]|[☐⬜◻□🔲])")


def unstruck_text(post: AlignedPost, kind: Kind) -> Iterator[Loss]:
    source, page = post.alignment.source, post.alignment.page
    for number, block in enumerate(source.blocks):
        for struck in block.styled_as(Style.STRUCK):
            shown = post.alignment.found(source.within(number, struck.start, struck.end))
            if shown and not any(_is_marked_as_struck(page, word) for word in shown):
                text = block.text[struck.start : struck.end]
                message = f"Struck-out text is shown as if it still held: {quote(text)}"
                page_text = shorten(page.text_of(range(min(shown), max(shown) + 1)))
                # The loss has no width, so that it replaces no other finding inside the struck words.
                yield Loss(kind, (number, struck.start), (number, struck.start), message, text, page_text)


def newly_struck_text(post: AlignedPost, kind: Kind) -> Iterator[Loss]:
    """A theme may strike out a task that is done, and some Markdowns take one tilde for two."""
    source, page = post.alignment.source, post.alignment.page
    struck = [(n, each) for n, block in enumerate(page.blocks) for each in block.styled_as(Style.STRUCK)]
    origins = {partner: word for word, partner in post.alignment.partners.items()} if struck else {}
    for holder, stretch in struck:
        words = [origins[word] for word in page.within(holder, stretch.start, stretch.end) if word in origins]
        if words and not any(_is_marked_as_struck(source, word) for word in words):
            block, text = source.blocks[source.block_of[words[0]]], source.text_of(range(words[0], words[-1] + 1))
            if not any(_tick_of(each) for each in (block, page.blocks[holder])):
                place = source.start_of(words[0])
                yield Loss(kind, place, place, f"The page strikes out {quote(text)}", f"struck {text}")


def _is_marked_as_struck(page: Words, word: int) -> bool:
    """A page that shows the tildes has not hidden the correction. Whether it should show them is another check's."""
    block, (start, end) = page.blocks[page.block_of[word]], page.bounds[word]
    is_struck = any(each.style is Style.STRUCK for each in page.styles_at(page.block_of[word], start + 1, end - 1))
    return is_struck or bool(re.search(r"~|</?(?:s|del|strike)>", block.text[max(start - 10, 0) : end + 10]))


def changed_ticks(post: AlignedPost, kind: Kind) -> Iterator[Loss]:
    source, page = post.alignment.source, post.alignment.page
    for number, block in enumerate(source.blocks):
        if not any(container.tag == "li" for container in block.path[-2:]) or (is_done := _tick_of(block)) is None:
            continue
        if not (found := post.alignment.found(source.of_block(number))):
            continue
        shown = page.blocks[page.block_of[found[0]]]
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
        yield Loss(kind, (number, 0), (number, 0), f"{change}: {quote(block.text)}", block.text, page_text)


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
