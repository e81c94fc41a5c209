"""Measures how much of a post could not be compared."""

from collections.abc import Iterator, Sequence

from auditor.align.additions import Layout
from auditor.align.post import AlignedPost
from auditor.checks.engine.check import Loss
from auditor.model.document import Role, SpanKind
from auditor.model.syntax import LABEL


def unchecked_share(post: AlignedPost, doubts: Sequence[Loss]) -> float:
    """Returns the share of the post's words that were not compared. `doubts` are its `not_checked` findings.

    These words are what the page shows for a generator's output, and those of the source that may not have loaded.
    """
    alignment, source = post.alignment, post.alignment.source
    places = [(loss.start, loss.end) for loss in doubts if loss.header_line is None]
    if not places:
        return 0.0
    for number, block in enumerate(source.blocks):  # One finding stands for all of these.
        spans = (span for span in block.spans_of(SpanKind.GENERATED) if span.target != LABEL)
        places += [((number, span.start), (number, span.end)) for span in spans]
    runs = [range(source.within(*start, start[1]).start, source.within(*end, end[1]).stop) for start, end in places]
    unseen = {word for run in runs for word in run if word not in alignment.partners}
    before_output = {run.start - 1 for run in runs if not run}
    output = sum(word in before_output for word in _words_before_added_ones(post))
    return round((len(unseen) + output) / max(len(source) + output, 1), 4)


def _words_before_added_ones(post: AlignedPost) -> Iterator[int]:
    """Yields, for each word that only the post's element has, the source's word that was last shown, or -1."""
    alignment, layout, before = post.alignment, post.once(Layout), -1
    for block, keys, _ in post.whole_page:
        if layout.holds(block.path) and not block.role & (Role.SURROUNDINGS | Role.BOILERPLATE):
            number = alignment.page.number_of(block)
            for word in [-1] * len(keys) if number is None else alignment.page.of_block(number):
                if word in alignment.origins:
                    before = alignment.origins[word]
                else:
                    yield before
