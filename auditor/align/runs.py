"""Finds the runs of items that two sequences share, in order."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import NamedTuple

from rapidfuzz.distance import Indel, Levenshtein, Opcodes

from auditor.align.words import PHRASE_WORDS, shingles

# The exact algorithm keeps a bit for each pair of items, which makes 50 MB at this limit.
MAX_EXACT_PAIRS = 400_000_000
# A gap is moved by this many words at most, so that a text of one repeated word takes linear time.
_MAX_SLIDE = 300


class Run(NamedTuple):
    """`size` items are the same from index `source` of one sequence and from index `page` of the other."""

    source: int
    page: int
    size: int

    @property
    def source_end(self) -> int:
        return self.source + self.size

    @property
    def page_end(self) -> int:
        return self.page + self.size


def shared_runs(source: Sequence[Hashable], page: Sequence[Hashable]) -> list[Run]:
    if not source or not page:
        return []
    if len(source) * len(page) <= MAX_EXACT_PAIRS:
        return _runs_of(Indel.opcodes(source, page))
    common = set(source) & set(page)
    in_source, in_page = ([place for place, item in enumerate(side) if item in common] for side in (source, page))
    if len(in_source) + len(in_page) == len(source) + len(page):
        # This is a little less exact, but needs linear memory. The hint makes it quick where the two are alike.
        return _runs_of(Levenshtein.opcodes(source, page, score_hint=1))
    runs = shared_runs([source[place] for place in in_source], [page[place] for place in in_page])
    return _joined([Run(in_source[run.source + n], in_page[run.page + n], 1) for run in runs for n in range(run.size)])


def _runs_of(opcodes: Opcodes) -> list[Run]:
    return [Run(block.a, block.b, block.size) for block in opcodes.as_matching_blocks() if block.size]


def gaps(runs: Sequence[Run], source_size: int, page_size: int) -> Iterator[tuple[range, range]]:
    """Yields what lies before, between and after the runs, in the source and on the page."""
    previous = Run(0, 0, 0)
    for run in (*runs, Run(source_size, page_size, 0)):
        yield range(previous.source_end, run.source), range(previous.page_end, run.page)
        previous = run


def fill_gaps(
    runs: Sequence[Run],
    source: Sequence[str],
    page: Sequence[str],
    match: Callable[[Sequence[str], Sequence[str]], list[Run]],
) -> list[Run]:
    found = [
        Run(in_source.start + run.source, in_page.start + run.page, run.size)
        for in_source, in_page in gaps(runs, len(source), len(page))
        if in_source and in_page
        for run in match(source[in_source.start : in_source.stop], page[in_page.start : in_page.stop])
    ]
    return _joined(sorted([*runs, *found]))


def match_words(source: Sequence[str], page: Sequence[str]) -> list[Run]:
    """Matches phrases before single words, because common words would scatter over text that is not the post's."""
    phrases: list[Run] = []
    for run in shared_runs(shingles(source, PHRASE_WORDS), shingles(page, PHRASE_WORDS)):
        last = phrases[-1] if phrases else Run(0, 0, 0)
        overlap = max(0, last.source_end - run.source, last.page_end - run.page)
        phrases.append(Run(run.source + overlap, run.page + overlap, run.size + PHRASE_WORDS - 1 - overlap))
    return fill_gaps(phrases, source, page, shared_runs)


def slide_gaps(
    runs: Sequence[Run],
    source: Sequence[str],
    page: Sequence[str],
    source_edges: Counter[int],
    page_edges: Counter[int],
) -> list[Run]:
    """Moves each gap to the edges of blocks, where repeated words would let it lie in several places."""
    settled = [Run(0, 0, 0)]
    for after in (*runs, Run(len(source), len(page), 0)):
        before = settled.pop()
        if before.page_end == after.page:
            gap = range(before.source_end, after.source)
            shift = _best_shift(source, source_edges, gap, before, after, page_edges, after.page)
        elif before.source_end == after.source:
            gap = range(before.page_end, after.page)
            shift = _best_shift(page, page_edges, gap, before, after, source_edges, after.source)
        else:
            shift = 0
        if before.size + shift or not settled:
            settled.append(before._replace(size=before.size + shift))
        if after.size - shift:
            settled.append(Run(after.source + shift, after.page + shift, after.size - shift))
    return _joined(settled)


def _best_shift(
    keys: Sequence[str], edges: Counter[int], gap: range, before: Run, after: Run, other_edges: Counter[int], seam: int
) -> int:
    """Returns how many words to move a gap by. `seam` is where the two runs meet on the side that has no gap."""
    if not gap:
        return 0
    left = right = 0
    while left < min(before.size, _MAX_SLIDE) and keys[gap.start - left - 1] == keys[gap.stop - left - 1]:
        left += 1
    while right < min(after.size, _MAX_SLIDE) and keys[gap.start + right] == keys[gap.stop + right]:
        right += 1

    def merit(shift: int) -> tuple[int, bool, bool, int]:
        joins_two_runs = bool(before.size and after.size) and shift in (-before.size, after.size)
        splits_no_block = seam + shift in other_edges
        return edges[gap.start + shift] + edges[gap.stop + shift], joins_two_runs, splits_no_block, -abs(shift)

    return max(range(-left, right + 1), key=merit)


def _joined(runs: Sequence[Run]) -> list[Run]:
    joined: list[Run] = []
    for run in runs:
        if joined and (joined[-1].source_end, joined[-1].page_end) == (run.source, run.page):
            joined[-1] = joined[-1]._replace(size=joined[-1].size + run.size)
        elif run.size:
            joined.append(run)
    return joined
