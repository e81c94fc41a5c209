"""Reads the wording of a project's files, whatever their language: templates, data, code and other sources."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from html import unescape
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from auditor.align.words import keys_of
from auditor.inputs.own_files import OwnFiles
from auditor.sources.posts import is_tools_folder
from auditor.sources.source import SUFFIXES

MAX_FILES = 20_000
MAX_BYTES_OF_FILE = 2_000_000
MAX_BYTES = 40_000_000

_DATA = ".yaml .yml .json .toml .csv .tsv .bib .ini .po"
_TEMPLATES = ".njk .liquid .hbs .mustache .ejs .erb .pug .haml .j2 .jinja .jinja2 .tmpl .gotmpl .tera .twig .php"
_CODE = ".js .mjs .cjs .jsx .ts .tsx .vue .svelte .astro .py .pyi .rb .go .rs .r .lua .java"
_SUFFIXES = frozenset((*SUFFIXES, *f"{_DATA} {_TEMPLATES} {_CODE}".split())) - {".txt"}  # A log is a .txt too.
_BUILT_PAGE = re.compile(r"\s*(?:<!--.*?-->\s*)?<(?:!doctype\s+)?html", re.IGNORECASE | re.DOTALL)
_TEMPLATE_TAG = re.compile(r"\{%|\{\{|<%")
_CODE_ELEMENT = re.compile(r"<(script|style|pre|code)\b.*?(?:</\1>|\Z)", re.DOTALL)
# A saved report quotes the very text that it complains of.
_OWN_REPORT = re.compile(r"extra_text|text_changed|auditor accept|a passage that is not in the source")

_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|[nrt])")
# An element's tag, a link's address or label, an attribute list, a role's name and a template's statement.
_MARKUP = re.compile(
    r"</?[A-Za-z][^<>]{0,2000}>|(?<=\])(?:\([^()\n]*\)|\[[^][\n]*\])|\{[:.#%][^{}]{0,500}\}|(?<!\w):\w+:(?=`)"
)
_BLOCK_TAG = re.compile(r"</?(?:p|div|li|h\d|t[dh]|d[dt]|br|figcaption|summary)\b|\{%")
_VARIABLE = re.compile(r"\{\{[^{}]{0,300}\}\}|<%=[^<>]{0,300}%>|\$?\{[\w.]+\}")
_CLAUSE_END = re.compile(r"""(?<!\.[a-z])\.(?=\s|$)|[!?:;,](?=\s|$)|[|()"“”—–·。！？，：；、]|\s-\s""")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_DATE = re.compile(rf"(?i)\b(?:\d\d?\w{{0,2}} {_MONTH}|{_MONTH} \d\d?\w{{0,2}}),? \d{{4}}\b")
_FILL = r"(?: \S+){0,6}"  # What a variable may stand for: a name, a version or a date.
_LEAST_FIXED_WORDS = 2
_MOST_VARIABLES = 3


def clauses_of(text: str) -> list[str]:
    """Cuts a page's text where a template may have joined pieces. Dates are left out, since templates respell them."""
    lines = _DATE.sub("|", text).split("\n")
    return [words for line in lines for part in _CLAUSE_END.split(line) if (words := words_of(part)).strip()]


def words_of(text: str) -> str:
    """Returns the words with a space on each side of each, so that `in` finds only whole words."""
    return f" {' '.join(keys_of(text))} "


class _Form(NamedTuple):
    """A clause of a template, with its own words."""

    pattern: str
    words: list[str]

    def gives(self, clause: str) -> bool:
        """Whether the template can give this clause.

        Half must be its own words, or "You can {{ x }}" would give any.
        """
        is_mostly_own = sum(not word.isdecimal() for word in clause.split()) <= 2 * len(self.words)
        return (
            is_mostly_own
            and all(f" {word} " in clause for word in self.words)
            and bool(re.fullmatch(self.pattern, clause))
        )


