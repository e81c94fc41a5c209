"""A calendar in YAML, or in JSON, which is YAML too. The file already has the tree's shape."""

from pathlib import Path

from auditor.calendar.options import ReadingOptions
from auditor.inputs.files import decode
from auditor.inputs.tree import Tree
from auditor.inputs.yaml_file import read_yaml


def read(path: Path, data: bytes, options: ReadingOptions) -> Tree:
    return read_yaml(path, decode(data, path))
