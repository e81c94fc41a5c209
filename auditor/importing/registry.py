"""Tells which platform wrote an export. A new one is a module with a `read` function, and one line here."""

import codecs
from collections.abc import Callable
from pathlib import Path

from auditor.errors import InputError
from auditor.importing import ghost, wordpress
from auditor.importing.export import Export
from auditor.inputs.files import read_bytes

MAX_EXPORT_BYTES = 300_000_000  # About 20,000 long posts. An export holds no pictures.

# Each reader, by the character that its export starts with. It gets the data, the path and the site's address.
_READERS: dict[bytes, Callable[[bytes, Path, str | None], Export]] = {b"<": wordpress.read, b"{": ghost.read}


def read_export(path: Path, site: str | None = None) -> Export:
    data = read_bytes(path, MAX_EXPORT_BYTES).removeprefix(codecs.BOM_UTF8).lstrip()
    if data.startswith(b"PK"):
        raise InputError(f"{path}: is a zip file. Unpack it, and name the .xml or .json file that it holds.")
    if data[:1] not in _READERS:
        raise InputError(f"{path}: is no export that can be read. Name WordPress's .xml file or Ghost's .json file.")
    return _READERS[data[:1]](data, path, site)
