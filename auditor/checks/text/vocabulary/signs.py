"""Finds the signs that carry meaning in prose, such as a minus or the dot in a file's name."""

import re
import unicodedata
from collections.abc import Iterator

DASH = "[-\u2010-\u2015\N{MINUS SIGN}－]"
_LETTER = r"(?:(?=[A-\u0dff])[^\W\d_])"  # The later scripts have no spaces to show where a word begins.
_ALNUM = rf"(?:{_LETTER}|\d)"
_AMOUNT = r"[$¢£¥€₩₪₴₹₺₽₿＄￥]?\.?\d"
_HEAD = r"(?<![^\s(\[\"'“‘„«=,、，：（\u2e80-\ud7af])"  # Nothing of a word stands before this place.
_PICTURE = "[\u2300-\u23ff\u25a0-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff]"
_SPELLED = r"<?(?:-+|=+|[–—])>|<(?:-+|==+|[–—])(?!\d)|[<>!]=|\+/?[-\N{MINUS SIGN}]"  # One sign in several characters.
_MARKUP = (
    r"<<+|>>+|<3(?![\d.,%])|(?<!\w)\+\+\w[^\n]{0,200}?\+\+|\+{3,}|={2,}(?=\S)|(?<=[^\s=])={2,}|={3,}|\.{3,}"
    r"|\$\s[^$\d\n]{1,40}\$(?!\w)"  # Some Markdowns take it for a formula, in spite of the space.
)
# Punctuation counts at the head of a word, inside one, and between numbers.
_MINUS = (
    rf"(?:(?<!{_LETTER})(?<![\d⁰¹²³⁴⁵⁶⁷⁸⁹ⁿᵏˣ%°)\]/+.-])|(?<=\d[eE]))(?:--?|[–\N{{MINUS SIGN}}\u2011－])(?={_AMOUNT})"
    rf"|(?:(?<=\d)|(?<=\d\s)){DASH}+(?=\s?\d)"
)
_NO_CLOSING_DASH = r"(?![^.\n]{1,200}\w(?:--?|[–—])(?![\w-]))"
_IN_A_WORD = "|".join(
    (
        rf"{_HEAD}(?:--?|[–—])(?=[a-z]|[A-Z](?![a-z])){_NO_CLOSING_DASH}",  # --force
        rf"(?<=\w )[-–](?=[A-Z][a-z]+ [a-z/.-]){_NO_CLOSING_DASH}",  # -Recurse
        rf"(?:{_HEAD}|(?<=[/\\*~]))(?:\.\.?(?=[/\\])|[.!](?=[A-Za-z]))|(?<=\bcd )\.\.",  # ./build, .env
        r"(?<=[A-Za-z\d_])(?:[.?](?=[a-z_*]|[A-Z]{2})|::?(?=[a-z_/\\])|::(?=[A-Z])|\(\))",  # init.py, std::map, run()
        r"(?<=[a-z]):(?=\d)",  # localhost:8080
    )
)
_MEASURE = r"(?<=\d)(?:''|['\"’”])(?![^\W\d_x])"
# A mark of Markdown counts where it can open and close nothing.
_LONE_MARK = "|".join(
    (
        rf"(?<={_ALNUM})(?:_+|\*|\|)(?={_ALNUM})|(?<=\w )\|(?= \w)",  # max_length, a|b
        r"(?<!\w)__(?=[a-z]+__(?!\w))|(?<=[/\\.])__?(?=[a-z])|(?<=\w)__?(?=\.[a-z]|\(\))",  # __init__.py
        rf"{_HEAD}__?(?=[a-z])(?![^\n]{{1,300}}_(?![A-Za-z\d]))",  # _private
        rf"(?P<star>{_HEAD}\*\*?(?=[a-z]))|(?<![\w*])\*(?=\.[a-z])|(?<=/)\*(?!\*)",  # *args, *.log
        rf"(?<![\w~])~(?=/|\s?{DASH}?{_AMOUNT})|(?<=[A-Z])~(?=\d+(?![\w~]))",  # ~/notes, HEAD~1
        rf"\\+(?={_ALNUM})|(?<=\b[A-Z]:)\\|(?<=\w)\\(?=\.\w)|(?<=[^\n#])#(?=[A-Za-z\d])",  # D:\Shop, #fff
        r"(?:(?<=\d)|(?<=\d\s))[x*·](?=\s?\d)",  # 3 x 4
    )
)
_SYMBOL = rf"(?!{_PICTURE})[^\w\s\0*~^`|#\\]"  # Any other symbol counts wherever it stands.
_SIGN = re.compile(
    r"(?=[^\w\s]|[_x])"  # Every sign opens with one of these, so the rest is seldom tried.
    f"(?:(?P<spelled>{_SPELLED})|(?P<markup>{_MARKUP})|(?P<minus>{_MINUS})|{_IN_A_WORD}|(?P<measure>{_MEASURE})"
    f"|{_LONE_MARK}|(?P<symbol>{_SYMBOL}))"
)
_PUNCTUATION_THAT_IS_READ_OUT = "/&%@／＆％＠‰′″§"
_OPEN_QUOTATION = re.compile(r"(?<!\w)['\"‘“„][^'\"‘’“”]*(?:\w['’]\w[^'\"‘’“”]*)?$")
_REACH = 300  # A quotation or an emphasis spans at most this many characters.
_HYPHEN = re.compile(rf"(?<={_ALNUM})[-\u2010\u2011](?={_LETTER})")
_NAME = re.compile(r"[!-~\u2010\u2011]+")
_SAME = {
    **dict.fromkeys(("<=", "⩽"), "≤"),
    **dict.fromkeys((">=", "⩾"), "≥"),
    **dict.fromkeys(("+-", "+/-", "∓"), "±"),
    **dict.fromkeys("x*·", "×"),
    **dict.fromkeys("'’", "′"),
    **dict.fromkeys(('"', "”", "''", "′′"), "″"),
    **dict.fromkeys("⇒⟶⟹", "→"),
    **dict.fromkeys("⇐⟵⟸", "←"),
    **dict.fromkeys("⇔⟷⟺", "↔"),
    "!=": "≠",
    "~": "≈",
    "⁄": "/",
    "TM": "™",
}


