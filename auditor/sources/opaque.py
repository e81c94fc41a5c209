"""Dialect that can stand anywhere in a text, and whose words a whole page need not show.

Each rule covers its own match and nothing beside it, so a loss next to one is still found.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from auditor.model.document import Block, Document, Span, SpanKind


@dataclass(frozen=True)
class Rule:
    kind: SpanKind
    pattern: str
    verbatim: bool = False  # Markdown's emphasis and escapes must be kept out of it.


_PROSE = r"(?:[^\W\d_]{2,}[,.]? ){3}|[\u3001-\u9fff]"
_TEX_SIGN = r"[\\^_={}<>+]"
_BBCODE = "quote|details|spoiler|poll|wrap|grid|date|url|email|img|color|size|center|right|left|list|code|b|u|s"

RULES = {
    "display_maths": Rule(SpanKind.FORMULA, r"\$\$[^$]{1,8000}(?:\$[^$]{1,2000}){0,20}?\$\$", verbatim=True),
    "inline_maths": Rule(
        SpanKind.FORMULA,
        # Between two prices or two shell variables stand ordinary words, and a space before the second sign.
        rf"\$(?=[^$]{{0,1000}}\\[A-Za-z]|(?![^$]{{0,1000}}?(?:{_PROSE})))"
        rf"(?:(?!\s)[^$]{{1,1000}}(?<!\s)|(?=[^$]{{0,1000}}{_TEX_SIGN})[^$`]{{1,1000}})\$(?!\d)",
        verbatim=True,
    ),
    "bracket_maths": Rule(
        SpanKind.FORMULA,
        rf"\\\\?\((?=[^)]{{0,200}}{_TEX_SIGN}).{{1,2000}}?\\\\?\)|\\\\?\[(?=[^\]]{{0,200}}{_TEX_SIGN}[^\]]).{{1,4000}}?\\\\?\]",
        verbatim=True,
    ),
    "tex_environment": Rule(
        SpanKind.FORMULA, r"\\begin\{(?P<environment>[a-z]+\*?)\}.{0,8000}?\\end\{(?P=environment)\}", verbatim=True
    ),
    "liquid_formula": Rule(
        SpanKind.FORMULA, r"\{%-?\s*(?:katex|math)\b.{0,8000}?\{%-?\s*end(?:katex|math)\s*-?%\}", verbatim=True
    ),
    "liquid_frame": Rule(
        SpanKind.SYNTAX,
        r"\{%-?\s*(?:end\w+|raw|details|spoiler|collapsible|note|if|else|elsif|unless|assign)\b[^{}]{0,500}?%\}",
        verbatim=True,
    ),
    "liquid_tag": Rule(SpanKind.EMBED, r"\{%.{1,2000}?%\}", verbatim=True),
    "site_variable": Rule(SpanKind.SYNTAX, r"\{\{-?\s*(?:site|page)\.[^{}]{1,200}\}\}", verbatim=True),
    "shortcode_end": Rule(SpanKind.SYNTAX, r"\{\{[<%]\s*/[\w/-]+\s*[>%]\}\}", verbatim=True),
    "shortcode": Rule(SpanKind.EMBED, r"\{\{[<%].{1,2000}?[>%]\}\}|\{\{\s*\w+\([^{}]{0,500}\)\s*\}\}", verbatim=True),
    "hashnode_embed": Rule(SpanKind.EMBED, r"%%?\[[^\]\s]{1,2000}\]", verbatim=True),
    "zenn_embed": Rule(SpanKind.EMBED, r"@\[\w+\]\([^)\s]{1,2000}\)", verbatim=True),
    "included_file": Rule(SpanKind.EMBED, r'-+8<-+ "[^"]{1,300}"|!\[\[[^\]]{1,300}\]\]', verbatim=True),
    "bbcode": Rule(
        SpanKind.SYNTAX, rf"\[(?i:/?(?:{_BBCODE})(?:[= ][^\]]{{0,300}}[=\"][^\]]{{0,300}}|=[^\]]{{1,300}})?)\]"
    ),
    "wordpress_shortcode": Rule(SpanKind.EMBED, r"\[[a-z][\w-]{1,30} [\w-]{1,30}=[^\]]{1,1000}\]"),
    "attribute_list": Rule(
        SpanKind.SYNTAX, r"\{(?::[^{}]{1,500}| ?(?:[#.][^\W\d]|[\w-]{1,40}=)[^{}]{0,500})\}", verbatim=True
    ),
    "mdx_comment": Rule(SpanKind.SYNTAX, r"\{/\*.{0,2000}?\*/\}", verbatim=True),
    "inline_note": Rule(SpanKind.EMBED, r"\^\[(?:[^\[\]]|\[[^\[\]]{0,300}\]){4,2000}\](?!\()", verbatim=True),
    "footnote_mark": Rule(SpanKind.SYNTAX, r"\[\^[^\]\s]{1,100}\]"),
    "citation": Rule(SpanKind.SYNTAX, r"\[-?@[^\]]{1,200}\]"),
    "contents_marker": Rule(SpanKind.SYNTAX, r"\[\[?_?(?i:toc)_?\]\]?"),
    "alert_label": Rule(SpanKind.SYNTAX, r"^\[![A-Za-z]{3,12}\]"),
    "task_box": Rule(SpanKind.SYNTAX, r"^\[[xX]\]"),
    "list_number": Rule(SpanKind.SYNTAX, r"(?<!\S)\(?(?:\d{1,3}|[ivx]{1,4}|[a-zA-Z])[.)](?= )"),
    "emoji_code": Rule(SpanKind.SYNTAX, r":(?<![^\W_]:)[a-z0-9_+-]{1,40}:(?:t\d:)?|(?<!\S)[:;]-?[DPpox](?!\w)"),
    "escaped_entity": Rule(SpanKind.SYNTAX, r"&(?:#x?[0-9A-Fa-f]{1,6}|nbsp|amp|[lg]t);"),  # Some APIs escape twice.
    "commit_hash": Rule(SpanKind.SYNTAX, r"\b[0-9a-f]{40}\b"),  # Forges shorten it.
    "typed_symbol": Rule(SpanKind.SYNTAX, r"\((?i:tm|c|r)\)"),
    # Redcarpet, kramdown and Markdown.pl make links of these two; CommonMark leaves them as text.
    "spaced_image": Rule(SpanKind.EMBED, r"!\[[^\]]{0,300}\] ?[(\[][^)\]]{1,1000}[)\]]"),
    "spaced_link": Rule(SpanKind.SYNTAX, r"\] ?(?:\((?:https?:|[./#])[^)]{1,1000}\)|\[[\w -]{1,40}\])"),
    "email_address": Rule(SpanKind.SYNTAX, r"(?<![\w.+-])(?a:[\w.+-]{1,64}@[\w-]{1,63}(?:\.[A-Za-z][\w-]{1,62})+)"),
    "bare_address": Rule(
        SpanKind.ADDRESS, r"https?://[^\s<>\"`\u2010-\u205f\u3000-\u9fff\uff00-\uffef]+(?<![.,;:!?')\]*])"
    ),
}


def _any_of(rules: dict[str, Rule]) -> re.Pattern[str]:
    return re.compile("|".join(f"(?P<{name}>{rule.pattern})" for name, rule in rules.items()), re.DOTALL)


VERBATIM = _any_of({name: rule for name, rule in RULES.items() if rule.verbatim})
_ANY = _any_of(RULES)
# Every rule needs one of these, and most paragraphs have none.
_TELLTALE = re.compile(r"[$\\{\[\]@<&]|[0-9a-f]{40}|[:;]\S|(?:\d|\b[a-zA-Z]|[ivx]{2})[.)] |\(\w\w?\)")


def mark_opaque(document: Document) -> Document:
    return replace(document, blocks=tuple(map(_marked, document.blocks)))


def _marked(block: Block) -> Block:
    if block.is_code or not _TELLTALE.search(block.text):
        return block
    spans = sorted((*block.spans, *_opaque_spans(block)), key=lambda span: span.start)
    return replace(block, spans=tuple(spans))


def _opaque_spans(block: Block) -> Iterator[Span]:
    prose = list(block.text)
    for code in block.spans_of(SpanKind.CODE):
        length = len(prose[code.start : code.end])
        prose[code.start : code.end] = "`" * length
    line_starts = {offset for offset, _ in block.line_starts}
    for found in _ANY.finditer("".join(prose)):
        if found.lastgroup != "list_number" or found.start() in line_starts:
            yield Span(RULES[str(found.lastgroup)].kind, found.start(), found.end())
