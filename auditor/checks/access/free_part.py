"""Tells the part of a post that a stranger is given from what lies behind its wall. A wall excuses only the latter."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from auditor.align.alignment import Alignment
from auditor.align.post import AlignedPost
from auditor.checks.access.paywall import EXPOSED_WORDS, GATED_WORDS, find_marker
from auditor.checks.engine.check import Loss
from auditor.checks.engine.comparison import Comparison
from auditor.checks.engine.findings import LocatedFinding, settle_losses
from auditor.model.document import Role

_MOST_OF_A_BLOCK = 0.6  # A block counts as shown if this share of its words is found.
_PICTURES = ("missing_image", "broken_image", "wrong_image", "missing_embed", "broken_embed")
_WORDING = ("text_changed", "meaning_changed", "garbled_text", "leaked_text")


class FreePart:
    """The part of a restricted post that this stranger's view was meant to show."""

    def __init__(self, post: AlignedPost) -> None:
        self._post, self._alignment, self._source = post, post.alignment, post.alignment.source
        self._marker = find_marker(post)
        self._shown = list(_passages_shown(post.alignment))
        self._end = post.alignment.main_words
        self._hidden = self._hidden_words()

    @property
    def has_text(self) -> bool:
        """Whether the page shows more of the post than any page may by chance."""
        return bool(self._shown)

    @property
    def is_marked(self) -> bool:
        return self._marker is not None

    @property
    def paragraphs_cut_off(self) -> int:
        is_at_the_end = self._hidden.stop == self._end
        return len({self._source.block_of[word] for word in self._hidden}) if is_at_the_end else 0

    def faults_in(self, comparison: Comparison) -> list[LocatedFinding]:
        """Returns the findings that lie in the free part, with those at its edge that `truncated` has replaced."""
        found = [each for each in comparison.found if self._holds(each.loss)]
        cut = next((each.loss for each in comparison.found if each.loss.kind == "truncated"), None)
        if not cut:
            return found
        stop = self._source.end_of(self._alignment.last_found)
        at_edge = [loss for loss in comparison.losses if loss.header_line is None and loss.start >= stop]
        swallowed = [replace(loss, is_removal=False) for loss in at_edge if self._holds(loss)]
        return [*found, *settle_losses(swallowed, self._post)]

    def _hidden_words(self) -> range:
        """Returns the words behind the wall: from the marker on, or else from the longest stretch that is lost."""
        edges = [range(0), *self._shown, range(self._end, self._end)]
        gaps = [range(before.stop, after.start) for before, after in pairwise(edges)]
        if self._marker:
            marked = self._marker.word
            return range(next((gap.start for gap in gaps if gap.start <= marked <= gap.stop), marked), self._end)
        longest = max(gaps, key=lambda gap: sum(word not in self._alignment.partners for word in gap))
        return range(longest.start, self._end) if len(gaps[-1]) >= GATED_WORDS else longest

    def _holds(self, loss: Loss) -> bool:
        """Whether a loss lies in the free part."""
        if loss.kind == "leaked_text":  # A wall hides things. It shows none.
            return True
        if loss.header_line is not None:
            return self.has_text
        if loss.kind == "truncated" or loss.start[0] >= self._alignment.main_blocks:
            return False
        if self._hidden.stop < self._end and loss.start > self._source.start_of(self._hidden.stop):
            return True  # The post goes on after the wall.
        edge = self._source.end_of(self._hidden.start - 1)
        if loss.start < edge and loss.end <= edge:
            return loss.kind in _WORDING or not self._is_excerpt()
        return self._is_just_before_wall(loss)

    def _is_just_before_wall(self, loss: Loss) -> bool:
        """Whether a loss is of a picture or a changed word between the last word that was found and the wall."""
        last = self._hidden.start - 1
        if self._marker:
            wall, position = self._marker.word, self._marker.position
        elif last >= 0:
            number = self._source.block_of[last]
            wall, position = self._source.of_block(number).stop, (number, len(self._source.blocks[number].text))
        else:
            return False
        lost = sum(word not in self._alignment.partners for word in range(last + 1, wall))
        is_replaced = loss.kind in _WORDING and bool(loss.page_text) and not loss.is_removal
        return lost < GATED_WORDS and loss.start < position and (is_replaced or loss.kind in _PICTURES)

    def _is_excerpt(self) -> bool:
        """Whether the page shows only the post's first words as one paragraph, which keeps no links or pictures."""
        partners, page = self._alignment.partners, self._alignment.page
        if self._marker or len({page.block_of[partners[passage.start]] for passage in self._shown}) != 1:
            return False
        last = self._shown[-1][-1]
        return len(self._shown) > 1 or self._source.of_block(self._source.block_of[last]).stop - last > GATED_WORDS


def _passages_shown(alignment: Alignment) -> Iterator[range]:
    """Yields the words of each block that the page shows, from the first that was found to the last.

    Headings do not count, and nor do stray words, since a prompt or a table of contents may have those.
    """
    source = alignment.source
    for number, block in enumerate(source.blocks[: alignment.main_blocks]):
        words = source.of_block(number)
        runs = list(alignment.runs_in(words, are_found=True))
        if not runs or Role.HEADING in block.role:
            continue
        if sum(map(len, runs)) >= _MOST_OF_A_BLOCK * len(words):
            telling = runs[:1]
        elif not (telling := [run for run in runs if len(run) >= EXPOSED_WORDS]):
            continue
        last = telling[-1][-1]
        for run in runs:
            if run[0] > last and (len(run) >= EXPOSED_WORDS or run[0] - last <= GATED_WORDS):
                last = run[-1]
        yield range(runs[0][0], last + 1)
