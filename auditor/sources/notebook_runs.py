"""Tells from a project's settings whether its generator runs a notebook again, and so replaces the stored outputs."""

import re
from collections.abc import Sequence

from auditor.sources.project import Project

# The settings of Jupyter Book and MyST-NB, of nbsphinx, and of mkdocs-jupyter.
_MODE = re.compile(
    r"""^[ \t]*(?:(?:jupyter_)?execute_notebooks|nb_execution_mode|nbsphinx_execute|execute) *[:=] *["']?(\w+)""", re.M
)
_ALWAYS = ("force", "cache", "inline", "always", "true")
_NEVER = ("off", "never", "false")


def is_run_again(project: Project, has_outputs: Sequence[bool]) -> bool:
    """`has_outputs` says of each code cell whether it has stored any."""
    mode = found[1].lower() if (found := _MODE.search(project.settings)) else "auto"
    if mode in (*_ALWAYS, *_NEVER):
        return mode in _ALWAYS
    sphinx = project.config.get("conf.py", "")
    if "_toc.yml" in project.config or "myst_nb" in sphinx:
        return not all(has_outputs)
    return "nbsphinx" in sphinx and not any(has_outputs)
