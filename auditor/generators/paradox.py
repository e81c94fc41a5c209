"""Paradox, for Scala projects. Its directives start with "@" and mean nothing else, so no project need be known."""

import re

from auditor.generators.syntax.rules import Context, Dialect, Enclosure, LineMarker, Rewrite, Shown
from auditor.markup.stand_ins import embed_html, generated_html
from auditor.model.syntax import ANYWHERE, Syntax

# A label may be a type with parameters, and an address a method with its arguments.
_LABEL = r"\[(?P<label>(?:[^\[\]]|\[(?:[^\[\]]|\[[^\[\]]{0,100}+\]){0,200}+\]){1,500}+)\]"
_ADDRESS = r"\((?P<address>(?:[^()]|\([^()]{0,2000}+\)){1,1000}+)\)"
_BLOCK = r"@@(?<!\S@@)(?:toc|snip|include|dependency|repository|fiddle)\b"
_OPTIONS = r"(?:\s?\{[^{}]{0,1000}+\})?"


def _link(found: re.Match[str], context: Context) -> str:
    """Only `@ref` and `@link` have the address itself. The build's settings make one of the others' arguments."""
    if found["name"] in ("ref", "link"):
        return f"[{found['label']}]" + (f"({found['address']})" if found["address"] else "")
    return f"[{found['label']}]({ANYWHERE})" if found["address"] else generated_html(found[0].replace("`", ""))


RULES = (
    Rewrite(
        "paradox_link",
        rf"@(?<![\w@\\]@)(?P<name>ref|link|extref|github|(?:scala|java|api)doc):?{_LABEL}(?:{_ADDRESS})?{_OPTIONS}",
        _link,
        may_hold_code=True,
    ),
    # The arguments go first, since a page that shows the directive raw has made a link of them.
    Rewrite("paradox_arguments", rf"({_BLOCK})(?: ?{_LABEL})?(?:{_ADDRESS})?{_OPTIONS}", r"\1"),
    Rewrite("paradox_block", _BLOCK, lambda found, _: embed_html(found[0]), raw=Syntax.DIRECTIVE),
    Enclosure("paradox_index", r"@@@+ ?index\b", r"^@@@+$", Shown.GENERATED),  # It only orders the site's menu.
    LineMarker("paradox_frame", rf"@@@+(?: ?[A-Za-z]+{_OPTIONS})?", raw=Syntax.ADMONITION),
)

DIALECT = Dialect("paradox", RULES, builds_on=("gfm",))
