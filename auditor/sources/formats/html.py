"""HTML files, whole or as fragments."""

from dataclasses import replace

from auditor.generators.syntax.rules import Scope
from auditor.inputs.front_matter import split_front_matter, title_line
from auditor.model.syntax import Markup
from auditor.sources.conditions import mark_logic_in_html, settle_conditions
from auditor.sources.formats import google_docs
from auditor.sources.formats.format import SourceContent, SourceFile, SourceFormat
from auditor.sources.formats.word_processors import is_on_one_line, locate_by_headings
from auditor.sources.html5 import closed_tags, number_tags, parse_source_html
from auditor.sources.spans import mark_spans


def _read(file: SourceFile) -> SourceContent:
    whole = file.text()
    fields, text = split_front_matter(whole, may_be_bare=False)
    if google_docs.is_export(text):
        exported = google_docs.read_export(text)
        return replace(exported, front_matter={**exported.front_matter, **fields})
    tags: list[Markup] = []
    line_of_title = title_line(whole, text)
    rules = file.rules(Scope.HTML)
    if fields:  # Without front matter, no generator runs a template engine on it.
        text = mark_logic_in_html(settle_conditions(text, fields, file))
    document = parse_source_html(number_tags(text, 1, closed_tags(text), tags))
    document = mark_spans(replace(document, markup=tuple(tags)), rules, text)
    if is_on_one_line(document):
        document = locate_by_headings(document)
    return SourceContent(document, text, fields, line_of_title)


FORMAT = SourceFormat("HTML", (".html", ".htm"), _read, has_dialects=True)
