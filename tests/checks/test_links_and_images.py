import pytest

from tests.support.comparing import compared, found
from tests.support.posts import POST, WHOLE, paragraphs, render

LINKED = "Read [the guide](https://example.org/guide?page=2) before you start."


@pytest.mark.parametrize(
    ("shown", "expected"),
    [
        ('<a href="https://example.org/guide?page=2&utm_source=x&ref=blog.example">the guide</a>', []),
        ('<a href="https://medium.com/r/?url=https%3A%2F%2Fexample.org%2Fguide%3Fpage%3D2">the guide</a>', []),
        ('<a href="/guide/?page=2">the guide</a>', []),
        ("the guide (https://example.org/guide?page=2)", []),
        ('<a href="https://example.org/guide?page=3">the guide</a>', [("link_changed", 1)]),
        ("the guide", [("missing_link", 1)]),
        ('<a href="">the guide</a>', [("missing_link", 1)]),
        ('<a href="#">the guide</a>', [("missing_link", 1)]),
        ("<a>the guide</a>", [("missing_link", 1)]),
    ],
)
def test_a_link_must_still_be_one(shown, expected):
    assert found(LINKED, f"<p>Read {shown} before you start.</p>") == expected


def test_another_occurrence_does_not_make_up_for_a_link():
    first = "See [the guide](https://example.org/guide?page=2) for the details of it."
    assert found(f"{first}\n\n{LINKED}", render(first) + "<p>Read the guide before you start.</p>") == [
        ("missing_link", 3)
    ]


@pytest.mark.parametrize(
    ("shown", "expected"),
    [
        ("<p>https://example.org/mill/issues/12</p>", []),
        ('<p><a href="https://example.org/mill/issues/12">#12</a></p>', []),
        (
            '<aside><h4><a href="https://example.org/mill/issues/12">The wheel sticks</a></h4><p>It does.</p></aside>',
            [],
        ),
        ('<iframe src="https://player.example/12"></iframe>', []),
        ("", [("missing_link", 3)]),
    ],
)
def test_a_bare_address_may_be_unfurled_but_not_dropped(shown, expected):
    source = "The report is here:\n\nhttps://example.org/mill/issues/12\n\nIt was closed in May."
    assert found(source, f"<p>The report is here:</p>{shown}<p>It was closed in May.</p>") == expected


@pytest.mark.parametrize(
    ("shown", "expected"),
    [
        ('<img src="https://proxy.example/w_800/https%3A%2F%2Fexample.org%2Fwheel.png">', [("missing_alt", 3)]),
        ('<figure><img src="/1*Zx9.webp"><figcaption>Ours</figcaption></figure>', [("missing_alt", 3)]),
        ('<img src="/uploads/9f2.png" alt="The wheel">', []),
        ("", [("missing_image", 3)]),
        ('<img src="/u/7.png" class="avatar">', [("missing_image", 3)]),
        ('<img src="/promo.png" alt="Half price today">', [("missing_image", 3)]),
    ],
)
def test_an_image_needs_a_counterpart_at_its_place(shown, expected):
    source = "Here is how it looked.\n\n![The wheel](https://example.org/wheel.png)\n\nIt looks better now."
    elsewhere = '<img src="/hero.jpg">'
    assert (
        found(source, f"{elsewhere}<p>Here is how it looked.</p>{shown}<p>It looks better now.</p>{elsewhere}")
        == expected
    )


def test_of_two_images_in_a_row_the_lost_one_is_named():
    assert found("Look.\n\n![](a.png)\n\n![](b.png)\n\nDone.", "<p>Look.<img src=/x/b.png><p>Done.") == [
        ("missing_image", 3)
    ]


def test_a_body_pasted_twice_is_duplicated():
    assert found(POST, WHOLE + WHOLE) == [("duplicated", 1)]
    short = "A short note of ten words, no more than that."
    assert found(short, render(short) * 2) == [("duplicated", 1)]


@pytest.mark.parametrize(
    ("wrapper", "expected"),
    [("<p>{}</p>", [("duplicated", 3)]), ("<blockquote>{}</blockquote>", []), ("<div class=pullquote>{}</div>", [])],
)
def test_a_long_passage_may_be_repeated_only_as_a_quotation(wrapper, expected):
    a, b, c = paragraphs(3, seed=3, words=40)
    assert found(f"{a}\n\n{b}\n\n{c}", render(f"{a}\n\n{b}\n\n{c}") + wrapper.format(b)) == expected


@pytest.mark.parametrize(
    "raw",
    [
        "This is **very bold** indeed.",
        "## A heading here",
        "Go to [the mill](https://example.org/) now.",
        "It was ~~not~~ so.",
    ],
)
def test_markdown_shown_raw_is_an_error(raw):
    assert found(raw, f"<p>{raw}</p>") == [("raw_markup", 1)]


def test_markdown_that_the_source_shows_too_is_not_raw():
    source = r"Type \*\*this\*\* or `[a](https://b.example)` to format."
    assert found(source, render(source)) == []


def test_a_platform_without_markdown_is_expected_to_show_it():
    source = "This is **bold** and [a link](https://example.org/x).\n\n  code line\n    indented"
    shown = "This is *bold* and [a link](<a href=https://example.org/x>https://example.org/x</a>).<p><pre>  code line\n    indented</pre>"
    assert found(source, shown, markdown=False) == []


def test_a_pictures_bare_address_may_become_the_picture():
    source = "Here it is:\n\nhttps://example.org/wheel.png\n\nIt was taken in May."
    assert found(source, "<p>Here it is:</p><img src=/uploads/9f2.webp><p>It was taken in May.</p>") == []


def test_a_further_raw_mark_is_a_new_finding():
    source = "This is **one** of them.\n\nAnd this is **another** one."
    once, twice = (
        compared(source, f"<p>This is **one** of them.<p>And this is {word} one.")
        for word in ("another", "**another**")
    )
    assert once.findings[0].id != twice.findings[0].id


def test_a_picture_for_the_dark_scheme_may_be_hidden_only_beside_its_light_twin():
    source = "The mill has a sign.\n\n![Sign](day.png#only-light)\n![Sign](night.png#only-dark)\n\nIt is old."
    shown = "<p>The mill has a sign.</p>{}<p>It is old.</p>"
    assert found(source, shown.format("<p><img alt=Sign src='day.png#only-light'></p>")) == []
    assert [kind for kind, _ in found(source, shown.format(""))] == ["missing_image"] * 2


@pytest.mark.parametrize(("target", "kinds"), [("#tides", []), ("https://example.org/tides", ["missing_link"])])
def test_a_theme_may_hide_the_sign_that_links_a_heading_to_itself(target, kinds):
    source = f'{POST}\n\n<h2 id="tides">On the tides <a href="{target}">¶</a></h2>\n\nThey turn twice a day.'
    page = f'{WHOLE}<h2 id="tides">On the tides</h2><p>They turn twice a day.</p>'
    assert [kind for kind, _ in found(source, page)] == kinds