def find_signs(text: str) -> list[tuple[int, int, str]]:
    """Returns where each sign starts and ends, and its reading, which is the same however it is typeset.

    Typography restyles a sentence's punctuation, and Markdown takes away the marks around words. So a sign counts
    unless it stands where one of those would: the full stop of "init.py" counts, and that of "Stop." does not.
    """
    signs = [(*found.span(), _reading(found)) for found in _SIGN.finditer(text) if _carries_meaning(found)]
    return sorted([*signs, *_hyphens_in_names(text, {start for start, _, _ in signs})]) if signs else []


def _carries_meaning(found: re.Match[str]) -> bool:
    match found.lastgroup:
        case "symbol":
            return unicodedata.category(found[0]) in ("Sm", "Sc", "So") or found[0] in _PUNCTUATION_THAT_IS_READ_OUT
        case "star":  # Some Markdowns pair it with another, whatever spaces stand beside them.
            return found.string.count("*", max(found.start() - _REACH, 0), found.end() + _REACH) == len(found[0])
        case "measure":
            return not _OPEN_QUOTATION.search(found.string, max(found.start() - _REACH, 0), found.start())
    return found.lastgroup != "markup"


def _reading(found: re.Match[str]) -> str:
    sign = unicodedata.normalize("NFKC", found[0]).replace("\N{MINUS SIGN}", "-")
    if found.lastgroup == "minus":
        return "-"
    if found.lastgroup == "spelled" and sign not in _SAME:
        return "→" if sign[0] != "<" else "↔" if sign[-1] == ">" else "←"
    return _SAME.get(sign, sign)


def _hyphens_in_names(text: str, signs: set[int]) -> Iterator[tuple[int, int, str]]:
    """Yields the hyphens that are part of a name with another sign, as in "--dry-run" and not in "well-known"."""
    for name in _NAME.finditer(text):
        if not signs.isdisjoint(range(*name.span())):
            yield from ((*found.span(), "-") for found in _HYPHEN.finditer(text, *name.span()))
