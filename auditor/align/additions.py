"""Finds the words that only the page has among the post's own, which it knows by how the page lays them out."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, takewhile
from math import inf

from auditor.align.post import AlignedPost
from auditor.align.words import Position, count_words
from auditor.model.document import Block, Container, Image, Role, Span, SpanKind
from auditor.model.syntax import Markup

Look = tuple[tuple[str, str, int], ...]

PASSAGE_WORDS = 8  # Fewer words inside a block are an edit of its wording.
_PLAIN_TAGS = frozenset(
    {"p", "h2", "h3", "h4", "h5", "h6", "ul", "ol", "li", "dl", "dt", "dd", "blockquote", "pre"}
    | {"table", "thead", "tbody", "tr", "td", "th"}
)


def look_of(path: tuple[Container, ...]) -> Look:
    """Returns the tags, classes and indents along a path. Blocks for which these are equal are styled alike."""
    return tuple((container.tag, container.classes, container.indent) for container in path)


def shared_path(paths: Iterable[tuple[Container, ...]]) -> tuple[Container, ...]:
    """Returns the elements, from the root down, that all of these paths begin with."""
    return tuple(level[0] for level in takewhile(lambda level: len(set(level)) == 1, zip(*paths, strict=False)))


def is_paragraph(block: Block) -> bool:
    """Whether a block of the source is a paragraph outside any list, table, quotation or note."""
    is_nested = any(container.tag in ("li", "td", "th", "dd", "details") for container in block.path)
    return block.tag == "p" and not is_nested and not block.role & (Role.QUOTE | Role.NOTE)


class Layout:
    """Knows how the page lays out the post's own blocks, and so which other blocks look like a part of the post."""

    def __init__(self, post: AlignedPost) -> None:
        self._alignment = post.alignment
        page = post.alignment.page
        self._own = [page.blocks[number] for number in sorted({page.block_of[word] for word in post.alignment.taken})]

    @cached_property
    def root(self) -> tuple[Container, ...]:
        """The path to the smallest element that holds all of the post's blocks."""
        return shared_path(block.path[:-1] for block in self._own)

    @cached_property
    def containers(self) -> set[Container]:
        """The elements that hold any word of the post."""
        return {container for block in self._own for container in block.path}

    @cached_property
    def paragraph_looks(self) -> set[Look]:
        alignment, source, page = self._alignment, self._alignment.source, self._alignment.page
        return {
            look_of(page.block_at(partner).path)
            for number, block in enumerate(source.blocks)
            if (words := source.of_block(number))
            and (partner := alignment.partners.get(words[len(words) // 2])) is not None
            and is_paragraph(block)
        }

    def holds(self, path: tuple[Container, ...]) -> bool:
        """Whether a path lies inside the element that holds the post."""
        return path[: len(self.root)] == self.root

    def boxes_of(self, block: Block) -> list[Container]:
        """Returns the elements around a block that hold nothing of the post."""
        return [container for container in block.path if container not in self.containers]

    def is_like_the_post(self, block: Block) -> bool:
        """Whether a block of the page is styled as the post's own blocks are."""
        boxes = self.boxes_of(block)
        if block.role & (Role.ASIDE | Role.SURROUNDINGS) or block.tag == "h1" or any(box.holds_form for box in boxes):
            return False
        if look_of(block.path) in self._looks:
            return block.tag != "div" or bool(block.path[-1].classes) or not boxes
        # A heading, a list, a quotation, a table or code with no class of its own may stand where paragraphs do.
        is_plain = bool(boxes) and all(box.tag in _PLAIN_TAGS and not box.classes for box in boxes)
        return is_plain and boxes[0].tag != "p" and look_of(block.path[: -len(boxes)]) in self._paragraph_parents

    @cached_property
    def among(self) -> range:
        """The numbers of the body's blocks from the post's first word to its last, without the footnotes."""
        alignment = self._alignment
        words = alignment.found(range(alignment.main_words))
        return range(alignment.page.block_of[min(words)], alignment.page.block_of[max(words)] + 1)

    @cached_property
    def compared(self) -> range:
        """The blocks that are compared with the source: those of `among`, and the like ones on each side of them."""
        blocks, numbers = self._alignment.page.blocks, self.among

        def may_be_the_posts(number: int) -> bool:
            return not blocks[number].text or self.is_like_the_post(blocks[number])

        before = list(takewhile(may_be_the_posts, reversed(range(numbers.start))))
        after = list(takewhile(may_be_the_posts, range(numbers.stop, len(blocks))))
        return range(numbers.start - len(before), numbers.stop + len(after))

    @cached_property
    def _looks(self) -> set[Look]:
        return {look_of(block.path) for block in self._own}

    @cached_property
    def _paragraph_parents(self) -> set[Look]:
        return {look[:-1] for look in self.paragraph_looks}


@dataclass(frozen=True)
class SourceGap:
    """The place between two neighbouring words of the source, with the markup and pictures that stand there."""

    post: AlignedPost
    before: int  # The word before it, or -1.

    @cached_property
    def place(self) -> tuple[Position, Position]:
        """Its place in the source, from the word before it to the word after."""
        source = self.post.alignment.source
        return source.end_of(self.before), source.start_of(self.before + 1)

    @cached_property
    def source_spans(self) -> list[Span]:
        """The source's spans that touch its place."""
        source = self.post.alignment.source
        return [span for stretch in source.stretches(*self.place) for span in source.spans_at(*stretch)]

    @property
    def has_lone_syntax(self) -> bool:
        """Whether a block at its place is nothing but a generator's syntax, such as a shortcode."""
        source = self.post.alignment.source
        wordless = (block for number, block in source.blocks_between(*self.place) if not source.of_block(number))
        return any(block.spans_of(SpanKind.SYNTAX) for block in wordless if not block.images)

    @cached_property
    def markers(self) -> list[Markup]:
        """The source's tags and markers on the lines of its place."""
        source, (start, end) = self.post.alignment.source, self.place
        first = source.line_at(start) if self.before >= 0 else 0
        last = source.line_at(end) if end[0] < len(source.blocks) else inf
        return [markup for markup in self.post.expected.document.markup if first <= markup.line <= last]

    @property
    def source_listings(self) -> list[Block]:
        return [block for _, block in self.post.alignment.source.blocks_between(*self.place) if block.is_code]

    @cached_property
    def source_images(self) -> list[Image]:
        source = self.post.alignment.source
        return [image for stretch in source.stretches(*self.place) for image in source.images_at(*stretch)]


@dataclass(frozen=True)
class Addition(SourceGap):
    """Whole blocks with no word of the post, or a run of words inside one of the post's blocks."""

    words: range  # The page's words that were added.
    is_inline: bool
    is_outside: bool = False  # It comes before the post's first word, or after its last.

    @cached_property
    def numbers(self) -> range:
        block_of = self.post.alignment.page.block_of
        return range(block_of[self.words[0]], block_of[self.words[-1]] + 1)

    @property
    def blocks(self) -> list[Block]:
        return self.post.alignment.page.blocks[self.numbers.start : self.numbers.stop]

    @cached_property
    def page_span(self) -> tuple[Position, Position]:
        page = self.post.alignment.page
        if self.is_inline:
            return page.start_of(self.words[0]), page.end_of(self.words[-1])
        return (self.numbers[0], 0), (self.numbers[-1], len(self.blocks[-1].text))

    @cached_property
    def text(self) -> str:
        return self.post.alignment.page.text_between(*self.page_span)

    @property
    def keys(self) -> list[str]:
        return self.post.alignment.page.keys[self.words.start : self.words.stop]

    @property
    def is_passage(self) -> bool:
        return not self.is_inline or count_words(self.text) >= PASSAGE_WORDS

    @property
    def opens_block(self) -> bool:
        return self.words.start == self.post.alignment.page.firsts[self.numbers.start]

    @property
    def closes_block(self) -> bool:
        return self.words.stop == self.post.alignment.page.firsts[self.numbers.stop]

    @property
    def is_plain_paragraph(self) -> bool:
        """Whether it is one paragraph, laid out just as the author's own are."""
        block, layout = self.blocks[0], self.post.once(Layout)
        is_alike = look_of(block.path) in layout.paragraph_looks and layout.boxes_of(block) == [block.path[-1]]
        return not self.is_inline and is_alike

    @property
    def interrupts_the_post(self) -> bool:
        """Whether it is a plain paragraph between two of the author's, with no link, and no marker in the source."""
        is_enclosed = {self.words.start - 1, self.words.stop} <= self.post.alignment.taken
        (first, _), (last, _) = self.place
        has_comment = any(first <= comment.block <= last for comment in self.post.expected.document.comments)
        has_link = bool(self.blocks[0].spans_of(SpanKind.LINK))
        return is_enclosed and self.is_plain_paragraph and not (has_link or has_comment or self.markers)

    @property
    def source_markup(self) -> Iterator[str]:
        """All that the source has at its place and that is not looked for as words."""
        yield from (markup.text for markup in self.markers)
        yield from (span.target for span in self.source_spans if span.kind is SpanKind.LINK)
        yield from self._opaque_text()
        if not self.is_inline and self.source_listings:
            yield from (block.path[-1].classes for block in self.source_listings)  # A fence may give a title.
            written = self.post.expected.document.blocks
            yield from (span.target for block in written for span in block.spans_of(SpanKind.OPTIONAL))

    def _opaque_text(self) -> Iterator[str]:
        """Yields the addresses and formulas at its place, with a word to each side, whose partner may be in them."""
        source = self.post.alignment.source
        start, end = source.end_of(self.before - 1), source.start_of(self.before + 2)
        for number, first, last in source.stretches(start, end):
            if any(span.is_opaque and span.start >= first for span in source.spans_at(number, first, last)):
                yield source.blocks[number].text[first:last]


def find_additions(post: AlignedPost) -> dict[tuple[Position, Position], Addition]:
    """Returns the additions by their `page_span`. Words in the place of lost ones are a replacement, and left out."""
    alignment = post.alignment
    if alignment.last_found < 0:
        return {}
    additions = (*_added_blocks(post), *_added_words(post))
    ends = alignment.main_words, len(alignment.source)

    def is_followed(word: int) -> bool:
        return word in alignment.partners or word in ends

    def is_beside_reworded_heading(addition: Addition) -> bool:
        """Whether it stands before a heading for which the page has another, so that it replaces nothing."""
        number = alignment.source.block_of[addition.before + 1]
        if addition.is_inline or not is_followed(alignment.source.firsts[number + 1]):
            return False
        return (heading := alignment.heading_for(number)) is not None and heading not in addition.numbers

    return {
        each.page_span: each for each in additions if is_followed(each.before + 1) or is_beside_reworded_heading(each)
    }


def _added_blocks(post: AlignedPost) -> Iterator[Addition]:
    """Yields the added blocks. A paragraph is one addition, and so is a run of a list's items or a table's cells."""
    alignment, page = post.alignment, post.alignment.page
    end = alignment.main_words
    in_page_order = sorted((partner, word) for word, partner in alignment.partners.items() if word < end)

    def group_of(number: int) -> object:
        if alignment.has_words_of_post(number):
            return None
        block = page.blocks[number]
        return next((box for box in block.path[len(layout.root) :] if box.tag in ("ul", "ol", "table")), number)

    layout = post.once(Layout)
    for group, members in groupby(filter(page.of_block, layout.compared), group_of):
        if group is not None:
            numbers = list(members)
            words = range(page.firsts[numbers[0]], page.firsts[numbers[-1] + 1])
            index = bisect_left(in_page_order, (words.start, 0))
            before = in_page_order[index - 1][1] if index else -1
            yield Addition(post, before, words, is_inline=False, is_outside=numbers[0] not in layout.among)


def _added_words(post: AlignedPost) -> Iterator[Addition]:
    """Yields the words that are added inside blocks of prose. Code is compared line by line elsewhere."""
    alignment, source, page = post.alignment, post.alignment.source, post.alignment.page
    partners, taken = alignment.partners, alignment.taken
    for word, partner in partners.items():
        if (partner - 1 in taken and partner + 1 in taken) or source.block_at(word).is_code:
            continue
        opening = alignment.free_run(partner, -1)
        if opening and opening.start == page.firsts[page.block_of[partner]] and (not word or word - 1 in partners):
            yield Addition(post, word - 1, opening, is_inline=True)
        if following := alignment.free_run(partner, 1):
            yield Addition(post, word, following, is_inline=True)
