"""Eleventy, which runs each post through Liquid or Nunjucks."""

from auditor.model.document import SpanKind
from auditor.model.syntax import Syntax
from auditor.sources.dialects.rules import Dialect, Include, IncludedFile, Inline, Scope, When

_CONFIG_FILES = (".eleventy.js", "eleventy.config.js", "eleventy.config.mjs", "eleventy.config.cjs")
_OWNERS = "post|author|user|config|metadata|params|include|data|env|vars"

RULES = (
    # Only Markdown is part of the post. Other files in `_includes` belong to the theme.
    Include(
        "quoted_include",
        r"""\{%-?\s*(?:include|render)\s+["'](?P<name>[\w./-]{1,300}\.md)["']\s*-?%\}""",
        lambda found, project: [IncludedFile(found["name"], None if found["name"][0] == "." else ["_includes"])],
    ),
    Inline(
        "nunjucks_comment", SpanKind.SYNTAX, r"\{#[^{}]{1,2000}#\}", verbatim=True, raw=Syntax.TEMPLATE, when=When.KNOWN
    ),
    Inline(
        "data_variable",
        SpanKind.GENERATED,
        rf"\{{\{{-?\s*(?:{_OWNERS})\.[^{{}}]{{1,200}}+\}}\}}",
        verbatim=True,
        raw=Syntax.TEMPLATE,
        when=When.UNLESS_ANOTHER,
        scope=Scope.TEMPLATES,
    ),
    Inline(
        "template_variable",
        SpanKind.GENERATED,
        r"\{\{[^{}]{1,300}+\}\}",
        verbatim=True,
        raw=Syntax.TEMPLATE,
        when=When.KNOWN,
        scope=Scope.TEMPLATES,
    ),
)

DIALECT = Dialect(
    "eleventy",
    RULES,
    builds_on=("liquid",),
    config_files=dict.fromkeys(_CONFIG_FILES, ""),
    generator="eleventy",
    has_indented_code=False,
)
