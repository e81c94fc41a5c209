"""`auditor repair`, against the original fault: an editor that saves in instalments."""

import hashlib
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from tests.support.blog import text_of
from tests.support.command import auditor, cookie, verdicts, write_calendar, write_profile
from tests.support.posts import HEAD, POST, WHOLE, page, render
from tests.support.site import Reply, Site
from tests.support.stored import StoredBlog, store

PUBLISHER = [sys.executable, str(Path(__file__).with_name("publisher.py"))]
EDITOR = """<textarea></textarea><output></output><script>
document.querySelector("textarea").oninput = async ({ target: { value } }) => {
  for (const [number, text] of [[1, value.slice(0, value.indexOf("A borrowed"))], [2, value]]) {
    await fetch("/save", { method: "POST", body: text });
    document.querySelector("output").textContent = `Saved ${number} of 2`;
    await new Promise((resolve) => setTimeout(resolve, 4000));
  }
}</script>"""
SAVE = "import os, urllib.request as u; u.urlopen(os.environ['AUDITOR_URL'][:-4] + 'save', {}.encode())"


@pytest.fixture
def url(site, folder):
    (folder / "post.md").write_text(POST)
    site.serve("/post/edit", EDITOR)
    site.serve("/save", lambda request: site.serve("/post", page(render(request.body.decode()))))
    return site.serve("/post", page(HEAD))


@pytest.fixture
def stored(site, folder):
    """The arguments that name a cut post which is read with no browser, for tests of how the command is run."""
    (folder / "post.md").write_text(POST)
    site.serve("/me/save", lambda request: store(site, "post", render(request.body.decode()))["url"])
    return store(site, "post", HEAD)["url"], "post.md", "--via", "api", "--platform", "devto"


def receipts():
    return json.loads(auditor("history", "--format", "json").stdout)["publications"][0]["repairs"]


def test_the_original_fault_is_caught_and_only_a_patient_publisher_mends_it(site, url):
    site.serve("/post", Reply("Not yet", 404))
    environment = os.environ | {"AUDITOR_URL": url, "AUDITOR_SOURCE": "post.md"}
    assert subprocess.run([*PUBLISHER, "hasty"], env=environment, capture_output=True, check=True).stdout == b"ok\n"

    hasty = auditor("repair", url, "post.md", "--attempts", "5", "--", *PUBLISHER, "hasty", "--token=s3cret")
    assert (hasty.returncode, "stuck after 2 rewrites" in hasty.stderr) == (1, True)
    assert auditor("repair", url, "post.md", "--", *PUBLISHER, "patient").returncode == 0

    assert [(each["attempt"], each["verdict_before"], each["verdict_after"]) for each in receipts()] == [
        (1, "incomplete", "incomplete"),
        (2, "incomplete", "incomplete"),
        (1, "incomplete", "complete"),
    ]
    expected = {"program": sys.executable, "exit_code": 0, "stdout_sha256": hashlib.sha256(b"ok\n").hexdigest()}
    assert (expected | {"source_sha256": hashlib.sha256(POST.encode()).hexdigest()}).items() <= receipts()[0].items()
    assert b"s3cret" not in Path(".auditor/history.sqlite").read_bytes()


@pytest.mark.parametrize(("ending", "exit_code"), [("raise SystemExit(7)", 7), ("import time; time.sleep(600)", None)])
def test_a_command_that_fails_or_hangs_but_mends_is_a_success(stored, ending, exit_code):
    script = SAVE.format("open(os.environ['AUDITOR_SOURCE']).read()") + f"; {ending}"
    done = auditor("repair", *stored, "--command-timeout", "4", "--", sys.executable, "-c", script)
    assert (done.returncode, [each["exit_code"] for each in receipts()]) == (0, [exit_code])


def test_progress_that_never_arrives_ends_at_the_last_attempt(stored):
    script = SAVE.format("open('post.md').read()[: 100 * int(os.environ['AUDITOR_ATTEMPT'])]")
    done = auditor("repair", *stored, "--attempts", "3", "--", sys.executable, "-c", script)
    assert (done.returncode, "stuck after 3 rewrites" in done.stderr) == (1, True)


