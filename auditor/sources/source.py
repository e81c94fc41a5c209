"""A publication's stored text, read by the format that its suffix names."""

import hashlib
from dataclasses import replace
from typing import Literal

from auditor.errors import InputError
from auditor.inputs.files import MAX_FILE_BYTES, read_bytes
from auditor.markup.parser import TooDeepError
from auditor.model.document import Document
from auditor.model.publication import Publication
from auditor.sources.formats import markdown
from auditor.sources.formats.format import Content, Format, ReadOptions, SourceFile
from auditor.sources.formats.registry import BY_SUFFIX, SUFFIXES

__all__ = ["MARKDOWN_SUFFIXES", "SUFFIXES", "Source", "read_source"]
MARKDOWN_SUFFIXES = markdown.FORMAT.suffixes


class Source:
    def __init__(self, kind: Format, file: SourceFile, title: str | Literal[False] | None = None) -> None:
        """`title` overrules the front matter's, and False means that the post has none."""
        self._format = kind
        self._file = file
        self._contents: dict[ReadOptions, Content] = {}
        content = self._read(file.options)
        self.name = file.name
        self.sha256 = hashlib.sha256(file.data).hexdigest()
        self.text = content.text
        self.front_matter = dict(content.front_matter)
        self.title = self.front_matter.get("title") if title is None else title or None
        self.title_line = content.title_line
        self.included = content.included

    def document(self, *, renders_markdown: bool = True) -> Document:
        """Returns the text as a platform should show it."""
        document = self._read(replace(self._file.options, renders_markdown=renders_markdown)).document
        if not document.blocks:
            raise InputError(f"{self.name}: holds no text, so any page would pass. Store the post in it.")
        return document

    def _read(self, options: ReadOptions) -> Content:
        if options not in self._contents:
            try:
                self._contents[options] = self._format.read(replace(self._file, options=options))
            except TooDeepError as error:
                raise InputError(f"{self._file.name}: {error}. Flatten it, or close its elements.") from None
        return self._contents[options]


def read_source(publication: Publication) -> Source:
    if path := publication.path:
        if path.suffix.lower() not in BY_SUFFIX:
            raise InputError(f"{path}: is in no format that can be read. Name a {', '.join(SUFFIXES)} file.")
        return Source(BY_SUFFIX[path.suffix.lower()], SourceFile(str(path), path, read_bytes(path)), publication.title)
    name, data = f"the body of {publication.id}", publication.body.encode(errors="replace")
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"{name} is larger than the limit of {MAX_FILE_BYTES // 10**6} MB. Split it.")
    return Source(markdown.FORMAT, SourceFile(name, None, data), publication.title)
