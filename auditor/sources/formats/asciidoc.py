"""AsciiDoc, which the Asciidoctor program converts. It reads only the project's files, and runs nothing."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path
from typing import Any

from lxml import etree

from auditor.errors import InputError
from auditor.markup.parser import parse_html
from auditor.sources import trees
from auditor.sources.dialects.choice import project_of
from auditor.sources.formats.format import Content, Format, SourceFile
from auditor.sources.front_matter import split_front_matter
from auditor.sources.project import SECRET_NAMES, Project
from auditor.sources.spans import mark_addresses
from auditor.sources.stand_ins import GENERATED, unchecked_html
from auditor.sources.trees import Element

MAX_SECONDS = 30  # Asciidoctor converts a book in two or three.
_SCRIPT = Path(__file__).with_suffix(".rb")
_UNREAD_INCLUDE = re.compile("\ufdd0((?:[0-9a-f]{2})*)\ufdd1")  # The script writes the file's name so.
_FORMULA = re.compile(r"\\\$[^$]*\\\$|\\\((?:[^\\]|\\[^()])*\\\)|\\\[(?:[^\\]|\\[^][])*\\\]")
_UNSET_ATTRIBUTE = re.compile(r"\{[\w-]+\}")  # The site's settings may define it.
_NUMBER_OF_TITLE = re.compile(r"(?:Figure|Table|Example|Listing) \d+\. ")
# Unicode keeps these codes for a program's own use. They stand in the tree's text until it is HTML again.
_GENERATED_MARK, _FORMULA_MARK = "\ufdd2", "\ufdd3"


def _read(file: SourceFile) -> Content:
    fields, text = split_front_matter(file.text(), may_be_bare=False)
    converted = _convert(text, file, project_of(file))
    body = trees.parse_body(converted["html"])
    _number_lines(body, text.split("\n"))
    _drop_furniture(body)
    _mark_unknowns(body)
    html = _UNREAD_INCLUDE.sub(_unread_include, trees.to_html(body))
    html = html.replace(_GENERATED_MARK, GENERATED).replace(_FORMULA_MARK, "<math></math>")
    title_line = next((number for number, line in enumerate(text.split("\n"), 1) if line.startswith("= ")), 1)
    if converted["title"]:
        fields = {"title": trees.text_of(trees.parse_body(f"<p>{converted['title']}</p>"))} | fields
    document = mark_addresses(parse_html(f"<html data-line=1>{html}"))
    return Content(document, text, fields, title_line, tuple(map(Path, converted["included"])))


def _convert(text: str, file: SourceFile, project: Project) -> Any:
    if not (program := shutil.which("asciidoctor")):
        raise InputError(
            f"{file.name}: AsciiDoc needs the program asciidoctor. "
            "Install it with `apt install asciidoctor`, `brew install asciidoctor` or `gem install asciidoctor`."
        )
    source = os.path.realpath(file.path or file.name)
    arguments = json.dumps([source, project.root and str(project.root), sorted(SECRET_NAMES)])
    try:
        done = subprocess.run(
            [program, "--require", _SCRIPT, "-"],
            input=text.encode(),
            capture_output=True,
            check=True,
            timeout=MAX_SECONDS,
            env=os.environ | {"AUDITOR_ASCIIDOC": arguments, "LC_ALL": "C.UTF-8"},
        )
    except subprocess.TimeoutExpired:
        raise InputError(f"{file.name}: asciidoctor took more than the limit of {MAX_SECONDS} s. Split it.") from None
    except (subprocess.CalledProcessError, OSError):
        raise InputError(f"{file.name}: asciidoctor cannot convert it. Run `asciidoctor` on it to see why.") from None
    return json.loads(done.stdout)


def _number_lines(body: Element, lines: list[str]) -> None:
    """The script gives each block's line as a class. That of a code block is its delimiter's."""
    for element in body.iter(etree.Element):
        line = next((int(name[5:]) for name in trees.classes_of(element) if re.fullmatch(r"line-\d+", name)), None)
        if line is None:
            continue
        element.set("data-line", str(line))
        is_delimited = re.fullmatch(r"-{4,}|\.{4,}|```.*", "".join(lines[line - 1 : line]).strip())
        for text in element.iter("p", "pre", "h1", "h2", "h3", "h4", "h5", "h6", "img", "td", "th"):
            text.set("data-line", str(line + bool(is_delimited)))
    for element in body.iter(etree.Element):  # The newlines between Asciidoctor's tags are none of the source's.
        if element.tag not in ("pre", "code") and next(element.iterancestors("p", "pre"), None) is None:
            element.text = element.text if element.tag == "p" else element.text and element.text.replace("\n", " ")
            element.tail = element.tail and element.tail.replace("\n", " ")


def _drop_furniture(body: Element) -> None:
    """Takes out what Asciidoctor adds, since each site's settings change it: labels, numbers and marks."""
    for layout in [each for name in ("admonitionblock", "hdlist") for each in trees.with_class(body, name)]:
        for cell in layout.iterfind("table/tr/td"):
            cell.tag = "div"
            if "icon" in trees.classes_of(cell):
                trees.empty(cell, "p")
                cell.text = _GENERATED_MARK
        for part in [*layout.iterfind("table/tr"), *layout.iterfind("table")]:
            part.tag = "div"
    for mark in trees.with_class(body, "conum"):
        trees.empty(mark)
    for footnote in [*trees.with_class(body, "footnote"), *trees.with_class(body, "footnoteref")]:
        if footnote.tag == "sup":
            trees.empty(footnote)
        elif footnote.tag == "div":
            footnote.set("data-auditor", "note")
            footnote[0].tail = (footnote[0].tail or "").removeprefix(". ")
            trees.empty(footnote[0])
    for title in trees.with_class(body, "title"):
        title.text = title.text and _NUMBER_OF_TITLE.sub(_GENERATED_MARK, title.text)
    for item in body.iterfind(".//ol[@type]/li"):
        item.set("data-custom-marker", "")


def _mark_unknowns(body: Element) -> None:
    for link in list(body.iter("a")):
        address = link.get("href", "")
        if link.text in (address.partition("#")[0], f"[{address[1:]}]") and ":" not in address:
            trees.empty(link)  # The page shows the title of another document.
            link.text = _GENERATED_MARK
        elif _UNSET_ATTRIBUTE.search(address):
            link.tag = "span"
    for element in body.iter(etree.Element):
        is_in_code = next(element.iterancestors("pre", "code"), None) is not None
        if element.text and not (is_in_code or element.tag in ("pre", "code")):
            element.text = _with_unknowns_marked(element.text)
        if element.tail and not is_in_code:
            element.tail = _with_unknowns_marked(element.tail)


def _with_unknowns_marked(text: str) -> str:
    return _UNSET_ATTRIBUTE.sub(_GENERATED_MARK, _FORMULA.sub(_FORMULA_MARK, text))


def _unread_include(found: re.Match[str]) -> str:
    return unchecked_html(f"include::{bytes.fromhex(found[1]).decode(errors='replace')}")


FORMAT = Format("AsciiDoc", (".adoc", ".asciidoc"), _read)
