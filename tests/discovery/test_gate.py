"""A gate before publishing: a built folder, a preview, and the posts that a change touches."""

import os
import re
import subprocess
from pathlib import Path

import httpx
import pytest
import yaml

from auditor.calendar.changes import changed_since, with_new_sources
from auditor.calendar.opening import open_posts
from auditor.discovery.built_site import BuiltSite, serve
from auditor.history.store import history_path
from tests.support.blog import text_of, title_of
from tests.support.command import AUDITOR, ROOT, audit_json, verdicts
from tests.support.posts import page, render
from tests.support.site import Reply

LIVE = "https://live.invalid"


def put(name, text=""):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)


def build(name, file=None, text=None, **parts):
    put(f"public/{file or f'{name}/index.html'}", page(render(text or text_of(name)), title=title_of(name), **parts))


def commit():
    for words in ("init -q", "add -A", "-c user.name=Test -c user.email=test@example.org commit -q -m Start"):
        subprocess.run(["git", *words.split()], check=True)


def test_a_build_is_audited_with_its_own_styles_and_leaves_no_history(blog):
    style = f"<link rel=stylesheet href={LIVE}/blog/css/site.css>"
    put("public/index.html", page("Home", head=style)), put("public/css/site.css", ".hides p + p { display: none }")
    for name in ("whole", "hidden", "listed", "lost"):
        blog.write(name)
    build("whole", "whole.html", head=style), build("listed", head=style)
    build("hidden", text=f"<div class=hides>\n\n{text_of('hidden')}", head=style)
    put("calendar.yaml", f"sources: .\nsites: {LIVE}\nposts:\n- source: posts/listed.md\n  url: {LIVE}/blog/listed/")
    exit_code, report = audit_json("audit", "--site", "./public")
    assert (exit_code, verdicts(report)) == (1, {"listed": "complete", "hidden": "incomplete", "lost": "not_published", "whole": "complete"})  # fmt: skip
    assert not history_path(Path()).exists()


def test_a_build_is_not_held_to_the_limit_for_one_host(blog, site):
    for name in ("one", "two", "three", "four"):
        blog.write(name)
        style = site.serve(f"/{name}.css", Reply("", headers={"Content-Type": "text/css"}, delay=3))
        build(name, head=f"<link rel=stylesheet href={style}>")
    assert audit_json("audit", "posts", "--site", "./public", "--per-host", "1")[0] == 0
    assert site.most_at_once > 1


@pytest.mark.parametrize(
    ("path", "status", "text"),
    [
        ("/a/", 200, "A"),
        ("/a", 301, ""),
        ("/b", 200, "B"),
        ("/%C3%A9%20t%C3%A9.html?x=1", 200, "E"),
        ("/empty/", 404, "Lost"),
        ("/%2e%2e/secret.txt", 404, "Lost"),
        ("/link.txt", 404, "Lost"),
        ("/%00", 404, "Lost"),
    ],
)
def test_a_folder_is_served_as_a_static_host_would(folder, path, status, text):
    for name, content in {"a/index.html": "A", "b.html": "B", "é té.html": "E", "404.html": "Lost", "empty/x": "", "../secret.txt": "S"}.items():  # fmt: skip
        put(f"public/{name}", content)
    Path("public/link.txt").symlink_to(folder / "secret.txt")
    with serve(BuiltSite(Path("public"))) as home:
        reply = httpx.get(home.rstrip("/") + path)
    assert (reply.status_code, reply.text) == (status, text)


def test_base_url_audits_the_preview_and_leaves_no_history(blog):
    blog.publish("mill", "new"), blog.list_in_sitemap()
    put("calendar.yaml", f"sources: posts\nsites: {LIVE}\nposts:\n- source: posts/mill.md\n  url: {LIVE}/mill/")
    exit_code, report = audit_json("audit", "--base-url", f"{LIVE}/={blog.base}")
    assert (exit_code, [each["url"] for each in report["results"]]) == (0, list(blog.urls.values()))
    assert not history_path(Path()).exists()


