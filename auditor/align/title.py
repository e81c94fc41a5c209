"""The title, which may stand anywhere on the page."""

import html
from collections.abc import Sequence
from dataclasses import replace

from auditor.align.words import WordedBlock, keys_of, split_words
from auditor.model.document import Role, Span, SpanKind

_LEADING_BLOCKS = 3
_UNMISTAKABLE_LETTERS = 16


def has_title(title: str, page_title: str, page: Sequence[WordedBlock]) -> bool:
    wanted = keys_of(html.unescape(title))
    texts = [keys_of(page_title), keys_of(html.unescape(page_title)), *(worded.keys for worded in page)]
    if len("".join(wanted)) >= _UNMISTAKABLE_LETTERS:
        return "".join(wanted) in "".join(map("".join, texts))
    return not wanted or any(_contains(keys, wanted) for keys in texts)


def excuse_title(
    source: Sequence[WordedBlock], title: str | None, page_title: str, page: Sequence[WordedBlock]
) -> list[WordedBlock]:
    """A source may open with its title and subtitle, which platforms show outside the body."""
    headings = [w.keys for w in page if Role.TITLE in w.block.role or w.block.tag == "h1"]
    excused = list(source)
    leading = [index for index, worded in enumerate(source[: 2 * _LEADING_BLOCKS]) if worded.keys]
    for index in leading[:_LEADING_BLOCKS]:
        block, keys, _ = source[index]
        is_title = index == leading[0] and (block.tag == "h1" or keys == keys_of(title or ""))
        is_shown = keys in headings or (is_title and any(_contains(k, keys) for k in [keys_of(page_title), *headings]))
        if not is_shown or len(source) == 1 or not (is_title or any(Role.TITLE in w.block.role for w in page)):
            break
        whole = Span(SpanKind.SYNTAX, 0, len(block.text))
        excused[index] = split_words(replace(block, spans=(whole,)), without_opaque=True)
    return excused


def _contains(keys: list[str], wanted: list[str]) -> bool:
    return f" {' '.join(wanted)} " in f" {' '.join(keys)} "
