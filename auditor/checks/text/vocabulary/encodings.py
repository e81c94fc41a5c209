"""Recognises text that was read in the wrong encoding, or escaped once too often."""

import re
from functools import lru_cache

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

MISREAD = "Text is shown in the wrong encoding"
ESCAPES_SHOWN = "Escape sequences are shown"


def has_escaped_brackets(text: str, start: int, end: int) -> bool:
    """Whether a bracket with a backslash opens between two offsets. It may close later."""
    return any(_ESCAPED_BRACKETS.match(text, offset) for offset in range(start, end) if text[offset] == "\\")


def name_damage(written: str, shown: str) -> str | None:
    """Says how `shown` is a garbled form of `written`, or returns None if it is not one."""
    if not shown.isascii() and is_misread(written, shown):
        return MISREAD
    if shown.count("\ufffd") > written.count("\ufffd"):
        return "Replacement characters stand in place of text"
    has_lost_characters = any(not c.isascii() and not c.isspace() and c not in shown for c in written)
    has_lost_characters |= "'" in written and bool(re.search(r"\w\?\w", shown))  # A generator had curled it.
    if has_lost_characters and shown.count("?") > sum(map(written.count, "?？؟⁇⁈⁉❓❔")):
        return "Question marks stand in place of characters"
    if len(_ENTITY.findall(shown)) > len(_ENTITY.findall(written)):
        return "HTML entities are shown in place of characters"
    if len(_ESCAPE.findall(shown)) > len(_ESCAPE.findall(written)):
        return ESCAPES_SHOWN
    return None


def is_misread(written: str, shown: str) -> bool:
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
