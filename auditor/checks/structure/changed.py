"""Finds lists, tables, quotations and paragraphs that the page has renumbered, flattened or broken into other lines."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import pairwise, takewhile

from auditor.align.additions import Layout, Look, look_of
from auditor.align.post import AlignedPost
from auditor.checks.engine.check import Check, Loss, first_of, quote, shorten
from auditor.model.document import BULLET, Block, Container, Role
from auditor.model.findings import Kind, Severity

STRUCTURE_CHANGED = Kind(
    "structure_changed",
    Severity.WARNING,
    meaning="Steps are renumbered; nesting, a quotation, a heading, verse or a table is flattened; or lines are broken",
    remedy="Indent what belongs to a list item by four spaces, or rebuild the part with the platform's own blocks.",
    mended_by_republishing=False,  # The same source would be converted in the same way.
    supersedes=("missing_text",),  # A table that became a picture has no words on the page.
)

_TYPED_NUMBER = re.compile(r"\s*\(?(\d{1,3})[.)](?!\d)")
_VERSE_LINES, _VERSE_CHARACTERS = 3, 60
_WRAPPED_CHARACTERS = range(56, 125)  # Editors wrap at 72 to 120 columns, less the last word.
_LONGEST_WORD = 20
_CAPTION_BLOCKS = 1  # A picture of a table may have a caption.


def _find(post: AlignedPost) -> Iterator[Loss]:
    structure = _Structure(post)
    for items in structure.grouped(_numbered_list_of):
        yield from structure.renumbered(items)
    for items in structure.grouped(lambda block: next((c for c in block.path if c.tag in ("ol", "ul")), None)):
        yield from structure.unnested(items)
    for paragraphs in structure.grouped(lambda block: block.innermost("blockquote")):
        yield from structure.unquoted(paragraphs)
    for cells in structure.grouped(lambda block: block.innermost("table")):
        yield from structure.pictured(cells)
        yield from structure.unstacked(cells)
    yield from structure.run_together()
    yield from structure.broken_where_wrapped()


def _numbered_list_of(block: Block) -> Container | None:
    lists = [outer for outer, inner in pairwise(block.path) if inner.tag == "li"]
    return lists[-1] if lists and lists[-1].tag == "ol" else None


class _Structure:
    """Each method takes the numbers of the source blocks that make up one list, quotation or table."""

    def __init__(self, post: AlignedPost) -> None:
        self._post, self._alignment = post, post.alignment
        self._blocks = post.alignment.source.blocks

    def grouped(self, container_of: Callable[[Block], Container | None]) -> list[list[int]]:
        groups: defaultdict[Container, list[int]] = defaultdict(list)
        for number, block in enumerate(self._blocks[: self._alignment.main_blocks]):
            if self._alignment.source.of_block(number) and (container := container_of(block)):
                groups[container].append(number)
        return list(groups.values())

    def renumbered(self, numbers: list[int]) -> Iterator[Loss]:
        items = {item: number for number in reversed(numbers) if (item := self._blocks[number].innermost("li"))}
        steps = [(number, item.marker, self._shown(number)) for item, number in reversed(items.items())]
        if not all(shown for *_, shown in steps):  # A lost step shifts the others, and is named as lost.
            return
        for number, written, shown in steps:
            marker = self._marker_of(number, shown) if shown and written else None
            if marker is None or marker == written or self._may_continue(steps[0][0], written, marker):
                continue
            is_numbered = marker not in ("", BULLET)
            change = f"Step {written} has another number" if is_numbered else f"Step {written} has lost its number"
            yield self._loss(number, change, f"{marker}. " if is_numbered else f"{marker} ")
            return

    def unnested(self, numbers: list[int]) -> Iterator[Loss]:
        for outer, inner in pairwise(numbers):
            if _depth(self._blocks[inner]) <= _depth(self._blocks[outer]):
                continue
            parent, child = self._shown(outer), self._shown(inner)
            if not parent or not child or parent is child or not (item := child.innermost("li")):
                continue
            is_level = _item_look(parent) == _item_look(child) and item != parent.innermost("li")
            if is_level and item.marker and child.text[:1] == self._blocks[inner].text[:1]:
                yield self._loss(inner, "A nested item is shown on the level of its parent")
                return

    def unquoted(self, numbers: list[int]) -> Iterator[Loss]:
        # An alert such as "> [!NOTE]" is no quotation.
        if not self._blocks[numbers[0]].text.startswith("[!") and all(map(self._is_plain_paragraph, numbers)):
            yield self._loss(numbers[0], "A quotation is shown as the author's own words")

    def unstacked(self, numbers: list[int]) -> Iterator[Loss]:
        rows = {self._blocks[number].innermost("tr") for number in numbers}
        cells = {self._blocks[n].innermost("td") or self._blocks[n].innermost("th") for n in numbers}
        is_grid = 1 < len(rows) < len(cells)
        are_apart = len({id(self._shown(n)) for n in numbers}) == len(numbers)
        if is_grid and are_apart and all(map(self._is_plain_paragraph, numbers)):
            yield self._loss(numbers[0], "Each cell of a table is shown as a paragraph, beginning with")

    def run_together(self) -> Iterator[Loss]:
        """Yields the verse and postal addresses whose lines are joined. Prose has longer lines, or few breaks."""
        for number, block in enumerate(self._blocks):
            lines = block.text.split("\n")
            is_verse = len(lines) >= _VERSE_LINES and max(map(len, lines)) <= _VERSE_CHARACTERS and not block.is_code
            shown = self._shown(number) if is_verse and all(lines) else None
            if shown and "\n" not in shown.text and len(self._alignment.page_blocks_of(number)) == 1:
                yield self._loss(number, "Lines that the source breaks are run together")

    def broken_where_wrapped(self) -> Iterator[Loss]:
        """Yields a loss if the page ends a line wherever the author's editor wrapped the prose."""
        losses = []
        for number, block in enumerate(self._blocks):
            is_wrapped = len(block.line_starts) > 1 and "\n" not in block.text and not block.is_code
            shown = self._shown(number) if is_wrapped else None
            lines = shown.text.split("\n") if shown and not shown.is_code else []
            if len(lines) == block.line_at(len(block.text)) - block.line_at(0) + 1 > 2 and _look_wrapped(lines):
                losses.append(self._loss(number, "Lines are broken wherever the editor wrapped them"))
        if losses:
            yield first_of(losses, "paragraphs")

    def pictured(self, numbers: list[int]) -> Iterator[Loss]:
        alignment, first, last = self._alignment, numbers[0], numbers[-1]
        # After the post's last word, a picture may be the theme's, and the post cut short.
        if any(map(self._shown, numbers)) or alignment.last_found < alignment.source.firsts[last]:
            return
        (start, _), (stop, _) = alignment.window(first, 0, 0)
        between = alignment.page.blocks[start + 1 : stop]
        pictures = [image for block in between for image in block.images if not image.is_ornament and not image.link]
        has_text = sum(bool(block.text) for block in between) > _CAPTION_BLOCKS
        if has_text or len(pictures) <= self._images_beside(numbers):
            return
        text = " | ".join(self._blocks[number].text for number in numbers)
        message = f"A picture stands in place of a table, so its cells were not compared: {quote(text)}"
        page_text = shorten(pictures[0].alt or pictures[0].address)
        yield Loss(STRUCTURE_CHANGED, (first, 0), (last, len(self._blocks[last].text)), message, text, page_text)

    def _images_beside(self, numbers: list[int]) -> int:
        """Counts the source's own images in a table, and between it and the nearest blocks that the page shows."""
        before = next((n for n in reversed(range(numbers[0])) if self._shown(n)), 0)
        after = next((n for n in range(numbers[-1], len(self._blocks)) if self._shown(n)), numbers[-1])
        return sum(len(block.images) for block in self._blocks[before : after + 1])

    def _shown(self, number: int) -> Block | None:
        """Returns the page's block in which a source block begins."""
        found = self._alignment.found(self._alignment.source.of_block(number))
        return self._alignment.page.block_at(found[0]) if found else None

    def _is_plain_paragraph(self, number: int) -> bool:
        """Whether the page shows a block as it does any paragraph, with no mark or number put before it."""
        shown = self._shown(number)
        if not shown or shown.tag != "p" or shown.role & (Role.QUOTE | Role.ASIDE):
            return False
        has_same_lead = _lead(shown) == _lead(self._blocks[number])
        return has_same_lead and look_of(shown.path) in self._post.once(Layout).paragraph_looks

    def _marker_of(self, number: int, shown: Block) -> str | None:
        """Returns the number or bullet before a step, "" if there is none, or None if that cannot be told."""
        first_word = self._alignment.found(self._alignment.source.of_block(number))[0]
        before = shown.text[: self._alignment.page.bounds[first_word][0]]
        if (typed := _TYPED_NUMBER.fullmatch(before.rstrip())) and not _TYPED_NUMBER.match(self._blocks[number].text):
            return typed[1]
        if any(map(str.isalnum, before)) or number in self._alignment.moved:
            return None
        if item := shown.innermost("li"):
            return item.marker or None
        return "" if self._is_plain_paragraph(number) else None

    def _may_continue(self, first: int, written: str, marker: str) -> bool:
        """Whether the page carries on an earlier list, as its author may have meant, where CommonMark starts anew."""
        if not (marker.isdecimal() and written.isdecimal() and int(marker) > int(written)):
            return False
        in_section = takewhile(lambda block: Role.HEADING not in block.role, reversed(self._blocks[:first]))
        return any(block.innermost("ol") for block in in_section)

    def _loss(self, number: int, change: str, marker: str = "") -> Loss:
        text, shown = self._blocks[number].text, self._shown(number)
        page_text = shorten(marker + _TYPED_NUMBER.sub("", shown.text, count=bool(marker))) if shown else None
        # The loss has no width, so that it replaces no finding of lost text inside the block.
        return Loss(STRUCTURE_CHANGED, (number, 0), (number, 0), f"{change}: {quote(text)}", text, page_text)


def _look_wrapped(lines: list[str]) -> bool:
    """Whether all lines but the last are about as long, and most stop in mid-sentence, as verse and lists do not."""
    lengths = [len(line) for line in lines[:-1]]
    is_even = all(length in _WRAPPED_CHARACTERS for length in lengths) and max(lengths) - min(lengths) < _LONGEST_WORD
    running_on = sum(line[-1:].isalpha() and after[:1].islower() for line, after in pairwise(lines))
    return is_even and 2 * running_on >= len(lengths)


def _depth(block: Block) -> int:
    return sum(container.tag == "li" for container in block.path)


def _item_look(block: Block) -> Look:
    last = max((depth for depth, container in enumerate(block.path) if container.tag == "li"), default=-1)
    return look_of(block.path[: last + 1])


def _lead(block: Block) -> int:
    """Counts the characters before a block's first letter, whatever the typography has made of them."""
    return next((offset for offset, character in enumerate(block.text) if character.isalpha()), 0)


CHECK = Check(_find, (STRUCTURE_CHANGED,))
