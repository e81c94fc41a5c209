"""Finding ids, version 1. Users keep them in `accept` lists, so nothing here may change what it returns.

An id is made from the kind, the words that were lost, the three words before them, and the number of earlier blocks
with the same text. So it outlasts edits elsewhere in the post. This module splits words and phrases its subjects by
rules of its own, which leaves the comparison's rules and the messages free to change.
"""

import hashlib
import re
import unicodedata
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache

from auditor.checks.engine.check import Loss
from auditor.model.document import Block

_CONTEXT_WORDS = 3
_TITLE_CHARACTERS = 160
_WHOLE_POST_SUBJECTS = {
    "title_mismatch": "The title “{}” appears nowhere on the page",
    "unpublished": "The platform marks this page as a draft or a preview. Publish it, and list its public address",
}

_UNSPACED = (
    "\u3005\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003134f\u3041-\u3096\u30a1-\u30fa\u30fc\uff66-\uff9d"
    "\u0e01-\u0e30\u0e32\u0e33\u0e40-\u0e46\u0e81-\u0eb0\u0ec0-\u0ec6\u1000-\u102a\u1780-\u17b3"
)
_MARKS = "".join(c for c in map(chr, range(0x300, 0x1E00)) if unicodedata.category(c)[0] == "M") + "\u3099\u309a"
_INVISIBLE = "\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff"
_LETTER = rf"[^\W\d_{_UNSPACED}]"
_WORD = (
    rf"{_LETTER}+(?:['’]{_LETTER}+|[{_MARKS}]+{_LETTER}*|[{_INVISIBLE}]+{_LETTER}+)*"
    rf"|\d+|[{_UNSPACED}][{_MARKS}\uff9e\uff9f]*|(?<=\d)×(?=\d)"
)
_TYPED_SYMBOL = r"(?i)\(tm\)|(?<=\S)\([cr]\)|\([cr]\)(?! )"
_EMOJI = "[\u2600-\u27bf\u2b50\U0001f000-\U0001faff]"


def ids_of(losses: Iterable[Loss], blocks: Sequence[Block]) -> list[str]:
    """Returns each loss's id. `blocks` are the source's, as the losses' positions number them."""
    twins_before = _count_twins(blocks)
    words_of = cache(lambda number: _words_of(blocks[number]))
    issued: Counter[str] = Counter()
    ids = []
    for loss in losses:
        if loss.header_line is not None:
            base = digest(loss.kind, _WHOLE_POST_SUBJECTS.get(loss.kind, "{}").format(_shortened(loss.subject)))
        else:
            number, offset = loss.start
            words = words_of(number)
            stop = bisect_left(words, offset, key=lambda word: word[0])
            before = "".join(key for _, key in words[max(stop - _CONTEXT_WORDS, 0) : stop])
            base = digest(loss.kind, folded_words(loss.subject), before, twins_before[number])
        issued[base] += 1
        ids.append(base if issued[base] == 1 else digest(loss.kind, base, issued[base]))
    return ids


def absence_id(post_id: str) -> str:
    """Returns the id by which a post is accepted as `gone` or `not_published`, which have no finding."""
    return digest("gone", post_id)


def digest(kind: str, *subject: object) -> str:
    return hashlib.sha256(repr((str(kind), *subject)).encode()).hexdigest()[:12]


def digest_of(text: str) -> str:
    """Returns the hash under which a recording keeps what was learnt about a text."""
    return digest("", folded_words(text))


def folded_words(text: str) -> list[str] | str:
    """Returns a text's words without case and variants, or the text itself if it has no words."""
    return [_fold(word) for word in re.findall(_WORD, text)] or text


def _fold(word: str) -> str:
    if word.isascii():
        return word.lower().replace("'", "")
    return re.sub(f"['’ʼ⁄{_INVISIBLE}]", "", unicodedata.normalize("NFKC", word).casefold()).replace("×", "x")


def _words_of(block: Block) -> list[tuple[int, str]]:
    """Returns each word that a page should show, with its offset."""
    characters = list(block.text)
    for span in block.spans:
        if span.is_opaque:
            characters[span.start : span.end] = " " * len(block.text[span.start : span.end])
    text = re.sub(_TYPED_SYMBOL, lambda symbol: " " * len(symbol[0]), "".join(characters))
    words = [(word.start(), _fold(word[0])) for word in re.finditer(_WORD, text)]
    if not words and (emoji := re.search(_EMOJI, text)):
        return [(emoji.start(), "\N{WHITE SMILING FACE}")]
    return words


def _shortened(subject: str) -> str:
    text = " ".join(subject[: 4 * _TITLE_CHARACTERS].split())
    return text if len(text) <= _TITLE_CHARACTERS else text[: _TITLE_CHARACTERS - 1].rstrip() + "…"


def _count_twins(blocks: Sequence[Block]) -> list[int]:
    """Counts, for each block, the earlier blocks with the same text."""
    seen: Counter[tuple[str, ...]] = Counter()
    counts = []
    for block in blocks:
        content = (block.text, *(image.address for image in block.images), *(span.target for span in block.spans))
        counts.append(seen[content])
        seen[content] += 1
    return counts
