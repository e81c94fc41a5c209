"""Takes the tokens out of an address before it is reported."""

import re

REDACTED = "REDACTED"
_PARAMETER = re.compile(r"(?<=[?&#;])([^=&#;]+)=([^&#]*)")
_SECRET_NAME = re.compile(r"token|key|secret|session|sid|auth|code|sig|pass|ticket|jwt|nonce|state", re.IGNORECASE)


def scrub_address(address: str, known: str) -> str:
    """Redirects and links add tokens to addresses. What the user wrote in `known` is theirs to show."""

    def redact(parameter: re.Match[str]) -> str:
        is_suspect = _SECRET_NAME.search(parameter[1]) or re.fullmatch(r"[\w.~-]{24,}", parameter[2])
        return f"{parameter[1]}={REDACTED}" if is_suspect and parameter[0] not in known else parameter[0]

    return _PARAMETER.sub(redact, re.sub(r"(?<=//)[^/?#@]*@", "", address, count=1))
