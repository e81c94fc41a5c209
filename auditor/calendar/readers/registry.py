"""The calendar readers, by file suffix. A new reader is one module with a `read` function, and one line here."""

from collections.abc import Callable
from pathlib import Path

from auditor.calendar.options import ReadingOptions
from auditor.calendar.readers import csv, ods, xlsx, yaml
from auditor.errors import InputError
from auditor.inputs.tree import Tree

Reader = Callable[[Path, bytes, ReadingOptions], Tree]

READERS: dict[str, Reader] = {
    ".yaml": yaml.read,
    ".yml": yaml.read,
    ".csv": csv.read,
    ".tsv": csv.read,
    ".xlsx": xlsx.read,
    ".xlsm": xlsx.read,
    ".ods": ods.read,
}
_UNREADABLE = (".xls", ".xlsb", ".numbers", ".gsheet", ".fods")


def reader_for(path: Path) -> Reader:
    """A file with any other suffix, or none, is read as YAML."""
    if path.suffix.lower() in _UNREADABLE:
        raise InputError(f"{path}: this kind of spreadsheet cannot be read. Save it as .xlsx, .ods or .csv.")
    return READERS.get(path.suffix.lower(), yaml.read)
