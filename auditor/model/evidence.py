"""What the HTML report shows of a view. It is gathered only on request, since it holds whole texts."""

from dataclasses import dataclass, field

from auditor.model.appearance import Screen
from auditor.model.location import Location


@dataclass(frozen=True, slots=True)
class Mark:
    """The stretch of a passage that a finding concerns. It is empty for something with no text, such as an embed."""

    start: int
    end: int
    id: str  # The finding's.


@dataclass(frozen=True, slots=True)
class ImageName:
    name: str
    id: str | None = None  # That of the finding about this image, if there is one.


@dataclass(frozen=True, slots=True)
class MarkedText:
    text: str = ""
    marks: tuple[Mark, ...] = ()
    images: tuple[ImageName, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Row:
    """A block of the source, or one line of its code, beside what the page has for it."""

    position: tuple[int, int]  # The source's block and offset. Text that only the page has takes the previous row's.
    location: Location | None = None
    source: MarkedText | None = None
    page: MarkedText
    is_code: bool = False
    is_heading: bool = False


@dataclass(frozen=True, slots=True)
class Landmark:
    """The place on a page that a screenshot should show."""

    element: int  # The page script's number for the element that holds the place.
    text_before: str  # The element's text up to the place.
    text_after: str  # The rest of the block.
    marked_text: str  # The start of `text_after` that is to be highlighted. If there is none, the place gets a line.
    starts_block: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class ScreenshotRequest:
    landmark: Landmark | None
    keeps_overlays: bool  # Where a paywall is why the text stops, it belongs in the picture.
    secret_words: tuple[str, ...]  # The page's words that hold a part of a cookie, to be blacked out.
    screen: Screen = Screen.WIDE


@dataclass(frozen=True, slots=True)
class Screenshot:
    jpeg: bytes
    is_aimed: bool  # If the place could not be found, the picture shows the top of the page.
    id: str | None = None  # That of the finding that it is aimed at.
    # The page's words that were not blacked out. They serve redaction, and are never stored.
    legible_words: frozenset[str] = field(default=frozenset(), repr=False, compare=False)


@dataclass(frozen=True, slots=True)
class WrongPicture:
    id: str  # The finding's.
    original: bytes  # Each is a thumbnail.
    shown: bytes


@dataclass(frozen=True, slots=True)
class Evidence:
    rows: tuple[Row, ...]
    screenshot: Screenshot | None = None
    wrong_pictures: tuple[WrongPicture, ...] = ()
