"""The kinds of markup that a page may show raw, and the names that source readers and checks agree on."""

from dataclasses import dataclass
from enum import StrEnum, auto

# The name of a generated part that holds none of the author's words, such as "Note" or "Figure 1".
LABEL = "a label"
# The rules of the spans that the checks tell apart. A variable is a tag only where the page has filled it in.
TAG, OPENING_TAG, VARIABLE, COMMIT_HASH = "tag", "opening_tag", "variable", "commit_hash"
OPTIONAL_VARIABLE = "optional_variable"  # The project's settings may give it an empty value.
UNREAD_INCLUDE = "unread_include"  # The rule of a span that stands for a file which the project does not have.
# These stand for the part of an address that a template fills in: with a place on the site, or with any at all.
ON_THE_SITE, ANYWHERE = "./", "././"


FOOTNOTE_MARK = r"\[\^([^\]\s]{1,100})\]"  # Its group is the footnote's label.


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

    syntax: Syntax | None  # None if it may as well be text, so that it is never called raw.
    text: str
    line: int
    in_code: bool = False
    rule: str = ""  # The rule that has left it out, if no span names that.
