import io
import zipfile

import pytest

from auditor import InputError
from auditor.model.document import SpanKind, Style
from auditor.sources.formats.format import SourceFile
from auditor.sources.source import BY_SUFFIX, Source
from tests.support.comparing import compared

SPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"'
)
STYLES = {"T": "Title", "H": "heading 1", "C": "HTML Preformatted", "N": "toc 1", "P": "Postcode"}
MONO = '<w:rFonts w:ascii="Courier New"/>'


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*content, style=None):
    properties = f'<w:pPr><w:pStyle w:val="{style}"/></w:pPr>' if style else ""
    return f"<w:p>{properties}{''.join(each if each.startswith('<') else run(each) for each in content)}</w:p>"


def docx(*body, **parts):
    styles = (
        f'<w:style w:type="paragraph" w:styleId="{id_}"><w:name w:val="{name}"/></w:style>'
        for id_, name in STYLES.items()
    )
    parts |= {"document": f"<w:body>{''.join(body)}</w:body>", "styles": "".join(styles)}
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, xml in parts.items():
            archive.writestr(f"word/{name}.xml", f"<w:{name} {SPACES}>{xml}</w:{name}>")
    return read(packed.getvalue())


def read(data):
    return Source(BY_SUFFIX[".docx"], SourceFile("post.docx", None, data))


def texts(source):
    return [block.text for block in source.document().blocks]


def test_tracked_changes_are_accepted_and_hidden_text_is_left_out():
    source = docx(
        paragraph("Kept ", "<w:del><w:r><w:delText>cut </w:delText></w:r></w:del>", f"<w:ins>{run('added ')}</w:ins>", run("hidden ", "<w:vanish/>"), run("shown", '<w:vanish w:val="0"/>')),
        paragraph(f"<w:moveFrom>{run('Moved')}</w:moveFrom>", "Stays"),
        paragraph(f"<w:moveTo>{run('Moved')}</w:moveTo>"),
    )  # fmt: skip
    assert texts(source) == ["Kept added shown", "Stays", "Moved"]


def test_a_drop_cap_is_a_part_of_its_word():
    capital = f'<w:p><w:pPr><w:framePr w:dropCap="drop"/><w:rPr/></w:pPr>{run("T")}</w:p>'
    assert texts(docx(capital, paragraph("he mill"))) == ["The mill"]


def test_a_comment_is_not_the_post_and_a_footnote_is():
    source = docx(
        paragraph("The text.", '<w:r><w:commentReference w:id="1"/></w:r><w:r><w:footnoteReference w:id="2"/></w:r>'),
        comments=f'<w:comment w:id="1" w:initials="AB">{paragraph("Is this true?")}</w:comment>',
        footnotes=f'<w:footnote w:id="2">{paragraph("The note.")}</w:footnote>',
    )
    assert texts(source) == ["The text.", "The note."]
    assert [each.text for each in source.document().comments] == ["Is this true?"]


def test_a_short_field_keeps_its_text_and_its_link_and_a_formula_its_place():
    link = f'<w:fldSimple w:instr="HYPERLINK &quot;https://example.org/&quot;">{run("the survey")}</w:fldSimple>'
    [block] = docx(paragraph("See ", link, " on ", "<m:oMath><m:r><m:t>x</m:t></m:r></m:oMath>", ".")).document().blocks
    assert (block.text, [each.kind for each in block.spans]) == (
        "See the survey on .",
        [SpanKind.LINK, SpanKind.FORMULA],
    )
    assert block.spans[0].target == "https://example.org/"


def test_code_is_told_by_its_style_or_its_font():
    prose = "A paragraph of ordinary words."
    source = docx(
        paragraph("a = 1", style="C"), paragraph(style="C"), paragraph("  b = 2", style="C"),
        paragraph(prose, style="P"),
        paragraph(run("c = 3", MONO)), paragraph(run("d = 4", MONO)),
    )  # fmt: skip
    blocks = source.document().blocks
    assert [(each.text, each.is_code) for each in blocks] == [
        ("a = 1\n\n  b = 2", True),
        (prose, False),
        ("c = 3\nd = 4", True),
    ]


@pytest.mark.parametrize(("typed", "is_code"), [(90, True), (91, False)])
def test_a_draft_that_is_typed_in_a_fixed_width_font_is_no_code(typed, is_code):
    source = docx(paragraph(run("a" * typed, MONO)), paragraph("b" * (100 - typed)))
    assert source.document().blocks[0].is_code == is_code


