"""Finds the few sources that a page may show, so that no page is compared with every source."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from auditor.discovery.fingerprints import Fingerprints, unique_to_each
from auditor.discovery.page import Page
from auditor.discovery.pairing.known_source import KnownSource
from auditor.discovery.pairing.names import slugs_of

_OPENING_SAMPLES = 24  # A teaser shows only a post's first words.
_SPREAD_SAMPLES = 32  # Any part of a post that is longer than a thirtieth of it holds one of these.
_OWN_SAMPLES = 16  # Of the words that no other source has, which set one post from a template apart.
_MOST_SHARERS = 30  # What more sources have is a template's, and points to none of them.
_CANDIDATES = 12  # A page with more sources than this is an index, and any twelve of them show that.


class SourceIndex:
    def __init__(self, sources: Sequence[KnownSource], optional: Sequence[KnownSource] = ()) -> None:
        self.optional = optional  # Files that may be no posts. They take no post's page, so they are not indexed.
        self.own = dict(zip(sources, unique_to_each([each.fingerprints for each in sources]), strict=True))
        self._by_sample: dict[int, tuple[KnownSource, ...]] = {}
        self._by_name: defaultdict[str, list[KnownSource]] = defaultdict(list)
        for source in sources:
            text = source.fingerprints
            spread = (*_spread(text, _SPREAD_SAMPLES), *_spread(self.own[source], _OWN_SAMPLES))
            for sample in {*text[:_OPENING_SAMPLES], *spread}:
                if len(sharers := self._by_sample.get(sample, ())) <= _MOST_SHARERS:
                    self._by_sample[sample] = (*sharers, source)
            for name in source.titles | source.slugs:
                self._by_name[name].append(source)

    def candidates(self, page: Page, fingerprints: set[int]) -> list[KnownSource]:
        """The sources that share most samples with the page, and those that are named as it is."""
        votes: defaultdict[KnownSource, float] = defaultdict(float)
        hits: Counter[KnownSource] = Counter()
        for sample in self._by_sample.keys() & fingerprints:
            if len(sharers := self._by_sample[sample]) <= _MOST_SHARERS:
                for source in sharers:
                    votes[source] += 1 / len(sharers)
                    hits[source] += 1
        best = sorted(votes, key=votes.__getitem__, reverse=True)[:_CANDIDATES]
        if best and hits[best[0]] >= _OPENING_SAMPLES:  # Beside a source that is plainly there, one sample is chance.
            best = [source for source in best if hits[source] > 1]
        namesakes = (self._by_name.get(name, ()) for name in sorted(page.titles | slugs_of(page.url)))
        named = [source for sources in namesakes if len(sources) <= _MOST_SHARERS for source in sources]
        return list(dict.fromkeys([*best, *named]))


def _spread(fingerprints: Fingerprints, count: int) -> Fingerprints:
    return fingerprints[:: len(fingerprints) // count + 1]
