"""`auditor audit` and `discover` with sites, through the command."""

import json
from pathlib import Path

import pytest
import yaml

import auditor as library
from tests.support.blog import rss, sitemap, text_of
from tests.support.command import audit_json, auditor, kinds, verdicts
from tests.support.site import Reply, Site, in_turn
from tests.support.stored import BY_API


def view_of(report, id_):
    return next(result["views"]["anonymous"] for result in report["results"] if result["id"] == id_)


def found_kinds(report, id_):
    return [finding["kind"] for finding in view_of(report, id_)["findings"]]


def test_a_folder_and_an_address_tell_all(blog):
    blog.publish("whole", "twice", "cut"), blog.list_in_sitemap()
    copy, orphan = blog.show("twice", "/twice-2/"), blog.show("orphan")
    blog.show("cut", text=text_of("cut", 1))
    blog.write("lost"), blog.write("notes/_index", text="")
    for name, header in {"draft": "draft: true\n", "future": "date: 2999-01-01\n"}.items():
        blog.write(name, header=header), blog.write(f"live-{name}", header=header), blog.show(f"live-{name}")

    exit_code, report = audit_json("audit", "posts", "--site", blog.base, "--report", "report.html")
    assert (exit_code, report["unlisted"]) == (1, [orphan])
    assert verdicts(report) == {"whole": "complete", "lost": "not_published"} | dict.fromkeys(("cut", "twice", "live-draft", "live-future"), "incomplete")  # fmt: skip
    skipped = {each["source"]: each["reason"] for each in report["skipped"]}
    assert skipped == {"posts/draft.md": "draft", "posts/future.md": "future", "posts/notes/_index.md": "empty"}
    assert [found_kinds(report, each) for each in ("twice", "live-draft", "live-future")] == [["duplicate_post"], ["draft_is_live"], ["draft_is_live"]]  # fmt: skip
    assert copy in view_of(report, "twice")["findings"][0]["message"]
    assert next(each["url"] for each in report["results"] if each["id"] == "lost") == blog.base
    assert orphan in Path("report.html").read_text()

    exit_code, found = audit_json("discover", "posts", blog.base)
    assert (exit_code, found["schema"], found["unlisted"]) == (1, 1, [orphan])
    assert found["sites"] == [{"site": blog.base, "listed": 7, "whole": True, "problem": None}]
    twice = {"state": "duplicate", "urls": [blog.urls["/twice/"], copy], "candidates": []}
    assert {"source": "posts/twice.md", **twice, "sites": [{"site": blog.base, **twice}]} in found["posts"]
    assert auditor("discover", "posts", blog.base).stdout.splitlines()[0].split()[:2] == ["duplicate", "posts/twice.md"]


def test_a_post_that_was_found_once_is_gone_or_has_moved(stored_blog):
    blog = stored_blog
    blog.publish("gone", "moved", "hidden", "stays"), blog.list_in_sitemap()
    assert auditor("discover", "posts", blog.base).returncode == 0
    for path in ("/gone/", "/moved/", "/hidden/"):
        blog.take_down(path)
    new = blog.show("moved", "/2026/elsewhere/")
    blog.write("hidden", header="draft: true\n")
    report = audit_json("audit", "posts", "--site", blog.base, *BY_API)[1]
    assert verdicts(report) == {"gone": "gone", "hidden": "gone", "moved": "complete", "stays": "complete"}
    assert f"The post has moved from {blog.base}/moved/ to {new}." in view_of(report, "moved")["notes"]
    assert "`draft: true`" in view_of(report, "hidden")["notes"][-1]
    later = audit_json("audit", "posts", "--site", blog.base, *BY_API, "--only", "gone", "--only", "hidden")[1]
    assert verdicts(later) == {"gone": "gone"}
    assert [(each["id"], each["reason"]) for each in later["skipped"]] == [("hidden", "draft")]


def test_a_calendars_sources_and_sites(blog):
    blog.publish("listed", "bare", "new", "moved"), blog.show("listed", "/listed-2/"), blog.list_in_sitemap()
    blog.write("old", header="draft: true\n")
    posts = [
        {"id": "first", "source": "posts/bare.md"},
        {"source": "posts/listed.md", "url": blog.urls["/listed/"], "accept": ["duplicate_post"]},
        {"source": "posts/moved.md", "url": f"{blog.base}/was-here/"},
        {"source": "posts/old.md", "url": f"{blog.base}/old/"},
    ]
    calendar = {"sources": "posts", "sites": [blog.base], "defaults": {"platform": "ghost"}, "posts": posts}
    Path("calendar.yaml").write_text(yaml.safe_dump(calendar))
    report = audit_json("audit")[1]
    assert list(verdicts(report).items()) == [("first", "complete"), ("listed", "complete"), ("moved", "gone"), ("old", "gone"), ("new", "complete")]  # fmt: skip
    assert view_of(report, "listed")["findings"][0]["accepted"]
    assert view_of(report, "moved")["notes"] == [f"The post has moved to {blog.urls['/moved/']}."]
    assert ({each["platform"] for each in report["results"]}, report["unlisted"]) == ({"ghost"}, [])


