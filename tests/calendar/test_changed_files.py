"""`--changed-since` selects a post whose included file or picture has changed, or whose link has lost its target."""

import re
import subprocess

import pytest

from auditor.calendar.changes import changed_since, other_changes
from auditor.calendar.loader import load_calendar
from auditor.calendar.opening import open_posts

FILES = {
    "posts/one/index.md": "![](cover.png) {{#include ../../parts/outer.md}}\n\n## Gears\n\nOf oak.",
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


@pytest.fixture
def project(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    for command in ("init -q", "add .", "-c user.name=Test -c user.email=test@example.org commit -qm Posts"):
        subprocess.run(["git", *command.split()], cwd=tmp_path, check=True)
    return tmp_path


def selected_in(project):
    return [each.id for each in changed_since(load_calendar(project / "calendar.yaml"), "HEAD").publications]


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
def test_a_changed_file_selects_the_posts_that_use_it(project, changed, selected, is_deleted):
    if is_deleted:
        (project / changed).unlink()
    else:
        (project / changed).write_text("Changed")
    assert selected_in(project) == selected


@pytest.mark.parametrize(("edit", "selected"), [(("Gears", "Cogs"), ["one", "two"]), (("oak", "elm"), ["one"])])
def test_a_renamed_heading_selects_the_posts_that_link_to_its_page(project, edit, selected):
    (project / "posts/one/index.md").write_text(FILES["posts/one/index.md"].replace(*edit))
    assert selected_in(project) == selected


def test_a_deleted_post_selects_the_posts_that_link_to_it(project):
    (project / "posts/one/index.md").unlink()
    (project / "calendar.yaml").write_text(re.sub(r"- \{id: one.*\n", "", FILES["calendar.yaml"]))
    assert selected_in(project) == ["two"]


def test_a_source_that_gives_its_own_address_is_selected_only_once_it_changes(project):
    (project / "calendar.yaml").write_text("sources: posts\n" + FILES["calendar.yaml"])
    header = "---\nauditor:\n  url: https://example.org/three\n---\n"
    (project / "posts/three.md").write_text(f"{header}Text.")
    for command in ("add .", "-c user.name=Test -c user.email=test@example.org commit -qm Three"):
        subprocess.run(["git", *command.split()], cwd=project, check=True)
    assert not changed_since(open_posts(project / "calendar.yaml"), "HEAD").publications
    (project / "posts/three.md").write_text(f"{header}Other text.")
    assert [each.id for each in changed_since(open_posts(project / "calendar.yaml"), "HEAD").publications] == ["three"]


def test_the_changed_files_that_are_no_posts_are_named_with_the_configuration_first(project):
    for name in ("posts/one/index.md", "a-note.txt", "mkdocs.yml"):
        (project / name).write_text("Changed.")
    assert other_changes(load_calendar(project / "calendar.yaml"), "HEAD") == ["mkdocs.yml", "a-note.txt"]
