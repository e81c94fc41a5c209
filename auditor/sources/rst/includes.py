"""The files that `include` and `literalinclude` bring into a source."""

import re
from collections.abc import Mapping
from pathlib import Path

from auditor.errors import InputError
from auditor.generators import myst
from auditor.generators.dialects import rule_set
from auditor.generators.sphinx import included_part
from auditor.generators.syntax.rules import Context, Scope
from auditor.inputs.own_files import OwnFiles
from auditor.sources.markdown.renderer import render_markdown

MAX_CHARACTERS = 2_000_000  # docutils is slow, and a long chapter has a twentieth of this.
MAX_INCLUDES = 500  # This also ends a file that includes itself.
MARKDOWN_RULES = rule_set(Scope.MARKDOWN, frozenset([myst.DIALECT]))


class Includes:
    def __init__(self, own_files: OwnFiles, name: str) -> None:
        self.paths: list[Path] = []
        self.has_markdown = False
        self._own_files, self._name = own_files, name
        self._characters = 0

    def lines(self, written: str, options: Mapping[str, str]) -> list[str] | None:
        """Returns the lines that the options choose, or None if there is no such file or no such part."""
        path = self._own_files.find(written, folders=[""] if written.startswith("/") else None)
        if not path or (text := self._own_files.read(path)) is None:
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
        """Renders included Markdown without line numbers, so that all of it stands at the directive's line."""
        self.has_markdown = True
        html = render_markdown(Context("\n".join(markdown), {}, self._own_files), MARKDOWN_RULES)
        return re.sub(r" data-line=\d+", "", html)
