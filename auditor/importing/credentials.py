"""What the environment gives to sign in to a platform's API. No message quotes it."""

import base64
import hmac
import json
import os
import re
import time
from urllib.parse import urlsplit

from auditor.errors import InputError

WORDPRESS_USER = "AUDITOR_WORDPRESS_USER"
WORDPRESS_PASSWORD = "AUDITOR_WORDPRESS_PASSWORD"
GHOST_KEY = "AUDITOR_GHOST_KEY"
_TOKEN_SECONDS = 300  # The most that Ghost allows.


def wordpress_headers(api: str) -> dict[str, str]:
    """Empty if there are no credentials."""
    user, password = _variable(WORDPRESS_USER), _variable(WORDPRESS_PASSWORD)
    if not user and not password:
        return {}
    if not user or not password:
        raise InputError(f"Only one of {WORDPRESS_USER} and {WORDPRESS_PASSWORD} is set. Set both, or neither.")
    _refuse_plain_http(api)
    return {"Authorization": f"Basic {base64.b64encode(os.fsencode(f'{user}:{password}')).decode()}"}


def ghost_headers(api: str) -> dict[str, str]:
    """Empty if there is no key. The secret itself is not sent, but a token that it signs and that soon ends."""
    if not (key := _variable(GHOST_KEY)):
        return {}
    if not (parts := re.fullmatch(r"([0-9a-f]+):((?:[0-9a-f]{2})+)", key)):
        raise InputError(f"{GHOST_KEY} is no Admin API key, which has a colon. Copy it from Settings > Integrations.")
    _refuse_plain_http(api)
    now = int(time.time())
    header = {"alg": "HS256", "typ": "JWT", "kid": parts[1]}
    claims = {"aud": "/admin/", "iat": now, "exp": now + _TOKEN_SECONDS}
    token = ".".join(_encoded(json.dumps(part).encode()) for part in (header, claims))
    signature = hmac.digest(bytes.fromhex(parts[2]), token.encode(), "sha256")
    return {"Authorization": f"Ghost {token}.{_encoded(signature)}"}


def _variable(name: str) -> str:
    return os.environ.get(name, "").strip()


def _encoded(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def _refuse_plain_http(api: str) -> None:
    parts = urlsplit(api)
    is_this_machine = re.fullmatch(r"(?:.+\.)?localhost|127(?:\.\d+){3}|::1", parts.hostname or "")
    if parts.scheme != "https" and not is_this_machine:
        raise InputError(f"{parts.hostname} is reached by plain http, which would show the credentials. Use https.")
