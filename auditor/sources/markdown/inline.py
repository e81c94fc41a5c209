"""Runs the dialect rules that must see a paragraph before Markdown's own inline rules do."""

import re
from functools import partial

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.rules_inline.state_inline import Delimiter
from markdown_it.token import Token

from auditor.generators.dialects import RuleSet
from auditor.generators.syntax.lines import CODE_SPAN
from auditor.generators.syntax.rules import Context, Inline, Rewrite, Tags
from auditor.generators.syntax.tags import Body, Form, find_tags, pair_tags, tag_at
from auditor.model.syntax import FOOTNOTE_MARK
from auditor.sources.spans import any_of

_VERBATIM = Form.STATEMENT | Form.SHORTCODE | Form.CALL | Form.OUTPUT | Form.SCRIPT | Form.COMMENT
_FOOTNOTE_MARK = re.compile(FOOTNOTE_MARK)
# Markdown would take these for emphasis, and the reader would get "init.py" or "234".
_SIGNS_OF_A_NAME = re.compile(
    r"(?<!\w)__[a-z]+__(?=\.[a-z]{1,4}\b|\(\)|\(self|/\w)|(?<=\w[./])__[a-z]+__|(?<=\d)\*(?=\d)"
)
_BOLD_IN_UNSPACED_TEXT = re.compile(
    r"(?<=[{0}])\*\*(?!\*)|(?<!\*)\*\*(?=[{0}])".format("\u3000-\u9fff\uac00-\ud7af\uff00-\uffef")
)


def add_inline_rules(markdown: MarkdownIt, rules: RuleSet) -> None:
    rewrites = [(rule, re.compile(rule.pattern)) for rule in rules.of(Rewrite)]
    verbatim = any_of([rule for rule in rules.of(Inline) if rule.verbatim])
    markdown.core.ruler.before("inline", "rewrites", partial(_rewrite_paragraphs, rewrites))
    markdown.inline.ruler.before("escape", "verbatim", partial(_keep_verbatim, verbatim))
    markdown.inline.ruler.before("escape", "tag", partial(_keep_tag, rules.forms & _VERBATIM, rules.of(Tags)))
    markdown.inline.ruler.before("emphasis", "name", _keep_signs_of_name)
    markdown.inline.ruler.before("emphasis", "unspaced_bold", _mark_unspaced_bold)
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

    if rule.may_hold_code:
        in_code = {at for code in CODE_SPAN.finditer(paragraph.content) for at in range(*code.span())}
        return pattern.sub(lambda each: each[0] if each.start() in in_code else replacement(each), paragraph.content)
    pieces = CODE_SPAN.split(paragraph.content)
    del pieces[2::3]  # That leaves prose and code in turn.
    for index in range(rule.of_code, len(pieces), 2):
        if not rule.of_code or pattern.fullmatch(pieces[index]):
            pieces[index] = pattern.sub(replacement, pieces[index])
    return "".join(pieces)


def _keep_verbatim(pattern: re.Pattern[str], state: StateInline, silent: bool) -> bool:
    """Passes a formula or a merge tag through as it is written, for `mark_spans` to find."""
    found = pattern.match(state.src, state.pos, state.posMax)
    if not found or ("`" in found[0] and found.lastgroup == "inline_maths" and found[0][1] != "`"):
        return False
    return _keep(state, found.end(), silent=silent)


def _keep_tag(forms: Form, rules: list[Tags], state: StateInline, silent: bool) -> bool:
    """Passes a tag through as it is written, with its body if that is no Markdown."""
    tag = tag_at(state.src, state.pos, forms)
    if not tag or not (rule := Tags.rule_for(tag, rules)):
        return False
    if not re.match(rule.sure, tag.text) and (tag.form is Form.OUTPUT or "`" in tag.text):
        return False
    end = tag.end
    if tag.body in (Body.FORMULA, Body.COMMENT, Body.TEMPLATE):
        known = state.env.setdefault("pairs_in_paragraphs", {})
        if state.src not in known:
            known[state.src] = pair_tags(find_tags(state.src, forms))
        end = pair.closing.end if (pair := known[state.src].get(tag.start)) else end
    return end <= state.posMax and _keep(state, end, silent=silent)


def _keep_footnote_mark(state: StateInline, silent: bool) -> bool:
    found = _FOOTNOTE_MARK.match(state.src, state.pos, state.posMax)
    if not found or f":{found[1]}" not in state.env.get("footnotes", {}).get("refs", {}):
        return False
    return _keep(state, found.end(), silent=silent)


def _keep_signs_of_name(state: StateInline, silent: bool) -> bool:
    found = _SIGNS_OF_A_NAME.match(state.src, state.pos, state.posMax)
    return found is not None and _keep(state, found.end(), silent=silent)


def _mark_unspaced_bold(state: StateInline, silent: bool) -> bool:
    """Reads bold in Chinese, Japanese and Korean as its author means it.

    CommonMark wants a space outside `**` where punctuation is inside, and these languages put none there.
    """
    if silent or not _BOLD_IN_UNSPACED_TEXT.match(state.src, state.pos, state.posMax):
        return False
    before, after = state.src[state.pos - 1 : state.pos], state.src[state.pos + 2 : state.pos + 3]
    can_open, can_close = bool(after.strip()), bool(before.strip())
    for _ in "**":
        state.push("text", "", 0).content = "*"
        state.delimiters.append(Delimiter(ord("*"), 2, len(state.tokens) - 1, -1, can_open, can_close))
    state.pos += 2
    return True


def _keep(state: StateInline, end: int, *, silent: bool) -> bool:
    if not silent:
        state.push("text", "", 0).content = state.src[state.pos : end]
    state.pos = end
    return True
