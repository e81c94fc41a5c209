"""Notion's export, which writes a page's properties under its title."""

import re

from markdown_it.rules_block import StateBlock, paragraph

from auditor.sources.dialects.rules import Dialect, Structure

_PROPERTY = r"[^\W\d][\w ]{0,30}: \S.{0,300}"
_USUAL_NAME = re.compile(
    r"^(?:status|tags?|categor(?:y|ies)|authors?|owner|slug|type|url|published|(?:\w+ )?date"
    r"|created(?: \w+)?|(?:last )?(?:edited|updated)(?: \w+)?):",
    re.IGNORECASE | re.MULTILINE,
)
_SENTENCE = re.compile(
    r"^(?!summary|description|excerpt|subtitle).*: (?:\S+ ){5}.*[.!?]$", re.IGNORECASE | re.MULTILINE
)


def _properties(state: StateBlock, found: re.Match[str], start: int, end: int) -> bool:
    """Some sites print the properties and most do not, so the page may have them or not."""
    is_under_title = len(state.tokens) == 3 and state.tokens[0].tag == "h1"
    if not is_under_title or not _USUAL_NAME.search(found[0]) or _SENTENCE.search(found[0]):
        return False
    state.push("optional_open", "", 1)
    paragraph(state, start, end, False)
    state.push("optional_close", "", -1)
    return True


RULES = (Structure("notion_properties", rf"{_PROPERTY}(?:\n{_PROPERTY}){{0,50}}+\n[ \t]*$", _properties),)

DIALECT = Dialect("notion", RULES, builds_on=("gfm",))
