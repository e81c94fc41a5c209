"""The report formats. To add one, write a module with `render(report)` and name it here."""

from enum import StrEnum, auto
from importlib import import_module
from pathlib import Path

from auditor.errors import InputError
from auditor.model.results import Report


class Format(StrEnum):
    TEXT = auto()
    JSON = auto()
    MARKDOWN = auto()
    JUNIT = auto()
    GITHUB = auto()
    HTML = auto()
    CSV = auto()

    def render(self, report: Report, *, verbose: bool = False) -> str:
        """Writes the report. Only the text has a short and a `verbose` form."""
        # A format is imported on use, so that `--help` and the others do not wait for a template engine.
        render = import_module(f"auditor.reports.{self}").render
        text: str = render(report, verbose=verbose) if self is Format.TEXT else render(report)
        return text


_BY_SUFFIX = {
    ".txt": Format.TEXT,
    ".json": Format.JSON,
    ".md": Format.MARKDOWN,
    ".xml": Format.JUNIT,
    ".github": Format.GITHUB,
    ".html": Format.HTML,
    ".htm": Format.HTML,
    ".csv": Format.CSV,
}


def format_of(path: Path) -> Format:
    if path.suffix.lower() not in _BY_SUFFIX:
        raise InputError(f"--report {path}: the suffix chooses the format. Use one of {', '.join(_BY_SUFFIX)}.")
    return _BY_SUFFIX[path.suffix.lower()]
