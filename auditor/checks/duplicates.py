"""Passages that the body has more often than the source."""

from collections.abc import Iterator

from auditor.align.post import AlignedPost
from auditor.align.words import Words, count_words, shingles
from auditor.checks.check import Check
from auditor.checks.loss import Loss, quote
from auditor.model.document import Role
from auditor.model.findings import Kind, Severity

DUPLICATED = Kind(
    "duplicated",
    Severity.ERROR,
    meaning="30 words or more, or most of a short post, occur more often than in the source, and not as a quotation",
    remedy="Delete the second copy. A publisher that appends where it should replace makes one.",
    mended_by_waiting=True,
    mended_by_republishing=True,
)

_PHRASE = 4
_LONG_PASSAGE = 30
_MOST_OF_A_POST = 0.7  # A short post has no long passage, but can be pasted twice.
_LEAST_WORDS = 8
_MAX_INTERRUPTION = 12  # Formulas and labels, which the source has no words for.
_REPEATS_BY_DESIGN = Role.QUOTE | Role.ASIDE | Role.TITLE


def _find(post: AlignedPost) -> Iterator[Loss]:
    alignment = post.alignment
    source, page = alignment.source, alignment.page
    spare = [
        word
        for number, block in enumerate(page.blocks)
        if not block.role & _REPEATS_BY_DESIGN and block.tag != "figcaption"
        for word in page.of_block(number)
        if word not in alignment.taken
    ]
    if len(spare) < _LEAST_WORDS:
        return
    main = source.keys[: source.firsts[alignment.main_blocks]]
    origins = {shingle: word for word, shingle in reversed(list(enumerate(shingles(main, _PHRASE))))}
    spare_shingles = shingles([page.keys[word] for word in spare], _PHRASE)
    hits = [
        (word, origins[shingle]) for word, shingle in zip(spare, spare_shingles, strict=False) if shingle in origins
    ]
    passages: list[list[int]] = []
    for index, (word, origin) in enumerate(hits):
        if not index or word - hits[index - 1][0] > _MAX_INTERRUPTION:
            passages.append([])
        passages[-1] += range(origin, origin + _PHRASE)
    # A word that the page has nowhere else is only out of place.
    found = [{word for word in passage if word in alignment.partners} for passage in passages]
    repeated = set[int]().union(*found)
    if len(repeated) < max(_MOST_OF_A_POST * len(source), _LEAST_WORDS):
        repeated = set[int]().union(*(passage for passage in found if _is_long(source, passage)))
    if repeated:
        words = range(min(repeated), max(repeated) + 1)
        text = source.text_of(words[:40])
        message = f"The page shows this passage more often than the source has it: {quote(text)}"
        yield Loss(DUPLICATED, source.start_of(words[0]), source.end_of(words[-1]), message, text)


def _is_long(source: Words, passage: set[int]) -> bool:
    # Tabs repeat code with small changes.
    prose = [word for word in passage if not source.blocks[source.block_of[word]].is_code]
    if count_words(" ".join(source.keys[word] for word in prose)) < _LONG_PASSAGE:
        return False
    is_excerpt = len({source.block_of[word] for word in prose}) == 1 and min(prose) < _PHRASE
    return not is_excerpt


CHECK = Check(_find, (DUPLICATED,))
