"""A publication's stored text."""

import hashlib
from dataclasses import dataclass, field

from auditor.errors import InputError
from auditor.inputs.files import MAX_FILE_BYTES, decode, read_bytes
from auditor.markup.parser import TooDeepError, parse_html
from auditor.model.document import Document
from auditor.model.publication import Publication
from auditor.sources.formats.markdown import render_markdown
from auditor.sources.formats.text import render_plain
from auditor.sources.front_matter import split_front_matter
from auditor.sources.opaque import mark_opaque
from auditor.sources.raw_html import closed_tags, number_tags

MARKDOWN_SUFFIXES = (".md", ".markdown", ".mdx")
HTML_SUFFIXES = (".html", ".htm")
SUFFIXES = (*MARKDOWN_SUFFIXES, *HTML_SUFFIXES, ".txt")


@dataclass(frozen=True)
class Source:
    name: str
    suffix: str
    text: str  # Without its front matter.
    sha256: str
    title: str | None
    title_line: int
    front_matter: dict[str, str]
    _documents: dict[bool, Document] = field(default_factory=dict, repr=False)

    def document(self, *, renders_markdown: bool = True) -> Document:
        """The text as a platform should show it."""
        if renders_markdown not in self._documents:
            try:
                parsed = parse_html(self._html(renders_markdown))
            except TooDeepError as error:
                raise InputError(f"{self.name}: {error}. Flatten it, or close its elements.") from None
            if not parsed.blocks:
                raise InputError(f"{self.name}: holds no text, so any page would pass. Store the post in it.")
            self._documents[renders_markdown] = Document(
                tuple(map(mark_opaque, parsed.blocks)), comments=parsed.comments
            )
        return self._documents[renders_markdown]

    def _html(self, renders_markdown: bool) -> str:
        if self.suffix in HTML_SUFFIXES:
            return "<html data-line=1>" + number_tags(self.text, 1, closed_tags(self.text))
        if self.suffix in MARKDOWN_SUFFIXES and renders_markdown:
            return render_markdown(self.text)
        return render_plain(self.text, indented_code=not renders_markdown)


def read_source(publication: Publication) -> Source:
    if path := publication.path:
        name, suffix, data = str(path), path.suffix.lower(), read_bytes(path)
        text = decode(data, path)
    else:
        name, suffix, data = f"the body of {publication.id}", ".md", publication.body.encode(errors="replace")
        text = "\n".join(data.decode("utf-8-sig").splitlines())
        if len(data) > MAX_FILE_BYTES:
            raise InputError(f"{name} is larger than the limit of {MAX_FILE_BYTES // 10**6} MB. Split it.")
    fields, body = split_front_matter(text)
    header = text.split("\n", len(body) - len(body.lstrip("\n")))[:-1]
    title_line = next((n for n, line in enumerate(header, 1) if line.lower().startswith("title")), 1)
    title = fields.get("title") if publication.title is None else publication.title or None
    return Source(name, suffix, body, hashlib.sha256(data).hexdigest(), title, title_line, fields)
