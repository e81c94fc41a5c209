"""Keeping cookies and tokens out of what is reported."""

import re
from collections.abc import Iterable
from html import escape
from urllib.parse import quote, unquote

_REDACTED = "REDACTED"
_SHORTEST_SECRET = 8  # Shorter values are settings, such as "dark" or "1".
_PARAMETER = re.compile(r"(?<=[?&#;])([^=&#;]+)=([^&#]*)")
_SECRET_NAME = re.compile(r"token|key|secret|session|sid|auth|code|sig|pass|ticket|jwt|nonce|state", re.IGNORECASE)


def scrub(text: str, secrets: Iterable[str]) -> str:
    spellings = {form for each in secrets for form in (each, unquote(each), quote(each, safe=""), escape(each))}
    for secret in sorted(spellings, key=len, reverse=True):
        if len(secret) >= _SHORTEST_SECRET:
            text = text.replace(secret, _REDACTED)
    return text


def scrub_address(address: str, known: str) -> str:
    """Redirects and links add tokens to addresses. What the user wrote in `known` is theirs to show."""

    def redact(parameter: re.Match[str]) -> str:
        is_suspect = _SECRET_NAME.search(parameter[1]) or re.fullmatch(r"[\w.~-]{24,}", parameter[2])
        return f"{parameter[1]}={_REDACTED}" if is_suspect and parameter[0] not in known else parameter[0]

    return _PARAMETER.sub(redact, re.sub(r"(?<=//)[^/?#@]*@", "", address, count=1))
