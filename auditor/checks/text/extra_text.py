"""Finds passages that only the page has, such as a paragraph that the author deleted and that is still live.

Themes add much to a post. So a passage counts only if it is laid out as the post's own paragraphs are, and nothing
in the source or in its wording explains it.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property
from itertools import groupby

from auditor.align.layout import Look, find_paragraph_looks, look_of
from auditor.align.passages import Difference, Passage
from auditor.align.post import AlignedPost
from auditor.align.words import Position, count_words, keys_of, shingles
from auditor.checks.engine.check import Check
from auditor.checks.engine.loss import Loss, quote, shorten
from auditor.checks.text.leaks import leaked_blocks
from auditor.checks.text.vocabulary.theme_phrases import is_theme_heading, is_theme_phrase
from auditor.model.document import Block, Container, Role, SpanKind
from auditor.model.findings import Kind, Severity

EXTRA_TEXT = Kind(
    "extra_text",
    Severity.WARNING,
    meaning="The body has a passage that the source has not, and that is not the theme's",
    remedy="Publish the post again if the passage was deleted. If it was added on the platform, add it to the source.",
    mended_by_waiting=False,
    mended_by_republishing=True,
    supersedes=("text_changed",),
)

_PASSAGE_WORDS = 8  # Labels, bylines and credits are shorter.
_PHRASE = 3
_REPEATED_SHARE = 0.5  # With this share of its phrases in the source, a passage is a caption, a summary or a copy.
_LINKED_SHARE = 0.5  # With this share of its text in links, a passage leads elsewhere, as related posts do.
_CONTEXT_WORDS = 6
_PROSE_TAGS = frozenset({"p", "ul", "ol", "li", "blockquote"})


def _find(post: AlignedPost) -> Iterator[Loss]:
    body = _Body(post)
    if post.alignment.last_found >= 0:
        yield from body.extra_blocks()
        yield from (loss for passage in post.passages for loss in body.extra_sentences(passage))


class _Body:
    def __init__(self, post: AlignedPost) -> None:
        self._post, self._alignment = post, post.alignment
        self._source, self._page = post.alignment.source, post.alignment.page

    def extra_blocks(self) -> Iterator[Loss]:
        """Each paragraph gives one finding, and so do the neighbouring items of a list."""
        page, taken = self._page, self._alignment.taken
        free = [n for n in self._body_range if page.of_block(n) and taken.isdisjoint(page.of_block(n))]

        def group_of(pair: tuple[int, int]) -> object:
            index, number = pair
            return (number - index, "li") if page.blocks[number].innermost("li") else number

        for _, group in groupby(enumerate(free), group_of):
            numbers = [number for _, number in group]
            blocks = [page.blocks[number] for number in numbers]
            text = " ".join(block.text for block in blocks)
            if not _is_long(text) or not all(map(self._looks_like_the_post, blocks)) or _is_mostly_links(blocks):
                continue
            before = self._last_word_before(numbers[0])
            if not self._may_stand_for_something(before) and self._is_unexplained(text, numbers[0]):
                page_span = (numbers[0], 0), (numbers[-1], len(blocks[-1].text))
                place = self._source.end_of(before)
                yield self._loss(place, place, text, before, page_span)

    def extra_sentences(self, passage: Passage) -> Iterator[Loss]:
        for difference in passage.differences:
            text = difference.page.text.strip(" .,;:!?。\n")
            if difference.has_lost_words or difference.has_unknown_text or "\n" in text or passage.block.images:
                continue
            is_added = _is_long(text) and not difference.source.keys and not _touches_a_link(passage, difference)
            if is_added and self._is_unexplained(text, passage.page_start[0]):
                before = self._source.within(passage.number, 0, difference.source.start).stop - 1
                yield self._loss(difference.start, difference.end, text, before, None)

    def _loss(
        self, start: Position, end: Position, text: str, before: int, page_span: tuple[Position, Position] | None
    ) -> Loss:
        where = "before the post's first words"
        if before >= 0:
            first = max(before + 1 - _CONTEXT_WORDS, self._source.firsts[self._source.block_of[before]])
            where = f"after {quote(self._source.text_of(range(first, before + 1)))}"
        message = f"The page has a passage that the source has not, {where}"
        return Loss(EXTRA_TEXT, start, end, message, text, shorten(text), page_span=page_span)

    def _looks_like_the_post(self, block: Block) -> bool:
        if block.role & (Role.HEADING | Role.CODE | Role.ASIDE | Role.SURROUNDINGS) or block.images:
            return False
        if any(span.is_opaque for span in block.spans) or not self._containers_of_the_post.issuperset(
            container for container in block.path if container.holds_form
        ):
            return False
        if look_of(block.path) in self._paragraph_looks:
            return block.tag != "div" or bool(block.path[-1].classes) or block.path[-1] in self._containers_of_the_post
        # A list or a quotation with no class of its own may stand where paragraphs do.
        depth = len(block.path)
        while depth and block.path[depth - 1].tag in _PROSE_TAGS and not block.path[depth - 1].classes:
            depth -= 1
        return (
            depth < len(block.path)
            and block.path[depth].tag != "p"
            and look_of(block.path[:depth]) in self._paragraph_parents
        )

    def _is_unexplained(self, text: str, number: int) -> bool:
        phrases = shingles(keys_of(text), _PHRASE)
        is_repeated = sum(map(self._authors_phrases.__contains__, phrases)) >= _REPEATED_SHARE * len(phrases)
        return not is_repeated and not is_theme_phrase(text) and number not in self._leaked

    def _may_stand_for_something(self, before: int) -> bool:
        """Whether the source has anything after this word that the page may show as text: lost words or an embed."""
        source, main_blocks = self._source, self._alignment.main_blocks
        is_last = before + 1 == source.firsts[main_blocks]
        if not is_last and before + 1 not in self._alignment.partners:
            return True
        start, end = source.end_of(before), (main_blocks, 0) if is_last else source.start_of(before + 1)
        return any(
            start <= (number, span.start) <= end and span.is_opaque
            for number, block in enumerate(source.blocks[start[0] : end[0] + 1], start[0])
            for span in block.spans
        )

    @cached_property
    def _body_range(self) -> range:
        """The blocks that may be the post's. On each side, the theme's begin at the first one with another look."""
        blocks = self._page.blocks
        first, last = (self._page.block_of[self._in_page_order[edge][0]] for edge in (0, -1))
        while first > 0 and self._may_be_the_posts(blocks[first - 1]):
            first -= 1
        while last + 1 < len(blocks) and self._may_be_the_posts(blocks[last + 1]):
            last += 1
        return range(first, last + 1)

    def _may_be_the_posts(self, block: Block) -> bool:
        if Role.HEADING in block.role:  # A deleted section has a heading like those of the sections that remain.
            return look_of(block.path) in self._heading_looks and not is_theme_heading(block.text)
        return not block.text or self._looks_like_the_post(block)

    @cached_property
    def _heading_looks(self) -> set[Look]:
        headings = (self._page.blocks[self._page.block_of[word]] for word in self._alignment.taken)
        return {look_of(block.path) for block in headings if Role.HEADING in block.role and block.tag != "h1"}

    def _last_word_before(self, number: int) -> int:
        """Returns the source's word that the page shows last before one of its blocks, or -1."""
        index = bisect_left(self._in_page_order, (self._page.firsts[number], 0))
        return self._in_page_order[index - 1][1] if index else -1

    @cached_property
    def _in_page_order(self) -> list[tuple[int, int]]:
        end = self._source.firsts[self._alignment.main_blocks]
        return sorted((partner, word) for word, partner in self._alignment.partners.items() if word < end)

    @cached_property
    def _paragraph_looks(self) -> set[Look]:
        return find_paragraph_looks(self._alignment)

    @cached_property
    def _paragraph_parents(self) -> set[Look]:
        return {look[:-1] for look in self._paragraph_looks}

    @cached_property
    def _containers_of_the_post(self) -> set[Container]:
        numbers = {self._page.block_of[word] for word in self._alignment.taken}
        return {container for number in numbers for container in self._page.blocks[number].path}

    @cached_property
    def _authors_phrases(self) -> set[int]:
        """The page may repeat any of the source's text, or show its description and its images' alt texts."""
        expected = self._post.expected
        texts = [expected.title or "", *expected.front_matter.values()]
        for block in expected.document.blocks:
            texts += [block.text, *(image.alt for image in block.images)]
        return set(shingles(keys_of(" ".join(texts)), _PHRASE))

    @cached_property
    def _leaked(self) -> set[int]:
        return leaked_blocks(self._post)


def _is_long(text: str) -> bool:
    """A printed style sheet or script has few spaces, so its words are counted between the punctuation."""
    return count_words(re.sub(r"[{}();:=]", " ", text)) >= _PASSAGE_WORDS


def _is_mostly_links(blocks: list[Block]) -> bool:
    linked = sum(link.end - link.start for block in blocks for link in block.spans_of(SpanKind.LINK))
    return linked >= _LINKED_SHARE * sum(len(block.text) for block in blocks)


def _touches_a_link(passage: Passage, difference: Difference) -> bool:
    """Platforms add previews and labels to links."""
    start, end = difference.source.start, difference.source.end
    return any(link.start <= start <= link.end and end - start <= 1 for link in passage.block.spans_of(SpanKind.LINK))


CHECK = Check(_find, (EXTRA_TEXT,))
