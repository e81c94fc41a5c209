"""The files that `include` and `literalinclude` bring into a source."""

import re
from collections.abc import Mapping
from pathlib import Path

from auditor.errors import InputError
from auditor.sources.project import Project

MAX_CHARACTERS = 2_000_000  # docutils reads about this much in a minute. A long chapter has a twentieth of it.
MAX_INCLUDES = 500  # This also ends a file that includes itself.


class Includes:
    def __init__(self, project: Project, name: str) -> None:
        self.paths: list[Path] = []
        self._project, self._name = project, name
        self._characters = 0

    def lines(self, written: str, options: Mapping[str, str]) -> list[str] | None:
        """The part of the file that the options choose. None if it is no file of the project, or has no such part."""
        path = self._project.find(written, folders=[""] if written.startswith("/") else None)
        if not path or (text := self._project.read(path)) is None:
            return None
        self.paths.append(path)
        self._characters += len(text)
        if len(self.paths) > MAX_INCLUDES or self._characters > MAX_CHARACTERS:
            raise InputError(
                f"{self._name}: includes more than the limit of {MAX_INCLUDES} files or {MAX_CHARACTERS:,} characters. "
                "Check that no file includes itself."
            )
        try:
            return _chosen(text.expandtabs().splitlines(), options)
        except (ValueError, StopIteration):  # An option is no number, or names a text that the file lacks.
            return None


def _chosen(lines: list[str], options: Mapping[str, str]) -> list[str]:
    lines = lines[int(options.get("start-line", 0)) : int(options.get("end-line", len(lines)))]

    def line_with(option: str) -> int:
        return next(number for number, line in enumerate(lines) if options[option] in line)

    for option, skipped in (("start-at", 0), ("start-after", 1)):
        if option in options:
            lines = lines[line_with(option) + skipped :]
    for option, kept in (("end-at", 1), ("end-before", 0)):
        if option in options:
            lines = lines[: line_with(option) + kept]
    if "lines" not in options:
        return lines
    ranges = re.findall(r"(?=[\d-])(\d*)(-?)(\d*)", options["lines"].replace(" ", ""))
    parts = (slice(int(first or 1) - 1, int(last or (len(lines) if dash else first))) for first, dash, last in ranges)
    return [line for part in parts for line in lines[part]]
