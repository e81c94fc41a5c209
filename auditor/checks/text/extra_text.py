"""Finds text that only the page has, such as a paragraph that the author deleted and that is still live."""

from collections.abc import Iterator

from auditor.align.additions import Addition, find_additions
from auditor.align.post import AlignedPost
from auditor.align.words import count_words
from auditor.checks.engine.check import Check
from auditor.checks.engine.loss import Loss, quote, shorten
from auditor.checks.text.extra_excuses import excuses_for
from auditor.checks.text.leaks import leaked_blocks
from auditor.checks.text.words import TEXT_CHANGED
from auditor.model.findings import Kind, Severity

EXTRA_TEXT = Kind(
    "extra_text",
    Severity.ERROR,
    meaning="The body has a passage that the source has not, and that is not the site's template or a widget",
    remedy="Publish the post again if the passage was deleted. If it was added on the platform, add it to the source.",
    mended_by_waiting=False,
    mended_by_republishing=True,
    supersedes=("text_changed",),
)

_PASSAGE_WORDS = 8  # Fewer words inside a block are an edit of its wording.
_CONTEXT_WORDS = 6


def _find(post: AlignedPost) -> Iterator[Loss]:
    additions = post.once(find_additions).values()
    leaked = leaked_blocks(post) if additions else set()
    for addition in additions:
        is_leak = not leaked.isdisjoint(addition.numbers)
        is_passage = not addition.is_inline or count_words(addition.text) >= _PASSAGE_WORDS
        # Between two words of a block it is an edit too, which a leak or a passage then supersedes.
        if _is_between_words(addition) or not (is_leak or is_passage):
            yield _added_words(addition)
        if is_passage and not is_leak:
            yield _passage(addition)


def _is_between_words(addition: Addition) -> bool:
    return addition.is_inline and not addition.opens_block and not addition.closes_block


def _neighbours(addition: Addition) -> range:
    """The source's words on each side of an addition inside a block."""
    return range(addition.before + addition.opens_block, addition.before + 2 - addition.closes_block)


def _added_words(addition: Addition) -> Loss:
    source, words = addition.post.alignment.source, _neighbours(addition)
    where = "before" if addition.opens_block else "after" if addition.closes_block else "inside"
    text = source.text_of(words)
    start, end, message = source.start_of(words[0]), source.end_of(words[-1]), f"Words were added {where} {quote(text)}"
    return Loss(TEXT_CHANGED, start, end, message, text, shorten(addition.text), page_span=addition.page_span)


def _passage(addition: Addition) -> Loss:
    source, before, text = addition.post.alignment.source, addition.before, addition.text
    where = "before the post's first words"
    if before >= 0:
        first = max(before + 1 - _CONTEXT_WORDS, source.firsts[source.block_of[before]])
        where = f"after {quote(source.text_of(range(first, before + 1)))}"
    start = end = source.start_of(_neighbours(addition)[0]) if addition.is_inline else source.end_of(before)
    if _is_between_words(addition):
        end = source.end_of(before + 1)
    message = f"The page has a passage that the source has not, {where}"
    return Loss(EXTRA_TEXT, start, end, message, text, shorten(text), page_span=addition.page_span)


CHECK = Check(_find, (EXTRA_TEXT,), excuses_for(EXTRA_TEXT, TEXT_CHANGED))
