"""Finds the posts in a folder of sources."""

import os
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePath

from auditor.calendar.generators import is_project
from auditor.errors import InputError
from auditor.inputs.files import read_text
from auditor.sources.formats.registry import SUFFIXES
from auditor.sources.front_matter import split_front_matter

NO_FILES = "If you write in the editor of WordPress, Ghost or dev.to, make sources with `auditor import URL FOLDER`."
_NOT_POSTS = re.compile(
    r"\..*|~\$.*|node_modules|venv|profiles|_site|_build|_freeze|_layouts|_includes|_?partials|themes|archetypes"
    r"|robots|requirements|404"
)
# Such a file may describe the folder, or be a page of the site. It is a post only if a site shows it.
_ABOUT_THE_PROJECT = re.compile(r"readme|licen[cs]e|changelog|contributing|code_of_conduct")
# In a generator's own folder, these hold its templates and what it has built.
_GENERATOR_FOLDERS = ("public", "site", "dist", "build", "out", "output", "static", "layouts", "templates", "vendor")
_ANY_KIND_OF_FILE = (".html", ".htm", ".txt")  # In a project's own folder, such a file is a post only with a header.
_HAS_FRONT_MATTER = (".md", ".markdown", ".mdx", ".qmd", ".rmd", *_ANY_KIND_OF_FILE)


@dataclass(frozen=True)
class SourceEntry:
    source: PurePath  # From the calendar's folder.
    front_matter: dict[str, str] = field(default_factory=dict)
    is_empty: bool = False  # It has a header and no text, as the page of a section has.
    problems: tuple[str, ...] = ()

    @property
    def is_optional(self) -> bool:
        return bool(_ABOUT_THE_PROJECT.fullmatch(self.source.stem.lower()))


def sources_in(folder: Path, beside: Path, excluded: Collection[Path] = ()) -> list[SourceEntry]:
    """The posts in a folder and all below it, named from `beside`. `excluded` are folders of built pages."""
    if not folder.is_dir():
        raise InputError(f"{folder}: there is no such folder. Name the one that holds your posts.")
    is_mixed = folder.resolve() == beside.resolve() or is_project(folder)
    posts = []
    for path in _files(folder, {each.resolve() for each in excluded}):
        entry = source_entry(path, beside)
        is_projects_own = (entry.is_optional and path.parent == folder) or _is_any_kind(entry.source)
        if entry.front_matter or not (is_mixed and is_projects_own):
            posts.append(entry)
    if all(entry.is_optional for entry in posts):
        raise InputError(f"{folder}: holds no {', '.join(SUFFIXES)} posts. Name the folder that does. {NO_FILES}")
    return posts


def source_entry(path: Path, beside: Path) -> SourceEntry:
    source = PurePath(os.path.relpath(path, beside))
    if path.suffix.lower() not in _HAS_FRONT_MATTER:
        return SourceEntry(source)
    try:
        front_matter, text = split_front_matter(read_text(path))
    except InputError as error:
        return SourceEntry(source, problems=error.problems)
    return SourceEntry(source, front_matter, is_empty=bool(front_matter) and not text.strip())


def may_be_post(path: PurePath) -> bool:
    names = (*path.parent.parts, path.stem)
    return path.suffix.lower() in SUFFIXES and not any(_NOT_POSTS.fullmatch(name.lower()) for name in names)


def ids_for(sources: Iterable[PurePath], taken: Collection[str] = ()) -> dict[PurePath, str]:
    """A post's id is its file's name, or its folder's for an index.md. If that is not unique, it is its path."""
    names = {each: each.parent.name if each.stem == "index" and each.parent.name else each.stem for each in sources}
    counts = Counter([*names.values(), *taken])
    return {source: name if counts[name] == 1 else source.as_posix() for source, name in names.items()}


def _is_any_kind(source: PurePath) -> bool:
    return source.suffix.lower() in _ANY_KIND_OF_FILE


def _files(folder: Path, excluded: set[Path]) -> Iterator[Path]:
    if is_project(folder):
        excluded = excluded | {(folder / name).resolve() for name in _GENERATOR_FOLDERS}
    for parent, folders, names in os.walk(folder):
        kept = (name for name in folders if not _NOT_POSTS.fullmatch(name.lower()))
        folders[:] = sorted(name for name in kept if Path(parent, name).resolve() not in excluded)
        yield from (Path(parent, name) for name in sorted(names) if may_be_post(PurePath(name)))
