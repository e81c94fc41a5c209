"""Splits text into comparable words. A word's key is the word without its case, apostrophes and Unicode variants."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from functools import lru_cache
from itertools import accumulate, chain, pairwise
from typing import Generic, NamedTuple, TypeVar

from auditor.model.document import Block, Image, Span, SpanKind, StyledText

Position = tuple[int, int]  # A block's number, and an offset in its text.

# Two texts share shorter runs of words by chance. A run of this length shows that they have one origin.
PHRASE_WORDS = 4
# Text with no full stop, as in a script that has none, is more than a sentence above this many words.
_LONGEST_SENTENCE = 60
# A shorter text with a full stop inside is one sentence with an abbreviation in it.
_SHORTEST_TWO_SENTENCES = 7

_HAN = "\u3005\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003134f"
_KANA = "\u3041-\u3096\u30a1-\u30fa\u30fc\uff66-\uff9d"
_SOUTH_EAST_ASIAN = "\u0e01-\u0e30\u0e32\u0e33\u0e40-\u0e46\u0e81-\u0eb0\u0ec0-\u0ec6\u1000-\u102a\u1780-\u17b3"
_UNSPACED = _HAN + _KANA + _SOUTH_EAST_ASIAN
_MARKS = "".join(c for c in map(chr, range(0x300, 0x1E00)) if unicodedata.category(c)[0] == "M") + "\u3099\u309a"
_INVISIBLE = "\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff"
_LETTER = rf"[^\W\d_{_UNSPACED}]"
# Digits stand apart from letters because a footnote's number sticks to the word before it.
_WORD = re.compile(
    rf"{_LETTER}+(?:['’‘]{_LETTER}+|[{_MARKS}]+{_LETTER}*|[{_INVISIBLE}]+{_LETTER}+)*"
    rf"|\d+|[{_UNSPACED}][{_MARKS}\uff9e\uff9f]*|(?<=\d)×(?=\d)"
)
_SILENT = re.compile(f"['’‘ʼ⁄{_INVISIBLE}]")
_BLANK = re.compile(rf"[\s{_INVISIBLE}]+")
_EMOJI = re.compile("[\u2600-\u27bf\u2b50\U0001f000-\U0001faff]")
_SPACED_WORD = re.compile(rf"[^\s—–{_UNSPACED}]+")
_SENTENCE_END = re.compile(r"[.!?…][\"”’')]*\s|[。！？]")
# In these scripts each character is compared by itself, and is about this much of a word.
_SHARES = [
    (re.compile(f"[{script}]"), share) for script, share in ((_HAN, 0.6), (_KANA, 0.4), (_SOUTH_EAST_ASIAN, 0.3))
]
_EMOJI_KEY = "\N{WHITE SMILING FACE}"  # Platforms redraw emoji, so one is as good as another.


@lru_cache(maxsize=1 << 15)
def _fold(word: str) -> str:
    return _SILENT.sub("", unicodedata.normalize("NFKC", word).casefold()).replace("×", "x")


def keys_of(text: str) -> list[str]:
    return list(map(_fold, _WORD.findall(text)))


def squeeze(text: str) -> str:
    """Removes white space and nothing else. This is for code, where typography matters."""
    return unicodedata.normalize("NFC", _BLANK.sub("", text))


def count_words(text: str) -> float:
    """Counts words as a reader would, also in scripts that have no spaces."""
    spaced = sum(any(map(str.isalnum, word)) for word in _SPACED_WORD.findall(text))
    return spaced + sum(share * len(script.findall(text)) for script, share in _SHARES)


def exceeds_a_sentence(text: str) -> bool:
    *others, longest = sorted(map(count_words, _SENTENCE_END.split(text)))
    has_second_sentence = sum(others) >= 2  # A single word before a full stop may be "Dr." or "e.g.".
    return sum(others) + longest >= (_SHORTEST_TWO_SENTENCES if has_second_sentence else _LONGEST_SENTENCE + 1)


def shingles(keys: Sequence[str], size: int) -> list[int]:
    """Returns a hash for each run of `size` words."""
    if len(keys) < size:  # Most blocks of a page are that short: its menus, labels and cells.
        return []
    return list(map(hash, zip(*[keys[shift:] for shift in range(size)], strict=False)))


class WordedBlock(NamedTuple):
    """A block with the key of each word, and where the word starts and ends in the block's text."""

    block: Block
    keys: list[str]
    bounds: list[tuple[int, int]]


def split_words(block: Block, *, without_opaque: bool = False) -> WordedBlock:
    text = block.text
    if without_opaque and (opaque := [span for span in block.spans if span.is_opaque]):
        text = block.text_without(opaque)
    words = [word for start, end in _stretches(block) for word in _WORD.finditer(text, start, end)]
    # Beside syntax that may become words, an emoji is not all that the block shows.
    if not words and text == block.text and (emoji := _EMOJI.search(text)):
        return WordedBlock(block, [_EMOJI_KEY], [(emoji.start(), len(text))])
    return WordedBlock(block, list(map(_fold, map(re.Match.group, words))), list(map(re.Match.span, words)))


def _stretches(block: Block) -> Iterable[tuple[int, int]]:
    """Cuts a block's text where a footnote's mark, which is a linked number, sticks to a number."""
    text, cuts = block.text, set[int]()
    for span in block.spans:
        if span.kind is SpanKind.LINK and text[span.start : span.end].isdecimal():
            cuts.update((span.start, span.end))
    return pairwise((0, *sorted(cuts), len(text)))


