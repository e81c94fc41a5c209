"""--wait, --strict, the filters, and shards."""

import json
import subprocess

import pytest

from tests.support.command import audit_json, auditor, verdicts, write_calendar
from tests.support.posts import HEAD, WHOLE, page
from tests.support.site import Reply, in_turn
from tests.support.stored import store


def test_wait_outlasts_a_slow_deploy_but_not_for_ever(site, folder):
    slow = site.serve("/slow", in_turn(Reply("", 404), page(HEAD), page(WHOLE)))
    write_calendar(folder, {"cut": store(site, "cut", HEAD)})
    assert auditor("check", slow, "post.md", "--wait", "200").returncode == 0
    assert (len(site.hits("/slow")), auditor("audit", "--wait", "2").returncode) == (3, 1)


def test_strict_fails_warnings(site, folder):
    write_calendar(folder, {"mill": site.serve("/post", page(WHOLE, head="<meta name=robots content=noindex>"))})
    code, report = audit_json("audit", "--strict")
    assert (code, verdicts(report), report["results"][0]["ok"]) == (1, {"mill": "complete"}, False)
    assert auditor("audit").returncode == 0


def test_since_keeps_what_is_new_or_undated(site, folder):
    post = {"url": site.serve("/post", page(WHOLE))}
    write_calendar(
        folder, {"old": post | {"date": "2020-01-01"}, "new": post | {"date": "2020-02-01 08:00"}, "undated": post}
    )
    assert list(verdicts(audit_json("audit", "--since", "2020-02-01")[1])) == ["new", "undated"]
    nothing = auditor("audit", "--since", "2021-01-01", "--only", "old")
    assert (nothing.returncode, "Nothing to audit" in nothing.stdout) == (0, True)


def test_changed_since_keeps_changed_sources_and_new_entries(site, folder):
    post, blog = store(site, "post", WHOLE), folder / "blog"
    blog.mkdir()
    posts = {"same": post, "edited": post | {"source": "é b.md"}, "inline": post | {"body": "The tide mill"}}
    calendar = write_calendar(blog, posts)
    (blog / "é b.md").write_text("The tide")
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for command in (["init"], ["add", "."], [*identity, "commit", "-m", "First"]):
        subprocess.run(["git", *command], check=True, capture_output=True)
    assert audit_json("audit", calendar, "--changed-since", "HEAD")[1]["results"] == []
    (blog / "é b.md").write_text("The tide mill")
    write_calendar(blog, posts | {"added": site.serve("/added", page(WHOLE))})
    assert list(verdicts(audit_json("audit", calendar, "--changed-since", "HEAD")[1])) == ["edited", "added"]
    assert auditor("audit", calendar, "--changed-since=--output=x").returncode == 2


def test_the_shards_together_equal_the_whole_run(site, folder):
    posts = {f"p{n}": store(site, f"p{n}", HEAD if n % 3 else WHOLE) for n in range(7)}
    write_calendar(folder, posts | {"planned": {}, "unreadable": posts["p0"] | {"source": "missing.md"}})
    shards = [f"{index}.json" for index in (1, 2, 3)]
    for index, name in enumerate(shards, 1):
        auditor("audit", "--no-history", "--shard", f"{index}/3", "--report", name)
    (whole_code, whole), (merged_code, merged) = (
        audit_json("audit", "--no-history"),
        audit_json("merge", *shards[::-1]),
    )
    for result in (*whole["results"], *merged["results"]):
        del result["checked_at"]
    assert (merged_code, merged) == (whole_code, whole)
    assert max(len(json.loads((folder / name).read_text())["results"]) for name in shards) < 8
    assert auditor("merge", *shards, "--report", "all.html", "--format", "junit").returncode == 1
    for wrong, cause in (
        (shards[:2], "3/3 is missing"),
        ([*shards, "1.json"], "twice"),
        (["post.md"], "not a JSON report"),
    ):
        done = auditor("merge", *wrong)
        assert (done.returncode, cause in done.stderr) == (2, True)


@pytest.mark.parametrize(
    "arguments",
    [
        "audit --only nobody",
        "audit --only planned",
        "audit --anon --signed-in",
        "audit --jobs 0",
        "audit --timeout nan",
        "audit --since 03/04/2026",
        "audit --changed-since HEAD",
        "audit --shard 0/2",
        "audit --report out.pdf",
        "audit --report post.md",
        "audit missing.yaml",
        "check ftp://example.org/post post.md",
        "check URL missing.md",
        "check URL post.md --platform nowhere",
        "repair URL post.md -- no-such-program",
        "login ../me URL",
    ],
)
def test_a_bad_command_exits_2_before_any_page_is_opened(site, folder, arguments):
    write_calendar(folder, {"mill": site.base, "planned": {}})
    done = auditor(*arguments.replace("URL", site.base).split())
    assert (done.returncode, done.stdout, done.stderr[:7], site.requests) == (2, "", "error: ", [])
