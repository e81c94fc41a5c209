"""Finds the user's own files around a source. A source can never make the auditor read a file outside them."""

import os
import re
from codecs import BOM_UTF8
from collections.abc import Iterable, Sequence
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import Self

from auditor.inputs.files import text_if_readable

# No project reaches above this folder. The MCP server sets it for each call, wherever that call reads a source.
CONFINED_TO: ContextVar[Path | None] = ContextVar("confined_to", default=None)
# Collects the files that are opened for a source: the real path of each, by the path that was asked for.
OPENED: ContextVar[dict[Path, Path] | None] = ContextVar("opened", default=None)
_STORAGE_STATE = re.compile(rb'\s*\{\s*"(?:cookies|origins)"\s*:\s*\[')
_BROWSER_FILES = ("Local State", "Default/Cookies", "Default/Local Storage")  # One marks a browser's own folder.


@dataclass(frozen=True)
class OwnFiles:
    """The files that a source may name: those of its repository, apart from what may hold a secret."""

    root: Path | None = None  # A post that is no file has none.
    folders: tuple[Path, ...] = ()  # From the source's own folder up to the root.
    site: Path | None = None  # The folder that holds the generator's configuration.

    @classmethod
    def around(cls, source: Path | None, site: Path | None = None, calendar_folder: Path | None = None) -> Self:
        """Finds a source's files: those of its repository or, with none, of the site's or the calendar's folder."""
        if not (folders := _folders_above(_real(source.parent)) if source else []):
            return cls()
        repository = next((folder for folder in folders if os.path.lexists(folder / ".git")), None)
        folders = folders[: folders.index(repository) + 1] if repository else folders
        site = site and _real(site)
        roots = (repository, site, calendar_folder and _real(calendar_folder), folders[0])
        depth = max(folders.index(root) for root in roots if root in folders)
        return cls(folders[depth], tuple(folders[: depth + 1]), site if site in folders else None)

    def find(self, name: str, beside: Path | None = None, folders: Sequence[str] | None = None) -> Path | None:
        """Looks beside a file, or else in `folders` under the site and under each folder above the source."""
        if not self.folders:
            return None
        bases: Iterable[Path] = [beside.parent if beside else self.folders[0]]
        if folders is not None:
            bases = (top / folder for top in filter(None, (self.site, *self.folders)) for folder in folders)
        return next(filter(None, (self.own_file(base / name.lstrip("/")) for base in bases)), None)

    def read(self, path: Path) -> str | None:
        """Returns None for what is not a text file of the project, or may hold a secret."""
        return text_if_readable(own) if (own := self.own_file(path)) else None

    def own_file(self, path: Path) -> Path | None:
        """Returns the real path of a file that may be included. Findings quote it, so it is never a secret one."""
        if not self.root or not _is_file(path):
            return None
        real = _real(path)
        if not real.is_relative_to(self.root) or self._is_hidden(real) or self._is_hidden(path):
            return None
        return None if self._is_profile(real) else _noted(path, real)

    def note_configuration(self, name: PurePath) -> None:
        """Counts the site's configuration as opened. It may be hidden, and only a link could lead elsewhere."""
        if self.site and not self.own_file(path := self.site / name) and _real(path) == path:
            _noted(path, path)

    def _names_to(self, path: Path) -> tuple[str, ...]:
        """Returns the names that lead to a path, without those of the folders that the source itself lies in."""
        path = Path(os.path.normpath(path))
        return next((path.relative_to(folder).parts for folder in self.folders if path.is_relative_to(folder)), ())

    def _is_hidden(self, path: Path) -> bool:
        return any(name.startswith(".") for name in self._names_to(path))

    def _is_profile(self, path: Path) -> bool:
        """Whether a file holds a browser's sign-in. Its content tells, since `--profiles` may name any folder."""
        folders = path.parents[: len(self._names_to(path))]
        if any(os.path.lexists(folder / name) for folder in folders for name in _BROWSER_FILES):
            return True
        if path.parent.name.lower() == "profiles" and path.suffix.lower() == ".json":
            return True
        try:
            with path.open("rb") as file:
                return bool(_STORAGE_STATE.match(file.read(256).removeprefix(BOM_UTF8)))
        except OSError:
            return False


def _noted(asked: Path, real: Path) -> Path:
    if (opened := OPENED.get()) is not None:
        opened[Path(os.path.normpath(asked))] = real
    return real


def _is_file(path: Path) -> bool:
    return os.path.isfile(path)  # noqa: PTH113 (`Path.is_file` raises for a name that is too long.)


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _folders_above(start: Path) -> list[Path]:
    """Returns a folder and those above it, up to but without the home folder, which may be a repository of dotfiles."""
    home, confined_to = _real(Path.home()), CONFINED_TO.get()
    above = (folder for folder in start.parents if not home.is_relative_to(folder))
    return [folder for folder in (start, *above) if not confined_to or folder.is_relative_to(confined_to)]
