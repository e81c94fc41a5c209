"""Turns a text into numbers, so that thousands of texts fit in memory and can be compared at once.

A fingerprint stands for a run of four words. A text has one for each place at which such a run starts.
"""

import sys
from array import array
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, TypeAlias
from zlib import crc32

from auditor.align.words import keys_of

if TYPE_CHECKING:
    from numpy.typing import NDArray

RUN_WORDS = 4  # Unrelated texts share many runs of three words, and few of four.
Fingerprints: TypeAlias = "array[int]"
_LOW_HALF = 0 if sys.byteorder == "little" else 1


def fingerprints_of(text: str) -> Fingerprints:
    """Fingerprints a text. It hashes numbers, since Python hashes strings differently in each process."""
    words = list(map(_number_of, keys_of(text)))
    hashes = array("q", map(hash, zip(*(words[shift:] for shift in range(RUN_WORDS)), strict=False)))
    return array("I", hashes.tobytes())[_LOW_HALF::2]


@lru_cache(maxsize=1 << 16)
def _number_of(word: str) -> int:
    return crc32(word.encode(errors="replace"))


def name_key(name: str) -> str:
    """Reduces a title or a slug to its words, so that "Hello, World!" equals "hello-world"."""
    return " ".join(keys_of(name))


def unique_to_each(texts: Sequence[Fingerprints]) -> list[Fingerprints]:
    """Returns, for each text, the fingerprints that no other text has, in no particular order."""
    import numpy as np  # Only a search needs it.

    distinct = [np.sort(np.frombuffer(text, np.uint32)) for text in texts]
    distinct = [text[np.diff(text, prepend=-1) != 0] for text in distinct]
    everything = np.sort(np.concatenate([np.empty(0, np.uint32), *distinct]))
    shared = np.unique(everything[1:][everything[1:] == everything[:-1]])

    def unshared(text: "NDArray[np.uint32]") -> Fingerprints:
        is_own = np.searchsorted(shared, text, "left") == np.searchsorted(shared, text, "right")
        return array("I", text[is_own].tobytes())

    return list(map(unshared, distinct))
