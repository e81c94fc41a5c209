"""Eleventy, which runs each post through Liquid or Nunjucks."""

from auditor.model.document import SpanKind
from auditor.model.syntax import Syntax
from auditor.sources.dialects.rules import Dialect, Inline, Scope, When

_CONFIG_FILES = (".eleventy.js", "eleventy.config.js", "eleventy.config.mjs", "eleventy.config.cjs")

RULES = (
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
    "eleventy", RULES, builds_on=("liquid",), config_files=dict.fromkeys(_CONFIG_FILES, ""), generator="eleventy"
)
