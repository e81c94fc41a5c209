"""What a source format is given, and what it gives back or raises."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from auditor.generators.dialects import RuleSet, choose_rules
from auditor.generators.project import Project
from auditor.generators.registry import Projects
from auditor.generators.syntax.rules import Scope
from auditor.inputs.files import MAX_FILE_BYTES, decode
from auditor.inputs.own_files import OwnFiles
from auditor.model.document import Document

MAX_BYTES_WITH_PICTURES = 100_000_000  # The limit for a format that holds its pictures, such as a dozen photographs.


@dataclass(frozen=True, slots=True)
class ReadOptions:
    renders_markdown: bool = True  # Hacker News, for one, shows Markdown as it is typed.
    dialect: str = ""  # As the user names it.
    page_dialect: str = ""  # As the page names it.
    folder: Path | None = None  # The calendar's, which belongs to the user's project.


@dataclass(frozen=True)
class SourceFile:
    name: str  # Messages start with this.
    path: Path | None  # A post whose text is the calendar's `body` has none.
    data: bytes
    options: ReadOptions = ReadOptions()

    def text(self) -> str:
        """Decodes the file, and makes every line end a newline."""
        return decode(self.data, Path(self.name))

    @cached_property
    def project(self) -> Project | None:
        """Returns the generator's project around the file, where it is named or else where its folder really lies."""
        folders = (os.path.abspath(self.path.parent), os.path.realpath(self.path.parent)) if self.path else ()  # noqa: PTH100
        return next(filter(None, map(Projects().around, map(Path, folders))), None)

    @cached_property
    def own_files(self) -> OwnFiles:
        project = self.project
        files = OwnFiles.around(self.path, project.root if project else None, self.options.folder)
        if project and project.dialect and files.site:  # A recording needs the configuration that chose the syntax.
            files.note_configuration(project.file.relative_to(project.root))
            for path in project.configuration():
                files.own_file(files.site / os.path.relpath(path, project.root))
        return files

    def rules(self, scope: Scope) -> RuleSet:
        return self._rules(scope, self.options.page_dialect)

    def is_read_otherwise_in(self, page_dialect: str) -> bool:
        """Whether a page's dialect changes the rules. Most often the project has named the same one."""
        return self._rules(Scope.MARKDOWN, page_dialect) is not self._rules(Scope.MARKDOWN, "")

    def _rules(self, scope: Scope, page_dialect: str) -> RuleSet:
        dialect = self.project.dialect_in_use() if self.project else ""
        detected, suffix = f"{dialect if self._is_built else ''} {page_dialect}", Path(self.name).suffix.lower()
        return choose_rules(scope, named=self.options.dialect, suffix=suffix, detected=detected, nearby=dialect)

    @cached_property
    def _is_built(self) -> bool:
        return bool(self.project and self.path and self.project.page(Path(os.path.abspath(self.path)), {}))  # noqa: PTH100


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
    has_dialects: bool = False


class LimitError(ValueError):
    """The source is past one of the limits that keep reading it quick. docs/limits.md lists the main ones."""

    def __init__(self, line: int, problem: str, remedy: str) -> None:
        super().__init__(f"{line}: {problem}. {remedy}.")
