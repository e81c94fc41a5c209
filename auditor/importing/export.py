"""What every platform's export is turned into."""

from dataclasses import dataclass, field
from datetime import datetime


@dataclass(frozen=True, kw_only=True)
class ExportedPost:
    slug: str
    title: str
    html: str  # The text as a reader should get it.
    url: str | None
    date: datetime | None
    is_restricted: bool
    is_draft: bool


@dataclass(frozen=True)
class Export:
    platform: str
    posts: list[ExportedPost]
    warnings: list[str] = field(default_factory=list)
