"""Learns how a page lays out the post's own blocks, so that other blocks can be told from them."""

from functools import cached_property
from itertools import takewhile

from auditor.align.post import AlignedPost
from auditor.model.document import Block, Container, Role

Look = tuple[tuple[str, str, int], ...]

_PLAIN_TAGS = frozenset(
    {"p", "h2", "h3", "h4", "h5", "h6", "ul", "ol", "li", "dl", "dt", "dd", "blockquote", "pre"}
    | {"table", "thead", "tbody", "tr", "td", "th"}
)


def look_of(path: tuple[Container, ...]) -> Look:
    """Blocks with the same look have the same tags, classes and indents, from the page's root down."""
    return tuple((container.tag, container.classes, container.indent) for container in path)


def is_paragraph(block: Block) -> bool:
    """Whether a block of the source is a paragraph outside any list, table, quotation or note."""
    is_nested = any(container.tag in ("li", "td", "th", "dd", "details") for container in block.path)
    return block.tag == "p" and not is_nested and not block.role & (Role.QUOTE | Role.NOTE)


class Layout:
    def __init__(self, post: AlignedPost) -> None:
        self._alignment = post.alignment
        page = post.alignment.page
        self._own = [page.blocks[number] for number in sorted({page.block_of[word] for word in post.alignment.taken})]

    @cached_property
    def root(self) -> tuple[Container, ...]:
        """The path to the smallest element that holds all of the post's blocks."""
        levels = zip(*(block.path[:-1] for block in self._own), strict=False)
        return tuple(level[0] for level in takewhile(lambda level: len(set(level)) == 1, levels))

    @cached_property
    def containers(self) -> set[Container]:
        """The elements that hold any word of the post."""
        return {container for block in self._own for container in block.path}

    @cached_property
    def paragraph_looks(self) -> set[Look]:
        alignment, source, page = self._alignment, self._alignment.source, self._alignment.page
        return {
            look_of(page.blocks[page.block_of[partner]].path)
            for number, block in enumerate(source.blocks)
            if (words := source.of_block(number))
            and (partner := alignment.partners.get(words[len(words) // 2])) is not None
            and is_paragraph(block)
        }

    def boxes_of(self, block: Block) -> list[Container]:
        """The elements around a block that hold nothing of the post."""
        return [container for container in block.path if container not in self.containers]

    def is_like_the_post(self, block: Block) -> bool:
        boxes = self.boxes_of(block)
        if block.role & (Role.ASIDE | Role.SURROUNDINGS) or block.tag == "h1" or any(box.holds_form for box in boxes):
            return False
        if look_of(block.path) in self._looks:
            return block.tag != "div" or bool(block.path[-1].classes) or not boxes
        # A heading, a list, a quotation, a table or code with no class of its own may stand where paragraphs do.
        is_plain = bool(boxes) and all(box.tag in _PLAIN_TAGS and not box.classes for box in boxes)
        return is_plain and boxes[0].tag != "p" and look_of(block.path[: -len(boxes)]) in self._paragraph_parents

    def extended(self, numbers: range) -> range:
        """With the blocks on each side that are like the post's. The theme's begin at the first with another look."""
        blocks = self._alignment.page.blocks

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
