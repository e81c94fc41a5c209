"""mdBook: its table of contents, its includes and its hidden lines."""

import os
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, partial
from pathlib import PurePath
from urllib.parse import unquote

from auditor.generators.project import Page, Project
from auditor.generators.settings import Settings, text_of
from auditor.generators.syntax.lines import line_range, region, without_lines
from auditor.generators.syntax.rules import (
    CodeDirective,
    Context,
    Dialect,
    Fence,
    Fenced,
    Include,
    IncludedFile,
    LineMarker,
    When,
)
from auditor.model.syntax import Syntax


class MdBook(Project):
    generator = "mdBook"
    files = ("book.toml",)
    dialect = "mdbook"
    content_key, content_folder = "**/src", "src"
    address_key = "**/site_url"

    @cached_property
    def _chapters(self) -> set[PurePath]:
        summary = re.sub(r"<!--(?s:.*?)-->", "", text_of(self.content[0] / "SUMMARY.md"))
        targets = re.findall(r"\]\(\s*(?:<([^>\n]+)>|((?:[^()\s]|\([^()\s]*\))+))|^ *\[.+\]: *(\S+)", summary, re.M)
        return {PurePath(os.path.normpath(unquote("".join(target)))) for target in targets}

    def rules_against(self, page: Page) -> Iterator[str]:
        if page.name == PurePath("SUMMARY.md"):
            yield "it is the table of contents"
        if self._chapters and page.name not in self._chapters:
            yield "SUMMARY.md does not list it"


_LINES = re.compile(r"(?P<first>\d{0,9})(?P<range>:(?P<last>\d{0,9}))?")


def _select(selector: str, text: str) -> str | None:
    """Returns the part of a file that the selector names: a line, a range of lines or an anchor."""
    if lines := _LINES.fullmatch(selector):
        return line_range(text, lines["first"], lines["last"] if lines["range"] else lines["first"])
    name = rf"\s*{re.escape(selector)}(?![\w-])"
    return without_lines(region(text, f"ANCHOR:{name}", f"ANCHOR_END:{name}"), "ANCHOR(?:_END)?:")


def _included(found: re.Match[str], settings: Settings) -> list[IncludedFile]:
    name, _, selector = found["path"].partition(":")
    return [
        IncludedFile(name, select=partial(_select, selector), as_code=found["kind"] == "playground", language="rust")
    ]


def _without_prefixed_lines(fenced: Fenced, context: Context) -> Fenced:
    prefix = re.split(r"[\s,]", fenced.info.partition("hidelines=")[2])[0]
    lines = ("" if line.lstrip().startswith(prefix) else line for line in fenced.text.split("\n"))
    return replace(fenced, text="\n".join(lines))


RULES = (
    Include(
        "mdbook_include",
        r"(?<!\\)\{\{ *#(?P<kind>include|rustdoc_include|playground) +(?P<path>[^\s{}]{1,300}+)[^{}\n]{0,100}+\}\}",
        _included,
    ),
    LineMarker("page_title", r"\{\{ *#title [^{}\n]{1,300}+\}\}", raw=Syntax.DIRECTIVE),
    Fence("hidden_by_prefix", r".*\bhidelines=[^\s,]", _without_prefixed_lines),
    # rustdoc hides the same lines. "##" stands for a "#" that is shown.
    CodeDirective(
        "hidden_rust_line", r"^[ \t]*+#(?:(?![!\[#]).*|(?=#))", info=r"rust\b|rust_|rs$", when=When.UNLESS_ANOTHER
    ),
    CodeDirective("hidden_tilde_line", r"^[ \t]*+~.*", info="(?!inline)", when=When.KNOWN),
    CodeDirective("escaped_include", r"\\(?=\{\{ *#)"),
)

DIALECT = Dialect("mdbook", RULES, builds_on=("pandoc",), generator="mdbook")
