"""Finds text that the page shows in the wrong encoding, with its escapes spelled out, or with other spaces."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from auditor.align.passages import Difference, Excerpt, Passage
from auditor.align.post import AlignedPost
from auditor.checks.engine.check import Check, Loss, quote, shorten, whole_post_loss
from auditor.checks.text.words import TEXT_CHANGED
from auditor.model.document import SpanKind
from auditor.model.findings import Kind, Severity

GARBLED_TEXT = Kind(
    "garbled_text",
    Severity.ERROR,
    meaning="Text is in the wrong encoding, has U+FFFD or `?` in place of letters, or shows entities or escapes",
    remedy="Use UTF-8 in the publisher, the database and the page's `charset`, escape text once, and publish again.",
    mended_by_republishing=False,  # The same publisher would garble it in the same way.
    includes=("meaning_changed",),
    supersedes=("text_changed", "missing_text"),
)

_UNRECOGNISED = 0.5  # Below this share of its words, a post's blocks cannot be paired with the page's.
_SAMPLED_BLOCKS = 5
_SAMPLED_CHARACTERS = 40

# Text was written in the first encoding of each pair, and read in the second.
_MISREADINGS = (
    *(("utf-8", read) for read in ("cp1252", "latin-1", "cp1250", "cp1251", "mac-roman", "cp437", "cp850")),
    *(("utf-8", read) for read in ("gbk", "shift-jis", "euc-kr", "big5")),
    *((written, "cp1252") for written in ("cp1251", "koi8-r", "cp1253", "gbk", "shift-jis", "euc-kr", "big5")),
)
_TYPOGRAPHY = "‘’“”–—…\N{NO-BREAK SPACE}"  # A generator puts these in, so the source need not have them.
_SAMPLE_CHARACTERS = 4  # So many characters are enough to recognise a misreading.
_NON_ASCII = re.compile(rf"[^\x00-\x7f]{{1,{_SAMPLE_CHARACTERS}}}")
_UNPRINTED = re.compile("[\x80-\xa0\xad\ufffd]")  # These bytes of a misreading may be shown in any way, or dropped.
_CONTROL_PAIR = re.compile("[\xc2-\xf4][\x80-\x9f]")  # UTF-8 read as Latin-1 has these, and no real text does.
_IDEOGRAPH = re.compile("[\u3040-\u9fff]")

_ENTITY = re.compile(r"&(?:#\d{2,7}|#[xX][0-9A-Fa-f]{2,6}|[A-Za-z]{2,8}\d{0,2});")
_ESCAPE = re.compile(
    r"\\[uU][0-9A-Fa-f]{4}|\\x[0-9A-Fa-f]{2}|\\[nrt](?![a-z])|(?<=[.!?:,])\\n|\\[\"'*_#.!&<>$%~`+=|/-]"
    r"|(?:[%=][C-F][0-9A-F])(?:[%=][89AB][0-9A-F])+"
)
# Around a word, these brackets open no formula.
_ESCAPED_BRACKETS = re.compile(r"\\[(\[](?=[^\\^_=]{0,200}?[^\W\d_]{4})[^\\^_=]{4,400}\\[)\]]")

_MISREAD = "Text is shown in the wrong encoding"
_ESCAPES_SHOWN = "Escape sequences are shown"

# Chinese, Japanese, Korean and Thai are left out, since typesetters add and remove spaces there.
_SPACED_WORD = re.compile(r"[^\W\d_\u0e00-\U0010ffff]+")
_HEAD_OF_A_NAME = re.compile(r"(?<!\S)(?:\.\.?/|~/|--)\Z")  # As in ./build and --force.
_INDEX = re.compile(r"(?<=[A-Za-z_])\[\w+\]")  # As in a[0].


def _find(post: AlignedPost) -> Iterator[Loss]:
    yield from (loss for passage in post.passages for loss in _garbled_parts(passage))
    if len(post.alignment.partners) < _UNRECOGNISED * len(post.alignment.source):
        yield from _garbled_post(post)
    yield from _respaced_words(post)


def _garbled_parts(passage: Passage) -> list[Loss]:
    """Returns one loss for a block, or several if words were lost in another way between two garbled places."""
    losses: list[Loss] = []
    can_extend = False
    for difference in passage.differences:
        if not (damage := _damage_in(difference)):
            can_extend = can_extend and not difference.has_lost_words
        elif can_extend:
            losses[-1] = replace(losses[-1], end=difference.end)
        else:
            source, page = difference.source, difference.page
            message = f"{damage}: {quote(source.in_context)}"
            losses.append(
                Loss(GARBLED_TEXT, difference.start, difference.end, message, source.text, shorten(page.in_context))
            )
            can_extend = True
    return losses


def _damage_in(difference: Difference) -> str | None:
    source, page = difference.source, difference.page
    # A formula or an included file may bring backslashes of its own, and code has a check of its own.
    if any(
        span.kind in (SpanKind.FORMULA, SpanKind.EMBED, SpanKind.CODE, SpanKind.ADDRESS) for span in difference.spans
    ):
        return _MISREAD if _is_misread(source.text, page.text) else None
    if "\\" not in source.text and _has_escaped_brackets(page.whole, page.start, page.end):
        return _ESCAPES_SHOWN
    return _name_damage(source.text, page.text)


def _garbled_post(post: AlignedPost) -> Iterator[Loss]:
    """Yields a loss for the whole post if a wrong encoding has left no word to align, as it does outside Latin."""
    source = post.alignment.source
    lost = (block for n, block in enumerate(source.blocks) if not post.alignment.found(source.of_block(n)))
    paired = {id(passage.block) for passage in post.passages}
    samples = [block for block in lost if not block.text.isascii()][:_SAMPLED_BLOCKS]
    if post.alignment.partners and all(id(block) in paired for block in samples):
        return
    for block in samples:
        written = block.text[:_SAMPLED_CHARACTERS]
        as_question_marks = written.encode("ascii", "replace").decode()
        for shown in (each.block.text for each in post.whole_page):
            start = shown[: 3 * _SAMPLED_CHARACTERS]
            is_replaced = start.startswith(as_question_marks) or start.count("\ufffd") > len(start) / 2
            if is_replaced or (not start.isascii() and _is_misread(written, start)):
                message = f"The post is shown in the wrong encoding, as at {quote(block.text)}"
                yield whole_post_loss(GARBLED_TEXT, message, line=block.line_at(0), page_text=shown)
                return


def _has_escaped_brackets(text: str, start: int, end: int) -> bool:
    """Whether a bracket with a backslash opens between two offsets. It may close later."""
    return any(_ESCAPED_BRACKETS.match(text, offset) for offset in range(start, end) if text[offset] == "\\")


def _name_damage(written: str, shown: str) -> str | None:
    """Says how `shown` is a garbled form of `written`, or returns None if it is not one."""
    if not shown.isascii() and _is_misread(written, shown):
        return _MISREAD
    if shown.count("\ufffd") > written.count("\ufffd"):
        return "Replacement characters stand in place of text"
    has_lost_characters = any(not c.isascii() and not c.isspace() and c not in shown for c in written)
    has_lost_characters |= "'" in written and bool(re.search(r"\w\?\w", shown))  # A generator had curled it.
    if has_lost_characters and shown.count("?") > sum(map(written.count, "?？؟⁇⁈⁉❓❔")):
        return "Question marks stand in place of characters"
    if len(_ENTITY.findall(shown)) > len(_ENTITY.findall(written)):
        return "HTML entities are shown in place of characters"
    if len(_ESCAPE.findall(shown)) > len(_ESCAPE.findall(written)):
        return _ESCAPES_SHOWN
    return None


def _is_misread(written: str, shown: str) -> bool:
    printed, original = _UNPRINTED.sub("", shown), _UNPRINTED.sub("", written)
    samples = {*_NON_ASCII.findall(written), *_TYPOGRAPHY}
    forms = {form for sample in samples for form in _misreadings(sample) if form in printed and form not in original}
    # One character may be there by chance, unless it leads a pair of UTF-8's bytes or is Chinese amid Latin letters.
    is_alphabetic = not _IDEOGRAPH.search(written) and len(_IDEOGRAPH.findall(shown)) <= len(written)
    return bool(_CONTROL_PAIR.search(shown) and not _CONTROL_PAIR.search(written)) or any(
        len(form) > 1 or form in "ÂÃÅ" or (is_alphabetic and _IDEOGRAPH.match(form)) for form in forms
    )


@lru_cache(maxsize=4096)
def _misreadings(sample: str) -> frozenset[str]:
    forms = {sample.encode(written, "ignore").decode(read, "ignore") for written, read in _MISREADINGS}
    forms.add(sample.encode(errors="ignore").decode("cp1252", "ignore").encode().decode("cp1252", "ignore"))
    printed = (_UNPRINTED.sub("", form) for form in forms)
    return frozenset(form for form in printed if not form.isascii())


def _respaced_words(post: AlignedPost) -> Iterator[Loss]:
    """Yields the places where no word is lost, and yet two are joined or one is split."""
    for passage in post.passages:
        for difference in passage.differences:
            if not difference.has_lost_words and (change := _name_respacing(difference)):
                source, page_text = difference.source, shorten(difference.page.in_context)
                yield Loss(TEXT_CHANGED, difference.start, difference.end, change, source.text, page_text, instead="")


def _name_respacing(difference: Difference) -> str | None:
    source = difference.source
    if _joins_words(difference) or _joins_code(difference):
        return f"Words are run together: {quote(source.text.strip() or source.in_context)}"
    if difference.touches_link or any(span.kind is not SpanKind.MAYBE_TAG for span in difference.spans):
        return None  # A theme may put space around a link, or draw a citation's brackets.
    if _splits_name(difference):
        return f"A space was added inside a path or a flag: {quote(source.in_context)}"
    return f"The brackets of an index are lost: {quote(source.in_context)}" if _joins_index(difference) else None


def _splits_name(difference: Difference) -> bool:
    """Whether a space parts the signs that begin a path or a flag from its first word."""
    source, page = difference.source, difference.page
    has_head = source.end < len(source.whole) and _HEAD_OF_A_NAME.search(source.whole, source.start, source.end)
    return bool(has_head) and page.text == f"{source.text} "


def _joins_index(difference: Difference) -> bool:
    """Whether `a[0]` has become `a0`. A citation that became a raised number has other characters, and passes."""
    source = difference.source
    has_index = _INDEX.search(source.whole, source.start, source.end)
    return bool(has_index) and difference.page.text == source.text.replace("[", "").replace("]", "")


def _joins_words(difference: Difference) -> bool:
    """Whether the space between two words is gone. Two links do not count, since a theme may part them by margins."""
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


CHECK = Check(_find, (GARBLED_TEXT,))
