"""Finds what must never be written out: the secrets of a run, and the tokens in an address."""

import re
from collections.abc import Iterable, Iterator
from html import escape
from urllib.parse import quote, quote_plus, unquote

REDACTED = "REDACTED"
SHORTEST_SECRET = 8  # Of what a browser stores. Shorter values are settings, such as "dark" or "1".
_SHORTEST_INSIDE_A_WORD = 6  # A shorter password may be a part of any word or number by chance.
_SWITCH = re.compile(r"(?i).?.?|true|false|yes|off")  # Such a value is no secret, and any page may have it.
_PARAMETER = re.compile(r"(?<=[?&#;])([^=&#;]+)=([^&#]*)")
_SECRET_NAME = re.compile(r"token|key|secret|session|sid|auth|code|sig|pass|ticket|jwt|nonce|state", re.IGNORECASE)


class Secrets:
    """A run's secrets, kept as overlapping stretches in every spelling that a page may give them."""

    def __init__(self, values: Iterable[str] = ()) -> None:
        self._values: set[str] = set()
        self._stretches: set[str] = set()
        self._short: set[str] = set()
        self.add(values)

    def add(self, values: Iterable[str]) -> None:
        for value in set(values) - self._values:
            self._values.add(value)
            for spelling in _spellings_of(value):
                self._stretches.update(stretches_of(spelling))

    def add_passwords(self, values: Iterable[str]) -> None:
        """Adds values that the user has given as secrets. Unlike a browser's values, these count even if short."""
        self.add(values := set(values))
        spellings = (each for value in values if not _SWITCH.fullmatch(value) for each in _spellings_of(value))
        self._short.update(each for each in spellings if len(each) < SHORTEST_SECRET)

    def __bool__(self) -> bool:
        return bool(self._stretches or self._short)

    def found_in(self, text: str) -> Iterator[tuple[int, str]]:
        """Yields each stretch of a secret, and each short password, with its place in the text."""
        yield from ((start, each) for start, each in enumerate(stretches_of(text)) if each in self._stretches)
        for password in self._short:
            pattern = re.escape(password)
            if len(password) < _SHORTEST_INSIDE_A_WORD:
                pattern = rf"(?:(?<![A-Za-z0-9])|(?<=%[0-9A-F]{{2}})){pattern}(?![A-Za-z0-9])"
            yield from ((found.start(), password) for found in re.finditer(pattern, text))


def _spellings_of(value: str) -> set[str]:
    quoted = (each(value, safe="", errors="replace") for each in (quote, quote_plus))
    return {value, unquote(value), escape(value), escape(value, quote=False), *quoted}


def stretches_of(text: str) -> Iterator[str]:
    return (text[start : start + SHORTEST_SECRET] for start in range(len(text) - SHORTEST_SECRET + 1))


def scrub_address(address: str, known: str) -> str:
    """Redacts the tokens in an address, except those that the user wrote in `known`."""

    def redact(parameter: re.Match[str]) -> str:
        is_suspect = _SECRET_NAME.search(parameter[1]) or re.fullmatch(r"[\w.~-]{24,}", parameter[2])
        return f"{parameter[1]}={REDACTED}" if is_suspect and parameter[0] not in known else parameter[0]

    return _PARAMETER.sub(redact, re.sub(r"(?<=//)[^/?#@]*@", "", address, count=1))
