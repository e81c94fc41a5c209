"""A text as a list of blocks, and the places in it. A source and a page are both turned into this shape."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import Flag, StrEnum, auto

from auditor.model.syntax import Markup

BULLET = "\N{BULLET}"


@dataclass(frozen=True, slots=True, kw_only=True)
class Location:
    """A line of a text file, a line of a notebook's cell, or a paragraph under a heading. All count from 1.

    A location with no field set stands for the whole file.
    """

    line: int | None = None
    cell: int | None = None
    heading: str | None = None  # With no `paragraph`, the heading itself is meant.
    paragraph: int | None = None

    @property
    def is_line_of_file(self) -> bool:
        return self.line is not None and self.cell is None

    def __str__(self) -> str:
        parts = (
            self.cell and f"cell {self.cell}",
            self.line and f"line {self.line}",
            self.heading and f"{'under' if self.paragraph else 'heading'} “{self.heading}”",
            self.paragraph and f"paragraph {self.paragraph}",
        )
        return ", ".join(part for part in parts if part) or "the whole file"


class Role(Flag):
    """What an element says about the blocks inside it. Recordings hold these by number, so a new one goes last."""

    NONE = 0
    HEADING = auto()
    CODE = auto()
    QUOTE = auto()
    NOTE = auto()  # A footnote, which a platform may show anywhere.
    DIAGRAM = auto()  # Code that one platform draws and another prints.
    ASIDE = auto()  # Part of the post when it stands inside the body, and otherwise not.
    SURROUNDINGS = auto()  # Navigation, comments, related posts.
    BOILERPLATE = auto()  # The platform's own words, which a source copied from the page has too.
    BODY = auto()  # Matched by the platform's or the user's selector.
    TITLE = auto()
    OPTIONAL = auto()  # In a source: the generator's settings or data decide whether it is shown.
    TARGET = auto()  # Named by the address's fragment.
    WIDE = auto()  # In a source: its author has chosen to hide it on phones.


@dataclass(frozen=True, slots=True)
class Container:
    """A block-level element. `number` tells it from others that look the same."""

    number: int
    tag: str = field(compare=False)
    classes: str = field(compare=False)
    role: Role = field(compare=False)
    id: str = field(default="", compare=False)
    marker: str = field(default="", compare=False)  # A list item's number or BULLET. Empty if a style sheet draws it.
    indent: int = field(default=0, compare=False)  # Its own left margin, border and padding on a page, in pixels.
    holds_form: bool = field(default=False, compare=False)  # A field to fill in stands somewhere inside it.
    is_raw_html: bool = field(default=False, compare=False)  # Its author typed it as HTML inside Markdown.
    is_rtl: bool = field(default=False, compare=False)  # The page sets it from right to left.
    column: int | None = field(default=None, compare=False)  # A cell's, from 0. None if it spans several.

    def is_styled_like(self, other: "Container") -> bool:
        return bool(self.classes) and (self.tag, self.classes) == (other.tag, other.classes)


class SpanKind(StrEnum):
    LINK = auto()
    CODE = auto()
    OPTIONAL = auto()  # In code: an instruction that one generator takes out and another prints.
    MAYBE_TAG = auto()  # Text, unless the page shows that a generator has replaced it.
    FILLED_TAG = auto()  # In code: what the page has in place of the tag in `target`.
    # The words of the remaining kinds are not expected on the page.
    SYNTAX = auto()
    ADDRESS = auto()
    EMAIL = auto()  # Platforms mask these, so a check of its own looks for them.
    FORMULA = auto()
    EMBED = auto()
    GENERATED = auto()  # The generator may put anything here: a cell's output, or a file that could not be read.
    PLACEHOLDER = auto()  # On a page, where a frame, a script or a request would put what it brings.


_COMPARED = frozenset((SpanKind.LINK, SpanKind.CODE, SpanKind.OPTIONAL, SpanKind.MAYBE_TAG, SpanKind.FILLED_TAG))


@dataclass(frozen=True, slots=True)
class Span:
    """A stretch of a block's text. `target` is a link's address, or the name of an embed or a placeholder."""

    kind: SpanKind
    start: int
    end: int
    target: str = ""
    tag: str = ""  # The element, for an embed or a formula that is one.
    error: str = ""  # What its renderer shows in place of a formula or a diagram.
    rule: str = ""  # The dialect's rule that marked it.
    is_pending: bool = False  # Its renderer has put off drawing it.

    @property
    def is_opaque(self) -> bool:
        return self.kind not in _COMPARED


class Style(StrEnum):
    """Formatting that changes what the words mean."""

    STRUCK = auto()
    SUPERSCRIPT = auto()
    SUBSCRIPT = auto()
    TICKED = auto()  # A checkbox, which has no width in the text.
    UNTICKED = auto()


@dataclass(frozen=True, slots=True)
class StyledText:
    style: Style
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Image:
    offset: int
    address: str
    alt: str = ""
    link: str = ""
    is_ornament: bool = False  # An avatar or an icon.
    number: int = 0  # The page script's number for its element.


@dataclass(frozen=True, slots=True)
class Hint:
    """Attribute values at a place in a block. A facade or a consent placeholder names its video in these."""

    offset: int
    text: str
    is_empty: bool = False  # The element takes up no room on the page.


@dataclass(frozen=True, slots=True)
class Hidden:
    """A link, a picture, a frame or a form that a page has, and of which a reader sees no word."""

    tag: str
    address: str
    path: tuple[Container, ...]


@dataclass(frozen=True, slots=True)
class Block:
    """A paragraph, heading, cell or code block. In `text`, a newline is a break that a reader sees."""

    text: str
    role: Role = Role.NONE
    path: tuple[Container, ...] = ()
    spans: tuple[Span, ...] = ()
    images: tuple[Image, ...] = ()
    line_starts: tuple[tuple[int, int], ...] = ()  # (offset, source line); empty on a page.
    styled: tuple[StyledText, ...] = ()
    hints: tuple[Hint, ...] = ()  # With those of the textless elements just before it.
    chrome: tuple[str, ...] = field(default=(), compare=False)  # What a platform file left out, in or beside it.
    location: Location | None = None  # Set where the author sees no lines: in a notebook or a word processor.
    emphasised: tuple[tuple[int, int], ...] = field(default=(), compare=False)  # Each stretch's start and end.
    hidden: tuple[Hidden, ...] = field(default=(), compare=False)  # Those inside it, or between it and the next.

    @property
    def is_code(self) -> bool:
        return Role.CODE in self.role

    @property
    def tag(self) -> str:
        return self.path[-1].tag if self.path else ""

    def text_of(self, stretch: Span | StyledText) -> str:
        return self.text[stretch.start : stretch.end]

    def text_without(self, spans: Iterable[Span], filler: str = " ") -> str:
        """Returns the text with `filler` in place of each character of these spans, so that offsets stay the same."""
        if not (spans := list(spans)):
            return self.text
        characters = list(self.text)
        for span in spans:
            characters[span.start : span.end] = filler * len(self.text_of(span))
        return "".join(characters)

    def spans_of(self, *kinds: SpanKind) -> list[Span]:
        return [span for span in self.spans if span.kind in kinds] if self.spans else []

    def innermost(self, tag: str) -> Container | None:
        return next((container for container in reversed(self.path) if container.tag == tag), None)

    def styled_as(self, *styles: Style) -> list[StyledText]:
        return [each for each in self.styled if each.style in styles]

    def line_at(self, offset: int) -> int:
        index = bisect_right(self.line_starts, offset, key=lambda start: start[0])
        return self.line_starts[max(index - 1, 0)][1] if self.line_starts else 1

    def location_at(self, offset: int) -> Location:
        if self.location is None:
            return Location(line=self.line_at(offset))
        if self.location.line is None:
            return self.location
        return replace(self.location, line=self.location.line + self.line_at(offset) - self.line_at(-1))


@dataclass(frozen=True, slots=True)
class Comment:
    """Text of a source that is not meant for readers."""

    text: str
    line: int
    block: int  # The index of the block that it stands in or before.
    offset: int = 0  # Its place in that block's text.


@dataclass(frozen=True, slots=True)
class Metadata:
    """What a page tells browsers and search engines."""

    anchors: frozenset[str] = frozenset()  # The names that a link's fragment can lead to.
    canonicals: tuple[str, ...] = ()
    robots: tuple[str, ...] = ()  # The content of each meta tag that is addressed to search engines.
    generator: str = ""  # The programs that the page says it was made with.
    cards: tuple[str, ...] = ()  # The addresses of the pictures that are shown where the page is shared.
    dates: tuple[str, ...] = ()  # Of its first publication.
    byline_date: str = ""  # The one that a reader is shown.
    authors: tuple[str, ...] = ()
    language: str = ""
    modified: str = ""  # The time of its last edit.
    feeds: tuple[str, ...] = ()  # The addresses of the feeds that it announces.
    amp: str = ""  # The address of its AMP page.


@dataclass(frozen=True, slots=True)
class Document:
    blocks: tuple[Block, ...] = ()
    title: str = ""
    comments: tuple[Comment, ...] = ()
    metadata: Metadata = Metadata()
    markup: tuple[Markup, ...] = ()
    html: str = field(default="", compare=False, repr=False)  # The capture that a page was read from.
