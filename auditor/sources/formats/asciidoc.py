"""AsciiDoc, which the Asciidoctor program converts. It reads only the project's files, and runs nothing."""

import json
import os
import re
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path
from typing import Any

from lxml import etree

from auditor.errors import InputError
from auditor.generators.settings import as_key, read_settings, setting, tables, text_of
from auditor.inputs.front_matter import split_front_matter
from auditor.inputs.own_files import OwnFiles
from auditor.markup import trees
from auditor.markup.parser import parse_html
from auditor.markup.stand_ins import LABEL_HTML, formula_html, generated_html, unchecked_html
from auditor.markup.trees import Element
from auditor.model.document import Block, Span, SpanKind
from auditor.model.syntax import OPTIONAL_VARIABLE, VARIABLE
from auditor.sources.formats.format import SourceContent, SourceFile, SourceFormat
from auditor.sources.spans import mark_addresses, mark_optional_code

MAX_SECONDS = 30  # A post takes about a second, most of it to start Ruby.
_MAX_ROUNDS = 10  # Each finds the includes that lie one level deeper.
_SCRIPT = Path(__file__).with_suffix(".rb")
# Unicode keeps the codes from U+FDD0 for a program's own use. They stand in the tree's text until it is HTML again.
_INCLUDE_MARK, _LABEL_MARK, _FORMULA_MARK, _ATTRIBUTE_MARK = "\ufdd0", "\ufdd2", "\ufdd3", "\ufdd4"
_STAND_INS = {_INCLUDE_MARK: unchecked_html, _FORMULA_MARK: formula_html, _ATTRIBUTE_MARK: generated_html}
_MARKED_TEXT = re.compile(f"(?P<mark>[{''.join(_STAND_INS)}])(?P<hex>(?:[0-9a-f]{{2}})*)\ufdd1")
_FORMULA = re.compile(r"\\\$[^$]*\\\$|\\\((?:[^\\]|\\[^()])*\\\)|\\\[(?:[^\\]|\\[^][])*\\\]")
_UNSET_ATTRIBUTE = re.compile(r"\{[\w-]+\}")  # The site's settings may define it.
_NUMBER_OF_TITLE = re.compile(r"(?:Figure|Table|Example|Listing) \d+\. ")
# A site prints a callout as it is, or draws it in place of the comment that it stands in.
_CALLOUTS = re.compile(r"(?:(?://|#|<!--|--|;;) ?)?(?:(?:\(\d+\)|<(?:\d+|\.)>) ?){1,9}(?:-->)? *$", re.MULTILINE)


def _read(file: SourceFile) -> SourceContent:
    fields, text = split_front_matter(file.text(), may_be_bare=False)
    converted = _convert(text, file)
    body = trees.parse_body(converted["html"])
    _number_lines(body, text.split("\n"))
    _drop_own_newlines(body)
    _drop_labels(body)
    for struck in trees.with_class(body, "line-through"):  # AsciiDoc's own role for struck-out text.
        struck.tag = "s" if struck.tag == "span" else struck.tag
    _set_notes_apart(body)
    _mark_unknowns(body)
    html = _MARKED_TEXT.sub(_stand_in, trees.to_html(body)).replace(_LABEL_MARK, LABEL_HTML)
    title_line = next((number for number, line in enumerate(text.split("\n"), 1) if line.startswith("= ")), 1)
    if converted["title"]:
        fields = {"title": trees.text_of(trees.parse_body(f"<p>{converted['title']}</p>"))} | fields
    document = mark_addresses(parse_html(f"<html data-line=1>{html}"))
    empty = _empty_attributes(file.own_files) if _UNSET_ATTRIBUTE.search(html) else set()
    document = replace(document, blocks=tuple(_with_attributes_in_code(block, empty) for block in document.blocks))
    if trees.with_class(body, "conum"):
        document = mark_optional_code(document, _CALLOUTS)
    return SourceContent(document, text, fields, title_line, tuple(map(Path, converted["included"])))


