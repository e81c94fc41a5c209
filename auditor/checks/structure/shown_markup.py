"""Finds the pieces of a source's markup that a page shows as text. `raw_markup.py` reports them."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from auditor.align.post import AlignedPost
from auditor.model.document import Block, Role, SpanKind
from auditor.model.syntax import Markup

_KEY_CHARACTERS = 40  # Enough to tell two tags apart. The rest of a long tag may be changed by Markdown.
_NEIGHBOURS = 3  # A raw tag at either end of a post has no word of the source, so it may lie just outside the body.
# A page that shows a tag raw has still run it through Markdown and typography.
_CHANGED_BY_RENDERING = re.compile(r"[^\S\n]|[-–—'\"‘’“”„«»″*_\\`~]")


def shown_markup(post: AlignedPost) -> list[tuple[Markup, int]]:
    """Returns each piece that the page has more often than the source's own text has it, and how much more often."""
    pieces: dict[tuple[str, bool], Markup] = {}
    for markup in post.expected.document.markup:
        if markup.syntax and markup.syntax not in post.expected.unrendered and (key := _key(markup.text)):
            pieces.setdefault((key, markup.in_code), markup)
    if not pieces:
        return []
    keys = {key for key, _ in pieces}
    if not any(page := _counts(_body_and_neighbours(post), keys)):
        return []
    source = _counts(post.alignment.source.blocks, keys, is_source=True)
    shown = []
    for (key, in_code), markup in pieces.items():
        surplus = page[in_code][key] - source[in_code][key]
        # A platform that shows code as prose has only moved the text from one count to the other.
        surplus = min(surplus, surplus + page[not in_code][key] - source[not in_code][key])
        if surplus > 0:
            shown.append((markup, surplus))
    return sorted(shown, key=lambda each: each[0].line)


def _key(markup: str) -> str:
    key = _CHANGED_BY_RENDERING.sub("", markup.strip().partition("\n")[0])
    if not any(map(str.isalnum, key)):
        return ""
    # Without a sign of its own, such as "import Tabs", it counts only at the start of a line.
    return ("\n" + key if key[0].isalpha() else key)[:_KEY_CHARACTERS]


def _body_and_neighbours(post: AlignedPost) -> list[Block]:
    body = post.alignment.page
    whole = [worded.block for worded in post.whole_page]
    indexes = [index for index, block in enumerate(whole) if body.number_of(block) is not None]
    around = whole[max(indexes[0] - _NEIGHBOURS, 0) : indexes[-1] + 1 + _NEIGHBOURS] if indexes else []
    neighbours = (each for each in around if body.number_of(each) is None and Role.SURROUNDINGS not in each.role)
    return [*body.blocks, *neighbours]


def _counts(blocks: Iterable[Block], keys: Collection[str], *, is_source: bool = False) -> Sequence[Counter[str]]:
    """Returns how often each key stands in the prose, and how often in the code."""
    prose: list[str] = []
    code: list[str] = []
    for block in blocks:
        consumed = [span for span in block.spans if is_source and (span.is_opaque or span.kind is SpanKind.OPTIONAL)]
        (code if block.is_code else prose).append(block.text_without([*consumed, *block.spans_of(SpanKind.CODE)]))
        directives = {span.start for span in block.spans_of(SpanKind.OPTIONAL)}
        code += [block.text_of(span) for span in block.spans_of(SpanKind.CODE) if span.start not in directives]
    return [_occurrences(_CHANGED_BY_RENDERING.sub("", "\n" + "\n".join(texts)), keys) for texts in (prose, code)]


def _occurrences(text: str, keys: Collection[str]) -> Counter[str]:
    """Reads the text once, however many keys there are."""
    lengths = {len(key) for key in keys}
    openings = "".join({re.escape(key[0]) for key in keys})
    starts = (found.start() for found in re.finditer(f"[{openings}]", text))
    return Counter(piece for start in starts for piece in {text[start : start + n] for n in lengths} if piece in keys)
