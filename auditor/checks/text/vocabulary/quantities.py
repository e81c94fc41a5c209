"""Reads the numbers of a text, with their powers, units and currencies, and its signs, however they are typeset."""

import re
import unicodedata
from collections.abc import Iterator
from enum import StrEnum
from itertools import count
from typing import NamedTuple

from auditor.checks.text.vocabulary.units import currency_meanings, unit_meanings


class Category(StrEnum):
    """The values are the words that a message uses."""

    NUMBER = "number"
    POWER = "power"
    UNIT = "unit"
    CURRENCY = "currency"
    SIGN = "sign"
    NAME = "name"
    TICK = "tick"
    RATING = "rating"


class Term(NamedTuple):
    """A piece of text that carries meaning. Two terms are the same if they share a reading."""

    category: Category
    start: int
    end: int
    readings: frozenset[str]


DASH = "[-\u2010-\u2015\N{MINUS SIGN}－]"
_RAISED, _LOWERED = "⁰¹²³⁴⁵⁶⁷⁸⁹ⁿᵏˣ", "₀-₉"
_CJK = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_SPACED_LETTER = rf"[^\W\d_{_CJK}{_RAISED}{_LOWERED}¼-¾⅐-⅞]"
_SPACE = "[ \u00a0\u2009\u200a\u202f]"
_CURRENCY_SIGNS = "$¢£¥€₩₪₴₹₺₽₿＄￥"

_TERM = re.compile(
    rf"(?P<citation>\[[\d{_RAISED}, –-]{{1,20}}\])"  # It is matched only so that its parts are not taken for terms.
    rf"|(?P<fraction>[¼-¾⅐-⅞]|[{_RAISED}]+[/⁄][{_LOWERED}]+|\d+[/⁄]\d+(?![.,/]?\d))"
    rf"|(?P<power>(?<=[\w)])(?:[⁺⁻]?[{_RAISED}]+|\^[{{(]?[-+\N{{MINUS SIGN}}]?(?:\d+|[nkx]\b)[}})^]?))"
    rf"|(?P<number>(?:(?<![\w.)\]…!?\"”’])\.(?=\d))?"
    rf"(?:\d{{1,3}}(?:(?:{_SPACE}|['’])\d{{3}}(?!\d))+|\d+)(?:[.,:．٫·]\d+)*)"
    rf"|(?P<name>(?<!{_SPACED_LETTER})(?:{_SPACED_LETTER}+\+\+|[A-Z]{{1,2}}(?:[#♯♭]|\+(?![\w+]))))"
    rf"|(?P<currency>(?:(?<![A-Z])(?:US|CA|AU|[CAR])(?=\$))?[{_CURRENCY_SIGNS}](?={_SPACE}?{DASH}?\.?\d)"
    rf"|\b[A-Z]{{3}}(?={_SPACE}?\d))"
    r"|(?P<tick>[✓✔✅☑✗✘❌❎☐])"
    r"|(?P<rating>(?:[★☆⭐✩✭✮✯]\ufe0f?)+|[●○◐◑■□▰▱♥♡]{2,}|(?P<picture>[❤\U0001f300-\U0001faff])\ufe0f?(?:(?P=picture)\ufe0f?)+)"
)
_UNIT = re.compile(
    rf"(?:{_SPACE}|-)?(?P<unit>[°º]{_SPACE}?[CF]\b|[%％‰°º℃℉{_CURRENCY_SIGNS}]|{_SPACED_LETTER}+(?:/{_SPACED_LETTER}+)?"
    rf"|[{_CJK}]{{1,5}})"
)
_TICKED = "✓✔✅☑"
# Each row counts up from its first value. Most leave out "one", which is also an article.
_COUNTING = (
    (0, 1, "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"),
    (16, 1, "sixteen seventeen eighteen nineteen"),
    (20, 10, "twenty thirty forty fifty sixty seventy eighty ninety"),
    (2, 1, "zwei drei vier fünf sechs sieben acht neun zehn"),
    (2, 1, "deux trois quatre cinq six sept huit neuf dix"),
    (2, 1, "dos tres cuatro cinco seis siete ocho nueve diez"),
    (2, 1, "два три четыре пять шесть семь восемь девять десять"),
    (2, 1, "二 三 四 五 六 七 八 九 十"),
)
_NUMBER_WORDS = {
    word: str(value) for first, step, words in _COUNTING for value, word in zip(count(first, step), words.split())
}
_NUMBER_WORD = re.compile(rf"(?<!{_SPACED_LETTER})(?:{'|'.join(_NUMBER_WORDS)})(?!{_SPACED_LETTER})", re.IGNORECASE)
_LONGEST_SYMBOL = 2  # A raised number after a longer word, unlike that of "cm³", refers to a footnote.

