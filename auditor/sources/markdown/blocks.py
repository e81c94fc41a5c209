"""Runs the dialect rules that take whole lines. As block rules of markdown-it, they never touch code."""

import re
from functools import partial
from itertools import takewhile

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, list_block
from markdown_it.rules_core import StateCore

from auditor.generators.dialects import RuleSet
from auditor.generators.syntax.lines import CODE_SPAN, emit, emit_paragraph, find_line, line_text
from auditor.generators.syntax.rules import Enclosure, Fenced, LineMarker, Rearrangement, Rule, Shown, Structure, Tags
from auditor.sources.markdown.tag_lines import read_tag_lines

_BlockRule = Enclosure | LineMarker | Structure
_FORMULA_LABEL = re.compile(r"\s*+(?:\{#[^{}]*+\}\s*+)?")  # As in `$$ {#eq-area}`, or none.
_BLOCK_MARK = re.compile(r">|[-+*#] |[-=]+$")
_TEX_COMMAND = re.compile(r"\\[A-Za-z]")
_TABLE_RULE = re.compile(r"(?=.*\|)(?=.*-)[-|: \t]++")
_BAR = re.compile(r"(?<!\\)\|")
_CODE_OR_FORMULA = re.compile(rf"{CODE_SPAN.pattern}|\$(?=\S)[^$]++(?<=\S)\$(?!\d)", CODE_SPAN.flags)
_BAR_IN_CODE = "\ufdd5"  # Unicode keeps this code for a program's own use.


def add_block_rules(markdown: MarkdownIt, rules: RuleSet) -> None:
    patterns: list[tuple[_BlockRule, re.Pattern[str]]] = [
        *((rule, re.compile(rule.opening, re.M)) for rule in rules.of(Enclosure)),
        *((rule, re.compile(rf"(?:{rule.pattern})[ \t]*$", re.M)) for rule in rules.of(LineMarker)),
        *((rule, re.compile(rule.pattern, re.M)) for rule in rules.of(Structure)),
    ]
    markdown.block.ruler.before(
        "fence", "dialects", partial(_apply, patterns, rules.of(Tags)), {"alt": ["paragraph", "blockquote"]}
    )
    markdown.block.ruler.before("table", "padded_rows", _unindent_padded_rows)
    markdown.block.ruler.before("table", "bars_in_code", _hide_bars_in_code)
    markdown.block.ruler.at("list", _list_outside_formulas, {"alt": ["paragraph", "reference", "blockquote"]})
    markdown.core.ruler.after("block", "restored_bars", _restore_bars)
    markdown.core.ruler.after("block", "rearrangements", partial(_rearrange, rules.of(Rearrangement)))


