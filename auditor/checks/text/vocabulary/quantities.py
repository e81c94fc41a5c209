"""Reads the terms of a text: its numbers with their powers, units and currencies, and its signs."""

import re
import unicodedata
from collections.abc import Iterator
from enum import StrEnum
from itertools import count
from typing import NamedTuple

from auditor.checks.text.vocabulary.signs import DASH, find_signs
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


_RAISED, _LOWERED = "⁰¹²³⁴⁵⁶⁷⁸⁹ⁿᵏˣ", "₀-₉"
_CJK = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_SPACED_LETTER = rf"[^\W\d_{_CJK}{_RAISED}{_LOWERED}¼-¾⅐-⅞]"
_SPACE = "[ \u00a0\u2009\u200a\u202f]"
_CURRENCY_SIGNS = "$¢£¥€₩₪₴₹₺₽₿＄￥"

_TERM = re.compile(
    r"(?! |(?<=[a-z])[a-z])"  # No term opens at a space or inside a word, so the rest is seldom tried.
    rf"(?:(?P<citation>\[[\d{_RAISED}, –-]{{1,20}}\])"  # It is matched only so that its parts are not taken for terms.
    rf"|(?P<fraction>[¼-¾⅐-⅞]|[{_RAISED}]+[/⁄][{_LOWERED}]+|\d+[/⁄]\d+(?![.,/]?\d))"
    rf"|(?P<power>(?<=[\w)])(?:[⁺⁻]?[{_RAISED}]+|\^[{{(]?[-+\N{{MINUS SIGN}}]?(?:\d+|[nkx]\b)[}})^]?))"
    rf"|(?P<number>(?:(?<![\w.)\]…!?\"”’])\.(?=\d))?"
    rf"(?:\d{{1,3}}(?:(?:{_SPACE}|['’])\d{{3}}(?!\d))+|\d+)(?:[.,:．٫·]\d+)*)"
    rf"|(?P<name>(?<!{_SPACED_LETTER})(?:{_SPACED_LETTER}+\+\+|[A-Z]{{1,2}}(?:[#♯♭]|\+(?![\w+]))))"
    rf"|(?P<currency>(?:(?<![A-Z])(?:US|CA|AU|[CAR])(?=\$))?[{_CURRENCY_SIGNS}](?={_SPACE}?{DASH}?\.?\d)"
    rf"|\b[A-Z]{{3}}(?={_SPACE}?\d))"
    r"|(?P<tick>[✓✔✅☑✗✘❌❎☐])"
    r"|(?P<rating>(?:[★☆⭐✩✭✮✯]\ufe0f?)+|[●○◐◑■□▰▱♥♡]{2,}|(?P<picture>[❤\U0001f300-\U0001faff])\ufe0f?(?:(?P=picture)\ufe0f?)+))"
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


def find_terms(text: str) -> list[Term]:
    matches = list(_TERM.finditer(text))
    terms = [term for found in matches for term in _terms_of(found)]
    for word in _NUMBER_WORD.finditer(text):
        terms.append(Term(Category.NUMBER, *word.span(), frozenset({_NUMBER_WORDS.get(word[0].lower(), word[0])})))
        terms += _unit_after(text, word.end())
    taken = {offset for term in terms for offset in range(term.start, term.end)}
    taken.update(offset for found in matches for offset in range(*found.span()))
    signs = (sign for sign in find_signs(text) if sign[0] not in taken)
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
    """Returns each value that a number may have, since "1,500" is one and a half in some languages."""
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
