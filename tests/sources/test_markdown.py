"""Markdown whose meaning depends on what stands around it. Each dialect's rules are tested in test_rules.py."""

import pytest

from tests.support.comparing import found

FIRST, LAST = "The first paragraph is plain prose.", "The last paragraph is plain prose too."
PROSE = "<p>Mind the gear.</p>"
BLOCKS = {
    "comment": ("<!-- licence text goes here -->", ""),
    "data_image": ("![](data:image/svg+xml;base64,PHN2Zz4=)", '<img src="data:image/svg+xml;base64,PHN2Zz4=">'),
    "indented_html": (f"<div>\n\n    {PROSE}\n\n</div>", f"<div>{PROSE}</div>"),
    "uncited_note": ("[^spare]: Nothing refers to this.", ""),
}


@pytest.mark.parametrize(("written", "shown"), BLOCKS.values(), ids=BLOCKS)
def test_markdown_that_is_not_shown_as_text(written, shown):
    source = f"{FIRST}\n\n{written}\n\n{LAST}"
    assert found(source, f"<p>{FIRST}</p>{shown}<p>{LAST}</p>") == []
    assert found(source, f"<p>{FIRST}</p>{shown}") == [("truncated", source.count("\n") + 1)]


def test_a_post_that_ends_in_embeds_is_whole_and_says_what_was_not_checked():
    source = f"{FIRST}\n\n{{% card abc %}}\n\n<script src='/chart.js'></script>"
    assert found(source, f"<p>{FIRST}</p>", severities=["error", "warning", "info"]) == [
        ("not_checked", 3),
        ("not_checked", 5),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "It cost $5 for the oak and $9 more.",
        "Set $HOME to the new folder and$PATH too.",
        "花了$5买了很多很多木头和$钉子",
    ],
)
def test_prices_and_variables_are_not_maths(text):
    lost = text[: text.index("$") + 2] + text[text.rindex("$") :]
    assert found(f"{text}\n\n{LAST}", f"<p>{lost}<p>{LAST}") == [("missing_text", 1)]


def test_dialect_inside_code_is_code():
    source = 'Write `{% tag one %}` in the way that follows:\n\n    {{< figure src="a.png" >}}\n    :::tip'
    assert found(source, "<p>Write <code></code> in the way that follows:<pre>:::tip</pre>") == [
        ("code_altered", 1),
        ("missing_code", 3),
    ]


NOTED = f"First[^b] and second[^a] things.\n\n[^a]: The later note, of some length.\n[^b]: Short.\n\n{LAST}"
NOTES = "<footer><ol><li>Short. <a href=#1>↩</a><li>The later note, of some length. <a href=#2>↩</a></ol></footer>"
MARKED = f"<div><p>First<sup>1</sup> and second<sup>2</sup> things.<p>{LAST}</div>"


def test_footnotes_may_move_and_be_reordered_but_not_be_lost():
    assert found(NOTED, MARKED + NOTES) == []
    assert found(NOTED, MARKED + NOTES.replace("The later note, of some length.", "")) == [("missing_text", 3)]


def test_footnotes_left_literal_are_raw_only_where_the_platform_knows_them():
    literal = "".join(f"<p>{block}</p>" for block in NOTED.split("\n\n"))
    assert found(NOTED, literal) == [("raw_markup", 1)]
    assert found(NOTED, literal, unrendered=["footnote"]) == []


def test_a_bar_in_code_stays_in_its_cell_if_the_row_would_have_too_many():
    source = "| Type | Notes |\n|---|---|\n| `oak | elm` | The wood of the wheel |"
    table = "<table><tr><th>Type<th>Notes<tr><td>{}<td>{}</table>"
    assert found(source, table.format("<code>oak | elm</code>", "The wood of the wheel")) == []
    assert ("code_altered", 3) in found(source, table.format("`oak", "elm`"))
