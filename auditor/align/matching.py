"""Pairing the source's words with the page's: whole blocks, then phrases, then words."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from math import ceil

from rapidfuzz.distance import LCSseq

from auditor.align.runs import Run, fill_gaps, gaps, match_words, shared_runs, slide_gaps
from auditor.align.words import Words, shingles, squeeze
from auditor.model.document import Role

_ANCHOR_WORDS = 6  # Shorter prose repeats too often to be trusted on its own.
_CHANCE_WORDS = 4  # A shorter run may be a coincidence.
_MAX_GLUED_WORDS = 40
_PROBE = 3
_PLACES_TRIED = 8


def match_in_order(source: Words, page: Words, block_count: int) -> dict[int, int]:
    """The page's word for each word that was found of the source's first `block_count` blocks."""
    keys = source.keys[: source.firsts[block_count]]
    runs = fill_gaps(_equal_blocks(source, page, block_count), keys, page.keys, match_words)
    runs = slide_gaps(runs, keys, page.keys, set(source.firsts), set(page.firsts))
    runs = _without_coincidences(runs, source, page, len(keys))
    partners = {run.source + step: run.page + step for run in runs for step in range(run.size)}
    for ours, theirs in gaps(runs, len(keys), len(page)):
        if 0 < len(ours) <= _MAX_GLUED_WORDS and source.joined(ours) == page.joined(theirs):
            partners.update(_pair_glued(ours, theirs))
    return partners


def _equal_blocks(source: Words, page: Words, block_count: int) -> list[Run]:
    def anchors(words: Words, count: int) -> tuple[list[range], list[int]]:
        places, prints = [], []
        for number, block in enumerate(words.blocks[:count]):
            place = words.of_block(number)
            if len(place) >= (1 if block.role & (Role.CODE | Role.HEADING) else _ANCHOR_WORDS):
                kind = squeeze(block.text) if block.is_code else Role.HEADING in block.role
                places.append(place)
                prints.append(hash((kind, *words.keys[place.start : place.stop])))
        return places, prints

    (ours, our_prints), (theirs, their_prints) = anchors(source, block_count), anchors(page, len(page.blocks))
    return [
        Run(ours[run.source + step].start, theirs[run.page + step].start, len(ours[run.source + step]))
        for run in shared_runs(our_prints, their_prints)
        for step in range(run.size)
    ]


def _without_coincidences(runs: Sequence[Run], source: Words, page: Words, size: int) -> list[Run]:
    """A few common words of a lost block will always turn up in whatever stands in its place."""
    runs = [piece for run in runs for piece in _by_block(run, source)]
    ours: Counter[int] = Counter()
    together: Counter[tuple[int, int]] = Counter()
    for run in runs:
        ours[source.block_of[run.source]] += run.size
        together[source.block_of[run.source], page.block_of[run.page]] += run.size
    theirs = Counter(chain.from_iterable(page.block_of[run.page : run.page_end] for run in runs))
    between = list(gaps(runs, size, len(page)))

    def is_coincidence(index: int, run: Run) -> bool:
        block, page_block = source.block_of[run.source], page.block_of[run.page]
        words, page_words = source.of_block(block), page.of_block(page_block)
        if run == (words.start, page_words.start, len(page_words)) and not any(between[index]):
            return False  # The block begins where it should, and is cut.
        if run.size < len(words) and all(len(lost) > min(run.size, 2) for lost, _ in between[index : index + 2]):
            return True
        shared = together[block, page_block]
        lost, strangers = len(words) - ours[block], len(page_words) - theirs[page_block]
        if any(span.is_opaque for span in source.blocks[block].spans):
            strangers = 0  # They may be a formula's or an embed's.
        return strangers > 2 * shared + 3 if not lost else lost + strangers > 2 * shared

    return [run for index, run in enumerate(runs) if run.size >= _CHANCE_WORDS or not is_coincidence(index, run)]


def _by_block(run: Run, source: Words) -> Iterator[Run]:
    start = run.source
    while start < run.source_end:
        stop = min(source.of_block(source.block_of[start]).stop, run.source_end)
        yield Run(start, run.page + start - run.source, stop - start)
        start = stop


def _pair_glued(ours: range, theirs: range) -> dict[int, int]:
    """The same letters, spaced differently."""
    return {word: theirs[step * len(theirs) // len(ours)] for step, word in enumerate(ours)}


class FreeWords:
    """The page's words that nothing has claimed, searched for blocks that stand out of order."""

    def __init__(self, page: Words, taken: Iterable[int]) -> None:
        self._page = page
        self._taken = set(taken)
        self._places: defaultdict[int, list[int]] = defaultdict(list)
        for number in range(len(page.blocks)):
            words = page.of_block(number)
            if free := [word for word in words if word not in self._taken]:
                keys = [page.keys[word] for word in free]
                self._places[hash(" ".join(keys))].append(free[0])
                for size in (1, _PROBE):
                    for word, shingle in zip(free, shingles(keys, size), strict=False):
                        self._places[shingle].append(word)

    def claim(self, keys: Sequence[str], allowed: range, *, is_note: bool) -> dict[int, int]:
        """The page's word for each of `keys` that was found, if enough of them stand in one block."""
        probes = [hash(" ".join(keys)), *shingles(keys, _PROBE)]
        if is_note and len(keys) < _PROBE:  # It shares its block with a number, or with other notes.
            probes += shingles(keys, 1)
        places = (word for probe in probes for word in self._places.get(probe, ()))
        usable = (word for word in places if word in allowed and word not in self._taken)
        enough = ceil((0.5 if is_note else 0.9) * len(keys))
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
        if not LCSseq.similarity(keys, shown, score_cutoff=enough):  # A bound that costs far less than the match.
            return {}
        runs = match_words(keys, shown)
        return {run.source + step: free[run.page + step] for run in runs for step in range(run.size)}
