import codecs

import pytest

from auditor import InputError
from auditor.model.publication import Publication
from auditor.sources.source import read_source

CLEAN = "---\ntitle: Mills\ntags: [a]\n---\n\nThe only paragraph.\n"


def read(tmp_path, content, name="post.md"):
    path = tmp_path / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    source = read_source(Publication(id="post", url="", path=path))
    return source.title, [(block.text, block.line_at(0)) for block in source.document().blocks]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        codecs.BOM_UTF8 + CLEAN.encode(),
        CLEAN.replace("\n", "\r\n"),
        "\n" + CLEAN.replace("---\n\n", "---\n"),
        CLEAN.replace("title: Mills", 'Title: "Mills" # ours'),
        CLEAN.replace("tags: [a]", "about: Not: valid: [YAML"),
        CLEAN.replace("title: Mills\ntags: [a]", "title: >-\n  Mills"),
        CLEAN.replace("---", "+++").replace("title: Mills", "title = 'Mills'").replace("tags: [a]", "[extra]"),
        "title: Mills\ndate: 2026-01-01\ntags:\n---\n\nThe only paragraph.",
        '{\n  "title": "Mills",\n  "draft": false\n}\n\nThe only paragraph.',
    ],
)
@pytest.mark.parametrize("name", ["post.md", "Été 1.MD", "post.txt"])
def test_front_matter_gives_the_title_and_keeps_the_lines(tmp_path, content, name):
    assert read(tmp_path, content, name) == ("Mills", [("The only paragraph.", 6)])


def test_prose_between_two_rules_is_not_front_matter(tmp_path):
    assert read(tmp_path, "---\n\nOnce upon a time.\n\n---\n") == (None, [("Once upon a time.", 3)])


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        ("One\nCafé".encode("cp1252"), "a.md", "a.md:2: the text is not UTF-8"),
        (b"x" * 20_000_001, "a.md", "limit of 20 MB"),
        ("---\ntitle: Only\n---\n", "a.md", "holds no text"),
        (">" * 5000 + " deep", "a.md", "levels deep"),
        ("<div>" * 5000 + "deep", "a.html", "levels deep"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_source_that_cannot_be_compared_is_refused(tmp_path, content, name, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, content, name)
