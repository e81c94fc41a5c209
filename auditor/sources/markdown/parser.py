"""Sets up markdown-it for a set of rules, so that no text takes it longer than its size warrants."""

import threading
from functools import cache, partial
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.footnote import footnote_plugin

from auditor.generators.dialects import RuleSet
from auditor.markup.parser import MAX_DEPTH
from auditor.sources.formats.format import LimitError
from auditor.sources.markdown.blocks import add_block_rules
from auditor.sources.markdown.inline import add_inline_rules

MAX_BLOCK_NESTING = MAX_DEPTH // 2
MAX_TAGS_AND_ENTITIES = 10_000  # In one paragraph. markdown-it copies the paragraph's rest at each.
_INLINE_NESTING = 10  # Each "[" costs this many steps. Brackets that are nested deeper are text.
_LONGEST_PENDING_TEXT = 1000  # markdown-it copies the text that it has gathered each time that it adds to it.
_CLOSERS = {"[": "]", "![": "]", "<!--": "-->", "<?": "?>", "<![CDATA[": "]]>", "<": ">"}
_ONE_AT_A_TIME = threading.RLock()


def parse(text: str, rules: RuleSet, env: dict[str, Any]) -> list[Token]:
    with _ONE_AT_A_TIME:  # markdown-it fills shared tables on first use, and another thread could find them half full.
        return _parser_for(rules).parse(text, env)


@cache
def _parser_for(rules: RuleSet) -> MarkdownIt:
    """Builds the parser. Paragraphs get a second one, since markdown-it has one limit of nesting for both."""
    blocks, paragraphs = _markdown(MAX_BLOCK_NESTING), _markdown(_INLINE_NESTING)
    if not rules.has_indented_code:
        blocks.disable("code")
    add_block_rules(blocks, rules)
    add_inline_rules(paragraphs, rules)
    paragraphs.core.ruler.disable(["normalize", "block"])
    paragraphs.inline.ruler.before("text", "end_long_text", _end_long_text)
    paragraphs.inline.ruler.before("footnote_mark", "unclosed", _skip_unclosed)
    blocks.core.ruler.at("inline", partial(_parse_paragraphs, paragraphs))
    return blocks


def _markdown(max_nesting: int) -> MarkdownIt:
    markdown = MarkdownIt("commonmark", {"maxNesting": max_nesting}).enable(["table", "strikethrough"])
    markdown.use(footnote_plugin, inline=False, move_to_end=False).use(deflist_plugin)
    # Nothing is fetched or run from here, and a refused `data:` image would turn into prose.
    markdown.validateLink = lambda url: True  # type: ignore[method-assign]
    return markdown


def _parse_paragraphs(paragraphs: MarkdownIt, state: StateCore) -> None:
    for token in state.tokens:
        if token.type == "inline" and token.content.count("<") + token.content.count("&") > MAX_TAGS_AND_ENTITIES:
            problem = f"a paragraph has more than the limit of {MAX_TAGS_AND_ENTITIES} `<` and `&`"
            raise LimitError((token.map or [0])[0] + state.env["first_line"], problem, "Split it, or fence it as code")
    paragraphs.core.process(StateCore("", paragraphs, state.env, state.tokens))


def _end_long_text(state: StateInline, silent: bool) -> bool:
    if not silent and len(state.pending) > _LONGEST_PENDING_TEXT and state.src[state.pos] != "\n":
        state.pushPending()
    return False


def _skip_unclosed(state: StateInline, silent: bool) -> bool:
    """Passes over an opening sign that nothing closes. markdown-it would search to the paragraph's end for each."""
    if state.src[state.pos] not in "[!<":
        return False
    opener = next((each for each in _CLOSERS if state.src.startswith(each, state.pos)), None)
    last_closers = state.env.setdefault("last_closers", {})
    if opener and (key := (state.src, opener)) not in last_closers:
        last_closers[key] = state.src.rfind(_CLOSERS[opener])
    if not opener or last_closers[state.src, opener] > state.pos:
        return False
    if not silent:
        state.pending += state.src[state.pos]
    state.pos += 1
    return True
