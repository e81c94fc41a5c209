"""The syntax that nearly every Markdown has: CommonMark itself, GitHub's additions, and TeX formulas."""

import re
from functools import partial

from markdown_it.rules_block import StateBlock

from auditor.generators.syntax.lines import emit, find_line, line_text
from auditor.generators.syntax.rules import Dialect, Enclosure, Fence, Inline, Rewrite, Scope, Shown, Structure, Tags
from auditor.generators.syntax.tags import Form
from auditor.model.document import SpanKind
from auditor.model.syntax import COMMIT_HASH, FOOTNOTE_MARK, Syntax

# What holds in every dialect: platforms rewrite these, and Markdown's own parsers disagree on them.
_IMAGE_ADDRESS = r"(?<=\]\()([^\s(]{1,2000})"
_WRAPPERS = "blockquote|details|div|figure|h[1-6]|li|[ou]l|p|section|summary|table|t[dr]"


def _leave_to_markdown(state: StateBlock, found: re.Match[str], start: int, end: int) -> bool:
    return False


def _wrapped_pre(state: StateBlock, found: re.Match[str], start: int, end: int) -> bool:
    stop, has_long_pre = start, False
    while stop < end and not state.isEmpty(stop):
        line = line_text(state, stop)
        if line.rfind("<pre") <= line.rfind("</pre>"):
            stop += 1
        elif (closing := find_line(state, "</pre>", stop + 1, end)) is None:
            return False
        else:
            stop, has_long_pre = closing, True
    if has_long_pre:
        emit(state, "html_block", state.getLines(start, stop, state.blkIndent, True), start, stop)
        state.line = stop
    return has_long_pre


COMMONMARK = Dialect(
    "commonmark",
    (
        # CommonMark ends a <div> at a blank line, even inside a <pre>. The author means all of it as code.
        Structure("wrapped_pre", rf"</?(?:{_WRAPPERS})[ >]|</pre>", _wrapped_pre, ends_paragraph=True),
        # Most parsers let a link's definition follow a paragraph with no blank line between them.
        Structure(
            "late_reference",
            r"\[[^\]^\n]{1,300}\]: +<?(?:https?:|[/#.])\S*(?: +[\"'(].*)?[ \t]*$",
            _leave_to_markdown,
            ends_paragraph=True,
        ),
        Rewrite("image_size", rf"{_IMAGE_ADDRESS} +=\d*%?x\d*%?(?=\))", r"\1"),
        # Redcarpet, kramdown and Markdown.pl make links of these two. CommonMark leaves them as text.
        Inline("spaced_image", SpanKind.EMBED, r"!\[[^\]]{0,300}+\] ?[(\[][^)\]]{1,1000}+[)\]]"),
        Inline("spaced_link", SpanKind.SYNTAX, r"\] ?(?:\((?:https?:|[./#])[^)]{1,1000}+\)|\[[\w -]{1,40}\])"),
        Inline("list_number", SpanKind.SYNTAX, r"(?<!\S)\(?(?:\d{1,3}|[ivx]{1,4}|[a-zA-Z])[.)](?= )", scope=Scope.ALL),
        Inline(
            "emoji_code",
            SpanKind.SYNTAX,
            r":(?<![^\W_]:)[a-z0-9_+-]{1,40}:(?:t\d:)?|(?<!\S)[:;]-?[DPpox](?!\w)",
            scope=Scope.ALL,
        ),
        # Some APIs escape twice.
        Inline("escaped_entity", SpanKind.SYNTAX, r"&(?:#x?[0-9A-Fa-f]{1,6}|nbsp|amp|[lg]t);", scope=Scope.ALL),
        Inline(COMMIT_HASH, SpanKind.SYNTAX, r"\b[0-9a-f]{40}\b", scope=Scope.ALL),  # Forges shorten it.
        # CommonMark makes a link of <.odd@example.org>, and Pandoc prints it with its brackets.
        Inline("odd_address", SpanKind.SYNTAX, r"<[^\w\s<>][^\s<>@]{0,200}+@[\w.-]{1,200}+>", verbatim=True),
        Inline(
            "email_address",
            SpanKind.EMAIL,
            r"(?<![\w.+-])(?a:[\w.+-]{1,64}@[\w-]{1,63}(?:\.[A-Za-z][\w-]{1,62})+)",
            scope=Scope.ALL,
        ),
        Inline(
            "bare_address",
            SpanKind.ADDRESS,
            r"https?://[^\s<>\"`\u2010-\u205f\u3000-\u9fff\uff00-\uffef]+(?<![.,;:!?')\]*])",
            scope=Scope.ALL,
        ),
    ),
)


