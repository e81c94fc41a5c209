"""Reads what a page has in place of a loss. No other finding reports that text, so a mark must hold it."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable

from auditor.align.post import AlignedPost
from auditor.align.words import Position, count_words
from auditor.checks.engine.ids import digest
from auditor.checks.engine.loss import Loss
from auditor.model.document import Block, Role, SpanKind
from auditor.model.results import NEXT_TO_NOTHING

_THEMES = Role.SURROUNDINGS | Role.ASIDE | Role.BOILERPLATE | Role.TITLE
_STAMP_WORDS = 8  # A date, a counter or a reading time has a number and at most this many words.
_EDGES = re.compile(r"""^[.,;:!?…—"'”’»)。，]*(?:\s+|$)["'“‘«(]*|^[。，—]|[\s.,;:!?…—"'“”‘’«»()。，]{1,20}$""")


def trimmed(text: str) -> str:
    """Removes the punctuation at each end, which belongs to the words beside the text."""
    return " ".join(_EDGES.sub("", text).split())


class Replacements:
    def __init__(self, post: AlignedPost) -> None:
        self._post, self._alignment = post, post.alignment
        self._by_window: dict[tuple[Position, Position], str] = {}

    def in_its_block(self, loss: Loss) -> str:
        """The page's text, with its signs, between the found words on each side of a loss inside one block."""
        alignment, (number, start), (_, end) = self._alignment, loss.start, loss.end
        source, page = alignment.source, alignment.page
        if loss.header_line is not None or number in alignment.moved:
            return ""
        if loss.page_span:
            return trimmed(page.text_between(*loss.page_span))
        block, words = source.of_block(number), source.within(number, start, end)
        before = self._first_found(reversed(range(block.start, words.start)))
        after = self._first_found(range(words.stop, block.stop))
        if not (found := [word for word in (before, *alignment.found(words), after) if word is not None]):
            return ""
        first, last = page.block_of[found[0]], page.block_of[found[-1]]
        begin = (first, 0) if before is None else page.end_of(before)
        stop = (last, len(page.blocks[last].text)) if after is None else page.start_of(after)
        holder, text = page.blocks[first], trimmed(page.text_between(begin, stop))
        if loss.kind != "code_altered":
            return text
        # Punctuation at the edge of inline code is a part of it.
        low, high = (bisect_left(holder.spans, at, key=lambda span: (first, span.start)) for at in (begin, stop))
        nearby = holder.spans[max(low - 1, 0) : high]
        spans = (span for span in nearby if span.kind is SpanKind.CODE and span.end > begin[1])
        return " ".join((text, *(holder.text[span.start : span.end] for span in spans)))

    def of_lost_words(self, loss: Loss) -> str:
        """A hash of the text that stands where the words of a loss should, or nothing if there is no such text."""
        alignment, (first, start), (last, end) = self._alignment, loss.start, loss.end
        source = alignment.source
        if loss.kind == "truncated":
            return self._after_the_cut()
        if loss.header_line is not None or last >= alignment.main_blocks or {first, last} & alignment.moved:
            return ""
        words = range(source.within(first, start, start).start, source.within(last, end, end).stop)
        if len(alignment.found(words)) == len(words):
            return ""
        window = alignment.window(first, start, start)[0], alignment.window(last, end, end)[1]
        if window not in self._by_window:
            self._by_window[window] = self._unmatched(*window)
        return self._by_window[window]

    def _first_found(self, words: Iterable[int]) -> int | None:
        partners = self._alignment.partners
        return next((partners[word] for word in words if word in partners), None)

    def _unmatched(self, start: Position, end: Position) -> str:
        page, taken = self._alignment.page, self._alignment.taken
        is_at_edge = start == page.end_of(-1) or end[0] >= len(page.blocks)
        pieces = []
        for number, block in enumerate(page.blocks[start[0] : end[0] + 1], start[0]):
            if not taken.isdisjoint(words := page.of_block(number)):
                begin = start[1] if number == start[0] else 0
                inside = page.within(number, begin, end[1] if number == end[0] else len(block.text))
                pieces += [page.keys[word] for word in inside if word not in taken]
            elif words and not block.role & _THEMES and not (is_at_edge and _is_stamp(block)):
                pieces += block.text.split()
        return digest("", pieces) if pieces else ""

    def _after_the_cut(self) -> str:
        """The rest of the element that holds the post's last words, or the main text of a page with next to none."""
        alignment, blocks = self._alignment, self._post.snapshot.document.blocks
        page, taken, rest = alignment.page, alignment.taken, ""
        if alignment.last_found < 0 or len(taken) < NEXT_TO_NOTHING * len(alignment.source):
            main = [each for each in blocks if any(box.tag in ("main", "article") for box in each.path)]
            following = main or list(blocks)
        else:
            number, offset = page.end_of(alignment.partners[alignment.last_found])
            holder = page.blocks[number]
            box = next((each for each in reversed(holder.path[:-1]) if each.tag in ("div", "article", "main")), None)
            index = next(index for index, each in enumerate(blocks) if each is holder)
            following = [each for each in blocks[index + 1 :] if not box or box in each.path]
            rest = trimmed(holder.text[offset:])
        counts = Counter(page.block_of[word] for word in taken)
        own = {id(page.blocks[number]) for number, count in counts.items() if 2 * count > len(page.of_block(number))}
        texts = (each.text for each in following if not (each.role & _THEMES or id(each) in own or _is_stamp(each)))
        return digest("", " ".join((rest, *texts)).split())


def _is_stamp(block: Block) -> bool:
    """Whether a block before or after the post may change while the fault stays: its title, a date or a counter."""
    return block.tag == "h1" or (any(map(str.isdecimal, block.text)) and count_words(block.text) <= _STAMP_WORDS)
