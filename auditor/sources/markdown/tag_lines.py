"""Reads the tags that take whole lines of Markdown: colon directives, and pairs whose body is not plain prose."""

import re
from bisect import bisect_left
from itertools import takewhile

from markdown_it.rules_block import StateBlock

from auditor.generators.syntax.lines import emit, emit_paragraph, least_indent, line_text, parse_inside
from auditor.generators.syntax.rules import Fenced, Shown, Tags
from auditor.generators.syntax.tags import Body, Form, Pair, Tag, find_tags, pair_tags, tag_at, without_code
from auditor.markup.stand_ins import embed_html
from auditor.model.syntax import Syntax

_SHOWN = {
    Body.CODE: Shown.CODE,
    Body.FORMULA: Shown.EMBED,
    Body.DRAWING: Shown.EMBED,
    Body.COMMENT: Shown.COMMENT,
    Body.TEMPLATE: Shown.GENERATED,
}
_FORMS = Form.STATEMENT | Form.SHORTCODE | Form.SCRIPT | Form.BRACKETS | Form.COLONS | Form.CALL
_OPTION = re.compile(r":?[\w-]+:(?:\s|$)")
_SLOT = re.compile(r"#[a-z][\w-]*\s*")


def read_tag_lines(rules: list[Tags], state: StateBlock, start: int, end: int, *, silent: bool) -> bool:
    """Reads a tag that starts this line. When `silent`, it only says whether the line ends a paragraph."""
    position = state.bMarks[start] + state.tShift[start]
    if start < state.env.get("slots_until", 0) and _SLOT.fullmatch(line_text(state, start)):
        return silent or _skip(state, start, start + 1, None, "slot")
    tag = tag_at(state.src, position, _FORMS)
    rule = tag and Tags.rule_for(tag, rules)
    if not tag or not rule or (last := _line_of(state, tag.end - 1)) >= end:
        return False
    if tag.form is Form.COLONS:
        return _directive(state, tag, start, end, silent=silent)
    is_alone = not state.src[tag.end : state.eMarks[last]].strip()
    if is_alone and tag.is_branch:
        return silent or _skip(state, start, last + 1, None, rule.name)
    if is_alone and tag.body is not Body.TEXT and (pair := _pairs(state).get(position)) and pair.closing:
        stop = _line_of(state, pair.closing.start)
        is_logic = tag.body not in _SHOWN
        if last < stop < end and (not is_logic or line_text(state, stop).startswith(pair.closing.text)):
            return silent or _enclosed(state, tag, pair.closing, rule, start)
    if last == start or tag.form is Form.BRACKETS:
        return False
    if not silent:  # The generator reads it before Markdown could take a last line such as `>}}` for a quotation.
        emit_paragraph(state, " ".join(line_text(state, number) for number in range(start, last + 1)), start)
        state.line = last + 1
    return True


def _line_of(state: StateBlock, position: int) -> int:
    return bisect_left(state.eMarks, position)


def _pairs(state: StateBlock) -> dict[int, Pair]:
    if "pairs" not in state.env:
        state.env["pairs"] = pair_tags(find_tags(without_code(state.src), _FORMS))
    pairs: dict[int, Pair] = state.env["pairs"]
    return pairs


def _skip(state: StateBlock, start: int, stop: int, raw: Syntax | None, rule: str) -> bool:
    emit(state, "markup", line_text(state, start), start, start + 1).meta = {"syntax": raw, "rule": rule}
    state.line = stop
    return True


def _enclosed(state: StateBlock, opening: Tag, closing: Tag, rule: Tags, start: int) -> bool:
    """Reads a pair of tags with its body. A loop's body is not compared, since it is shown any number of times."""
    first, stop = _line_of(state, opening.end - 1) + 1, _line_of(state, closing.start)
    if opening.body is Body.CONDITION:
        parse_inside(state, first, stop, least_indent(state, first, stop), is_optional=True)
    elif opening.body is Body.LOOP:
        emit_paragraph(state, embed_html(opening.text), start)
    else:
        last_line = state.src[state.bMarks[stop] : closing.start]
        body = state.getLines(first, stop, state.sCount[start], True) + (last_line if last_line.strip() else "")
        body = f"\n{body}" if opening.body is Body.COMMENT else body
        fenced = Fenced(line_text(state, start), body, _SHOWN[opening.body])
        emit(state, "enclosure", "", start, stop + 1).meta["fenced"] = fenced
    stop = _line_of(state, closing.end - 1)
    if text_after := state.src[closing.end : state.eMarks[stop]].strip():
        emit_paragraph(state, text_after, stop)
    return _skip(state, start, stop + 1, rule.raw, rule.name if opening.body is Body.COMMENT else "")


def _directive(state: StateBlock, tag: Tag, start: int, end: int, *, silent: bool) -> bool:
    """Reads a colon directive. One with no body becomes an embed, and one with a body only frames it."""
    pair, is_short = _pairs(state).get(tag.start), not tag.text.startswith(":::")
    if is_short and not pair and not tag.rest.strip():
        return False  # It may be prose, such as `::before`.
    if silent:
        return True
    stop = min(_line_of(state, pair.closing.start), end) if pair and pair.closing else None
    first = start + 1 if tag.is_closing else _after_options(state, start, stop or end, is_closed=bool(stop))
    has_body = stop is not None and not all(map(state.isEmpty, range(first, stop)))
    # A notebook may open a div in one cell, and close it in another.
    is_open_div = stop is None and tag.text.lstrip(": ").startswith("{.")
    if not (has_body or tag.is_closing or is_open_div):
        whole = state.getLines(start, first, 0, False).strip()
        emit(state, "html_block", f"<p>{embed_html(tag.text, whole)}</p>", start, first)
    _skip(state, start, first, Syntax.ADMONITION, "colon_directive")
    if is_short and stop:  # Nuxt lets its body be indented, and parts it into slots.
        state.env["slots_until"] = max(stop, state.env.get("slots_until", 0))
        parse_inside(state, first, stop, least_indent(state, first, stop))
        state.line = min(stop + 1, end)
    return True


def _after_options(state: StateBlock, start: int, end: int, *, is_closed: bool) -> int:
    """Returns the line after a directive's options, which stand between `---` lines, after colons, or indented."""
    below = range(start + 1, end)
    if len(below) > 1 and line_text(state, below[0]).strip() == "---" and _OPTION.match(line_text(state, below[1])):
        return next((line + 1 for line in below[1:] if line_text(state, line).strip() == "---"), start + 1)
    if not is_closed:
        indented = list(takewhile(lambda n: state.isEmpty(n) or state.sCount[n] > state.sCount[start], below))
        if _OPTION.match(next(filter(None, (line_text(state, line) for line in indented)), "")):
            return indented[-1] + 1
    keyed = takewhile(lambda line: re.match(r":[\w-]+:(?:\s|$)", line_text(state, line)), below)
    return start + 1 + sum(1 for _ in keyed)
