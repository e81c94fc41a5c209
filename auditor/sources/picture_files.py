"""Finds the file that an image of a source names, where the generators would."""

import os
import re
from pathlib import Path
from urllib.parse import unquote

from auditor.sources.project import Project

_PUBLISHED_AS_THEY_ARE = ("static", "", "assets", "public")  # Hugo builds into `public`, so that comes last.
_SITE_VARIABLE = re.compile(r"^(?:\{\{[^{}]*\}\})+|^@site(?=/)|^\{static\}")
_BASE_PATH = re.compile(r"""(?i)\b(?:base(?:_?url)?|pathprefix) *[:=] *["']?(?:https?://[^/\s]+)?((?:/[\w.-]+)+)""")
_ELSEWHERE = re.compile(r"[a-z][a-z\d+.-]*:|//", re.IGNORECASE)
_NOTEBOOK_OUTPUT = re.compile(r"output\.\w+")  # What a notebook's reader calls a picture that a cell drew.


def find_picture(address: str, source: Path, project: Project) -> Path | None:
    name = _SITE_VARIABLE.sub("", unquote(re.split("[?#]", address)[0]))
    if _ELSEWHERE.match(name) or "\0" in name or (source.suffix == ".ipynb" and _NOTEBOOK_OUTPUT.fullmatch(name)):
        return None
    if name.startswith("/"):
        return project.find(name, folders=_PUBLISHED_AS_THEY_ARE) or _find_below_base_path(name, project)
    # An address may also start from the post's page, which most generators make a folder of.
    beside = project.find(name) or project.find(os.path.normpath(f"{source.stem}/{name}"))
    if beside or not name.startswith("../"):
        return beside
    return project.find(re.sub(r"^(?:\.\./)+", "", name), folders=_PUBLISHED_AS_THEY_ARE)


def _find_below_base_path(name: str, project: Project) -> Path | None:
    """On a site that is served under /blog, the address /blog/a.png names the file a.png."""
    for base in _BASE_PATH.findall(project.settings):
        if name.startswith(f"{base}/"):
            return project.find(name.removeprefix(base), folders=_PUBLISHED_AS_THEY_ARE)
    return None
