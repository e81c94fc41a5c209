"""Sets each block of prose beside the page's text for it, and finds where the two differ, character by character.

The alignment ignores punctuation, case and formatting. The checks of meaning, encoding and spacing need them.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from auditor.align.alignment import Alignment
from auditor.align.words import Position
from auditor.model.document import Block, Span, SpanKind, Style

# Each table swaps one character for one, so offsets stay valid.
_PLAIN_QUOTES = str.maketrans("‘’ʼ“”\N{NO-BREAK SPACE}", "'''\"\" ")
_SCRIPTS = {
    Style.SUPERSCRIPT: str.maketrans("0123456789nkx+-\N{MINUS SIGN}\N{EN DASH}", "⁰¹²³⁴⁵⁶⁷⁸⁹ⁿᵏˣ⁺⁻⁻⁻"),
    Style.SUBSCRIPT: str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"),
}
_ORDINAL_ENDING = re.compile("[a-z]{2}")  # The "n" of a raised "nd" is no exponent.
_CONTEXT_CHARACTERS = 30  # About five words on each side are enough to find a place.


class Excerpt(NamedTuple):
    """A part of a passage's text on one side, with the keys of its words."""

    whole: str
    start: int
    end: int
    keys: list[str]

    @property
    def text(self) -> str:
        return self.whole[self.start : self.end]

    @property
    def in_context(self) -> str:
        start, end = max(self.start - _CONTEXT_CHARACTERS, 0), self.end + _CONTEXT_CHARACTERS
        before, after = self.whole[start : self.start], self.whole[self.end : end]
        before = re.sub(r"^\S*\s", "", before) if start else before
        after = re.sub(r"\s\S*$", "", after) if end < len(self.whole) else after
        return f"{before}{self.text}{after}".strip()


@dataclass(frozen=True)
class Difference:
    """What lies between two words that both sides spell alike, or between such a word and the block's edge."""

    source: Excerpt
    page: Excerpt
    start: Position  # `start` and `end` enclose any finding that the check of words makes here.
    end: Position
    has_lost_words: bool
    spans: tuple[Span, ...]  # The source's that overlap or touch it.
    touches_link: bool  # On the page.

    @property
    def has_unknown_text(self) -> bool:
        """Whether the source has code, a formula or a template tag here, so that the page may have anything."""
        return any(span.kind is not SpanKind.LINK for span in self.spans)


@dataclass(frozen=True)
class Passage:
    number: int
    block: Block
    source_text: str  # In both texts, raised and lowered digits are Unicode's own.
    page_text: str
    page_start: Position
    differences: tuple[Difference, ...]


def find_passages(alignment: Alignment) -> list[Passage]:
    """Returns the blocks of prose that the page shows with any difference beyond its quotation marks."""
    page = _PageText(alignment)
    replacements = dict(_replaced_blocks(alignment))
    passages = []
    for number, block in enumerate(alignment.source.blocks):
        if block.is_code:
            continue
        if found := alignment.found(alignment.source.of_block(number)):
            first, last = min(found), max(found)
            words = range(alignment.free_run(first, -1).start, alignment.free_run(last, 1).stop)
            place = page.around(words)
        elif number in replacements:
            shown = replacements[number]
            words, place = page.words.of_block(shown), ((shown, 0), (shown, len(page.words.blocks[shown].text)))
        else:
            continue
        if passage := _passage(alignment, number, page, words, place):
            passages.append(passage)
    return passages


def _replaced_blocks(alignment: Alignment) -> Iterator[tuple[int, int]]:
    """Pairs blocks of which no word was found with the page's, where as many unknown ones stand in their place."""
    source, page = alignment.source, alignment.page
    worded = (number for number in range(alignment.main_blocks) if source.of_block(number))
    for is_found, group in groupby(worded, lambda number: bool(alignment.found(source.of_block(number)))):
        if is_found:
            continue
        lost = list(group)
        (first, _), (last, _) = alignment.window(lost[0], 0, 0)
        nearby = range(first, min(last + 1, len(page.blocks)))
        free = [n for n in nearby if page.blocks[n].text and not alignment.has_words_of_post(n)]
        if len(free) != len(lost):  # A block with no words may be an ornament, or a row of question marks.
            free = [n for n in free if page.of_block(n)]
        if len(free) == len(lost):
            yield from zip(lost, free, strict=True)


