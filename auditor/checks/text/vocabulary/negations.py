"""Finds the words that negate a statement. docs/comparison.md lists the languages."""

import re

# A post's language is not guessed, so a word is left out if it is common in another of these with another meaning.
_WORDS = {
    "English": "not no never none nor neither nobody nothing nowhere cannot without",
    "German": "nicht nie niemals kein keine keinen keinem keiner keines nichts niemand ohne weder",
    "French": "pas jamais aucun aucune rien sans ni non",
    "Spanish": "no nunca jamás ningún ninguno ninguna nada nadie ni sin tampoco",
    "Portuguese": "não nunca jamais nenhum nenhuma nada ninguém nem sem",
    "Italian": "non nessun nessuno nessuna niente senza né",
    "Dutch": "niet geen nooit niets niemand zonder",
    "Swedish": "inte ej aldrig ingen inget inga utan",
    "Danish and Norwegian": "ikke ikkje aldrig aldri ingen intet uden uten",
    "Finnish": "ei eivät älä älkää ilman",
    "Polish": "nie nigdy bez żaden żadna żadne",
    "Czech": "ne není nikdy bez žádný žádná žádné",
    "Hungarian": "nem ne soha nincs nélkül",
    "Romanian": "nu niciodată fără",
    "Greek": "δεν μην μη όχι ποτέ χωρίς",
    "Russian": "не нет ни никогда нельзя без",
    "Ukrainian": "не ні ніколи немає без",
    "Turkish": "değil değildir yok yoktur asla",
    "Indonesian": "tidak bukan jangan belum tanpa",
    "Vietnamese": "không đừng chưa",
    "Arabic": "لا لم لن ليس ليست بدون",
    "Hebrew": "לא אין בלי ללא",
    "Hindi": "नहीं मत बिना",
    "Korean": "안 못",
}
# These stand inside words, or in scripts that have no spaces.
_FRAGMENTS = {
    "English": r"\w+n['’]t\b",
    "Chinese": "[不没沒勿无無]|未(?![来來])|非(?!常)|(?<![特区區性级級类類识識分告个個])[别別](?![人的])",
    "Japanese": "ません|ない|なかっ|なく",
    "Korean": "않|없|아니|마세요|마십시오",
    "Thai": "ไม่|อย่า(?!ง)",
}
LANGUAGES = tuple(dict.fromkeys([*_WORDS, *_FRAGMENTS]))

_LETTER = r"[\w\u0900-\u0963]"  # Hindi's vowel signs are no letters to `\w`.
_ANY_WORD = "|".join(sorted({word for words in _WORDS.values() for word in words.split()}))
_NEGATION = re.compile(
    # "No. 5" is a number.
    rf"(?<!{_LETTER})(?!no\. ?\d)(?:{_ANY_WORD})(?!{_LETTER})|\b{_FRAGMENTS['English']}|"
    + "|".join(pattern for language, pattern in _FRAGMENTS.items() if language != "English"),
    re.IGNORECASE,
)
_PREFIXES = ("un", "non", "in", "im", "il", "ir", "dis", "ne", "nie", "не")
_SHORTEST_STEM = 4  # "Into" is not the opposite of "to".


def find_negations(text: str) -> list[tuple[int, int]]:
    return [found.span() for found in _NEGATION.finditer(text)]


def count_prefixed(words: list[str], stems: list[str]) -> int:
    """Counts the words that are one of `stems` with a negating prefix, as "unsafe" is to "safe"."""
    opposites = {prefix + stem for stem in stems if len(stem) >= _SHORTEST_STEM for prefix in _PREFIXES}
    return sum(word in opposites and word not in stems for word in words)
