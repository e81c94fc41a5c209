"""Liquid, the template language of Jekyll, Eleventy and DEV. Nunjucks, Tera and Markdoc write their tags alike."""

import re

from markdown_it.common.utils import normalizeReference
from markdown_it.rules_block import StateBlock

from auditor.generators.syntax.rules import CodeDirective, Dialect, Rewrite, Scope, Structure, Tags
from auditor.generators.syntax.tags import RAW, TEMPLATE, Form, stand_in_for
from auditor.model.syntax import Syntax

_ADDRESS = rf"(?:[^\s(){{]{{0,300}}+{TEMPLATE}){{1,10}}"


def _define_link(state: StateBlock, found: re.Match[str], start: int, end: int) -> bool:
    """Reads a link's definition whose address has a tag. Markdown would take it for text, because of the spaces."""
    if " " not in found["address"] or "\n" in found[0]:
        return False
    link = {"href": stand_in_for(found["address"]) + found["rest"], "title": "", "map": [start, start + 1]}
    state.env.setdefault("references", {}).setdefault(normalizeReference(found["label"]), link)
    state.line = start + 1
    return True


RULES = (
    Tags("statement", Form.STATEMENT, raw=Syntax.TEMPLATE, scope=Scope.TEMPLATES),
    Tags(
        "template_tag",
        Form.OUTPUT | Form.SCRIPT | Form.COMMENT,
        sure=r"\{\{-?\s*(?:site|page)\.",
        likely=r"\{\{-? [A-Za-z_][\w.-]*(?: \|[^{}]*)? -?\}\}|<%|\[\[%|\{\{[#/>!] ?\w|\{[#:/@]\w",
        raw=Syntax.TEMPLATE,
        scope=Scope.TEMPLATES,
    ),
    # Only the platform knows where it leads, so it is compared as a relative address is.
    Rewrite("templated_address", rf"(?<=\]\(){_ADDRESS}", lambda found, _: stand_in_for(found[0])),
    Structure(
        "templated_definition",
        rf"\[(?P<label>[^\[\]^\n]{{1,300}}+)\]: *+(?P<address>{_ADDRESS})"
        r"""(?P<rest>\S{0,300}+)(?: ++"[^"\n]{0,300}+")?[ \t]*+$""",
        _define_link,
    ),
    CodeDirective("raw_tag_in_code", RAW, scope=Scope.TEMPLATES),
)

DIALECT = Dialect("liquid", RULES, builds_on=("gfm",))
