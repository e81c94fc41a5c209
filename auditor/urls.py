"""Takes addresses apart, and tells whether two name the same page, host or site, however each is spelt."""

import posixpath
import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING
from urllib.parse import parse_qsl, unquote, urlsplit

if TYPE_CHECKING:
    from publicsuffixlist import PublicSuffixList

_SLASHES = re.compile(r"//+")  # A base address that ends with a slash doubles it in every link.
_DEFAULT_FILE = re.compile(r"(?:/index)?\.html?$|/index\.php$")
_PICTURE_SUFFIX = r"\.(?:avif|gif|jpe?g|png|svg|webp)"
_FILE_NAME = re.compile(rf"(?<![^/\\=?&#])([^/\\=?&#]+?)(?:-\d+x\d+)?{_PICTURE_SUFFIX}\b", re.IGNORECASE)
_ABSOLUTE = re.compile(r"(?:https?:)?//(?:www\.)?(?P<host>[^/?#]*)(?P<path>[^?#]*)(?:\?(?P<query>[^#]*))?", re.I)

# The names of the parameters that mailers and platforms add to count a link's clicks.
TRACKING = re.compile(r"utm_\w+|ref_src|fbclid|gclid|mc_[ce]id|igshid|_hs\w+|mkt_tok|triedRedirect")
PSEUDONYM = "REDACTED"  # With a number, it replaces a token that could identify a newsletter's subscriber.
REFERRALS = ("ref", "source", "si")  # Platforms add these too, but an author may mean a branch or an affiliate by them.


def without_query(address: str) -> str:
    """Returns an address without its query and its fragment."""
    return re.split("[?#]", address, maxsplit=1)[0]


def is_in_domain(host: str, domain: str) -> bool:
    """Whether a host is the domain itself or one of its subdomains."""
    return f".{host}".endswith(f".{domain}")


def is_absolute(address: str) -> bool:
    return bool(_ABSOLUTE.match(address))


def host_of(address: str) -> str:
    """Returns the host and port without `www.`. Unlike `host_key`, it takes any text that a page may hold."""
    return found["host"].lower() if (found := _ABSOLUTE.match(address)) else ""


def are_related_hosts(host: str, other: str) -> bool:
    """Whether two hosts are one, or one is a subdomain of the other."""
    return is_in_domain(host, other) or is_in_domain(other, host)


def is_picture(address: str) -> bool:
    return bool(re.search(rf"{_PICTURE_SUFFIX}(?:[?#]|$)", address, re.IGNORECASE))


def picture_name(address: str) -> str:
    """Returns the file's name, which proxies and resizers usually keep."""
    if address.startswith("data:"):
        return ""
    address = unquote(unquote(address.strip()))
    names: list[str] = _FILE_NAME.findall(address)
    return (names[-1] if names else address).lower()


def place_and_query(address: str) -> tuple[str, list[tuple[str, str]]]:
    """Returns an address's host and path as one text, and its sorted parameters without those for tracking."""
    if not (found := _ABSOLUTE.match(address)):
        return address, []
    query = parse_qsl(found["query"] or "", keep_blank_values=True)
    kept = sorted((name, value) for name, value in query if not TRACKING.fullmatch(name))
    return found["host"].lower() + posixpath.normpath(unquote(found["path"]) or "/").rstrip("/"), kept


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
    if is_ip_address or "." not in host:
        return parts.netloc.lower()
    domain: str | None = _suffixes(with_punycode="xn--" in host).privatesuffix(host)
    return domain or parts.netloc.lower()


@cache
def _suffixes(*, with_punycode: bool) -> "PublicSuffixList":
    from publicsuffixlist import PublicSuffixList  # Reading the list takes a moment, and many runs never need it.

    return PublicSuffixList(accept_encoded_idn=with_punycode)  # Encoding its names takes most of that moment.
