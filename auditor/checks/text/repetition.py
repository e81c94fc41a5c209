"""Tells whether text that only the page has repeats the author's words, and says the same with them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from auditor.align.post import AlignedPost
from auditor.align.words import keys_of, shingles, split_words
from auditor.checks.text.vocabulary.negations import find_negations
from auditor.checks.text.vocabulary.quantities import Category, find_terms
from auditor.model.document import Block

_PHRASE_WORDS = 3
_MOST = 0.5  # A text repeats the author if this share of its phrases are the author's.
_QUANTITIES = (Category.NUMBER, Category.UNIT, Category.CURRENCY)
_CONTRACTION = re.compile(r"(?i)\b(?:(can)(?:not|['’]t)|(\w+)n['’]t)\b")
_NUMBER, _UNIT = "", "¤"  # All numbers have one key, and all units another.
_AUXILIARIES = ("do", "does", "did")  # English adds these with its "not".


class _Word(NamedTuple):
    key: str
    claim: tuple[str, bool]  # The quantity's value, and whether a negation stands before the word.


class AuthorsWords:
    """The phrases of a source, with those of its title, its front matter and its alt texts."""

    def __init__(self, post: AlignedPost) -> None:
        expected = post.expected
        texts = [expected.title or "", *expected.front_matter.values()]
        for block in expected.document.blocks:
            texts += [block.text, *(image.alt for image in block.images)]
        self._unread = {line for text in texts for line in _lines_of(text)}
        self._phrases = set(shingles(keys_of(" ".join(texts)), _PHRASE_WORDS))
        self._claims: dict[tuple[str, ...], set[tuple[object, ...]]] = {}

    def are_repeated_in(self, text: str) -> bool:
        phrases = shingles(keys_of(text), _PHRASE_WORDS)
        is_mostly_known = sum(phrase in self._phrases for phrase in phrases) >= _MOST * len(phrases)
        return bool(phrases) and is_mostly_known and not self._are_contradicted_by(text)

    def _are_contradicted_by(self, text: str) -> bool:
        """Whether it has a phrase that the author wrote only with another quantity, or with a "not" more or less."""
        phrases = (phrase for line in _lines_of(text) for phrase in _phrases_of(line))
        return any(claims not in (self._claims_made_with(keys) or {claims}) for keys, claims in phrases)

    def _claims_made_with(self, phrase: tuple[str, ...]) -> set[tuple[object, ...]]:
        """Reading a line's quantities is slow, so only the lines with the phrase's rarest word are read."""
        holders = (self._lines_with[key] for key in phrase if key not in (_NUMBER, _UNIT))
        for line in self._unread & min(holders, key=len, default=self._unread):
            self._unread.remove(line)
            for keys, claims in _phrases_of(line):
                self._claims.setdefault(keys, set()).add(claims)
        return self._claims.get(phrase, set())

    @cached_property
    def _lines_with(self) -> defaultdict[str, set[str]]:
        lines: defaultdict[str, set[str]] = defaultdict(set)
        for line in self._unread:
            for key in split_words(Block(line)).keys:
                lines[key].add(line)
        return lines


def _lines_of(text: str) -> list[str]:
    return _CONTRACTION.sub(r"\1\2 not", text).split("\n")


def _phrases_of(line: str) -> Iterator[tuple[tuple[str, ...], tuple[object, ...]]]:
    words = list(_words_of(line))
    for start in range(len(words) - _PHRASE_WORDS + 1):
        keys, claims = zip(*words[start : start + _PHRASE_WORDS], strict=True)
        if keys.count(_NUMBER) <= 1:  # A row of numbers is like any other.
            yield keys, claims


def _words_of(text: str) -> Iterator[_Word]:
    negated = {offset for span in find_negations(text) for offset in range(*span)}
    terms = [term for term in find_terms(text) if term.category in _QUANTITIES]
    counted = {offset for term in terms for offset in range(term.start, term.end)}
    _, keys, bounds = split_words(Block(text))
    words = [(start, key, "") for key, (start, _) in zip(keys, bounds, strict=True) if start not in counted]
    words += [
        (term.start, _NUMBER if term.category is Category.NUMBER else _UNIT, min(term.readings)) for term in terms
    ]
    is_negated = False
    for start, key, value in sorted(words):
        if start in negated:
            is_negated = True
        elif key not in _AUXILIARIES:
            yield _Word(key, (value, is_negated))
            is_negated = False
