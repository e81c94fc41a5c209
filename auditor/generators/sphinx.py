"""Sphinx, and what it shows for its roles and includes, in reStructuredText and in MyST alike."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from auditor.generators.project import Page, Project
from auditor.generators.settings import python_words, text_of, texts

_SPHINX_READERS = {".md": r"myst|m2r|commonmark|mdinclude|source_parsers|\.md\b", ".ipynb": r"nbsphinx|myst_nb"}


class Sphinx(Project):
    generator = "Sphinx"
    files = ("conf.py",)
    dialect = "myst"
    address_key = "html_baseurl"
    builds_readmes = False  # Which suffixes it reads depends on its extensions.

    def is_recognised(self) -> bool:
        own_keys = ("project", "extensions", "exclude_patterns", "html_theme", "html_baseurl")
        return any(key in (self.settings or text_of(self.file)) for key in own_keys)

    def dialect_in_use(self) -> str:
        return self.dialect if self._uses("myst") else ""

    def reruns_notebook(self, has_outputs: Sequence[bool]) -> bool:
        keys = ("nb_execution_mode", "jupyter_execute_notebooks", "nbsphinx_execute")
        lacks_outputs = (
            not all(has_outputs) if self._uses("myst_nb") else self._uses("nbsphinx") and not any(has_outputs)
        )
        return is_run_in_mode(texts([self.settings.get(key) for key in keys]), by_default=lacks_outputs)

    def rules_against(self, page: Page) -> Iterator[str]:
        for key in ("exclude_patterns", "templates_path", "html_static_path", "html_extra_path"):
            # Its `**` passes slashes even inside a name, as in `**.ipynb`.
            globs = [re.sub(r"\*\*(?=[^/])", "**/*", glob) for glob in texts(self.settings.get(key))]
            yield from self.listed_in(key, page.name, globs)
        readers = _SPHINX_READERS.get(page.path.suffix)
        if readers and isinstance(self.settings.get("extensions"), list) and not self._uses(readers):
            yield f"no extension in conf.py reads {page.path.suffix} files"

    def reads_as_source(self, page: Page) -> bool:
        suffixes = self.settings.get("source_suffix")
        return page.path.suffix in (suffixes if isinstance(suffixes, dict) else texts(suffixes))

    def _uses(self, extension: str) -> bool:
        """Says whether conf.py names an extension anywhere, since code may import one or append it to the list."""
        return any(re.search(extension, word) for word in python_words(text_of(self.file)))


def is_sphinx_build(names: set[str]) -> bool:
    """Says whether a folder with these entries is one that Sphinx has built, with no sources beside the pages."""
    return ".buildinfo" in names and names.isdisjoint(("conf.py", "_toc.yml"))


def is_run_in_mode(modes: Sequence[str], *, by_default: bool) -> bool:
    """Says whether MyST-NB or nbsphinx runs a notebook in the first of these modes."""
    mode = modes[0].lower() if modes else "auto"
    return mode in ("force", "cache", "inline", "always", "true") or (mode == "auto" and by_default)


_TITLE_AND_TARGET = re.compile(r"(.*?\S)\s*<([^<>]*)>", re.DOTALL)
# These roles name an object of a program, and show its name.
_OBJECTS = re.compile(
    r"(?:(?:py|c|cpp|js|rst|std):)?(?:mod|func|data|const|class|meth|attr|exc|obj|type|member|macro|var|struct|enum"
    r"|deco|dir|role|expr|envvar|option|keyword|token|term|download)"
)
_AS_WRITTEN = re.compile("command|dfn|kbd|mailheader|makevar|manpage|mimetype|newsgroup|program|regexp|index|code")
_REWRITES: dict[str, Callable[[str], str]] = {
    "abbr": lambda text: re.sub(r"\s*\([^()]*\)$", "", text),
    "file": lambda text: re.sub("[{}]", "", text),
    "samp": lambda text: re.sub("[{}]", "", text),
    "guilabel": lambda text: re.sub(r"&(&|(?=\S))", r"\1", text),
    "menuselection": lambda text: re.sub(r"&(&|(?=\S))", r"\1", text).replace("-->", "‣"),
}
_MARKDOWN_PARSER = re.compile("myst|markdown|(?:re)?commonmark")
_STANDARDS = ("pep", "rfc")
REWRITTEN_ROLES = (*_REWRITES, *_STANDARDS)
KNOWN_ROLES = "|".join(
    (*REWRITTEN_ROLES, _OBJECTS.pattern, _AS_WRITTEN.pattern, r"ref|doc|numref|eq|any|cite(?::\w+)?")
)


class RoleText(NamedTuple):
    text: str
    is_whole: bool = True  # Otherwise the build adds words that the source does not hold.


def role_text(name: str, written: str) -> RoleText:
    if name in _REWRITES:
        return RoleText(_REWRITES[name](written))
    if name not in ("numref", "code", "regexp") and (found := _TITLE_AND_TARGET.fullmatch(written)):
        return RoleText(found[1])
    if name in _STANDARDS:
        return RoleText(f"{name.upper()} {written.partition('#')[0]}", is_whole="#" not in written)
    if _OBJECTS.fullmatch(name):
        text = written.removeprefix("!")
        return RoleText(text.rpartition(".")[2].lstrip("~") if text.startswith("~") else text.lstrip("."))
    # `ref` and `doc` show a title from another file, and an extension's role may show anything.
    return RoleText(written) if _AS_WRITTEN.fullmatch(name) else RoleText("", is_whole=False)


def included_part(text: str, options: Mapping[str, str]) -> list[str] | None:
    """Returns the lines that the options of an include choose, or None if only Sphinx could tell."""
    if options.keys() & {"pyobject", "diff"} or not _MARKDOWN_PARSER.match(options.get("parser", "myst")):
        return None
    try:
        lines = _chosen(text.expandtabs().splitlines(), options)
    except (ValueError, StopIteration):  # An option is no number, or names a text that the file lacks.
        return None
    before, after = ([options[name]] if name in options else [] for name in ("prepend", "append"))
    return [*before, *lines, *after]


def _chosen(lines: list[str], options: Mapping[str, str]) -> list[str]:
    lines = lines[int(options.get("start-line", 0)) : int(options.get("end-line", len(lines)))]

    def line_with(option: str) -> int:
        return next(number for number, line in enumerate(lines) if options[option] in line)

    for option, skipped in (("start-at", 0), ("start-after", 1)):
        if option in options:
            lines = lines[line_with(option) + skipped :]
    for option, kept in (("end-at", 1), ("end-before", 0)):
        if option in options:
            lines = lines[: line_with(option) + kept]
    if "lines" not in options:
        return lines
    ranges = re.findall(r"(?=[\d-])(\d*)(-?)(\d*)", options["lines"].replace(" ", ""))
    parts = (slice(int(first or 1) - 1, int(last or (len(lines) if dash else first))) for first, dash, last in ranges)
    return [line for part in parts for line in lines[part]]
