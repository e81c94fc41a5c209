"""Settles which parts of a source are expected in the body, by looking at what the page has.

One generator prints a directive, a diagram's code or the title there and another does not, and the source cannot say.
"""

import html
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice

from auditor.align.words import WordedBlock, keys_of, shingles, split_words, squeeze
from auditor.model.document import Block, Role, Span, SpanKind

_SHINGLE_WORDS = 3
_SHOWN_SHARE = 0.75  # A hidden cell may share some lines, such as its imports, with cells that are shown.
_MOST_PRINTED = 3  # A generator that prints more of a line's directives than this prints them all.
_LINE_NUMBER = re.compile(r"^\d+[:|.]?")

_OPENING_WORDS = 4

_HEADER_BLOCKS = 3  # A title, a subtitle and a kicker.
_NUMBER_GOES_ON = re.compile(r"(?<=\d)\.\d")


def settle_optional(source: Sequence[WordedBlock], page: Sequence[WordedBlock]) -> Iterator[WordedBlock]:
    """Yields the source's blocks without the optional text and directives that the page does not show."""
    shown = _ShownText(page, source)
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
    """Indexes the page's text. Each index is built when it is first needed, since most posts have nothing optional."""

    def __init__(self, page: Sequence[WordedBlock], source: Sequence[WordedBlock]) -> None:
        self._page, self._source = page, source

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
        return {squeeze(each.text_of(span)) for each in blocks for span in each.spans_of(SpanKind.CODE)}

    @cached_property
    def _shingles(self) -> set[int]:
        """Leaves out what the source's other listings account for, since they may quote a hidden cell."""
        listings = (each for each in self._source if each.block.is_code and Role.OPTIONAL not in each.block.role)
        quoted = Counter(run for each in listings for run in shingles(each.keys, _SHINGLE_WORDS))
        return set(Counter(shingles([key for worded in self._page for key in worded.keys], _SHINGLE_WORDS)) - quoted)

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
        for line in re.finditer(".+", block.text_of(span))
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
        if span.kind is not SpanKind.OPTIONAL or text[span.start : span.end] == block.text_of(span)
    )
    return replace(block, text=text, spans=tuple(spans))


def _cut(text: str, start: int, end: int, cuts: Sequence[tuple[int, int]]) -> str:
    pieces = []
    for cut_start, cut_end in cuts:
        pieces.append(text[start:cut_start])
        start = max(start, cut_end)
    return "".join(pieces) + text[start:end]


def excuse_diagrams(source: Sequence[WordedBlock], page: Sequence[WordedBlock]) -> Iterator[WordedBlock]:
    """Yields the source's blocks, with an embed in place of each diagram whose code the page does not print."""
    printed = {tuple(each.keys[:_OPENING_WORDS]) for each in page if each.block.is_code}
    for worded in source:
        block = worded.block
        if Role.DIAGRAM in block.role and tuple(worded.keys[:_OPENING_WORDS]) not in printed:
            drawn = replace(block, role=block.role & ~Role.CODE, spans=(Span(SpanKind.EMBED, 0, len(block.text)),))
            worded = split_words(drawn, without_opaque=True)
        yield worded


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
    """Whether the blocks have the title. It must begin and end where words do, so "1" is not in "12"."""
    wanted = "".join(title)
    letters = "".join("".join(each.keys) for each in blocks)
    if not wanted or wanted not in letters:
        return not wanted
    starts, offset = set(), 0
    for block, keys, bounds in blocks:
        for key, (_, end) in zip(keys, bounds, strict=True):
            starts.add(offset)
            offset += len(key)
            start = offset - len(wanted)
            may_end_here = key and start in starts and letters.startswith(wanted, start)
            if may_end_here and not _NUMBER_GOES_ON.match(block.text, end):
                return True
    return False
