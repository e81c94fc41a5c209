"""WordPress's shortcodes."""

from auditor.model.document import SpanKind
from auditor.model.syntax import Syntax
from auditor.sources.dialects.rules import Dialect, Inline, Scope

# "[see page=3]" is prose, so only a quoted value or a well-known name is called raw.
_CERTAIN = r"""(?=(?:gallery|caption|embed|audio|video|playlist|youtube|vimeo) |[\w-]+ [\w-]+=["'“”])"""
_ATTRIBUTES = r"[a-z][\w-]{1,30} [\w-]{1,30}=[^\]]{1,1000}+\]"

RULES = (
    Inline("wordpress_shortcode", SpanKind.EMBED, rf"\[{_CERTAIN}{_ATTRIBUTES}", raw=Syntax.SHORTCODE, scope=Scope.ALL),
    Inline("unquoted_shortcode", SpanKind.EMBED, rf"\[{_ATTRIBUTES}", scope=Scope.TEMPLATES),
    Inline(
        "wordpress_frame",
        SpanKind.SYNTAX,
        r"\[(?:/(?:caption|embed|audio|video)|embed(?=\]http))\]",
        raw=Syntax.SHORTCODE,
        scope=Scope.ALL,
    ),
)

DIALECT = Dialect("wordpress", RULES, builds_on=("gfm",))
