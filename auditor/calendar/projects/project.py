"""What every generator's rules have in common."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePath
from typing import ClassVar

from auditor.calendar.patterns import matching_glob
from auditor.calendar.projects.settings import Settings, read_script, read_settings, setting, texts


@dataclass(frozen=True)
class Page:
    """A file that a generator may make a page of."""

    path: Path
    folder: Path  # The content folder that it lies in.
    front_matter: Mapping[str, str]

    @property
    def name(self) -> PurePath:
        return self.path.relative_to(self.folder)

    @property
    def sections(self) -> list[Path]:
        """Its own folder first, and the content folder last."""
        return [self.folder / parent for parent in self.name.parents]


class Project:
    """A folder with a generator's configuration. Where a setting cannot be read, the page is taken to be built."""

    generator: ClassVar[str]
    files: ClassVar[tuple[str, ...]]  # Patterns for the configuration, from the project's folder.
    builds_readmes: ClassVar[bool] = True
    has_schedule: ClassVar[bool] = False  # Without one, a date is only a label, and a future post goes out at once.

    def __init__(self, root: Path, file: Path) -> None:
        self.root, self.file = root, file

    @cached_property
    def settings(self) -> Settings:
        return read_settings(self.file)

    @cached_property
    def script(self) -> str:
        return read_script(self.file)

    def is_recognised(self) -> bool:
        """For a configuration whose name other programs use too."""
        return True

    @cached_property
    def content(self) -> list[Path]:
        """The folders that pages are made from."""
        return [self.root]

    def rules_against(self, page: Page) -> Iterator[str]:
        """Each rule by which the page is left out, in words that follow the generator's name."""
        yield from ()

    def may_leave_out(self, page: Page) -> str | None:
        """A rule that may hold or not, by something that cannot be read, such as a plugin."""
        return None

    def reads_as_source(self, page: Page) -> bool:
        """Whether its settings make a source of a kind of file that is otherwise a download, such as .txt."""
        return False

    def publishes_drafts(self) -> bool:
        return False

    def publishes_future(self) -> bool:
        return not self.has_schedule

    def previews_draft_at(self, url: str) -> bool:
        return False

    def page(self, path: Path, front_matter: Mapping[str, str]) -> Page | None:
        folders = [folder for folder in self.content if path.is_relative_to(folder)]
        return Page(path, max(folders), front_matter) if folders else None

    def why_not_built(self, path: Path, front_matter: Mapping[str, str]) -> str | None:
        page = self.page(path, front_matter)
        rule = next(self.rules_against(page), None) if page else "it lies outside the content folder"
        return f"{self.generator}: {rule}" if rule else None

    def folder_in(self, *keys: str, default: str) -> Path:
        return self.folder(next(iter(texts(setting(self.settings, *keys))), default))

    def folder(self, name: str) -> Path:
        return Path(os.path.normpath(self.root / name))

    def listed_in(self, key: str, name: PurePath, globs: Iterable[str]) -> Iterator[str]:
        if glob := matching_glob(name, globs):
            yield f"`{key}` in {self.file.name} has `{glob}`"


def underscored(parts: Iterable[str]) -> Iterator[str]:
    return (f"`{part}` starts with an underscore" for part in parts if part.startswith("_"))
