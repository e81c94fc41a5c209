"""Finds words that have lost the space between them. The alignment pairs such words, so no other check sees it."""

import re
from collections.abc import Iterator
from itertools import pairwise

from auditor.align.passages import Difference, Excerpt
from auditor.align.post import AlignedPost
from auditor.checks.engine.check import Check
from auditor.checks.engine.loss import Loss, quote, shorten
from auditor.checks.text.words import TEXT_CHANGED
from auditor.model.document import SpanKind

# Chinese, Japanese, Korean and Thai are left out, since typesetters add and remove spaces there.
_SPACED_WORD = re.compile(r"[^\W\d_\u0e00-\U0010ffff]+")


def _find(post: AlignedPost) -> Iterator[Loss]:
    for passage in post.passages:
        for difference in passage.differences:
            if not difference.has_lost_words and (_joins_words(difference) or _joins_code(difference)):
                source, page_text = difference.source, shorten(difference.page.in_context)
                message = f"Words are run together: {quote(source.text.strip() or source.in_context)}"
                yield Loss(TEXT_CHANGED, difference.start, difference.end, message, source.text, page_text, instead="")


def _joins_words(difference: Difference) -> bool:
    """A theme may keep two links apart with margins, which are not in the text."""
    source = difference.source
    link_edges = {edge for span in difference.spans if span.kind is SpanKind.LINK for edge in (span.start, span.end)}
    return not difference.has_unknown_text and any(
        source.whole[first.end() : second.start()] == " "
        and first[0] + second[0] in difference.page.text
        and first[0] + second[0] not in source.text
        and not {first.end(), second.start()} <= link_edges
        for first, second in pairwise(_SPACED_WORD.finditer(source.whole, source.start, source.end))
    )


def _joins_code(difference: Difference) -> bool:
    """Whether the space between inline code and a word is gone."""
    source, page = difference.source, difference.page
    code = [span for span in difference.spans if span.kind is SpanKind.CODE]
    if not code or len("".join(source.text.split())) != len("".join(page.text.split())):
        return False
    starts, ends = {span.start for span in code}, {span.end for span in code}
    kept = _spaces_in(page)
    for place, offset in _spaces_in(source).items():
        follows_code, precedes_code = offset in ends, offset + 1 in starts
        neighbour = offset + 1 if follows_code else offset - 1
        if place not in kept and follows_code != precedes_code and _SPACED_WORD.match(source.whole, neighbour):
            return True
    return False


def _spaces_in(excerpt: Excerpt) -> dict[int, int]:
    """Returns the offset of each space, by the number of other characters before it."""
    offsets = (offset for offset in range(excerpt.start, excerpt.end) if excerpt.whole[offset].isspace())
    return {offset - excerpt.start - earlier: offset for earlier, offset in enumerate(offsets)}


CHECK = Check(_find, ())
