"""Makes one record of each document in a folder of sources, and decides which of them are posts."""

import os
import re
from collections import Counter
from collections.abc import Collection, Container, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cache
from pathlib import Path, PurePath
from typing import NamedTuple, NoReturn, TypeVar

from auditor.errors import InputError
from auditor.generators.project import Page, Project
from auditor.generators.registry import BUILD_FOLDERS, GENERATOR_FOLDERS, TEMPLATE_FOLDERS, Projects, is_project
from auditor.generators.sphinx import is_sphinx_build
from auditor.inputs.files import read_text, written_name
from auditor.inputs.front_matter import split_front_matter
from auditor.inputs.own_files import CONFINED_TO
from auditor.markup.parser import parse_html
from auditor.model.publication import Publication
from auditor.model.results import Skipped
from auditor.sources.formats import markdown
from auditor.sources.source import SUFFIXES, read_source

NO_FILES = "If you write in the editor of WordPress, Ghost or dev.to, make sources with `auditor import URL FOLDER`."
_ABOUT_THE_PROJECT = re.compile(r"readme|licen[cs]e|changelog|contributing|code_of_conduct")
_FOR_PROGRAMS = ("robots.txt", "requirements.txt")
_ANY_KIND_OF_FILE = (".html", ".htm", ".txt")  # In a project's own folder, such a file is a post only with a header.
_DOWNLOADS = (".txt", ".docx")
_HAS_FRONT_MATTER = (*markdown.FORMAT.suffixes, *_ANY_KIND_OF_FILE)
_NOTHING_TO_READ = re.compile(r"(?:\s|<!--.*?-->|<style\b.*?</style>)*+", re.DOTALL)
_REFRESH = re.compile(r"""http-equiv[:=] *["']?refresh""")
_LARGEST_EMPTY_FILE = 1000  # Bytes. A notebook with no cells still has its metadata.

# People write posts in these too, so such a file is accounted for, though it cannot be read.
_UNKNOWN_FORMATS = (
    *(".org", ".tex", ".typ", ".textile", ".wiki", ".mediawiki", ".creole", ".gmi", ".dj", ".djot", ".pod", ".rnw"),
    *(".pandoc", ".pdc", ".svx", ".mdsvex", ".doc", ".odt", ".rtf", ".pages", ".gdoc"),
)
# Programs fill these with others' files, and with copies of the user's.
_TOOL_FOLDERS = frozenset({".git", ".hg", ".svn", ".auditor", ".venv", "node_modules", *BUILD_FOLDERS})
# The marks of a Python or conda environment, a cache, and a browser's profile.
_TOOL_MARKS = frozenset({"pyvenv.cfg", "conda-meta", "CACHEDIR.TAG", "Local State"})


class Unless(Enum):
    """What makes an exempt file a post after all."""

    NEVER = auto()  # The file is not even looked for.
    SHOWN = auto()  # A site shows it now. If the site stops showing it, that is no fault.
    EVER_SHOWN = auto()  # A site shows it, or did in an earlier run. If the site stops, the post is missing.


class Exemption(NamedTuple):
    """Why a file is not expected on a site, in the words with which it is listed as skipped."""

    reason: str
    detail: str | None = None
    unless: Unless = Unless.SHOWN


@dataclass(frozen=True, eq=False)
class SourceRecord:
    """What is known of one source before any site is asked."""

    source: PurePath  # From the calendar's folder.
    front_matter: dict[str, str] = field(default_factory=dict)
    problem: str | None = None  # Why it cannot be read.
    exemption: Exemption | None = None

    def skipped_as(self, id_: str) -> Skipped:
        """Accounts for a source that is not audited. One that is not exempt lacks an address."""
        reason, detail, _ = self.exemption or Exemption("no_url")
        return Skipped(id_, reason, self.source.as_posix(), detail)


_Record = TypeVar("_Record", bound=SourceRecord)
_EMPTY = Exemption("empty", unless=Unless.EVER_SHOWN)


def posts_among(
    records: Collection[_Record], shown: Container[_Record] = (), shown_before: Container[_Record] = ()
) -> list[_Record]:
    """Decides which sources are posts, given those that a site shows and those that one showed in an earlier run."""
    # A site that makes a page of one section's README is expected to make one of each other section's.
    sections = {each.source.parent for each in records if not each.exemption and each.source.parent.name}
    readmes = {each for each in records if each.source.stem.lower() == "readme" and each.source.parent in sections}
    above_shown = {each.source.parent.parent for each in readmes if each in shown}

    def is_post(record: _Record) -> bool:
        match record.exemption and record.exemption.unless:
            case Unless.NEVER:
                return False
            case Unless.SHOWN:
                return record in shown
            case Unless.EVER_SHOWN:
                is_expected = record in readmes and record.source.parent.parent in above_shown and not record.problem
                return record in shown or record in shown_before or is_expected
        return True

    return list(filter(is_post, records))


