"""Markdown files, and the `body` of a post in a calendar."""

from collections.abc import Mapping
from dataclasses import replace

from auditor.generators.syntax.rules import Context, Scope
from auditor.inputs.front_matter import split_front_matter, title_line
from auditor.sources.conditions import settle_conditions
from auditor.sources.formats.format import SourceContent, SourceFile, SourceFormat
from auditor.sources.formats.text import read_plain
from auditor.sources.html5 import parse_source_html
from auditor.sources.includes import expand_includes
from auditor.sources.markdown.renderer import render_markdown
from auditor.sources.spans import mark_spans


def read_markdown(file: SourceFile, text: str, front_matter: Mapping[str, str] | None = None) -> SourceContent:
    """Reads a piece of Markdown that `file` holds, such as a notebook's cell. Its lines count from 1."""
    rules = file.rules(Scope.MARKDOWN)
    expansion = expand_includes(settle_conditions(text, front_matter or {}, file), file, rules)
    context = Context("\n".join(expansion.lines), front_matter or {}, file.own_files)
    document = parse_source_html(render_markdown(context, rules))
    document = expansion.restore(mark_spans(replace(document, markup=tuple(context.markup)), rules, context.text))
    return SourceContent(document, context.text, context.front_matter, included=tuple(dict.fromkeys(expansion.files)))


def _read(file: SourceFile) -> SourceContent:
    if not file.options.renders_markdown:
        return read_plain(file)
    whole = file.text()
    fields, text = split_front_matter(whole)
    return replace(read_markdown(file, text, fields), title_line=title_line(whole, text))


_SUFFIXES = (".md", ".markdown", ".mdown", ".mkd", ".mkdn", ".mdwn", ".mdx", ".mdoc", ".qmd", ".rmd", ".rmarkdown")
FORMAT = SourceFormat("Markdown", _SUFFIXES, _read, has_dialects=True)