# GitHub Flavored Markdown, and the additions that most generators have copied from GitHub and GitLab.
GFM = Dialect(
    "gfm",
    (
        Fence(
            "diagram_fence", r"\{?(?:mermaid|plantuml|graphviz|goat|geojson|topojson|stl|vega-lite)\b", Shown.DIAGRAM
        ),
        Inline("footnote_mark", SpanKind.SYNTAX, FOOTNOTE_MARK),
        Inline("contents_marker", SpanKind.SYNTAX, r"^\[\[?_?(?i:toc)_?\]\]?$", raw=Syntax.DIRECTIVE),
        Inline("contents_marker_in_text", SpanKind.SYNTAX, r"\[\[?_?(?i:toc)_?\]\]?"),
        Inline("alert_label", SpanKind.SYNTAX, r"^\[![^\W\d_][\w|-]{2,30}\]", raw=Syntax.ADMONITION),
        Tags(
            "possible_tag",
            Form.OUTPUT | Form.SCRIPT | Form.COMMENT | Form.VARIABLE | Form.INLINE_COLON,
            sure="(?!)",
            scope=Scope.TEMPLATES,
        ),
        Inline("task_box", SpanKind.SYNTAX, r"^\[[xX]\]"),
    ),
    builds_on=("maths",),
)


# TeX formulas, as KaTeX and MathJax find them.
_PROSE = r"(?:(?<![^\W\d_])[^\W\d_]{2,}+[,.]? ){3}|[\u3001-\u9fff]"
_TEX_SIGN = r"[\\^_={}<>+]"
# One term that is no word, as in `$ n-1$`. Pelican and MathJax typeset it in spite of the space.
_SPACED_TERM = r"\s(?![A-Za-z]{3})(?=[^$\s]{0,40}[A-Za-z])[^$`\s]{1,40}+"
_formula = partial(Inline, kind=SpanKind.FORMULA, verbatim=True, scope=Scope.TEMPLATES)

MATHS = Dialect(
    "maths",
    (
        Enclosure("display_maths_lines", r"\$\$(?!.*\$\$)", r"\$\$", Shown.FORMULA),
        Enclosure(
            "tex_environment_lines",
            r"\\begin\{(?!.*\\end\{)",
            r"^\\end\{(?:align|equation|gather|eqnarray)",
            Shown.FORMULA,
        ),
        Fence("formula_fence", r"\{?(?:math|katex)\b", Shown.FORMULA),
        _formula("display_maths", pattern=r"\$\$[^$]{1,8000}+(?:\$[^$]{1,2000}+){0,20}?\$\$"),
        _formula(
            "inline_maths",
            # Between two prices or two shell variables stand ordinary words, and a space before the second sign.
            pattern=rf"\$(?=[^$]{{0,1000}}\\[A-Za-z]|(?![^$]{{0,1000}}?(?:{_PROSE})))"
            rf"(?:(?!\s)[^$]{{1,1000}}+(?<!\s)|(?=[^$]{{0,1000}}{_TEX_SIGN})[^$`]{{1,1000}}+|{_SPACED_TERM})"
            r"\$(?!\d|[A-Z][A-Z_])",
        ),
        _formula(
            "bracket_maths",
            pattern=rf"\\\\?\((?=[^)]{{0,200}}{_TEX_SIGN}[^)]|\S{{1,200}}?\\\)|(?![^)]{{0,200}}?[^\W\d_]{{3}})).{{1,2000}}?\\\\?\)"
            rf"|\\\\?\[(?=[^\]]{{0,200}}{_TEX_SIGN}[^\]])(?:(?!(?<!\\)\\\[).){{1,4000}}?\\\\?\]",
        ),
        _formula(
            "tex_environment",
            pattern=r"\\begin\{(?P<environment>[a-z]+\*?)\}"
            r"(?:[^\\]{1,2000}+|\\(?!(?:begin|end)\{(?P=environment)\})){0,2000}+\\end\{(?P=environment)\}",
        ),
    ),
)
