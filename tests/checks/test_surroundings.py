"""What surrounds a post cannot make up for its losses, and does not raise an alarm either."""

import pytest

from tests.support.comparing import compared, found
from tests.support.posts import CUT_LINE, HEAD, POST, WHOLE, paragraphs, render

A, B, C, D = paragraphs(4, seed=4)
SOURCE = f"{A}\n\n{B}\n\n{C}\n\n{D}"
KEPT, LOST = render(f"{A}\n\n{B}"), render(f"{C}\n\n{D}")

LAYOUTS = [
    "<article>{post}</article><section id=comments><div>{quoted}</div></section>",
    "<article>{post}<div class=comments-area>{quoted}</div></article>",
    "<div>{post}<h2>3 Comments</h2>{quoted}</div>",
    "<article>{post}</article><div>{quoted}</div>",
    "<article>{post}</article><article><h2>Next</h2>{quoted}</article>",
    "<div class=a>{post}</div><div class=b><p>Ann wrote:</p><blockquote>{quoted}</blockquote></div>",
    "<div>{post}</div><div><div><b>Ann</b><div>{quoted}</div></div></div>",
    "<div><h1>Title</h1>{post}</div><div><p>Ann wrote:</p>{quoted}</div>",
    "<div class=entry>{post}</div><div class=talk><h3>What readers say</h3>{quoted}</div>",
    "<div class=entry>{post}</div><aside>{quoted}</aside>",
    "<div class=entry>{post}</div><div class=related-posts>{quoted}</div>",
    "<nav>{quoted}</nav><div>{post}</div>",
    "<div data-auditor=body>{post}</div>{quoted}",
]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_quotation_of_the_lost_text_does_not_make_up_for_it(layout):
    assert found(SOURCE, html=layout.format(post=KEPT, quoted=LOST)) == [("truncated", 5)]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_quotation_of_a_whole_post_is_no_duplicate(layout):
    assert found(SOURCE, html=layout.format(post=KEPT + LOST, quoted=KEPT + LOST)) == []


@pytest.mark.parametrize(
    "layout",
    [
        "<div class=part>{first}</div><div class=ad>Advertisement</div><div class=part>{rest}</div>",
        "<div class=intro>{first}</div><div class=ad>Advertisement</div><div class=more>{rest}</div>",
        "<header><h1>Title</h1>{first}<p>By Ann</p></header><div>{rest}</div>",
        "<header><h1>Title</h1>{first}</header><p>By Ann</p><div class=content>{first}{rest}</div>",
        "<div class='post has-comments'>{first}{rest}</div>",
        "<div>{first}<aside>{rest}</aside></div>",
        "<div class=comments><main>{first}{rest}</main></div>",
    ],
)
def test_a_body_in_several_containers_is_whole(layout):
    assert found(SOURCE, html=layout.format(first=KEPT, rest=LOST)) == []


def test_a_chapter_may_be_called_comments():
    assert (
        found(f"{A}\n\n## Comments\n\n{B}", f"<p>{A}</p><section id=comments><h2>Comments</h2><p>{B}</p></section>")
        == []
    )


def test_a_comments_code_is_not_counted():
    code = WHOLE[WHOLE.index("<pre>") : WHOLE.index("</pre>") + 6]
    comparison = compared(POST, html=f"<article>{WHOLE.replace(code, '')}</article><div><p>Mine:</p>{code}</div>")
    assert [finding.kind for finding in comparison.findings] == ["missing_code"]
    assert comparison.code_blocks.page == 0


def test_a_contents_list_does_not_make_up_for_a_heading():
    contents = "<ul><li><a href=#a>Opening the sluice</a><li><a href=#b>Dressing the stones</a></ul>"
    assert found(POST, contents + WHOLE) == []
    assert found(POST, contents + WHOLE.replace("<h2>Dressing the stones</h2>", "")) == [("missing_text", 16)]


def test_the_sources_own_contents_list_is_expected():
    source = f"- [First part](#first)\n- [Second part](#second)\n\n## First part\n\n{A}"
    assert found(source, render(source) + "<a id=first></a><a id=second></a>") == []


def test_boilerplate_counts_only_where_the_source_has_it_word_for_word():
    widget = "<div data-auditor=boilerplate><p>Thanks for reading! Subscribe to get more.</p></div>"
    assert found(f"{A}\n\nThanks for reading!", f"<p>{A}</p>{widget}") == [("truncated", 3)]
    assert found(f"{A}\n\nThanks for reading! Subscribe to get more.", f"<p>{A}</p>{widget}") == []


def test_words_of_the_lost_text_in_a_footer_do_not_split_the_truncation():
    assert found(POST, HEAD + "<p>Share</p><p>Subscribe to the newsletter of the parish</p>") == [
        ("truncated", CUT_LINE)
    ]


@pytest.mark.parametrize("heading", ["1. Next", "Chapter 1: Next", "Next <a href=#next>Permalink</a>"])
def test_numbered_chapters_in_sections_of_their_own_are_the_posts(heading):
    html = f"<div class=lead>{KEPT}</div><section><h2>{heading}</h2>{LOST}</section>"
    assert found(f"{A}\n\n{B}\n\n## Next\n\n{C}\n\n{D}", html=html) == []


@pytest.mark.parametrize(
    ("ending", "shown"),
    [("![](wheel.png)", "<img src=/9f2.webp>"), ("https://video.example/1", "<iframe src=/player></iframe>")],
)
def test_a_wordless_ending_in_a_container_of_its_own_is_the_posts(ending, shown):
    assert found(f"{A}\n\n{ending}", html=f"<div class=text><p>{A}</p></div><div class=media>{shown}</div>") == []


def test_footnotes_may_stand_outside_the_selected_body():
    html = f"<div data-auditor=body><p>{A}1</p></div><footer><p>A note of several words.</p></footer>"
    assert found(f"{A}[^1]\n\n[^1]: A note of several words.", html=html) == []
