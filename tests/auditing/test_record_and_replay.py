"""`--record` and `auditor replay`."""

import json
import os
import shutil
import stat
from hashlib import sha256

import pytest

from auditor.auditing.recording import Recording, write_recording
from auditor.auditing.replay import judge_again, judge_of, replay
from auditor.errors import InputError
from auditor.model.results import Report, Verdict
from auditor.model.settings import Settings
from tests.support.command import audit_json, auditor, cookie, verdicts, write_calendar, write_profile
from tests.support.posts import HEAD, POST, WHOLE, page
from tests.support.site import Reply, Site

SESSION, DEPLOY_TOKEN = "s3cr3t-session-9f8e7d6c", "ghp-deploy-1a2b3c4d5e"
INCLUDED = "The millwright left a note about the bearings, which we found behind the hopper."
NO_BROWSER = {"AUDITOR_BROWSER": "/nowhere"}


def for_members(request):
    if SESSION not in request.cookies:
        return page(HEAD + "<div class=paywall>Subscribe to read on</div>")
    return page(WHOLE, before=f"<a href=/logout?token={SESSION}>Sign out</a><p>Session {SESSION}</p>")


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    """A recording that has been moved, of a site and a project that are gone, with the run's exit code and report."""
    project = tmp_path_factory.mktemp("project")
    (project / "book.toml").write_text(f'[book]\ntitle = "Mill"\n[deploy]\ntoken = "{DEPLOY_TOKEN}"\n')
    (project / "note.md").write_text(INCLUDED)
    (project / "including.md").write_text(POST + "\n{{#include note.md}}\n")
    (project / "pictured.md").write_text(POST + "\n![The wheel](/wheel.png)\n")
    write_profile(project, "me", cookie("sid", SESSION))
    with Site() as site:
        posts = {
            "whole": site.serve("/whole", page(WHOLE)),
            "cut": site.serve("/cut", page(HEAD)),
            "gone": site.serve("/gone", Reply("Gone", 410)),
            "down": site.serve("/down", Reply("Bad request", 400)),
            "including": {"url": site.serve("/including", page(WHOLE)), "source": "including.md"},
            "pictured": {
                "url": site.serve("/pictured", page(f"{WHOLE}<p><img src=/wheel.png alt='The wheel'></p>")),
                "source": "pictured.md",
            },
            "inline": {"url": site.base + "/cut", "body": POST},
            "members": {"url": site.serve("/members", for_members), "access": "restricted", "profile": "me"},
        }
        code, report = audit_json("audit", write_calendar(project, posts), "--record", project / "kept", "--no-history")
    folder = shutil.move(project / "kept", tmp_path_factory.mktemp("elsewhere") / "incident")
    shutil.rmtree(project)
    return folder, code, report


def test_replay_gives_the_same_report_with_no_site_no_sources_and_no_browser(recorded):
    folder, code, report = recorded
    assert verdicts(report) == {
        "whole": "complete",
        "cut": "incomplete",
        "gone": "gone",
        "down": "unobserved",
        "including": "incomplete",
        "pictured": "incomplete",
        "inline": "incomplete",
        "members": "complete",
    }
    assert audit_json("replay", folder, env=NO_BROWSER) == (code, report)


def test_replay_judges_the_captures_and_does_not_copy_the_verdicts(recorded):
    recording = Recording.open(recorded[0])
    whole, cut = recording.report().results[:2]
    with judge_of(recording.post(whole.position), Settings()) as judge:
        assert judge_again(whole, recording.post(cut.position).views, judge).verdict is Verdict.INCOMPLETE


def test_replay_writes_the_html_report_with_its_pictures(recorded, tmp_path):
    auditor("replay", recorded[0], "--report", tmp_path / "report.html", env=NO_BROWSER)
    assert 'src="data:image/' in (tmp_path / "report.html").read_text()


def test_a_recording_holds_no_secret_and_only_its_owner_can_read_it(recorded):
    paths = [recorded[0], *recorded[0].rglob("*")]
    everything = b"".join(path.read_bytes() for path in paths if path.is_file()).decode()
    assert INCLUDED in everything
    assert "Sign out" in everything
    assert SESSION not in everything
    assert DEPLOY_TOKEN not in everything
    assert {stat.S_IMODE(path.stat().st_mode) & 0o077 for path in paths} == {0}


