"""The places on a page that a link's fragment can lead to."""

import re
from collections.abc import Container
from urllib.parse import unquote

from lxml import etree

# Browsers know "top" and text fragments by themselves. The others are routes and commands for the page's scripts.
_NO_ANCHOR_NEEDED = re.compile(r"(?i:top)$|$|[/!?]|:~:|.*[=&]")
_PREFIX = "user-content-"
_HEADINGS = "//*[self::h1 or self::h2 or self::h3 or self::h4]"
_NAMED_HEADINGS = f"{_HEADINGS}[descendant-or-self::*[@id or @name] or parent::section[@id]]"


def needs_anchor(fragment: str) -> bool:
    return not _NO_ANCHOR_NEEDED.match(fragment)


def has_anchor(anchors: Container[str], fragment: str) -> bool:
    """GitHub prefixes every id, and its script follows the links all the same. An id with the prefix twice is lost."""
    name = unquote(fragment)
    return any(each in anchors for each in (fragment, name, _PREFIX + name.removeprefix(_PREFIX)))


def anchors_in(html: bytes) -> frozenset[str] | None:
    """None for a page that leads on to another, or whose headings have no names unless a script gives them some."""
    root = etree.HTML(html + b"<p>", etree.HTMLParser(encoding="utf-8"))
    if root is None or root.xpath(f"//meta[@http-equiv='refresh'] or not({_NAMED_HEADINGS})"):
        return None
    return frozenset(name for element in root.iter("*") for name in (element.get("id"), element.get("name")) if name)
