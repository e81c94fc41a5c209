"""Word files, as they read with every tracked change accepted."""

import re
from itertools import count
from typing import Any

from lxml import etree

from auditor.inputs.archives import damaged, read_xml_members, repacked
from auditor.markup import trees
from auditor.markup.stand_ins import formula_html
from auditor.markup.trees import Element
from auditor.sources.formats.format import MAX_BYTES_WITH_PICTURES, SourceContent, SourceFile, SourceFormat
from auditor.sources.formats.word_processors import FIXED_WIDTH_FONT, content_of

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_FORMULA = "{http://schemas.openxmlformats.org/officeDocument/2006/math}oMath"
_FORMULA_MARK = "\ufdd0"  # Unicode keeps this code for a program's own use, so no draft holds it.
_CODE_STYLE = re.compile(r"\b(code|source text|preformatted|verbatim|teletype|macro text)\b|^code|codeblock|Tok$", re.I)
_STYLE_MAP = """
p[style-name='Title'] => p.title:fresh
p[style-name='Subtitle'] => p.subtitle:fresh
p[style-name='Code'] => pre:fresh
p[style-name='Quote'] => blockquote > p:fresh
p[style-name='Contents'] => p[data-auditor='optional']:fresh
r[style-name='Code'] => code
comment-reference => span.comment
"""
_PARAGRAPH_STYLES = {
    "Code": _CODE_STYLE,
    "Quote": re.compile(r"quote|quotation|block text", re.IGNORECASE),
    "Contents": re.compile(r"^(toc|contents) (\d|heading)", re.IGNORECASE),
}


def _read(file: SourceFile) -> SourceContent:
    # It is slow to load, and most sources are not Word files.
    import mammoth  # type: ignore[import-untyped]

    members = read_xml_members(file.data, file.name, ".docx")
    for root in members.values():
        _prepare(root)
    numbers = count(1)
    try:
        html = mammoth.convert_to_html(
            repacked(members),
            style_map=_STYLE_MAP,
            include_embedded_style_map=False,
            ignore_empty_paragraphs=False,
            transform_document=_with_known_styles,
            convert_image=mammoth.images.img_element(lambda _: {"src": f"embedded-picture-{next(numbers)}"}),
        ).value
    except (
        KeyError,
        ValueError,
        TypeError,
        AttributeError,
        OSError,
        RecursionError,
    ):  # mammoth has no error of its own.
        raise damaged(file.name, ".docx") from None
    body = trees.parse_body(html.replace(_FORMULA_MARK, formula_html("an equation")))
    _set_notes_apart(body)
    return content_of(body)


def _prepare(root: Element) -> None:
    """Rewrites the few things that mammoth would not give as Word shows them."""
    for hidden in root.iterfind(f".//{_W}r/{_W}rPr/{_W}vanish"):
        if hidden.get(f"{_W}val") not in ("0", "false", "off"):
            for text in next(hidden.iterancestors(f"{_W}r")).iterfind(f"{_W}t"):
                text.text = ""
    for frame in root.iterfind(f".//{_W}pPr/{_W}framePr"):
        if frame.get(f"{_W}dropCap") in ("drop", "margin"):
            # A drop cap is a paragraph of its own. With its end marked as deleted, it joins the rest of its word.
            frame.addprevious(mark := etree.Element(f"{_W}rPr"))
            etree.SubElement(mark, f"{_W}del")
    for formula in list(root.iter(f"{_FORMULA}Para", _FORMULA)):
        trees.empty(formula, f"{_W}r")
        etree.SubElement(formula, f"{_W}t").text = _FORMULA_MARK
    for field in list(root.iter(f"{_W}fldSimple")):
        _spell_out(field)


def _spell_out(field: Element) -> None:
    """Rewrites a field, such as a link or a figure's number, in the long form that mammoth reads."""

    def run(tag: str, text: str | None = None, step: str | None = None) -> Element:
        made = etree.Element(f"{_W}r")
        etree.SubElement(made, f"{_W}{tag}", {f"{_W}fldCharType": step} if step else {}).text = text
        return made

    start = run("fldChar", step="begin"), run("instrText", field.get(f"{_W}instr")), run("fldChar", step="separate")
    for index, each in enumerate(start):
        field.insert(index, each)
    field.append(run("fldChar", step="end"))
    field.tag = f"{_W}smartTag"  # mammoth reads through this one.


def _with_known_styles(document: Any) -> Any:
    """Gives each style one name, since Word, LibreOffice and Pandoc each have their own."""
    from mammoth import transforms

    def paragraph(each: Any) -> Any:
        name = next((name for name, style in _PARAGRAPH_STYLES.items() if style.search(each.style_name or "")), None)
        return each.copy(style_name=name) if name else each

    def run(each: Any) -> Any:
        is_code = _CODE_STYLE.search(each.style_name or "") or FIXED_WIDTH_FONT.search(each.font or "")
        return each.copy(style_name="Code") if is_code else each

    return transforms.run(run)(transforms.paragraph(paragraph)(document))


def _set_notes_apart(body: Element) -> None:
    """Marks the notes and the comments that mammoth lists at the end, and removes their marks from the text."""
    trees.empty_all(each for each in body.iter("a") if re.match("#(footnote|endnote|comment)-", each.get("href", "")))
    for item in body.iter("li"):
        if re.match("(footnote|endnote)-", item.get("id", "")):
            item.set("data-auditor", "note")
    trees.empty_all(body.iter("dt"))
    for comment in list(body.iter("dd")):
        trees.make_comment(comment)


FORMAT = SourceFormat("Word", (".docx",), _read, MAX_BYTES_WITH_PICTURES)
