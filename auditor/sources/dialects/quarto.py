"""Quarto and R Markdown, which run a post's code cells and print their output."""

import re
from collections.abc import Iterator
from dataclasses import replace

from markdown_it.token import Token

from auditor.model.document import SpanKind
from auditor.model.syntax import Syntax
from auditor.sources.dialects.pandoc import CITATION_KEY
from auditor.sources.dialects.rules import (
    CodeDirective,
    Context,
    Dialect,
    Fence,
    Fenced,
    Include,
    IncludedFile,
    Inline,
    Rearrangement,
    Rewrite,
    Shown,
    When,
)
from auditor.sources.markdown.lines import generated
from auditor.sources.project import Project

_ENGINES = "r|python|julia|ojs|bash|sh|sql|stan|rcpp|js|css|scss|asis|cat|tikz|dot|webr-r|pyodide"
_REFERENCES = "fig|tbl|sec|eq|lst|thm|lem|cor|prp|cnj|def|exm|exr|sol|rem|tip|nte|wrn|imp|cau"
_FALSE = r"(?i:false|no|f)\b"
_SHOWN_IN_HTML = re.compile(
    r"""\{ *\.content-(?:(?:visible +when|hidden +unless)-format=["']?html"""
    r"""|(?:visible +unless|hidden +when)-format=["']?(?:pdf|latex|docx|epub|typst))["']? *\}"""
)
_HIDING_DEFAULT = re.compile(rf"\b(?:echo|include)\s*[:=]\s*{_FALSE}|\bformat:\s*(?:revealjs|dashboard)")


def _cell(fenced: Fenced, context: Context) -> Fenced:
    options = "\n".join([fenced.info, *re.findall(r"^(?:#|//|--) ?\|(.*)", fenced.text, re.MULTILINE)])
    values = dict(re.findall(r"(?<![\w.-])(echo|include)\s*[:=]\s*(\S+)", options))
    if any(re.match(_FALSE, value) for value in values.values()):
        return replace(fenced, shown=Shown.GENERATED)
    if "echo" in values:  # Any other value is R code, or a list of the lines to show.
        is_shown = bool(re.match(r"(?i:true|yes|t|fenced)\b", values["echo"]))
    else:
        is_shown = not context.sets(_HIDING_DEFAULT) and not re.match(r"\{(?:asis|cat|dot|tikz)\b", fenced.info)
    return replace(fenced, is_optional=not is_shown, has_output=True)


def _included(found: re.Match[str], project: Project) -> list[IncludedFile]:
    return [IncludedFile(found["name"], [""] if found["name"].startswith("/") else None)]


def _computed(found: re.Match[str], context: Context) -> str:
    return generated(found[0].strip("`"))


def _divs(tokens: list[Token], classes: str) -> Iterator[tuple[int, int]]:
    """Yields where each fenced div of these classes opens and closes. Of two that are nested, only the outer counts."""
    depth = start = 0
    for index, token in enumerate(tokens):
        if token.type != "markup" or not token.content.startswith(":::"):
            continue
        if not token.content.strip(": "):
            if depth == 1:
                yield start, index
            depth = max(depth - 1, 0)
        elif depth:
            depth += 1
        elif re.search(rf"[ .:](?:{classes})(?![\w-])", token.content):
            depth, start = 1, index


def _mark_conditional(tokens: list[Token]) -> list[Token]:
    added: dict[int, list[Token]] = {}
    for start, stop in _divs(tokens, "content-hidden|content-visible|hidden|notes"):
        if _SHOWN_IN_HTML.fullmatch(tokens[start].content.strip(": ")):
            continue
        added |= {start: [Token("optional_open", "", 1)], stop: [Token("optional_close", "", -1)]}
    return [each for index, token in enumerate(tokens) for each in (token, *added.get(index, ()))]


def _lift_tab_labels(tokens: list[Token]) -> list[Token]:
    """The headings of a tabset become its labels, which all stand before the first tab."""
    for start, stop in _divs(tokens, "panel-tabset"):
        headings = [index for index in range(start, stop) if tokens[index].type == "heading_open"]
        labels = {
            index + step for index in headings for step in range(3) if tokens[index].tag == tokens[headings[0]].tag
        }
        tokens[start:stop] = [tokens[index] for index in sorted(range(start, stop), key=lambda n: n not in labels)]
    return tokens


RULES = (
    Rewrite(
        "spaced_address",
        r"(?<=\]\()([^\s()<>\"']{1,300}+(?: [^\s()<>\"']{1,300}+){1,20})(?=\))",
        r"<\1>",
        when=When.KNOWN,
    ),
    Include(
        "quarto_include", r"""^[ \t]*+\{\{< *include +["']?(?P<name>[^\s"'=]{1,300}+)["']? *>\}\}[ \t]*$""", _included
    ),
    Fence("code_cell", rf"\{{(?:{_ENGINES})[ ,}}]", _cell),
    Rearrangement("conditional_content", _mark_conditional),
    Rearrangement("tabset", _lift_tab_labels),
    Rewrite(
        "inline_code",
        r"`\{(?:r|python|julia|ojs)\} [^`]+`",
        _computed,
        of_code=True,
        raw=Syntax.TEMPLATE,
        when=When.UNLESS_ANOTHER,
    ),
    Rewrite("knitr_inline_code", r"`r [^`]+`", _computed, of_code=True, raw=Syntax.TEMPLATE, when=When.KNOWN),
    Inline(
        "cross_reference",
        SpanKind.SYNTAX,
        rf"(?<![\w.])-?@(?:(?i:{_REFERENCES})-[\w-]{{1,100}}|ref\([\w:-]{{1,100}}\))",
        raw=Syntax.DIRECTIVE,
    ),
    Inline("citation_in_text", SpanKind.SYNTAX, rf"(?<![\w./\[]){CITATION_KEY}", when=When.KNOWN),
    CodeDirective("cell_option", r"^[ \t]*+(?:#|//|--|%%) ?\|.*", info=r"\{"),
    CodeDirective("numbered_annotation", r"(?:#|//|--|%|;) ?<\d{1,3}>[ \t]*$", raw=Syntax.DIRECTIVE),
    CodeDirective("escaped_cell", r"(?<=```\{)\{|(?<=\})\}$(?<=\w\}\})|\{(?=\{\{<)|(?<=>\}\})\}", when=When.KNOWN),
)

_CONFIG_FILES = dict.fromkeys(("_quarto.yml", "_quarto.yaml", "_bookdown.yml", "_site.yml"), "")

DIALECT = Dialect(
    "quarto",
    RULES,
    builds_on=("pandoc", "hugo"),
    suffixes=(".qmd", ".rmd"),
    config_files=_CONFIG_FILES,
    generator="quarto|bookdown|distill",
)