_Stretch = TypeVar("_Stretch", Span, StyledText)


class _Stretches(Generic[_Stretch]):
    """Finds a block's spans or styles by their place, since one paragraph may have thousands."""

    def __init__(self, stretches: Iterable[_Stretch]) -> None:
        self._stretches: list[_Stretch] = sorted(stretches, key=lambda each: each.start)
        self._reach = list(accumulate((each.end for each in self._stretches), max))

    def touching(self, start: int, end: int) -> list[_Stretch]:
        stop = bisect_right(self._stretches, end, key=lambda each: each.start)
        return [each for each in self._stretches[bisect_left(self._reach, start) : stop] if each.end >= start]


class Words:
    """The words of a run of blocks, numbered straight through."""

    def __init__(self, worded: Iterable[WordedBlock]) -> None:
        worded = list(worded)
        self.blocks = [each.block for each in worded]
        self.keys = list(chain.from_iterable(each.keys for each in worded))
        self.bounds = list(chain.from_iterable(each.bounds for each in worded))
        self.block_of = [number for number, each in enumerate(worded) for _ in each.keys]
        self.firsts = [0, *accumulate(len(each.keys) for each in worded)]
        self._numbers = {id(block): number for number, block in enumerate(self.blocks)}
        self._spans = {n: _Stretches(block.spans) for n, block in enumerate(self.blocks) if block.spans}
        self._styles = {n: _Stretches(block.styled) for n, block in enumerate(self.blocks) if block.styled}

    def __len__(self) -> int:
        return len(self.keys)

    def blanking(self, runs: Iterable[range]) -> "Words":
        """Returns a copy in which these words keep their numbers, and match nothing."""
        other = copy(self)
        other.keys = list(self.keys)
        for words in runs:
            other.keys[words.start : words.stop] = ["\0"] * len(words)
        return other

    def of_block(self, number: int) -> range:
        return range(self.firsts[number], self.firsts[number + 1])

    def block_at(self, word: int) -> Block:
        return self.blocks[self.block_of[word]]

    def number_of(self, block: Block) -> int | None:
        """Returns the number of this very block, or None if it is not one of these. An equal block does not count."""
        return self._numbers.get(id(block))

    def blocks_between(self, start: Position, end: Position) -> Iterator[tuple[int, Block]]:
        """Yields each block from one position to another, with its number."""
        return enumerate(self.blocks[start[0] : end[0] + 1], start[0])

    def within(self, number: int, start: int, end: int) -> range:
        """Returns the words of a block that overlap a stretch of its text."""
        words = self.of_block(number)
        first = bisect_left(self.bounds, start + 1, words.start, words.stop, key=lambda bound: bound[1])
        return range(first, bisect_left(self.bounds, end, first, words.stop, key=lambda bound: bound[0]))

    def spans_at(self, number: int, start: int, end: int, *kinds: SpanKind) -> list[Span]:
        """Returns the spans of a block that overlap or touch a stretch of its text, of these kinds or of any."""
        spans = self._spans[number].touching(start, end) if number in self._spans else []
        return [span for span in spans if not kinds or span.kind in kinds]

    def styles_at(self, number: int, start: int, end: int) -> list[StyledText]:
        return self._styles[number].touching(start, end) if number in self._styles else []

    def images_at(self, number: int, start: int, end: int) -> Sequence[Image]:
        images = self.blocks[number].images
        first = bisect_left(images, start, key=lambda image: image.offset)
        return images[first : bisect_right(images, end, key=lambda image: image.offset)]

    def start_of(self, word: int) -> Position:
        return (self.block_of[word], self.bounds[word][0]) if word < len(self) else (len(self.blocks), 0)

    def end_of(self, word: int) -> Position:
        return (self.block_of[word], self.bounds[word][1]) if word >= 0 else (0, 0)

    def line_at(self, position: Position) -> int:
        return self.blocks[position[0]].line_at(position[1])

    def position_of_line(self, line: int) -> Position:
        """Returns where a source's line begins, or the first text after it."""
        starts = ((at, n, offset) for n, block in enumerate(self.blocks) for offset, at in block.line_starts)
        return min((start for start in starts if start[0] >= line), default=(0, len(self.blocks) - 1, 0))[1:]

    def joined(self, words: range) -> str:
        return "".join(self.keys[words.start : words.stop])

    def text_of(self, words: range) -> str:
        return self.text_between(self.start_of(words[0]), self.end_of(words[-1])) if words else ""

    def text_up_to(self, word: int, count: int) -> str:
        """Returns up to `count` words of one block that end with this word, for a message to quote."""
        return self.text_of(range(max(word + 1 - count, self.firsts[self.block_of[word]]), word + 1))

    def text_between(self, start: Position, end: Position) -> str:
        return "\n".join(self.blocks[number].text[first:last] for number, first, last in self.stretches(start, end))

    def stretches(self, start: Position, end: Position) -> Iterator[tuple[int, int, int]]:
        """Yields each block between two positions, with the offsets of its part."""
        for number in range(start[0], min(end[0] + 1, len(self.blocks))):
            last = end[1] if number == end[0] else len(self.blocks[number].text) + 1  # A picture may follow a space.
            yield number, start[1] if number == start[0] else 0, last
