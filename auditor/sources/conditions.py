"""Applies Jekyll's conditions to a source's text, where the settings or the post's front matter decide them."""

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from auditor.generators.settings import as_key
from auditor.generators.syntax.tags import Body, Form, Tag, find_tags, pair_tags
from auditor.markup.stand_ins import OPTIONAL_DIV, generated_html
from auditor.sources.formats.format import SourceFile

_TEST = re.compile(
    r"""(?P<variable>(?:site|page)(?:\.[\w-]+)+)(?: *(?P<sign>[=!]=) *(?P<value>"[^"]*"|'[^']*'|true|false))?"""
)
_FALSE = ("false", "no", "off", "null", "~", "")  # As Ruby's YAML reads them.


class _Edit(NamedTuple):
    start: int
    end: int
    text: str = ""


def settle_conditions(text: str, front_matter: Mapping[str, str], file: SourceFile) -> str:
    """Replaces each condition that can be decided with the branch that holds. Lines keep their numbers."""
    statements = list(_statements(text, Form.STATEMENT))
    site = file.project.site_variables(file.own_files) if file.project and statements else None
    if site is None:
        return text
    variables = {"page": front_matter, "site": site}
    return _edited(text, [edit for tags in statements for edit in _settled(tags, variables)])


def mark_logic_in_html(html: str) -> str:
    """Marks a loop as generated and a condition's text as optional. `tag_lines.py` does the same for Markdown."""
    edits = []
    for first, *_, last in _statements(html, Form.STATEMENT | Form.SCRIPT):
        if "\n" not in html[first.end : last.start]:
            continue  # It is marked as one tag within its line.
        if first.body is Body.LOOP:
            edits.append(_Edit(first.start, last.end, generated_html(first.text)))
        else:
            edits += [_Edit(first.start, first.end, OPTIONAL_DIV), _Edit(last.start, last.end, "</div>")]
    return _edited(html, edits)


def _statements(text: str, forms: Form) -> Iterator[list[Tag]]:
    """Yields the tags of each condition or loop, from its opening to its end."""
    for pair in pair_tags(find_tags(text, forms)).values():
        if pair.closing and pair.opening.body in (Body.CONDITION, Body.LOOP):
            yield [pair.opening, *pair.branches, pair.closing]


def _settled(tags: list[Tag], variables: Mapping[str, object]) -> list[_Edit]:
    if tags[0].name not in ("if", "unless"):
        return []
    start, end = tags[0].start, tags[-1].end
    for tag, following in pairwise(tags):
        holds = True if tag.name == "else" else _holds(tag.rest.strip(), variables)
        if holds is None:
            return []
        if holds != (tag.name == "unless"):
            return [_Edit(start, tag.end), _Edit(following.start, end)]
    return [_Edit(start, end)]


def _holds(test: str, variables: Mapping[str, object]) -> bool | None:
    """Whether a test holds, or None if that cannot be told.

    The theme or `defaults` may set a name that is unset here.
    """
    if not (found := _TEST.fullmatch(test)):
        return None
    value: object = variables
    for name in found["variable"].split("."):
        value = value.get(name, value.get(as_key(name))) if isinstance(value, Mapping) else None
    if value is None:
        return None
    if not found["sign"]:
        return str(value).lower() not in _FALSE
    if found["value"] in ("true", "false") and str(value).lower() not in ("true", "false"):
        return None
    is_equal = value == found["value"][1:-1] or str(value).lower() == found["value"]
    return is_equal == (found["sign"] == "==")


def _edited(text: str, edits: list[_Edit]) -> str:
    pieces, done = [], 0
    for start, end, new in sorted(edits):
        if start >= done:  # Otherwise it lies in what an earlier edit took out.
            pieces += [text[done:start], new, "\n" * text.count("\n", start, end)]
            done = end
    return "".join(pieces) + text[done:]
