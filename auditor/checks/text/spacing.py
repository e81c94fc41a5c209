"""Finds words that have lost the space between them. The alignment pairs such words, so no other check sees it."""

import re
from collections.abc import Iterator
from itertools import pairwise

from auditor.align.passages import Difference, Passage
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
            if not difference.has_lost_words and not difference.has_unknown_text and _is_glued(passage, difference):
                source, page_text = difference.source, shorten(difference.page.in_context)
                message = f"Words are run together: {quote(source.text)}"
                yield Loss(TEXT_CHANGED, difference.start, difference.end, message, source.text, page_text, instead="")


def _is_glued(passage: Passage, difference: Difference) -> bool:
    source = difference.source
    # A theme may keep links apart with margins, which are not in the text.
    link_edges = {edge for link in passage.block.spans_of(SpanKind.LINK) for edge in (link.start, link.end)}
    return any(
        source.whole[first.end() : second.start()] == " "
        and first[0] + second[0] in difference.page.text
        and first[0] + second[0] not in source.text
        and not {first.end(), second.start()} <= link_edges
        for first, second in pairwise(_SPACED_WORD.finditer(source.whole, source.start, source.end))
    )


CHECK = Check(_find, ())
