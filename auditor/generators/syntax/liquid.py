"""Liquid, the template language of Jekyll, Eleventy and DEV. Nunjucks, Tera and Markdoc write their tags alike."""

from auditor.generators.syntax.rules import CodeDirective, Dialect, Rewrite, Scope, Tags
from auditor.generators.syntax.tags import RAW, TEMPLATE, Form, stand_in_for
from auditor.model.syntax import Syntax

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
    Rewrite(
        "templated_address",
        rf"(?<=\]\()[^\s(){{]{{0,300}}+{TEMPLATE}(?:{TEMPLATE})?",
        lambda found, _: stand_in_for(found[0]),
    ),
    CodeDirective("raw_tag_in_code", RAW, scope=Scope.TEMPLATES),
)

DIALECT = Dialect("liquid", RULES, builds_on=("gfm",))
