"""Gives docutils the roles that Sphinx adds."""

from typing import Any

from docutils import nodes
from docutils.utils import unescape

from auditor.generators.sphinx import REWRITTEN_ROLES, role_text
from auditor.sources.rst.stand_ins import generated


def role_named(name: str, standard: Any) -> Any:
    """`standard` is the role that docutils itself has under this name, if any."""
    if name == "raw":  # A source may define roles on top of it.
        return _raw_role
    return standard if standard and name not in REWRITTEN_ROLES else _sphinx_role


def _sphinx_role(name: str, _: str, written: str, *unused: Any, **options: Any) -> tuple[list[nodes.Node], list[Any]]:
    text, is_whole = role_text(name.lower(), unescape(written))
    return [nodes.Text(text), *[generated(f"{name} {written}")] * (not is_whole)], []


def _raw_role(name: str, *unused: Any, **options: Any) -> tuple[list[nodes.Node], list[Any]]:
    return [generated(name)], []


vars(_raw_role)["options"] = {"format": str}
