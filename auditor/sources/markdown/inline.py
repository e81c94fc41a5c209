"""Runs the dialect rules that must see a paragraph before Markdown's own inline rules do."""

import re
from functools import partial

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from auditor.sources.dialects.choice import RuleSet
from auditor.sources.dialects.rules import Context, Inline, Rewrite
from auditor.sources.markdown.lines import CODE_SPAN
from auditor.sources.spans import any_of

_FOOTNOTE_MARK = re.compile(r"\[\^([^\]\s]{1,100})\]")


def add_inline_rules(markdown: MarkdownIt, rules: RuleSet) -> None:
    rewrites = [(rule, re.compile(rule.pattern)) for rule in rules.of(Rewrite)]
    verbatim = any_of([rule for rule in rules.of(Inline) if rule.verbatim])
    markdown.core.ruler.before("inline", "rewrites", partial(_rewrite_paragraphs, rewrites))
    markdown.inline.ruler.before("escape", "verbatim", partial(_keep_verbatim, verbatim))
    # The plugin's own rule looks for "]" up to the paragraph's end, once for each "[^".
    markdown.inline.ruler.disable("footnote_ref")
    markdown.inline.ruler.before("link", "footnote_mark", _keep_footnote_mark)


def _rewrite_paragraphs(rewrites: list[tuple[Rewrite, re.Pattern[str]]], state: StateCore) -> None:
    for token in state.tokens:
        if token.type != "inline":
            continue
        for rule, pattern in rewrites:
            if pattern.search(token.content):
                token.content = _rewrite(rule, pattern, token, state.env["context"])


def _rewrite(rule: Rewrite, pattern: re.Pattern[str], paragraph: Token, context: Context) -> str:
    def replacement(found: re.Match[str]) -> str:
        new = found.expand(rule.replacement) if isinstance(rule.replacement, str) else rule.replacement(found, context)
        if rule.raw and new != found[0]:
            paragraph.meta.setdefault("markup", []).append((rule.raw, found[0], rule.of_code))
        return new

    pieces = CODE_SPAN.split(paragraph.content)
    del pieces[2::3]  # That leaves prose and code in turn.
    for index in range(rule.of_code, len(pieces), 2):
        if not rule.of_code or pattern.fullmatch(pieces[index]):
            pieces[index] = pattern.sub(replacement, pieces[index])
    return "".join(pieces)


def _keep_verbatim(pattern: re.Pattern[str], state: StateInline, silent: bool) -> bool:
    """Passes a formula or a template tag through as it is written, for `mark_spans` to find."""
    found = pattern.match(state.src, state.pos, state.posMax)
    if not found or ("`" in found[0] and found.lastgroup == "inline_maths" and found[0][1] != "`"):
        return False
    return _keep(state, found, silent=silent)


def _keep_footnote_mark(state: StateInline, silent: bool) -> bool:
    found = _FOOTNOTE_MARK.match(state.src, state.pos, state.posMax)
    if not found or f":{found[1]}" not in state.env.get("footnotes", {}).get("refs", {}):
        return False
    return _keep(state, found, silent=silent)


def _keep(state: StateInline, found: re.Match[str], *, silent: bool) -> bool:
    if not silent:
        state.push("text", "", 0).content = found[0]
    state.pos = found.end()
    return True
