"""Looks for the post's title, which may stand anywhere on the page."""

import html
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from auditor.align.words import WordedBlock, keys_of, split_words
from auditor.model.document import Block, Role, Span, SpanKind

_HEADER_BLOCKS = 3  # A title, a subtitle and a kicker.
_NUMBER_GOES_ON = re.compile(r"(?<=\d)\.\d")


def has_title(title: str, page_title: str, page: Sequence[WordedBlock]) -> bool:
    tab_titles = [split_words(Block(text)) for text in (page_title, html.unescape(page_title))]
    return _shows([*tab_titles, *page], keys_of(html.unescape(title)))


def excuse_title(
    source: Sequence[WordedBlock], title: str | None, page_title: str, page: Sequence[WordedBlock]
) -> list[WordedBlock]:
    """Stops expecting a source's leading title and subtitle in the body, where the page shows them above it."""
    headings = [each for each in page if Role.TITLE in each.block.role or each.block.tag == "h1"]
    has_marked_title = any(Role.TITLE in each.block.role for each in headings)
    excused = list(source)
    leading = list(islice((index for index, worded in enumerate(source) if worded.keys), _HEADER_BLOCKS))
    for index in leading if len(source) > 1 else ():
        block, keys, _ = source[index]
        if index == leading[0] and (block.tag == "h1" or keys == keys_of(title or "")):
            is_shown = _shows([split_words(Block(page_title)), *headings], keys)
        else:
            is_shown = has_marked_title and any(each.keys == keys for each in headings)
        if not is_shown:
            break
        whole = Span(SpanKind.SYNTAX, 0, len(block.text))
        excused[index] = split_words(replace(block, spans=(whole,)), without_opaque=True)
    return excused


def _shows(blocks: Sequence[WordedBlock], title: list[str]) -> bool:
    """The title's letters may be spaced differently, but must begin and end where words do: "1" is not in "12"."""
    wanted = "".join(title)
    letters = "".join("".join(each.keys) for each in blocks)
    if not wanted or wanted not in letters:
        return not wanted
    starts, ends, offset = [], set(), 0
    for block, keys, bounds in blocks:
        for key, (_, end) in zip(keys, bounds, strict=True):
            if key[:1] == wanted[0]:
                starts.append(offset)
            offset += len(key)
            if key[-1:] == wanted[-1] and not _NUMBER_GOES_ON.match(block.text, end):
                ends.add(offset)
    return any(start + len(wanted) in ends and letters.startswith(wanted, start) for start in starts)
