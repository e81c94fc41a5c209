"""Why a listing on a page may have lines that its source has not."""

import re
from collections.abc import Callable
from functools import partial

from auditor.align.code_lines import lines_of
from auditor.align.post import AlignedPost
from auditor.align.words import keys_of, squeeze
from auditor.checks.engine.check import Excuse
from auditor.checks.engine.loss import Loss
from auditor.model.document import SpanKind
from auditor.model.findings import Kind

_BUTTONS = {"copy", "copied", "code", "to", "clipboard", "text", "plain", "plaintext", "复", "制", "代", "码"}


def _is_from_another_listing(loss: Loss, post: AlignedPost) -> bool:
    number, blocks = loss.start[0], post.alignment.source.blocks
    holders = set(post.alignment.page_blocks_of(number))
    keys: set[str] = set()
    for step in (-1, 1):
        other = number + step
        while 0 <= other < len(blocks) and holders.issuperset(post.alignment.page_blocks_of(other)):
            keys.update(line.key for line in lines_of(other, blocks[other]))
            other += step
    return keys.issuperset(_lines_in(loss))


def _is_generated(loss: Loss, post: AlignedPost) -> bool:
    own_and_next = post.alignment.source.blocks[loss.start[0] : loss.start[0] + 2]
    return any(block.spans_of(SpanKind.GENERATED) for block in own_and_next)


def _is_directive(loss: Loss, post: AlignedPost) -> bool:
    blocks = post.expected.document.blocks
    directives = (block.text[span.start : span.end] for block in blocks for span in block.spans_of(SpanKind.OPTIONAL))
    return {squeeze(line) for text in directives for line in text.split("\n")}.issuperset(_lines_in(loss))


def _is_fence_of_a_cell(loss: Loss, post: AlignedPost) -> bool:
    is_cell = post.alignment.source.blocks[loss.start[0]].path[-1].classes.startswith("language-{{")
    return is_cell and all(line.startswith("```") for line in _lines_in(loss))


def _lines_in(loss: Loss) -> list[str]:
    return [squeeze(line) for line in loss.subject.split("\n")]


def _is_gutter(loss: Loss, _: AlignedPost) -> bool:
    return bool(re.fullmatch(r"[\d\s]+", loss.subject))


def _is_label(loss: Loss, post: AlignedPost) -> bool:
    assert loss.page_span
    (number, start), (_, end) = loss.page_span
    text, keys = post.alignment.page.blocks[number].text, keys_of(loss.subject)
    named = keys_of(post.alignment.source.blocks[loss.start[0]].path[-1].classes)
    is_at_edge = not text[:start].strip() or not text[end:].strip()
    return is_at_edge and bool(keys) and _BUTTONS.union(named).issuperset(keys)


def _is_added(covers: Callable[[Loss, AlignedPost], bool], loss: Loss, post: AlignedPost) -> bool:
    return loss.page_span is not None and covers(loss, post)


def added_line_excuses(kind: Kind) -> tuple[Excuse, ...]:
    table = {
        "merged_listings": (_is_from_another_listing, "The lines are those of the listing beside it."),
        "code_output": (_is_generated, "The generator runs this code, or includes a file in it."),
        "printed_directive": (_is_directive, "The source has this line, and some generators take it out."),
        "shown_fence": (_is_fence_of_a_cell, "The source asks for the cell to be shown with its fences."),
        "gutter": (_is_gutter, "They are the numbers of the lines."),
        "code_label": (_is_label, "It names the listing's language or file, or is a copy button."),
    }
    return tuple(Excuse(name, reason, (kind,), partial(_is_added, test)) for name, (test, reason) in table.items())
