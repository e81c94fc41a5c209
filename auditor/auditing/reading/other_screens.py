"""Loads a page again as a phone or in the dark, where its scripts asked for the screen as it loaded.

That doubles a page's cost, so a site's first pages teach what those scripts do. Most only mark the page's root, and
the same marks are then tried on later pages without loading them again.
"""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import TYPE_CHECKING

from auditor.align.alignment import Alignment
from auditor.align.image_pairs import pair_images
from auditor.checks.appearance import Locator
from auditor.checks.engine.comparison import Comparison
from auditor.model.observations import Adaptation, Screen, Unreadable
from auditor.model.snapshot import FetchError
from auditor.urls import origin_of

if TYPE_CHECKING:
    from auditor.fetch.browser.tab import Tab

Reload = Callable[[Screen], Awaitable[tuple[Comparison, Adaptation]]]

# A lesson is learnt from so many words or pages. A wall may leave a short post alone.
_ENOUGH_WORDS, _ENOUGH_PAGES = 300, 3


@dataclass
class _Lesson:
    """What one set of a site's scripts does on one screen."""

    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    words: int = 0
    pages: int = 0
    loses_text: bool = False
    added: frozenset[str] = frozenset()  # The marks that the root and the body gain,
    removed: frozenset[str] = frozenset()  # and those that they lose.
    colours: str = ""  # The page's colours on this screen, if they differ from the usual ones.

    @property
    def is_learnt(self) -> bool:
        return self.words >= _ENOUGH_WORDS or self.pages >= _ENOUGH_PAGES


class OtherScreens:
    """Keeps one run's lessons."""

    def __init__(self) -> None:
        self._lessons: defaultdict[object, _Lesson] = defaultdict(_Lesson)

    async def completed(self, tab: "Tab", first: Comparison, reload: Reload) -> Comparison:
        """Adds to a whole post's comparison what only a fresh load on another screen shows."""
        snapshot = first.post.snapshot
        appearance, site = snapshot.appearance, (origin_of(snapshot.final_url), snapshot.is_signed_in)
        faulty = {each.screen for each in appearance.unreadable if each.screen is not Screen.WIDE}
        in_tab = asyncio.Lock()
        trials = (
            _Trial(screen, self._lessons[site, screen, askers], tab, in_tab, first, reload).lost()
            for screen, askers in tab.screens.adaptation.askers.items()
            if askers and screen not in faulty
        )
        for lost in await asyncio.gather(*trials):
            unreadable = (*appearance.unreadable, *(lost or ()))
            appearance = replace(
                appearance, unreadable=unreadable, is_cut_short=appearance.is_cut_short or lost is None
            )
        return (
            first if appearance == snapshot.appearance else first.completed_by(replace(snapshot, appearance=appearance))
        )


@dataclass(frozen=True)
class _Trial:
    """One page on one other screen."""

    screen: Screen
    lesson: _Lesson
    tab: "Tab"
    in_tab: asyncio.Lock  # The first tab can show only one screen at a time.
    first: Comparison
    reload: Reload

    async def lost(self) -> Collection[Unreadable] | None:
        """Returns None if the page could not be loaded again."""
        try:
            async with self.lesson.lock:  # The site is asked for one more page at a time.
                if not self.lesson.is_learnt or self.lesson.loses_text:
                    return await self._load_again()
            if await self._is_sound_with_marks():
                return ()
            async with self.lesson.lock:
                return await self._load_again()
        except FetchError:
            return None

    async def _is_sound_with_marks(self) -> bool:
        lesson = self.lesson
        if not (lesson.added or lesson.removed or lesson.colours):
            return True
        async with self.in_tab:
            colours, lost = await self.tab.screens.try_marks(self.screen, lesson.added, lesson.removed)
        return not lost and lesson.colours in ("", colours)

    async def _load_again(self) -> list[Unreadable]:
        lesson, usual = self.lesson, self.tab.screens.adaptation
        lesson.pages += 1
        second, adapted = await self.reload(self.screen)
        lesson.words += self.first.words_found
        lesson.added, lesson.removed = adapted.marks - usual.marks, usual.marks - adapted.marks
        lesson.colours = adapted.colours if adapted.colours != usual.colours else ""
        missing = list(self._missing(second))
        lesson.loses_text |= bool(missing) and self.screen is Screen.PHONE
        if not (unreadable := list(self._unreadable(second))):
            return missing
        async with self.in_tab:
            everywhere = {each.text for each in await self.tab.screens.lost_everywhere(self.screen)}
        return [*missing, *(each for text, each in unreadable if text not in everywhere)]

    def _missing(self, second: Comparison) -> Iterator[Unreadable]:
        """Yields the text that the second load lacks, as it stands in the first."""
        alignment = second.post.alignment
        for loss in (each.loss for each in second.awaited if each.loss.kind.withholds_text):
            first = alignment.source.within(*loss.start, loss.start[1]).start
            words = range(first, alignment.source.within(*loss.end, loss.end[1]).stop)
            lost = (word for word in words if word not in alignment.partners)
            yield from _parts(self.first.post.alignment, lost, self.screen, "hidden")

    def _unreadable(self, second: Comparison) -> Iterator[tuple[str, Unreadable]]:
        """Yields what cannot be read in the second load: its text there, and its place in the first."""
        alignment, locator = self.first.post.alignment, Locator(second.post)
        for part in second.post.snapshot.appearance.unreadable:
            if part.text:
                parts = _parts(alignment, locator.source_words(part), part.screen, part.cause)
                yield from ((part.text, each) for each in parts)
            elif image := locator.image(part):
                twins = (pair.shown for pair in pair_images(alignment) if pair.position == image.position)
                yield from (("", replace(part, element=twin.number)) for twin in twins if twin)


def _parts(alignment: Alignment, words: Iterable[int], screen: Screen, cause: str) -> Iterator[Unreadable]:
    page = alignment.page
    for block, run in groupby(
        (alignment.partners[w] for w in words if w in alignment.partners), page.block_of.__getitem__
    ):
        shown = sorted(run)
        if path := page.blocks[block].path:
            yield Unreadable(screen, path[-1].number, page.text_of(range(shown[0], shown[-1] + 1)), cause)
