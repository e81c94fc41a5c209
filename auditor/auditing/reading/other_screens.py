"""Looks at a page in the dark and as a phone, and loads it again where its scripts asked for the screen as it loaded.

That doubles a page's cost, so a site's first pages teach what those scripts do. Most only mark the page's root, and
the same marks are then tried on later pages without loading them again.
"""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import TYPE_CHECKING

from auditor.align.alignment import Alignment
from auditor.align.image_pairs import pair_images
from auditor.checks.appearance import Locator
from auditor.checks.engine.comparison import Comparison
from auditor.model.observations import Adaptation, Screen, Unreadable
from auditor.model.snapshot import FetchError, UnseenScreen
from auditor.urls import origin_of

if TYPE_CHECKING:
    from auditor.fetch.browser.screens import Screens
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

    async def look(self, tab: "Tab", first: Comparison, reload: Reload | None = None) -> tuple[Comparison, Comparison]:
        """Adds the other screens and the copy buttons to a comparison.

        It returns one with what this tab can show in a screenshot, and one that also has what fresh loads showed.
        """
        snapshot, screens = first.post.snapshot, tab.screens
        appearance, site = snapshot.appearance, (origin_of(snapshot.final_url), snapshot.is_signed_in)
        here, afresh = list(appearance.unreadable), list[Unreadable]()
        unseen = list(snapshot.unseen_screens)
        for screen in (Screen.DARK, Screen.PHONE):
            try:
                if reload and (askers := screens.adaptation.askers.get(screen)):
                    trial = _Trial(screen, self._lessons[site, screen, askers], screens, first, reload)
                    lost_here, lost_afresh = await trial.lost()
                    here, afresh = here + lost_here, afresh + lost_afresh
                else:
                    here += await screens.lost_only_on(screen)
            except FetchError as error:  # What the other screens show still stands.
                unseen.append(UnseenScreen(screen, error.failure))
        snapshot = replace(snapshot, unseen_screens=tuple(unseen))
        try:
            appearance = replace(appearance, copied=await screens.try_copy_buttons())
        except FetchError:
            appearance = replace(appearance, is_cut_short=True)

        def with_lost(lost: list[Unreadable]) -> Comparison:
            return first.completed_by(replace(snapshot, appearance=replace(appearance, unreadable=tuple(lost))))

        seen = with_lost(here)
        return seen, with_lost(here + afresh) if afresh else seen


@dataclass(frozen=True)
class _Trial:
    """One page on one other screen, which its scripts have asked for."""

    screen: Screen
    lesson: _Lesson
    screens: "Screens"
    first: Comparison
    reload: Reload

    async def lost(self) -> tuple[list[Unreadable], list[Unreadable]]:
        """Returns what is lost when the loaded page is switched to the screen, or else what a fresh load loses."""
        lesson, afresh = self.lesson, None
        try:
            async with lesson.lock:  # The site is asked for one more page at a time, and the other pages learn from it.
                if not lesson.is_learnt or lesson.loses_text:
                    afresh = await self._load_again()
        except FetchError:  # The page that is loaded may still show a fault.
            if here := await self.screens.lost_only_on(self.screen):
                return here, []
            raise
        tries_marks = afresh is None and bool(lesson.added or lesson.removed or lesson.colours)
        if tries_marks and await self._is_sound_with_marks():
            return [], []
        if here := await self.screens.lost_only_on(self.screen):
            return here, []
        if tries_marks:
            async with lesson.lock:
                afresh = await self._load_again()
        return [], afresh or []

    async def _is_sound_with_marks(self) -> bool:
        colours, has_lost = await self.screens.try_marks(self.screen, self.lesson.added, self.lesson.removed)
        if not (is_sound := not has_lost and self.lesson.colours in ("", colours)):
            await self.screens.show_only_on(Screen.WIDE)
        return is_sound

    async def _load_again(self) -> list[Unreadable]:
        lesson, usual = self.lesson, self.screens.adaptation
        second, adapted = await self.reload(self.screen)
        lesson.pages += 1
        lesson.words += self.first.words_found
        lesson.added, lesson.removed = adapted.marks - usual.marks, usual.marks - adapted.marks
        lesson.colours = adapted.colours if adapted.colours != usual.colours else ""
        missing = list(self._missing(second))
        lesson.loses_text |= bool(missing) and self.screen is Screen.PHONE
        if not (unreadable := list(self._unreadable(second))):
            return missing
        everywhere = {each.text for each in await self.screens.lost_everywhere(self.screen)}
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
