"""Settles which of a source's optional parts are expected, by looking at what the page has.

One generator takes a directive out of code and another prints it, and the source does not say which was used.
"""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from auditor.align.words import WordedBlock, shingles, split_words, squeeze
from auditor.model.document import Block, Role, Span, SpanKind

_SHINGLE_WORDS = 3
_SHOWN_SHARE = 0.75  # A hidden cell may share some lines, such as its imports, with cells that are shown.
_MOST_PRINTED = 3  # Of a line's directives. A generator that prints more prints them all.
_LINE_NUMBER = re.compile(r"^\d+[:|.]?")


def settle_optional(source: Sequence[WordedBlock], page: Sequence[WordedBlock]) -> Iterator[WordedBlock]:
    shown = _ShownText(page)
    with_directives = (each.block for each in source if each.block.spans_of(SpanKind.OPTIONAL))
    written = Counter(squeeze(line) for block in with_directives for line in block.text.split("\n"))
    for worded in source:
        if worded.block.spans_of(SpanKind.OPTIONAL):
            worded = split_words(_without_directives(worded.block, shown, written), without_opaque=True)
        if Role.OPTIONAL in worded.block.role and not shown.has_most_of(worded):
            block = worded.block
            whole = Span(SpanKind.GENERATED, 0, len(block.text))
            left_out = replace(block, role=block.role & ~Role.CODE, spans=(whole,), images=(), styled=())
            worded = split_words(left_out, without_opaque=True)
        yield worded


class _ShownText:
    """Each index is built when it is first needed, since most posts have nothing optional."""

    def __init__(self, page: Sequence[WordedBlock]) -> None:
        self._page = page

    @cached_property
    def lines(self) -> Counter[str]:
        lines = [squeeze(line) for worded in self._page for line in worded.block.text.split("\n")]
        return Counter(lines) | Counter(_LINE_NUMBER.sub("", line) for line in lines)

    @cached_property
    def captions(self) -> set[str]:
        return {word for each in self._page if not each.block.is_code for word in each.block.text.split()[:3]}

    @cached_property
    def inline_code(self) -> set[str]:
        blocks = (worded.block for worded in self._page)
        return {squeeze(each.text[span.start : span.end]) for each in blocks for span in each.spans_of(SpanKind.CODE)}

    @cached_property
    def _shingles(self) -> set[int]:
        return set(shingles([key for worded in self._page for key in worded.keys], _SHINGLE_WORDS))

    @cached_property
    def _short_blocks(self) -> set[tuple[str, ...]]:
        return {tuple(worded.keys) for worded in self._page if len(worded.keys) < _SHINGLE_WORDS}

    def has_most_of(self, worded: WordedBlock) -> bool:
        if not (runs := shingles(worded.keys, _SHINGLE_WORDS)):
            return bool(worded.keys) and tuple(worded.keys) in self._short_blocks
        return sum(run in self._shingles for run in runs) >= _SHOWN_SHARE * len(runs)


def _without_directives(block: Block, shown: _ShownText, written: Counter[str]) -> Block:
    """Gives each line of code, or each code span, the form in which the page has it. The default has no directives."""
    directives = [
        span for span in block.spans_of(SpanKind.OPTIONAL) if not span.target or span.target in shown.captions
    ]
    cuts = [
        (span.start + line.start(), span.start + line.end())
        for span in directives
        for line in re.finditer(".+", block.text[span.start : span.end])
    ]
    cuts.sort()
    on_page: Container[str]
    if block.is_code:
        units, on_page = [line.span() for line in re.finditer(".+", block.text)], shown.lines
    else:
        units, on_page = [(span.start, span.end) for span in block.spans_of(SpanKind.CODE)], shown.inline_code
    characters, are_shown = list(block.text), []
    for start, end in units:
        own = cuts[bisect_left(cuts, (start, start)) : bisect_left(cuts, (end, end))]
        forms = [_cut(block.text, start, end, own[kept:]) for kept in (*range(_MOST_PRINTED), len(own))]
        # Another listing may have the line without its directive, so a line that is always printed is tried first.
        is_printed = block.is_code and shown.lines[squeeze(forms[-1])] >= written[squeeze(forms[-1])]
        tried = forms[::-1] if is_printed else forms
        found = next((form for form in tried if squeeze(form) in on_page), None) if forms[0].strip() else None
        characters[start:end] = (found or forms[0]).ljust(end - start)  # All offsets stay true.
        are_shown += [found is not None] if forms[0].strip() else []
    if block.is_code and are_shown and not any(are_shown) and Role.OPTIONAL not in block.role:
        return block  # A block that is lost is quoted as its author wrote it.
    text = "".join(characters)
    spans = (
        span
        for span in block.spans
        if span.kind is not SpanKind.OPTIONAL or text[span.start : span.end] == block.text[span.start : span.end]
    )
    return replace(block, text=text, spans=tuple(spans))


def _cut(text: str, start: int, end: int, cuts: Sequence[tuple[int, int]]) -> str:
    pieces = []
    for cut_start, cut_end in cuts:
        pieces.append(text[start:cut_start])
        start = max(start, cut_end)
    return "".join(pieces) + text[start:end]
