"""What must never be written out: the secrets of a run, and the tokens in an address."""

import re
from collections.abc import Iterable, Iterator
from html import escape
from urllib.parse import quote, unquote

REDACTED = "REDACTED"
SHORTEST_SECRET = 8  # Shorter values are settings, such as "dark" or "1".
_PARAMETER = re.compile(r"(?<=[?&#;])([^=&#;]+)=([^&#]*)")
_SECRET_NAME = re.compile(r"token|key|secret|session|sid|auth|code|sig|pass|ticket|jwt|nonce|state", re.IGNORECASE)


class Secrets:
    """All that one run signs in with. It holds each value's stretches, in every spelling that a page may give it."""

    def __init__(self, values: Iterable[str] = ()) -> None:
        self._values: set[str] = set()
        self._stretches: set[str] = set()
        self.add(values)

    def add(self, values: Iterable[str]) -> None:
        for value in set(values) - self._values:
            self._values.add(value)
            for spelling in {value, unquote(value), quote(value, safe="", errors="replace"), escape(value)}:
                self._stretches.update(stretches_of(spelling))

    def __bool__(self) -> bool:
        return bool(self._stretches)

    def __contains__(self, stretch: str) -> bool:
        return stretch in self._stretches


def stretches_of(text: str) -> Iterator[str]:
    return (text[start : start + SHORTEST_SECRET] for start in range(len(text) - SHORTEST_SECRET + 1))


def scrub_address(address: str, known: str) -> str:
    """Redirects and links add tokens to addresses. What the user wrote in `known` is theirs to show."""

    def redact(parameter: re.Match[str]) -> str:
        is_suspect = _SECRET_NAME.search(parameter[1]) or re.fullmatch(r"[\w.~-]{24,}", parameter[2])
        return f"{parameter[1]}={REDACTED}" if is_suspect and parameter[0] not in known else parameter[0]

    return _PARAMETER.sub(redact, re.sub(r"(?<=//)[^/?#@]*@", "", address, count=1))
