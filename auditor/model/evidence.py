"""What an audit keeps of a post only on request: texts and pictures for the HTML report, and recordings.

Users store `RecordedPost` with all the values inside it, so a new field of any of them needs a default.
"""

from dataclasses import dataclass, field

from auditor.model.document import Location
from auditor.model.observations import Screen
from auditor.model.publication import Publication
from auditor.model.snapshot import Snapshot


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

    element: int | None = None  # The page script's number for the element that holds the place.
    text_before: str = ""  # The element's text up to the place.
    text_after: str = ""  # The rest of the block.
    marked_text: str = ""  # The start of `text_after` that is to be highlighted. With none, the place gets a line.
    starts_block: bool = False
    image: int | None = None  # The number of an image, which is marked in place of the text if it can be seen.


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
    is_for_comparison: bool = False  # It shows the place on the usual screen, where it has no fault.
    others: tuple["Screenshot", ...] = ()  # The same page on further screens. They are kept or dropped with this one.


@dataclass(frozen=True, slots=True)
class WrongPicture:
    id: str  # The finding's.
    original: bytes  # Each is a thumbnail.
    shown: bytes


@dataclass(frozen=True, slots=True)
class Extent:
    """One of the places of a finding that stands for several, as two fractions of the post's length."""

    id: str
    start: float
    end: float


@dataclass(frozen=True, slots=True)
class Evidence:
    rows: tuple[Row, ...]
    screenshot: Screenshot | None = None
    wrong_pictures: tuple[WrongPicture, ...] = ()
    extents: tuple[Extent, ...] = ()


@dataclass(frozen=True, kw_only=True)
class RecordedView:
    snapshot: Snapshot
    html: str | None = field(default=None, repr=False)  # The capture, which then stands for the snapshot's blocks.
    renders_markdown: bool = True  # These two are its platform's, which may be one of the user's own.
    unrendered: tuple[str, ...] = ()
    unverified: tuple[str, ...] = ()  # The ids of the losses that a part which did not load may hold.
    notes: tuple[str, ...] = ()
    screenshot: Screenshot | None = None


@dataclass(frozen=True, kw_only=True)
class RecordedPost:
    publication: Publication  # Its `path` starts at the root of its project, as the names of `files` do.
    files: dict[str, bytes] = field(repr=False)  # The source, and all that reading it opens.
    views: dict[str, RecordedView]  # A view that could not be read has none.
    is_preview: bool = False
