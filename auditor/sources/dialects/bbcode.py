"""BBCode, as Discourse and other forums mix it into Markdown."""

from auditor.model.document import SpanKind
from auditor.model.syntax import Syntax
from auditor.sources.dialects.rules import Dialect, Enclosure, Inline, LineMarker, Scope, Shown

_TAGS = "quote|details|spoiler|poll|wrap|grid|date|url|email|img|color|size|center|right|left|list|code|b|u|s"
_ARGUMENTS = r"[= ](?=[^\]]{0,300}[=\"])[^\]]{1,600}+|=[^\]]{1,300}+"

RULES = (
    Enclosure("bbcode_code", r"\[code(?:[= ][^\]]*)?\]\s*$", r"\[/code\]$", Shown.CODE, raw=Syntax.SHORTCODE),
    LineMarker(
        "bbcode_frame", r"(?i:\[/?(?:quote|details|spoiler|poll|wrap|grid)(?:[= ][^\]\n]*)?\])", raw=Syntax.SHORTCODE
    ),
    Inline("bbcode_end", SpanKind.SYNTAX, rf"\[/(?i:{_TAGS})\]", raw=Syntax.SHORTCODE, scope=Scope.ALL),
    Inline("bbcode", SpanKind.SYNTAX, rf"\[(?i:(?:{_TAGS})(?:{_ARGUMENTS})?)\]", scope=Scope.ALL),
)

DIALECT = Dialect("bbcode", RULES, builds_on=("gfm",))
