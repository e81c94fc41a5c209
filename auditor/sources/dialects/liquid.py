"""Liquid, the template language of Jekyll, Eleventy and DEV. Nunjucks and Tera write their tags alike."""

import re
from functools import partial

from auditor.model.document import SpanKind
from auditor.model.syntax import Syntax
from auditor.sources.dialects.rules import CodeDirective, Dialect, Enclosure, Inline, Rewrite, Scope, Shown, When

RAW_TAG = r"\{%-?\s*(?P<end>end)?raw\s*-?%\}"
TEMPLATE = r"(?:\{\{[^{}\n]{1,300}+\}\}|\{%[^{}\n]{1,300}%\})"
DRAWINGS = "mermaid|math|katex|chart|plantuml|goat"
_OWNERS = "post|author|user|config|metadata|params|include|data|env|vars"
_tag = partial(Inline, verbatim=True, raw=Syntax.TEMPLATE, scope=Scope.TEMPLATES)


def tag_line(names: str) -> str:
    """Returns the pattern of a tag that is alone on its line."""
    return rf"\{{%-?\s*(?:{names})\b[^{{}}]*%\}}\s*$"


def paired(name: str, tags: str, shown: Shown, *, is_optional: bool = False) -> Enclosure:
    return Enclosure(name, tag_line(tags), tag_line(f"end(?:{tags})"), shown, is_optional, raw=Syntax.TEMPLATE)


def raw_lines(text: str) -> set[int]:
    """Returns the numbers of the lines from each `raw` tag to its `endraw`, in which tags are shown as typed."""
    lines: set[int] = set()
    line, counted, opened = 1, 0, None
    for tag in re.finditer(RAW_TAG, text):
        line += text.count("\n", counted, tag.start())
        counted = tag.start()
        if tag["end"] and opened:
            lines.update(range(opened, line + 1))
        opened = None if tag["end"] else opened or line
    return lines


RULES = (
    paired("highlighted_code", "highlight|codeblock|code", Shown.CODE),
    paired("drawing", DRAWINGS, Shown.EMBED),
    paired("template_comment", "comment", Shown.COMMENT),
    paired("captured_text", "capture", Shown.GENERATED),
    # Only the platform knows where it leads, so it is compared as a relative address is.
    Rewrite("templated_address", rf"(?<=\]\()[^\s(){{]{{0,300}}+{TEMPLATE}(?:{TEMPLATE})?", "./"),
    Inline(
        "liquid_formula",
        SpanKind.FORMULA,
        r"\{%-?\s*(?:katex|math)\b.{0,8000}?\{%-?\s*end(?:katex|math)\s*-?%\}",
        verbatim=True,
    ),
    _tag(
        "liquid_frame",
        SpanKind.SYNTAX,
        r"\{%-?\s*(?:end\w+|raw|details|spoiler|collapsible|note|if|else|elsif|unless|assign)\b[^{}]{0,500}?%\}",
    ),
    _tag("liquid_tag", SpanKind.EMBED, r"\{%(?:(?!\{%).){1,2000}?%\}"),
    _tag("site_variable", SpanKind.SYNTAX, r"\{\{-?\s*(?:site|page)\.[^{}]{1,200}+\}\}"),
    _tag(
        "data_variable",
        SpanKind.GENERATED,
        rf"\{{\{{-?\s*(?:{_OWNERS})\.[^{{}}]{{1,200}}+\}}\}}",
        when=When.UNLESS_ANOTHER,
    ),
    CodeDirective("raw_tag_in_code", RAW_TAG, scope=Scope.TEMPLATES),
)

DIALECT = Dialect("liquid", RULES, builds_on=("gfm",))
