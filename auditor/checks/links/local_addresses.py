"""Recognises addresses that work only on the author's own machine or network."""

import re
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

_FILE = re.compile(r"file:|[a-z]:(?:[\\/]|%5c)", re.IGNORECASE)
_DEFAULT_PORTS = {"http": 80, "https": 443}


def why_local(address: str, page_address: str) -> str | None:
    """A clause that says what is wrong with an address, or None. A preview may name its own server."""
    if _FILE.match(address):
        return "a file on the author's disk"
    host, port = _host_and_port(address)
    page_host, page_port = _host_and_port(page_address)
    if not _is_local(host) or (_is_local(page_host) and port == page_port):
        return None
    return "an address on the author's own machine or network"


def is_local(address: str) -> bool:
    return _is_local(_host_and_port(address)[0])


def _host_and_port(address: str) -> tuple[str, int | None]:
    with suppress(ValueError):  # A page may hold any text as an address.
        parts = urlsplit(address)
        return parts.hostname or "", parts.port or _DEFAULT_PORTS.get(parts.scheme)
    return "", None


def _is_local(host: str) -> bool:
    with suppress(ValueError):  # Most hosts are names.
        return ip_address(host).is_private
    return host == "localhost" or host.endswith(".localhost")
