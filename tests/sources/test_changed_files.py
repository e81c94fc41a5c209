"""`--changed-since` selects a post whose included file or picture has changed."""

import subprocess

import pytest

from auditor.calendar.changes import changed_since
from auditor.calendar.loader import load_calendar

FILES = {
    "posts/one/index.md": "![](cover.png) {{#include ../../parts/outer.md}}",
    "posts/one/cover.png": "",
    "posts/two/index.md": "![](cover.png) ![](/pictures/old%20mill.png) [One](../one/index.md)",
    "posts/two/cover.png": "",
    "parts/outer.md": "{{#include inner.txt}} ![](/pictures/gear.png)",
    "parts/inner.txt": "The yard was shut.",
    "static/pictures/gear.png": "",
    "static/pictures/old mill.png": "",
    "notes.txt": "",
    "calendar.yaml": "posts:\n"
    + "".join(f"- {{id: {n}, source: posts/{n}/index.md, url: 'https://example.org/{n}'}}\n" for n in ("one", "two")),
}


@pytest.mark.parametrize("is_deleted", [False, True])
@pytest.mark.parametrize(
    ("changed", "selected"),
    [
        ("parts/outer.md", ["one"]),
        ("parts/inner.txt", ["one"]),
        ("static/pictures/gear.png", ["one"]),
        ("static/pictures/old mill.png", ["two"]),
        ("posts/two/cover.png", ["two"]),
        ("notes.txt", []),
    ],
)
def test_a_changed_file_selects_the_posts_that_use_it(tmp_path, changed, selected, is_deleted):
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    for command in ("init -q", "add .", "-c user.name=Test -c user.email=test@example.org commit -qm Posts"):
        subprocess.run(["git", *command.split()], cwd=tmp_path, check=True)
    if is_deleted:
        (tmp_path / changed).unlink()
    else:
        (tmp_path / changed).write_text("Changed")
    calendar = changed_since(load_calendar(tmp_path / "calendar.yaml"), "HEAD")
    assert [each.id for each in calendar.publications] == selected
