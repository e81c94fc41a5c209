"""Gives each of Sphinx's roles the text that Sphinx shows for it."""

import re
from collections.abc import Callable
from typing import Any

from docutils import nodes
from docutils.utils import unescape

from auditor.sources.rst.stand_ins import generated

_TITLE_AND_TARGET = re.compile(r"(.+?)\s*(?<!\x00)<([^<>]*)>", re.DOTALL)
# These name an object of a program, and show its name.
_OBJECTS = re.compile(
    r"(?:(?:py|c|cpp|js|rst|std):)?(?:mod|func|data|const|class|meth|attr|exc|obj|type|member|macro|var|struct|enum"
    r"|deco|dir|role|expr|envvar|option|keyword|token|term|download)"
)
_AS_WRITTEN = re.compile("command|dfn|kbd|mailheader|makevar|manpage|mimetype|newsgroup|program|regexp|index")
_REWRITES: dict[str, Callable[[str], str]] = {
    "abbr": lambda text: re.sub(r"\s*\(.*\)$", "", text, flags=re.DOTALL),
    "file": lambda text: re.sub("[{}]", "", text),
    "samp": lambda text: re.sub("[{}]", "", text),
    "guilabel": lambda text: re.sub(r"&(&|(?=\S))", r"\1", text),
    "menuselection": lambda text: re.sub(r"&(&|(?=\S))", r"\1", text).replace("-->", "‣"),
    "pep": lambda text: f"PEP {text.partition('#')[0]}",
    "rfc": lambda text: f"RFC {text.partition('#')[0]}",
}


def role_named(name: str, standard: Any) -> Any:
    """`standard` is the role that docutils itself has under this name, if any."""
    is_raw = "raw" in getattr(getattr(standard, "base_role", None), "__name__", "")
    return standard if standard and name not in _REWRITES and not is_raw else _sphinx_role


def _sphinx_role(
    name: str, _: str, written: str, *unused: Any, **also_unused: Any
) -> tuple[list[nodes.Node], list[Any]]:
    return _shown(name.lower(), written), []


def _shown(name: str, written: str) -> list[nodes.Node]:
    text = unescape(written)
    takes_title = name not in _REWRITES or name in ("pep", "rfc")
    if takes_title and name != "numref" and "raw" not in name and (found := _TITLE_AND_TARGET.fullmatch(written)):
        return [nodes.Text(unescape(found[1]))]
    if name in _REWRITES:
        return [nodes.Text(_REWRITES[name](text)), *[generated()] * ("#" in text)]
    if _OBJECTS.fullmatch(name):
        text = text.removeprefix("!")
        return [nodes.Text(text.rpartition(".")[2].lstrip("~") if text.startswith("~") else text.lstrip("."))]
    # `ref` and `doc` show a title from another file, and an extension's role may show anything.
    return [nodes.Text(text) if _AS_WRITTEN.fullmatch(name) else generated()]
