"""Tells whether two addresses lead to the same place."""

import posixpath
import re
from urllib.parse import parse_qsl, unquote

_PICTURE_SUFFIX = r"\.(?:avif|gif|jpe?g|png|svg|webp)"
_FILE_NAME = re.compile(rf"(?<![^/\\=?&#])([^/\\=?&#]+?)(?:-\d+x\d+)?{_PICTURE_SUFFIX}\b", re.IGNORECASE)
_TRACKING = re.compile(r"utm_\w+|ref|ref_src|source|fbclid|gclid|mc_[ce]id|igshid|si|_hs\w+|mkt_tok|triedRedirect")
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


def leads_to(shown: str, wanted: str) -> bool:
    """Whether the page's address is the source's, perhaps with tracking added or inside a redirect."""
    if shown == wanted:
        return True
    target = _normalised(wanted)
    if not is_absolute(shown):  # Platforms shorten links to themselves.
        if _normalised(f"//{host_of(wanted)}{shown}") == target:
            return True
    elif _normalised(shown) == target:
        return True
    query = shown.partition("?")[2]
    wrapped = [value for _, value in parse_qsl(query)] + re.findall(r"(?<=.)https?://.*", unquote(shown))
    return any(is_absolute(inner) and _normalised(inner) == target for inner in wrapped)


def is_shown_in(text: str, address: str) -> bool:
    """Whether a reader could copy the whole address from the text."""
    bare = re.sub(r"^(?:https?://|mailto:)", "", unquote(address)).rstrip("/")
    whole = rf"(?:(?<![\w.@-])|(?<=\bwww\.)){re.escape(bare)}/*(?![\w/-]|[.?=&]\w)"
    return ("." in bare or is_absolute(address)) and bool(re.search(whole, unquote(text), re.ASCII))


def is_renumbered(shown: str, wanted: str) -> bool:
    """Whether two addresses end alike but for a number, as `/issues/1` and `/issues/123` do."""
    shown, wanted = (re.split("[?#]", address)[0].rstrip("/") for address in (shown, wanted))
    parts = [part for part in wanted.split("/") if part.strip(".")]
    ending, shown_ending = "/".join(parts), "/".join(shown.split("/")[-len(parts) :])
    numbers, shown_numbers = ([run.lstrip("0") for run in re.findall(r"\d+", each)] for each in (ending, shown_ending))
    return numbers != shown_numbers and re.sub(r"\d+", "0", ending) == re.sub(r"\d+", "0", shown_ending)


def _normalised(address: str) -> tuple[str, str, list[tuple[str, str]]]:
    if not (found := _ADDRESS.match(address)):
        return "", address, []
    query = parse_qsl(found["query"] or "", keep_blank_values=True)
    kept = sorted((name, value) for name, value in query if not _TRACKING.fullmatch(name))
    return found["host"].lower(), posixpath.normpath(unquote(found["path"]) or "/").rstrip("/"), kept
