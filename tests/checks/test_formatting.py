"""The parser keeps the formatting that carries meaning."""

from auditor.markup.parser import parse_html
from auditor.model.document import BULLET, Comment, Style, StyledText
from auditor.model.publication import Publication
from auditor.sources.source import read_source


def source(text):
    return read_source(Publication(id="post", url="", body=text)).document()


def test_struck_and_raised_text_keeps_its_place():
    (block,) = source("Pay ~~ten *whole*~~ 10<sup>2</sup>").blocks
    assert block.styled == (StyledText(Style.STRUCK, 4, 13), StyledText(Style.SUPERSCRIPT, 16, 17))
    assert not block.spans


def test_a_checkbox_belongs_to_the_text_of_its_own_item():
    html = (
        "<div><input type=checkbox></div><ul><li><input type=checkbox><li>a<li><input type=checkbox checked><p>b</ul>"
    )
    assert [block.styled for block in parse_html(html).blocks] == [(), (StyledText(Style.TICKED, 0, 0),)]


def test_items_have_the_marker_that_a_browser_draws():
    html = "<ol start=3><li>a<ul><li>b</ul><li>c<li value=9>d<li>e<li data-custom-marker>f</ol><ol reversed><li>g</ol>"
    assert [block.path[-1].marker for block in parse_html(html).blocks] == ["3", BULLET, "4", "9", "10", "", ""]
    assert [block.path[-1].marker for block in source("4. a\n4. b").blocks] == ["4", "5"]


def test_a_sources_comments_are_kept_with_their_place():
    assert source("One\n\n<!-- note -->\n\nTwo <!-- more -->").comments == (
        Comment("note", 3, 1),
        Comment("more", 5, 1, len("Two ")),
    )
    assert not parse_html("<p>A page<!-- note -->").comments
