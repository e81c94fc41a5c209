"""Tells whether two addresses name the same page, host or site, however each is spelt."""

import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING
from urllib.parse import unquote, urlsplit

if TYPE_CHECKING:
    from publicsuffixlist import PublicSuffixList

_SLASHES = re.compile(r"//+")  # A base address that ends with a slash doubles it in every link.
_DEFAULT_FILE = re.compile(r"(?:/index)?\.html?$|/index\.php$")
# The names of the parameters that mailers and platforms add to count a link's clicks.
TRACKING = re.compile(r"utm_\w+|ref_src|fbclid|gclid|mc_[ce]id|igshid|_hs\w+|mkt_tok|triedRedirect")
PSEUDONYM = "REDACTED"  # With a number, it replaces a token that could identify a newsletter's subscriber.
REFERRALS = ("ref", "source", "si")  # Platforms add these too, but an author may mean a branch or an affiliate by them.


@lru_cache(maxsize=1 << 15)
def host_key(url: str) -> str:
    """Returns the host and port, which are the same with or without `www.` and in either scheme."""
    return re.sub(r"^(?:.*@)?(?:www\.)?|:(?:80|443)$", "", urlsplit(url).netloc.lower())


@lru_cache(maxsize=1 << 15)
def path_key(url: str) -> str:
    """Returns the path, which is the same for /a, /a/, /a.html and /a/index.html. The root's is empty."""
    return _DEFAULT_FILE.sub("", _SLASHES.sub("/", unquote(urlsplit(url).path))).rstrip("/")


def origin_of(url: str) -> str:
    """Returns the scheme, host and port, or "" for a relative address. It never raises, whatever a page holds."""
    return found[0].lower() if (found := re.match(r"https?://[^/?#\\]*", url, re.IGNORECASE)) else ""


def on_origin(url: str, origin: str) -> str:
    """Returns the same path and query on another origin."""
    return origin + url[len(origin_of(url)) :]


def slug_of(url: str) -> str:
    return path_key(url).rpartition("/")[2]


def section_of(url: str) -> str:
    """Returns an address's folder with its numbers blanked, so /2026/07/a and /2025/01/b are in one section."""
    return re.sub(r"\d+", "0", path_key(url).rpartition("/")[0])


def is_under(url: str, base: str) -> bool:
    """Whether an address is on the host of `base`, and at or below its path."""
    return host_key(url) == host_key(base) and f"{path_key(url)}/".startswith(f"{path_key(base)}/")


@lru_cache(maxsize=1 << 15)
def page_key(url: str) -> str:
    """Returns a key that is the same for all spellings of one page's address."""
    query = urlsplit(url).query
    return host_key(url) + path_key(url) + (f"?{query}" if query else "")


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
