"""Matches paths against the patterns of ignore files and of generators' settings."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path, PurePath

from pathspec import GitIgnoreSpec

_BRACES = re.compile(r"\{([^{}]*,[^{}]*)\}")
_MOST_ALTERNATIVES = 1000


def is_ignored(path: PurePath, lines: Iterable[str]) -> bool:
    """Whether these lines of a .gitignore name the path."""
    return _compiled(tuple(lines)).match_file(path.as_posix())


def matching_glob(path: PurePath, globs: Iterable[str]) -> str | None:
    """Returns the first glob that names the path, or a folder above it, from its start."""
    return next((glob for glob in globs if is_ignored(path, _anchored(glob))), None)


def excluding_glob(path: Path, folder: Path, globs: Iterable[str]) -> str | None:
    """Returns the first of the user's globs that names the file, from `folder` or from the root."""
    name = PurePath(os.path.relpath(path, folder))
    for glob in globs:
        lines = alternatives(re.sub(r"^\./", "/", glob))
        if is_ignored(name, lines) or (Path(glob).is_absolute() and is_ignored(path.absolute(), lines)):
            return glob
    return None


def alternatives(glob: str) -> list[str]:
    """Spells out a glob's braces, so that `*.{md,rst}` gives `*.md` and `*.rst`."""
    globs = [glob]
    while len(globs) < _MOST_ALTERNATIVES and any(map(_BRACES.search, globs)):
        globs = [spelled for each in globs for spelled in _first_braces_opened(each)]
    return globs


def _first_braces_opened(glob: str) -> list[str]:
    if not (found := _BRACES.search(glob)):
        return [glob]
    return [glob[: found.start()] + choice + glob[found.end() :] for choice in found[1].split(",")]


def _anchored(glob: str) -> list[str]:
    return [f"/{each.removeprefix('./').lstrip('/')}" for each in alternatives(glob)]


@lru_cache(maxsize=1024)
def _compiled(lines: tuple[str, ...]) -> GitIgnoreSpec:
    spec = GitIgnoreSpec([])
    for line in lines:
        with suppress(ValueError, re.error):  # Git too lets a malformed line match nothing.
            spec += GitIgnoreSpec.from_lines([line])
    return spec
