"""A text as numbers, so that thousands of texts fit in memory and can be compared at once.

A fingerprint stands for a run of four words. A text has one for each place at which such a run starts.
"""

import sys
from array import array
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import TypeAlias
from zlib import crc32

from auditor.align.words import keys_of

RUN_WORDS = 4  # Unrelated texts share many runs of three words, and few of four.
Fingerprints: TypeAlias = "array[int]"
_LOW_HALF = 0 if sys.byteorder == "little" else 1
_PASSES = 32  # Counting all fingerprints at once would take a gigabyte for 5,000 posts.


def fingerprints_of(text: str) -> Fingerprints:
    """They are the same in every process: Python salts the hash of a string, but not that of numbers."""
    words = list(map(_number_of, keys_of(text)))
    hashes = array("q", map(hash, zip(*(words[shift:] for shift in range(RUN_WORDS)), strict=False)))
    return array("I", hashes.tobytes())[_LOW_HALF::2]


@lru_cache(maxsize=1 << 16)
def _number_of(word: str) -> int:
    return crc32(word.encode(errors="replace"))


def name_key(name: str) -> str:
    """A title or a slug as its words alone, so that "Hello, World!" equals "hello-world"."""
    return " ".join(keys_of(name))


def unique_to_each(texts: Sequence[Fingerprints]) -> list[Fingerprints]:
    """For each text, the fingerprints that no other text has, in no particular order."""
    ordered = [array("I", sorted(set(text))) for text in texts]
    unique = [array("I") for _ in texts]
    step = 2**32 // _PASSES
    for low in range(0, 2**32, step):
        slices = [text[bisect_left(text, low) : bisect_left(text, low + step)] for text in ordered]
        counts: Counter[int] = Counter()
        for each in slices:
            counts.update(each)
        for kept, each in zip(unique, slices, strict=True):
            kept.extend([number for number in each if counts[number] == 1])
    return unique
