"""Jupyter notebooks: their Markdown, their code, and the outputs that are stored with them. Nothing is run."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from html import escape
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ValidationError

from auditor.errors import InputError
from auditor.generators.project import Cell, Outputs
from auditor.inputs.front_matter import split_front_matter
from auditor.markup.stand_ins import formula_html, generated_html, unchecked_html
from auditor.model.document import Block, Document, Location, Role
from auditor.sources.formats.format import MAX_BYTES_WITH_PICTURES, SourceContent, SourceFile, SourceFormat
from auditor.sources.formats.markdown import read_markdown
from auditor.sources.html5 import parse_source_html
from auditor.sources.spans import mark_addresses, mark_optional_code

_PICTURES = ("image/png", "image/jpeg", "image/gif", "image/svg+xml")
_COLOUR_CODES = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
# Quarto and fastpages take their options from comments at the start of a cell. Other converters print them.
_OPTIONS = re.compile(r"\A(?:(?:#\||//\||#\s?(?:hide|collapse)(?:[-_]\w+)?\s*$).*\n?)+", re.MULTILINE)
_HIDES_INPUT = re.compile(
    r"(remove|hide|collapse)[-_](cell|input|hide)|(echo|include):\s*false|code-fold|hide\s*$", re.M
)
_HIDES_OUTPUT = re.compile(
    r"(remove|hide|collapse)[-_](cell|output|stdout)|(output|include):\s*false|^#\s?hide\s*$", re.M
)
_PRINTS_MARKDOWN = re.compile(r"output:\s*asis")


def _joined(value: Any) -> Any:
    """Joins a text that the notebook stores as a list of its lines."""
    return "".join(value) if isinstance(value, list) and all(isinstance(each, str) for each in value) else value


_Text = Annotated[str, BeforeValidator(_joined)]


class _Output(BaseModel):
    output_type: str
    name: str = ""
    text: _Text = ""
    data: dict[str, Annotated[Any, BeforeValidator(_joined)]] = {}


class _CellMetadata(BaseModel):
    tags: list[str] = []
    jupyter: dict[str, Any] = {}
    collapsed: bool | None = None
    hide_input: bool | None = None
    nbsphinx: Any = None


class _NotebookCell(BaseModel):
    cell_type: str
    source: _Text = ""
    metadata: _CellMetadata = _CellMetadata()
    outputs: list[_Output] = []

    @property
    def options(self) -> str:
        found = _OPTIONS.match(self.source) if self.cell_type == "code" else None
        return found[0] if found else ""

    @property
    def may_be_left_out(self) -> bool:
        return bool(self.metadata.nbsphinx == "hidden")

    @property
    def may_hide_input(self) -> bool:
        is_folded = self.metadata.jupyter.get("source_hidden") or self.metadata.hide_input or self.may_be_left_out
        return bool(is_folded or _HIDES_INPUT.search("\n".join([*self.metadata.tags, self.options])))

    @property
    def may_hide_output(self) -> bool:
        is_folded = self.metadata.jupyter.get("outputs_hidden") or self.metadata.collapsed or self.may_be_left_out
        return bool(is_folded or _HIDES_OUTPUT.search("\n".join([*self.metadata.tags, self.options])))


class _Notebook(BaseModel):
    cells: list[_NotebookCell]


def _read(file: SourceFile) -> SourceContent:
    cells, pieces = _cells(file), _Pieces()
    front_matter: Mapping[str, str] = {}
    has_outputs = [bool(cell.outputs) for cell in cells if cell.cell_type == "code"]
    is_run = bool(file.project and file.project.reruns_notebook(has_outputs))
    for number, cell in enumerate(cells, 1):
        text = cell.source.replace("\r\n", "\n")
        if number == 1 and cell.cell_type != "code":
            front_matter, text = split_front_matter(text, may_be_bare=False)
        start = Location(cell=number, line=1)
        if cell.cell_type == "markdown":
            text = file.project.markdown_cell(text, is_first=number == 1) if file.project else text
            pieces.add(read_markdown(file, text).document, start, is_optional=cell.may_hide_input)
        elif cell.cell_type == "code":
            code, outputs = file.project.code_cell(text) if file.project else Cell(text)
            pieces.add(mark_optional_code(_code(code), _OPTIONS), start, is_optional=cell.may_hide_input)
            for output, is_optional in _outputs(file, cell, Outputs.NEW if is_run else outputs):
                pieces.add(output, Location(cell=number), is_optional=is_optional or cell.may_hide_output)
        elif text.strip():  # A raw cell is meant for one kind of output, and each converter treats it its own way.
            pieces.add(_generated("a raw cell"), Location(cell=number), is_optional=False)
    return SourceContent(pieces.document(), "\n\n".join(cell.source for cell in cells), front_matter)


def _cells(file: SourceFile) -> list[_NotebookCell]:
    try:
        return _Notebook.model_validate(json.loads(file.text())).cells
    except json.JSONDecodeError as error:
        raise InputError(
            f"{file.name}:{error.lineno}: not valid JSON: {error.msg}. Save it again in Jupyter."
        ) from None
    except (ValidationError, RecursionError, ValueError):
        raise InputError(
            f"{file.name}: is not a Jupyter notebook of format 4. Open it in Jupyter, and save it again."
        ) from None


def _from_html(html: str) -> Document:
    return mark_addresses(parse_source_html(html))


def _generated(name: str) -> Document:
    return _from_html(f"<p>{generated_html(name)}</p>")


def _code(text: str) -> Document:
    return _from_html(f"<pre><code>{escape(text)}</code></pre>")


def _outputs(file: SourceFile, cell: _NotebookCell, shown: Outputs) -> Iterator[tuple[Document, bool]]:
    """Yields each output in its richest form, as converters show it, and whether a converter may leave it out."""
    if shown is Outputs.NEW:
        yield _generated("a cell's output"), False
    for output in cell.outputs if shown is Outputs.STORED else ():
        data = {kind: value for kind, value in output.data.items() if isinstance(value, str)}
        is_drawn_by_script = "<script" in data.get("text/html", "") or any(
            "javascript" in kind or kind.startswith("application/vnd.jupyter.widget") for kind in output.data
        )
        if output.name == "stdout" and _PRINTS_MARKDOWN.search(cell.options):
            yield read_markdown(file, output.text).document, False
        elif output.output_type == "stream":
            yield _printed(output.text), output.name == "stderr"
        elif output.output_type == "error":
            yield _generated("a traceback"), False
        elif is_drawn_by_script:
            yield _from_html(f"<p>{unchecked_html('an output that a script draws')}</p>"), False
        elif "text/html" in data:
            yield _from_html(data["text/html"]), False
        elif "text/markdown" in data:
            yield read_markdown(file, data["text/markdown"]).document, False
        elif "text/latex" in data:
            yield _from_html(f"<p>{formula_html(data['text/latex'])}</p>"), False
        elif kind := next((each for each in _PICTURES if each in data), None):
            yield _from_html(f'<p><img src="output.{re.split("[/+]", kind)[1]}"></p>'), False
        else:
            yield _printed(data.get("text/plain", "")), False


def _printed(text: str) -> Document:
    """Returns printed text as code. Of a progress bar, which draws over itself, only the last state is kept."""
    lines = _COLOUR_CODES.sub("", text).split("\n")
    return _code("\n".join(line.rstrip("\r").rpartition("\r")[2] for line in lines))


class _Pieces:
    """Joins the documents of the cells. Their lines and their elements are numbered on from one to the next."""

    def __init__(self) -> None:
        self._blocks: list[Block] = []
        self._others: list[Document] = []
        self._lines = self._elements = 0

    def add(self, piece: Document, start: Location, *, is_optional: bool) -> None:
        comments = (replace(c, line=c.line + self._lines, block=c.block + len(self._blocks)) for c in piece.comments)
        markup = (replace(each, line=each.line + self._lines) for each in piece.markup)
        self._others.append(Document(comments=tuple(comments), markup=tuple(markup)))
        self._blocks += [self._moved(block, start, is_optional) for block in piece.blocks]
        self._lines += max((block.line_at(len(block.text)) for block in piece.blocks), default=0)
        self._elements += max((-each.number for block in piece.blocks for each in block.path), default=0)

    def document(self) -> Document:
        return Document(
            tuple(self._blocks),
            comments=tuple(each for other in self._others for each in other.comments),
            markup=tuple(each for other in self._others for each in other.markup),
        )

    def _moved(self, block: Block, start: Location, is_optional: bool) -> Block:
        return replace(
            block,
            role=block.role | Role.OPTIONAL if is_optional else block.role,
            path=tuple(replace(each, number=each.number - self._elements) for each in block.path),
            line_starts=tuple((offset, line + self._lines) for offset, line in block.line_starts),
            location=replace(start, line=block.line_at(-1)) if start.line else start,
        )


FORMAT = SourceFormat("Jupyter", (".ipynb",), _read, MAX_BYTES_WITH_PICTURES, has_dialects=True)
