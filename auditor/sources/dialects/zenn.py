"""Zenn's embeds."""

from auditor.model.document import SpanKind
from auditor.sources.dialects.rules import Dialect, Inline

RULES = (Inline("zenn_embed", SpanKind.EMBED, r"@\[\w+\]\([^)\s]{1,2000}+\)", verbatim=True),)

DIALECT = Dialect("zenn", RULES, builds_on=("pandoc",))
