"""What opens a source is front matter only if it is no part of the post."""

import pytest

from auditor.inputs.front_matter import MAX_HEADER_CHARACTERS, split_front_matter
from tests.support.comparing import found

BODY = "The legs came first, and the top came last."


@pytest.mark.parametrize(
    "opening",
    [
        "Note: this one opens with a rule.\n\nThe yard was shut that week.",
        "Note: this one opens with a rule.\nThe yard was shut that week.",
        "Note: this one opens with a rule.",
        "\nWarning: wet glue.\n\n- The yard was shut\n- for a week\n",
        "\nNote: the yard was shut\n\nUpdate: it opened again on Monday\n",
        "note: shut\n\nThe yard was shut that week.",
        "Summary: the yard was shut.\n\nIt opened again on Monday.",
        "Примечание: двор был закрыт всю неделю.",
        "\n# The yard was shut\n",
    ],
)
@pytest.mark.parametrize("suffix", [".md", ".txt"])
def test_prose_after_an_opening_rule_is_compared(opening, suffix):
    source = f"---\n{opening}\n---\n\n{BODY}"
    assert split_front_matter(source) == ({}, source)
    assert {kind for kind, _ in found(source, f"<p>{BODY}</p>", suffix=suffix)} == {"missing_text"}


@pytest.mark.parametrize(
    ("header", "fields"),
    [
        ("---\n---", {}),
        ("---\n# Jekyll reads a file only if it has a header.\n---", {}),
        ("---\nsidebar_position: 3\n---", {"sidebar_position": "3"}),
        ("---\nTitle: Notes from the workshop.\n---", {"title": "Notes from the workshop."}),
        ("---\ntitle: Mills\nabout: a line that\nwraps\n---", {"title": "Mills", "about": "a line that"}),
        ('---\ntitle: Mills\nabout: "one\n\nand two"\n---', {"title": "Mills", "about": '"one'}),
        (
            "Title: Mills\nDate: 2026-03-04\nTags: oak,\n    ash",
            {"title": "Mills", "date": "2026-03-04", "tags": "oak, ash"},
        ),
        (
            "Author: Ann\nBase Header Level: 2\ntitle: Mills",
            {"author": "Ann", "base header level": "2", "title": "Mills"},
        ),
        (
            '+++\ntitle = """Caf\\u00e9\nmills"""\ndate = 2026-03-04\ndraft = true\n[extra]\ntitle = "No"\n+++',
            {"title": "Café mills", "date": "2026-03-04", "draft": "true"},
        ),
        ("title: Mills\n\ndate: 2026-03-04\n\ntags:\n\n------", {"title": "Mills", "date": "2026-03-04"}),
        ("+++\ntitle = 'Mills'\ndate = soon\n+++", {"title": "Mills", "date": "soon"}),
    ],
)
def test_a_header_gives_its_fields_and_is_not_compared(header, fields):
    assert split_front_matter(f"{header}\n\n{BODY}") == (fields, "\n" * (header.count("\n") + 2) + BODY)


def test_prose_between_a_bare_header_and_a_rule_is_compared():
    source = f"title: Mills\n\nnote: the yard was shut that week\n\n---\n\n{BODY}"
    assert ("missing_text", 3) in found(source, f"<p>{BODY}</p>")


def test_a_header_that_was_never_closed_ends_before_the_prose():
    fields, body = split_front_matter(f"---\ntitle: Mills\n\n{BODY}\n\n---\n\nMore.")
    assert (fields, body) == ({"title": "Mills"}, f"\n\n\n{BODY}\n\n---\n\nMore.")


@pytest.mark.parametrize(
    "opening", ["Note: mind the gear", "Date: Monday\nPlace: the yard", "Title: Mills\nand more prose"]
)
def test_lines_with_colons_are_no_bare_header(opening):
    assert split_front_matter(f"{opening}\n\n{BODY}").fields == {}


def test_the_size_of_a_header():
    def header(size):
        return "---\ntitle: " + "m" * (size - len("---\ntitle: \n---\n")) + "\n---\n"

    assert "title" in split_front_matter(header(MAX_HEADER_CHARACTERS) + BODY).fields
    assert split_front_matter(header(MAX_HEADER_CHARACTERS + 2) + BODY).fields == {}


def test_a_toml_key_of_very_many_parts_is_read_as_a_line():
    assert split_front_matter(f"+++\ntitle = 'Mills'\n{'a.' * 40_000}a = 1\n+++\n{BODY}").fields == {"title": "Mills"}


@pytest.mark.parametrize(
    ("lines", "kinds"),
    [
        ("Status: Published\nTags: oak, ash", []),
        ("Warning: wet glue on the bench", ["missing_text"]),
        ("Status: we gave up on the bench in the end.", ["missing_text"]),
    ],
)
def test_only_properties_may_be_missing_under_the_title(lines, kinds):
    assert [kind for kind, _ in found(f"# Mills\n\n{lines}\n\n{BODY}", f"<h1>Mills</h1><p>{BODY}</p>")] == kinds


@pytest.mark.parametrize(
    ("header", "rest", "is_header"),
    [
        ("Title: Mills\n", "<!-- A licence -->\n\nThe wheel turns.", True),
        ("Title: Mills\n", "## Wheels\n", True),
        ("Title: Mills\nDate: 2024-05-01\n", "The wheel turns.", True),
        ("Title: Mills\n", "is what the cover says.", False),
    ],
)
def test_a_bare_header_ends_at_the_first_line_that_is_no_field(header, rest, is_header):
    fields, body = split_front_matter(header + rest)
    assert (fields.get("title"), body.lstrip()) == (("Mills", rest) if is_header else (None, header + rest))
