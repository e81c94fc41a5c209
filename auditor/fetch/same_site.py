"""Tells whether two addresses belong to one site."""

from functools import cache
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

if TYPE_CHECKING:
    from publicsuffixlist import PublicSuffixList


def is_same_site(address: str, other: str) -> bool:
    """Whether two addresses share a site. `cdn.example.co.uk` and `example.co.uk` do, and two on `github.io` do not."""
    return urlsplit(address).netloc == urlsplit(other).netloc or site_of(address) == site_of(other)


def site_of(address: str) -> str:
    """Returns the registered domain. A host with none, such as an IP address, is a site for each of its ports."""
    parts = urlsplit(address)
    host = parts.hostname or ""
    is_ip_address = ":" in host or host.rpartition(".")[2].isdecimal()
    domain: str | None = None if is_ip_address or "." not in host else _suffixes().privatesuffix(host)
    return domain or parts.netloc.lower()


@cache
def _suffixes() -> "PublicSuffixList":
    from publicsuffixlist import PublicSuffixList  # Reading the list takes a moment, and many runs never need it.

    return PublicSuffixList()
