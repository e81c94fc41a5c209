"""Dialect that takes whole lines, as markdown-it block rules. As rules they never touch code."""

import re
from collections.abc import Callable
from html import escape

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock

_Rule = Callable[[StateBlock, int, int, bool], bool]
_MAX_ENCLOSED_LINES = 2000


def _tag(names: str) -> str:
    """A Liquid tag or a Hugo shortcode, alone on its line."""
    return rf"(?:\{{%-?|\{{\{{[<%])\s*(?:{names})\b[^{{}}]*(?:%\}}|[>%]\}}\}})\s*$"


def _closing(names: str) -> str:
    return _tag(rf"(?:end|/\s*)(?:{names})")


_CODE, _DRAWN, _UNSHOWN = ("highlight|codeblock|code", "mermaid|math|katex|chart|plantuml|goat", "comment|capture")

# name: (first line, last line, what the lines between become)
ENCLOSURES = {
    "highlighted_code": (_tag(_CODE), _closing(_CODE), "code"),
    "bbcode_code": (r"\[code(?:[= ][^\]]*)?\]\s*$", r"\[/code\]\s*$", "code"),
    "drawing": (_tag(_DRAWN), _closing(_DRAWN), "embed"),
    "template_comment": (_tag(_UNSHOWN), _closing(_UNSHOWN), "nothing"),
    "display_maths": (r"\$\$(?!.*\$\$)", r"\$\$\s*$", "formula"),
    "tex_environment": (r"\\begin\{(?!.*\\end\{)", r"^\\end\{(?:align|equation|gather|eqnarray)", "formula"),
}

# Lines that a platform consumes. What stands between two of them is ordinary Markdown.
MARKERS = {
    "container_fence": r":{3,}.*|/{3,}(?: \w+.*)?",
    "bbcode_frame": r"(?i:\[/?(?:quote|details|spoiler|poll|wrap|grid)(?:[= ][^\]]*)?\])",
    "mdx_statement": r"import (?:[\w{}*,\s]{1,500} from )?['\"][^'\"]+['\"];?",
    "mdx_export": r"export (?:const \w+ =|(?:default )?function \w+\().*(?:\n.*\S.*)*",
    "abbreviation": r"\*\[[^\]]+\]:.*",
    "late_reference": r"\[[^\]^]+\]: +<?(?:https?:|[/#.])\S*(?: +[\"'(].*)?",
    "kramdown_contents": r"(?:[*-]|1\.) .*\n\s*\{:\s*toc\s*\}",
}
_MARKER = re.compile("|".join(f"(?:{pattern})[ \\t]*$" for pattern in MARKERS.values()), re.MULTILINE)
_ADMONITION = re.compile(r"(?:!!!|\?\?\?\+?) ?[\w-]+(?: [\w -]+)?(?: +\"(?P<title>.*)\")?\s*$|===[!+]? +\".*\"\s*$")
# An MDX component, or an element that asks for it, has Markdown inside. Its children may be indented.
_WRAPPER = re.compile(r"<(?P<name>[A-Z][a-z]\w*|\w+(?=[^<>]*\smarkdown\b))(?:\s.*)?(?<!/)>\s*$")
_COMPONENT_START = re.compile(r"<[A-Z][a-z]\w*(?:\s*$|\s+\w+=)")


def add_dialect_blocks(markdown: MarkdownIt) -> None:
    rules = {name: _enclosure(*parts) for name, parts in ENCLOSURES.items()}
    rules |= {"marker": _marker, "admonition": _admonition, "wrapper": _wrapper, "component": _component}
    for name, rule in rules.items():
        markdown.block.ruler.before("fence", name, rule, {"alt": ["paragraph", "blockquote"]})


def _line(state: StateBlock, number: int) -> str:
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]]


def _find_line(state: StateBlock, pattern: re.Pattern[str], start: int, end: int) -> int | None:
    lines = range(start, min(end, start + _MAX_ENCLOSED_LINES))
    return next((number for number in lines if pattern.search(_line(state, number))), None)


def _emit(state: StateBlock, kind: str, content: str, start: int, end: int) -> None:
    token = state.push(kind, "", 0)
    token.content, token.map = content, [start, end]


def _enclosure(opening: str, closing: str, becomes: str) -> _Rule:
    first, last = re.compile(opening), re.compile(closing)

    def rule(state: StateBlock, start: int, end: int, silent: bool) -> bool:
        # Inside a paragraph, "$$" may as well close a formula; the inline rule sorts that out.
        if (silent and becomes == "formula") or not first.match(_line(state, start)) or state.is_code_block(start):
            return False
        stop = _find_line(state, last, start + 1, end)
        if stop is None or silent:
            return stop is not None
        inside = state.getLines(start + 1, stop, state.sCount[start], True)
        if becomes == "code":
            _emit(state, "fence", inside, start, stop + 1)
        elif becomes != "nothing":
            tag = "math" if becomes == "formula" else "object"
            name = escape(" ".join(f"{_line(state, start)} {inside}".split()))
            _emit(state, "html_block", f'<p><{tag} title="{name}"></{tag}></p>', start, stop + 1)
        state.line = stop + 1
        return True

    return rule


def _marker(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    found = _MARKER.match(state.src, state.bMarks[start] + state.tShift[start])
    if not found or state.is_code_block(start) or (not silent and _is_reference(state, start)):
        return False
    if not silent:
        state.line = start + 1 + found[0].count("\n")
    return True


def _is_reference(state: StateBlock, number: int) -> bool:
    """Once it has ended the paragraph before it, a link's definition is left to markdown-it."""
    return bool(re.match(MARKERS["late_reference"], _line(state, number)))


def _parse_inside(state: StateBlock, start: int, stop: int, indent: int) -> None:
    outer = state.blkIndent, state.lineMax
    state.blkIndent, state.lineMax = indent, stop
    state.level += 1
    state.md.block.tokenize(state, start, stop)
    state.level -= 1
    state.blkIndent, state.lineMax = outer


def _admonition(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """MkDocs's `!!! note` and `=== "Tab"`, whose indented body would otherwise be code."""
    found = _ADMONITION.match(_line(state, start))
    if not found or state.is_code_block(start):
        return False
    if silent:
        return True
    if found["title"]:
        state.push("paragraph_open", "p", 1).map = [start, start + 1]
        _emit(state, "inline", found["title"], start, start + 1)
        state.push("paragraph_close", "p", -1)
    indent, stop = state.sCount[start] + 4, start + 1
    while stop < end and (state.isEmpty(stop) or state.sCount[stop] >= indent):
        stop += 1
    _parse_inside(state, start + 1, stop, indent)
    state.line = stop
    return True


def _wrapper(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    found = _WRAPPER.match(_line(state, start))
    if silent or not found:
        return False
    stop = _find_line(state, re.compile(rf"^</{found['name']}>\s*$"), start + 1, end)
    if stop is None:
        return False
    indents = [state.sCount[number] for number in range(start + 1, stop) if not state.isEmpty(number)]
    _parse_inside(state, start + 1, stop, min(indents, default=0))
    state.line = stop + 1
    return True


def _component(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """An MDX component with no children. Its `{...}` attributes are not HTML."""
    if silent or not _COMPONENT_START.match(line := _line(state, start)):
        return False
    stop = _find_line(state, re.compile(r"/>\s*$|^$"), start, end)
    if stop is None or state.isEmpty(stop):
        return False
    _emit(state, "html_block", f'<p><object title="{escape(line)}"></object></p>', start, stop + 1)
    state.line = stop + 1
    return True
