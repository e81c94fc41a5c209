"""Finds every generator in this package, and the project that a folder belongs to."""

import os
import re
from importlib import import_module
from pathlib import Path, PurePath
from pkgutil import walk_packages
from typing import TypeVar

from auditor import generators
from auditor.generators.project import Project
from auditor.inputs.globs import alternatives
from auditor.inputs.own_files import CONFINED_TO

_Kind = TypeVar("_Kind")
# Several generators share these names. They mean the same in any folder, with or without a configuration.
BUILD_FOLDERS = ("_site", "_build", "_freeze", "_sources")
TEMPLATE_FOLDERS = ("_layouts", "_includes", "_partials", "partials")
DRAFTS_FOLDER = "_drafts"
STATIC_FOLDERS = ("static", "", "assets", "public")  # Hugo builds into `public`, so that comes last.
# Beside a generator's configuration, these hold its templates and what it has built. Anywhere else they hold posts.
GENERATOR_FOLDERS = frozenset(
    "themes archetypes layouts templates static vendor public site dist build out output".split()  # noqa: SIM905
)
# Besides its configuration, these decide how a generator renders every post.
_THEME = re.compile(
    r"(?:src/)?(?:_?(?:themes?|layouts|includes|sass|plugins|templates|extensions|components)|overrides|config"
    r"|\.vitepress|_?data|i18n)(?:/.*)?|.*\.(?:s?css|sass|less|styl)"
    r"|Gemfile(?:\.lock)?|go\.(?:mod|sum)|package(?:-lock)?\.json|yarn\.lock|pnpm-lock\.yaml|requirements\.txt"
)
# A theme may keep its scripts and templates anywhere, so only those that plainly serve something else are left out.
_SCRIPT_OR_TEMPLATE = re.compile(r"\.(?:[cm]?[jt]sx?|vue|svelte|astro|njk|liquid|hbs|ejs|pug|j2|jinja2?|tmpl)$")
_NOT_THE_THEMES = frozenset({".github", "test", "tests", "examples", "snippets"})
_MODULES = [
    import_module(each.name)
    for each in walk_packages(generators.__path__, f"{generators.__name__}.")
    if each.name not in (__name__, f"{generators.__name__}.dialects")
]


def defined(kind: type[_Kind]) -> list[_Kind]:
    """Returns all values of this kind in the package's modules, so that a new generator needs no entry in a list."""
    return list(
        {id(each): each for module in _MODULES for each in vars(module).values() if isinstance(each, kind)}.values()
    )


GENERATORS = sorted(
    (each for each in defined(type) if issubclass(each, Project) and (each.files or each.hints)),
    key=lambda each: each.rank,
)
_FILES = [(each, name) for each in GENERATORS for pattern in each.files for name in alternatives(pattern)]
_HINTS = [(each, name) for each in GENERATORS for name in each.hints]


class Projects:
    """Finds the project that a folder belongs to, and reads each project once."""

    def __init__(self) -> None:
        self._by_folder: dict[Path, Project | None] = {}

    def around(self, folder: Path) -> Project | None:
        """Returns the nearest project at or above this absolute folder, up to the top of its repository."""
        if folder not in self._by_folder:
            is_top = folder in (folder.parent, CONFINED_TO.get()) or os.path.isdir(folder / ".git")  # noqa: PTH112
            configured = _project_at(folder, _FILES) or (None if is_top else self.around(folder.parent))
            self._by_folder[folder] = configured or _project_at(folder, _HINTS)
        return self._by_folder[folder]


def project_of(source: Path | None) -> Project | None:
    """Returns the project in whose content this file lies."""
    if not source:
        return None
    path = Path(os.path.abspath(source))  # noqa: PTH100 - a generator sees a linked folder where the link is
    project = Projects().around(path.parent)
    return project if project and project.page(path, {}) else None


def is_project(folder: Path) -> bool:
    return _project_at(folder, _FILES) is not None


def configured_site(posts: Path) -> tuple[str, Path] | None:
    """Returns the address of the site that a folder of posts belongs to, and the file that gives it."""
    project = Projects().around(posts.resolve())
    return next(project.addresses(), None) if project else None


def shapes_every_page(path: PurePath) -> bool:
    """Says whether a file, named from its project's folder, is part of the configuration or the theme."""
    is_configuration = any(path.as_posix() == name for _, name in _FILES)
    is_script = bool(_SCRIPT_OR_TEMPLATE.search(path.name)) and _NOT_THE_THEMES.isdisjoint(path.parts)
    return is_configuration or is_script or bool(_THEME.fullmatch(path.as_posix()))


def _project_at(folder: Path, files: list[tuple[type[Project], str]]) -> Project | None:
    # The folder is not listed, since it may hold thousands of posts, and each of them asks.
    found = (each(folder, folder / name) for each, name in files if os.path.isfile(f"{folder}/{name}"))  # noqa: PTH113
    return next((project for project in found if project.is_recognised()), None)
