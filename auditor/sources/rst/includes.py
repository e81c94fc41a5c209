"""The files that `include` and `literalinclude` bring into a source."""

import re
from collections.abc import Mapping
from pathlib import Path

from auditor.errors import InputError
from auditor.sources.dialects import myst
from auditor.sources.dialects.choice import rule_set
from auditor.sources.dialects.rules import Context, Scope
from auditor.sources.markdown.renderer import render_markdown
from auditor.sources.project import Project
from auditor.sources.sphinx import included_part

MAX_CHARACTERS = 2_000_000  # docutils is slow, and a long chapter has a twentieth of this.
MAX_INCLUDES = 500  # This also ends a file that includes itself.
MARKDOWN_RULES = rule_set(Scope.MARKDOWN, frozenset([myst.DIALECT]))


class Includes:
    def __init__(self, project: Project, name: str) -> None:
        self.paths: list[Path] = []
        self.has_markdown = False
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
        return included_part(text, options)

    def html_of(self, markdown: list[str]) -> str:
        """It has no lines of its own, so all of it stands at the directive's."""
        self.has_markdown = True
        html = render_markdown(Context("\n".join(markdown), {}, self._project), MARKDOWN_RULES)
        return re.sub(r" data-line=\d+", "", html)
