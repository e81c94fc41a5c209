"""Every source format. A new one is a file in this package and a line here."""

from auditor.sources.formats import asciidoc, docx, html, markdown, notebook, rst, text

FORMATS = (markdown.FORMAT, html.FORMAT, text.FORMAT, docx.FORMAT, notebook.FORMAT, rst.FORMAT, asciidoc.FORMAT)

BY_SUFFIX = {suffix: each for each in FORMATS for suffix in each.suffixes}
SUFFIXES = tuple(BY_SUFFIX)
