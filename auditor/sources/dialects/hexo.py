"""Hexo, whose tag plugins are written as Liquid's tags are."""

from auditor.model.document import SpanKind
from auditor.model.syntax import Syntax
from auditor.sources.dialects.rules import Dialect, Inline

RULES = (
    Inline(
        "hexo_frame",
        SpanKind.SYNTAX,
        r"\{%-?\s*(?:blockquote|quote|pullquote|tabs|folding|centerquote|cq)\b[^{}]{0,500}?%\}",
        verbatim=True,
        raw=Syntax.TEMPLATE,
    ),
)

DIALECT = Dialect(
    "hexo",
    RULES,
    builds_on=("liquid",),
    config_files={"_config.yml": r"(?i)hexo|new_post_name|source_dir"},
    generator="hexo",
)
