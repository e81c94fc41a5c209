"""Measures how much of one source one page shows, and how sure it is that the page is its own."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from itertools import compress, pairwise

from auditor.discovery.fingerprints import RUN_WORDS, Fingerprints, name_key
from auditor.discovery.page import Page
from auditor.discovery.pairing.known_source import KnownSource, differ_in_numbers, slugs_of
from auditor.urls import path_key, slug_of

# Lengths are in fingerprints, of which a text has about one for each word.
LEAST_SHARED = 8  # A sentence. Unrelated texts share shorter runs by chance.
OPENING = 40  # A teaser starts within so many words, after any subtitle or caption that the site leaves out.
LEAST_SHARE = 0.15  # Of a source, on a page that lacks its opening. Less is a quotation.
MOST_OF_IT = 0.5
NEARLY_ALL = 0.9
FRAME = 30  # Words of a page's own that a theme adds to any post: a date, a byline, tags, the next post's title.
# How many words a page may replace, for each word that it shares. Shortcodes and formulas replace some on any page,
# but so does another post from the same template. So fewer are allowed where the title or the slug differs.
REPLACED_UNDER_TITLE, REPLACED_UNDER_SLUG, REPLACED_UNNAMED = 0.5, 0.25, 0.03


class Certainty(IntEnum):
    NO = 0
    PERHAPS = 1
    SURE = 2


@dataclass(frozen=True, eq=False)
class Match:
    source: KnownSource
    page: Page
    hits: bytes  # For each of the source's fingerprints, 1 if the page has it.
    own: Fingerprints  # Those of the source that no other source has.
    theme: frozenset[int]  # Those that most pages of the site have.

    @cached_property
    def shared(self) -> int:
        return self.hits.count(1)

    @property
    def share(self) -> float:
        return self.shared / max(len(self.hits), 1)

    @property
    def has_opening(self) -> bool:
        return self.hits.count(1, 0, OPENING) >= min(LEAST_SHARED, max(len(self.hits), 1))

    @cached_property
    def has_title(self) -> bool:
        return not self.source.titles.isdisjoint(self.page.titles)

    @cached_property
    def has_slug(self) -> bool:
        return not (self.source.slugs | self.source.titles).isdisjoint(slugs_of(self.page.url))

    @property
    def is_named(self) -> bool:
        return self.has_title or self.has_slug

    @property
    def is_in_other_language(self) -> bool:
        own = self.source.language
        return bool(own and self.page.language) and own not in languages_of(self.page)

    @property
    def likeness_of_address(self) -> tuple[bool, int]:
        """Whether the slug is exactly the source's, and how few words of its path and the page's differ."""
        words = set(name_key(path_key(self.page.url)).split())
        return name_key(slug_of(self.page.url)) in self.source.slugs, -len(words ^ self.source.path_words)

    def shared_fingerprints(self) -> set[int]:
        return set(compress(self.source.fingerprints, self.hits))

    @cached_property
    def swapped(self) -> int:
        """Counts the source's words that the page replaces with others, inside the part that it shows."""
        if b"\0" not in self.hits.strip(b"\0"):
            return 0
        place_on_page = {fingerprint: place for place, fingerprint in enumerate(self.page.fingerprints)}
        text = self.source.fingerprints
        # A run that a text repeats has no one place, and so cannot mark the edge of a gap.
        repeated = _repeated(text) | _repeated(self.page.fingerprints)
        count = 0
        for before, after in pairwise(at for at in compress(range(len(text)), self.hits) if text[at] not in repeated):
            if (lost := self.hits.count(0, before, after)) >= RUN_WORDS:
                between = self.page.fingerprints[place_on_page[text[before]] + 1 : place_on_page[text[after]]]
                gained = len(set(between).difference(text[before:after]))
                count += max(min(lost, gained) - RUN_WORDS + 1, 0)  # One changed word spoils that many runs.
        return count

    @cached_property
    def foreign(self) -> int:
        """How much the page has that is neither the source's nor the theme's."""
        return max(len(set(self.page.fingerprints).difference(self.source.fingerprints, self.theme)) - FRAME, 0)

    @property
    def replaced(self) -> int:
        """The count of `swapped` words, plus what the page has in place of a beginning or an end that it lacks."""
        lost_at_ends = len(self.hits) - len(self.hits.strip(b"\0"))
        return self.swapped + (min(lost_at_ends, self.foreign) if lost_at_ends else 0)

    @cached_property
    def certainty(self) -> Certainty:
        if not self.has_opening and (self.shared < LEAST_SHARED or self.share < LEAST_SHARE):
            return self._by_name_alone()
        if self.share == 1 and self.is_named:
            return Certainty.SURE
        if self._lacks_own_words():  # Then the page is the source cut short, or another post from its template.
            if self.swapped or (self.replaced and not self.has_title):
                return Certainty.PERHAPS if self.has_title and self.has_slug else Certainty.NO
            return Certainty.SURE if self.has_title else Certainty.PERHAPS
        if differ_in_numbers(self.source.titles, self.page.titles) and self.share < 1 and self.replaced:
            return Certainty.PERHAPS if self.likeness_of_address[0] else Certainty.NO
        if self._fits():
            return Certainty.SURE
        return Certainty.PERHAPS if self.is_named or self.share >= MOST_OF_IT else Certainty.NO

    def _by_name_alone(self) -> Certainty:
        """Judges a page that has next to none of the text, as a post behind a wall or an empty one has."""
        if not self.has_title:
            return Certainty.NO
        return Certainty.PERHAPS if self.foreign > FRAME or not self.has_slug else Certainty.SURE

    def _lacks_own_words(self) -> bool:
        """Whether the page shows only what other sources have too."""
        if len(self.own) < RUN_WORDS:
            return False
        shown = len(self.shared_fingerprints().intersection(self.own))
        if shown < RUN_WORDS or shown >= MOST_OF_IT * len(self.own):
            return shown < RUN_WORDS
        # A few may agree by chance. A page that is merely cut has all of those that stand before the cut.
        reached = set(self.source.fingerprints[: self.hits.rfind(1)]).intersection(self.own)
        return len(self.own) < MOST_OF_IT * len(self.hits) and shown < MOST_OF_IT * len(reached)

    def _fits(self) -> bool:
        if self.has_title:  # What follows a teaser is the paywall's own text, so the ends are not counted.
            return self.has_slug or self.swapped <= REPLACED_UNDER_TITLE * self.shared
        if self.has_slug:
            return self.replaced <= REPLACED_UNDER_SLUG * self.shared
        # A page that is mostly other text quotes the source.
        return self.replaced <= REPLACED_UNNAMED * self.shared and self.foreign <= self.shared


def languages_of(page: Page) -> set[str]:
    """Returns what may name the page's language. Its address may overrule a theme that says English."""
    return {page.language.partition("-")[0], *name_key(path_key(page.url)).split()}


def _repeated(fingerprints: Fingerprints) -> set[int]:
    return {one for one, other in pairwise(sorted(fingerprints)) if one == other}
