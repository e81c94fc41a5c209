"""Checks that what a stranger is not shown was not sent to the stranger either."""

import html
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from auditor.align.post import AlignedPost
from auditor.align.words import keys_of, shingles
from auditor.checks.access.paid_media import paid_media_sent
from auditor.checks.access.paywall import find_marker, is_strangers_view_of_wall, start_of_paid_part
from auditor.checks.engine.check import Check, Loss, quote, whole_post_loss
from auditor.model.document import Role
from auditor.model.findings import Kind, Severity

PAID_TEXT_IN_MARKUP = Kind(
    "paid_text_in_markup",
    Severity.ERROR,
    meaning="Paid text or media is hidden from a stranger, but is in the page's HTML or its scripts' data. "
    "The verdict is `exposed`. It is a warning if the page declares that part to search engines as paid",
    remedy="Cut the text on the server. Anyone can read it with a reader mode or in the page's source.",
)
_DECLARED = PAID_TEXT_IN_MARKUP.varied(severity=Severity.WARNING)

_MOST_PAID_PARTS = 2000  # Of one selector. A site may mark each paragraph.
_PASSAGE_WORDS = 10  # A title or a quoted phrase is shorter.
_CHARACTERS_PER_WORD = 2  # Chinese and Japanese are compared by character.
# A summary is meant for strangers, and platforms make it from the post's first sentences.
_SUMMARY = re.compile(
    r"""<meta\b(?:[^<>"]|"[^"]{0,2000}"){0,500}>"""
    r"""|class="[^"<>]{0,200}excerpt[^<>]{0,200}>[^<]{0,600}"""  # A card of this post, or of one that opens alike.
    r"""|(?:description|excerpt|summary|subtitle|teaser|brief|truncated_body_text)\\?"\s*:\s*\\?"(?:[^"\\]|\\[^"]|\\"(?![,}])){0,2000}""",
    re.IGNORECASE,
)
_ESCAPE = re.compile(r"\\{1,8}(?:u([0-9A-Fa-f]{4})|([nrt])|(?=[\"'/]))")
_TAG = re.compile(r"</?[A-Za-z][^<>]{0,300}>")  # A longer one may hold the post in an attribute.


def _find(post: AlignedPost) -> Iterator[Loss]:
    if not post.snapshot.markup or not is_strangers_view_of_wall(post):
        return
    sent = _unescaped(post.snapshot.markup)
    losses = [*_hidden_text(post, sent), *_hidden_media(post, sent)]
    yield from [loss for loss in losses if loss.kind is PAID_TEXT_IN_MARKUP][:1] or losses[:1]


def _hidden_text(post: AlignedPost, sent: str) -> Iterator[Loss]:
    if not (words := _hidden_words_in(sent, post)):
        return
    source = post.alignment.source
    undeclared = words - _hidden_words_in(post.once(_declared_as_paid), post)
    first = min(words)
    excerpt = source.text_of(range(first, min(max(words) + 1, first + 3 * _passage_size(post))))
    message = f"The page hides {len(words)} words from a stranger, but they are in its HTML, from {quote(excerpt)}"
    line = source.line_at(source.start_of(first))
    yield _leak(message, line, excerpt, is_declared=len(undeclared) < _passage_size(post))


def _hidden_media(post: AlignedPost, sent: str) -> Iterator[Loss]:
    if not (wall := start_of_paid_part(post)) or not (media := paid_media_sent(post, wall, sent)):
        return
    declared = set(paid_media_sent(post, wall, post.once(_declared_as_paid)))
    first = next((each for each in media if each not in declared), media[0])
    message = f"The page hides the {first.noun} {quote(first.address)} from a stranger, but it is in its HTML"
    line = post.alignment.source.line_at(first.position)
    yield _leak(message, line, first.address, is_declared=first in declared)


def _leak(message: str, line: int, sent: str, *, is_declared: bool) -> Loss:
    if is_declared:
        message += ". It declares that part to search engines as paid"
    loss = whole_post_loss(_DECLARED if is_declared else PAID_TEXT_IN_MARKUP, message, line=line)
    return replace(loss, shown=f"{'declared' if is_declared else 'undeclared'} {sent}")


def _hidden_words(post: AlignedPost) -> range:
    alignment = post.alignment
    wall = marker.word if (marker := find_marker(post)) else 0
    return range(max(wall, alignment.last_found + 1), alignment.main_words)


def _passage_size(post: AlignedPost) -> int:
    keys = [post.alignment.source.keys[word] for word in _hidden_words(post)]
    is_by_character = 2 * sum(len(key) == 1 and not key.isascii() for key in keys) > len(keys)
    return _PASSAGE_WORDS * (_CHARACTERS_PER_WORD if is_by_character else 1)


def _hidden_words_in(markup: str, post: AlignedPost) -> set[int]:
    """Returns the hidden words that `markup` has. Headings alone do not count, since a folded menu has those."""
    source, hidden, size = post.alignment.source, _hidden_words(post), _passage_size(post)
    if len(hidden) < size:
        return set()
    # The free part may have the same words in a box, such as an invitation to subscribe, that the capture leaves out.
    free = [*(key for worded in post.whole_page for key in worded.keys), *source.keys[: hidden.start]]
    sent = set(shingles(keys_of(html.unescape(_TAG.sub(" ", markup))), size)) - set(shingles(free, size))
    passages = zip(hidden, shingles(source.keys[hidden.start : hidden.stop], size), strict=False)
    words = {word for start, passage in passages if passage in sent for word in range(start, start + size)}
    return set() if all(Role.HEADING in source.block_at(word).role for word in words) else words


def _declared_as_paid(post: AlignedPost) -> str:
    """Returns the markup that the page's structured data calls paid. Sites send that on purpose, to have it indexed."""
    if "isAccessibleForFree" not in post.snapshot.markup:
        return ""
    from bs4 import BeautifulSoup  # Slow to load, and few pages get here.
    from soupsieve import SelectorSyntaxError

    page = BeautifulSoup(post.snapshot.markup, "html.parser")
    items: list[dict[str, Any]] = []
    for script in page.find_all("script", type="application/ld+json"):
        with suppress(ValueError, RecursionError):
            objects: list[dict[str, Any]] = []
            json.loads(script.get_text(), object_hook=objects.append, strict=False)
            items += objects  # Only now, since search engines read nothing of a malformed script.
    paid = [item for item in items if re.search(r"(?i)false$", str(item.get("isAccessibleForFree")))]
    parts = [str(item.get("articleBody", "")) for item in paid]
    for selector in {each for item in paid for each in _listed(item.get("cssSelector"))}:
        with suppress(SelectorSyntaxError, NotImplementedError, ValueError, RecursionError):
            parts += map(str, page.select(selector, limit=_MOST_PAID_PARTS))
    return _unescaped(" ".join(parts))


def _listed(value: object) -> list[str]:
    return [each for each in (value if isinstance(value, list) else [value]) if isinstance(each, str)]


def _unescaped(markup: str) -> str:
    """Spells out the HTML and the strings that scripts hold as JSON, and leaves out the summaries."""
    return _ESCAPE.sub(_unescape, html.unescape(_SUMMARY.sub(" ", markup)))


def _unescape(escape: re.Match[str]) -> str:
    return chr(int(escape[1], 16)) if escape[1] else " " if escape[2] else ""


CHECK = Check(_find, (PAID_TEXT_IN_MARKUP,))
