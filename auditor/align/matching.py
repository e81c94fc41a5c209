"""Pairs the source's words with the page's: first in order, and then the footnotes and the blocks that have moved."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from math import ceil

from rapidfuzz.distance import LCSseq

from auditor.align.runs import Run, fill_gaps, gaps, match_words, shared_runs, slide_gaps
from auditor.align.words import PHRASE_WORDS, Words, shingles, squeeze
from auditor.model.document import Role, SpanKind

# A paragraph of fewer words is too often repeated to fix a place in the post. Headings and code always do.
_ANCHOR_WORDS = 6
# A word or two found between losses of more than this many words are in a text that replaced the source's.
_SMALL_EDIT_WORDS = 2
# Two blocks are unrelated if they differ in more than this many words for each that they share.
_DIFFERENCES_PER_SHARED_WORD = 2
# A theme may add a label of this many words to a short block, as in "Figure 2.1: Results".
_LABEL_WORDS = 3

# A block counts as moved only if nearly all of it is found. Less would be a similar block, and this one is lost.
_MOVED_SHARE = 0.9
# A footnote has no place of its own to be missed at, so half of it is enough to tell where it is.
_FOOTNOTE_SHARE = 0.5
# Places are looked up by runs of this many words, so that a block with one word changed is still found.
_INDEXED_WORDS = 3
# Trying every place would take quadratic time on a page of similar blocks. An exact copy is tried first.
_PLACES_TRIED = 8


def match_in_order(source: Words, page: Words, block_count: int) -> dict[int, int]:
    """Maps each word that was found of the source's first `block_count` blocks to the page's word."""
    keys = source.keys[: source.firsts[block_count]]
    runs = fill_gaps(_equal_blocks(source, page, block_count), keys, page.keys, match_words)
    runs = slide_gaps(runs, keys, page.keys, Counter(set(source.firsts)), _edges_of(page))
    runs = _without_stray_ending(_without_coincidences(runs, source, page, len(keys)), source, page)
    partners = {run.source + step: run.page + step for run in runs for step in range(run.size)}
    for lost, added in gaps(runs, len(keys), len(page)):
        if lost and source.joined(lost) == page.joined(added):  # The letters are the same, and the spaces are not.
            partners.update({word: added[step * len(added) // len(lost)] for step, word in enumerate(lost)})
    return partners


def _edges_of(page: Words) -> Counter[int]:
    """Weighs the edges of the page's blocks. A caption's count twice, so that a repeating caption is the addition."""
    captions = (page.of_block(number) for number, block in enumerate(page.blocks) if block.tag == "figcaption")
    return Counter(set(page.firsts)) + Counter(edge for words in captions for edge in (words.start, words.stop))


def _equal_blocks(source: Words, page: Words, block_count: int) -> list[Run]:
    in_source, source_hashes = _anchors(source, block_count)
    in_page, page_hashes = _anchors(page, len(page.blocks))
    return [
        Run(in_source[run.source + step].start, in_page[run.page + step].start, len(in_source[run.source + step]))
        for run in _in_first_copy(shared_runs(source_hashes, page_hashes), page_hashes)
        for step in range(run.size)
    ]


def _in_first_copy(runs: list[Run], page: list[int]) -> list[Run]:
    """Moves the runs to the first copy of a post that the page has twice."""
    matched = page[runs[0].page : runs[-1].page_end] if runs else []
    if len(matched) < 2:
        return runs
    start = page.index(matched[0])
    if page[start : start + len(matched)] != matched:
        return runs
    return [run._replace(page=run.page - runs[0].page + start) for run in runs]


def _anchors(words: Words, block_count: int) -> tuple[list[range], list[int]]:
    """Returns the words and the hash of each block that is distinct enough to be matched as a whole."""
    places, hashes = [], []
    for number, block in enumerate(words.blocks[:block_count]):
        place = words.of_block(number)
        if len(place) >= (1 if block.role & (Role.CODE | Role.HEADING) else _ANCHOR_WORDS):
            kind = squeeze(block.text) if block.is_code else Role.HEADING in block.role
            places.append(place)
            hashes.append(hash((kind, *words.keys[place.start : place.stop])))
    return places, hashes


def _without_coincidences(runs: Sequence[Run], source: Words, page: Words, size: int) -> list[Run]:
    """Drops chance matches: a few common words of a lost block will turn up in whatever stands in its place."""
    runs = [piece for run in runs for piece in _split_by_block(run, source)]
    found_of_source: Counter[int] = Counter()
    shared_by: Counter[tuple[int, int]] = Counter()
    for run in runs:
        found_of_source[source.block_of[run.source]] += run.size
        shared_by[source.block_of[run.source], page.block_of[run.page]] += run.size
    found_of_page = Counter(chain.from_iterable(page.block_of[run.page : run.page_end] for run in runs))
    between = list(gaps(runs, size, len(page)))

    def is_coincidence(index: int, run: Run) -> bool:
        block, page_block = source.block_of[run.source], page.block_of[run.page]
        words, page_words = source.of_block(block), page.of_block(page_block)
        if run == (words.start, page_words.start, len(page_words)) and not any(between[index]):
            return False  # The block begins where it should, and is cut.
        losses_beside = [len(lost) for lost, _ in between[index : index + 2]]
        if run.size < len(words) and min(losses_beside) > min(run.size, _SMALL_EDIT_WORDS):
            return True
        lost, added = len(words) - found_of_source[block], len(page_words) - found_of_page[page_block]
        if any(span.is_opaque for span in source.blocks[block].spans) or _has_output(source, block, page, page_block):
            added = 0  # The added words may be a formula's, an embed's or a cell's output.
        allowed = _DIFFERENCES_PER_SHARED_WORD * shared_by[block, page_block] + (0 if lost else _LABEL_WORDS)
        return lost + added > allowed

    return [run for index, run in enumerate(runs) if run.size >= PHRASE_WORDS or not is_coincidence(index, run)]


def _has_output(source: Words, block: int, page: Words, page_block: int) -> bool:
    """Whether both blocks are code, and the generator may print between the lines of the source's."""
    is_run = any(each.spans_of(SpanKind.GENERATED) for each in source.blocks[block + 1 : block + 2])
    return is_run and source.blocks[block].is_code and page.blocks[page_block].is_code