def _convert(text: str, file: SourceFile) -> Any:
    """Runs Asciidoctor until it has been given each file that it asks for and that a source may include."""
    allowed: dict[str, str] = {}
    for _ in range(_MAX_ROUNDS):
        converted = _run_asciidoctor(text, file, file.own_files.root, allowed)
        granted = {wanted: str(own) for wanted in converted["wanted"] if (own := file.own_files.own_file(Path(wanted)))}
        if not granted:
            break
        allowed |= granted
    return converted


def _run_asciidoctor(text: str, file: SourceFile, root: Path | None, allowed: dict[str, str]) -> Any:
    if not (program := shutil.which("asciidoctor")):
        raise InputError(
            f"{file.name}: AsciiDoc needs the program asciidoctor. "
            "Install it with `apt install asciidoctor`, `brew install asciidoctor` or `gem install asciidoctor`."
        )
    source = os.path.realpath(file.path or file.name)
    arguments = json.dumps([text, source, root and str(root), allowed])
    try:
        done = subprocess.run(
            [program, "--require", _SCRIPT, "-"],
            input=arguments.encode(),
            capture_output=True,
            check=True,
            timeout=MAX_SECONDS,
            env=os.environ | {"LC_ALL": "C.UTF-8"},
        )
    except subprocess.TimeoutExpired:
        raise InputError(f"{file.name}: asciidoctor took more than the limit of {MAX_SECONDS} s. Split it.") from None
    except (subprocess.CalledProcessError, OSError):
        raise InputError(f"{file.name}: asciidoctor cannot convert it. Run `asciidoctor` on it to see why.") from None
    return json.loads(done.stdout)


def _number_lines(body: Element, lines: list[str]) -> None:
    """Gives each element its source line, which the script has written as a class."""
    for element in body.iter(etree.Element):
        line = next((int(name[5:]) for name in trees.classes_of(element) if re.fullmatch(r"line-\d+", name)), None)
        if line is None:
            continue
        element.set("data-line", str(line))
        is_delimited = re.fullmatch(r"-{4,}|\.{4,}|```.*", "".join(lines[line - 1 : line]).strip())
        for text in element.iter("p", "pre", "h1", "h2", "h3", "h4", "h5", "h6", "img", "td", "th"):
            text.set("data-line", str(line + bool(is_delimited)))
        cell_lines = next((name.split("-")[1:] for name in trees.classes_of(element) if name.startswith("cells-")), [])
        for cell, cell_line in zip(element.iterfind("*/tr/*"), cell_lines, strict=False):
            for text in cell.iter("td", "th", "p"):
                text.set("data-line", cell_line)


def _drop_own_newlines(body: Element) -> None:
    """Removes the newlines that Asciidoctor puts between its tags, which are no lines of the source."""
    for element in body.iter(etree.Element):
        if element.tag not in ("pre", "code") and next(element.iterancestors("p", "pre"), None) is None:
            element.text = element.text if element.tag == "p" else element.text and element.text.replace("\n", " ")
            element.tail = element.tail and element.tail.replace("\n", " ")


def _drop_labels(body: Element) -> None:
    """Takes out what Asciidoctor adds, since each site's settings change it: labels and numbers."""
    for layout in [each for name in ("admonitionblock", "hdlist", "colist") for each in trees.with_class(body, name)]:
        for cell in layout.iterfind("table/tr/td"):
            cell.tag = "div"
            if "icon" in trees.classes_of(cell) or cell.find("i[@class='conum']") is not None:
                trees.empty(cell, "p")
                cell.text = _LABEL_MARK
        for part in [*layout.iterfind("table/tr"), *layout.iterfind("table")]:
            part.tag = "div"
    trees.empty_all(each for each in trees.with_class(body, "icon") if each.tag == "span")
    for task in (each for tasks in trees.with_class(body, "checklist") for each in tasks.iterfind("li/p")):
        task.text = task.text and task.text.lstrip("✓❏ ")
    for title in trees.with_class(body, "title"):
        title.text = title.text and _NUMBER_OF_TITLE.sub(_LABEL_MARK, title.text)
    for item in body.iterfind(".//ol[@type]/li"):
        item.set("data-custom-marker", "")


