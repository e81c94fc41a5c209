"""nbdev, which edits a library's notebooks before Quarto makes pages of them."""

import re

from auditor.generators.project import Cell, Outputs
from auditor.generators.quarto import Quarto
from auditor.generators.settings import texts

_TITLE = re.compile(r"^# +\S", re.MULTILINE)
_SETTING = re.compile(r"^- +\S[^:\n]*:.+", re.MULTILINE)
_HIDDEN_HEADING = re.compile(r"#.* -", re.DOTALL)
_DIRECTIVE = re.compile(r"^# ?\| *(\w+):? *(\w*)", re.MULTILINE)
_SHOWS_DOCS = re.compile(r"^show_doc", re.MULTILINE)
_HIDDEN_LINE = re.compile(r"^(?:[ \t]*+%.*|.*#\| *+hide_line *+)$", re.MULTILINE)


class Nbdev(Quarto):
    generator = "nbdev"
    rank = Quarto.rank - 1

    def is_recognised(self) -> bool:
        return "nbdev.yml" in texts(self.settings.get("metadata_files"))

    def markdown_cell(self, text: str, *, is_first: bool) -> str:
        if is_first and _TITLE.search(text):  # A list under the title holds the page's settings.
            return _SETTING.sub("", text)
        return "" if _HIDDEN_HEADING.fullmatch(text.strip()) else text

    def code_cell(self, text: str) -> Cell:
        directives = {name: value.lower() for name, value in _DIRECTIVE.findall(text)}
        shown = _HIDDEN_LINE.sub("", text)
        if directives.keys() & {"hide", "default_exp", "exporti"}:
            return Cell("", Outputs.NONE)
        if "export" in directives:  # The page has the documentation of what the cell defines.
            return Cell("", Outputs.NEW)
        if _SHOWS_DOCS.search(text):
            outputs = Outputs.STORED if directives.get("eval") == "false" else Outputs.NEW
            return Cell(shown if directives.get("echo") == "true" else "", outputs)
        return Cell(shown, Outputs.NEW if "exec_doc" in directives else Outputs.STORED)
