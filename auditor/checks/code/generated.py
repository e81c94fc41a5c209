"""Accounts for what only the generator knows: a cell's output, conditional text, unread includes, unknown embeds."""

from collections import defaultdict
from collections.abc import Iterator

from auditor.align.post import AlignedPost
from auditor.checks.code.listings import MISSING_CODE
from auditor.checks.engine.check import NOT_CHECKED, Check, Loss, quote, unchecked_span, written_as
from auditor.checks.media.known_embeds import recognise_embed
from auditor.model.document import Block, SpanKind
from auditor.model.syntax import LABEL, UNREAD_INCLUDE


def _find(post: AlignedPost) -> Iterator[Loss]:
    yield from _generated_parts(post)
    for number, block in enumerate(post.alignment.source.blocks):
        for span in block.spans_of(SpanKind.EMBED):
            if not recognise_embed(block, span):
                what = "An include was not found in the project, so it" if span.rule == UNREAD_INCLUDE else "An embed"
                message = f"{what} cannot be compared: {quote(written_as(block, span))}"
                yield unchecked_span(number, block, span, message)


def _generated_parts(post: AlignedPost) -> Iterator[Loss]:
    blocks = post.alignment.source.blocks
    places = [(number, span) for number, block in enumerate(blocks) for span in block.spans_of(SpanKind.GENERATED)]
    empty = set(_empty_includes(post)) if any(map(_is_unread_code, blocks)) else set()
    unchecked = []
    for number, span in places:
        name = span.target or blocks[number].text_of(span)
        if number in empty:
            directive = next((each.target for each in blocks[number].spans_of(SpanKind.EMBED)), name)
            message = f"A code block came out empty. It should hold the file of {quote(directive)}"
            yield Loss(MISSING_CODE, (number, -1), (number, len(blocks[number].text)), message, name)
        elif blocks[number].is_code:
            message = f"Included code cannot be compared, since the project does not have it: {quote(name)}"
            yield Loss(NOT_CHECKED, (number, span.start), (number, span.end), message, name)
        elif name != LABEL:
            unchecked.append((number, span, name))
    if unchecked:  # They are one finding together, since a notebook has a hundred.
        number, span, name = unchecked[0]
        what = f"{len(unchecked)} computed or conditional parts" if unchecked[1:] else "A computed or conditional part"
        message = f"{what} cannot be compared{', from' if unchecked[1:] else ':'} {quote(name)}"
        yield Loss(NOT_CHECKED, (number, span.start), (number, span.end), message, name)


def _is_unread_code(block: Block) -> bool:
    return block.is_code and not block.text.strip() and bool(block.spans_of(SpanKind.GENERATED))


def _empty_includes(post: AlignedPost) -> Iterator[int]:
    """Yields the code blocks of unread includes for which the page has no code between their neighbours."""
    alignment = post.alignment
    # The body ends with the post's last known words, so code after them is found only in the whole page.
    index_of = {id(worded.block): index for index, worded in enumerate(post.whole_page)}
    between: defaultdict[tuple[int, int], list[int]] = defaultdict(list)
    for number, block in enumerate(alignment.source.blocks):
        if _is_unread_code(block):
            (first, offset), (last, _) = alignment.window(number, 0, 0)
            before = index_of.get(id(alignment.page.blocks[first]), -1) if offset else -1
            after = index_of.get(id(alignment.page.blocks[last])) if last < len(alignment.page.blocks) else None
            between[before + 1, len(post.whole_page) if after is None else after].append(number)
    for (start, stop), numbers in between.items():
        shown = sum(each.block.is_code and bool(each.block.text.strip()) for each in post.whole_page[start:stop])
        yield from numbers[shown:]


CHECK = Check(_find, (NOT_CHECKED,))