def records_in(folder: Path, beside: Path, built: Collection[Path] = ()) -> list[SourceRecord]:
    """Records each document under a folder, named from `beside`. It leaves out the `built` sites' folders."""
    if not folder.is_dir():
        raise InputError(f"{folder}: there is no such folder. Name the one that holds your posts.")
    recorder = _Recorder(folder, beside)
    records = list(filter(None, map(recorder.record, _documents_in(folder, built))))
    if all(record.exemption for record in records):  # An uncertain rule must not leave nothing to audit.
        records = [replace(each, exemption=None) if each.source in recorder.undecided else each for each in records]
    if all(each.exemption and each.exemption.reason != "empty" for each in records):
        why = [f" {each.source} is left out: {each.exemption.detail}." for each in records[:1] if each.exemption]
        remedy = f"Name the folder that does. {NO_FILES}"
        raise InputError(f"{folder}: holds no {', '.join(SUFFIXES)} posts.{''.join(why)} {remedy}")
    return records


def record_in(folder: Path, path: Path, beside: Path) -> SourceRecord | None:
    """Records one file of a folder, as `records_in` would."""
    return _Recorder(folder, beside).record(path) if _TOOL_FOLDERS.isdisjoint(path.relative_to(folder).parts) else None


def read_record(path: Path, beside: Path) -> SourceRecord:
    """Records all that the file itself tells, wherever it lies."""
    source, suffix = PurePath(written_name(os.path.relpath(path, beside))), path.suffix.lower()
    if suffix not in SUFFIXES:
        return SourceRecord(source, exemption=Exemption("unknown_format", f"a {suffix} file", Unless.EVER_SHOWN))
    if suffix not in _HAS_FRONT_MATTER:
        return SourceRecord(source, exemption=_EMPTY if _has_no_blocks(path) else None)
    try:
        front_matter, text = split_front_matter(read_text(path))
    except InputError as error:
        return SourceRecord(source, problem=str(error))
    if _is_redirect(front_matter, text):
        return SourceRecord(source, front_matter, exemption=Exemption("not_built", "its page only redirects"))
    return SourceRecord(source, front_matter, exemption=_EMPTY if _NOTHING_TO_READ.fullmatch(text) else None)


def ids_for(sources: Iterable[PurePath], taken: Collection[str] = ()) -> dict[PurePath, str]:
    """Gives each post its id: its file's name, its folder's for an index.md, or its path if that is not unique."""
    names = {each: each.parent.name if each.stem == "index" and each.parent.name else each.stem for each in sources}
    counts = Counter([*names.values(), *taken])
    return {source: name if counts[name] == 1 else source.as_posix() for source, name in names.items()}


def _is_redirect(front_matter: Mapping[str, str], text: str) -> bool:
    in_head = _REFRESH.search(front_matter.get("head", ""))
    return "redirect_to" in front_matter or bool(in_head or re.match(rf"\s*<meta {_REFRESH.pattern}", text))


def _has_no_blocks(path: Path) -> bool:
    with suppress(InputError, OSError):
        if path.is_file() and (size := path.stat().st_size) <= _LARGEST_EMPTY_FILE:
            return not size or read_source(Publication(id="", url="", path=path)).is_empty
    return False


def _is_made_by(project: Project, path: Path) -> bool:
    with suppress(InputError):
        if path.suffix.lower() == ".html":
            return project.generator.lower() in parse_html(read_text(path)).metadata.generator.lower()
    return False


def _may_be_download(page: Page, project: Project) -> str | None:
    is_plain_file = page.path.suffix.lower() in _DOWNLOADS and not page.front_matter
    return "it copies such a file as it is" if is_plain_file and not project.reads_as_source(page) else None