def _list_outside_formulas(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Opens no list at the "+" or "-" before which a formula was wrapped. A page that does has broken the formula."""
    if silent and state.sCount[start] >= state.blkIndent and line_text(state, start).startswith(("+ ", "- ")):
        before, after = (line_text(state, line).split("$") for line in (start - 1, start))
        if len(before) % 2 == len(after) % 2 == 0 and _TEX_COMMAND.search(before[-1] + after[0]):
            return False
    return list_block(state, start, end, silent)


def _unindent_padded_rows(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Keeps in its table a row whose first cell is padded with spaces, as Goldmark does. CommonMark makes it code."""
    if start + 1 < end and not state.is_code_block(start) and _TABLE_RULE.fullmatch(line_text(state, start + 1)):
        for row in takewhile(lambda line: "|" in line_text(state, line), range(start + 2, end)):
            position = state.bMarks[row] + state.tShift[row]
            is_padded = state.sCount[row] > state.sCount[start] + 1 and state.src[position - 1] == " "
            if is_padded and state.src[position] == "|" and not line_text(state, start).startswith("|"):
                # The table has no outer bars, so the padding is an empty first cell.
                state.src = f"{state.src[: position - 1]}|{state.src[position:]}"
                state.tShift[row] -= 1
            state.sCount[row] = min(state.sCount[row], state.sCount[start])
    return False


def _hide_bars_in_code(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Keeps a `|` in its code or formula where the row would otherwise have too many cells, as Pandoc does.

    GitHub's parser splits the span and drops the last cells, which is a loss.
    """
    if start + 2 >= end or state.is_code_block(start) or not _TABLE_RULE.fullmatch(rule := line_text(state, start + 1)):
        return False
    pieces, position, columns = [], 0, _count_cells(rule)
    for row in takewhile(lambda line: "|" in line_text(state, line), range(start + 2, end)):
        first, last = state.bMarks[row] + state.tShift[row], state.eMarks[row]
        if _count_cells(text := state.src[first:last]) > columns:
            hidden = _CODE_OR_FORMULA.sub(lambda code: _BAR.sub(_BAR_IN_CODE, code[0]), text)
            pieces += [state.src[position:first], hidden]
            position = last
    if pieces:
        state.src = "".join([*pieces, state.src[position:]])
    return False


def _count_cells(row: str) -> int:
    return len(_BAR.split(row.strip().strip("|")))


def _restore_bars(state: StateCore) -> None:
    for token in state.tokens:
        token.content = token.content.replace(_BAR_IN_CODE, "|")


def _rearrange(rules: list[Rearrangement], state: StateCore) -> None:
    for rule in rules:
        state.tokens = rule.change(state.tokens)


def _apply(
    patterns: list[tuple[_BlockRule, re.Pattern[str]]],
    tags: list[Tags],
    state: StateBlock,
    start: int,
    end: int,
    silent: bool,
) -> bool:
    """Applies the first rule that fits a line. When `silent`, it only says whether the line ends a paragraph."""
    if state.is_code_block(start):
        return False
    position = state.bMarks[start] + state.tShift[start]
    for rule, pattern in patterns:
        # Only an enclosure's pattern is confined to the line. The others say for themselves where they end.
        limit = state.eMarks[start if isinstance(rule, Enclosure) else end - 1]
        if not (found := pattern.match(state.src, position, limit)):
            continue
        if isinstance(rule, Enclosure):
            is_applied = _enclose(rule, state, found, start, end, silent=silent)
        elif isinstance(rule, Structure):
            is_applied = rule.ends_paragraph if silent else rule.parse(state, found, start, end)
        else:
            is_applied = silent or _consume(state, found, start)
        if is_applied:
            if not silent:
                _note_markup(state, rule, start)
            return True
    return read_tag_lines(tags, state, start, end, silent=silent)


def _note_markup(state: StateBlock, rule: Rule, line: int) -> None:
    is_dropped = isinstance(rule, LineMarker) or (isinstance(rule, Enclosure) and rule.shown is Shown.COMMENT)
    if rule.raw or is_dropped:
        token = emit(state, "markup", line_text(state, line), line, line + 1)
        token.meta = {"syntax": rule.raw, "rule": rule.name if is_dropped else ""}


def _consume(state: StateBlock, found: re.Match[str], start: int) -> bool:
    if title := found.groupdict().get("title"):
        emit_paragraph(state, title, start)
    state.line = start + 1 + found[0].count("\n")
    return True


def _must_leave_paragraph(state: StateBlock, start: int, stop: int) -> bool:
    """Whether a formula that opens here has a line, such as "> 0", at which Markdown would end its paragraph."""
    is_closing = state.src.count("$$", state.bMarks[state.line], state.bMarks[start]) % 2
    return not is_closing and any(_BLOCK_MARK.match(line_text(state, line)) for line in range(start + 1, stop))


def _enclose(rule: Enclosure, state: StateBlock, found: re.Match[str], start: int, end: int, *, silent: bool) -> bool:
    stop = find_line(state, rule.closing, start + 1, end)
    if silent and rule.shown is Shown.FORMULA:
        return stop is not None and _must_leave_paragraph(state, start, stop)
    if stop is None or silent:
        return stop is not None
    if rule.shown is Shown.FORMULA and not _FORMULA_LABEL.fullmatch(line_text(state, stop).partition("$$")[2]):
        return False  # Text follows the closing signs, so the formula is part of a paragraph.
    inside = state.getLines(start + 1, stop, state.sCount[start], True)
    if rule.shown is Shown.COMMENT:
        last = re.sub(rule.closing, "", line_text(state, stop).rstrip())
        inside = f"{state.src[found.end() : state.eMarks[start]]}\n{inside}{last}"
    emit(state, "enclosure", "", start, stop + 1).meta["fenced"] = Fenced(line_text(state, start), inside, rule.shown)
    state.line = stop + 1
    return True
