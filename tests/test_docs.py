"""The manual describes today's product."""

import re
import shlex

import pytest
import typer.main

from auditor.calendar.loader import load_calendar
from auditor.cli.main import app
from auditor.markers import Platform, load_platforms
from auditor.model.snapshot import Reason, Sign
from scripts.reference import generated
from tests.support.command import ROOT
from tests.support.posts import HEAD, POST, page

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(name, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / name).read_text(), re.DOTALL)


def test_the_generated_pages_are_current():
    assert {path: path.read_text() for path in generated()} == generated(), "run scripts/reference.py"


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("verdicts.md", Reason),
        ("platforms.md", [*load_platforms().by_name, *Sign, *Platform.model_fields.keys() - {"name"}]),
    ],
)
def test_every_name_is_explained(name, words):
    assert [word for word in words if f"`{word}`" not in (ROOT / "docs" / name).read_text()] == []


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere_and_commands_have_their_flags(path):
    links = re.findall(r"\]\((?!http)([^)#]+)", re.sub(r"`[^`]*`", "", path.read_text()))
    assert [link for link in links if not (path.parent / link).exists()] == []
    commands = typer.main.get_command(app).commands
    for line in re.findall(r"^auditor (.*)", "".join(blocks(path, "sh")), re.MULTILINE):
        name, *words = shlex.split(line.partition(" -- ")[0], comments=True)
        assert {word for word in words if word.startswith("--")} <= {
            flag for each in commands[name].params for flag in each.opts
        }


def test_the_example_calendar_and_platform_load(folder):
    (folder / "platforms").mkdir()
    (folder / "platforms" / "gazette.yaml").write_text(blocks("docs/platforms.md", "yaml")[0])
    (folder / "calendar.yaml").write_text(blocks("docs/calendar.md", "yaml")[0])
    calendar = load_calendar(folder / "calendar.yaml")
    assert (len(calendar.publications), calendar.platforms.by_name["gazette"].body) == (3, (".story-text",))


def test_the_readmes_calendar_loads(folder):
    (folder / "posts").mkdir()
    (folder / "posts" / "tides.md").write_text(POST)
    (folder / "calendar.yaml").write_text(blocks("README.md", "yaml")[0])
    calendar = load_calendar(folder / "calendar.yaml")
    assert ([each.access for each in calendar.publications], len(calendar.sites)) == (["restricted"], 2)


def test_the_python_example_runs(site, folder, capsys):
    (folder / "post.md").write_text(POST)
    [example] = blocks("docs/scripts-and-agents.md", "python")
    exec(example.replace("https://example.org/post", site.serve("/post", page(HEAD))))
    assert capsys.readouterr().out.startswith("incomplete\n14 truncated")
