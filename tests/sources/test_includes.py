"""An included file's text is compared, and only files of the user's own project are ever read."""

import os
from contextvars import copy_context

import pytest

from auditor import InputError
from auditor.inputs.own_files import CONFINED_TO
from auditor.model.publication import Publication
from auditor.sources.includes import MAX_INCLUDE_DEPTH, MAX_INCLUDES
from auditor.sources.source import read_source
from tests.support.comparing import found

FIRST, LAST = "The first paragraph is plain prose.", "The last paragraph is plain prose too."
NUMBERS = "one\ntwo\nthree\nfour\n"
PARTS = "zero\n// ANCHOR: a\n# --8<-- [start:a]\n// #region a\none\n// #endregion a\n# --8<-- [end:a]\n// ANCHOR_END: a\nzero\n"


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def words(path, source=None):
    document = read_source(Publication(id="post", url="", path=path, source=source)).document()
    return " ".join(block.text for block in document.blocks).split()


@pytest.mark.parametrize(
    ("directive", "expected"),
    [
        ('--8<-- "n.txt:2:3"', "two three"),
        ('--8<-- "n.txt:3"', "three four"),
        ("--8<-- 'n.txt::1'", "one"),
        ('--8<-- "n.txt:1:1,4:4"', "one four"),
        ('--8<-- "parts.txt:a"', "// #region a one // #endregion a"),
        ("--8<--\nn.txt:4\n; parts.txt\n\nn.txt::1\n--8<--", "four one"),
        ("{{#include n.txt:2}}", "two"),
        ("{{#include n.txt:3:}}", "three four"),
        ("{{#rustdoc_include n.txt::2}}", "one two"),
        ("{{#playground n.txt:2:3 editable}}", "two three"),
        ("{{#include parts.txt:a}}", "# --8<-- [start:a] // #region a one // #endregion a # --8<-- [end:a]"),
        ("<<< @/parts.txt#a{1 js} [Parts]", "one"),
        ("<!--@include: ./n.txt{3,}-->", "three four"),
        ("{% include_relative titled.md %}", "one"),
        (
            "{% raw %}\n{% include_relative n.txt %}\n{% endraw %}",
            "{% raw %} {% include_relative n.txt %} {% endraw %}",
        ),
        ("```\n<<< @/n.txt\n```", "<<< @/n.txt"),
    ],
)
def test_each_way_to_name_a_part_of_a_file(tmp_path, directive, expected):
    is_for_code = "parts.txt:a" in directive
    post = f"```\n{directive}\n```" if is_for_code else directive
    write(tmp_path, {"post.md": post, "n.txt": NUMBERS, "parts.txt": PARTS, "titled.md": "---\ntitle: No\n---\none"})
    assert " ".join(words(tmp_path / "post.md")) == expected


def test_findings_keep_the_lines_of_the_post(tmp_path):
    write(tmp_path, {"a.md": "The yard was shut.\n\n{{#include sub/b.md}}", "sub/b.md": "{{#include c.md}}"})
    write(tmp_path, {"sub/c.md": "\n\nThe saw was blunt.\n"})
    source = f"{FIRST}\n\n- {{{{#include a.md}}}}\n\nThe glue was wet.\n\n{LAST}"
    page = f"<p>{FIRST}</p><ul><li>The yard was shut.</ul><p>{LAST}</p>"
    assert found(source, page, folder=tmp_path) == [("missing_text", 3), ("missing_text", 5)]


def test_an_indented_include_is_indented_throughout(tmp_path):
    write(tmp_path, {"a.py": "if wet:\n    wait()\ngo()\n"})
    source = f'{FIRST}\n\n=== "One"\n\n    ```py\n    --8<-- "a.py"\n    ```\n\n{LAST}'
    assert found(source, f"<p>{FIRST}</p><pre>if wet:\n    wait()\ngo()</pre><p>{LAST}</p>", folder=tmp_path) == []


@pytest.mark.parametrize(
    "written", ['```py\n--8<-- "moved.py"\n```', "```rs\n{{#include moved.rs}}\n```", "<<< @/moved.js"]
)
@pytest.mark.parametrize("last", [LAST, ""])
def test_code_from_a_file_that_is_not_there_is_unchecked_but_may_not_be_empty(tmp_path, written, last):
    def kinds(shown):
        source, page = f"{FIRST}\n\n{written}\n\n{last}", f"<p>{FIRST}</p>{shown}<p>{last}</p>"
        return [kind for kind, _ in found(source, page, folder=tmp_path, severities=("error", "warning", "info"))]

    assert kinds("<pre>legs = 4</pre>") == ["not_checked"]
    assert kinds("<pre><code></code></pre>") == ["missing_code"]


