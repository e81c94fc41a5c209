"""What Sphinx shows for its roles and includes, whether they are written in reStructuredText or in MyST."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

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
    """The lines that the options of `include` or `literalinclude` choose. None if only Sphinx could tell."""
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
