"""Tells whether two addresses lead to the same place."""

import posixpath
import re
import unicodedata
from collections.abc import Iterable
from urllib.parse import parse_qsl, unquote

from auditor.urls import REFERRALS, TRACKING

_PICTURE_SUFFIX = r"\.(?:avif|gif|jpe?g|png|svg|webp)"
_FILE_NAME = re.compile(rf"(?<![^/\\=?&#])([^/\\=?&#]+?)(?:-\d+x\d+)?{_PICTURE_SUFFIX}\b", re.IGNORECASE)
# The addresses through which platforms, mail filters, affiliate networks and archives pass links.
_WRAPPERS = re.compile(
    r"""(?x)(?:
        medium\.com/r | linkedin\.com/(?:redir|safety/go) | google\.com/url | youtube\.com/redirect | out\.reddit\.com
        | lm?\.(?:facebook|instagram|messenger)\.com | l\.threads\.(?:net|com) | href\.li | t\.umblr\.com | disq\.us/url
        | (?:away\.)?vk\.com/away\.php | steamcommunity\.com/linkfilter | slack-redir\.net | go\.bsky\.app/redirect
        | link\.(?:zhihu\.com|juejin\.cn|csdn\.net) | links\.jianshu\.com | \w+\.safelinks\.protection\.outlook\.com
        | go\.(?:redirectingat|skimresources)\.com | redirect\.viglink\.com | web\.archive\.org/web
    )/"""
)
_ADDRESS = re.compile(r"(?:https?:)?//(?:www\.)?(?P<host>[^/?#]*)(?P<path>[^?#]*)(?:\?(?P<query>[^#]*))?", re.I)


def is_absolute(address: str) -> bool:
    return bool(_ADDRESS.match(address))


def is_picture(address: str) -> bool:
    return bool(re.search(rf"{_PICTURE_SUFFIX}(?:[?#]|$)", address, re.IGNORECASE))


def picture_name(address: str) -> str:
    """Returns the file's name, which proxies and resizers usually keep."""
    if address.startswith("data:"):
        return ""
    address = unquote(unquote(address.strip()))
    names: list[str] = _FILE_NAME.findall(address)
    return (names[-1] if names else address).lower()


def host_of(address: str) -> str:
    return found["host"].lower() if (found := _ADDRESS.match(address)) else ""


def address_key(address: str) -> str:
    """Returns the same text for all spellings of an address, with or without tracking. It begins with the host."""
    address, _, fragment = address.partition("#")
    place, query = _normalised(f"//{address}" if address.startswith("/") and not is_absolute(address) else address)
    return f"{place}/?{[pair for pair in query if pair[0] not in REFERRALS]}#{fragment}"


def is_near(host: str, other: str) -> bool:
    """Whether two hosts are one, or one is a subdomain of the other."""
    return f".{host}".endswith(f".{other}") or f".{other}".endswith(f".{host}")


def leads_to(shown: str, wanted: str, own_hosts: Iterable[str] = ()) -> bool:
    """Whether the page's address is the source's, perhaps with tracking added or inside a trusted redirect."""
    if shown == wanted or _is_same_place(shown if is_absolute(shown) else f"//{host_of(wanted)}{shown}", wanted):
        return True  # Platforms shorten links to themselves.
    is_own = not is_absolute(shown) or any(is_near(host_of(shown), host) for host in own_hosts)
    if not is_own and not _WRAPPERS.match(f"{_normalised(shown)[0]}/"):
        return False  # A stranger's redirect may lead anywhere, whatever its query says.
    wrapped = [value for _, value in parse_qsl(shown.partition("?")[2])]
    wrapped += re.findall(r"(?<=.)https?://.*", unquote(shown))
    return any(is_absolute(inner) and _is_same_place(inner, wanted) for inner in wrapped)


def keeps_fragment(shown: str, wanted: str) -> bool:
    """Whether the page's address has the source's anchor, which a generator may have respelt or given a prefix."""
    name = letters_in(wanted.partition("#")[2].partition(":~:")[0])
    return name in letters_in(shown.partition("#")[2] or shown.partition("?")[2])


def letters_in(part: str) -> str:
    """Returns the letters and digits of a part of an address, which are all that every generator's slug keeps."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", unquote(unquote(part))))).lower()


def is_shown_in(text: str, address: str) -> bool:
    """Whether a reader could copy the whole address from the text."""
    bare = re.sub(r"^(?:https?://|mailto:)", "", unquote(address)).rstrip("/")
    text = unquote(text)
    if (start := text.find(bare)) < 0 or not ("." in bare or is_absolute(address)):
        return False
    whole = rf"(?:(?<![\w.@-])|(?<=\bwww\.)){re.escape(bare)}/*(?![\w/-]|[.?=&]\w)"
    return bool(re.compile(whole, re.ASCII).search(text, start))


def _is_same_place(shown: str, wanted: str) -> bool:
    (place, query), (wanted_place, wanted_query) = _normalised(shown), _normalised(wanted)
    added = set(REFERRALS).difference(name for name, _ in wanted_query)
    return place == wanted_place and [pair for pair in query if pair[0] not in added] == wanted_query


def _normalised(address: str) -> tuple[str, list[tuple[str, str]]]:
    if not (found := _ADDRESS.match(address)):
        return address, []
    query = parse_qsl(found["query"] or "", keep_blank_values=True)
    kept = sorted((name, value) for name, value in query if not TRACKING.fullmatch(name))
    return found["host"].lower() + posixpath.normpath(unquote(found["path"]) or "/").rstrip("/"), kept
