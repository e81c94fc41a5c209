"""Recognises what a documentation build does on purpose: code becomes a link, and tabs' labels gather in a row."""

import re

from auditor.align.additions import look_of
from auditor.align.alignment import Alignment
from auditor.align.post import AlignedPost
from auditor.align.words import count_words
from auditor.checks.engine.check import Loss
from auditor.model.document import Role, SpanKind

_LABEL_WORDS = 7


def is_cross_reference(loss: Loss, post: AlignedPost) -> bool:
    """Whether a loss lies in a name, such as `~Boat.moor`, that has become a link and shows its last part."""
    (number, start), (_, end), source, page = loss.start, loss.end, post.alignment.source, post.alignment.page
    spans = [span for span in source.spans_at(number, start, end) if span.start <= start < end <= span.end]
    spans = [span for span in spans if span.kind is not SpanKind.MAYBE_TAG]
    if [span.kind for span in spans] != [SpanKind.CODE]:
        return False
    code = source.blocks[number].text_of(spans[0])
    found = post.alignment.found(source.within(number, spans[0].start, spans[0].end))
    if not found or len(code.split()) > 1 or code.startswith("-"):
        return False
    holder, offset = page.start_of(found[-1])
    links = (link for link in page.spans_at(holder, offset, offset, SpanKind.LINK) if offset < link.end)
    labels = (page.blocks[holder].text_of(link).strip().removesuffix("()") for link in links)
    name = code[1:-1] if code[0] + code[-1] == "{}" else code.removesuffix("()")  # R writes a package as {name}.
    return any(_ends_with(name, label) for label in labels)


def _ends_with(name: str, part: str) -> bool:
    """Whether a name ends with this part. A leading dot may stay, as `.Boat.moor` is shown as `.moor`."""
    return bool(re.search(rf"(?<![\w-]){re.escape(part.removeprefix('.'))}$", name))


def is_gathered_label(loss: Loss, post: AlignedPost) -> bool:
    """Whether a moved block is a tab's label, which the page sets straight after the label of the tab before."""
    alignment, number = post.alignment, loss.start[0]
    if number not in alignment.moved or (holder := _row_item_of(alignment, number)) is None:
        return False
    blocks, look = alignment.source.blocks, look_of(alignment.source.blocks[number].path)
    previous = alignment.origins.get(alignment.page.firsts[holder] - 1)
    other = alignment.source.block_of[previous] if previous is not None else number
    has_panel = other < number - 1 and look_of(blocks[other].path) == look
    return has_panel and _row_item_of(alignment, other) is not None


def _row_item_of(alignment: Alignment, number: int) -> int | None:
    """Returns the page's block that shows a label and nothing else, if the build has made a control of it."""
    label, holders = alignment.source.blocks[number], alignment.page_blocks_of(number)
    if len(holders) != 1 or count_words(label.text) > _LABEL_WORDS or label.is_code:
        return None
    shown = alignment.page.blocks[holders[0]]
    is_alone = len(alignment.page.of_block(holders[0])) == len(alignment.source.of_block(number))
    lists = [sum(box.tag == "li" for box in block.path) for block in (label, shown)]
    is_control = (shown.tag != label.tag or lists[1] > lists[0]) and Role.HEADING not in shown.role
    return holders[0] if is_alone and is_control and label.tag not in ("li", "td", "th") else None
