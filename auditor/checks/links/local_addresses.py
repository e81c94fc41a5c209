"""Recognises the addresses that work only on the author's machine, and those that do not work yet on a preview."""

import re
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from auditor.align.post import AlignedPost
from auditor.model.observations import Answer, Outcome
from auditor.urls import host_of, is_absolute

_FILE = re.compile(r"file:|[a-z]:(?:[\\/]|%5c)", re.IGNORECASE)
_DEFAULT_PORTS = {"http": 80, "https": 443}


def why_local(address: str, page_address: str) -> str | None:
    """Says why an address works only for its author, if it does. A preview may name its own server."""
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


def allowing_for_preview(answer: Answer, written: str, shown: str, post: AlignedPost) -> Answer:
    """Makes a broken address unknown if a preview takes it from the live site. `written` is its form in the source."""
    snapshot, host = post.snapshot, host_of(shown)
    is_elsewhere = host not in ("", host_of(snapshot.final_url))
    if not (post.expected.is_preview and is_elsewhere and answer.outcome is Outcome.BROKEN):
        return answer
    is_live_site = not is_absolute(written) or host in map(host_of, snapshot.document.metadata.canonicals)
    cause = "the preview takes it from the live site, which may get it with this post"
    return Answer(Outcome.UNKNOWN, cause, answer.address) if is_live_site else answer
