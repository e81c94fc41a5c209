"""Defines a `Calendar`, which holds the posts of a run, and loads one from a file."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from auditor.calendar.format import Fields, SiteName
from auditor.calendar.options import ReadingOptions
from auditor.calendar.sheets import csv, ods, xlsx
from auditor.calendar.validate import validate
from auditor.errors import InputError
from auditor.inputs.files import decode, read_bytes
from auditor.inputs.globs import excluding_glob
from auditor.inputs.tree import Tree
from auditor.inputs.yaml_file import read_yaml
from auditor.model.publication import Publication
from auditor.model.results import Skipped
from auditor.model.settings import SiteBrowsers
from auditor.platform_files import Platforms, load_platforms
from auditor.sources.posts import SourceRecord

_SPREADSHEETS = {".csv": csv.read, ".tsv": csv.read, ".xlsx": xlsx.read, ".xlsm": xlsx.read, ".ods": ods.read}
_UNREADABLE = (".xls", ".xlsb", ".numbers", ".gsheet", ".fods")


@dataclass(frozen=True)
class Calendar:
    folder: Path
    platforms: Platforms
    publications: tuple[Publication, ...]
    skipped: tuple[Skipped, ...] = ()
    path: Path | None = None
    options: ReadingOptions = field(default_factory=ReadingOptions)
    notes: tuple[str, ...] = ()  # How the file was understood, such as which columns were taken.
    warnings: tuple[str, ...] = ()
    sources: tuple[Path, ...] = ()
    sites: tuple[SiteName, ...] = ()
    defaults: Fields = field(default_factory=dict)
    waiting: tuple[Publication, ...] = ()  # The skipped posts that have a text, and so could be looked for.
    records: Mapping[str, SourceRecord] = field(
        default_factory=dict
    )  # Of the posts that were found in `sources`, by id.
    exclude: tuple[str, ...] = ()  # The calendar's own globs, from its folder.
    severity: tuple[tuple[str, str], ...] = ()
    browsers: SiteBrowsers = ()
    has_every_post: bool = True  # If not, live posts that it lacks are not reported.
    previews: tuple[tuple[str, str], ...] = ()  # Each preview's address, with the live one that it stands for.

    @property
    def entries(self) -> tuple[Publication, ...]:
        """The publications, and the posts that are `waiting`."""
        return (*self.publications, *self.waiting)

    @property
    def every_site(self) -> tuple[SiteName, ...]:
        """The calendar's own sites, and those that a post names for itself."""
        return tuple(dict.fromkeys((*self.sites, *(site for post in self.publications for site in post.sites))))

    def excluding(self, source: Path | None) -> str | None:
        """Returns the glob by which the user leaves this file out."""
        if not source or not (self.exclude or self.options.exclude):
            return None
        return excluding_glob(source, self.folder, self.exclude) or excluding_glob(source, Path(), self.options.exclude)


def load_calendar(
    path: Path, options: ReadingOptions | None = None, data: bytes | None = None, *, has_sites: bool = False
) -> Calendar:
    """Reads a calendar. `data` stands in for the file's contents, as when they come from an earlier commit.

    With `has_sites`, the caller has sites on which to look for posts, so none needs a URL.
    """
    if data is None and not path.exists():
        raise InputError(f"{path}: there is no such calendar. Name yours, or draft one with `auditor init`.")
    options = options or ReadingOptions()
    tree = _read_tree(path, read_bytes(path) if data is None else data, options)
    platforms = load_platforms(path.parent)
    posts = validate(tree, platforms, options.dates, has_sites=has_sites)
    return Calendar(path.parent, platforms, path=path, options=options, notes=tree.notes, **posts)


def _read_tree(path: Path, data: bytes, options: ReadingOptions) -> Tree:
    """Reads a spreadsheet by its suffix, and any other file as YAML, which JSON is too."""
    if path.suffix.lower() in _UNREADABLE:
        raise InputError(f"{path}: this kind of spreadsheet cannot be read. Save it as .xlsx, .ods or .csv.")
    read = _SPREADSHEETS.get(path.suffix.lower())
    return read(path, data, options) if read else read_yaml(path, decode(data, path))
