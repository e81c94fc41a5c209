"""Places a source's blocks by heading and paragraph, where its author sees no lines."""

from dataclasses import replace

from auditor.model.document import Block, Document, Location, Role

_LONGEST_HEADING = 60  # Characters. A place is printed before each finding, on the same line.
_NOTES = "Footnotes"


def locate_by_headings(document: Document) -> Document:
    """A table counts as one paragraph, and so does a code block. Each item of a list is one.

    A page's header and a table of contents do not count.
    """
    blocks = []
    heading, paragraph, last_table = None, 0, None
    for block in document.blocks:
        table = next((container for container in block.path if container.tag == "table"), None)
        if Role.HEADING in block.role and block.text and not table:
            heading, paragraph = _shortened(block), 0
        elif Role.NOTE in block.role and heading != _NOTES:
            heading, paragraph = _NOTES, 1
        elif Role.OPTIONAL not in block.role and (not table or table != last_table):
            paragraph += 1
        last_table = table
        blocks.append(replace(block, location=Location(heading=heading, paragraph=paragraph or None)))
    return replace(document, blocks=tuple(blocks))


def is_on_one_line(document: Document) -> bool:
    """A program wrote such a file, and "line 1" would help nobody find a place in it."""
    return len(document.blocks) > 1 and document.blocks[0].line_at(-1) == document.blocks[-1].line_at(-1)


def _shortened(heading: Block) -> str:
    text = " ".join(heading.text.split())
    return text if len(text) <= _LONGEST_HEADING else text[: _LONGEST_HEADING - 1].rstrip() + "…"
