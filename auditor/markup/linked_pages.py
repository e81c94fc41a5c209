"""Reads a page that a link leads to: its anchors, and whether it is only the site's "not found" page."""

import re
from collections.abc import Container
from dataclasses import dataclass
from urllib.parse import unquote, urlsplit

from lxml import etree

_WORD = re.compile(r"\w+")
_NEARLY_ALL = 0.8  # Of the words. Such a page may suggest other posts each time.
_WORDS_OF_A_SHELL = 10  # A page with fewer words and no heading is a stand-in, such as "Loading", or a bare error.
_WORDS_OF_AN_ERROR = frozenset(("404", "not", "no", "error"))
# Browsers know "top" and text fragments by themselves. The others are routes and commands for the page's scripts.
_NO_ANCHOR_NEEDED = re.compile(r"(?i:top)$|$|[/!?]|:~:|.*[=&]")
_PREFIX = "user-content-"
_HEADINGS = "//*[self::h1 or self::h2 or self::h3 or self::h4]"
_NAMED_HEADINGS = f"{_HEADINGS}[descendant-or-self::*[@id or @name] or parent::section[@id]]"


def needs_anchor(fragment: str) -> bool:
    return not _NO_ANCHOR_NEEDED.match(fragment)


def has_anchor(anchors: Container[str], fragment: str) -> bool:
    """Says whether a fragment leads anywhere. GitHub prefixes every id once, and its script still follows links."""
    name = unquote(fragment)
    return any(each in anchors for each in (fragment, name, _PREFIX + name.removeprefix(_PREFIX)))


def anchors_in(html: bytes) -> frozenset[str] | None:
    """Returns a page's anchors, or None if it only redirects or a script may yet give its headings their names."""
    root = etree.HTML(html + b"<p>", etree.HTMLParser(encoding="utf-8"))
    if root is None or root.xpath(f"//meta[@http-equiv='refresh'] or not({_NAMED_HEADINGS})"):
        return None
    return frozenset(name for element in root.iter("*") for name in (element.get("id"), element.get("name")) if name)


@dataclass(frozen=True)
class Outline:
    """The words that a page has before its scripts run."""

    title: frozenset[str]
    headings: frozenset[str]
    words: frozenset[str]
    is_telling: bool  # False for a sign-in page, and for a shell that scripts fill. Many pages may lie behind either.

    def is_same(self, other: "Outline", *addresses: str, by_title: bool = False) -> bool:
        """Says whether two pages differ only by repeating their addresses. `by_title` says that the title is unique."""
        echoed = _words_in(" ".join(unquote(urlsplit(each)._replace(scheme="").geturl()) for each in addresses))
        if (self.title ^ other.title) - echoed or (self.headings ^ other.headings) - echoed:
            return False
        differing = (self.words ^ other.words) - echoed
        return len(differing) <= by_title * (1 - _NEARLY_ALL) * len(self.words | other.words)


def outline_of(html: bytes) -> Outline:
    root = etree.HTML(html + b"<p>", etree.HTMLParser(encoding="utf-8", remove_comments=True))
    root = etree.Element("html") if root is None else root
    etree.strip_elements(root, "script", "style", "noscript", "template", with_tail=False)
    title, headings, words = (
        _words_in(" ".join(str(text) for each in root.iter(tag) for text in each.itertext()))
        for tag in ("title", "h1", "body")
    )
    is_shell = not headings and len(words) < _WORDS_OF_A_SHELL and _WORDS_OF_AN_ERROR.isdisjoint(title | words)
    is_passage = root.xpath("//input[@type='password'] | //meta[@http-equiv='refresh']")
    return Outline(title, headings, words, is_telling=bool(words) and not is_shell and not is_passage)


def _words_in(text: str) -> frozenset[str]:
    return frozenset(_WORD.findall(text.lower()))
