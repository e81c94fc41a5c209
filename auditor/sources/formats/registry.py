"""Every source format. A new one is a file in this package and a line here."""

from auditor.sources.formats import html, markdown, text

FORMATS = (markdown.FORMAT, html.FORMAT, text.FORMAT)

BY_SUFFIX = {suffix: each for each in FORMATS for suffix in each.suffixes}
SUFFIXES = tuple(BY_SUFFIX)
