"""A generator's project. Each generator has a subclass, and overrides what it does in its own way."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from pathlib import Path, PurePath
from typing import ClassVar, NamedTuple

from auditor.errors import InputError
from auditor.generators.settings import Settings, first_text, read_script, read_settings, texts, values_of
from auditor.inputs.globs import matching_glob
from auditor.inputs.own_files import OwnFiles
from auditor.inputs.validation import check_url

_PLACEHOLDER = re.compile(r"https?://(?:[\w-]+\.)*(?:example\.(?:com|org)|yoursite\.com)(?:/|$)")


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
        """Returns the folders above the page, from its own up to the content folder."""
        return [self.folder / parent for parent in self.name.parents]

    def inherited(self, key: str, *files: str) -> object:
        """Returns a field of its front matter, or else of the nearest folder's data. `{}` is that folder's name."""
        paths = (section / name.format(section.name) for section in self.sections for name in files)
        return self.front_matter.get(key) or next(filter(None, (read_settings(path).get(key) for path in paths)), None)


class Outputs(Enum):
    """Which outputs of a notebook's cell the page shows."""

    STORED = auto()
    NEW = auto()
    NONE = auto()


class Cell(NamedTuple):
    """What a generator shows of a notebook's code cell."""

    code: str
    outputs: Outputs = Outputs.STORED


class Project:
    """A folder with a generator's configuration. Where a setting cannot be read, the page is taken to be built."""

    generator: ClassVar[str]
    files: ClassVar[tuple[str, ...]] = ()  # Its configuration, from the project's folder. Braces hold alternatives.
    hints: ClassVar[tuple[str, ...]] = ()  # These files count only outside every other project.
    rank: ClassVar[int] = 0  # Of two generators that are configured in one folder, the lower rank wins.
    dialect: ClassVar[str] = ""
    address_key: ClassVar[str] = ""  # The setting with the site's address, as `values_of` takes it.
    path_key: ClassVar[str] = ""  # Some generators keep the address's path in a setting of its own.
    content_key: ClassVar[str] = ""  # The setting that names the folder of content.
    content_folder: ClassVar[str] = "."  # That folder, where it is not set.
    builds_readmes: ClassVar[bool] = True
    has_schedule: ClassVar[bool] = False  # Without one, a date is only a label, and a future post goes out at once.

    def __init__(self, root: Path, file: Path) -> None:
        self.root, self.file = root, file

    def configuration(self) -> list[Path]:
        """Returns the files that its settings come from. A later one overrules an earlier one."""
        return [self.file]

    @cached_property
    def settings(self) -> Settings:
        return {key: value for file in self.configuration() for key, value in read_settings(file).items()}

    @cached_property
    def script(self) -> str:
        return read_script(self.file)

    def why_shown_raw(self, markup: str) -> str | None:
        """Says in a sentence that the configuration has this syntax off, if it does."""
        return None

    def is_recognised(self) -> bool:
        """Says whether the file is this generator's, where other programs use the same name."""
        return True

    def dialect_in_use(self) -> str:
        return self.dialect

    def addresses(self) -> Iterator[tuple[str, Path]]:
        """Yields each address that is configured for the site, with its file. The one that holds comes first."""
        path = self._path_setting()
        for file in reversed(self.configuration()):
            for address in texts(list(values_of(read_settings(file), self.address_key))):
                if re.match("https?://", address) and not _PLACEHOLDER.match(address):
                    with suppress(InputError, ValueError):
                        has_path = address.rstrip("/").endswith(path.rstrip("/"))
                        yield check_url(address if has_path else address.rstrip("/") + path), file

    def base_path(self) -> str:
        """Returns the path under which the site is served, such as /blog, or nothing."""
        address = first_text(self.settings, self.address_key)
        return (self._path_setting() or "".join(address.split("//")[-1].partition("/")[1:])).rstrip("/")

    def _path_setting(self) -> str:
        path = first_text(self.settings, self.path_key).lstrip("/")
        return f"/{path}" if re.fullmatch(r"(?!null$|nil$)\w[\w./-]*", path) else ""

    def site_variables(self, own_files: OwnFiles) -> Settings | None:
        """Returns what `site` holds in a post's conditions, or None if the generator has no such conditions."""
        return None

    def reruns_notebook(self, has_outputs: Sequence[bool]) -> bool:
        """Says whether it replaces a notebook's stored outputs. `has_outputs` has one value for each code cell."""
        return False

    def markdown_cell(self, text: str, *, is_first: bool) -> str:
        """Returns what it shows of a notebook's Markdown cell. Lines keep their numbers."""
        return text

    def code_cell(self, text: str) -> Cell:
        return Cell(text)

    @cached_property
    def content(self) -> list[Path]:
        """Returns the folders that pages are made from."""
        return [self.folder(first_text(self.settings, self.content_key, self.content_folder))]

    def rules_against(self, page: Page) -> Iterator[str]:
        """Yields each rule by which the page is left out, in words that follow the generator's name."""
        yield from ()

    def possible_rule_against(self, page: Page) -> str | None:
        """Returns a rule that may hold or not, by something that cannot be read, such as a plugin."""
        return None

    def reads_as_source(self, page: Page) -> bool:
        """Says whether its settings make a source of a kind of file that is otherwise a download, such as .txt."""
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

    def folder(self, name: str) -> Path:
        return Path(os.path.normpath(self.root / name))

    def listed_in(self, key: str, name: PurePath, globs: Iterable[str]) -> Iterator[str]:
        if glob := matching_glob(name, globs):
            yield f"`{key}` in {self.file.name} has `{glob}`"


def underscored(parts: Iterable[str]) -> Iterator[str]:
    return (f"`{part}` starts with an underscore" for part in parts if part.startswith("_"))
