"""Jekyll, and kramdown, its Markdown."""

import re
from functools import lru_cache

from markdown_it.token import Token

from auditor.model.document import SpanKind
from auditor.model.syntax import Syntax
from auditor.sources.dialects.raw_tags import raw_lines
from auditor.sources.dialects.rules import (
    Context,
    Dialect,
    Enclosure,
    Include,
    IncludedFile,
    Inline,
    LineMarker,
    Rearrangement,
    Rewrite,
    Shown,
    When,
)
from auditor.sources.markdown.lines import generated
from auditor.sources.project import Project

_BUILT_IN = frozenset(("layout", "jekyll", "theme", "paginator", "include", "forloop"))
_DEFINITION = re.compile(r"\{%-?\s*(?:assign|capture|for|tablerow)\s+([\w-]+)")
_OUTPUT = r"""\{\{-?\s*+(?:["'\d]|(?P<name>[\w-]++))[^{}\n]{0,300}+\}\}"""


@lru_cache(maxsize=1)  # It is asked once for each variable of one post.
def _names_and_escapes(text: str) -> tuple[frozenset[str], frozenset[str]]:
    """Returns the names that have a value in this post, and the output tags that it quotes between `raw` tags."""
    escaped = raw_lines(text)
    lines = list(enumerate(text.split("\n"), 1))
    names = (name for number, line in lines if number not in escaped for name in _DEFINITION.findall(line))
    quoted = (tag[0] for number, line in lines if number in escaped for tag in re.finditer(_OUTPUT, line))
    return _BUILT_IN.union(names), frozenset(quoted)


def _printed(found: re.Match[str], context: Context) -> str:
    """Jekyll prints nothing for a name that has no value. That is a loss, so such a tag stays text."""
    names, quoted = _names_and_escapes(context.text)
    has_value = found["name"] is None or found["name"] in names
    return generated(found[0]) if has_value and found[0] not in quoted else found[0]


def _unpad_items(tokens: list[Token]) -> list[Token]:
    """Five spaces after an item's mark begin code in CommonMark. kramdown and Python-Markdown pass over them."""
    changed: list[Token] = []
    for token in tokens:
        item = changed[-1] if changed and changed[-1].type == "list_item_open" else None
        if token.type == "code_block" and item and item.map and token.map and item.map[0] == token.map[0]:
            text = Token("inline", "", 0, map=token.map, content=token.content.strip(), children=[])
            changed += [Token("paragraph_open", "p", 1, map=token.map), text, Token("paragraph_close", "p", -1)]
        else:
            changed.append(token)
    return changed


def _included(found: re.Match[str], project: Project) -> list[IncludedFile]:
    return [IncludedFile(found["name"], None if found["relative"] else ["_includes"])]


RULES = (
    # A file in `_includes` that is HTML is part of the theme, and stays an embed.
    Include(
        "include_relative",
        r"\{%-?\s*include(?P<relative>_relative)?\s+(?P<name>[\w./-]{1,300}+)(?(relative)|(?<!\.html)(?<!\.liquid)(?<!\.njk)(?<!\.svg))\s*-?%\}",
        _included,
    ),
    Rewrite("assigned_variable", rf"(?<![(\"'=/]){_OUTPUT}", _printed, raw=Syntax.TEMPLATE, when=When.KNOWN),
    Enclosure(
        "kramdown_comment_lines", r"\{::comment\}\s*$", r"^\{:/(?:comment)?\}$", Shown.COMMENT, raw=Syntax.DIRECTIVE
    ),
    Inline(
        "kramdown_comment",
        SpanKind.SYNTAX,
        r"\{::comment\}.{1,2000}?\{:/(?:comment)?\}",
        verbatim=True,
        raw=Syntax.DIRECTIVE,
    ),
    Rearrangement("padded_item", _unpad_items, when=When.KNOWN),
    LineMarker("kramdown_block_end", r"\^", when=When.KNOWN),  # It parts two lists, so the second counts from 1.
    LineMarker("kramdown_contents", r"(?:[*-]|1\.) .*\n[ \t]*\{:\s*toc\s*\}"),
    Inline(
        "kramdown_attributes",
        SpanKind.SYNTAX,
        r"\{:(?= ?(?:[#.]\w|[\w-]+=|toc|:))[^{}]{1,500}+\}",
        verbatim=True,
        raw=Syntax.ATTRIBUTES,
    ),
    Inline("kramdown_reference", SpanKind.SYNTAX, r"\{:[^{}]{1,500}+\}", verbatim=True),
)

DIALECT = Dialect(
    "jekyll",
    RULES,
    builds_on=("liquid", "pandoc"),
    config_files={"_config.yml": "", "_config.yaml": ""},
    generator="jekyll",
)
