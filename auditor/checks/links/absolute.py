"""Tells whether a page's link leads where a source's absolute address does, in spite of tracking and redirects."""

import re
import unicodedata
from collections.abc import Iterable
from urllib.parse import parse_qsl, unquote

from auditor.urls import REFERRALS, are_related_hosts, host_of, is_absolute, place_and_query

_MAY_START = re.compile(r"(?<![\w.@-])|(?<=\bwww\.)", re.ASCII)
_MAY_END = re.compile(r"/*(?![\w/-]|[.?=&]\w)", re.ASCII)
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


def address_key(address: str) -> str:
    """Returns the same text for all spellings of an address, with or without tracking. It begins with the host."""
    address, _, fragment = address.partition("#")
    place, query = place_and_query(f"//{address}" if address.startswith("/") and not is_absolute(address) else address)
    return f"{place}/?{[pair for pair in query if pair[0] not in REFERRALS]}#{fragment}"


def leads_to(shown: str, wanted: str, own_hosts: Iterable[str] = ()) -> bool:
    """Whether the page's address is the source's, perhaps with tracking added or inside a trusted redirect."""
    if shown == wanted or _is_same_place(shown if is_absolute(shown) else f"//{host_of(wanted)}{shown}", wanted):
        return True  # Platforms shorten links to themselves.
    is_own = not is_absolute(shown) or any(are_related_hosts(host_of(shown), host) for host in own_hosts)
    if not is_own and not _WRAPPERS.match(f"{place_and_query(shown)[0]}/"):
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
    start = text.find(bare) if "." in bare or is_absolute(address) else -1
    while start >= 0 and not (_MAY_START.match(text, start) and _MAY_END.match(text, start + len(bare))):
        start = text.find(bare, start + 1)
    return start >= 0


def _is_same_place(shown: str, wanted: str) -> bool:
    (place, query), (wanted_place, wanted_query) = place_and_query(shown), place_and_query(wanted)
    added = set(REFERRALS).difference(name for name, _ in wanted_query)
    return place == wanted_place and [pair for pair in query if pair[0] not in added] == wanted_query
