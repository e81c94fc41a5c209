"""No text of an HTML or a text source escapes the comparison."""

import pytest

from tests.support.comparing import found

LOST, BODY = "The yard was shut for a week.", "<p>The legs came first, and the top came last.</p>"


@pytest.mark.parametrize("tag", ["section", "article", "main", "header", "figure", "details", "time", "my-card"])
@pytest.mark.parametrize(
    "head", ["", "<title>Mills</title>", "<!doctype html><head><meta charset=utf-8>", "<style>p{}</style>"]
)
def test_the_first_element_of_a_source_with_no_body_is_compared(head, tag):
    source = f"{head}\n<{tag}>{LOST}</{tag}>\n{BODY}"
    assert found(source, f"<p>{LOST}</p>{BODY}", suffix=".html") == []
    assert found(source, BODY, suffix=".html") == [("missing_text", 2)]


@pytest.mark.parametrize(
    "source",
    [
        f"<body>{BODY}</body></html>\n<p>{LOST}</p>{BODY}",
        f"{BODY}<!-- never closed\n<p>{LOST}</p>{BODY}",
        f'{BODY}<script src="/a.js" />\n<p>{LOST}</p><script></script>{BODY}',
        f"{BODY}<table>\n<p>{LOST}</p></table>{BODY}",
    ],
)
def test_text_after_broken_markup_is_compared(source):
    assert "missing_text" in [kind for kind, _ in found(source, BODY * 2, suffix=".html")]


def test_lines_are_counted_through_code_and_bare_text():
    source = f"---\nlayout: post\n---\nThe saw was blunt.\n<pre>\nlegs = 4\nrails = 2\n</pre>{BODY}"
    assert found(source, f"<pre>legs = 4</pre>{BODY}", suffix=".html") == [("missing_text", 4), ("missing_code", 7)]


def test_an_unclosed_link_ends_with_its_paragraph():
    source = f'<p>See <a href="https://example.org/plan">the plan</p>{BODY}'
    assert found(source, f'<p>See <a href="https://example.org/plan">the plan</a></p>{BODY}', suffix=".html") == []


def around(text):
    return f"We looked closely at the {text} before going home again that night."


@pytest.mark.parametrize("suffix", [".txt", ".html", ".md"])
def test_words_in_brackets_after_a_name_are_no_citation(suffix):
    source = around("[@ann please never open the sluice]")
    assert found(source, f"<p>{source}</p>", suffix=suffix) == []
    assert found(source, f"<p>{around('')}</p>", suffix=suffix) == [("missing_text", 1)]


@pytest.mark.parametrize(
    ("written", "suffixes"),
    [
        ("{: never open the sluice}", [".txt", ".html"]),
        ("^[never open the sluice]", [".txt", ".html"]),
        ("![never open the sluice] (at night)", [".txt", ".html"]),
        ("{% never open the sluice %}", [".txt"]),
        ("$never + open + it$", [".txt"]),
    ],
)
def test_a_format_has_only_its_own_excuses(written, suffixes):
    for suffix in suffixes:
        assert found(around(written), f"<p>{around('')}</p>", suffix=suffix) == [("missing_text", 1)]
