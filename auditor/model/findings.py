"""What a comparison can find, and how much each kind matters."""

from dataclasses import dataclass
from enum import StrEnum, auto


class Severity(StrEnum):
    ERROR = auto()
    WARNING = auto()
    INFO = auto()


class Kind(StrEnum):
    TRUNCATED = auto()
    MISSING_TEXT = auto()
    MISSING_CODE = auto()
    CODE_ALTERED = auto()
    MISSING_LINK = auto()
    MISSING_IMAGE = auto()
    DUPLICATED = auto()
    RAW_MARKUP = auto()
    TITLE_MISMATCH = auto()
    UNPUBLISHED = auto()
    TEXT_CHANGED = auto()
    LINK_CHANGED = auto()
    CODE_AS_TEXT = auto()
    CODE_SPLIT = auto()
    NOT_CHECKED = auto()

    @property
    def severity(self) -> Severity:
        if self in (Kind.CODE_SPLIT, Kind.NOT_CHECKED):
            return Severity.INFO
        if self in (Kind.TEXT_CHANGED, Kind.LINK_CHANGED, Kind.CODE_AS_TEXT):
            return Severity.WARNING
        return Severity.ERROR

    @property
    def withholds_text(self) -> bool:
        """Whether a wall could be the cause."""
        return self in (Kind.TRUNCATED, Kind.MISSING_TEXT, Kind.MISSING_CODE)


@dataclass(frozen=True, slots=True, kw_only=True)
class Finding:
    """One difference between a source and what a view showed.

    `message` quotes the source only; the page's own words are kept apart in `page_text`.
    `extent` is where in the post it lies, as two fractions of the post's length.
    """

    id: str
    kind: Kind
    severity: Severity
    accepted: bool = False
    source_line: int
    end_line: int
    extent: tuple[float, float] = (0.0, 0.0)
    message: str
    page_text: str | None = None

    def counts_as(self, severity: Severity) -> bool:
        return self.severity is severity and not self.accepted
