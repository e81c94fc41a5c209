"""Pandoc's Markdown. Many generators have taken over its fenced divs and its attributes."""

import re
from bisect import bisect_left

from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from auditor.generators.syntax.lines import CODE_SPAN, emit, emit_paragraph
from auditor.generators.syntax.rules import (
    Dialect,
    Fence,
    Inline,
    LineMarker,
    Rearrangement,
    Shown,
    Structure,
    Tags,
    When,
)
from auditor.generators.syntax.tags import Form
from auditor.markup.stand_ins import NOTE_DIV
from auditor.model.document import SpanKind
from auditor.model.syntax import Syntax

CITATION_KEY = r"-?@\w(?:[\w:./-]{0,100}\w)?"
_LOCATOR = (
    r"(?:,? (?:(?i:pp?|ch|chaps?|chapter|pages?|secs?|section|figs?|vols?|eq|§)\.? ?)?"
    r"[\divxlc]{1,6}\b(?:(?:--?|–|, | and )\d{1,6}){0,10}f{0,2}\.?)?"
)
_CITED = rf"{CITATION_KEY}{_LOCATOR}"
_CALLOUTS = "note|tip|info|warning|danger|caution|important|details"
# Qiita and Zenn put a second kind where others put a title.
_TITLE = r"(?: +(?!(?:info|warn|alert)[ \t]*$)|\[)(?P<title>[^\s{\[\]][^{\]\n]{0,300})\]?(?:\{[^{}\n]*\})?"


def _table_caption(state: StateBlock, found: re.Match[str], start: int, end: int) -> bool:
    """Reads a table's caption as a footnote, which may stand anywhere, since it is written below and shown above."""
    if not state.tokens or state.tokens[-1].type != "table_close":
        return False
    emit(state, "html_block", NOTE_DIV, start, start + 1)
    emit_paragraph(state, found["caption"], start)
    emit(state, "html_block", "</div>", start, start + 1)
    state.line = start + 1
    return True


def _html_before_fence(state: StateBlock, found: re.Match[str], start: int, end: int) -> bool:
    """Ends a block of HTML at a fence, as Pandoc does. CommonMark needs a blank line there."""
    state.line = start + found[0].count("\n")
    emit(state, "html_block", state.getLines(start, state.line, state.blkIndent, True), start, state.line)
    return True


_INLINE_NOTE = r"\^\[((?:[^\[\]]|\[[^\[\]]{0,300}+\]){4,2000}+)\](?!\()"


def _add_notes(tokens: list[Token]) -> list[Token]:
    """Adds a footnote for each inline note."""
    notes = []
    for token in tokens:
        if token.type == "inline" and "^[" in token.content:
            code = [span.span() for span in CODE_SPAN.finditer(token.content)]
            for note in re.finditer(_INLINE_NOTE, token.content):
                before = bisect_left(code, note.span())
                if " " in note[1] and not (before and note.start() < code[before - 1][1]):
                    text = Token("inline", "", 0, content=note[1], map=token.map, children=[])
                    notes += [Token("note_open", "", 1), text, Token("note_close", "", -1)]
    return tokens + notes


RULES = (
    Structure("table_caption", r"(?:[Tt]able)?: +(?P<caption>\S.*)", _table_caption),
    Structure(
        "html_before_fence",
        r"(?:</?(?:details|summary|div)\b.*+\n[ \t]*+){1,4}(?=```|~~~)",
        _html_before_fence,
        when=When.KNOWN,
    ),
    LineMarker("titled_container", rf":{{3,}}+ ?(?:{_CALLOUTS}){_TITLE}", raw=Syntax.ADMONITION),
    Tags("colon_lines", Form.COLONS, raw=Syntax.ADMONITION),
    LineMarker("page_break", r"\\(?:newpage|pagebreak|clearpage)"),
    Fence("raw_fence", r"\{=\w+\}", Shown.EMBED),
    Inline(
        "attribute_list",
        SpanKind.SYNTAX,
        r"(?<!\{)\{ ?[#.][^\W\d][^{}]{0,500}+\}",
        verbatim=True,
        raw=Syntax.ATTRIBUTES,
    ),
    # "{x=1}" may as well be a set or a program's output, so it counts only beside what can have attributes.
    Inline(
        "attribute_values",
        SpanKind.SYNTAX,
        r"\{ ?[\w-]{1,40}=[^{}]{0,500}+\}",
        verbatim=True,
        follows=r"[)\]`*_$>] ?|^\W*|^ *(?:#|(?:[Tt]able)?:).*",
    ),
    Inline("inline_note", SpanKind.SYNTAX, _INLINE_NOTE, verbatim=True),
    Rearrangement("inline_note_text", _add_notes),
    # The other words in a citation's brackets are printed, and so they are compared.
    Inline(
        "citation",
        SpanKind.SYNTAX,
        rf"\[{_CITED}(?:; ?{_CITED}){{0,30}}+\]|(?<=[\[ ])(?=-?@[^\[\]]{{0,200}}+\]){_CITED}",
    ),
)

DIALECT = Dialect("pandoc", RULES, builds_on=("gfm",), generator="pandoc")
