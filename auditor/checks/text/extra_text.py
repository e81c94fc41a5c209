"""Finds text that only the page has, such as a paragraph that the author deleted and that is still live."""

from collections.abc import Callable, Iterator

from auditor.align.additions import Addition, find_additions
from auditor.align.post import AlignedPost
from auditor.align.words import count_words
from auditor.checks.engine.check import Check, Differences, Excuse, Loss, excuse, quote, shorten
from auditor.checks.engine.ids import digest_of
from auditor.checks.text.added_by_site import EVIDENCE, GUESSES
from auditor.checks.text.leaks import leaked_blocks
from auditor.checks.text.words import TEXT_CHANGED
from auditor.model.findings import Kind, Severity
from auditor.model.snapshot import SavedAs

EXTRA_TEXT = Kind(
    "extra_text",
    Severity.ERROR,
    meaning="The body has a passage that is not in the source, and that is not the site's template or a widget",
    remedy="Publish the post again if the passage was deleted. If it was added on the platform, add it to the source.",
    mended_by_republishing=True,
    supersedes=("text_changed",),
)

CONTEXT_WORDS = 6  # A message quotes this many of the words before an addition.

_SHORT_LABEL_WORDS = 4  # A theme may well add so few words where a source once had them.


def _find(post: AlignedPost) -> Iterator[Loss]:
    additions = post.once(find_additions).values()
    leaked = leaked_blocks(post) if additions else set()
    for addition in additions:
        is_leak = not leaked.isdisjoint(addition.numbers)
        is_passage = addition.is_passage
        # Between two words of a block it is an edit too, which a leak or a passage then supersedes.
        if _is_between_words(addition) or not (is_leak or is_passage):
            yield _added_words(addition)
        if is_passage and not is_leak:
            yield _passage(addition)


def _is_between_words(addition: Addition) -> bool:
    return addition.is_inline and not addition.opens_block and not addition.closes_block


def _neighbours(addition: Addition) -> range:
    """Returns the source's words on each side of an addition inside a block."""
    return range(addition.before + addition.opens_block, addition.before + 2 - addition.closes_block)


def _added_words(addition: Addition) -> Loss:
    source, words = addition.post.alignment.source, _neighbours(addition)
    where = "before" if addition.opens_block else "after" if addition.closes_block else "inside"
    text = source.text_of(words)
    start, end, message = source.start_of(words[0]), source.end_of(words[-1]), f"Words were added {where} {quote(text)}"
    return Loss(TEXT_CHANGED, start, end, message, text, shorten(addition.text), page_span=addition.page_span)


def _passage(addition: Addition) -> Loss:
    source, before, text = addition.post.alignment.source, addition.before, addition.text
    where = (
        "before the post's first words" if before < 0 else f"after {quote(source.text_up_to(before, CONTEXT_WORDS))}"
    )
    start = end = source.start_of(_neighbours(addition)[0]) if addition.is_inline else source.end_of(before)
    if _is_between_words(addition):
        end = source.end_of(before + 1)
    message = f"The page has a passage that is not in the source, {where}"
    message += ". An earlier commit had it, so the page is stale" * _is_stale(addition)
    return Loss(EXTRA_TEXT, start, end, message, text, shorten(text), page_span=addition.page_span)


def _is_stale(addition: Addition) -> bool:
    return digest_of(addition.text) in addition.post.snapshot.dropped


# These excuses go by looks alone, so they yield to an earlier commit of the source that had the text.
_UNLESS_STALE = ("label", "link_card", "in_project", "stock_phrase")


def doubtful_passages(differences: Differences) -> list[str]:
    """Returns the added texts that the project is asked about: those with no excuse, or only one by their looks."""
    weak = (loss for excuse, loss in differences.excused if excuse.name in _UNLESS_STALE)
    losses = [*differences.counted, *(loss for loss in weak if count_words(loss.subject) > _SHORT_LABEL_WORDS)]
    return [loss.subject for loss in losses if loss.kind is EXTRA_TEXT]


def _excuses_for(*kinds: Kind) -> tuple[Excuse, ...]:
    def excuse_of(name: str, fits: Callable[[Addition], bool], reason: str) -> Excuse:
        def covers(loss: Loss, post: AlignedPost) -> bool:
            addition = post.once(find_additions)[loss.page_span] if loss.page_span else None
            return addition is not None and fits(addition) and not (name in _UNLESS_STALE and _is_stale(addition))

        return Excuse(name, reason, kinds, covers)

    return tuple(excuse_of(name, *entry) for name, entry in (EVIDENCE | GUESSES).items())


@excuse("senders_text", "It may be the newsletter's header or footer.", EXTRA_TEXT, leaves_doubt=True)
def _frames_a_newsletter(loss: Loss, post: AlignedPost) -> bool:
    if post.snapshot.saved_as not in (SavedAs.MESSAGE, SavedAs.PLAIN_TEXT) or not loss.page_span:
        return False
    addition = post.once(find_additions).get(loss.page_span)
    return addition is not None and not addition.is_inline and addition.before in (-1, post.alignment.last_found)


CHECK = Check(_find, (EXTRA_TEXT,), (*_excuses_for(EXTRA_TEXT, TEXT_CHANGED), _frames_a_newsletter))
