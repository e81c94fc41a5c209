"""VitePress and VuePress, whose pages are Vue templates."""

import re
from collections.abc import Iterator
from functools import partial
from html import escape

from markdown_it.rules_block import StateBlock

from auditor.generators.project import Page, Project
from auditor.generators.settings import SCRIPT, Settings, script_texts
from auditor.generators.syntax.lines import emit, line_range, region, without_lines
from auditor.generators.syntax.rules import (
    CodeDirective,
    Context,
    Dialect,
    Include,
    IncludedFile,
    Rewrite,
    Structure,
    Tags,
    When,
)
from auditor.generators.syntax.tags import Form
from auditor.markup.stand_ins import generated_html
from auditor.model.syntax import Syntax


class VitePress(Project):
    generator = "VitePress"
    files = (f".{{vite,vue}}press/config{{,/index}}.{SCRIPT}",)
    dialect = "vitepress"
    content_key = "srcdir"
    path_key = "base"

    def rules_against(self, page: Page) -> Iterator[str]:
        yield from self.listed_in("srcExclude", page.name, script_texts(self.script, "srcExclude"))
        if re.search(r"\[\w+\]", page.name.as_posix()):
            yield "it is the template of a dynamic route"


_TARGET = r"(?P<name>[^\s#{\[]{1,300}?)(?:#(?P<region>[\w-]+))?"


def _select(found: re.Match[str], text: str) -> str | None:
    groups = found.groupdict()
    part: str | None = text
    if name := groups["region"]:
        part = region(text, rf"#\s?[rR]egion {name}(?![\w-])", rf"#\s?[eE]nd ?[rR]egion(?: {name}(?![\w-])|\W*$)")
        part = without_lines(part, r"#\s?(?:[eE]nd ?)?[rR]egion\b")
    return part and line_range(part, groups.get("first") or "", groups.get("last") or "")


def _included(found: re.Match[str], settings: Settings) -> list[IncludedFile]:
    """Returns the included file. A name that starts with "@" is looked for from the site's root."""
    name, as_code = found["name"], found[0].lstrip().startswith("<<<")
    folders = ["", "src", "docs"] if name.startswith("@") else None
    return [IncludedFile(name.removeprefix("@"), folders, partial(_select, found), as_code)]


def _front_matter_value(found: re.Match[str], context: Context) -> str:
    value = context.front_matter.get(found[1].lower(), "")
    return escape(value) if value[:1].isalnum() and ": " not in value else generated_html(found[0])


def _printed_value(state: StateBlock, found: re.Match[str], start: int, end: int) -> bool:
    emit(state, "html_block", f"<p>{generated_html(found[0])}</p>", start, start + 1)
    state.line = start + 1
    return True


RULES = (
    Structure("printed_value", r"<pre>\{\{[^{}\n]{1,300}+\}\}</pre>[ \t]*$", _printed_value, when=When.UNLESS_ANOTHER),
    Include(
        "code_snippet",
        rf"^[ \t]*+<<< +{_TARGET}(?: ?\{{[^{{}}\n]*\}})?(?: +\[.*\])?[ \t]*$",
        _included,
        works_in_code=False,
    ),
    Include(
        "markdown_inclusion",
        rf"<!-- *@include: *{_TARGET}(?:\{{(?P<first>\d{{0,9}}),(?P<last>\d{{0,9}})\}})? *-->",
        _included,
    ),
    # The plugin markdown-it-include starts from a folder that the configuration's code gives it, mostly the site's.
    Include(
        "exclaimed_inclusion",
        r"!!! *include *\((?P<name>[^()\n]{1,300}+)\) *!!!",
        lambda found, _: [IncludedFile(found["name"].strip(), ["", "src", "docs"])],
    ),
    Rewrite("front_matter_value", r"\{\{ *\$frontmatter\.(\w{1,100}) *\}\}", _front_matter_value, raw=Syntax.TEMPLATE),
    # Inside `v-pre` an expression is shown as typed, so this is never called raw.
    Tags("vue_expression", Form.OUTPUT, when=When.KNOWN),
    CodeDirective(
        "shiki_notation",
        r"(?:(?://|#|--|<!--|\{?/\*) *)?\[!code [^\]\n]{1,100}\](?: *(?:-->|\*/\}?))?",
        raw=Syntax.DIRECTIVE,
    ),
    CodeDirective(
        "twoslash_note",
        r"\A(?s:.*)^// ---cut(?:-before)?---$|^// ---cut-after---$(?s:.*)|^[ \t]*+// *(?:\^[?|^]|@\w).*",
        info=".*twoslash",
    ),
)

DIALECT = Dialect("vitepress", RULES, builds_on=("pandoc", "jsx"), generator="vitepress|vuepress")
