"""Finds the file that an image of a source names, where the generators would."""

import os
import re
from pathlib import Path
from urllib.parse import unquote

from auditor.inputs.own_files import OwnFiles

_PUBLISHED_AS_THEY_ARE = ("static", "", "assets", "public")  # Hugo builds into `public`, so that comes last.
_SITE_VARIABLE = re.compile(r"^(?:\{\{[^{}]*\}\})+|^@site(?=/)|^\{static\}")
_ELSEWHERE = re.compile(r"[a-z][a-z\d+.-]*:|//", re.IGNORECASE)
_NOTEBOOK_OUTPUT = re.compile(r"output\.\w+")  # What a notebook's reader calls a picture that a cell drew.


def find_picture(address: str, source: Path, files: OwnFiles, base_path: str = "") -> Path | None:
    name = _SITE_VARIABLE.sub("", unquote(re.split("[?#]", address)[0]))
    if _ELSEWHERE.match(name) or "\0" in name or (source.suffix == ".ipynb" and _NOTEBOOK_OUTPUT.fullmatch(name)):
        return None
    if name.startswith("/"):
        below = name.removeprefix(f"{base_path}/")  # On a site under /blog, the address /blog/a.png names a.png.
        return files.find(name, folders=_PUBLISHED_AS_THEY_ARE) or files.find(below, folders=_PUBLISHED_AS_THEY_ARE)
    # An address may also start from the post's page, which most generators make a folder of.
    beside = files.find(name) or files.find(os.path.normpath(f"{source.stem}/{name}"))
    if beside or not name.startswith("../"):
        return beside
    return files.find(re.sub(r"^(?:\.\./)+", "", name), folders=_PUBLISHED_AS_THEY_ARE)
