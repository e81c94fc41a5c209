"""Learns how a page lays out the post's ordinary paragraphs, so that other blocks can be told from them."""

from auditor.align.alignment import Alignment
from auditor.model.document import Block, Container, Role

Look = tuple[tuple[str, str, int], ...]


def look_of(path: tuple[Container, ...]) -> Look:
    """Blocks with the same look have the same tags, classes and indents, from the page's root down."""
    return tuple((container.tag, container.classes, container.indent) for container in path)


def is_paragraph(block: Block) -> bool:
    """Whether a block of the source is a paragraph outside any list, table, quotation or note."""
    is_nested = any(container.tag in ("li", "td", "th", "dd", "details") for container in block.path)
    return block.tag == "p" and not is_nested and not block.role & (Role.QUOTE | Role.NOTE)


def find_paragraph_looks(alignment: Alignment) -> set[Look]:
    source, page = alignment.source, alignment.page
    return {
        look_of(page.blocks[page.block_of[partner]].path)
        for number, block in enumerate(source.blocks)
        if (words := source.of_block(number))
        and (partner := alignment.partners.get(words[len(words) // 2])) is not None
        and is_paragraph(block)
    }
