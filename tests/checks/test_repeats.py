"""Lists of contents and like tables repeat a post's words, and are neither a second copy nor a stand-in."""

import pytest

from tests.support.comparing import compared, found
from tests.support.posts import paragraphs, render

HEADINGS = [each.rstrip(".") for each in paragraphs(8, seed=7, words=6)]
CHAPTERS = [f"## {heading}\n\n{text}" for heading, text in zip(HEADINGS, paragraphs(8, seed=8), strict=True)]
POST = "\n\n".join(CHAPTERS)
CONTENTS = "".join(f"- [{heading}](#c{n})\n" for n, heading in enumerate(HEADINGS))
SECTIONS = "".join(f"<section id=c{n}>{render(chapter)}</section>" for n, chapter in enumerate(CHAPTERS))


@pytest.mark.parametrize("entry", ["<a href=/post/#c>{}</a>", "1.2 <a href=#c>{}</a>", "{}"])
def test_a_themes_list_of_contents_is_no_duplicate(entry):
    contents = "".join(f"<li>{entry.format(heading)}</li>" for heading in HEADINGS)
    assert found(POST, f"<ul>{contents}</ul>{render(POST)}") == []


def test_a_contents_list_with_whole_addresses_does_not_make_up_for_a_heading():
    shown = render(POST).replace(f"<h2>{HEADINGS[0]}</h2>", f"<ul><li><a href=/post/#c>{HEADINGS[0]}</a></ul>")
    assert found(POST, shown) == [("missing_text", 1)]


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("{}", "<div>{}</div>"),
        ("<div id=toc>\n\n{}\n</div>", "<div id=toc>{}</div>"),
        ("<nav>\n\n{}\n</nav>", "<nav>{}</nav>"),
    ],
)
def test_an_authors_list_of_contents_is_expected_and_found(written, shown):
    source = f"{written.format(CONTENTS)}\n\n{POST}"
    assert found(source, shown.format(render(CONTENTS)) + SECTIONS) == []
    assert [kind for kind, _ in found(source, SECTIONS)] == ["missing_text"] * len(HEADINGS)


def test_text_that_a_shortcode_shows_is_no_copy_of_the_like_text_beside_it():
    [text] = paragraphs(1, seed=9, words=40)
    source = f'Start here.\n\n{text}\n\n{{{{< card text="{text}" >}}}}\n\nThe end.'
    assert found(source, render(f"Start here.\n\n{text}\n\n{text}\n\nThe end.")) == []
    assert found(source, render(f"Start here.\n\n{text}\n\n{text}\n\n{text}\n\nThe end.")) == [("duplicated", 3)]


def test_like_tables_in_another_order_are_no_duplicate():
    rows = "".join(f"| {text} | yes |\n" for text in paragraphs(10, seed=3, words=4))
    tables = [f"| {name} | Kept |\n|---|---|\n{rows}" for name in ("Spring", "Summer")]
    one, other = paragraphs(2, seed=5, words=60)
    source, shown = f"{tables[0]}\n{one}\n\n{other}\n\n{tables[1]}", f"{tables[0]}\n{tables[1]}\n{one}\n\n{other}"
    assert "duplicated" not in dict(found(source, render(shown)))


def test_a_listing_that_holds_the_prose_is_no_copy_of_it():
    [text] = paragraphs(1, seed=9, words=40)
    assert "duplicated" not in dict(found(f"{POST}\n\n{text}", render(f"{POST}\n\n{text}\n\n```\n{text}\n```")))


def test_a_duplicates_id_is_made_from_its_first_forty_words():
    def id_of(count, ending):
        text = " ".join([*(f"w{chr(97 + n // 26)}{chr(97 + n % 26)}" for n in range(count)), ending])
        return compared(text, render(f"{text}\n\n{text}")).findings[0].id

    assert id_of(40, "one") == id_of(40, "two")
    assert id_of(39, "one") != id_of(39, "two")
