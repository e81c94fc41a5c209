"""Keys under which the different spellings of one address are the same."""

import re
from functools import lru_cache
from urllib.parse import unquote, urlsplit

_SLASHES = re.compile(r"//+")  # A base address that ends with a slash doubles it in every link.
_DEFAULT_FILE = re.compile(r"(?:/index)?\.html?$|/index\.php$")
# The names of the parameters that mailers and platforms add to count a link's clicks.
TRACKING = re.compile(r"utm_\w+|ref_src|fbclid|gclid|mc_[ce]id|igshid|_hs\w+|mkt_tok|triedRedirect")
REFERRALS = ("ref", "source", "si")  # Platforms add these too, but an author may mean a branch or an affiliate by them.


def host_key(url: str) -> str:
    """The host and port, the same with or without `www.` and in either scheme."""
    return re.sub(r"^(?:.*@)?(?:www\.)?|:(?:80|443)$", "", urlsplit(url).netloc.lower())


def path_key(url: str) -> str:
    """The path, the same for /a, /a/, /a.html and /a/index.html. The root's is empty."""
    return _DEFAULT_FILE.sub("", _SLASHES.sub("/", unquote(urlsplit(url).path))).rstrip("/")


def origin_of(url: str) -> str:
    """The scheme, host and port. It is empty for a relative address, and a page may hold any text as one."""
    return found[0].lower() if (found := re.match(r"https?://[^/?#\\]*", url, re.IGNORECASE)) else ""


def is_under(url: str, base: str) -> bool:
    """Whether an address is on the host of `base`, and at or below its path."""
    return host_key(url) == host_key(base) and f"{path_key(url)}/".startswith(f"{path_key(base)}/")


@lru_cache(maxsize=1 << 15)
def page_key(url: str) -> str:
    """The same for all spellings of one page's address."""
    query = urlsplit(url).query
    return host_key(url) + path_key(url) + (f"?{query}" if query else "")
