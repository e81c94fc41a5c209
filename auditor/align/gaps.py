"""Finds what the page has at the place of a source's embed or formula, which has no words to align."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from auditor.align.additions import shared_path
from auditor.align.post import AlignedPost
from auditor.align.words import Position
from auditor.model.document import Block, Hint, Image, Role, Span, SpanKind

_BOXES = ("article", "div", "main")
# A picture that follows line breaks stands past the end of its block's text, so the text's length is no bound.
_PAST_ANY_OFFSET = 2**62


@dataclass(eq=False)
class Gap:
    """What the page has between two neighbouring words of the post."""

    text: str = ""  # Without the words that were matched with the source's.
    spans: list[Span] = field(default_factory=list)
    images: list[Image] = field(default_factory=list)
    hints: list[Hint] = field(default_factory=list)
    own_blocks: list[Block] = field(default_factory=list)  # The blocks that hold no word of the post.
    source_images: int = 0  # How many of the images are the source's own.

    @property
    def spare_images(self) -> int:
        return max(sum(not image.is_ornament for image in self.images) - self.source_images, 0)

    def spans_of(self, *kinds: SpanKind) -> list[Span]:
        return [span for span in self.spans if span.kind in kinds]


class Gaps:
    """Finds a post's gaps. It reads the whole page, because the body may stop short of a player."""

    def __init__(self, post: AlignedPost) -> None:
        self._alignment = alignment = post.alignment
        self._blocks = post.snapshot.document.blocks
        numbers = {id(block): number for number, block in enumerate(self._blocks)}
        self._on_page = [numbers[id(block)] for block in alignment.page.blocks]
        self._in_body = {number: index for index, number in enumerate(self._on_page)}
        self._gaps: dict[tuple[Position, Position], Gap] = {}
        for number, block in enumerate(alignment.source.blocks):
            for image in block.images:
                self.at(number, image.offset, image.offset).source_images += not image.is_ornament

    def at(self, number: int, start: int, end: int) -> Gap:
        """Returns what the page has for a stretch of a source block.

        Stretches with no found word between share a gap.
        """
        window = self._alignment.window(number, start, end)
        if window not in self._gaps:
            self._gaps[window] = self._gather(self._page_position(window[0]), self._page_position(window[1]))
        return self._gaps[window]

    def is_lost_with_its_text(self, number: int, offset: int) -> bool:
        """Whether the post stops before this point, or the paragraph around it is gone. Another finding says so."""
        alignment, source = self._alignment, self._alignment.source
        is_after_last_word = number < alignment.main_blocks and (number, offset) >= source.end_of(alignment.last_found)
        return (alignment.words_cut_off > 0 and is_after_last_word) or alignment.is_lost_whole(number)

    def _page_position(self, position: Position) -> Position:
        """Converts a position in the body to one in the whole page. The body's ends become those of its element."""
        if position == self._alignment.page.end_of(-1):
            return self._extent.start, 0
        if position[0] >= len(self._on_page):
            return self._extent.stop, 0
        return self._on_page[position[0]], position[1]

    @cached_property
    def _extent(self) -> range:
        if not self._on_page:
            return range(0)
        first, last = self._on_page[0], self._on_page[-1]
        shared = shared_path([self._blocks[first].path, self._blocks[last].path])
        if not (box := next((each for each in reversed(shared) if each.tag in _BOXES), None)):
            return range(first, last + 1)
        inside = [number for number, block in enumerate(self._blocks) if box in block.path]
        return range(inside[0], inside[-1] + 1)

    def _gather(self, start: Position, end: Position) -> Gap:
        gap, texts = Gap(), []
        for number, block in enumerate(self._blocks[start[0] : end[0] + 1], start[0]):
            first, last = start[1] if number == start[0] else 0, end[1] if number == end[0] else _PAST_ANY_OFFSET
            # A textless element's hints are kept in the block after it, whatever that block is.
            gap.hints += (hint for hint in block.hints if first <= hint.offset <= last)
            if number not in self._in_body and (number == end[0] or Role.SURROUNDINGS in block.role):
                continue
            gap.spans += _spans_between(block, first, last)
            gap.images += (image for image in block.images if first <= image.offset <= last)
            texts.append(self._unmatched_text(number, first, last))
            if start[0] <= number < end[0] and texts[-1] == block.text:
                gap.own_blocks.append(block)
        gap.text = "\n".join(texts).strip()
        return gap

    def _unmatched_text(self, number: int, start: int, end: int) -> str:
        text, page = self._blocks[number].text, self._alignment.page
        pieces = []
        if number in self._in_body:
            for word in page.within(self._in_body[number], start, end):
                if word in self._alignment.taken:
                    pieces.append(text[start : page.bounds[word][0]])
                    start = page.bounds[word][1]
        return " ".join([*pieces, text[start:end]])


def _spans_between(block: Block, start: int, end: int) -> Iterator[Span]:
    """Yields the spans that lie between two offsets, or have a word there, as a card's title may."""
    first = max(bisect_left(block.spans, start, key=lambda span: span.start) - 1, 0)
    for span in block.spans[first : bisect_right(block.spans, end, key=lambda span: span.start)]:
        shared = block.text[max(span.start, start) : min(span.end, end)]
        if (start <= span.start and span.end <= end) or any(map(str.isalnum, shared)):
            yield span
