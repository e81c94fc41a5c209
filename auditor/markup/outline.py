"""Tells whether two pages are one page under two addresses, as a site's "not found" page is."""

import re
from dataclasses import dataclass
from urllib.parse import unquote, urlsplit

from lxml import etree

_WORD = re.compile(r"\w+")
_NEARLY_ALL = 0.8  # Of the words. Such a page may suggest other posts each time.
_WORDS_OF_A_SHELL = 10  # A page with fewer words and no heading is a stand-in, such as "Loading", or a bare error.
_WORDS_OF_AN_ERROR = frozenset(("404", "not", "no", "error"))


@dataclass(frozen=True)
class Outline:
    """The words that a page has before its scripts run."""

    title: frozenset[str]
    headings: frozenset[str]
    words: frozenset[str]
    is_telling: bool  # False for a sign-in page, and for a shell that scripts fill. Many pages may lie behind either.

    def is_same(self, other: "Outline", *addresses: str, by_title: bool = False) -> bool:
        """A page may repeat the address that was asked for. `by_title` says that this title is no other page's."""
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
