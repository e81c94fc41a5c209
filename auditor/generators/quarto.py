"""Quarto and R Markdown, which run a post's code cells and print their output."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, lru_cache
from pathlib import PurePath

from markdown_it.token import Token

from auditor.generators.project import Page, Project, underscored
from auditor.generators.settings import (
    Settings,
    all_texts,
    is_off,
    is_on,
    read_header,
    read_settings,
    setting,
    text_of,
    texts,
    values_of,
)
from auditor.generators.syntax.pandoc import CITATION_KEY
from auditor.generators.syntax.rules import (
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
from auditor.inputs.globs import alternatives, matching_glob
from auditor.markup.stand_ins import generated_html
from auditor.model.document import SpanKind
from auditor.model.syntax import Syntax

_DRAFT_FIELD = re.compile(r"""(?m)^(?:\s*")?draft:""")  # A notebook holds its front matter in a cell, as JSON.


class Quarto(Project):
    generator = "Quarto"
    files = ("_quarto.{yml,yaml}",)
    dialect = "quarto"
    address_key = "**/site_url"
    builds_readmes = False

    def publishes_drafts(self) -> bool:
        return setting(self.settings, "website", "draft_mode") in ("visible", "unlinked")

    @cached_property
    def _variants(self) -> list[Settings]:
        """A profile may add chapters or targets, and any one of them may be what was built."""
        return [self.settings, *map(read_settings, sorted(self.root.glob("_quarto-*.y*ml")))]

    def rules_against(self, page: Page) -> Iterator[str]:
        books = [each["book"] for each in self._variants if setting(each, "book", "chapters")]
        if books:
            if page.name not in map(PurePath, all_texts(books)) and page.path.stem != "404":
                yield f"the book's `chapters` in {self.file.name} do not list it"
            return
        targets = [glob for each in self._variants for glob in texts(setting(each, "project", "render"))]
        if page.name in map(PurePath, targets):
            return
        yield from underscored(page.name.parts)
        if page.path.stem.lower() == "readme":
            yield "it renders no README"
        wanted = [glob for glob in targets if not glob.startswith("!")]
        unwanted = [glob[1:] for glob in targets if glob.startswith("!")]
        if matching_glob(page.name, map(_at_any_depth, unwanted)):
            yield f"`render` in {self.file.name} leaves it out"
        if wanted and not matching_glob(page.name, map(_at_any_depth, wanted)):
            yield f"`render` in {self.file.name} does not list it"
        if not self.publishes_drafts():
            drafts = [name for each in self._with_metadata_files for name in texts(setting(each, "website", "drafts"))]
            yield from self.listed_in("drafts", page.name, drafts)
            by_folder = page.inherited("draft", "_metadata.yml", "_metadata.yaml")
            if is_on(by_folder) and not _DRAFT_FIELD.search(text_of(page.path)):
                yield "a _metadata.yml above it says `draft: true`"

    @cached_property
    def _with_metadata_files(self) -> list[Settings]:
        return [self.settings, *map(read_settings, map(self.folder, texts(self.settings.get("metadata_files"))))]


class RMarkdown(Project):
    generator = "R Markdown"
    hints = ("_bookdown.yml", "_site.yml")
    dialect = "quarto"
    builds_readmes = False
    has_schedule = True


class Pkgdown(Project):
    generator = "pkgdown"
    hints = ("_pkgdown.yml", "_pkgdown.yaml", "pkgdown/_pkgdown.yml")
    builds_readmes = False

    def rules_against(self, page: Page) -> Iterator[str]:
        if page.name.parts[0] == "vignettes":
            yield from underscored([page.path.name])
            if setting(read_header(page.path), "pkgdown", "extension") == "pdf":
                yield "it is built to a PDF, which is no page"


def _at_any_depth(glob: str) -> str:
    return glob if glob.startswith(("/", "./")) else f"**/{glob}"


_ENGINES = "r|python|julia|ojs|bash|sh|sql|stan|rcpp|js|css|scss|asis|cat|tikz|dot|webr-r|pyodide"
_REFERENCES = "fig|tbl|sec|eq|lst|thm|lem|cor|prp|cnj|def|exm|exr|sol|rem|tip|nte|wrn|imp|cau"
_FALSE = r"(?i:false|no|f)\b"
_EVAL = r"(?<![\w.-])eval\s*[:=]\s*(\S+)"
_SHOWN_IN_HTML = re.compile(
    r"""\{ *\.content-(?:(?:visible +when|hidden +unless)-format=["']?html"""
    r"""|(?:visible +unless|hidden +when)-format=["']?(?:pdf|latex|docx|epub|typst))["']? *\}"""
)
_HIDING_DEFAULT = re.compile(rf"\b(?:echo|include)\s*[:=]\s*{_FALSE}|\bformat:\s*(?:revealjs|dashboard)")


