"""Finds the author's punctuation, emphasis and pictures that the earlier page had right, and this page has not.

Platforms rewrite all three, so the source alone cannot say that one is wrong.
"""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from auditor.align.alignment import Alignment
from auditor.align.image_pairs import ImagePair
from auditor.align.post import AlignedPost
from auditor.align.words import Words
from auditor.checks.earlier.checksums import block_checksums, since
from auditor.checks.engine.check import Check, Loss, first_of, quote, run_check, shorten
from auditor.checks.media import wrong_images
from auditor.checks.text import garbled, meaning
from auditor.checks.text.words import TEXT_CHANGED
from auditor.model.earlier import EarlierPage, checksum
from auditor.model.observations import Picture

# A typesetter turns one quotation mark or dash into another, and three dots into one sign.
_SIGNS = {'"': re.compile(r"[\"'‘-‟«»‹›「-』]+"), "-": re.compile(r"[-‐-―]+"), ".": re.compile(r"[.。]+")}
_NO_SIGN = re.compile(r'[^-".,;:!?()]')
_CONTEXT_WORDS = 3


class Difference(NamedTuple):
    word: int  # The source's.
    offset: int  # In its block: the word's end for the signs after it, and its start, inverted, for emphasis.
    what: str  # "punctuation", "emphasis", or nothing where the two cannot be compared.


def differences_in(alignment: Alignment, number: int) -> Iterator[Difference]:
    """Yields where the page's signs or emphasis differ from those of one block of the source."""
    source, page, block = alignment.source, alignment.page, alignment.source.blocks[number]
    for word in () if block.is_code else source.of_block(number):
        (start, end), partner = source.bounds[word], alignment.partners.get(word)
        if partner is None:
            continue
        if _is_emphasised(source, word) and not _is_emphasised(page, partner):
            yield Difference(word, ~start, "emphasis")
        written, shown = _text_after(source, word), _text_after(page, partner)
        if written != shown and _signs_in(written) != _signs_in(shown):
            is_last = word + 1 == source.firsts[number + 1]
            ends_block = partner + 1 == page.firsts[page.block_of[partner] + 1]
            is_same_place = (
                ends_block if is_last else alignment.partners.get(word + 1) == partner + 1 and not ends_block
            )
            is_plain = not any(span.is_opaque for span in source.spans_at(number, end, end + len(written)))
            yield Difference(word, end, "punctuation" if is_same_place and is_plain else "")


def _is_emphasised(words: Words, word: int) -> bool:
    (start, end), stretches = words.bounds[word], words.block_at(word).emphasised
    index = bisect_right(stretches, start, key=lambda stretch: stretch[1])
    return index < len(stretches) and stretches[index][0] < end


def _text_after(words: Words, word: int) -> str:
    number = words.block_of[word]
    stop = words.bounds[word + 1][0] if word + 1 < words.firsts[number + 1] else None
    return words.blocks[number].text[words.bounds[word][1] : stop]


def _signs_in(text: str) -> str:
    text = "".join(unicodedata.normalize("NFKC", text).split())
    for sign, variants in _SIGNS.items():
        text = variants.sub(sign, text)
    return _NO_SIGN.sub("", text)


def pictures_without_file(post: AlignedPost) -> Iterator[tuple[ImagePair, Picture]]:
    """Yields the author's pictures that were read from the page, and that the project has no file for."""
    snapshot = post.snapshot
    for pair in post.images if snapshot.images else ():
        answer = pair.shown and snapshot.images.get(pair.shown.number)
        if answer and answer.picture and answer.picture.thumbnail and pair.written.address not in snapshot.originals:
            yield pair, answer.picture


def _find(post: AlignedPost) -> Iterator[Loss]:
    if not (earlier := post.snapshot.earlier):
        return
    changed = [
        each
        for number, anchor in enumerate(post.once(block_checksums))
        if anchor in earlier.blocks
        for each in differences_in(post.alignment, number)
        if each.what and each.offset not in earlier.blocks[anchor] and number not in post.once(_already_failing)
    ]
    for what in ("punctuation", "emphasis"):
        words = {each.word for each in changed if each.what == what}
        firsts = sorted(word for word in words if what == "punctuation" or word - 1 not in words)
        if firsts:
            yield first_of([_changed_at(word, what, post, earlier) for word in firsts], "places")
    for pair, picture in pictures_without_file(post) if earlier.pictures else ():
        then = earlier.pictures.get(checksum(pair.written.address))
        if then and wrong_images.shows_original(then, picture) is False:
            message = f"The image {quote(pair.label)} shows another picture. {since(earlier, post)}"
            place, address = pair.position, pair.written.address
            yield Loss(wrong_images.WRONG_IMAGE, place, place, message, address, shown=picture.digest.hex())


def _changed_at(word: int, what: str, post: AlignedPost, earlier: EarlierPage) -> Loss:
    alignment, source = post.alignment, post.alignment.source
    block = source.of_block(source.block_of[word])
    around = range(max(word - _CONTEXT_WORDS + 1, block.start), min(word + _CONTEXT_WORDS + 1, block.stop))
    text, start, end = source.text_of(around), source.start_of(word), source.end_of(word)
    if what == "emphasis":
        message = f"The emphasis is lost in {quote(text)}. {since(earlier, post)}"
        return Loss(meaning.MEANING_CHANGED, start, end, message, text)
    text += _text_after(source, word) if word == around[-1] else ""
    partner = alignment.partners[word]
    shown = alignment.page.text_of(range(partner, partner + 1)) + _text_after(alignment.page, partner)
    message = f"The punctuation differs in {quote(text)}. {since(earlier, post)}"
    return Loss(TEXT_CHANGED.varied(mended_by_waiting=False), start, end, message, text, shorten(shown))


def _already_failing(post: AlignedPost) -> set[int]:
    """Returns the source's blocks whose signs fail with no earlier page."""
    return {loss.start[0] for module in (garbled, meaning) for loss in run_check(module.CHECK, post).counted}


CHECK = Check(_find, ())