@pytest.mark.parametrize(
    ("shown", "header", "exit_code"),
    [(WHOLE, "", 0), (WHOLE, "---\ntitle: Another title\n---\n", 1), (Reply("No", 403), "", 3)],
    ids=["whole", "title alone", "unobserved"],
)
def test_only_an_incomplete_post_is_published_again(site, stored, shown, header, exit_code):
    store(site, "post", shown)
    Path("post.md").write_text(header + POST)
    done = auditor("repair", *stored, "--", "touch", "published")
    assert (done.returncode, Path("published").exists()) == (exit_code, False)


def test_a_post_that_is_gated_or_gone_is_not_published_again(site, folder):
    pages = {"gated": page(HEAD + "<div class=paywall>Pay</div>"), "gone": Reply("Gone", 410)}
    write_calendar(folder, {name: site.serve(f"/{name}", shown) for name, shown in pages.items()})
    done = auditor("repair", "--all", "--format", "json", "--", "touch", "published")
    assert (done.returncode, Path("published").exists()) == (1, False)
    assert verdicts(json.loads(done.stdout)) == {"gated": "gated", "gone": "gone"}


def test_a_command_that_fails_gets_every_attempt_and_its_output_is_shown(stored):
    script = "import sys; print('Saving \\x1b[2J'); sys.exit('The editor is busy')"
    done = auditor("repair", *stored, "--attempts", "3", "--format", "json", "--", sys.executable, "-c", script)
    assert (done.returncode, json.loads(done.stdout)["summary"]["failed"], len(receipts())) == (1, 1, 3)
    assert [done.stderr.count(text) for text in ("publisher: Saving", "The editor is busy", "\x1b")] == [3, 3, 0]


def test_a_command_that_makes_a_new_copy_is_stopped_at_once(site, url):
    site.serve(
        "/",
        lambda _: "".join(f"<a href={path}>A post</a>" for path in site.pages if "edit" not in path and "post" in path),
    )
    site.serve("/save", lambda _: site.serve(f"/post-{len(site.hits('/save')) + 1}", page(WHOLE)))
    script = SAVE.format("open('post.md').read()")
    done = auditor("repair", url, "post.md", "--site", site.base, "--", sys.executable, "-c", script)
    assert (done.returncode, len(site.hits("/save"))) == (1, 1)
    assert f"new copy of the post, at {url}-2" in done.stderr


@pytest.mark.parametrize("by_id", [True, False])
def test_a_members_post_is_mended_as_its_calendar_has_it(site, url, folder, by_id):
    def serve(text):
        site.serve("/post", lambda request: page(text if request.cookies else "<div class=paywall>Pay</div>"))

    serve(HEAD)
    site.serve("/save", lambda request: serve(render(request.body.decode())) or "Saved")
    write_profile(folder, "me", cookie("session", "valid-session"))
    write_calendar(folder, {"other": site.base, "mill": {"url": url, "access": "restricted", "profile": "me"}})
    post = ("--only", "mill") if by_id else (url, "post.md")
    script = SAVE.format("open(os.environ['AUDITOR_SOURCE']).read()")
    done = auditor("repair", *post, "--format", "json", "--", sys.executable, "-c", script)
    assert (done.returncode, verdicts(json.loads(done.stdout))) == (0, {"mill": "complete"})
    assert [(each["verdict_before"], each["verdict_after"]) for each in receipts()] == [("incomplete", "complete")]


def test_a_wrong_word_before_the_wall_is_mended(site, url, folder):
    source, wall = f"{POST}\n<!--members-only-->\n\nMembers also get the cutting list.\n", "<p class=paywall>Pay</p>"
    site.serve("/post", page(WHOLE.replace("A borrowed winch", "No borrowed winch") + wall))
    site.serve("/save", lambda _: site.serve("/post", page(WHOLE + wall)))
    write_calendar(folder, {"mill": {"url": url, "body": source, "views": "anonymous"}})
    assert auditor("repair", "--only", "mill", "--", sys.executable, "-c", SAVE.format("''")).returncode == 0
    assert [each["verdict_after"] for each in receipts()] == ["withheld"]


