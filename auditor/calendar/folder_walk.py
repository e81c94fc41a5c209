"""Lists the documents under a folder."""

import os
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NoReturn

from auditor.errors import InputError
from auditor.sources.formats.registry import SUFFIXES
from auditor.sources.project import CONFINED_TO

# People write posts in these too, so such a file is accounted for, though it cannot be read.
UNKNOWN_FORMATS = (
    *(".org", ".tex", ".typ", ".textile", ".wiki", ".mediawiki", ".creole", ".gmi", ".dj", ".djot", ".pod", ".rnw"),
    *(".pandoc", ".pdc", ".svx", ".mdsvex", ".doc", ".odt", ".rtf", ".pages", ".gdoc"),
)
# Programs fill these with others' files, and with copies of the user's.
TOOL_FOLDERS = frozenset(
    {".git", ".hg", ".svn", ".auditor", ".venv", "node_modules", "_site", "_build", "_freeze", "_sources"}
)
# The marks of a Python or conda environment, a cache, and a browser's profile.
_TOOL_MARKS = frozenset({"pyvenv.cfg", "conda-meta", "CACHEDIR.TAG", "Local State"})


def documents_in(folder: Path, built: Collection[Path] = ()) -> Iterator[Path]:
    """Links to folders are followed, but no folder is read twice. `built` are folders of built pages."""
    top = folder.resolve()
    seen = {top, *(each.resolve() for each in built)}
    for parent, folders, names in os.walk(folder, onerror=_refuse, followlinks=True):
        if parent != str(folder) and _is_made_by_a_tool({*folders, *names}):
            folders.clear()
            continue
        for name in sorted(folders):
            path = Path(parent, name)
            real = path.resolve()
            leads_back = path.is_symlink() and (real.is_relative_to(top) or top.is_relative_to(real))
            if name in TOOL_FOLDERS or leads_back or real in seen:
                folders.remove(name)
            elif (limit := CONFINED_TO.get()) and not real.is_relative_to(limit):
                raise InputError(f"{path}: leads outside {limit}. Name a folder that has no such link.")
            else:
                seen.add(real)
        folders.sort()
        yield from (Path(parent, name) for name in sorted(names) if name.lower().endswith(SUFFIXES + UNKNOWN_FORMATS))


def _is_made_by_a_tool(names: set[str]) -> bool:
    is_sphinx_build = ".buildinfo" in names and names.isdisjoint(("conf.py", "_toc.yml"))
    return is_sphinx_build or not names.isdisjoint(_TOOL_MARKS)


def _refuse(error: OSError) -> NoReturn:
    raise InputError(f"{error.filename}: cannot be listed ({error.strerror}), and may hold posts. Make it readable.")
