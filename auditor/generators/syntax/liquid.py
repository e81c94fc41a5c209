"""Liquid, the template language of Jekyll, Eleventy and DEV. Nunjucks and Tera write their tags alike."""

import re
from collections import defaultdict
from functools import partial

from markdown_it.rules_block import StateBlock

from auditor.generators.syntax.lines import embed, emit_paragraph, least_indent, line_text, parse_inside
from auditor.generators.syntax.rules import (
    CodeDirective,
    Dialect,
    Enclosure,
    Inline,
    LineMarker,
    Rewrite,
    Scope,
    Shown,
    Structure,
)
from auditor.model.document import SpanKind
from auditor.model.syntax import Syntax, stand_in_for

RAW_TAG = r"\{%-?\s*(?P<end>end)?raw\s*-?%\}"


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


_CONDITIONS, _LOOPS = "if|unless|case", "for|tablerow"
_TAG = re.compile(rf"\{{%-?\s*(?P<end>end)?(?P<name>{_CONDITIONS}|{_LOOPS})\b")


def _closing_lines(text: str) -> dict[int, int]:
    """Maps the line of each opening tag to the line of its own closing tag. Lines count from 0."""
    escaped = raw_lines(text)
    opened: defaultdict[str, list[int]] = defaultdict(list)
    closings = {}
    for number, line in enumerate(text.split("\n")):
        for tag in _TAG.finditer("" if number + 1 in escaped else line):
            if not tag["end"]:
                opened[tag["name"]].append(number)
            elif opened[tag["name"]]:
                closings[opened[tag["name"]].pop()] = number
    return closings


def _parse(state: StateBlock, found: re.Match[str], start: int, end: int) -> bool:
    """A branch that the page shows is compared. A loop's body is not, since it is shown any number of times."""
    if "closing_lines" not in state.env:
        state.env["closing_lines"] = _closing_lines(state.src)
    stop = state.env["closing_lines"].get(start, start)
    if not start < stop < end or not _TAG.match(line_text(state, stop)):
        return False
    if re.fullmatch(_LOOPS, found["name"]):
        emit_paragraph(state, embed(found[0]), start)
    else:
        parse_inside(state, start + 1, stop, least_indent(state, start + 1, stop), is_optional=True)
    if text_after := line_text(state, stop).partition("%}")[2].strip():
        emit_paragraph(state, text_after, stop)
    state.line = stop + 1
    return True


_LOGIC_RULES = (
    Structure(
        "template_logic_lines",
        rf"\{{%-?[ \t]*(?P<name>{_CONDITIONS}|{_LOOPS})\b[^{{}}\n]*%\}}[ \t]*$",
        _parse,
        ends_paragraph=True,
        raw=Syntax.TEMPLATE,
    ),
    LineMarker("template_branch", r"\{%-?[ \t]*(?:else|elsif|elif|when)\b[^{}\n]*%\}"),
    Inline(
        "template_logic",
        SpanKind.EMBED,
        rf"\{{%-?\s*(?P<logic>{_CONDITIONS}|{_LOOPS})\b(?:(?!\{{%-?\s*(?P=logic)\b).){{1,1000}}?\{{%-?\s*end(?P=logic)\s*-?%\}}",
        raw=Syntax.TEMPLATE,
        scope=Scope.TEMPLATES,
    ),
)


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
    *_LOGIC_RULES,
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
