"""Checks that the text which a stranger is not shown was not sent to the stranger either."""

import html
import re
from collections.abc import Iterator

from auditor.align.post import AlignedPost
from auditor.align.words import keys_of, shingles
from auditor.checks.access.paywall import find_marker, is_strangers_view_of_wall
from auditor.checks.engine.check import Check
from auditor.checks.engine.loss import Loss, quote, whole_post_loss
from auditor.model.findings import Kind, Severity

PAID_TEXT_IN_MARKUP = Kind(
    "paid_text_in_markup",
    Severity.WARNING,
    meaning="A restricted post's text is hidden from a stranger, but is in the page's HTML or its scripts' data",
    remedy="Cut the text on the server. Anyone can read it with a reader mode or in the page's source.",
    mended_by_waiting=False,
    mended_by_republishing=False,
)

_PASSAGE_WORDS = 10  # A title or a quoted phrase is shorter.
_CHARACTERS_PER_WORD = 2  # Chinese and Japanese are compared by character.
# A summary is meant for strangers, and platforms make it from the post's first sentences.
_SUMMARY = re.compile(
    r"""<meta\b(?:[^<>"]|"[^"]{0,2000}"){0,500}>"""
    r"""|(?:description|excerpt|summary|subtitle|teaser|brief|truncated_body_text)\\?"\s*:\s*\\?"(?:[^"\\]|\\[^"]|\\"(?![,}])){0,2000}""",
    re.IGNORECASE,
)
_ESCAPE = re.compile(r"\\{1,8}(?:u([0-9A-Fa-f]{4})|([nrt])|(?=[\"'/]))")
_TAG = re.compile(r"</?[A-Za-z][^<>]{0,300}>")  # A longer one may hold the post in an attribute.


def _find(post: AlignedPost) -> Iterator[Loss]:
    if not post.snapshot.markup or not is_strangers_view_of_wall(post):
        return
    alignment = post.alignment
    source = alignment.source
    wall = marker.word if (marker := find_marker(post)) else 0
    hidden = range(max(wall, alignment.last_found + 1), source.firsts[alignment.main_blocks])
    keys = source.keys[hidden.start : hidden.stop]
    is_by_character = 2 * sum(len(key) == 1 and not key.isascii() for key in keys) > len(keys)
    size = _PASSAGE_WORDS * (_CHARACTERS_PER_WORD if is_by_character else 1)
    if len(keys) < size:
        return
    visible = [key for worded in post.whole_page for key in worded.keys]
    sent = set(shingles(keys_of(_text_in(post.snapshot.markup)), size)) - set(shingles(visible, size))
    if starts := [word for word, passage in zip(hidden, shingles(keys, size), strict=False) if passage in sent]:
        count = len({word for start in starts for word in range(start, start + size)})
        first = source.text_of(range(starts[0], min(starts[-1] + size, starts[0] + 3 * size)))
        message = f"The page hides {count} words from a stranger and sends them all the same, from {quote(first)}"
        line = source.blocks[source.block_of[starts[0]]].line_at(source.bounds[starts[0]][0])
        yield whole_post_loss(PAID_TEXT_IN_MARKUP, message, line=line)


def _text_in(markup: str) -> str:
    """The text of elements, and of the HTML and strings that scripts hold as JSON."""
    unescaped = _ESCAPE.sub(_unescape, html.unescape(_SUMMARY.sub(" ", markup)))
    return html.unescape(_TAG.sub(" ", unescaped))


def _unescape(escape: re.Match[str]) -> str:
    return chr(int(escape[1], 16)) if escape[1] else " " if escape[2] else ""


CHECK = Check(_find, (PAID_TEXT_IN_MARKUP,))
