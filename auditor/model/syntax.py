"""The kinds of markup that a page may show raw, in place of rendering them."""

from dataclasses import dataclass
from enum import StrEnum, auto

# The name of a generated part that holds none of the author's words, such as "Note" or "Figure 1".
LABEL = "a label"


class Syntax(StrEnum):
    """The values are part of finding ids, and platform files list them under `unrendered`."""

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
