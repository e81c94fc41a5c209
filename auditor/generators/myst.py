"""Jupyter Book, and MyST, the Markdown that it shares with Sphinx."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from html import escape
from pathlib import Path

from markdown_it.rules_block import StateBlock

from auditor.generators.project import Page, Project
from auditor.generators.settings import Settings, all_texts, is_off, read_settings, setting, tables, texts
from auditor.generators.sphinx import KNOWN_ROLES, included_part, is_run_in_mode, role_text
from auditor.generators.syntax.lines import emit, find_line
from auditor.generators.syntax.rules import (
    Context,
    Dialect,
    Fence,
    Fenced,
    Include,
    IncludedFile,
    LineMarker,
    Rewrite,
    Shown,
    Structure,
    When,
)
from auditor.inputs.globs import matching_glob
from auditor.markup.stand_ins import LABEL_HTML, formula_html, generated_html
from auditor.model.syntax import Syntax


class JupyterBook(Project):
    generator = "Jupyter Book"
    files = ("_toc.yml", "myst.yml")
    rank = 1
    dialect = "myst"
    address_key = "**/baseurl"

    def configuration(self) -> list[Path]:
        return [self.root / "_config.yml", self.file]

    def reruns_notebook(self, has_outputs: Sequence[bool]) -> bool:
        modes = texts(setting(self.settings, "execute", "execute_notebooks"))
        return is_run_in_mode(modes, by_default=self.file.name == "_toc.yml" and not all(has_outputs))

    def possible_rule_against(self, page: Page) -> str | None:
        return None if self._lists(page) else f"{self.file.name} does not list it"

    def rules_against(self, page: Page) -> Iterator[str]:
        if glob := matching_glob(page.name, texts(self.settings.get("exclude_patterns"))):
            yield f"`exclude_patterns` in _config.yml has `{glob}`"
        yield from self.listed_in("exclude", page.name, texts(setting(self.settings, "project", "exclude")))
        # The first version builds every file unless it is told otherwise, and the second only those of its contents.
        only_listed = self.settings.get("only_build_toc_files") or tables(setting(self.settings, "project", "toc"))
        if only_listed and not is_off(only_listed) and not self._lists(page):
            yield f"{self.file.name} does not list it"

    def _lists(self, page: Page) -> bool:
        entries = list(all_texts(read_settings(self.file)))
        return any(matching_glob(name, entries) for name in (page.name, page.name.with_suffix("")))


# The argument of one of these is shown. That of the others is a setting, or a signature that Sphinx rewrites.
_TITLED = (
    "note|tip|hint|warning|caution|important|admonition|attention|danger|error|seealso"
    "|dropdown|margin|sidebar|topic|rubric|tab-item|grid-item-card|card|table"
)
_UNTITLED = (
    r"epigraph|tab-set|grid|grid-item|container|div|toggle|glossary|only|todo|version\w+|deprecated|(?:py|js|c|cpp):\w+"
)
_OPTIONS = re.compile(r"\A(?:(?:[ \t]*+:[\w-]+:.*\n)++|---\n(?:.*\n){0,50}?---\n)")
_INCLUDE = (
    r"^[ \t]*+(?P<fence>`{3,}+|:{3,}+)\{(?P<kind>literalinclude|include)\} +(?P<name>\S{1,300}+)[ \t]*\n"
    r"(?P<options>(?:[ \t]*+(?::?[\w-]+:.*|---)?\n){0,50}?)[ \t]*+(?P=fence)[ \t]*$"
)


def _options_in(text: str) -> dict[str, str]:
    return {name: value.strip().strip("\"'") for name, value in re.findall(r"(?m)^[ \t]*:?([\w-]+):(.*)", text)}


def _parts(fenced: Fenced) -> tuple[str, str, dict[str, str], str]:
    """Returns a directive's name, argument, options and content. Blank lines keep the content at its own lines."""
    name, _, argument = fenced.info[1:].partition("}")
    options = "".join(_OPTIONS.findall(fenced.text))
    return name, argument.strip(), _options_in(options), "\n" * options.count("\n") + fenced.text[len(options) :]


def _prose(fenced: Fenced, context: Context) -> Fenced:
    name, argument, _, text = _parts(fenced)
    title = LABEL_HTML + (argument if re.fullmatch(_TITLED, name) else "")
    is_optional = name == "todo" or (name == "only" and argument != "html")
    return replace(fenced, title=title, text=text, shown=Shown.MARKDOWN, is_optional=is_optional)


