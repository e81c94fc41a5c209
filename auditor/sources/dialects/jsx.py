"""Components with a capital letter, as MDX and Vue write them. Their attributes are code, and not HTML."""

import re

from markdown_it.rules_block import StateBlock

from auditor.model.syntax import Syntax
from auditor.sources.dialects.rules import Context, Dialect, LineMarker, Structure
from auditor.sources.markdown.lines import embed, emit, find_line, least_indent, line_text, parse_inside


def _braces(depth: int) -> str:
    inner = rf"[^{{}}]++|{_braces(depth - 1)}" if depth else r"[^{}]++"
    return rf"\{{(?:{inner})*+\}}"


# An attribute's value may be an object of lists of objects, which is as deep as posts go.
_ATTRIBUTES = rf"""(?:\s(?:[^<>{{}}"'`/]++|/(?!>)|"[^"]*+"|'[^']*+'|{_braces(5)})*+)?"""
_NAME = r"[A-Z][\w.]*+(?<=[a-z\d])|[A-Z]+[a-z][\w.]*+"
TAG = rf"<(?P<end>/ ?|)(?P<name>[A-Za-z][\w.-]*+|(?=>))(?P<attributes>{_ATTRIBUTES})(?P<empty>/?)>"
_LINE_END = r"[ \t]*$"


def _wrapper(state: StateBlock, found: re.Match[str], start: int, end: int) -> bool:
    """What a component encloses is Markdown, however it is indented."""
    first = start + found[0].count("\n") + 1
    stop = find_line(state, r"^</(?P<name>[\w.]+)>$", first, end, found["name"], outside_fences=True)
    if stop is None:
        return False
    parse_inside(state, first, stop, least_indent(state, first, stop))
    state.line = stop + 1
    return True


def _component(state: StateBlock, found: re.Match[str], start: int, end: int) -> bool:
    state.line = start + found[0].count("\n") + 1
    emit(state, "html_block", f"<p>{embed(line_text(state, start))}</p>", start, state.line)
    return True


def as_html(found: re.Match[str], context: Context) -> str:
    """Keeps the tag's line breaks, so that the text after it keeps its line."""
    name, breaks = found["name"], "\n" * found[0].count("\n")
    if not name[:1].islower():
        if found["empty"]:
            return embed(found[0].partition("\n")[0]).replace(">", f"{breaks}>", 1)
        return "</span>" if found["end"] else f"<span{breaks}>"
    attributes = re.sub(rf"(?:(?<!\S)[\w:-]+=)?{_braces(5)}", "", found["attributes"])
    return f"<{found['end'].strip()}{name}{attributes}{breaks[attributes.count(chr(10)) :]}{found['empty']}>"


RULES = (
    Structure(
        "wrapper",
        rf"<(?P<name>{_NAME}|\w++(?=[^<>\n]*\smarkdown\b)){_ATTRIBUTES}>{_LINE_END}",
        _wrapper,
        raw=Syntax.HTML,
    ),
    Structure("component", rf"<(?:{_NAME})(?=\s){_ATTRIBUTES}/>{_LINE_END}", _component, raw=Syntax.HTML),
    # A component that is nested in one of the same name leaves its end tag over.
    LineMarker("wrapper_end", rf"</(?:{_NAME})>", raw=Syntax.HTML),
)

DIALECT = Dialect("jsx", RULES)
