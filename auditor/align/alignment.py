"""Says where each word of the source stands on the page. Every check reads this."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import groupby
from typing import Self, TypeVar, cast

from auditor.align.matching import FreeWords, match_in_order
from auditor.align.words import Position, Words
from auditor.model.document import Block, Role

_Result = TypeVar("_Result")
_ADDRESS = re.compile(r"\bhttps?://[!-~]*[A-Za-z\d]")


class Studied:
    """Keeps what each function has made of the object, so that checks and their excuses can share the work."""

    def once(self, study: Callable[[Self], _Result]) -> _Result:
        if study not in self._studies:
            self._studies[study] = study(self)
        return cast(_Result, self._studies[study])

    @cached_property
    def _studies(self) -> dict[object, object]:
        return {}


class Alignment(Studied):
    """`partners` maps the source's words to the page's, and `taken` holds the page's words that have a partner.

    The source's footnotes must come last. `main_blocks` and `main_words` count what comes before them.
    """

    def __init__(self, source: Words, page: Words) -> None:
        self.source, self.page = source, page
        self.main_blocks = sum(Role.NOTE not in block.role for block in source.blocks)
        self.main_words = source.firsts[self.main_blocks]
        matchable = page.blanking([*self._footnotes_on_page(), *self._addresses_on_page()])
        self.partners = match_in_order(source, matchable, self.main_blocks)
        self.moved: set[int] = set()
        self._in_order = sorted(self.partners)
        self._find_out_of_order()
        self.taken = set(self.partners.values())
        self._page_blocks: dict[int, list[int]] = {}

    def found(self, words: range) -> list[int]:
        return [self.partners[word] for word in words if word in self.partners]

    def runs_in(self, words: range, *, are_found: bool) -> Iterator[range]:
        """Yields the unbroken runs of these words of the source that the page has, or else those that it lacks."""
        runs = (list(run) for is_found, run in groupby(words, self.partners.__contains__) if is_found == are_found)
        return (range(run[0], run[-1] + 1) for run in runs)

    @cached_property
    def origins(self) -> dict[int, int]:
        """Maps the page's words back to the source's."""
        return {partner: word for word, partner in self.partners.items()}

    def is_lost_whole(self, number: int) -> bool:
        words = self.source.of_block(number)
        return bool(words) and self.partners.keys().isdisjoint(words)

    def has_words_of_post(self, page_block: int) -> bool:
        return not self.taken.isdisjoint(self.page.of_block(page_block))

    def page_blocks_of(self, number: int) -> list[int]:
        if number not in self._page_blocks:
            shown = {self.page.block_of[word] for word in self.found(self.source.of_block(number))}
            self._page_blocks[number] = sorted(shown)
        return self._page_blocks[number]

    def heading_for(self, number: int) -> int | None:
        """Returns the page's heading that shows a heading of the source, or is the only one in its place."""
        block, page = self.source.blocks[number], self.page
        if Role.HEADING not in block.role or number in self.moved:
            return None
        (first, _), (last, _) = self.window(number, 0, len(block.text))
        free = (n for n in range(first, last) if page.of_block(n) and not self.has_words_of_post(n))
        headings = [n for n in self.page_blocks_of(number) or free if Role.HEADING in page.blocks[n].role]
        return headings[0] if len(headings) == 1 else None

    @cached_property
    def last_found(self) -> int:
        """Returns the last word before the footnotes that the page has, or -1."""
        return next((word for word in reversed(range(self.main_words)) if word in self.partners), -1)

    @property
    def words_cut_off(self) -> int:
        """Counts the words between the last one that the page has and the end of the post."""
        return self.main_words - self.last_found - 1

    def window(self, number: int, start: int, end: int) -> tuple[Position, Position]:
        """Returns where a stretch of a source block belongs on the page: between the found words beside it."""
        if number in self.moved or number >= self.main_blocks:
            blocks = self.page_blocks_of(number) or [0, len(self.page.blocks) - 1]
            return (blocks[0], 0), (blocks[-1] + 1, 0)
        words = self.source.within(number, start, end)
        before, after = bisect_left(self._in_order, words.start), bisect_left(self._in_order, words.stop)
        previous = self.partners[self._in_order[before - 1]] if before else -1
        following = self.partners[self._in_order[after]] if after < len(self._in_order) else len(self.page)
        return self.page.end_of(previous), self.page.start_of(following)

    def free_run(self, word: int, step: int) -> range:
        """Returns the words without a partner that follow (1) or precede (-1) a word in its block of the page."""
        block, edge = self.page.of_block(self.page.block_of[word]), word
        while edge + step in block and edge + step not in self.taken:
            edge += step
        return range(word + 1, edge + 1) if step > 0 else range(edge, word)

    def _footnotes_on_page(self) -> list[range]:
        """Returns the words of the page's footnotes, which may repeat a list of references and must not match it."""
        main, footnotes = self.source.blocks[: self.main_blocks], self.source.blocks[self.main_blocks :]
        if not footnotes or any(map(_is_among_footnotes, main)):
            return []
        return [self.page.of_block(n) for n, block in enumerate(self.page.blocks) if _is_among_footnotes(block)]

    def _addresses_on_page(self) -> list[range]:
        """Returns the page's words that spell one of the source's bare addresses, so that they match nothing else."""
        written = list(_addresses_in(self.source))
        bare = {address for address, _ in written} - {address for address, words in written if words}
        return [words for address, words in _addresses_in(self.page) if address in bare] if bare else []

    def _find_out_of_order(self) -> None:
        """Looks for the lost blocks elsewhere: for a footnote anywhere, and for any other block inside the post."""
        source = self.source
        lost = list(filter(self.is_lost_whole, range(len(source.blocks))))
        if not lost:
            return
        free = FreeWords(self.page, self.partners.values())
        first, last = min(self.partners.values(), default=0), max(self.partners.values(), default=-1)
        for number in lost:
            words = source.of_block(number)
            keys = source.keys[words.start : words.stop]
            if number >= self.main_blocks:
                claimed = free.claim(keys, range(len(self.page)), is_footnote=True)
            else:
                claimed = free.claim(keys, range(first - len(words), last + 2), is_footnote=False)
                self.moved.update([number] if claimed else [])
            self.partners.update({words[step]: word for step, word in claimed.items()})


def _addresses_in(words: Words) -> Iterator[tuple[str, range]]:
    for number, block in enumerate(words.blocks):
        if "://" in block.text:
            yield from ((found[0], words.within(number, *found.span())) for found in _ADDRESS.finditer(block.text))


def _is_among_footnotes(block: Block) -> bool:
    return any("footnotes" in container.classes.split() for container in block.path)
