"""Pelican. Its bare header is read in `front_matter.py`."""

from auditor.model.syntax import Syntax
from auditor.sources.dialects.rules import CodeDirective, Dialect

RULES = (
    # Python-Markdown takes the language from the first line of indented code.
    CodeDirective("language_line", r"\A\n?(?::::|#!)[\w+#-]+(?: +hl_lines=.*)?$", raw=Syntax.DIRECTIVE),
)

DIALECT = Dialect("pelican", RULES, builds_on=("mkdocs",), config_files={"pelicanconf.py": ""}, generator="pelican")
