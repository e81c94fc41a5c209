"""MDX: Markdown with JavaScript's imports, expressions and JSX, and with no indented code."""

import re

from markdown_it.rules_block import StateBlock, paragraph

from auditor.model.document import SpanKind
from auditor.model.syntax import Syntax
from auditor.sources.dialects.jsx import TAG, as_html
from auditor.sources.dialects.rules import Dialect, Enclosure, Inline, Marker, Rewrite, Shown, Structure, When
from auditor.sources.markdown.lines import emit

_TAG = re.compile(TAG)
_ANY_TAG = re.sub(r"\?P<\w+>", "?:", TAG)
_NOT_RAW_TEXT = r"(?!<(?:pre|script|style|textarea|svg)\b)"


def _tags_alone(state: StateBlock, found: re.Match[str], start: int, end: int) -> bool:
    state.line = start + found[0].count("\n") + 1
    html = _TAG.sub(lambda tag: as_html(tag, state.env["context"]), found[0])
    emit(state, "html_block", html, start, state.line)
    return True


def _tag_in_text(state: StateBlock, found: re.Match[str], start: int, end: int) -> bool:
    """Markdown goes on inside a tag, where CommonMark would take all up to the next blank line as HTML."""
    return paragraph(state, start, end, False)


RULES = (
    Marker("mdx_import", r"import (?:[\w{}*,\s$]{1,500} from )?['\"][^'\"\n]+['\"];?", raw=Syntax.DIRECTIVE),
    Marker(
        "mdx_export",
        r"export (?:const \w+ =|(?:default )?function \w+\().*(?:\n[ \t]*+\S.*|\n[ \t]*(?=\n[ \t})\]]))*+",
        raw=Syntax.DIRECTIVE,
    ),
    Enclosure("mdx_comment_lines", r"\{/\*(?!.*\*/)", r"\*/\}$", Shown.COMMENT),
    Structure(
        "jsx_lines", rf"{_NOT_RAW_TEXT}(?:{_ANY_TAG}[ \t]*+)++$", _tags_alone, ends_paragraph=True, when=When.KNOWN
    ),
    Structure("jsx_paragraph", rf"{_NOT_RAW_TEXT}</?[A-Za-z]", _tag_in_text, when=When.KNOWN),
    Rewrite("jsx_tag", TAG, as_html, when=When.KNOWN),
    Inline("mdx_comment", SpanKind.SYNTAX, r"\{/\*(?:(?!\{/\*).){0,2000}?\*/\}", verbatim=True, raw=Syntax.TEMPLATE),
    Inline(
        "mdx_expression",
        SpanKind.GENERATED,
        r"\{ ?[A-Za-z_\d(](?:[^{}]|\{[^{}]{0,300}+\}){0,500}+\}",
        verbatim=True,
        when=When.KNOWN,
    ),
)

DIALECT = Dialect("mdx", RULES, builds_on=("pandoc", "jsx"), suffixes=(".mdx",), has_indented_code=False)
