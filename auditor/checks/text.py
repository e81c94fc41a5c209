"""Explaining each gap in the prose: `missing_text` or `text_changed`."""

import re
from collections.abc import Iterator
from itertools import pairwise

from rapidfuzz import fuzz
from rapidfuzz.distance import Postfix, Prefix

from auditor.align.alignment import Alignment
from auditor.align.post import AlignedPost
from auditor.align.words import count_words, keys_of
from auditor.checks.check import Check
from auditor.checks.loss import Loss, quote, shorten
from auditor.checks.truncation import TRUNCATED
from auditor.model.document import Block, Role
from auditor.model.findings import Kind, Severity

MISSING_TEXT = Kind(
    "missing_text",
    Severity.ERROR,
    meaning="A block of any length, three words in a row with nothing in their place, or more than a sentence replaced",
    remedy="Publish the post again. If the text stays away, the platform refuses its markup.",
    mended_by_waiting=True,
    mended_by_republishing=True,
    withholds_text=True,
    includes=("missing_link", "code_altered"),
)
TEXT_CHANGED = Kind(
    "text_changed",
    Severity.WARNING,
    meaning="A smaller edit, or a block that has moved",
    remedy="Bring the source and the post to the same wording.",
    mended_by_waiting=False,
    mended_by_republishing=True,
)

_LOST_WORDS = 3
_SUFFIX_LETTERS = 2  # As in "$n$th", where the page glues them to the formula.
_LONGEST_SENTENCE = 60
_SENTENCE_END = re.compile(r"[.!?…][\"”’')]*\s|[。！？]")
_LIKENESS = 70  # Of 100: from here a block is an edit of the source's, not a stranger in its place.
_MAX_CANDIDATES = 8


def _find(post: AlignedPost) -> Iterator[Loss]:
    alignment = post.alignment
    for number, block in enumerate(alignment.source.blocks):
        if number in alignment.moved:
            message = f"Stands at another place in the post: {quote(block.text)}"
            yield Loss(TEXT_CHANGED, (number, 0), (number, len(block.text)), message, block.text)
        if block.is_code:
            continue
        for lost in alignment.lost_runs(number):
            if lost == alignment.source.of_block(number):
                yield _lost_block(alignment, number)
            elif loss := _lost_words(alignment, number, lost):
                yield loss
        yield from _added_words(alignment, number)


def _lost_block(alignment: Alignment, number: int) -> Loss:
    text = alignment.source.blocks[number].text
    start, end = (number, 0), (number, len(text))
    if edit := _edited_block(alignment, number):
        return Loss(TEXT_CHANGED, start, end, f"Reads differently: {quote(text)}", text, shorten(edit.text))
    return Loss(MISSING_TEXT, start, end, f"Missing: {quote(text)}", text, is_removal=True)


def _edited_block(alignment: Alignment, number: int) -> Block | None:
    source, page = alignment.source, alignment.page
    block, words = source.blocks[number], source.of_block(number)
    (first, _), (last, _) = alignment.window(number, 0, len(block.text))
    if last - first > _MAX_CANDIDATES:
        return None
    nearby = range(first, min(last + 1, len(page.blocks)))
    free = [n for n in nearby if page.of_block(n) and alignment.taken.isdisjoint(page.of_block(n))]
    for candidate in free:
        theirs = page.of_block(candidate)
        is_label = bool(Role.HEADING in block.role or block.tag in ("td", "th", "li"))
        swaps_a_word = is_label and len(free) == 1 and page.blocks[candidate].tag == block.tag
        swaps_a_word = swaps_a_word and max(len(words), len(theirs)) < _LOST_WORDS
        is_alike = fuzz.ratio(source.joined(words), page.joined(theirs)) >= _LIKENESS
        if swaps_a_word or (is_alike and not _exceeds_a_sentence(block.text)):
            return page.blocks[candidate]
    return None


