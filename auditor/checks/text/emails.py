"""Finds the email addresses of a source that the page neither shows nor masks."""

import re
from collections.abc import Iterator

from auditor.align.alignment import Alignment
from auditor.align.words import keys_of
from auditor.model.document import Span, SpanKind

# Cloudflare writes "[email protected]", GitHub "***@***.***", and mailing lists' archives "an...@example.org".
_MASK = re.compile(r"\[email\sprotected\]|(?:[*•…]|\.\.\.)@|@[*•…]|[\[<(](?:e-?mail\s)?(?:redacted|hidden)", re.I)
_SPELLED_SIGNS = frozenset({"at", "dot"})


def find_lost_emails(alignment: Alignment, number: int) -> Iterator[Span]:
    block = alignment.source.blocks[number]
    for span in block.spans_of(SpanKind.EMAIL):
        shown = alignment.page.text_between(*alignment.window(number, span.start, span.end))
        is_shown = _spelling(block.text[span.start : span.end]) in _spelling(shown) or _MASK.search(shown)
        if not is_shown and not _is_block_lost(alignment, number):
            yield span


def _spelling(text: str) -> str:
    """Gives "ann [at] example [dot] org" the same spelling as the address itself."""
    return f" {' '.join(key for key in keys_of(text) if key not in _SPELLED_SIGNS)} "


def _is_block_lost(alignment: Alignment, number: int) -> bool:
    """Whether the block is lost as a whole, which is a finding already."""
    words = alignment.source.of_block(number)
    return bool(words) and not alignment.found(words)