@pytest.mark.parametrize("marker", [".git/HEAD", "book.toml"])
def test_nothing_outside_the_project_and_no_secret_is_read(tmp_path, marker):
    project = tmp_path / "project"
    write(tmp_path, {"secret.txt": "secret"})
    write(
        project,
        {marker: "", "own.txt": "own", ".git/config" if "git" in marker else ".ssh/key": "secret", ".env": "secret"},
    )
    (project / "src").mkdir()
    (project / "src/link.txt").symlink_to(tmp_path / "secret.txt")
    (project / "src/out").symlink_to(tmp_path)
    (project / "src/loop").symlink_to(project / "src/loop")
    os.mkfifo(project / "src/pipe")
    (project / "src/picture.png").write_bytes(b"\xff\0")
    names = ["../../secret.txt", tmp_path / "secret.txt", "link.txt", "out/secret.txt", "../.git/config", "../.ssh/key"]
    names += ["../.env", "loop", "pipe", "picture.png", "n" * 290, "../own.txt"]
    write(project, {"src/post.md": "\n\n".join(f"{{{{#include {name}}}}}" for name in names)})
    assert words(project / "src/post.md") == ["own"]


def test_a_post_in_a_hidden_folder_includes_its_neighbours(tmp_path):
    post = "{{#include part.md}} {{#include .env}} {{#include ../.auditor/notes}}"
    write(tmp_path, {".git/HEAD": "", ".blog/post.md": post, ".blog/part.md": "own"})
    write(tmp_path, {".blog/.env": "secret", ".auditor/notes": "secret"})
    assert words(tmp_path / ".blog/post.md") == ["own"]


def test_with_no_repository_the_project_is_the_calendars_folder(tmp_path):
    write(tmp_path, {"posts/post.md": "Text {{#include ../own.txt}}", "own.txt": "own"})
    assert words(tmp_path / "posts/post.md", "posts/post.md") == ["Text", "own"]
    assert words(tmp_path / "posts/post.md", "post.md") == ["Text"]


def test_a_home_folder_under_git_is_no_project(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    write(tmp_path, {".git/HEAD": "", "diary.txt": "secret", "blog/post.md": "Text {{#include ../diary.txt}}"})
    assert words(tmp_path / "blog/post.md") == ["Text"]


def test_a_confined_reader_stays_in_its_folder_inside_a_larger_project(tmp_path):
    write(tmp_path, {".git/HEAD": "", "own.txt": "own", "served/post.md": "Text {{#include ../own.txt}}"})
    confined = copy_context()
    confined.run(CONFINED_TO.set, tmp_path / "served")
    assert confined.run(words, tmp_path / "served/post.md") == ["Text"]
    assert words(tmp_path / "served/post.md") == ["Text", "own"]


def test_a_calendars_body_includes_nothing(tmp_path, monkeypatch):
    write(tmp_path, {"own.txt": "own"})
    monkeypatch.chdir(tmp_path)
    assert "own" not in read_source(Publication(id="post", url="", body="Text {{#include own.txt}}")).text


def test_a_cycle_ends(tmp_path):
    write(tmp_path, {"post.md": "one {{#include a.md}}", "a.md": "two {{#include post.md}} {{#include a.md}}"})
    assert words(tmp_path / "post.md") == ["one", "two"]


def test_the_depth_of_includes(tmp_path):
    write(tmp_path, {f"{n}.md": f"{n} {{{{#include {n + 1}.md}}}}" for n in range(MAX_INCLUDE_DEPTH + 2)})
    assert words(tmp_path / "0.md")[-1] == str(MAX_INCLUDE_DEPTH)


def test_the_number_and_the_size_of_includes(tmp_path):
    write(tmp_path, {"a.md": "a", "post.md": "{{#include a.md}} " * MAX_INCLUDES})
    assert len(words(tmp_path / "post.md")) == MAX_INCLUDES
    write(tmp_path, {"post.md": "{{#include a.md}} " * (MAX_INCLUDES + 1)})
    with pytest.raises(InputError, match=r"post.md:1: it has more than the limit of 2000 includes"):
        words(tmp_path / "post.md")
    write(tmp_path, {"a.md": "a" * 6_000_000, "post.md": "\n{{#include a.md}}" * 4})
    with pytest.raises(InputError, match="with its includes it is larger than the limit of 20 MB"):
        words(tmp_path / "post.md")


def test_mkdocs_looks_in_its_base_path(tmp_path):
    config = "markdown_extensions:\n  - pymdownx.snippets:\n      base_path:\n        - docs/parts\n"
    write(tmp_path, {"mkdocs.yml": config, "docs/parts/a.md": "own", "docs/guide/post.md": '--8<-- "a.md"'})
    assert words(tmp_path / "docs/guide/post.md") == ["own"]


def test_on_another_generators_site_a_directive_is_an_example(tmp_path):
    write(tmp_path, {"hugo.toml": "", "a.py": "own", "content/post.md": '```py\n--8<-- "a.py"\n```'})
    assert words(tmp_path / "content/post.md") == ["--8<--", '"a.py"']


@pytest.mark.parametrize(("shown", "kinds"), [("turn(wheel);\nstop(wheel);", []), ("turn(wheel);", ["missing_code"])])
def test_a_playgrounds_file_may_hide_lines(tmp_path, shown, kinds):
    write(tmp_path, {"mill.rs": "# let wheel = Wheel::new();\nturn(wheel);\nstop(wheel);\n"})
    source, page = f"{FIRST}\n\n{{{{#playground mill.rs}}}}\n\n{LAST}", f"<p>{FIRST}</p><pre>{shown}</pre><p>{LAST}</p>"
    assert [kind for kind, _ in found(source, page, folder=tmp_path)] == kinds