@pytest.fixture
def repository(blog):
    (
        blog.write("mill", text="![A wheel](wheel.png)\n\n" + text_of("mill")),
        blog.write("weir"),
        blog.write("unpublished"),
    )
    posts = [{"source": f"posts/{name}.md", "url": f"{LIVE}/{name}/"} for name in ("mill", "weir")]
    put("calendar.yaml", yaml.safe_dump({"posts": posts})), put("hugo.toml"), put("layouts/single.html")
    commit()


@pytest.mark.parametrize(
    ("name", "text", "chosen"),
    [
        ("posts/weir.md", "Edited", ["weir"]),
        ("static/wheel.png", "", ["mill"]),
        ("posts/new.md", "New", ["new"]),
        ("posts/2026/new/index.md", "New", ["new"]),
        ("posts/new.md", "---\ndraft: true\n---\nNew", []),
        ("posts/new.md", "---\ndate: 2999-01-01\n---\nNew", []),
        ("posts/README.md", "About these", []),
        ("docs/notes.md", "Not among the posts", []),
        ("scripts/config.py", "", []),
        ("hugo.toml", "title = 'A'", ["mill", "weir"]),
        ("layouts/single.html", "{{ .Summary }}", ["mill", "weir"]),
        ("themes/new/theme.toml", "", ["mill", "weir"]),
        ("assets/js/main.js", "", ["mill", "weir"]),
        ("static/theme.mjs", "", ["mill", "weir"]),
        ("tests/build.test.js", "", []),
        ("assets/site.css", "p { display: none }", ["mill", "weir"]),
    ],
)
def test_what_a_change_selects(repository, name, text, chosen):
    put(name, text)
    calendar = with_new_sources(open_posts(Path("calendar.yaml")), "HEAD")
    assert [each.id for each in changed_since(calendar, "HEAD").publications] == chosen


def test_a_new_site_in_the_calendar_selects_every_post(repository):
    put("calendar.yaml", Path("calendar.yaml").read_text() + f"sites: {LIVE}\n")
    assert len(changed_since(open_posts(Path("calendar.yaml")), "HEAD").publications) == 2


def test_a_new_source_fails_the_gate_unless_another_calendar_lists_it(repository, blog):
    blog.write("new")
    exit_code, report = audit_json("audit", "--changed-since", "HEAD")
    assert (exit_code, verdicts(report)) == (3, {"new": "unobserved"})
    put("other.yaml", "posts:\n- source: posts/new.md")
    assert audit_json("audit", "--changed-since", "HEAD")[1]["results"] == []


def test_the_actions_own_script_gates_a_new_post(repository, blog, folder):
    blog.write("new"), build("new", text=text_of("new", 2)), build("mill")
    action = yaml.safe_load((ROOT / "action.yml").read_text())
    [step] = [each for each in action["runs"]["steps"] if each.get("id") == "audit"]
    inputs = {name: each.get("default", "") for name, each in action["inputs"].items()}
    inputs |= {"sources": "posts", "site": "./public\n", "changed-since": "HEAD", "arguments": "--jobs 2"}
    used = {name: re.match(r"\$\{\{ inputs\.([\w-]+)", value) for name, value in step["env"].items()}
    environment = {name: inputs[found[1]] for name, found in used.items() if found}
    outputs = {name: str(folder / name) for name in ("GITHUB_STEP_SUMMARY", "GITHUB_OUTPUT")}
    environment |= outputs | {"AUDITOR": AUDITOR, "RUNNER_TEMP": str(folder / "temp")}
    done = subprocess.run(["bash", "-eo", "pipefail", "-c", step["run"]], env=os.environ | environment, capture_output=True, text=True)  # fmt: skip
    assert (done.returncode, "::error file=posts/new.md" in done.stdout) == (1, True)
    assert "new" in Path("GITHUB_STEP_SUMMARY").read_text()
    assert Path(Path("GITHUB_OUTPUT").read_text().strip().removeprefix("report=")).is_file()
