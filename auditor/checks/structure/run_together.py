"""Finds the cells, items and paragraphs that the page has run together on one line."""

import re
from collections.abc import Iterator
from itertools import groupby

from auditor.align.alignment import Alignment
from auditor.align.post import AlignedPost
from auditor.checks.engine.check import Check, Loss, quote, shorten
from auditor.checks.structure.changed import STRUCTURE_CHANGED
from auditor.model.document import Block, Role
from auditor.model.findings import Kind, Severity

STRUCTURE_LOST = Kind(
    "structure_lost",
    Severity.ERROR,
    meaning="A table, a list, or three paragraphs or more are run together",
    remedy="Put a blank line before the table or list, or rebuild it with the platform's own blocks.",
    mended_by_republishing=False,  # The same source would be converted in the same way.
)
_LUMPED_PARAGRAPHS = 3  # An editor may join two on purpose.
_SEPARATE_TAGS = re.compile(r"p|li|t[dh]|d[dt]|h\d")  # A style sheet may put a source's <div>s side by side.
_RAW_TABLE = re.compile(r"\| *:?[-–—]+:? *\|")  # The check of raw markup names this.
_MARKER = re.compile(r"(?:[-*+–]|\d[.)]) ")
_STRAY_WORDS = 2  # A list's number or a bullet may stand between two blocks that were joined.


def _find(post: AlignedPost) -> Iterator[Loss]:
    alignment = post.alignment
    source, page = alignment.source, alignment.page
    lumps = list(_lumps(alignment))
    # Each row of a table may be a lump of its own, and the table is one fault.
    for _, group in groupby(lumps, lambda lump: source.blocks[lump[0]].innermost("table") or lump):
        numbers = [number for lump in group for number in lump]
        first, last = (alignment.found(source.of_block(number)) for number in (numbers[0], numbers[-1]))
        shown = page.text_of(range(first[0], last[-1] + 1))
        blocks = [source.blocks[number] for number in numbers]
        if (what := _what_is_run_together(blocks, shown)) and not _RAW_TABLE.search(page.block_at(first[0]).text):
            text = " ¶ ".join(block.text for block in blocks)
            start, end = (numbers[0], 0), source.start_of(source.firsts[numbers[-1]])
            if _is_list_in_a_paragraph(blocks, shown):
                message = f"A list with no blank line before it is shown as part of the paragraph: {quote(text)}"
                yield Loss(STRUCTURE_CHANGED, start, start, message, text, shorten(shown))
            else:
                yield Loss(STRUCTURE_LOST, start, end, f"{what} run together: {quote(text)}", text, shorten(shown))


def _is_list_in_a_paragraph(blocks: list[Block], shown: str) -> bool:
    """Whether a list that follows a paragraph with no blank line is printed with its markers, as Pandoc prints it."""
    lead, *items = blocks
    if lead.innermost("li") or not all(block.innermost("li") for block in items):
        return False
    markers = len(_MARKER.findall(shown)) - sum(len(_MARKER.findall(block.text)) for block in blocks)
    return lead.line_at(len(lead.text)) + 1 == items[0].line_at(0) and markers >= len(items)


def _lumps(alignment: Alignment) -> Iterator[list[int]]:
    """Yields each run of source blocks that follow one another on the page with no line break between them."""
    source, page = alignment.source, alignment.page
    lump: list[int] = []
    previous = -1  # This is the page's word that ends the block before.
    for number, block in enumerate(source.blocks[: alignment.main_blocks]):
        if not (found := alignment.found(source.of_block(number))):
            continue
        is_adjacent = previous >= 0 and 0 <= found[0] - previous <= _STRAY_WORDS + 1
        is_joined = is_adjacent and page.block_of[previous] == page.block_of[found[0]]
        if not is_joined or "\n" in page.text_between(page.end_of(previous), page.start_of(found[0])):
            if len(lump) > 1:
                yield lump
            lump = []
        is_table_as_code = block.innermost("table") and page.block_at(found[0]).is_code
        if _SEPARATE_TAGS.fullmatch(block.tag) and not is_table_as_code:
            lump.append(number)
        previous = found[-1]
    if len(lump) > 1:
        yield lump


def _what_is_run_together(blocks: list[Block], shown: str) -> str | None:
    """Says what was run together, or returns None if a reader can still tell the parts apart."""
    rows = {row for block in blocks if (row := block.innermost("tr"))}
    if len(rows) > 1:
        has_a_line_for_each_row = shown.count("\n") >= len(rows) - 1
        written = "".join(block.text for block in blocks)
        separators = sum(shown.count(sign) - written.count(sign) for sign in "|│:;,·–—-/(")
        has_separators = separators >= len(rows) or bool(re.search(r"[\xa0 ]{2}|[\t\u2002\u2003]", shown))
        return None if has_a_line_for_each_row and has_separators else "The cells of a table are"
    if len({item for block in blocks if (item := block.innermost("li"))}) > 1:
        return "The items of a list are"
    # Forums fold a reply's quotation into its text, so quoted paragraphs are counted apart from the others.
    is_quoted = [Role.QUOTE in block.role for block in blocks if not block.innermost("table")]
    paragraphs = max(is_quoted.count(True), is_quoted.count(False))
    return f"{paragraphs} paragraphs are" if paragraphs >= _LUMPED_PARAGRAPHS else None


CHECK = Check(_find, (STRUCTURE_LOST,))
