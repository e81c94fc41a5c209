"""A publication's stored text and its pictures. The file's suffix names the format that reads it."""

import hashlib
import os
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PurePath
from typing import Literal
from urllib.parse import unquote

from auditor.errors import InputError
from auditor.generators.dialects import dialect_of_page
from auditor.generators.registry import STATIC_FOLDERS
from auditor.inputs.files import MAX_FILE_BYTES, read_bytes
from auditor.inputs.own_files import OPENED, OwnFiles
from auditor.markup.parser import TooDeepError
from auditor.model.document import Document, SpanKind
from auditor.model.publication import Publication
from auditor.sources.formats import asciidoc, docx, html, markdown, notebook, rst, text
from auditor.sources.formats.format import LimitError, ReadOptions, SourceContent, SourceFile, SourceFormat
from auditor.urls import without_query

_SITE_VARIABLE = re.compile(r"^(?:\{\{[^{}]*\}\})+|^@site(?=/)|^\{static\}")
_ELSEWHERE = re.compile(r"[a-z][a-z\d+.-]*:|//", re.IGNORECASE)
_NOTEBOOK_OUTPUT = re.compile(r"output\.\w+")  # What a notebook's reader calls a picture that a cell drew.
FORMATS = (markdown.FORMAT, html.FORMAT, text.FORMAT, docx.FORMAT, notebook.FORMAT, rst.FORMAT, asciidoc.FORMAT)

BY_SUFFIX = {suffix: each for each in FORMATS for suffix in each.suffixes}
SUFFIXES = tuple(BY_SUFFIX)


# A generator's configuration may hold a deployment's password, as a setting or inside an address.
_SECRET_SETTING = re.compile(
    rb"""(?i)((?:secret|token|passw(?:or)?d|\bpass|key)["']?[ \t]*[:=][ \t]*["']?)[^\s"'\[{,]+|(?<=://)[^/\s@"']+@"""
)


class Source:
    def __init__(self, kind: SourceFormat, file: SourceFile, title: str | Literal[False] | None = None) -> None:
        """Reads the file. `title` overrules the front matter's, and False means that the post has none."""
        self._format = kind
        self._file = file
        self._contents: dict[ReadOptions, SourceContent] = {}
        self._opened: dict[Path, Path] = {}
        content = self._read(file.options)
        self.name, self.path = file.name, file.path
        self.sha256 = hashlib.sha256(file.data).hexdigest()
        self.text = content.text
        self.front_matter = dict(content.front_matter)
        self.title = self.front_matter.get("title") if title is None else title or None
        self.shown_title = self.title or _opening_heading(content.document)  # What reports call the post.
        self.title_line = content.title_line
        self.included = content.included
        self.links = {span.target for block in content.document.blocks for span in block.spans_of(SpanKind.LINK)}
        self.is_empty = not content.document.blocks

    @property
    def own_files(self) -> OwnFiles:
        return self._file.own_files

    def document(self, *, renders_markdown: bool = True, generator: str = "") -> Document:
        """Returns the text as a platform should show it. `generator` is what the page says it was made with."""
        options, dialect = replace(self._file.options, renders_markdown=renders_markdown), dialect_of_page(generator)
        if dialect and self._format.has_dialects and self._file.is_read_otherwise_in(dialect):
            options = replace(options, page_dialect=dialect)
        document = self._read(options).document
        if not document.blocks:
            raise InputError(f"{self.name}: holds no text, so any page would pass. Store the post in it.")
        return document

    def picture_files(self, addresses: Iterable[str]) -> dict[str, Path]:
        """Returns the project's files for those of its images' addresses that name one."""
        path, files, project = self._file.path, self._file.own_files, self._file.project
        base_path = project.base_path() if project else ""
        return {each: file for each in addresses if path and (file := find_picture(each, path, files, base_path))}

    def files(self) -> tuple[Path | None, dict[str, bytes]]:
        """Returns its own path, and all that was opened to read it, each named from the root of its project."""
        project, path = self._file.own_files, self._file.path
        if not (path and project.root):
            return None, {}
        own, files = (project.folders[0] / path.name).relative_to(project.root), {}
        for asked, real in self._opened.items():
            name = (asked if asked.is_relative_to(project.root) else real).relative_to(project.root)
            with suppress(InputError):  # What is too large to read was not read for the post either.
                data = read_bytes(real)
                files[name.as_posix()] = data if real in self.included else _SECRET_SETTING.sub(rb"\1", data)
        return own, files | {own.as_posix(): self._file.data}

    def _read(self, options: ReadOptions) -> SourceContent:
        if options not in self._contents:
            noting = OPENED.set(self._opened)
            try:
                file = self._file if options == self._file.options else replace(self._file, options=options)
                self._contents[options] = self._format.read(file)
            except TooDeepError as error:
                raise InputError(f"{self._file.name}: {error}. Flatten it, or close its elements.") from None
            except LimitError as error:
                raise InputError(f"{self._file.name}:{error}") from None
            finally:
                OPENED.reset(noting)
        return self._contents[options]


def _opening_heading(document: Document) -> str | None:
    return next((block.text for block in document.blocks[:1] if block.tag == "h1"), None)


def read_source(publication: Publication) -> Source:
    options = ReadOptions(dialect=publication.dialect or "", folder=_calendar_folder(publication))
    if path := publication.path:
        if re.match(r"https?://", publication.source or ""):
            raise InputError(f"{publication.source}: is an address. Download it as a .docx file, and name that.")
        if not (kind := BY_SUFFIX.get(path.suffix.lower())):
            raise InputError(f"{path}: is not in a format that can be read. Name a {', '.join(SUFFIXES)} file.")
        file = SourceFile(str(path), path, read_bytes(path, kind.max_bytes), options)
        return Source(kind, file, publication.title)
    if not publication.body:
        raise InputError(f"{publication.id}: has no source, so it holds no text to compare. Name the post's file.")
    name, data = f"the body of {publication.id}", publication.body.encode(errors="replace")
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"{name} is larger than the limit of {MAX_FILE_BYTES // 10**6} MB. Split it.")
    return Source(markdown.FORMAT, SourceFile(name, None, data, options), publication.title)


def _calendar_folder(publication: Publication) -> Path | None:
    """Returns the folder that the source is named from, if the source lies inside it."""
    named = PurePath(publication.source or "")
    if not publication.path or not named.parts or named.is_absolute() or ".." in named.parts:
        return None
    return next(iter(publication.path.parents[len(named.parts) - 1 :]), None)


def find_picture(address: str, source: Path, files: OwnFiles, base_path: str = "") -> Path | None:
    """Returns the file that an image's address names, looking where the generators would."""
    name = _SITE_VARIABLE.sub("", unquote(without_query(address)))
    if _ELSEWHERE.match(name) or "\0" in name or (source.suffix == ".ipynb" and _NOTEBOOK_OUTPUT.fullmatch(name)):
        return None
    if name.startswith("/"):
        below = name.removeprefix(f"{base_path}/")  # On a site under /blog, the address /blog/a.png names a.png.
        return files.find(name, folders=STATIC_FOLDERS) or files.find(below, folders=STATIC_FOLDERS)
    # An address may also start from the post's page, which most generators make a folder of.
    beside = files.find(name) or files.find(os.path.normpath(f"{source.stem}/{name}"))
    if beside or not name.startswith("../"):
        return beside
    return files.find(re.sub(r"^(?:\.\./)+", "", name), folders=STATIC_FOLDERS)
