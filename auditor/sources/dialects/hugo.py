"""Hugo's shortcodes."""

import re
from functools import partial

from markdown_it.rules_block import StateBlock

from auditor.model.document import SpanKind
from auditor.model.syntax import Syntax
from auditor.sources.dialects.liquid import DRAWINGS
from auditor.sources.dialects.rules import CodeDirective, Dialect, Enclosure, Inline, Rewrite, Scope, Shown, Structure
from auditor.sources.markdown.lines import emit_paragraph, line_text

_shortcode = partial(Inline, verbatim=True, raw=Syntax.SHORTCODE, scope=Scope.TEMPLATES)
# The body of an inline shortcode is a Go template, and the page has what it prints.
_TEMPLATE_START = r"\{\{[<%]\s*[\w-]+\.inline\b[^{}/]{0,300}[>%]\}\}"
_TEMPLATE_END = r"\{\{[<%]\s*/[\w-]+\.inline\s*[>%]\}\}"


def _paired(name: str, shortcodes: str, shown: Shown) -> Enclosure:
    opening, closing = (rf"\{{\{{[<%]\s*{slash}(?:{shortcodes})\b[^{{}}]*[>%]\}}\}}\s*$" for slash in ("", r"/\s*"))
    return Enclosure(name, opening, closing, shown, raw=Syntax.SHORTCODE)


def _join_lines(state: StateBlock, found: re.Match[str], start: int, end: int) -> bool:
    """Hugo reads a shortcode before Markdown could take its last line, `>}}`, for a quotation."""
    stop = start + found[0].count("\n") + 1
    emit_paragraph(state, " ".join(line_text(state, number) for number in range(start, stop)), start)
    state.line = stop
    return True


RULES = (
    Structure(
        "shortcode_lines",
        r"\{\{[<%](?![^\n]{0,2000}?[>%]\}\})(?s:(?!\{\{[<%]|[>%]\}\}).){1,2000}+[>%]\}\}",
        _join_lines,
        ends_paragraph=True,
    ),
    Enclosure(
        "inline_template_lines", rf"{_TEMPLATE_START}\s*$", rf"{_TEMPLATE_END}$", Shown.GENERATED, raw=Syntax.SHORTCODE
    ),
    _shortcode("inline_template", SpanKind.GENERATED, rf"{_TEMPLATE_START}.{{1,2000}}?{_TEMPLATE_END}"),
    _paired("highlight_shortcode", "highlight|codeblock|code", Shown.CODE),
    _paired("drawing_shortcode", f"{DRAWINGS}|qr(?![^{{}}]*/>)", Shown.EMBED),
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
