"""Jekyll, and kramdown, its Markdown."""

import re

from auditor.model.document import SpanKind
from auditor.model.syntax import Syntax
from auditor.sources.dialects.rules import Dialect, Include, IncludedFile, Inline, Marker
from auditor.sources.project import Project


def _included(found: re.Match[str], project: Project) -> list[IncludedFile]:
    return [IncludedFile(found["name"], None if found["relative"] else ["_includes"])]


RULES = (
    # A file in `_includes` that is HTML is part of the theme, and stays an embed.
    Include(
        "include_relative",
        r"\{%-?\s*include(?P<relative>_relative)?\s+(?P<name>[\w./-]{1,300}+)(?(relative)|(?<!\.html)(?<!\.liquid)(?<!\.njk)(?<!\.svg))\s*-?%\}",
        _included,
    ),
    Marker("kramdown_contents", r"(?:[*-]|1\.) .*\n[ \t]*\{:\s*toc\s*\}"),
    Inline(
        "kramdown_attributes",
        SpanKind.SYNTAX,
        r"\{:(?= ?(?:[#.]\w|[\w-]+=|toc|:))[^{}]{1,500}+\}",
        verbatim=True,
        raw=Syntax.ATTRIBUTES,
    ),
    Inline("kramdown_reference", SpanKind.SYNTAX, r"\{:[^{}]{1,500}+\}", verbatim=True),
)

DIALECT = Dialect(
    "jekyll",
    RULES,
    builds_on=("liquid", "pandoc"),
    config_files={"_config.yml": "", "_config.yaml": ""},
    generator="jekyll",
)
