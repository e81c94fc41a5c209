"""Sites that refuse a headless browser, and the ways of reading them all the same."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import httpx
import pytest

import auditor
from tests.support.command import AUDITOR, audit_json, verdicts, write_calendar
from tests.support.medium import CHALLENGE, Medium, has_a_window
from tests.support.posts import HEAD, POST, WHOLE, page
from tests.support.site import Reply, Site, json_reply, wait_until

SECRET = "s3cret-session-value"
NO_DISPLAY = {"DISPLAY": "", "WAYLAND_DISPLAY": ""}


@pytest.fixture
def medium():
    with Site() as site:
        yield Medium(site)


@pytest.fixture
def users_browser(medium, folder, display):
    """The address of a browser that has a window, and is signed in to Medium."""
    sign_in = medium.site.serve("/sign-in", Reply("Welcome", headers={"Set-Cookie": f"sid={SECRET}"}))
    flags = ["--no-sandbox", "--no-first-run", "--remote-debugging-port=0", f"--user-data-dir={folder / 'chrome'}"]
    command, port = [os.environ["AUDITOR_BROWSER"], sign_in, *flags], folder / "chrome" / "DevToolsActivePort"
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, env=os.environ | display) as browser:
        wait_until(lambda: medium.site.hits("/sign-in") and port.exists())
        yield f"http://127.0.0.1:{port.read_text().split()[0]}"
        browser.terminate()


def visits(site, url):
    return site.hits(url.removeprefix(site.base))


def run_remedy(report):
    """Paste the first result's command into a shell that has no display, as cron's has none."""
    command = re.search(r"run `(.*?)`", report["results"][0]["views"]["anonymous"]["detail"])[1]
    path = {"PATH": f"{Path(AUDITOR).parent}:{os.environ['PATH']}"}
    return subprocess.run(command, shell=True, env=os.environ | NO_DISPLAY | path, capture_output=True, text=True)


def test_a_calendar_gives_one_site_a_window_and_the_others_stay_headless(site, medium, folder, display):
    posts = {"whole": medium.publish("Mill", WHOLE), "cut": medium.publish("Mill", HEAD)}
    posts |= {"deleted": medium.publish("Mill", WHOLE), "blog": site.serve("/post", page(WHOLE))}
    medium.delete(posts["deleted"])
    write_calendar(folder, posts, browsers={medium.host: "headed"})
    _, report = audit_json("audit", env=display)
    assert verdicts(report) == {"whole": "complete", "cut": "incomplete", "deleted": "gone", "blog": "complete"}
    assert [has_a_window(request) for request in site.hits("/post")] == [False]


@pytest.mark.parametrize("own_line", [None, "headless"])
def test_mediums_line_serves_a_story_on_a_publications_domain_that_has_no_line(site, medium, folder, display, own_line):
    (folder / "posts").mkdir()
    (folder / "posts" / "mill.md").write_text(POST)
    publication = Medium(site)
    story = publication.publish("Mill", WHOLE)
    medium.stories[story] = publication.stories[story]
    browsers = {medium.host: "headed"} | ({publication.host: own_line} if own_line else {})
    write_calendar(folder, {}, sources="posts", sites=[medium.home], browsers=browsers)
    _, report = audit_json("audit", env=display)
    verdict = "unobserved" if own_line else "complete"
    assert [(each["url"], each["verdict"]) for each in report["results"]] == [(story, verdict)]


def test_a_running_browser_serves_the_stranger_too_and_lends_it_no_cookie(site, medium, folder, users_browser):
    story, blog = medium.publish("Mill", WHOLE), site.serve("/post", page(WHOLE))
    write_calendar(folder, {"story": story, "blog": blog}, browsers={medium.host: users_browser})

    def tabs():
        return [tab["url"] for tab in httpx.get(f"{users_browser}/json").json() if tab["type"] == "page"]

    before = tabs()
    assert audit_json("audit")[0] == 0
    assert [request.cookies for request in visits(medium.site, story)] == ["", f"sid={SECRET}"]
    assert [has_a_window(request) for request in site.hits("/post")] == [False]
    assert tabs() == before
    assert audit_json("audit", "--anon", "--cdp", users_browser)[0] == 0
    assert (has_a_window(site.hits("/post")[-1]), site.hits("/post")[-1].cookies) == (True, "")
    assert audit_json("audit", "--signed-in", "--only", "story")[0] == 0
    assert visits(medium.site, story)[-1].cookies == f"sid={SECRET}"


@pytest.mark.skipif(not shutil.which("xvfb-run"), reason="needs xvfb-run, which .ci/run installs")
def test_the_command_that_a_refusal_names_reads_medium(medium, folder):
    (folder / "my posts").mkdir()
    (folder / "my posts" / "mill.md").write_text(POST)
    medium.publish("Mill", WHOLE)
    header = f"{medium.site.base}=X-Key:{SECRET}"
    code, report = audit_json("audit", "my posts", "--site", medium.home, "--header", header, env=NO_DISPLAY)
    detail = report["results"][0]["views"]["anonymous"]["detail"]
    assert (code, f"`browsers: {{{medium.host}: headed}}`" in detail, "X-Key" in detail) == (3, True, False)
    done = run_remedy(report)
    assert (done.returncode, "1 ok" in done.stdout) == (0, True)


def test_a_platform_that_has_an_api_is_sent_there_and_not_read_there_unasked(site, folder):
    site.serve("/2.3/answers/7", json_reply({"items": [{"body": WHOLE}]}))
    write_calendar(
        folder, {"answer": {"url": site.serve("/a/7", Reply("Forbidden", 403)), "platform": "stackexchange"}}
    )
    code, report = audit_json("audit")
    assert (code, site.hits("/2.3/answers/7")) == (3, [])
    done = run_remedy(report)
    assert (done.returncode, done.args) == (0, "auditor audit calendar.yaml --via api")


def test_a_refused_window_is_sent_to_the_users_browser(site, display, monkeypatch):
    monkeypatch.setenv("DISPLAY", display["DISPLAY"])
    view = auditor.check(site.serve("/post", CHALLENGE), body=POST, headed=True).views["anonymous"]
    assert ("use `--cdp http://127.0.0.1:9222`" in view.detail, "--headed" in view.detail) == (True, False)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ({"medium.com": "visible"}, "must give medium.com `headed`"),
        ({"medium.com": "http://example.org:9222"}, "a browser on this machine"),
        ({"medium": "headed"}, "such as medium.com"),
    ],
)
def test_a_bad_line_of_browsers_is_refused(folder, line, said):
    with pytest.raises(auditor.InputError, match=said):
        auditor.audit(write_calendar(folder, {"post": "http://127.0.0.1:1/"}, browsers=line))
