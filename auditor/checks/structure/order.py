"""Checks that a thread's parts, or a post's pages, come once each and in order."""

from collections.abc import Iterator
from itertools import pairwise

from auditor.align.parts import PlacedPart, place_parts
from auditor.align.post import AlignedPost
from auditor.align.runs import shared_runs
from auditor.checks.engine.check import Check, Loss, quote
from auditor.checks.text.duplicates import DUPLICATED
from auditor.model.findings import Kind, Severity

OUT_OF_ORDER = Kind(
    "out_of_order",
    Severity.ERROR,
    meaning="A thread's parts or a post's pages are in the wrong order, or a part does not reply to the one before it",
    remedy="Post the parts again from this one on, each as a reply to the one before, or reorder the pages.",
    mended_by_republishing=False,  # A publisher cannot replace a thread, and would post a second one.
)


def _find(post: AlignedPost) -> Iterator[Loss]:
    source = post.alignment.source
    placed = place_parts(source, post.snapshot.parts) if post.snapshot.parts else []

    def loss(kind: Kind, each: PlacedPart, fault: str) -> Loss:
        words = range(each.words[0], each.words[-1] + 1)
        text = source.text_of(words)
        return Loss(kind, source.start_of(words[0]), source.end_of(words[-1]), f"{fault}: {quote(text)}", text)

    for each in placed:
        if each.repeats:
            first, second = sorted((each.number, each.repeats.number))
            yield loss(DUPLICATED, each, f"Parts {first} and {second} both have this passage")
    originals = [each for each in placed if not each.repeats]
    misplaced = _misplaced([each for each in originals if not each.part.is_detached])
    for each in misplaced:
        place = sorted(originals, key=lambda other: other.middle).index(each) + 1
        yield loss(OUT_OF_ORDER, each, f"Readers meet this as part {each.number}, and it belongs in place {place}")
    for each in _unchained(placed, post):
        if each not in misplaced:
            yield loss(OUT_OF_ORDER, each, "This part is no longer a reply to the one before it")


def _misplaced(parts: list[PlacedPart]) -> list[PlacedPart]:
    """Returns the fewest parts that would have to move to put all in order."""
    in_order = sorted(parts, key=lambda each: each.middle)
    runs = shared_runs([each.number for each in parts], [each.number for each in in_order])
    staying = {index for run in runs for index in range(run.source, run.source_end)}
    return [each for index, each in enumerate(parts) if index not in staying]


def _unchained(placed: list[PlacedPart], post: AlignedPost) -> Iterator[PlacedPart]:
    """Yields the parts that reply neither to the one before, nor to a copy of it or an aside after it."""
    originals = {each.part.id: each.repeats or each for each in placed}
    parents = {part.id: part.parent_id for part in post.snapshot.parts}
    for before, each in pairwise(each for each in placed if not each.repeats and each.part.id):
        parent = each.part.parent_id
        for _ in parents:  # The loop is bounded, since a server could send a cycle.
            parent = parent if parent in originals else parents.get(parent, "")
        if originals.get(parent) is not before:
            yield each


CHECK = Check(_find, (OUT_OF_ORDER,))
