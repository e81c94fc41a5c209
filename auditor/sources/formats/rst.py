"""reStructuredText, as docutils, Sphinx, Pelican and Nikola read it."""

import re
from importlib.util import find_spec

from auditor.errors import InputError
from auditor.sources.formats.format import SourceContent, SourceFile, SourceFormat
from auditor.sources.html5 import parse_source_html
from auditor.sources.spans import mark_addresses, mark_optional_code, mark_spans

_DOCTEST_FLAGS = re.compile(r"#\s?doctest:.*|<BLANKLINE>$", re.MULTILINE)  # Sphinx takes these out of code.


def _read(file: SourceFile) -> SourceContent:
    if not find_spec("docutils"):
        raise InputError(f"{file.name}: reStructuredText needs docutils. Install the auditor with its `[rst]` extra.")
    from auditor.sources.rst.html import HtmlWriter
    from auditor.sources.rst.includes import MARKDOWN_RULES, Includes
    from auditor.sources.rst.parsing import parse

    text, includes = file.text(), Includes(file.own_files, file.name)
    writer = HtmlWriter(parse(text, file.name, includes))
    document = parse_source_html(writer.html)
    document = mark_spans(document, MARKDOWN_RULES) if includes.has_markdown else mark_addresses(document)
    document = mark_optional_code(document, _DOCTEST_FLAGS)
    return SourceContent(document, text, writer.front_matter, writer.title_line, tuple(includes.paths))


FORMAT = SourceFormat("reStructuredText", (".rst", ".rest"), _read)
