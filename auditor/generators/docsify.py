"""Docsify, which renders Markdown in the browser."""

import re
from collections.abc import Iterator
from functools import partial

from auditor.generators.project import Page, Project
from auditor.generators.settings import Settings, text_of
from auditor.generators.syntax.lines import region
from auditor.generators.syntax.rules import Dialect, Include, IncludedFile, Inline, Rewrite, When
from auditor.model.document import SpanKind
from auditor.model.syntax import Syntax


class Docsify(Project):
    generator = "Docsify"
    files = ("index.html",)
    hints = ("_sidebar.md",)
    rank = 1
    dialect = "docsify"

    def is_recognised(self) -> bool:
        return self.file.name in self.hints or "$docsify" in text_of(self.file)

    def rules_against(self, page: Page) -> Iterator[str]:
        if page.path.stem in ("_sidebar", "_navbar", "_coverpage", "_404") or page.path == self.file:
            yield "it is a part of every page's frame"


def _embedded(found: re.Match[str], settings: Settings) -> list[IncludedFile]:
    name, options = found["name"], found["options"]
    as_code = ":type=code" in options or not (":type=markdown" in options or name.endswith((".md", ".markdown")))
    fragment = re.search(r":fragment=([\w-]+)", options)
    marker = rf"(?:###|///)\s*\[{fragment[1]}\]" if fragment else ""
    select = partial(region, start=marker, end=marker) if marker else str
    return [IncludedFile(name, [""], select, as_code)]


RULES = (
    Rewrite(
        "docsify_player",
        r"""\[[^\[\]\n]{0,300}+\]\(([^\s()]{1,500}+) +['"]:include\b[^()\n]{0,300}\)""",
        r'<object src="\1"></object>',
    ),
    Include(
        "docsify_include",
        r"""^[ \t]*+\[[^\[\]\n]{0,300}+\]\((?P<name>[^\s()]{1,500}+)"""
        r"""(?<!\.html)(?<!\.mp[34])(?<!\.ogg) +['"]:include\b"""
        r"(?![^()\n]{0,300}:type=(?:iframe|video|audio))(?P<options>[^()\n]{0,300})\)[ \t]*$",
        _embedded,
        works_in_code=False,
        raw=None,  # It is shown as a link.
    ),
    Rewrite("docsify_callout", r"^[!?]> (.{1,30})", r"\1", raw=Syntax.ADMONITION, when=When.UNLESS_ANOTHER),
    Inline(
        "docsify_heading_option",
        SpanKind.SYNTAX,
        r"(?<= ):id=[\w-]+$|\{docsify-ignore(?:-all)?\}",
        raw=Syntax.ATTRIBUTES,
    ),
)

DIALECT = Dialect("docsify", RULES, builds_on=("gfm",), generator="docsify")