class _Recorder:
    """Makes the records of one folder's files."""

    def __init__(self, folder: Path, beside: Path) -> None:
        self._folder, self._beside = folder, beside
        self._top = Path(os.path.abspath(folder))  # noqa: PTH100 - a generator sees a linked folder where the link is
        self._projects, self._is_project = Projects(), cache(is_project)
        self._is_mixed = folder.resolve() == beside.resolve() or is_project(folder)
        self.undecided: set[PurePath] = set()

    def record(self, path: Path) -> SourceRecord | None:
        """Records the file, unless it is a template or a built page, which is no document."""
        name = path.relative_to(self._folder)
        by_place = self._exemption_by_place(name)
        if by_place and name.suffix.lower() in _ANY_KIND_OF_FILE:
            return None
        record = read_record(path, self._beside)
        return replace(record, exemption=by_place or record.exemption or self._exemption(name, record))

    def _exemption_by_place(self, name: PurePath) -> Exemption | None:
        if any(part.startswith((".", "~$")) for part in name.parts):
            return Exemption("not_built", "it is hidden, or an editor's own file", Unless.NEVER)
        for each in reversed(name.parents[:-1]):
            is_generators = each.name in GENERATOR_FOLDERS and self._is_project(self._top / each.parent)
            if each.name in TEMPLATE_FOLDERS or (is_generators and not self._holds_content(self._top / each)):
                return Exemption("not_built", f"{written_name(each.as_posix())}/ holds templates or output")
        return None

    def _holds_content(self, folder: Path) -> bool:
        project = self._projects.around(folder.parent)
        return project is not None and any(each.is_relative_to(folder) for each in project.content)

    def _exemption(self, name: PurePath, record: SourceRecord) -> Exemption | None:
        path, has_header = self._top / name, bool(record.front_matter)
        project = self._project_of(path)
        page = project.page(path, record.front_matter) if project else None
        is_source = bool(project and page and project.reads_as_source(page))
        is_any_kind = self._is_mixed and name.suffix.lower() in _ANY_KIND_OF_FILE and not is_source
        if not has_header and (is_any_kind or name.name in _FOR_PROGRAMS):
            return Exemption("not_built", "it is a file of the project, with no front matter", Unless.NEVER)
        if name.stem == "404":
            return Exemption("not_built", "it is the page for an unknown address")
        if project and not has_header and _is_made_by(project, path):
            return Exemption("not_built", f"it is a page that {project.generator} has built", Unless.NEVER)
        if project and (rule := project.why_not_built(path, record.front_matter)):
            return Exemption("not_built", written_name(rule))
        is_built = project and project.builds_readmes and path.parent != project.root
        is_about = _ABOUT_THE_PROJECT.fullmatch(name.stem.lower())
        if project and page and (why := _may_be_download(page, project) or project.possible_rule_against(page)):
            self.undecided.update([] if is_about else [record.source])
            return Exemption("not_built", f"{project.generator}: {why}, and no site shows it")
        if is_about and not is_built:
            return Exemption("not_built", "it describes the project, and no site shows it", Unless.EVER_SHOWN)
        return None

    def _project_of(self, path: Path) -> Project | None:
        """Finds the file's generator. Posts that the user keeps apart from a project's content have none."""
        project = self._projects.around(path.parent)
        folders = project.content if project else ()
        is_related = any(each.is_relative_to(self._top) or self._top.is_relative_to(each) for each in folders)
        return project if is_related else None


def _documents_in(folder: Path, built: Collection[Path] = ()) -> Iterator[Path]:
    """Lists the documents under a folder. It follows links to folders, but reads no folder twice."""
    top = folder.resolve()
    seen = {top, *(each.resolve() for each in built)}
    for parent, folders, names in os.walk(folder, onerror=_refuse, followlinks=True):
        if parent != str(folder) and _is_made_by_a_tool({*folders, *names}):
            folders.clear()
            continue
        for name in sorted(folders):
            path = Path(parent, name)
            real = path.resolve()
            leads_back = path.is_symlink() and (real.is_relative_to(top) or top.is_relative_to(real))
            if name in _TOOL_FOLDERS or leads_back or real in seen:
                folders.remove(name)
            elif (limit := CONFINED_TO.get()) and not real.is_relative_to(limit):
                raise InputError(f"{path}: leads outside {limit}. Name a folder that has no such link.")
            else:
                seen.add(real)
        folders.sort()
        yield from (Path(parent, name) for name in sorted(names) if name.lower().endswith(SUFFIXES + _UNKNOWN_FORMATS))


def is_tools_folder(name: str, names: set[str]) -> bool:
    """Whether a program has filled a folder of this name, which holds these names."""
    return name in _TOOL_FOLDERS or _is_made_by_a_tool(names)


def _is_made_by_a_tool(names: set[str]) -> bool:
    return is_sphinx_build(names) or not names.isdisjoint(_TOOL_MARKS)


def _refuse(error: OSError) -> NoReturn:
    raise InputError(f"{error.filename}: cannot be listed ({error.strerror}), and may hold posts. Make it readable.")
