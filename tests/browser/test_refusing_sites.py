"""Sites that refuse a headless browser, and the ways of reading them all the same."""

import os
import subprocess

import httpx
import pytest

from tests.support.command import audit_json, verdicts, write_calendar
from tests.support.medium import Medium, has_a_window
from tests.support.posts import HEAD, WHOLE, page
from tests.support.site import Reply, Site, wait_until

SECRET = "s3cret-session-value"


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


def test_a_calendar_gives_one_site_a_window_and_the_others_stay_headless(site, medium, folder, display):
    posts = {"whole": medium.publish("Mill", WHOLE), "cut": medium.publish("Mill", HEAD)}
    posts |= {"deleted": medium.publish("Mill", WHOLE), "blog": site.serve("/post", page(WHOLE))}
    medium.delete(posts["deleted"])
    write_calendar(folder, posts, browsers={medium.host: "headed"})
    _, report = audit_json("audit", env=display)
    assert verdicts(report) == {"whole": "complete", "cut": "incomplete", "deleted": "gone", "blog": "complete"}
    assert [has_a_window(request) for request in site.hits("/post")] == [False]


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
