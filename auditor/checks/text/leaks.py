"""Finds front matter, comments and private notes that the page shows to its readers."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from auditor.align.alignment import Alignment
from auditor.align.post import AlignedPost
from auditor.align.words import count_words, keys_of, shingles
from auditor.checks.engine.check import Check, Loss, quote, whole_post_loss
from auditor.generators.syntax.tags import COMMENT_OPENING
from auditor.model.document import Block, Comment, Role
from auditor.model.findings import Kind, Severity

LEAKED_TEXT = Kind(
    "leaked_text",
    Severity.ERROR,
    meaning="The page shows the source's front matter, a comment or a private note",
    remedy="Take the text off the page. Delete it from the source, or have the publisher strip it.",
    mended_by_waiting=False,
    mended_by_republishing=False,  # The same publisher would print it again, and might mail it out.
    supersedes=("text_changed",),
)

_COMMENT_OPENING = re.compile(rf"<!\s?[-–—]|%%|{COMMENT_OPENING}")
_UNPRINTED_MARKUP = re.compile(r"\]\([^()\s]*\)|</?\w[^<>]*>")
_TELLING_WORDS = 5  # A shorter comment, such as "Table of contents", may name something that the theme adds.
_PHRASE = 3
_SHOWN_SHARE = 0.8  # A platform may reword a little of what it prints, as it does with any text.
_VALUE_CHARACTERS = 12  # The start of a value is enough, and typography may change the rest.
_NEVER_LABELS = ("title", "slug", "layout", "permalink", "draft")  # These count with a capital letter too.
# Themes print these with a label, as in "tags: wood". Nothing but a leak prints the others.
_LABELS = re.compile(r"date|updated|published|modified|authors?|tags?|categor(?:y|ies)|series|status|license|source")


def _find(post: AlignedPost) -> Iterator[Loss]:
    yield from _front_matter(post)
    if comments := post.expected.document.comments:
        unclaimed = _UnclaimedText(post.alignment)
        for comment in comments:
            if words := unclaimed.words_showing(comment):
                yield _leaked_comment(comment, words, post.alignment)


def leaked_blocks(post: AlignedPost) -> set[int]:
    """Returns the numbers of the body's blocks that this check reports."""
    spans = [loss.page_span for loss in _find(post) if loss.page_span]
    return {number for start, end in spans for number in range(start[0], end[0] + 1)}


class _UnclaimedText:
    """The body's prose that no part of the source accounts for, indexed so that comments can be looked up in it."""

    def __init__(self, alignment: Alignment) -> None:
        self._page = page = alignment.page
        prose = (page.of_block(number) for number, block in enumerate(page.blocks) if not block.is_code)
        free = set[int]().union(*prose) - alignment.taken
        self._published = set(shingles(alignment.source.keys, _PHRASE))
        self._phrase_starts = {
            phrase: word
            for word, phrase in enumerate(shingles(page.keys, _PHRASE))
            if word in free and free.issuperset(range(word, word + _PHRASE))
        }
        after_openings = (
            page.within(number, opening.end(), len(block.text))
            for number, block in enumerate(page.blocks)
            for opening in _COMMENT_OPENING.finditer(block.text)
        )
        self._openings = [words.start for words in after_openings if words and words.start in free]

    def words_showing(self, comment: Comment) -> range | None:
        """Returns the page's words that show a comment, or one paragraph of it."""
        for paragraph in re.split(r"\n\s*\n", comment.text):
            text = _UNPRINTED_MARKUP.sub(" ", paragraph)
            keys = keys_of(text)
            phrases = set(shingles(keys, _PHRASE)) - self._published
            shown = [self._phrase_starts[phrase] for phrase in phrases if phrase in self._phrase_starts]
            is_telling = count_words(text) >= _TELLING_WORDS and len(phrases) > _TELLING_WORDS - _PHRASE
            if is_telling and len(shown) >= _SHOWN_SHARE * len(phrases):
                return range(min(shown), max(shown) + _PHRASE)
            first = keys[:_PHRASE]
            for word in self._openings if keys else ():
                if self._page.keys[word : word + len(first)] == first:
                    return range(word, min(word + len(keys), len(self._page)))
        return None


def _leaked_comment(comment: Comment, words: range, alignment: Alignment) -> Loss:
    source, page = alignment.source, alignment.page
    message = f"A comment or a private note is shown: {quote(comment.text)}"
    loss = whole_post_loss(LEAKED_TEXT, message, comment.text, line=comment.line, page_text=page.text_of(words))
    loss = replace(loss, page_span=(page.start_of(words[0]), page.end_of(words[-1])))
    # Inside a paragraph, it takes the place of the finding that words were added.
    neighbours = alignment.free_run(words[0], -1).start - 1, alignment.free_run(words[-1], 1).stop
    before = next((word for word, partner in alignment.partners.items() if partner == neighbours[0]), None)
    if before is None or alignment.partners.get(before + 1) != neighbours[1]:
        return loss
    start, end = source.start_of(before), source.end_of(before + 1)
    return replace(loss, start=start, end=end, header_line=None) if start[0] == end[0] else loss


def _front_matter(post: AlignedPost) -> Iterator[Loss]:
    blocks = (each.block for each in post.whole_page if ":" in each.block.text or "=" in each.block.text)
    shown = [block for block in blocks if not block.role & (Role.CODE | Role.SURROUNDINGS)]
    fields = _field_patterns(post.expected.front_matter, shown)
    places = {key: block for key, field in fields.items() for block in reversed(shown) if re.search(field, block.text)}
    source = post.alignment.source.blocks
    places = {key: block for key, block in places.items() if not any(re.search(fields[key], b.text) for b in source)}
    private = [key for key in places if not _LABELS.fullmatch(key)]
    if not private or (len(places) < 2 and not places[private[0]].text.lstrip("-–—+ ").startswith("title")):
        return
    first = places[private[0]]
    message = f"The front matter is shown, with its {', '.join(f'`{key}`' for key in places)}"
    loss = replace(
        whole_post_loss(LEAKED_TEXT, message, "front matter", page_text=first.text), shown=" ".join(sorted(places))
    )
    numbers = [n for n, block in enumerate(post.alignment.page.blocks) if any(block is b for b in places.values())]
    end = (numbers[-1], len(post.alignment.page.blocks[numbers[-1]].text)) if numbers else None
    yield replace(loss, page_span=((numbers[0], 0), end)) if end else loss


def _field_patterns(front_matter: Mapping[str, str], shown: Iterable[Block]) -> dict[str, str]:
    """Returns a pattern for each field that the blocks may show as it is typed.

    A theme's label differs from its key by a capital letter.
    """
    patterns, text = {}, "\n".join(block.text for block in shown).casefold()
    for key, value in front_matter.items():
        if key.casefold() in text and (start := re.search(r"\w+", value)):
            name = f"(?i:{key})" if key in _NEVER_LABELS else re.escape(key[0]) + f"(?i:{re.escape(key[1:])})"
            patterns[key] = rf"(?<![\w-]){name}[\"”]? ?[:=]\W{{0,6}}{re.escape(start[0][:_VALUE_CHARACTERS])}"
    return patterns


CHECK = Check(_find, (LEAKED_TEXT,))
