"""What a source format is given, and what it gives back."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from auditor.inputs.files import MAX_FILE_BYTES, decode
from auditor.model.document import Document

MAX_BYTES_WITH_PICTURES = 100_000_000  # The limit for a format that holds its pictures, such as a dozen photographs.


@dataclass(frozen=True, slots=True)
class ReadOptions:
    renders_markdown: bool = True  # Hacker News, for one, shows Markdown as it is typed.
    dialect: str = ""  # As the user names it.
    page_dialect: str = ""  # As the page names it.
    folder: Path | None = None  # The calendar's, which belongs to the user's project.


@dataclass(frozen=True, slots=True)
class SourceFile:
    name: str  # Messages start with this.
    path: Path | None  # A post whose text is the calendar's `body` has none.
    data: bytes
    options: ReadOptions = ReadOptions()

    def text(self) -> str:
        """Decodes the file, and makes every line end a newline."""
        return decode(self.data, Path(self.name))


@dataclass(frozen=True, slots=True)
class SourceContent:
    document: Document
    text: str  # The post as it is written, without its front matter.
    front_matter: Mapping[str, str] = field(default_factory=dict)  # Keys are in lower case, and no value is empty.
    title_line: int = 1
    included: tuple[Path, ...] = ()  # The other files that the post's text comes from.


@dataclass(frozen=True, slots=True)
class SourceFormat:
    name: str
    suffixes: tuple[str, ...]
    # It raises InputError, LimitError or TooDeepError for a file that it cannot read.
    read: Callable[[SourceFile], SourceContent]
    max_bytes: int = MAX_FILE_BYTES
