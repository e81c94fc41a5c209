"""Gives docutils the roles that Sphinx adds."""

from typing import Any

from docutils import nodes
from docutils.utils import unescape

from auditor.sources.rst.stand_ins import generated
from auditor.sources.sphinx import REWRITTEN_ROLES, role_text


def role_named(name: str, standard: Any) -> Any:
    """`standard` is the role that docutils itself has under this name, if any."""
    is_raw = "raw" in getattr(getattr(standard, "base_role", None), "__name__", "")
    return _raw_role if is_raw else standard if standard and name not in REWRITTEN_ROLES else _sphinx_role


def _sphinx_role(name: str, _: str, written: str, *unused: Any) -> tuple[list[nodes.Node], list[Any]]:
    text, is_whole = role_text(name.lower(), unescape(written))
    return [nodes.Text(text), *[generated(f"{name} {written}")] * (not is_whole)], []


def _raw_role(name: str, *unused: Any) -> tuple[list[nodes.Node], list[Any]]:
    return [generated(name)], []