def _with_scripts(block: Block) -> str:
    if not block.styled:
        return block.text
    characters = list(block.text)
    for styled in block.styled_as(*_SCRIPTS):
        text = block.text_of(styled)
        if not _ORDINAL_ENDING.search(text):
            characters[styled.start : styled.end] = text.translate(_SCRIPTS[styled.style])
    return "".join(characters)


class _PageText:
    """The body as one string, since a paragraph of the source may be several on the page."""

    def __init__(self, alignment: Alignment) -> None:
        self.words = alignment.page
        self.text = "\n".join(map(_with_scripts, self.words.blocks))
        self._block_starts = [0, *accumulate(len(block.text) + 1 for block in self.words.blocks)]

    def offset(self, position: Position) -> int:
        return self._block_starts[position[0]] + position[1]

    def around(self, words: range) -> tuple[Position, Position]:
        """Returns the place of these words with the punctuation around them."""
        first, last = self.words.block_of[words[0]], self.words.block_of[words[-1]]
        is_first, is_last = words.start == self.words.firsts[first], words.stop == self.words.firsts[last + 1]
        start = (first, 0) if is_first else self.words.end_of(words.start - 1)
        return start, (last, len(self.words.blocks[last].text)) if is_last else self.words.start_of(words.stop)


class _Anchor(NamedTuple):
    """A word that both sides spell alike. Offsets count from the start of the passage."""

    word: int
    page_word: int
    bounds: tuple[int, int]
    page_bounds: tuple[int, int]


def _passage(
    alignment: Alignment, number: int, page: _PageText, page_words: range, place: tuple[Position, Position]
) -> Passage | None:
    block, words = alignment.source.blocks[number], alignment.source.of_block(number)
    page_start, page_end = place
    base = page.offset(page_start)
    source_text, page_text = _with_scripts(block), page.text[base : page.offset(page_end)]
    if source_text == page_text:
        return None
    plain_source, plain_page = source_text.translate(_PLAIN_QUOTES), page_text.translate(_PLAIN_QUOTES)
    if plain_source == plain_page:
        return None

    anchors = [_Anchor(words.start - 1, page_words.start - 1, (0, 0), (0, 0))]
    for word in words:
        partner = alignment.partners.get(word, -1)
        if partner > anchors[-1].page_word and alignment.source.keys[word][0].isalpha():
            start, end = alignment.source.bounds[word]
            page_bounds = (
                page.offset(page.words.start_of(partner)) - base,
                page.offset(page.words.end_of(partner)) - base,
            )
            if plain_source[start:end] == plain_page[slice(*page_bounds)]:
                anchors.append(_Anchor(word, partner, (start, end), page_bounds))
    anchors.append(_Anchor(words.stop, page_words.stop, (len(source_text),) * 2, (len(page_text),) * 2))

    differences = tuple(
        _difference(alignment, number, (source_text, page_text), before, after)
        for before, after in pairwise(anchors)
        if plain_source[before.bounds[1] : after.bounds[0]] != plain_page[before.page_bounds[1] : after.page_bounds[0]]
    )
    return Passage(number, block, source_text, page_text, page_start, differences)


def _difference(
    alignment: Alignment, number: int, texts: tuple[str, str], before: _Anchor, after: _Anchor
) -> Difference:
    start, end = before.bounds[1], after.bounds[0]
    words = range(before.word + 1, after.word)
    page_keys = alignment.page.keys[before.page_word + 1 : after.page_word]
    # A finding of added words spans the word on each side of them.
    follows, precedes = alignment.partners.get(before.word + 1), alignment.partners.get(after.word - 1)
    adds_at_start = follows is not None and follows > before.page_word + 1
    adds_at_end = precedes is not None and precedes < after.page_word - 1
    spans = alignment.source.spans_at(number, start, end)
    page = alignment.page
    shown = page.stretches(page.end_of(before.page_word), page.start_of(after.page_word))
    return Difference(
        source=Excerpt(texts[0], start, end, alignment.source.keys[words.start : words.stop]),
        page=Excerpt(texts[1], before.page_bounds[1], after.page_bounds[0], page_keys),
        start=(number, before.bounds[0] if adds_at_start else start),
        end=(number, after.bounds[1] if adds_at_end else end),
        has_lost_words=len(alignment.found(words)) < len(words),
        spans=tuple(spans),
        touches_link=any(page.spans_at(*stretch, SpanKind.LINK) for stretch in shown),
    )