@lru_cache(maxsize=1)  # Each cell of a post asks.
def _hides_code(context: Context) -> bool:
    """Says whether the front matter, the post's R code or a file of settings above it hides code by default."""
    fields = (f"{key}: {value}" for key, value in context.front_matter.items())
    if any(map(_HIDING_DEFAULT.search, (*fields, *re.findall(r"opts_chunk\$set\([^`$]{0,1000}", context.text)))):
        return True
    names = (*alternatives("_{quarto,metadata}.{yml,yaml}"), *RMarkdown.hints)
    files = (context.own_files.own_file(folder / name) for folder in context.own_files.folders for name in names)
    return any(
        any(is_off(value) for key in ("**/echo", "**/include") for value in values_of(settings, key))
        or any(
            next(iter(texts(each) or each or ()), "") in ("revealjs", "dashboard")
            for each in values_of(settings, "format")
        )
        for settings in map(read_settings, filter(None, files))
    )


def _cell(fenced: Fenced, context: Context) -> Fenced:
    options = "\n".join([fenced.info, *re.findall(r"^(?:#|//|--) ?\|(.*)", fenced.text, re.MULTILINE)])
    values = dict(re.findall(r"(?<![\w.-])(echo|include)\s*[:=]\s*(\S+)", options))
    if any(re.match(_FALSE, value) for value in values.values()):
        return replace(fenced, shown=Shown.GENERATED)
    if "echo" in values:  # Any other value is R code, or a list of the lines to show.
        is_shown = bool(re.match(r"(?i:true|yes|t|fenced)\b", values["echo"]))
    else:
        is_shown = not _hides_code(context) and not re.match(r"\{(?:asis|cat|dot|tikz)\b", fenced.info)
    return replace(fenced, is_optional=not is_shown, has_output=_may_add_to(fenced, options, context))


def _may_add_to(fenced: Fenced, options: str, context: Context) -> bool:
    """Says whether a cell is run, or takes code from elsewhere. Otherwise the page has only what is written in it."""
    if re.search(r"(?<![\w.-])(?:file|code|child|ref[.-]label)\s*[:=]", options) or "<<" in fenced.text:
        return True
    if own := re.search(_EVAL, options):
        return not (re.match(_FALSE, own[1]) and fenced.text.strip())
    return not 0 <= _stops_running_at(context) < context.text.find(fenced.text)


@lru_cache(maxsize=1)
def _stops_running_at(context: Context) -> int:
    """Returns the place from which the post's R code has cells shown and not run, or -1."""
    defaults = list(re.finditer(rf"opts_chunk\$set\([^`$]{{0,1000}}?{_EVAL}", context.text))
    if not all(re.match(_FALSE, each[1]) for each in defaults):
        return -1
    # A call that does not start its line may stand under an `if`.
    return next((each.end() for each in defaults if context.text.endswith(("\n", "\nknitr::"), 0, each.start())), -1)


def _included(found: re.Match[str], settings: Settings) -> list[IncludedFile]:
    return [IncludedFile(found["name"], [""] if found["name"].startswith("/") else None)]


def _computed(found: re.Match[str], context: Context) -> str:
    return generated_html(found[0].strip("`"))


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
    """Moves the headings of a tabset before its first tab, where the page shows them as labels."""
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
    Inline("unlabelled_reference", SpanKind.GENERATED, r"\[\]\(`[^`\s]{1,200}+`\)", verbatim=True),
    Rewrite("knitr_inline_code", r"`r [^`]+`", _computed, of_code=True, raw=Syntax.TEMPLATE, when=When.KNOWN),
    Inline(
        "cross_reference",
        SpanKind.SYNTAX,
        rf"(?<![\w.])-?@(?:(?i:{_REFERENCES})-[\w-]{{1,100}}|ref\([\w:-]{{1,100}}\))",
        raw=Syntax.DIRECTIVE,
        when=When.UNLESS_ANOTHER,
    ),
    Inline("example_number", SpanKind.SYNTAX, r"(?<!\S)\(@[\w-]{0,40}\)", when=When.KNOWN),
    Inline("citation_in_text", SpanKind.SYNTAX, rf"(?<![\w./\[]){CITATION_KEY}", when=When.KNOWN),
    CodeDirective("cell_option", r"^[ \t]*+(?:#|//|--|%%) ?\|.*", info=r"\{(?!verbatim)"),
    CodeDirective(
        "numbered_annotation", r"(?:#|//|--|%|;) ?<\d{1,3}>[ \t]*$", raw=Syntax.DIRECTIVE, when=When.UNLESS_ANOTHER
    ),
    CodeDirective(
        "escaped_cell", r"(?<=```\{)\{|(?<=\})\}$(?<=\w\}\})|\{(?=\{\{[< ])|(?<=[> ]\}\})\}", when=When.KNOWN
    ),
)


DIALECT = Dialect(
    "quarto", RULES, builds_on=("pandoc", "hugo"), suffixes=(".qmd", ".rmd"), generator="quarto|bookdown|distill"
)