def test_a_post_on_two_sites_is_audited_on_both_and_one_that_is_unsure_or_unseen_is_unobserved(blog):
    blog.publish("both"), blog.write("lost"), blog.write("unsure"), blog.list_in_sitemap()
    candidate = blog.show("unsure", text=text_of("other", 8))
    Path("posts/broken.docx").write_bytes(b"Not a document")
    with Site() as other:
        other.serve("/feed.xml", rss([other.serve("/p/1", blog.site.pages["/both/"])]))
        report = library.audit("posts", sites=[blog.base, other.base])
    assert [(each.id, each.verdict, each.views["anonymous"].reason) for each in report.results] == [
        ("both", "complete", None),
        ("both", "complete", None),
        ("broken", "unobserved", "source_unreadable"),
        ("lost", "unobserved", "post_not_located"),
        ("unsure", "unobserved", "post_not_located"),
    ]
    assert (report.exit_code, candidate in report.results[-1].views["anonymous"].detail) == (3, True)
    assert not Path(".auditor").exists()


def test_a_second_copy_fails_a_post_that_is_rightly_withheld(blog):
    blog.write("paid"), blog.list_in_sitemap()
    for path in ("/paid/", "/paid-2/"):
        blog.show("paid", path, text_of("paid", 1), after="<div class=paywall>Pay</div>")
    calendar = {"sources": "posts", "defaults": {"access": "restricted"}}
    [result] = library.audit(calendar, sites=blog.base, views="anonymous").results
    assert (result.ok, kinds(result.views["anonymous"])[0]) == (False, "duplicate_post")


def test_wait_looks_again_for_a_post_that_is_being_deployed(stored_blog):
    blog = stored_blog
    [url] = blog.publish("first")
    blog.write("late")
    blog.site.serve("/sitemap.xml", in_turn(sitemap([url]), sitemap([url, blog.show("late", "/p/1/")])))
    assert library.audit({"sources": "posts", "defaults": {"via": "api"}}, sites=blog.base, only="late", wait=60).ok


def test_shards_share_out_the_posts_and_merge(blog):
    names = [f"post-{letter}" for letter in "abcdef"]
    blog.list_in_sitemap(), blog.show("orphan"), [blog.write(name) for name in names]
    for index in (1, 2):
        auditor("audit", "posts", "--site", blog.base, "--shard", f"{index}/2", "--report", f"{index}.json")
    merged = audit_json("merge", "1.json", "2.json")[1]
    assert (list(verdicts(merged).items()), merged["unlisted"]) == ([(name, "not_published") for name in names], [blog.urls["/orphan/"]])  # fmt: skip
    assert 0 < len(json.loads(Path("1.json").read_text())["results"]) < len(names)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("audit posts", "--site"),
        ("audit posts --site example.org", "https://example.org"),
        ("audit posts --site ./public", "Build the site first"),
        ("audit posts --site ftp://example.org", "http:// or https://"),
        ("audit nowhere --site SITE", "no such folder"),
        ("discover posts", "No site"),
        ("discover posts SITE --write plan.csv", "YAML"),
        ("discover posts posts --write calendar.yaml", "live site"),
        ("audit posts --site SITE --base-url SITE", "OLD=NEW"),
        ("audit posts --site SITE --base-url https://typo.invalid=SITE", "no post's or site's address"),
    ],
)
def test_bad_input_is_refused_before_any_request(blog, arguments, said):
    blog.write("mill")
    done = auditor(*arguments.replace("SITE", blog.base).split())
    assert (done.returncode, said in done.stderr, blog.site.requests) == (2, True, [])


def test_an_older_calendars_own_keys_of_these_names_only_warn(blog):
    blog.site.serve("/gone", Reply("", 404))
    calendar = {"sites": ["medium", {"a": "b"}], "sources": {"x": "y"}, "posts": [{"body": "Some text", "url": f"{blog.base}/gone"}]}  # fmt: skip
    report = library.audit(calendar)
    assert ([each.verdict for each in report.results], len(report.warnings)) == (["gone"], 3)
