"""mdBook's includes and hidden lines."""

import re
from dataclasses import replace
from functools import partial

from auditor.model.syntax import Syntax
from auditor.sources.dialects.excerpts import line_range, region, without_lines
from auditor.sources.dialects.rules import (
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
from auditor.sources.project import Project

_LINES = re.compile(r"(?P<first>\d{0,9})(?P<range>:(?P<last>\d{0,9}))?")


def _select(selector: str, text: str) -> str | None:
    """The selector is a line, a range of lines or the name of an anchor."""
    if lines := _LINES.fullmatch(selector):
        return line_range(text, lines["first"], lines["last"] if lines["range"] else lines["first"])
    name = rf"\s*{re.escape(selector)}(?![\w-])"
    return without_lines(region(text, f"ANCHOR:{name}", f"ANCHOR_END:{name}"), "ANCHOR(?:_END)?:")


def _included(found: re.Match[str], project: Project) -> list[IncludedFile]:
    name, _, selector = found["path"].partition(":")
    return [IncludedFile(name, select=partial(_select, selector), as_code=found["kind"] == "playground")]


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
    CodeDirective("hidden_tilde_line", r"^[ \t]*+~.*", when=When.KNOWN),
    CodeDirective("escaped_include", r"\\(?=\{\{ *#)"),
)

DIALECT = Dialect("mdbook", RULES, builds_on=("pandoc",), config_files={"book.toml": ""}, generator="mdbook")
