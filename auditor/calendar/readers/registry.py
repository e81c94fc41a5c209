"""The calendar readers, by file suffix. A new reader is one module with a `read` function, and one line here."""

from collections.abc import Callable
from pathlib import Path

from auditor.calendar.options import ReadingOptions
from auditor.calendar.readers import yaml
from auditor.inputs.tree import Tree

Reader = Callable[[Path, bytes, ReadingOptions], Tree]

READERS: dict[str, Reader] = {".yaml": yaml.read, ".yml": yaml.read}


def reader_for(path: Path) -> Reader:
    """A file with any other suffix, or none, is read as YAML."""
    return READERS.get(path.suffix.lower(), yaml.read)
