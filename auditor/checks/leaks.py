"""Finds front matter, comments and private notes that the page shows to its readers."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from auditor.align.alignment import Alignment
from auditor.align.post import AlignedPost
from auditor.align.words import count_words, keys_of, shingles
from auditor.checks.check import Check
from auditor.checks.loss import Loss, quote, whole_post_loss
from auditor.model.document import Comment, Role
from auditor.model.findings import Kind, Severity

LEAKED_TEXT = Kind(
    "leaked_text",
    Severity.ERROR,
    meaning="The page shows the source's front matter, a comment or a private note",
    remedy="Take the text off the page. Delete it from the source, or have the publisher strip it.",
    mended_by_waiting=False,
    mended_by_republishing=False,  # The same publisher would print it again, and might mail it out.
    sharpens=("text_changed",),
)

_COMMENT_OPENING = re.compile(r"(?:<!\s?[-–—]+|%%|\{#|\{/\*|\{%-?\s*comment\s*-?%\})\W*$")
_OPENING_CHARACTERS = 24  # The longest of those openings fits in this, with its spaces.
_TELLING_WORDS = 5  # A shorter comment, such as "Table of contents", may name something that the theme adds.
_PHRASE = 3
_SHOWN_SHARE = 0.8  # A comment's markup and addresses are not printed, so the page may lack some of its phrases.
_VALUE_CHARACTERS = 12
# Themes print these with a label, as in "tags: wood". Nothing but a leak prints the others.
_LABELS = re.compile(r"date|updated|published|modified|authors?|tags?|categor(?:y|ies)|series|status|license|source")


class _Unclaimed(NamedTuple):
    """A run of the body's words that no part of the source accounts for."""

    words: range
    phrases: set[int]


def _find(post: AlignedPost) -> Iterator[Loss]:
    yield from _front_matter(post)
    alignment = post.alignment
    if post.expected.document.comments and (runs := list(_unclaimed_runs(alignment))):
        published = set(shingles(alignment.source.keys, _PHRASE))
        for comment in post.expected.document.comments:
            if words := _shown_comment(comment, runs, published, alignment):
                yield _leaked_comment(comment, words, alignment)


def leaked_blocks(post: AlignedPost) -> set[int]:
    """Returns the numbers of the body's blocks that this check reports."""
    spans = [loss.page_span for loss in _find(post) if loss.page_span]
    return {number for start, end in spans for number in range(start[0], end[0] + 1)}


def _unclaimed_runs(alignment: Alignment) -> Iterator[_Unclaimed]:
    page = alignment.page
    for is_claimed, group in groupby(
        range(len(page)), lambda word: word in alignment.taken or page.blocks[page.block_of[word]].is_code
    ):
        if not is_claimed:
            words = list(group)
            keys = page.keys[words[0] : words[-1] + 1]
            yield _Unclaimed(range(words[0], words[-1] + 1), set(shingles(keys, _PHRASE)))


def _shown_comment(comment: Comment, runs: list[_Unclaimed], published: set[int], alignment: Alignment) -> range | None:
    """Returns the page's words that show a comment, or one paragraph of it."""
    page = alignment.page
    for paragraph in re.split(r"\n\s*\n", comment.text):
        text = re.sub(r"\]\([^()\s]*\)|</?\w[^<>]*>", " ", paragraph)
        if not (keys := keys_of(text)):
            continue
        phrases = set(shingles(keys, _PHRASE)) - published
        is_telling = count_words(text) >= _TELLING_WORDS and len(phrases) >= _TELLING_WORDS - _PHRASE + 1
        for run in runs:
            if is_telling and len(phrases & run.phrases) >= _SHOWN_SHARE * len(phrases):
                shown = shingles(page.keys[run.words.start : run.words.stop], _PHRASE)
                places = [word for word, phrase in zip(run.words, shown, strict=False) if phrase in phrases]
                return range(places[0], places[-1] + _PHRASE)
            for word in run.words:
                if page.keys[word] == keys[0] and page.keys[word : word + len(keys[:_PHRASE])] == keys[:_PHRASE]:
                    number, offset = page.start_of(word)
                    if _COMMENT_OPENING.search(page.blocks[number].text[max(offset - _OPENING_CHARACTERS, 0) : offset]):
                        return range(word, min(word + len(keys), run.words.stop))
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
    fields = _field_patterns(post.expected.front_matter)
    blocks = (each.block for each in post.whole_page)
    shown = [
        block for block in blocks if not block.role & (Role.CODE | Role.SURROUNDINGS) and re.search("[:=]", block.text)
    ]
    places = {key: block for key, field in fields.items() for block in reversed(shown) if re.search(field, block.text)}
    source = post.alignment.source.blocks
    places = {key: block for key, block in places.items() if not any(re.search(fields[key], b.text) for b in source)}
    private = [key for key in places if not _LABELS.fullmatch(key)]
    if not private or (len(places) < 2 and not places[private[0]].text.lstrip("-–—+ ").startswith("title")):
        return
    first = places[private[0]]
    message = f"The front matter is shown, with its {', '.join(f'`{key}`' for key in places)}"
    loss = whole_post_loss(LEAKED_TEXT, message, "front matter", page_text=first.text)
    numbers = [n for n, block in enumerate(post.alignment.page.blocks) if any(block is b for b in places.values())]
    end = (numbers[-1], len(post.alignment.page.blocks[numbers[-1]].text)) if numbers else None
    yield replace(loss, page_span=((numbers[0], 0), end)) if end else loss


def _field_patterns(front_matter: Mapping[str, str]) -> dict[str, str]:
    """Returns a pattern for each field as it is typed. A theme's label differs from its key by a capital letter."""
    patterns = {}
    for key, value in front_matter.items():
        if start := re.search(r"\w+", value):
            name = "[Tt]itle" if key == "title" else re.escape(key[0]) + f"(?i:{re.escape(key[1:])})"
            patterns[key] = rf"(?<![\w-]){name}[\"”]? ?[:=]\W{{0,6}}{re.escape(start[0][:_VALUE_CHARACTERS])}"
    return patterns


CHECK = Check(_find, (LEAKED_TEXT,))
