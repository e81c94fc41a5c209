"""Tells a list of contents that the theme made from one that the author wrote."""

from collections.abc import Sequence

from auditor.align.words import WordedBlock, keys_of
from auditor.model.document import Block, Role, SpanKind


def is_contents_entry(block: Block) -> bool:
    """Whether a block is a list item whose words, apart from its number, all link to an anchor."""
    links = [link for link in block.spans_of(SpanKind.LINK) if "#" in link.target]
    if not links or not _is_list_item(block):
        return False
    return not unnumbered(keys_of(f"{block.text[: links[0].start]} {block.text[links[0].end :]}"))


class GeneratedContents:
    """Finds the entries that a theme made. They must not make up for a lost heading, nor count as a copy of one."""

    def __init__(self, source: Sequence[WordedBlock]) -> None:
        self._headings: set[tuple[str, ...]] = set()
        self._authored: set[tuple[str, ...]] = set()
        for block, keys, _ in source:
            spellings = {unnumbered(keys), unnumbered(keys_of(block.text))}  # A page may show a formula's letters.
            if Role.HEADING in block.role:
                self._headings |= spellings
            elif _is_list_item(block) or block.spans_of(SpanKind.LINK):
                self._authored |= spellings
        entries = (each.block for each in source if is_contents_entry(each.block))
        self._authored_targets = {_target_of(entry) for entry in entries}

    def __contains__(self, worded: WordedBlock) -> bool:
        if not is_contents_entry(worded.block):
            return False
        words, target = unnumbered(worded.keys), _target_of(worded.block)
        if words in self._authored or target in self._authored_targets:
            return False
        return target.startswith("#") or words in self._headings  # Some themes write the page's whole address.


def _is_list_item(block: Block) -> bool:
    return any(container.tag == "li" for container in block.path[-2:])  # Its text may be in a paragraph of its own.


def _target_of(entry: Block) -> str:
    return next(link.target for link in entry.spans_of(SpanKind.LINK) if "#" in link.target)


def unnumbered(keys: Sequence[str]) -> tuple[str, ...]:
    return tuple(key for key in keys if not key.isdecimal())