def test_the_title_and_each_blocks_place():
    row = f"<w:tr><w:tc>{paragraph('Cell')}</w:tc><w:tc>{paragraph('Cell')}</w:tc></w:tr>"
    source = docx(
        paragraph("The mill", style="T"), paragraph("One."), paragraph("Gears", style="H"),
        paragraph(), paragraph("Two."), f"<w:tbl>{row}</w:tbl>", paragraph("Three."),
    )  # fmt: skip
    assert source.title == "The mill"
    assert [str(each.location) for each in source.document().blocks] == [
        "paragraph 1", "heading “Gears”", *(f"under “Gears”, paragraph {number}" for number in (1, 2, 2, 3)),
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"", "is damaged"), (b"PK\x05\x06" + bytes(18), "is damaged"), (b"\xd0\xcf\x11\xe0", "has a password")],
)
def test_what_is_no_word_file_is_refused(data, cause):
    with pytest.raises(InputError, match=cause):
        read(data)


GOOGLE = (
    '<html><head><style type="text/css">.c1{font-family:"Courier New"}.c2{text-decoration:line-through}.c3{vertical-align:super}</style></head>'
    '<body class="c9 doc-content"><div><p><span>Confidential header</span></p></div><p class="c4 title"><span>The mill</span></p>'
    '<p><span>We followed </span><a href="https://www.google.com/url?q=https://example.org/survey?a%3D1&amp;sa=D&amp;usg=x">the county survey</a>'
    '<sup><a href="#cmnt1" id="cmnt_ref1">[a]</a></sup><span> with great care.</span><sup><a href="#ftnt1" id="ftnt_ref1">[1]</a></sup></p>'
    '<h2><span>Silt</span></h2><p><span>We moved </span><span class="c2">ten</span><span> forty m</span><span class="c3">3</span><span> of it.</span></p>'
    '<p><span class="c1">&#60419;drain(pond)</span></p><p><span class="c1">&nbsp; wait()</span></p><p><span>Then it was all done.</span></p>'
    '<hr><div><p><a href="#ftnt_ref1" id="ftnt1">[1]</a><span>&nbsp;It is kept in the library.</span></p></div>'
    '<div><p><a href="#cmnt_ref1" id="cmnt1">[a]</a><span>Ask the clerk whether this is true.</span></p><p><span>_Assigned to Ann_</span></p></div></body></html>'
)
PUBLISHED = (
    '<h1>The mill</h1><p>We followed <a href="https://example.org/survey?a=1">the county survey</a> with great care.</p>'
    "<h2>Silt</h2><p>We moved <s>ten</s> forty m<sup>3</sup> of it.</p><pre>drain(pond)\n  wait()</pre><p>Then it was all done.</p>"
    "<ol><li>It is kept in the library.</li></ol>"
)


@pytest.mark.parametrize(
    ("lost", "expected"),
    [
        ("nothing", []),
        (' href="https://example.org/survey?a=1"', [("missing_link", "paragraph 1")]),
        ("\n  wait()", [("missing_code", "under “Silt”, paragraph 2")]),
        ("It is kept in the library.", [("missing_text", "under “Footnotes”, paragraph 1")]),
    ],
)
def test_a_google_docs_export(lost, expected):
    findings = compared(GOOGLE, PUBLISHED.replace(lost, ""), suffix=".html").findings
    assert [(each.kind, str(each.where)) for each in findings if each.severity != "info"] == expected


def test_google_docs_classes_carry_the_formatting_that_changes_the_meaning():
    blocks = Source(BY_SUFFIX[".html"], SourceFile("post.html", None, GOOGLE.encode())).document().blocks
    assert [each.style for block in blocks for each in block.styled] == [Style.STRUCK, Style.SUPERSCRIPT]


def test_other_html_on_one_line_is_placed_by_its_headings_too():
    source = "<p>The first words stand here.</p><h2>Silt</h2><p>These five words get lost.</p><p>The last words stand here.</p>"
    [finding] = compared(source, source.replace("These five words get lost.", ""), suffix=".html").findings
    assert (finding.source_line, str(finding.where)) == (1, "under “Silt”, paragraph 1")
