"""Says what a page lacks, so that the tabs and folds which hide it can be opened, and compares the page again."""

from collections.abc import Awaitable, Callable, Iterable
from typing import TYPE_CHECKING

from auditor.align.alignment import Alignment
from auditor.auditing.reading.comparer import Comparer
from auditor.checks.engine.check import Loss
from auditor.checks.engine.comparison import Comparison
from auditor.checks.media.embeds import MISSING_EMBED
from auditor.checks.media.formulas import MISSING_FORMULA
from auditor.checks.media.images import MISSING_IMAGE
from auditor.checks.text.words import TRUNCATED
from auditor.model.document import Block
from auditor.model.observations import Search
from auditor.model.snapshot import Sign

if TYPE_CHECKING:
    from auditor.fetch.browser.capture import DomCapture
    from auditor.fetch.browser.tab import Tab


class Opener:
    def __init__(
        self,
        tab: "Tab",
        comparer: Comparer,
        compare: Callable[["DomCapture"], Awaitable[Comparison]],
        is_stranger: bool,
    ) -> None:
        self._tab, self._comparer, self._compare, self._is_stranger = tab, comparer, compare, is_stranger
        self._has_begun = False

    async def opened(self, comparison: Comparison, *, is_last: bool) -> Comparison:
        """Presses at the first capture, which is enough for most tabs, and thoroughly before a loss is reported."""
        if self._has_begun and not is_last:
            return comparison
        self._has_begun, found = True, -1
        while comparison.words_found > found and self._may_open(comparison):  # "Load more" may need many presses.
            found = comparison.words_found
            has_changed = await self._tab.hands.open(self._search(comparison, is_thorough=is_last))
            if not has_changed or not (capture := await self._tab.capture()):
                break
            opened = await self._compare(capture)
            comparison = opened if opened.words_found >= found else comparison
        return comparison

    def _may_open(self, comparison: Comparison) -> bool:
        snapshot = comparison.post.snapshot
        is_challenge = Sign.CHALLENGE in snapshot.signs and comparison.shows_next_to_nothing
        return snapshot.status < 400 and not is_challenge and not self._comparer.is_whole(comparison)

    def _search(self, comparison: Comparison, *, is_thorough: bool) -> Search:
        acceptance, alignment, snapshot = self._comparer.acceptance, comparison.post.alignment, comparison.post.snapshot
        losses = [each.loss for each in acceptance.still_awaited(comparison)]
        blocks = alignment.source.blocks
        lost = sorted({number for loss in losses for number in range(loss.start[0], loss.end[0] + 1)})
        has_wall = Sign.WALL in snapshot.signs or acceptance.is_anonymous_view_of_restricted_post
        # No press may bring what a wall holds back.
        sought = [loss for loss in losses if is_thorough and not (has_wall and loss.kind is TRUNCATED)]
        return Search(
            blocks=elements_showing(alignment, range(len(blocks))),
            text=_text_of(comparison.post.expected.document.blocks),
            lost_text=_text_of(blocks[number] for number in lost if number < len(blocks)),
            places=[_elements_around(loss, alignment) for loss in sought if loss.kind.withholds_text],
            lacks_media=any(loss.kind in (MISSING_IMAGE, MISSING_EMBED, MISSING_FORMULA) for loss in losses),
            lacks_script=snapshot.lacks_script or not snapshot.can_run_scripts,
            is_thorough=is_thorough,
            is_signed_in=not self._is_stranger,
            presses_only_switches=has_wall,
        )


def elements_showing(alignment: Alignment, numbers: Iterable[int]) -> list[int]:
    """Returns the page script's numbers for the elements that show these blocks of the source."""
    holders = (holder for number in numbers for holder in alignment.page_blocks_of(number))
    return [path[-1].number for holder in holders if (path := alignment.page.blocks[holder].path)]


def _text_of(blocks: Iterable[Block]) -> str:
    return "\n".join(block.text for block in blocks)


def _elements_around(loss: Loss, alignment: Alignment) -> tuple[int, int]:
    """Returns the numbers of the elements with the found words around a loss. 0 is an edge of the page."""
    (first, offset), _ = alignment.window(*loss.start, loss.start[1])
    _, (last, _) = alignment.window(*loss.end, loss.end[1])
    before, after = (
        [box.number for block in alignment.page.blocks[n : n + 1] for box in block.path] for n in (first, last)
    )
    return before[-1] if before and offset else 0, after[-1] if after else 0
