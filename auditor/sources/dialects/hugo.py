"""Hugo's shortcodes."""

from functools import partial

from auditor.model.document import SpanKind
from auditor.model.syntax import Syntax
from auditor.sources.dialects.liquid import DRAWINGS
from auditor.sources.dialects.rules import CodeDirective, Dialect, Enclosure, Inline, Rewrite, Scope, Shown

_shortcode = partial(Inline, verbatim=True, raw=Syntax.SHORTCODE, scope=Scope.TEMPLATES)


def _paired(name: str, shortcodes: str, shown: Shown) -> Enclosure:
    opening, closing = (rf"\{{\{{[<%]\s*{slash}(?:{shortcodes})\b[^{{}}]*[>%]\}}\}}\s*$" for slash in ("", r"/\s*"))
    return Enclosure(name, opening, closing, shown, raw=Syntax.SHORTCODE)


RULES = (
    _paired("highlight_shortcode", "highlight|codeblock|code", Shown.CODE),
    _paired("drawing_shortcode", DRAWINGS, Shown.EMBED),
    _paired("comment_shortcode", "comment", Shown.COMMENT),
    Rewrite(
        "figure_shortcode",
        r'\{\{[<%] *figure\b[^{}\n]{0,500}?\bsrc="([^"\s]+)"[^{}\n]{0,1000}\}\}',
        r"![](<\1>)",
        raw=Syntax.SHORTCODE,
    ),
    _shortcode("shortcode_end", SpanKind.SYNTAX, r"\{\{[<%]\s*/[\w/-]+\s*[>%]\}\}"),
    _shortcode("shortcode", SpanKind.EMBED, r"\{\{[<%](?:(?!\{\{[<%]).){1,2000}?[>%]\}\}"),
    CodeDirective("escaped_shortcode", r"(?<=\{\{[<%])/\*|\*/(?=[>%]\}\})"),
)

_CONFIG_FILES = {
    **dict.fromkeys(("hugo.toml", "hugo.yaml", "hugo.json", "config/_default/hugo.toml"), ""),
    **dict.fromkeys(("config.toml", "config.yaml", "config.yml", "config/_default/config.toml"), "(?i)baseURL"),
}

DIALECT = Dialect("hugo", RULES, builds_on=("liquid", "pandoc"), config_files=_CONFIG_FILES, generator="hugo")
