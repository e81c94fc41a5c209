"""Hashnode's embeds and image options."""

from auditor.model.document import SpanKind
from auditor.model.syntax import Syntax
from auditor.sources.dialects.rules import Dialect, Inline, Rewrite

RULES = (
    Rewrite("image_alignment", r'(?<=\]\()(\S{1,2000}+) +align="\w+"(?=\))', r"\1"),
    Inline("hashnode_embed", SpanKind.EMBED, r"%%?\[[^\]\s]{1,2000}+\]", verbatim=True, raw=Syntax.SHORTCODE),
)

DIALECT = Dialect("hashnode", RULES, builds_on=("gfm",))
