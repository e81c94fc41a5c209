"""The kinds of markup that a page may show raw, in place of rendering them."""

import re
from dataclasses import dataclass
from enum import StrEnum, auto

# The name of a generated part that holds none of the author's words, such as "Note" or "Figure 1".
LABEL = "a label"
# These stand for the part of an address that a template fills in: with a place on the site, or with any at all.
ON_THE_SITE, ANYWHERE = "./", "././"
_TEMPLATE_OF_THE_SITE = re.compile(
    r"[./#]|\{[{%][<%-]?\s*(?:(?:rel)?ref|link|post_url|site\.(?:base)?url)\b|.*\|\s*(?:relative_|absolute_)?url\b"
)


def stand_in_for(templated_address: str) -> str:
    return ON_THE_SITE if _TEMPLATE_OF_THE_SITE.match(templated_address) else ANYWHERE


class Syntax(StrEnum):
    """A kind of markup. The values are part of finding ids, and platform files list them under `unrendered`."""

    BOLD = auto()
    HEADING = auto()
    LINK = auto()
    FENCE = auto()
    CODE = auto()
    TABLE = auto()
    STRIKETHROUGH = auto()
    FOOTNOTE = auto()
    HTML = auto()
    SHORTCODE = auto()
    TEMPLATE = auto()
    MERGE_TAG = auto()
    ADMONITION = auto()
    TAB = auto()
    INCLUDE = auto()
    ATTRIBUTES = auto()
    DIRECTIVE = auto()


@dataclass(frozen=True, slots=True)
class Markup:
    """A piece of a source that is meant for the generator, so that no reader should see it."""

    syntax: Syntax
    text: str
    line: int
    in_code: bool = False