def _lost_words(alignment: Alignment, number: int, lost: range) -> Loss | None:
    source = alignment.source
    start, end, text = source.start_of(lost[0]), source.end_of(lost[-1]), source.text_of(lost)
    placed = _in_place_of(alignment, number, lost)
    ours, theirs = source.joined(lost), "".join(map(alignment.page.joined, placed))
    if ours == theirs:
        return None
    page_text = " ".join(map(alignment.page.text_of, placed))
    if _touches_opaque(alignment, number, lost):  # What stands there is the formula's or the embed's.
        if len(ours) <= _SUFFIX_LETTERS:
            return None
        theirs = page_text = ""
    # A cut can fall inside a word, or join the words on its two sides.
    is_remnant = Prefix.similarity(ours, theirs) + Postfix.similarity(ours, theirs) >= len(theirs)
    count, placed_count = count_words(text), count_words(page_text)
    is_remnant = is_remnant and placed_count <= 2
    has_only_leftovers = set(keys_of(page_text)) <= set(keys_of(text)) and count >= 2 * placed_count + _LOST_WORDS
    if has_only_leftovers or (is_remnant and count >= _LOST_WORDS + bool(theirs)):
        return Loss(MISSING_TEXT, start, end, f"Missing: {quote(text)}", text, is_removal=True)
    if not theirs:
        return Loss(TEXT_CHANGED, start, end, f"Left out: {quote(text)}", text, is_removal=True)
    is_removal = count >= max(placed_count + _LOST_WORDS, 2 * placed_count)
    if _exceeds_a_sentence(text):
        return Loss(MISSING_TEXT, start, end, f"Replaced: {quote(text)}", text, shorten(page_text), is_removal)
    message = f"Reads differently: {quote(text)}"
    return Loss(TEXT_CHANGED, start, end, message, text, shorten(page_text), is_removal)


def _in_place_of(alignment: Alignment, number: int, lost: range) -> list[range]:
    """Only words in the same paragraph are a replacement. A widget that follows it is not."""
    block = alignment.source.of_block(number)
    sides = ((lost.start - 1, 1), (lost.stop, -1))
    runs = [alignment.free_run(alignment.partners[word], step) for word, step in sides if word in block]
    return [run for run in dict.fromkeys(runs) if run]


def _touches_opaque(alignment: Alignment, number: int, words: range) -> bool:
    start, end = _surroundings(alignment, number, words)
    block = alignment.source.blocks[number]
    has_image = any(start <= image.offset <= end for image in block.images)  # Which may have a caption.
    return has_image or any(span.is_opaque and span.start <= end and span.end >= start for span in block.spans)


def _surroundings(alignment: Alignment, number: int, words: range) -> tuple[int, int]:
    """From the end of the word before to the start of the word after."""
    source = alignment.source
    block = source.of_block(number)
    start = source.bounds[words.start - 1][1] if words.start - 1 in block else 0
    return start, source.bounds[words.stop][0] if words.stop in block else len(source.blocks[number].text)


def _exceeds_a_sentence(text: str) -> bool:
    counts = sorted(map(count_words, _SENTENCE_END.split(text)))
    return sum(counts) > _LONGEST_SENTENCE or (sum(counts[:-1]) >= _LOST_WORDS - 1 and sum(counts) >= 7)


def _added_words(alignment: Alignment, number: int) -> Iterator[Loss]:
    source, page, partners = alignment.source, alignment.page, alignment.partners
    words, block = source.of_block(number), source.blocks[number]
    if not words or partners.get(words[-1], -1) - partners.get(words[0], 0) == len(words) - 1:
        return
    for before, after in pairwise(words):
        if before not in partners or partners.get(after, 0) <= partners[before] + 1:
            continue
        added = alignment.free_run(partners[before], 1)
        start, end = _surroundings(alignment, number, range(after, after))
        # Platforms add labels of their own to links, images and formulas.
        edges = [image.offset for image in block.images] + [e for s in block.spans for e in (s.start, s.end)]
        is_labelled = any(start <= edge <= end for edge in edges)
        is_labelled = is_labelled or _touches_opaque(alignment, number, range(before, after + 1))
        if added.stop == partners[after] and not is_labelled and not page.joined(added).isdecimal():
            text = source.text_of(range(before, after + 1))
            yield Loss(
                TEXT_CHANGED,
                source.start_of(before),
                source.end_of(after),
                f"Words were added inside {quote(text)}",
                text,
                shorten(page.text_of(added)),
            )


CHECK = Check(_find, (TRUNCATED, MISSING_TEXT, TEXT_CHANGED))
