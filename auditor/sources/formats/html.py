"""HTML files, whole or as fragments."""

from auditor.markup.parser import parse_html
from auditor.sources.formats.format import Content, Format, SourceFile
from auditor.sources.front_matter import split_front_matter, title_line
from auditor.sources.opaque import mark_opaque
from auditor.sources.raw_html import closed_tags, number_tags


def _read(file: SourceFile) -> Content:
    whole = file.text()
    fields, text = split_front_matter(whole)
    html = "<html data-line=1>" + number_tags(text, 1, closed_tags(text))
    return Content(mark_opaque(parse_html(html)), text, fields, title_line(whole, text))


FORMAT = Format("HTML", (".html", ".htm"), _read)
