"""Removes what identifies a subscriber from a newsletter's addresses, before anything is compared or reported."""

import base64
import re
from collections.abc import Iterator
from contextlib import suppress
from urllib.parse import unquote, unquote_plus

from auditor.urls import PSEUDONYM, origin_of

_MAIL_ADDRESS = re.compile(r"(?i)(?<![\w.+-])[\w.+-]{1,64}(?:@|%40)(?!\dx\.)(?:[\w-]+\.)+[a-z]{2,}")
_PIECE = re.compile(r"[^/?&#;=]+")
_PARAMETER = re.compile(r"(?<=[?&])([^=&#?]+)=([^&#]+)")
_RUN = re.compile(r"[A-Za-z0-9]{6,}")
_UNLIKE_A_WORD = re.compile(r"\d|[a-z][A-Z]|[A-Z]{6}|\w{20}")
_MOST_WRAPPERS = 3  # The sender's counter, inside those of the mail filters on the way.


class Pseudonyms:
    """Replaces the tokens, parameters and mail addresses that are not in `known`, the text that the author wrote."""

    def __init__(self, known: str) -> None:
        self._known = unquote_plus(known).lower()
        self._numbers: dict[str, int] = {}
        self.counter_hosts: set[str] = set()  # Those of the addresses that were unwrapped.

    def is_known(self, text: str) -> bool:
        return unquote_plus(text).lower() in self._known

    def hide(self, address: str) -> str:
        if self.is_known(address):
            return address
        origin = origin_of(address)
        rest = _PARAMETER.sub(self._hidden_parameter, address[len(origin) :])
        rest = _MAIL_ADDRESS.sub(lambda found: found[0] if self.is_known(found[0]) else self._name(found[0]), rest)
        return re.sub(r"(?<=//).*@", "", origin) + _PIECE.sub(self._hidden_piece, rest)

    def restore(self, address: str) -> str:
        """Returns the real address, for a request that the user has asked for."""
        hidden = {f"{PSEUDONYM}-{number}-": value for value, number in self._numbers.items()}

        def restored(text: str, depth: int = 0) -> str:
            if depth > 2:  # A parameter may be hidden in a mail address, and that in a token.
                return text
            return re.sub(rf"{PSEUDONYM}-\d+-", lambda name: restored(hidden.get(name[0], name[0]), depth + 1), text)

        return restored(address)

    def unwrapped(self, address: str) -> str:
        """Returns where a click counter leads, if its address spells that out."""
        for _ in range(_MOST_WRAPPERS):
            if self.is_known(address.partition("?")[0]) or not (inner := list(_addresses_in(address))):
                break
            self.counter_hosts.add(origin_of(address).partition("//")[2].removeprefix("www."))
            address = max(inner, key=lambda each: self.is_known(each.partition("?")[0]))
        return address

    def _hidden_parameter(self, found: re.Match[str]) -> str:
        return found[0] if self.is_known(found[0]) else f"{found[1]}={self._name(found[2])}"

    def _hidden_piece(self, found: re.Match[str]) -> str:
        runs = (run for run in _RUN.findall(unquote(found[0])) if run != PSEUDONYM)
        is_token = any(_UNLIKE_A_WORD.search(run) and not self.is_known(run) for run in runs)
        return self._name(found[0]) if is_token else found[0]

    def _name(self, value: str) -> str:
        return f"{PSEUDONYM}-{self._numbers.setdefault(value, len(self._numbers) + 1)}-"


def _addresses_in(address: str) -> Iterator[str]:
    """Yields the addresses that stand in another's path or query, percent-encoded or in base64."""
    path, _, query = address[len(origin_of(address)) :].partition("?")
    for piece in map(unquote, (*path.split("/"), *(pair.partition("=")[2] for pair in query.split("&")))):
        if origin_of(piece):
            yield piece
        with suppress(ValueError):  # Most pieces are no base64.
            decoded = base64.urlsafe_b64decode(piece.partition(".")[0] + "==").decode()
            yield from re.findall(r'https?://[^\s"|]+', decoded.replace("\\/", "/").replace("\\u0026", "&"))
