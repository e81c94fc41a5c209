"""When two addresses lead to the same place."""

import re
from urllib.parse import parse_qsl, unquote

_PICTURE_SUFFIX = r"\.(?:avif|gif|jpe?g|png|svg|webp)"
_FILE_NAME = re.compile(rf"([^/\\=?&#]+?)(?:-\d+x\d+)?{_PICTURE_SUFFIX}\b", re.IGNORECASE)
_TRACKING = re.compile(r"utm_\w+|ref|ref_src|source|fbclid|gclid|mc_[ce]id|igshid|si|_hs\w+|mkt_tok|triedRedirect")
_ADDRESS = re.compile(r"(?:https?:)?//(?:www\.)?(?P<host>[^/?#]*)(?P<path>[^?#]*)(?:\?(?P<query>[^#]*))?", re.I)


def is_absolute(address: str) -> bool:
    return bool(_ADDRESS.match(address))


def is_picture(address: str) -> bool:
    return bool(re.search(rf"{_PICTURE_SUFFIX}(?:[?#]|$)", address, re.IGNORECASE))


def picture_name(address: str) -> str:
    """The file's name, which proxies and resizers usually keep."""
    if address.startswith("data:"):
        return ""
    address = unquote(unquote(address[:2000]))
    names: list[str] = _FILE_NAME.findall(address)
    return (names[-1] if names else address).lower()


def host_of(address: str) -> str:
    return found["host"].lower() if (found := _ADDRESS.match(address)) else ""


def leads_to(shown: str, wanted: str) -> bool:
    """Whether the page's address is the source's, perhaps with tracking added or inside a redirect."""
    if shown == wanted:
        return True
    target = _essence(wanted)
    if not is_absolute(shown):  # Platforms shorten links to themselves.
        if _essence(f"//{host_of(wanted)}{shown}") == target:
            return True
    elif _essence(shown) == target:
        return True
    query = shown.partition("?")[2]
    wrapped = [value for _, value in parse_qsl(query)] + re.findall(r"(?<=.)https?://.*", unquote(shown))
    return any(is_absolute(inner) and _essence(inner) == target for inner in wrapped)


def is_shown_in(text: str, address: str) -> bool:
    """Whether a reader could copy the whole address from the text."""
    bare = re.sub(r"^(?:https?://|mailto:)", "", unquote(address)).rstrip("/")
    return "." in bare and bool(re.search(re.escape(bare) + r"/?(?![\w/-])", unquote(text), re.ASCII))


def _essence(address: str) -> tuple[str, str, list[tuple[str, str]]]:
    if not (found := _ADDRESS.match(address)):
        return "", address, []
    query = parse_qsl(found["query"] or "", keep_blank_values=True)
    kept = sorted((name, value) for name, value in query if not _TRACKING.fullmatch(name))
    return found["host"].lower(), unquote(found["path"]).rstrip("/"), kept
