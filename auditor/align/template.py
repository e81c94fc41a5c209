"""Learns a site's template: the text that its pages share, and that their sources do not account for."""

import re
import zlib
from collections import Counter
from collections.abc import Iterable, Sequence, Set

from auditor.align.words import keys_of
from auditor.model.document import Block

_PHRASE_WORDS = 3
_SHARED = 0.5  # The rest of a template's sentence may be the post's own title or author.
FEWEST_PAGES = 2  # One other page may be stale in the same way.


def is_in_template(text: str, template: frozenset[int]) -> bool:
    phrases = _phrases_of(text)
    return bool(phrases) and sum(phrase in template for phrase in phrases) >= _SHARED * len(phrases)


def added_phrases(page: Iterable[Block], source: Iterable[Block] = ()) -> frozenset[int]:
    """Returns the phrases that a page has and its source has not, so that an author's own sign-off is no template."""
    shown, written = ({phrase for block in blocks for phrase in _phrases_of(block.text)} for blocks in (page, source))
    return frozenset(shown - written)


def shared_phrases(page: Iterable[Block], others: Sequence[frozenset[int]]) -> frozenset[int] | None:
    """Returns the page's phrases that most `others` add to their sources too, or None if those are too few."""
    return added_phrases(page) & shared_by_most(others) if len(others) >= FEWEST_PAGES else None


def shared_by_most(pages: Sequence[Set[int]]) -> frozenset[int]:
    """Learns the theme: the phrases, or the fingerprints, that more than half of the pages have."""
    counts = Counter(part for page in pages for part in page)
    return frozenset(part for part, count in counts.items() if count > len(pages) / 2 and count >= FEWEST_PAGES)


def _phrases_of(text: str) -> list[int]:
    """Returns a checksum of each phrase, which is the same in every process, so that it can be recorded.

    All numbers count as the same, for the sake of dates and counters. A shorter line is one phrase.
    """
    lines = filter(None, (keys_of(line) for line in re.sub(r"\d+", "0", text).splitlines()))
    return [
        zlib.crc32(" ".join(keys[start : start + _PHRASE_WORDS]).encode())
        for keys in lines
        for start in range(max(len(keys) - _PHRASE_WORDS + 1, 1))
    ]
