"""Each of the pairing's thresholds, from both sides. No word of these texts occurs twice."""

from itertools import product

import pytest

from tests.discovery.test_pairing import pair, post

WORDS = ["".join(letters) for letters in product("abcdefghijklm", repeat=3)]
SOURCE, OTHERS = WORDS[:403], WORDS[500:]  # The source has 400 fingerprints.


def outcome(words, path="/p/1/", title="Another title"):
    [found] = pair({"mill": " ".join(SOURCE)}, {path: post(" ".join(words), title)}).get("mill", [""])
    return {path: "found", f"?{path}": "ambiguous", "": "not found"}[found]


def swapping(count):
    return [*SOURCE[:50], *OTHERS[:count], *SOURCE[50 + count :]]


@pytest.mark.parametrize(
    ("words", "names", "expected"),
    [
        (SOURCE[:11], {}, "found"),  # An opening of 8 fingerprints.
        (SOURCE[:10], {}, "not found"),
        (SOURCE[32:50], {}, "found"),  # 8 of them lie among the first 40.
        (SOURCE[33:51], {}, "not found"),
        (SOURCE[100:163], {}, "found"),  # 15% of the source, without its opening.
        (SOURCE[100:162], {}, "not found"),
        (swapping(11), {}, "found"),  # 3% of the words are others.
        (swapping(12), {}, "ambiguous"),
        (swapping(79), {"path": "/mill/"}, "found"),  # 25%, under the source's slug.
        (swapping(80), {"path": "/mill/"}, "ambiguous"),
        (swapping(132), {"title": "Mill"}, "found"),  # 50%, under its title.
        (swapping(133), {"title": "Mill"}, "ambiguous"),
        ([*SOURCE, *OTHERS[:410]], {}, "found"),  # As much other text as the source's, and a theme's frame.
        ([*SOURCE, *OTHERS[:440]], {}, "ambiguous"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_at_each_edge(words, names, expected):
    assert outcome(words, **names) == expected