def _set_notes_apart(body: Element) -> None:
    """Marks the footnotes, and gives each the line of the paragraph in which it is written."""
    lines: dict[str, str] = {}
    for footnote in [*trees.with_class(body, "footnote"), *trees.with_class(body, "footnoteref")]:
        if footnote.tag == "sup":
            lines.setdefault(trees.text_of(footnote).strip("[]"), _line_of(footnote))
            trees.empty(footnote)
        elif footnote.get("id", "").startswith("_footnotedef_"):
            footnote.set("data-auditor", "note")
            footnote[0].addprevious(etree.Element("wbr", {"data-line": lines.get(footnote[0].text or "", "")}))
            footnote[1].tail = (footnote[1].tail or "").removeprefix(". ")
            trees.empty(footnote[1])


def _line_of(element: Element) -> str:
    return next((line for each in element.iterancestors() if (line := each.get("data-line"))), "")


def _mark_unknowns(body: Element) -> None:
    """Marks formulas, and what only the whole site knows: other documents' titles and its own attributes."""
    for link in list(body.iter("a")):
        address = link.get("href", "")
        if link.text in (address.partition("#")[0], f"[{address[1:]}]") and ":" not in address:
            trees.empty(link, "slot")  # The page shows the title of another document.
            link.set("name", address)
        elif _UNSET_ATTRIBUTE.search(address):
            link.tag = "span"
    for element in body.iter(etree.Element):
        is_in_code = next(element.iterancestors("pre", "code"), None) is not None
        if element.text and not (is_in_code or element.tag in ("pre", "code")):
            element.text = _with_unknowns_marked(element.text)
        if element.tail and not is_in_code:
            element.tail = _with_unknowns_marked(element.tail)


def _with_unknowns_marked(text: str) -> str:
    text = _FORMULA.sub(lambda found: _marked(_FORMULA_MARK, found[0][2:-2]), text)
    return _UNSET_ATTRIBUTE.sub(lambda found: _marked(_ATTRIBUTE_MARK, found[0]), text)


def _empty_attributes(own_files: OwnFiles) -> set[str]:
    """Returns the attributes that are set to nothing by an Antora playbook or component above the source."""
    empty: set[str] = set()
    for path in (path for folder in own_files.folders for path in folder.glob("*.y*ml") if not path.is_symlink()):
        settings = read_settings(path) if "asciidoc:" in text_of(path) else {}
        declared = (each.items() for each in tables(setting(settings, "asciidoc", "attributes")))
        names = {name for items in declared for name, value in items if value in ("", "@")}
        if names and own_files.own_file(path):  # A recording keeps each file that is asked for, so this comes last.
            empty |= names
    return empty


def _with_attributes_in_code(block: Block, empty: set[str]) -> Block:
    """Marks each `{name}` in code, which is text unless the page shows that the site has filled it in."""
    stretches = (
        [(0, len(block.text))] if block.is_code else [(each.start, each.end) for each in block.spans_of(SpanKind.CODE)]
    )
    found = (each for stretch in stretches for each in _UNSET_ATTRIBUTE.finditer(block.text, *stretch))
    tags = [
        Span(SpanKind.MAYBE_TAG, *each.span(), rule=OPTIONAL_VARIABLE if as_key(each[0][1:-1]) in empty else VARIABLE)
        for each in found
    ]
    return replace(block, spans=tuple(sorted((*block.spans, *tags), key=lambda span: span.start))) if tags else block


def _marked(mark: str, text: str) -> str:
    return f"{mark}{text.encode().hex()}\ufdd1"


def _stand_in(found: re.Match[str]) -> str:
    text = bytes.fromhex(found["hex"]).decode(errors="replace")
    return _STAND_INS[found["mark"]](text)


FORMAT = SourceFormat("AsciiDoc", (".adoc", ".asciidoc"), _read)
