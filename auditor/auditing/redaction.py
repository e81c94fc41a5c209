"""Keeps cookies and tokens out of what is written. What is compared is never redacted."""

from collections.abc import Iterable
from dataclasses import fields, is_dataclass, replace
from html import escape
from itertools import groupby
from typing import Any, TypeVar
from urllib.parse import quote, unquote

from auditor.fetch.secrets import REDACTED

_SHORTEST_SECRET = 8  # Shorter values are settings, such as "dark" or "1".
# These fields hold hashes, or only our own words and the source's.
_NEVER_THE_PAGES = ("id", "message", "text_sha256")
_Value = TypeVar("_Value")


class Redactor:
    """Removes every stretch of eight characters that a secret has, since a quotation may cut a secret short."""

    def __init__(self, secrets: Iterable[str], known_text: str) -> None:
        """`known_text` is what the user wrote, which is no secret even where a cookie repeats it."""
        spellings = {form for each in secrets for form in (each, unquote(each), quote(each, safe=""), escape(each))}
        self._stretches = {stretch for spelling in spellings for stretch in _stretches(spelling)}
        if self._stretches:
            self._stretches.difference_update(_stretches(known_text))

    def redact(self, value: _Value) -> _Value:
        """A copy of a text, or of a result's dataclasses and tuples with every text in them."""
        redacted: _Value = self._redact(value) if self._stretches else value
        return redacted

    def _redact(self, value: Any) -> Any:
        if type(value) is str:  # Kinds, states and reasons are texts too, but of our own making.
            return self._redact_text(value)
        if type(value) is tuple:
            return tuple(map(self._redact, value))
        if is_dataclass(value) and not isinstance(value, type):
            names = (each.name for each in fields(value) if each.name not in _NEVER_THE_PAGES)
            return replace(value, **{name: self._redact(getattr(value, name)) for name in names})
        return value

    def _redact_text(self, text: str) -> str:
        is_secret = [False] * len(text)
        for start, stretch in enumerate(_stretches(text)):
            if stretch in self._stretches:
                is_secret[start : start + _SHORTEST_SECRET] = [True] * _SHORTEST_SECRET
        runs = groupby(zip(text, is_secret, strict=True), lambda pair: pair[1])
        return "".join(REDACTED if hides else "".join(character for character, _ in run) for hides, run in runs)


def _stretches(text: str) -> Iterable[str]:
    return (text[start : start + _SHORTEST_SECRET] for start in range(len(text) - _SHORTEST_SECRET + 1))