@pytest.mark.parametrize(
    ("arguments", "remedy"),
    [
        (("--only", "mil"), "Perhaps you mean 'mill'"),
        (("--only", "mill", "http://127.0.0.1/post", "post.md"), "--only takes the place"),
        (("--only", "mill", "--calendar", "other.yaml"), "no such calendar"),
        (("--only", "mill", "--all"), "either --only or --all"),
        (("--all", "--site", "."), "Give the site's address"),
        ((), "repair --only ID -- COMMAND"),
    ],
)
def test_a_post_that_is_not_plainly_named_is_not_published(url, folder, arguments, remedy):
    write_calendar(folder, {"mill": url})
    done = auditor("repair", *arguments, "--", "touch", "published")
    assert (done.returncode, remedy in " ".join(done.stderr.split()), Path("published").exists()) == (2, True, False)


@pytest.fixture
def blog(site, folder):
    """Its calendar has no address, only `sites`. Two of its posts are cut, and all are read with no browser."""
    blog = StoredBlog(site)
    blog.publish("mill", "pond", "weir"), blog.list_in_sitemap()
    for name in ("mill", "pond"):
        blog.show(name, text=text_of(name, 2))
    Path("calendar.yaml").write_text(
        yaml.safe_dump({"sources": "posts", "sites": [blog.base], "defaults": {"via": "api"}})
    )
    return blog


def publisher(blog, publish):
    """A command that has `publish` called with the name of the post."""
    save = blog.site.serve("/save", lambda request: str(publish(Path(request.body.decode()).stem)))
    script = f"import os, urllib.request as u; u.urlopen({save!r}, os.environ['AUDITOR_SOURCE'].encode())"
    return "--", sys.executable, "-c", script


@pytest.mark.parametrize("posts", ["--only mill", "--all", "{}/mill/ posts/mill.md"])
def test_the_calendars_sites_show_the_first_copy_and_no_second_is_made(blog, posts):
    command = publisher(blog, lambda name: blog.show(name, f"/{name}-2/"))
    done = auditor("repair", *posts.format(blog.base).split(), *command)
    assert (done.returncode, len(blog.site.hits("/save"))) == (1, 1)
    assert f"new copy of the post, at {blog.base}/mill-2/" in done.stderr


def test_all_ends_with_what_was_mended_and_what_was_not(blog):
    blog.write("lost")
    done = auditor(
        "repair", "--all", "--attempts", "1", *publisher(blog, lambda name: name == "pond" or blog.show(name))
    )
    assert (done.returncode, len(blog.site.hits("/save"))) == (1, 2)
    assert done.stderr.splitlines()[-4:] == [
        f"mended      mill  {blog.base}/mill/",
        f"not mended  lost  {blog.base}  The command was not run: the post is not published.",
        f"not mended  pond  {blog.base}/pond/  The post is stuck after 1 rewrite.",
        "1 mended, 2 not mended.",
    ]


def test_a_command_that_mends_every_post_is_run_once(blog):
    done = auditor("repair", "--all", *publisher(blog, lambda _: blog.publish("mill", "pond")))
    assert (done.returncode, len(blog.site.hits("/save"))) == (0, 1)
    assert done.stderr.endswith("2 mended, 0 not mended.\n")


def test_a_command_that_spoils_the_post_on_another_site_does_not_pass(blog):
    with Site() as site:
        second = StoredBlog(site)
        copy = second.show("mill")
        second.list_in_sitemap()
        command = publisher(blog, lambda name: blog.show(name) and second.show(name, text=text_of(name, 2)))
        done = auditor("repair", "--only", "mill", "--site", blog.base, "--site", second.base, *command)
    assert (done.returncode, f"not mended  mill  {copy}" in done.stderr) == (1, True)
