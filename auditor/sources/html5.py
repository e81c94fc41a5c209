"""Parses a source's HTML as a browser would, since authors leave out and misplace tags."""

import re

from selectolax.lexbor import LexborHTMLParser

from auditor.markup.parser import parse_html
from auditor.model.document import Document
from auditor.sources.limits import LimitError

VOID = frozenset(("area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr"))
# The parser searches the open elements at each tag. A sloppy post leaves some hundred open.
MAX_OPEN_TAGS = 5000
_ENDED_BY_SIBLING = frozenset(("p", "li", "dt", "dd", "tr", "td", "th", "option"))
# A browser copies these into every later paragraph until they are closed, so that a small file could fill the memory.
# Under another name they end with their parent.
_COPIED = frozenset("a b big code em font i nobr s small strike strong tt u".split())  # noqa: SIM905
_ALIAS = "uncopied-"
_TAG = re.compile(r"<(?P<end>/?)(?P<name>[A-Za-z][^\s/<>]*)(?: data-line=(?P<line>\d{1,9}))?")
_WHOLE_PAGE = re.compile(r"<(?:head|body)\b", re.IGNORECASE)


def parse_source_html(html: str) -> Document:
    """A fragment is all body. Left to itself, a parser would put its first elements in the head."""
    opening = "<!doctype html>" if _WHOLE_PAGE.search(html) else "<!doctype html><body data-line=1>"
    tree = LexborHTMLParser(opening + _within_limits(html))
    return parse_html((tree.html or "").replace(f"<{_ALIAS}", "<").replace(f"</{_ALIAS}", "</"))


def _within_limits(html: str) -> str:
    open_tags: list[str] = []
    line = 1

    def follow(tag: re.Match[str]) -> str:
        nonlocal line
        name, line = tag["name"].lower(), int(tag["line"] or line)
        if tag["end"]:
            while open_tags and open_tags[-1] != name and open_tags[-1] in _ENDED_BY_SIBLING:
                open_tags.pop()
            if open_tags[-1:] == [name]:
                open_tags.pop()
        elif name not in VOID and not (name in _ENDED_BY_SIBLING and open_tags[-1:] == [name]):
            if name == "tr" and open_tags[-2:] in (["tr", "td"], ["tr", "th"]):
                del open_tags[-2:]
            open_tags.append(name)
        if len(open_tags) > MAX_OPEN_TAGS:
            raise LimitError(
                line, f"it is nested more than the limit of {MAX_OPEN_TAGS} levels deep", "Close its elements"
            )
        return f"<{tag['end']}{_ALIAS}{tag[0].lstrip('</')}" if name in _COPIED else tag[0]

    return _TAG.sub(follow, html)
