"""`init`, `doctor`, the schema and the help."""

import json
import subprocess
import sys
import time
from importlib.metadata import version

import jsonschema
import pytest
import yaml

from tests.support.command import ROOT, audit_json, auditor, cookie, verdicts, write_calendar, write_profile
from tests.support.posts import POST, WHOLE, page


def test_from_a_folder_of_posts_to_a_first_audit(site, folder):
    url = site.serve("/mill", page(WHOLE, title="Part 1: the mill"))
    for name, header in {
        "posts/2026-01-05-mill.md": f"title: Part 1: the mill\ncanonical_url: {url}\ncover_url: {url}.png",
        "posts/été/index.md": f"title: No\ndraft: true\nurl: {url}\ndate: 03/04/2026",
    }.items():
        (folder / name).parent.mkdir()
        (folder / name).write_text(f"---\n{header}\n---\n{POST}")
    (folder / ".gitignore").write_text("mine")
    done = auditor("init", "posts")
    assert ("2 posts, 1 with a URL" in done.stdout, "ambiguous" in done.stderr) == (True, True)
    drafted = (folder / "calendar.yaml").read_text()
    assert ("date:" in drafted, "title:" in drafted) == (False, False)
    assert {"mine", "profiles/", ".auditor/"} < set((folder / ".gitignore").read_text().splitlines())
    assert auditor("doctor").returncode == 0
    code, report = audit_json("audit")
    assert (code, verdicts(report), [(each["id"], each["reason"]) for each in report["skipped"]]) == (
        0,
        {"2026-01-05-mill": "complete"},
        [("été", "no_url")],
    )
    assert (auditor("init", "posts").returncode, (folder / "calendar.yaml").read_text()) == (2, drafted)


def test_a_drafted_calendar_follows_later_edits_of_its_sources(site, folder):
    def publish(title, date, path):
        url = site.serve(path, page(WHOLE, title=title))
        header = f"title: {title}\ndate: {date}\nauditor:\n  id: {path[1:]}\n  url: {url}"
        (folder / "posts" / "mill.md").write_text(f"---\n{header}\n---\n{POST}")

    (folder / "posts").mkdir(exist_ok=True)
    publish("A first try", "2020-01-05", "/first")
    assert "1 post, 1 with a URL" in auditor("init", "posts").stdout
    assert audit_json("audit", "--since", "2021-01-01")[1]["results"] == []
    publish("The wheel turns again", "2022-01-05", "/second")
    code, report = audit_json("audit", "--since", "2021-01-01")
    assert (code, verdicts(report), site.hits("/first")) == (0, {"second": "complete"}, [])


def test_doctor_names_each_problem_with_its_remedy(site, folder):
    write_profile(folder, "old", cookie("session", "x", time.time() - 5))
    write_profile(folder, "open", cookie("session", "x")).chmod(0o644)
    posts = {name: {"url": site.base, "profile": name} for name in ("old", "absent", "open")}
    write_calendar(folder, posts | {"lost": {"url": site.base, "source": "lost.md"}})
    done = auditor("doctor", "--browser", "/nowhere")
    remedies = ("apt install", "lost.md: there is no such file", "auditor login absent", "auditor login old", "chmod")
    assert (done.returncode, [remedy in done.stdout for remedy in remedies], site.requests) == (3, [True] * 5, [])


def test_the_schema_takes_a_real_calendar_and_refuses_a_wrong_value():
    schema = json.loads(auditor("schema").stdout)
    jsonschema.validate(yaml.load((ROOT / "calendar.yaml").read_text(), yaml.BaseLoader), schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"posts": [{"published": [{"url": "https://example.org", "access": "secret"}]}]}, schema)


def test_version_help_and_completion():
    assert auditor("--version").stdout.split() == ["auditor", version("publication-auditor")]
    assert "auditor check https://" in auditor("check", "--help").stdout
    completion = {"_AUDITOR_COMPLETE": "complete_bash", "COMP_WORDS": "auditor audit --per", "COMP_CWORD": "2"}
    assert auditor(env=completion).stdout.split() == ["--per-host"]


@pytest.mark.parametrize("command", [[], ["audit"]])
def test_help_shows_no_value_after_a_flag(command):
    shown = auditor(*command, "--help").stdout
    assert ("--help" in shown, "<bool>" in shown) == (True, False)


def test_help_imports_no_browser_library():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "auditor", "--help"], capture_output=True, text=True, check=True
    )
    assert "auditor.cli.main" in done.stderr
    assert not any(name in done.stderr for name in ("playwright", "httpx", "pydantic", "lxml"))
