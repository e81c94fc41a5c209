"""What holds in every dialect: platforms rewrite these, and Markdown's own parsers disagree on them."""

import re

from markdown_it.rules_block import StateBlock

from auditor.model.document import SpanKind
from auditor.sources.dialects.rules import Dialect, Inline, Rewrite, Scope, Structure
from auditor.sources.markdown.lines import emit, find_line, line_text

_IMAGE_ADDRESS = r"(?<=\]\()([^\s(]{1,2000})"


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


RULES = (
    # CommonMark ends a <div> at a blank line, even inside a <pre>. The author means all of it as code.
    Structure("wrapped_pre", r"<(?:div|figure|h[1-6]|p|section)[ >]", _wrapped_pre, ends_paragraph=True),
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
    Inline("commit_hash", SpanKind.SYNTAX, r"\b[0-9a-f]{40}\b", scope=Scope.ALL),  # Forges shorten it.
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
)

DIALECT = Dialect("commonmark", RULES)
