"""Finds the blocks that do not stand in the source's order: footnotes, and blocks that have moved."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import ceil

from rapidfuzz.distance import LCSseq

from auditor.align.runs import match_words
from auditor.align.words import PHRASE_WORDS, Words, shingles

# A block counts as moved only if nearly all of it is found. Less would be a similar block, and this one is lost.
_MOVED_SHARE = 0.9
# A footnote has no place of its own to be missed at, so half of it is enough to tell where it is.
_FOOTNOTE_SHARE = 0.5
# Places are looked up by runs of this many words, so that a block with one word changed is still found.
_INDEXED_WORDS = 3
# Trying every place would take quadratic time on a page of like blocks. An exact copy is tried first.
_PLACES_TRIED = 8


class FreeWords:
    """An index of the page's words that have no partner in the source yet."""

    def __init__(self, page: Words, taken: Iterable[int]) -> None:
        self._page = page
        self._taken = set(taken)
        self._places: defaultdict[int, list[int]] = defaultdict(list)
        for number in range(len(page.blocks)):
            words = page.of_block(number)
            if free := [word for word in words if word not in self._taken]:
                keys = [page.keys[word] for word in free]
                self._places[hash(" ".join(keys))].append(free[0])
                for size in (1, _INDEXED_WORDS):
                    for word, shingle in zip(free, shingles(keys, size), strict=False):
                        self._places[shingle].append(word)

    def claim(self, keys: Sequence[str], allowed: range, *, is_footnote: bool) -> dict[int, int]:
        """Maps the index of each of `keys` that was found to the page's word, if enough stand in one block."""
        lookups = [hash(" ".join(keys)), *shingles(keys, _INDEXED_WORDS)]
        if is_footnote and len(keys) < _INDEXED_WORDS:  # It shares its block with a number, or with other footnotes.
            lookups += shingles(keys, 1)
        places = (word for lookup in lookups for word in self._places.get(lookup, ()))
        usable = (word for word in places if word in allowed and word not in self._taken)
        enough = ceil((_FOOTNOTE_SHARE if is_footnote else _MOVED_SHARE) * len(keys))
        if not is_footnote and len(keys) < PHRASE_WORDS:  # So few words turn up inside other blocks by chance.
            usable = (word for word in usable if self._taken.isdisjoint(self._page.of_block(self._page.block_of[word])))
        best: dict[int, int] = {}
        tried: set[int] = set()
        for place in usable:
            if len(best) == len(keys) or len(tried) == _PLACES_TRIED:
                break
            if (number := self._page.block_of[place]) not in tried:
                tried.add(number)
                best = max(best, self._match_in_block(keys, number, enough), key=len)
        if len(best) < enough:
            return {}
        self._taken.update(best.values())
        return best

    def _match_in_block(self, keys: Sequence[str], number: int, enough: int) -> dict[int, int]:
        free = [word for word in self._page.of_block(number) if word not in self._taken]
        shown = [self._page.keys[word] for word in free]
        if not LCSseq.similarity(keys, shown, score_cutoff=enough):  # This bound costs far less than the match.
            return {}
        runs = match_words(keys, shown)
        return {run.source + step: free[run.page + step] for run in runs for step in range(run.size)}