def first(folder, pattern):
    return min(folder.glob(pattern))


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda folder: first(folder, "posts/*").write_text("{"), "is damaged"),
        (lambda folder: first(folder, "posts/*").unlink(), "is missing from the recording"),
        (lambda folder: first(folder, "sources/*").write_text("Other words"), "is damaged"),
        (lambda folder: (folder / "report.json").write_bytes(b"\xff"), "is damaged"),
        (lambda folder: (folder / "recording.json").write_text("[]"), "is damaged"),
        (lambda folder: (folder / "recording.json").write_text(json.dumps({"recording": 99})), "Upgrade"),
        (lambda folder: (folder / "recording.json").unlink(), "is not a recording"),
    ],
)
def test_a_damaged_recording_gets_a_clear_error(recorded, tmp_path, damage, message):
    damage(folder := shutil.copytree(recorded[0], tmp_path / "copy"))
    done = auditor("replay", folder)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in " ".join(done.stderr.split())


def changed(name, change):
    """Changes a file, and its checksum with it."""

    def damage(folder):
        data = json.loads((folder / name).read_text())
        change(data)
        (folder / name).write_text(json.dumps(data))
        index = json.loads((folder / "recording.json").read_text())
        index["checksums"][name] = sha256((folder / name).read_bytes()).hexdigest()
        (folder / "recording.json").write_text(json.dumps(index))

    return damage


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("report.json", lambda report: report["results"][3].update(verdict="exposed", views={})),
        ("report.json", lambda report: report["results"][1]["views"]["anonymous"]["findings"][0].update(kind=[])),
        ("posts/0.json", lambda post: post["files"].update({"a\0b": post["files"]["post.md"]})),
        ("posts/0.json", lambda post: post["files"].update({"post.md/a": post["files"]["post.md"]})),
        ("posts/1.json", lambda post: post["publication"].update(severity=[["truncated", "grave"]])),
    ],
)
def test_a_recording_whose_checksums_hide_the_damage_gets_a_clear_error_too(recorded, tmp_path, name, change):
    changed(name, change)(folder := shutil.copytree(recorded[0], tmp_path / "copy"))
    with pytest.raises(InputError, match=f"{name}: is damaged"):
        replay(Recording.open(folder))


def test_a_recording_past_its_limits_is_refused(recorded, tmp_path):
    folder = shutil.copytree(recorded[0], tmp_path / "copy")
    (folder / (name := f"sources/{sha256(bytes(10**6)).hexdigest()}")).write_bytes(bytes(10**6))
    changed("posts/0.json", lambda post: post["files"].update({f"{n}.md": name for n in range(10_000)}))(folder)
    index = json.loads((folder / "recording.json").read_text())
    index["checksums"][name] = name.removeprefix("sources/")
    (folder / "recording.json").write_text(json.dumps(index))
    with pytest.raises(InputError, match="limit of 200 MB"):
        Recording.open(folder).post(0)
    os.truncate(folder / name, 6 * 10**9)
    with pytest.raises(InputError, match="limit of 5 GB"):
        Recording.open(folder)


@pytest.mark.parametrize("name", ["posts/my-draft.md", "posts/99.json", "sources/own/notes.txt", "recording.json"])
def test_a_users_file_inside_an_earlier_recording_is_never_deleted(recorded, tmp_path, name):
    folder = shutil.copytree(recorded[0], tmp_path / "earlier")
    (folder / name).parent.mkdir(exist_ok=True)
    (folder / name).write_text("My own words")
    with pytest.raises(InputError, match="is not part of a recording"):
        write_recording(folder, Report(results=()), strict=False)
    assert (folder / name).read_text() == "My own words"


def test_only_an_earlier_recording_is_replaced(recorded, site, tmp_path):
    url, source = site.serve("/post", page(WHOLE)), tmp_path / "post.md"
    source.write_text(POST)
    refused = auditor("check", url, source, "--record", tmp_path)
    assert (refused.returncode, site.requests, source.read_text()) == (2, [], POST)

    earlier = shutil.copytree(recorded[0], tmp_path / "earlier")
    assert auditor("check", url, source, "--record", earlier, "--no-history").returncode == 0
    assert list(verdicts(audit_json("replay", earlier)[1]).values()) == ["complete"]
