"""The conditions and loops of Liquid and Nunjucks. What they print depends on the site's data."""

import re
from collections import defaultdict

from markdown_it.rules_block import StateBlock

from auditor.model.document import SpanKind
from auditor.model.syntax import Syntax
from auditor.sources.dialects.raw_tags import raw_lines
from auditor.sources.dialects.rules import Inline, LineMarker, Scope, Structure
from auditor.sources.markdown.lines import embed, emit_paragraph, least_indent, line_text, parse_inside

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


RULES = (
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
