"""Every generator whose rules are known. A new one is a subclass of `Project` and a name here."""

import os
from fnmatch import filter as matching
from pathlib import Path

from auditor.calendar.projects.blogs import Hexo, Jekyll, Pelican, Zola
from auditor.calendar.projects.books import JupyterBook, MdBook, MkDocs, Quarto, Sphinx
from auditor.calendar.projects.hugo import Hugo
from auditor.calendar.projects.project import Project
from auditor.calendar.projects.scripted import (
    Astro,
    Docsify,
    Docusaurus,
    Eleventy,
    Gatsby,
    NextJs,
    Nuxt,
    Quartz,
    VitePress,
)
from auditor.calendar.projects.settings import first_file
from auditor.sources.project import CONFINED_TO

# Jekyll is last: others share its file's name, and GitHub leaves that file in projects of every kind.
_GENERATORS = (
    *(Zola, Hugo, MkDocs, MdBook, Quarto, Pelican, Sphinx, JupyterBook),
    *(Docusaurus, Astro, VitePress, Quartz, Eleventy, NextJs, Gatsby, Nuxt, Docsify, Hexo, Jekyll),
)


class Projects:
    """Finds the project that a folder belongs to, and reads each project once."""

    def __init__(self) -> None:
        self._by_folder: dict[Path, Project | None] = {}

    def around(self, folder: Path) -> Project | None:
        """`folder` is absolute. The search ends at the top of its repository."""
        if folder not in self._by_folder:
            is_top = folder in (folder.parent, CONFINED_TO.get()) or os.path.isdir(folder / ".git")  # noqa: PTH112
            self._by_folder[folder] = _project_at(folder) or (None if is_top else self.around(folder.parent))
        return self._by_folder[folder]


def project_of(source: Path | None) -> Project | None:
    """The project whose generator makes a page of this file."""
    if not source:
        return None
    path = Path(os.path.abspath(source))  # noqa: PTH100 - a generator sees a linked folder where the link is
    project = Projects().around(path.parent)
    return project if project and project.page(path, {}) else None


def _project_at(folder: Path) -> Project | None:
    try:
        names = [each.name for each in folder.iterdir()]
    except OSError:
        return None
    for generator in _GENERATORS:
        patterns = (each for each in generator.files if matching(names, each.partition("/")[0]))
        if (file := first_file(folder, *patterns)) and (project := generator(folder, file)).is_recognised():
            return project
    return None
