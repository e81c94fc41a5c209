"""Knows a bot challenge by its elements in a page that came without a browser, since its status may be 200."""

import re
from collections.abc import Iterable

from selectolax.lexbor import LexborHTMLParser, SelectolaxError

from auditor.platforms.definition import Marker

_MOST_WORDS = 250  # A challenge explains itself in fewer. On a page with more, the same element guards a form.


def is_challenge(html: bytes, markers: Iterable[Marker]) -> bool:
    page = LexborHTMLParser(html.decode(errors="replace"))
    if page.css_first("article") or not any(_shows(page, marker) for marker in markers):
        return False
    page.strip_tags(["script", "style"])
    return len(page.text(separator=" ").split()) <= _MOST_WORDS


def _shows(page: LexborHTMLParser, marker: Marker) -> bool:
    try:
        elements = page.css(marker.selector)
    except SelectolaxError:  # A user's selector may be one that only a browser knows.
        return False
    return any(re.search(marker.containing or "", element.text().strip()) for element in elements)
