"""Helpers for the rules of dialects: they find, emit and pick lines. markdown-it's lines count from 0."""

import re
from bisect import bisect_left
from collections import defaultdict

from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

MAX_ENCLOSED_LINES = 2000  # A closing line that is farther away belongs to something else.
# MyST puts a role in braces before a code span.
CODE_SPAN = re.compile(r"((?:\{[\w:-]{1,40}\})?(?<!`)(`{1,20})(?!`).{1,2000}?(?<!`)\2(?!`))", re.DOTALL)
_QUOTE_MARKS = " \t>"
_FENCE = re.compile(r"`{3,}+(?!.*`)|~{3,}")


def line_text(state: StateBlock, number: int) -> str:
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]]


def find_line(
    state: StateBlock, pattern: str, start: int, end: int, name: str = "", *, outside_fences: bool = False
) -> int | None:
    """Returns the first line from `start` that has the pattern, with `name` in its group of that name if it has one.

    The lines are listed once for each pattern, so that a thousand openings with no closing cost no more than one.
    """
    index = state.env.setdefault("lines_by_pattern", {})
    if pattern not in index:
        index[pattern] = defaultdict(list)
        search = re.compile(pattern).search
        fence = ""
        for number, line in enumerate(line.lstrip(_QUOTE_MARKS).rstrip() for line in state.src.split("\n")):
            if fence:
                fence = "" if line.startswith(fence) and not line.strip(fence[0]) else fence
            elif outside_fences and (opening := _FENCE.match(line)):
                fence = opening[0]
            elif found := search(line):
                index[pattern][found.groupdict().get("name", "")].append(number)
    numbers: list[int] = index[pattern][name]
    at = bisect_left(numbers, start)
    return numbers[at] if at < len(numbers) and numbers[at] < min(end, start + MAX_ENCLOSED_LINES) else None


def emit(state: StateBlock, kind: str, content: str, start: int, end: int) -> Token:
    token = state.push(kind, "", 0)
    token.content, token.map = content, [start, end]
    return token


def emit_paragraph(state: StateBlock, markdown: str, line: int) -> None:
    state.push("paragraph_open", "p", 1).map = [line, line + 1]
    emit(state, "inline", markdown, line, line + 1)
    state.push("paragraph_close", "p", -1)


def parse_inside(state: StateBlock, start: int, stop: int, indent: int, *, is_optional: bool = False) -> None:
    """Parses these lines as Markdown, less their indentation."""
    outer = state.blkIndent, state.lineMax
    state.blkIndent, state.lineMax = indent, stop
    state.push("optional_open" if is_optional else "inside_open", "", 1)
    state.md.block.tokenize(state, start, stop)
    state.push("optional_close" if is_optional else "inside_close", "", -1)
    state.blkIndent, state.lineMax = outer


def least_indent(state: StateBlock, start: int, stop: int) -> int:
    return min((state.sCount[number] for number in range(start, stop) if not state.isEmpty(number)), default=0)


def line_range(text: str, first: str, last: str) -> str:
    """Returns these lines of a text, counted from 1. An empty bound stands for the text's start or end."""
    return "\n".join(text.split("\n")[max(int(first or 1), 1) - 1 : int(last) if last else None])


def region(text: str, start: str, end: str) -> str | None:
    """Returns the lines between the first that matches `start` and the next that matches `end`."""
    lines = text.split("\n")
    first = next((number for number, line in enumerate(lines, 1) if re.search(start, line)), None)
    if first is None:
        return None
    last = next((number for number in range(first, len(lines)) if re.search(end, lines[number])), None)
    return "\n".join(lines[first:last])


def without_lines(text: str | None, pattern: str) -> str | None:
    return text and "\n".join(line for line in text.split("\n") if not re.search(pattern, line))
