"""How much a post holds, by which an update tells that a new version has lost much."""

import re
from collections import Counter
from dataclasses import dataclass

from auditor.sources.front_matter import split_front_matter

_PARTS = {"code blocks": "pre", "pictures": "img", "embeds": "iframe", "tables": "table"}
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
# Chinese and Japanese have no spaces, so each of their characters counts.
_WORD = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]|[^\W\u3040-\u30ff\u3400-\u9fff]+")
_FEW_WORDS = 30  # A sentence or two, which is a quarter of a short post and still an ordinary edit.


@dataclass(frozen=True)
class Size:
    words: int
    parts: Counter[str]

    def words_lost_in(self, later: "Size") -> str | None:
        """In words that follow "has lost", if it is much: over half, or over a quarter and not just a few."""
        lost = self.words - later.words
        is_much = lost > self.words / 2 or (lost > self.words / 4 and lost > _FEW_WORDS)
        return f"{lost} of its {self.words} words" if is_much else None

    def parts_lost_in(self, later: "Size") -> set[str]:
        """The kinds of part of which it has fewer."""
        return set(self.parts - later.parts)


def size_of(source: str) -> Size:
    _, text = split_front_matter(source, may_be_bare=False)
    parts = Counter({name: len(re.findall(rf"<{tag}[\s>]", text, re.IGNORECASE)) for name, tag in _PARTS.items()})
    return Size(len(_WORD.findall(_TAG.sub(" ", text))), parts)