_LETTER = r"[^\W\d_\u0e00-\U0010ffff]"  # Scripts without spaces do not show where a word begins.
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
    f"(?P<spelled>{_SPELLED})|(?P<markup>{_MARKUP})|(?P<minus>{_MINUS})|{_IN_A_WORD}|(?P<measure>{_MEASURE})"
    f"|{_LONE_MARK}|(?P<symbol>{_SYMBOL})"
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


def find_terms(text: str) -> list[Term]:
    matches = list(_TERM.finditer(text))
    terms = [term for found in matches for term in _terms_of(found)]
    for word in _NUMBER_WORD.finditer(text):
        terms.append(Term(Category.NUMBER, *word.span(), frozenset({_NUMBER_WORDS.get(word[0].lower(), word[0])})))
        terms += _unit_after(text, word.end())
    taken = {offset for term in terms for offset in range(term.start, term.end)}
    taken.update(offset for found in matches for offset in range(*found.span()))
    signs = (sign for sign in _find_signs(text) if sign[0] not in taken)
    terms += (Term(Category.SIGN, start, end, frozenset({reading})) for start, end, reading in signs)
    return sorted(terms, key=lambda term: term.start)


def _terms_of(found: re.Match[str]) -> Iterator[Term]:
    written = unicodedata.normalize("NFKC", found[0]).replace("\N{MINUS SIGN}", "-")

    def term(category: Category, *readings: str) -> Term:
        return Term(category, *found.span(), frozenset(readings))

    match found.lastgroup:
        case "number" | "fraction":
            yield term(Category.NUMBER, *_number_readings(written))
            yield from _unit_after(found.string, found.end())
        case "power":
            before = found.string[max(found.start() - _LONGEST_SYMBOL - 1, 0) : found.start()]
            if not (len(before) > _LONGEST_SYMBOL and before.isalpha()):
                yield term(Category.POWER, written.strip("^{}()+"))
            yield from _unit_after(found.string, found.end())
        case "currency" if meanings := currency_meanings(written):
            yield term(Category.CURRENCY, *meanings)
        case "name":
            yield term(Category.NAME, written.replace("♯", "#").casefold())
        case "tick":
            yield term(Category.TICK, "✓" if written in _TICKED else "✗")
        case "rating":
            yield term(Category.RATING, written.replace("\ufe0f", "").replace("⭐", "★"))


def _number_readings(written: str) -> set[str]:
    """Languages differ on points and commas, so "1,500" may be one and a half or fifteen hundred."""
    digits = re.sub(r"\d", lambda digit: str(int(digit[0])), written)
    digits = re.sub(r"[\s'’]", "", digits).replace("⁄", "/").replace("٫", ".").replace("·", ".")
    if digits.startswith("."):
        digits = f"0{digits}"
    readings = {digits.replace(",", ".")}
    if decimal := re.fullmatch(r"(\d+)[.,](\d*?)0*", digits):
        is_version = len(decimal[2]) < len(digits) - len(decimal[1]) - 1 and decimal[2] and "." in digits
        is_thousands = re.fullmatch(r"[1-9]\d{0,2}[.,]\d\d0", digits)
        readings.add(digits if is_version or is_thousands else f"{decimal[1]}.{decimal[2]}".rstrip("."))
    grouped = re.fullmatch(r"([1-9]\d{0,2}(?:,\d\d)*([.,])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?", digits)
    # A lone point before three digits is a decimal point, unless a zero ends them: nobody writes 2.500 for 2.5.
    if grouped and not re.fullmatch(r"\d+\.\d\d[1-9]", digits):
        readings.add(re.sub(r"\D", "", grouped[1]) + (f".{grouped[3]}" if grouped[3] else ""))
    if grouped and grouped[3] and not grouped[3].strip("0"):
        readings |= _number_readings(grouped[1])
    return readings


def _unit_after(text: str, offset: int) -> Iterator[Term]:
    if not (found := _UNIT.match(text, offset)):
        return
    written, start = found["unit"], found.start("unit")
    # Chinese and Japanese put no space after a unit, and "mg/kg" begins with one.
    is_unspaced = re.match(f"[{_CJK}]", written)
    spellings = [written[:n] for n in range(len(written), 0, -1)] if is_unspaced else [written, written.split("/")[0]]
    for spelling in spellings:
        units, currencies = unit_meanings(spelling), currency_meanings(spelling)
        if units:
            yield Term(Category.UNIT, start, start + len(spelling), units)
        if currencies and not re.match(r"\d", text[found.end() : found.end() + 1]):  # In "5 $6" it is the next one's.
            yield Term(Category.CURRENCY, start, start + len(spelling), currencies)
        if units or currencies:
            yield from _unit_after(text, start + len(spelling))  # As in "5 million euros".
            return


def _find_signs(text: str) -> list[tuple[int, int, str]]:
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
    """A hyphen is punctuation in "well-known". Beside another sign, as in "--dry-run", it is part of a name."""
    for name in _NAME.finditer(text):
        if not signs.isdisjoint(range(*name.span())):
            yield from ((*found.span(), "-") for found in _HYPHEN.finditer(text, *name.span()))
