"""All that a post's verdict rests on. Users keep these values, and those inside them: a new field needs a default."""

from dataclasses import dataclass, field

from auditor.model.evidence import Screenshot
from auditor.model.publication import Publication
from auditor.model.snapshot import Snapshot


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