def _code(fenced: Fenced, context: Context) -> Fenced:
    name, _, options, text = _parts(fenced)
    is_cell = name == "code-cell"
    is_optional = is_cell and "remove-" in "".join(_OPTIONS.findall(fenced.text))
    return replace(fenced, title=options.get("caption", ""), text=text, has_output=is_cell, is_optional=is_optional)


def _figure(fenced: Fenced, context: Context) -> Fenced:
    _, address, options, caption = _parts(fenced)
    picture = f'<img src="{escape(address)}" alt="{escape(options.get("alt", ""))}">{LABEL_HTML}'
    return replace(fenced, title=picture, text=caption, shown=Shown.MARKDOWN)


def _list_table(fenced: Fenced, context: Context) -> Fenced:
    """Turns each list mark into a table's tag. A `<wbr>` keeps Markdown from taking the line for raw HTML."""
    _, argument, _, text = _parts(fenced)
    text = re.sub(
        r"(?m)^(?: {2}[-*](?: +|$))", "<wbr></td><td>", re.sub(r"(?m)^[-*] +[-*](?: +|$)", "<wbr></tr><tr><td>", text)
    )
    text = re.sub(r"(?m)^ {4}", "", text).replace("<wbr></tr>", "<wbr><table>", 1)
    return replace(fenced, title=LABEL_HTML + argument, text=f"{text}\n</table>", shown=Shown.MARKDOWN)


def _raw(fenced: Fenced, context: Context) -> Fenced:
    return replace(fenced, shown=Shown.MARKDOWN if "html" in fenced.info else Shown.GENERATED)


def _colon_fence(state: StateBlock, found: re.Match[str], start: int, end: int) -> bool:
    """Reads a directive between colons as one between backticks."""
    stop = find_line(state, r"^(?P<name>:{3,})$", start + 1, end, found["colons"])
    inside = state.getLines(start + 1, stop or end, state.sCount[start], True)
    state.line = stop + 1 if stop else end
    emit(state, "fence", inside, start, state.line).info = found["info"]
    return True


def _included(found: re.Match[str], settings: Settings) -> list[IncludedFile]:
    options = _options_in(found["options"])

    def select(text: str) -> str | None:
        lines = included_part(text, options)
        return None if lines is None else "\n".join(lines)

    is_code = found["kind"] == "literalinclude" or bool(options.keys() & {"literal", "code"})
    return [IncludedFile(found["name"], [""] if found["name"].startswith("/") else None, select, is_code)]


def _role(found: re.Match[str], context: Context) -> str:
    name, written = found["name"], found["text"]
    if name in ("sub", "sup"):
        return f"<{name}>{escape(written)}</{name}>"
    if name == "math":
        return formula_html(written)
    text, is_whole = role_text(name, written)
    return re.sub(r"([^\w\s]|_)", r"\\\1", text) + ("" if is_whole else generated_html(f"{name} {written}"))


RULES = (
    Structure("colon_directive", r"(?P<colons>:{3,})(?P<info>\{[a-z][\w:-]*\}.*)", _colon_fence, raw=Syntax.ADMONITION),
    Fence("prose_directive", rf"\{{(?:{_TITLED}|{_UNTITLED})\}}", _prose),
    Fence("code_directive", r"\{(?:code|code-block|code-cell|sourcecode)\}", _code),
    Fence("figure_directive", r"\{(?:figure|image)\}", _figure),
    Fence("list_table", r"\{list-table\}", _list_table),
    Fence("raw_directive", r"\{raw\}", _raw),
    Fence("other_directive", r"\{(?:toctree|tableofcontents|contents|bibliography|index|glue:\w+)\}", Shown.GENERATED),
    Fence("unread_directive", r"\{(?:eval-rst|csv-table|include|literalinclude)\}", Shown.EMBED),
    Fence("unknown_directive", r"\{(?!math\}|mermaid\}|graphviz\})[a-z][\w:-]*\}", Shown.EMBED, when=When.KNOWN),
    Include("myst_include", _INCLUDE, _included, works_in_code=False, raw=None),
    LineMarker("myst_target", r"\([\w:.-]{1,100}\)=", raw=Syntax.DIRECTIVE, when=When.UNLESS_ANOTHER),
    LineMarker("myst_comment", r"%(?!%).*", when=When.KNOWN),
    Rewrite("myst_role", rf"\{{(?P<name>{KNOWN_ROLES}|math|sub|sup)\}}`(?P<text>[^`]+)`", _role, of_code=True),
    Rewrite("extension_role", r"\{(?P<name>[\w:-]+)\}`(?P<text>[^`]+)`", _role, of_code=True, when=When.KNOWN),
)

DIALECT = Dialect("myst", RULES, builds_on=("pandoc",), generator="docutils|mystmd")
