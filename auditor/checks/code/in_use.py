"""Warns of listings that are whole on the page, and yet run right to left or are copied wrongly."""

import re
from collections.abc import Iterator
from dataclasses import replace
from textwrap import dedent

from auditor.align.code_lines import lines_of
from auditor.align.post import AlignedPost
from auditor.align.words import squeeze
from auditor.checks.code import listings
from auditor.checks.engine.check import Check, Excuse, Loss, first_of, quote, run_check, shorten
from auditor.model.document import Block
from auditor.model.findings import Severity

_MISLEADS = listings.CODE_ALTERED.varied(
    severity=Severity.WARNING,
    remedy="Mend the theme: give code `direction: ltr`, and let its copy button take the code alone.",
    mended_by_waiting=False,
    mended_by_republishing=False,
    includes=(),
)
_RUST_MAIN = Excuse("rust_main", "The copy adds a Rust example's hidden lines, or its `main`.", (_MISLEADS,))
_AROUND_RUST = {squeeze(line) for line in ("#![allow(unused)]", "fn main() {", "}")}
_INDENTED = re.compile(r"\n[^\S\n]+\S")
# A button may leave out prompts, what the commands print, comments and a diff's old lines.
_SESSION = re.compile(r"^\s*(?:[#%+-]|//|In \[|\S*[$>❯] |PS )", re.MULTILINE)


def _find(post: AlignedPost) -> Iterator[Loss]:
    appearance, alignment = post.snapshot.appearance, post.alignment
    copied = {each.element: each.text for each in appearance.copied}
    reversed_ = []
    for number, block in enumerate(alignment.source.blocks if copied or appearance.reversed_code else ()):
        holders = [alignment.page.blocks[each] for each in alignment.page_blocks_of(number)] if block.is_code else []
        if len(holders) != 1 or not holders[0].path:
            continue
        place, element = (number, 0), holders[0].path[-1].number
        if element in appearance.reversed_code:
            message = f"Code runs from right to left, which moves its signs: {quote(block.text)}"
            reversed_.append(Loss(_MISLEADS, place, place, message, block.text, shown="reversed"))
        if element in copied and _is_copied_wrongly(block, holders[0], copied[element]):
            if number in post.once(_already_altered):  # The button may well copy what the page shows.
                continue
            message = f"The copy button gives other text than its block: {quote(block.text)}"
            loss = Loss(_MISLEADS, place, place, message, block.text, shorten(copied[element]), shown="copied")
            is_excused = _only_adds_hidden_rust(block, copied[element], post)
            yield replace(loss, excused_by=_RUST_MAIN.name) if is_excused else loss
    if reversed_:
        yield first_of(reversed_, "listings")


def _already_altered(post: AlignedPost) -> set[int]:
    return {loss.start[0] for loss in run_check(listings.CHECK, post).counted}


def _is_copied_wrongly(written: Block, shown: Block, copied: str) -> bool:
    """Whether the copy button gave other code. Only a listing that the page shows line for line is judged."""
    lines = [line.key for line in lines_of(0, written)]
    if written.spans or len(lines) != len(lines_of(0, shown)):
        return False
    given, whole = _keys_of(copied), "\n".join(lines)
    if any(key not in whole for key in given):
        return True
    is_unindented = bool(_INDENTED.search(dedent(written.text))) and not _INDENTED.search(copied)
    return (is_unindented or len(given) < len(lines)) and not _SESSION.search(written.text)


def _only_adds_hidden_rust(written: Block, copied: str, post: AlignedPost) -> bool:
    own, given = set(_keys_of(written.text)), set(_keys_of(copied))
    hidden = {line.removeprefix("#") for line in post.once(listings.optional_lines)}
    return own < given and given - own - hidden in (set(), _AROUND_RUST - own - hidden)


def _keys_of(code: str) -> list[str]:
    return [key for line in code.splitlines() if (key := squeeze(line))]


CHECK = Check(_find, (), (_RUST_MAIN,))
