"""Finds passages that the body has more often than the source."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from auditor.align.additions import Layout
from auditor.align.post import AlignedPost
from auditor.align.words import PHRASE_WORDS, Words, count_words, keys_of, shingles
from auditor.checks.engine.check import Check, Loss, quote
from auditor.model.document import Role, SpanKind
from auditor.model.findings import Kind, Severity

DUPLICATED = Kind(
    "duplicated",
    Severity.ERROR,
    meaning="30 words or more, or most of a short post, occur more often than in the source, and not as a quotation",
    remedy="Delete the second copy. A publisher that appends where it should replace makes one.",
    mended_by_waiting=True,
    mended_by_republishing=True,
)

# Themes repeat a sentence as a teaser or a caption. A passage of this many words was pasted twice.
_LONG_PASSAGE = 30
# A short post has no long passage. It was pasted twice if this share of it, and at least this many words, recur.
_MOST_OF_A_POST = 0.7
_SHORTEST_POST = 8
# A copy may be interrupted by this many words of a formula or a label, which the source does not have.
_MAX_INTERRUPTION = 12
# The finding's id is made from this many words, so the number must stay.
_SUBJECT_WORDS = 40
_REPEATS_BY_DESIGN = Role.QUOTE | Role.ASIDE | Role.TITLE


@dataclass
class _Copy:
    """A stretch of the page that shows words of the source once more."""

    first_on_page: int
    last_on_page: int
    source_words: set[int]


def _find(post: AlignedPost) -> Iterator[Loss]:
    source, page = post.alignment.source, post.alignment.page
    passages = _repeated_passages(post)
    if len(_source_words(passages)) < max(_MOST_OF_A_POST * len(source), _SHORTEST_POST):
        passages = [passage for passage in passages if _is_long(source, passage.source_words)]
    if repeated := _source_words(passages):
        words = range(min(repeated), max(repeated) + 1)
        copy = page.start_of(passages[0].first_on_page), page.end_of(passages[-1].last_on_page)
        text = source.text_of(words[:_SUBJECT_WORDS])
        message = f"The page shows this passage more often than the source has it: {quote(text)}"
        times = round(sum(each.last_on_page + 1 - each.first_on_page for each in passages) / len(repeated))
        shown = f"{len({source.block_of[word] for word in repeated})} blocks, {times} more times"
        start, end = source.start_of(words[0]), source.end_of(words[-1])
        yield Loss(DUPLICATED, start, end, message, text, page_span=copy, shown=shown)


def _source_words(passages: list[_Copy]) -> set[int]:
    return set[int]().union(*(passage.source_words for passage in passages))


def _generated_blocks(post: AlignedPost) -> Iterator[int]:
    """Yields the page's blocks that a generator has set apart at its own place, as it does a docstring."""
    alignment = post.alignment
    windows = {
        alignment.window(number, span.start, span.end)
        for number, block in enumerate(alignment.source.blocks[: alignment.main_blocks])
        if not alignment.source.of_block(number)
        for span in block.spans_of(SpanKind.GENERATED)
    }
    for (first, _), (last, _) in windows:
        blocks = enumerate(alignment.page.blocks[first:last], first)
        yield from (number for number, block in blocks if not post.once(Layout).is_like_the_post(block))


def _repeated_passages(post: AlignedPost) -> list[_Copy]:
    alignment, generated = post.alignment, set(_generated_blocks(post))
    source, page = alignment.source, alignment.page
    spare = [
        word
        for number, block in enumerate(page.blocks)
        if not block.role & _REPEATS_BY_DESIGN and block.tag != "figcaption" and number not in generated
        for word in page.of_block(number)
        if word not in alignment.taken
    ]
    if len(spare) < _SHORTEST_POST:
        return []
    source_phrases = shingles(source.keys[: alignment.main_words], PHRASE_WORDS)
    origins = {phrase: word for word, phrase in reversed(list(enumerate(source_phrases)))}
    spare_phrases = shingles([page.keys[word] for word in spare], PHRASE_WORDS)
    copies = [(index, phrase) for index, phrase in enumerate(spare_phrases) if phrase in origins]
    if not copies:
        return []
    surplus = _surplus_phrases({phrase for _, phrase in copies}, source, page)
    passages: list[_Copy] = []
    for index, phrase in (copy for copy in copies if copy[1] in surplus):
        first, last = spare[index], spare[index + PHRASE_WORDS - 1]
        if page.block_at(first).is_code and not source.block_at(origins[phrase]).is_code:
            continue  # A listing holds what the prose quotes from it, or shows the markup of an example.
        if not passages or first - passages[-1].last_on_page - 1 > _MAX_INTERRUPTION:
            passages.append(_Copy(first, last, set()))
        passages[-1].last_on_page = last
        words = range(origins[phrase], origins[phrase] + PHRASE_WORDS)
        # A word that the page has nowhere else is only out of place.
        passages[-1].source_words.update(word for word in words if word in alignment.partners)
    return passages


def _surplus_phrases(phrases: set[int], source: Words, page: Words) -> set[int]:
    """Returns those that the page has more often. Among like tables or lists, one may lack a partner and be no copy."""

    def counts_in(keys: list[str]) -> Counter[int]:
        return Counter(filter(phrases.__contains__, shingles(keys, PHRASE_WORDS)))

    shown = counts_in(page.keys)
    if not (surplus := set(shown - counts_in(source.keys))):
        return surplus
    written = keys_of("\n".join(block.text for block in source.blocks))  # This has shortcodes' arguments too.
    return surplus.intersection(shown - counts_in(written))


def _is_long(source: Words, passage: set[int]) -> bool:
    # Tabs repeat code with small changes, and lists of contents repeat headings.
    prose = [word for word in passage if not source.block_at(word).role & (Role.CODE | Role.HEADING)]
    if count_words(" ".join(source.keys[word] for word in prose)) < _LONG_PASSAGE:
        return False
    is_excerpt = len({source.block_of[word] for word in prose}) == 1 and min(prose) < PHRASE_WORDS
    return not is_excerpt


CHECK = Check(_find, (DUPLICATED,))
