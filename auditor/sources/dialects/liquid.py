"""Liquid, the template language of Jekyll, Eleventy and DEV. Nunjucks and Tera write their tags alike."""

from functools import partial

from auditor.model.document import SpanKind
from auditor.model.syntax import Syntax, stand_in_for
from auditor.sources.dialects import template_logic
from auditor.sources.dialects.raw_tags import RAW_TAG
from auditor.sources.dialects.rules import CodeDirective, Dialect, Enclosure, Inline, Rewrite, Scope, Shown

TEMPLATE = r"(?:\{\{[^{}\n]{1,300}+\}\}|\{%[^{}\n]{1,300}%\})"
DRAWINGS = "mermaid|math|katex|chart|plantuml|goat"
_tag = partial(Inline, verbatim=True, raw=Syntax.TEMPLATE, scope=Scope.TEMPLATES)


def tag_line(names: str) -> str:
    """Returns the pattern of a tag that is alone on its line."""
    return rf"\{{%-?\s*(?:{names})(?!-?\w)[^{{}}]*%\}}\s*$"


def paired(name: str, tags: str, shown: Shown, *, is_optional: bool = False) -> Enclosure:
    return Enclosure(name, tag_line(tags), tag_line(f"end(?:{tags})"), shown, is_optional, raw=Syntax.TEMPLATE)


RULES = (
    paired("highlighted_code", "highlight|codeblock|code", Shown.CODE),
    paired("drawing", DRAWINGS, Shown.EMBED),
    paired("template_comment", "comment", Shown.COMMENT),
    paired("captured_text", "capture|macro", Shown.GENERATED),
    *template_logic.RULES,
    # Only the platform knows where it leads, so it is compared as a relative address is.
    Rewrite(
        "templated_address",
        rf"(?<=\]\()[^\s(){{]{{0,300}}+{TEMPLATE}(?:{TEMPLATE})?",
        lambda found, _: stand_in_for(found[0]),
    ),
    Inline(
        "liquid_formula",
        SpanKind.FORMULA,
        r"\{%-?\s*(?:katex|math)\b(?:(?!\{%).){0,8000}+\{%-?\s*end(?:katex|math)\s*-?%\}",
        verbatim=True,
    ),
    _tag(
        "unprinted_text",
        SpanKind.SYNTAX,
        r"\{%-?\s*(?P<unprinted>comment|capture|macro)\b.{1,2000}?\{%-?\s*end(?P=unprinted)\s*-?%\}",
    ),
    _tag(
        "liquid_frame",
        SpanKind.SYNTAX,
        r"\{%-?\s*(?:end\w+|raw|details|spoiler|collapsible|note|if|else|elsif|unless|assign|set)\b[^{}]{0,500}?%\}",
    ),
    _tag("liquid_tag", SpanKind.EMBED, r"\{%(?:(?!\{%).){1,2000}?%\}"),
    _tag("site_variable", SpanKind.SYNTAX, r"\{\{-?\s*(?:site|page)\.[^{}]{1,200}+\}\}"),
    CodeDirective("raw_tag_in_code", RAW_TAG, scope=Scope.TEMPLATES),
)

DIALECT = Dialect("liquid", RULES, builds_on=("gfm",))
