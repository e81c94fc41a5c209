"""A difference between a source and a page, and the policy that its kind carries."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any, Self

from auditor.model.document import Location

OFF = "off"  # In a calendar's `severity`, besides the levels.


class Severity(StrEnum):
    ERROR = auto()
    WARNING = auto()
    INFO = auto()


class Kind(str):
    """A finding's name, with its policy as attributes. It is a string because users' programs compare it with one."""

    def __new__(cls, name: str, *_: object, **__: object) -> Self:
        return super().__new__(cls, name)

    def __init__(
        self,
        name: str,
        severity: Severity,
        *,
        meaning: str,
        remedy: str,
        mended_by_waiting: bool = False,
        mended_by_republishing: bool = False,
        withholds_text: bool = False,
        includes: tuple[str, ...] = (),
        supersedes: tuple[str, ...] = (),
    ) -> None:
        self.severity = severity
        self.meaning = meaning  # For the table in the docs.
        self.remedy = remedy  # What an editor should do about it.
        self.mended_by_waiting = mended_by_waiting  # The page's own scripts may yet mend it, so it is read again.
        self.mended_by_republishing = mended_by_republishing  # `repair` runs the publisher for it.
        self.withholds_text = withholds_text  # A paywall could be the cause.
        self.includes = includes  # Findings of these kinds that overlap it say the same, and are dropped.
        self.supersedes = supersedes  # It replaces findings of these kinds inside it, and is accepted where they were.

    def varied(self, **policy: Any) -> "Kind":
        """Returns a kind with the same name and another policy, for faults that need different handling."""
        return Kind(self, **vars(self) | policy)

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: object) -> dict[str, str]:
        return {"type": "any"}


@dataclass(frozen=True, slots=True)
class Excused:
    """A difference that does not count, or a part of the source that a rule keeps out of the comparison."""

    excuse: str
    source_line: int
    text: str
    reason: str


@dataclass(frozen=True, slots=True)
class Rewrite:
    """The one change that turns the source's text into the page's. Many pages with the same one share a cause."""

    part: str  # The sort of part that it affects, such as "heading" or "inline code".
    written: str
    shown: str | None  # The page's own words. None where those are not kept.
    example: str  # The source's text around it.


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
    location: Location | None = None  # A report that an older version wrote has none.
    element: str | None = None  # The part of the source that it lies in, such as "table", unless that is a paragraph.
    in_free_part: bool = False  # It is in what a stranger gets of a restricted post, so the wall does not excuse it.
    rewrite: Rewrite | None = None
    marks: tuple[str, ...] = ()  # How `accepted.yaml` knows it: one for each occurrence that it stands for.

    @property
    def where(self) -> Location:
        """The place to show the author. `source_line` only orders the findings of a source that has no lines."""
        return self.location or Location(line=self.source_line)

    def counts_as(self, severity: Severity) -> bool:
        return self.severity is severity and not self.accepted