def _without_stray_ending(runs: list[Run], source: Words, page: Words) -> list[Run]:
    """Drops chance matches at the end, where the theme's words after a cut would make the cut look like an edit."""

    def is_stray(run: Run, previous: Run | None) -> bool:
        block, page_block = source.block_of[run.source], page.block_of[run.page]
        fills_page_block = page.of_block(page_block) == range(run.page, run.page_end)
        is_whole = run.size == len(source.of_block(block))
        is_other_element = page.blocks[page_block].tag != source.blocks[block].tag
        if previous is None:
            is_title_or_footer = page.blocks[page_block].role & (Role.ASIDE | Role.HEADING)
            return bool(is_title_or_footer) and is_other_element and not (is_whole and fills_page_block)
        follows_loss = previous.source_end < run.source
        is_in_same_page_block = page.block_of[previous.page_end - 1] == page_block
        if source.block_of[previous.source] == block:
            precedes_loss = run.source_end < source.of_block(block).stop
            return not is_in_same_page_block and (follows_loss or (precedes_loss and not fills_page_block))
        return follows_loss and (is_in_same_page_block or (is_other_element and not is_whole))

    while runs and runs[-1].size < PHRASE_WORDS and is_stray(runs[-1], runs[-2] if len(runs) > 1 else None):
        runs.pop()
    return runs


def _split_by_block(run: Run, source: Words) -> Iterator[Run]:
    start = run.source
    while start < run.source_end:
        stop = min(source.of_block(source.block_of[start]).stop, run.source_end)
        yield Run(start, run.page + start - run.source, stop - start)
        start = stop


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