class Wording:
    """A file's words, without its markup and comments."""

    def __init__(self, written: str) -> None:
        text = _ESCAPE.sub(lambda found: chr(int(found[1], 16)) if found[1] else " ", _COMMENT.sub(" ", written))
        shown = unescape(_MARKUP.sub(lambda found: "|" if _BLOCK_TAG.match(found[0]) else " ", text))
        # Markup has text too, such as a component's title or a link's address.
        self.words = words_of(f"{shown} {' '.join(_MARKUP.findall(text))}")
        self._shown = shown if _VARIABLE.search(shown) else ""

    def forms(self) -> Iterator[_Form]:
        """Yields each clause that has variables."""
        parts = _CLAUSE_END.split(_VARIABLE.sub("\0", self._shown))
        for clause in {each for part in parts if "\0" in part for each in (part, *part.split("\n"))}:
            runs = [keys_of(run) for run in clause.split("\0")]
            if 1 < len(runs) <= _MOST_VARIABLES + 1 and sum(map(len, runs)) >= _LEAST_FIXED_WORDS:
                pattern = _FILL.join("".join(f" {word}" for word in run) for run in runs)
                yield _Form(f"{pattern} ", [word for run in runs for word in run])


@dataclass(frozen=True, eq=False)
class ProjectFile:
    path: Path
    words: str


class ProjectText:
    """Finds the files in which a clause stands. It reads what an include may read, apart from what a build wrote."""

    def __init__(self, files: Iterable[tuple[Path, str]]) -> None:
        self._with_word: defaultdict[str, list[ProjectFile]] = defaultdict(list)
        self._forms: defaultdict[str, list[tuple[_Form, ProjectFile]]] = defaultdict(list)  # By their longest word.
        for path, text in files:
            wording = Wording(text)
            file = ProjectFile(path, wording.words)
            for word in set(wording.words.split()):
                self._with_word[word].append(file)
            for form in wording.forms():
                self._forms[max(form.words, key=len)].append((form, file))

    def files_with(self, clause: str) -> list[ProjectFile]:
        words = dict.fromkeys(clause.split())
        candidates = min((self._with_word.get(word, []) for word in words), key=len, default=[])
        forms = (form for word in words for form in self._forms.get(word, ()))
        filled = (file for form, file in forms if form.gives(clause))
        return [*(file for file in candidates if clause in file.words), *filled]


def read_project(root: Path, first: Path) -> Iterator[tuple[Path, str]]:
    """Yields the project's files with their text, as far as the limits go. Those in the folder `first` come first."""
    own_files, size = OwnFiles(root, (root,)), 0
    for path in islice(_paths_in(root, first), MAX_FILES):
        is_readable = path.is_file() and not path.is_symlink() and path.stat().st_size <= MAX_BYTES_OF_FILE
        if is_readable and (text := own_files.read(path)) and not (_is_built_page(text) or _OWN_REPORT.search(text)):
            if (size := size + len(text)) > MAX_BYTES:
                return
            yield path, text


def _paths_in(root: Path, first: Path) -> Iterator[Path]:
    own_files = OwnFiles(root, (root,))
    for top, subfolders, names in os.walk(root):
        folder = Path(top)
        is_built = "index.html" in names and _is_built_page(own_files.read(folder / "index.html") or "")
        if not first.is_relative_to(folder) and (is_built or is_tools_folder(folder.name, {*names, *subfolders})):
            subfolders.clear()
            continue
        visible = (name for name in subfolders if not name.startswith("."))
        subfolders[:] = sorted(visible, key=lambda name: (not first.is_relative_to(folder / name), name))
        yield from (folder / name for name in sorted(names) if Path(name).suffix.lower() in _SUFFIXES)


def _is_built_page(text: str) -> bool:
    return bool(_BUILT_PAGE.match(text)) and not _TEMPLATE_TAG.search(_CODE_ELEMENT.sub("", text))
