"""Dialect inside a paragraph that has to be dealt with before Markdown's own inline rules see it."""

import re
from collections.abc import Callable

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline

from auditor.sources.opaque import VERBATIM

_TEMPLATE = r"(?:\{\{[^{}\n]{1,300}\}\}|\{%[^{}\n]{1,300}%\})"

# name: (pattern, replacement). Each makes a standard link or image of one that CommonMark would leave as text.
REWRITES: dict[str, tuple[str, str | Callable[[re.Match[str]], str]]] = {
    "image_alignment": (r'(?<=\]\()(\S{1,2000}) +align="\w+"(?=\))', r"\1"),
    "image_size": (r"(?<=\]\()(\S{1,2000}) +=\d*%?x\d*%?(?=\))", r"\1"),
    # Only the platform knows where it leads, so it is compared as a relative address is.
    "templated_address": (rf"(?<=\]\()[^\s(){{]{{0,300}}{_TEMPLATE}(?:{_TEMPLATE})?", "./"),
    "figure_shortcode": (r'\{\{[<%] *figure\b[^{}\n]{0,500}?\bsrc="([^"\s]+)"[^{}\n]{0,1000}\}\}', r"![](<\1>)"),
}
_CODE_SPAN = re.compile(r"(?<!`)(`+)(?!`).{1,2000}?(?<!`)\1(?!`)", re.DOTALL)


def add_dialect_inline(markdown: MarkdownIt) -> None:
    markdown.core.ruler.before("inline", "rewrites", _rewrite)
    markdown.inline.ruler.before("escape", "verbatim", _verbatim)


def _rewrite(state: StateCore) -> None:
    for token in state.tokens:
        if token.type == "inline" and ("](" in token.content or "{{" in token.content):
            rewritten, position = [], 0
            for code in _CODE_SPAN.finditer(token.content):
                rewritten += [_rewrite_prose(token.content[position : code.start()]), code[0]]
                position = code.end()
            token.content = "".join(rewritten) + _rewrite_prose(token.content[position:])


def _rewrite_prose(text: str) -> str:
    for pattern, replacement in REWRITES.values():
        text = re.sub(pattern, replacement, text)
    return text


def _verbatim(state: StateInline, silent: bool) -> bool:
    """Pass a formula or a template tag through as it is written, for `opaque` to find."""
    found = VERBATIM.match(state.src, state.pos, state.posMax)
    if not found or ("`" in found[0] and found.lastgroup == "inline_maths" and found[0][1] != "`"):
        return False
    if not silent:
        state.pending += found[0]
    state.pos = found.end()
    return True
