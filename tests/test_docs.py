"""The manual describes today's product."""

import re
import shlex
import subprocess

import pytest
import typer.main

from auditor.calendar.loader import load_calendar
from auditor.cli.main import app
from auditor.fetch.pacing import PAUSES
from auditor.model.results import Verdict
from auditor.model.snapshot import Reason, Sign
from auditor.platform_files import Platform, load_platforms
from scripts.reference import generated
from tests.support.blog import Blog, index_page, rss, text_of
from tests.support.command import ROOT, auditor
from tests.support.posts import HEAD, POST, page, render

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FOR_DEVELOPERS = ("architecture.md", "figures.md")  # These open with a script of the repository.
EXAMPLE_SITE = "https://example.org"


def blocks(name, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / name).read_text(), re.DOTALL)


def commands_in(script):
    return tuple(tuple(shlex.split(line, comments=True)) for line in re.findall(r"^auditor (.*)", script, re.MULTILINE))


def anchors(path):
    headings = re.findall(r"^#+ (.*)", path.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_the_generated_pages_are_current():
    assert {path: path.read_text() for path in generated()} == generated(), "run scripts/reference.py"


def test_the_manual_stays_short():
    assert sum(len(path.read_text().split()) for path in PAGES) <= 18_000


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("results.md", [*Verdict, *Reason]),
        ("platforms.md", [*load_platforms().by_name, *Sign, *Platform.model_fields.keys() - {"name"}]),
    ],
)
def test_every_name_is_explained(name, words):
    assert [word for word in words if f"`{word}`" not in (ROOT / "docs" / name).read_text()] == []


def test_the_pauses_before_retries_are_the_codes():
    rows = re.findall(r"^\| (`.*) \|.*\| ([1-9][\d, ]*) \|$", (ROOT / "docs/results.md").read_text(), re.MULTILINE)
    stated = {name: seconds for names, seconds in rows for name in re.findall(r"`(\w+)`", names) if name in set(Reason)}
    assert stated == {reason: ", ".join(map(str, seconds)) for reason, seconds in PAUSES.items()}


@pytest.mark.parametrize("path", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", re.sub(r"`[^`]*`", "", path.read_text())):
        target = path.parent / file if file else path
        assert target.exists()
        assert not anchor or anchor in anchors(target), f"{target.name} has no heading for #{anchor}"


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_the_command_line_takes_every_example(path):
    commands = typer.main.get_command(app).commands
    for name, *words in commands_in(re.sub(r" > \S+| --help", "", "".join(blocks(path, "sh")))):
        commands[name].make_context(name, words)


# Pages that open with the same commands share a run.
OPENINGS = {commands_in(blocks(path, "sh")[0]): path.name for path in PAGES if path.name not in FOR_DEVELOPERS}


@pytest.mark.parametrize("commands", OPENINGS, ids=OPENINGS.values())
def test_each_page_opens_with_commands_that_work(commands, site, folder):
    """The project has one sound post. It is on a site with a feed, in a built folder, and in git."""
    blog = Blog(site)
    blog.write("post")
    url = blog.show("post", "/post")
    entry = f"<title>Post</title><content:encoded><![CDATA[{render(text_of('post'))}]]></content:encoded>"
    site.serve("/feed.xml", rss([url], item=lambda _: entry))
    site.serve("/", index_page([url], head="<link rel=alternate type=application/rss+xml href=/feed.xml>"))
    (folder / "public").mkdir()
    (folder / "public/post.html").write_text(site.pages["/post"])
    (folder / "publish").touch(mode=0o755)
    if commands[0][0] != "init":
        (folder / "calendar.yaml").write_text(f"posts: [{{source: posts/post.md, url: '{url}'}}]")
    git = "git -c user.name=Test -c user.email=test@example.org"
    subprocess.run(
        f"git init -q && {git} commit -q --allow-empty -m Start && git branch origin/main", shell=True, check=True
    )

    for words in commands:
        assert all(word.startswith(EXAMPLE_SITE) for word in words if "://" in word), "it would leave this machine"
        done = auditor(*(word.replace(EXAMPLE_SITE, site.base) for word in words))
        assert done.returncode == 0, done.stdout + done.stderr


def test_every_example_calendar_loads(folder):
    (folder / "posts").mkdir()
    (folder / "platforms").mkdir()
    examples = [example for path in PAGES for example in blocks(path, "yaml")]
    [platform] = [example for example in examples if example.startswith("hosts:")]
    (folder / "platforms/gazette.yaml").write_text(platform)
    for example in set(examples) - {platform}:
        posts = "" if "posts:" in example else f"posts: [{{body: Hello, url: '{EXAMPLE_SITE}/hello'}}]"
        for name in re.findall(r"source: (\S+\.md)", example):
            (folder / name).write_text(POST)
        (folder / "calendar.yaml").write_text(example + posts)
        assert load_calendar(folder / "calendar.yaml").platforms.by_name["gazette"].body == (".story-text",)


def test_the_python_example_runs(site, folder, capsys):
    (folder / "post.md").write_text(POST)
    [example] = blocks("docs/scripts-and-agents.md", "python")
    exec(example.replace(f"{EXAMPLE_SITE}/post", site.serve("/post", page(HEAD))))
    assert capsys.readouterr().out.startswith("incomplete\n14 truncated")
