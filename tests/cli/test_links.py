"""`--links`, and the summary's count of what was not checked. Every request is for one of the test's own servers."""

import asyncio
from collections import Counter
from contextlib import AsyncExitStack

import pytest

import auditor
from auditor.fetch import links
from auditor.fetch.pacing import HostLimiter
from tests.support.command import audit_json, cookie, write_calendar, write_profile
from tests.support.command import auditor as run
from tests.support.media import AFTER, BEFORE, assert_only, findings_of, post_with
from tests.support.posts import render
from tests.support.site import Reply, Site, redirect
from tests.support.stored import store

REPLIES = {
    "/there": (Reply("Here", headers={"Set-Cookie": "visit=1"}), None),
    "/html-only": (lambda request: Reply("", 200 if request.headers["accept"].startswith("text/html") else 404), None),
    "/moved": (redirect("/there"), None),
    "/404": (Reply("", 404), "broken_link"),
    "/410": (Reply("", 410), "broken_link"),
    "/moved-away": (redirect("/404"), "broken_link"),
    "/403": (Reply("", 403), "not_checked"),
    "/500": (Reply("", 500), "not_checked"),
    "/loop": (redirect("/loop"), "not_checked"),
    "/to-a-file": (redirect("file:///nowhere"), "not_checked"),
}


def linking(site, name, *addresses, **parts):
    written = " and ".join(f"[plan {number}]({address})" for number, address in enumerate(addresses))
    return post_with(site, name, written, render(written), **parts)


def stored(site, name, address, shown=None):
    """A post with one link, which is read with no browser. The page links to `shown` instead, if that is given."""
    text = f"{BEFORE}\n\n[A guide]({{}})\n\n{AFTER}"
    return store(site, name, render(text.format(shown or address))) | {"body": text.format(address)}


@pytest.fixture(scope="module")
def audited(tmp_path_factory):
    with Site() as site, Site() as other:
        for path, (reply, _) in REPLIES.items():
            site.serve(path, reply)
        posts = {path[1:]: linking(site, path[1:], path) for path in REPLIES}
        posts["again"] = linking(site, "again", "/there#top", "/404", after="<a href=/themes-own>Tags</a>")
        posts["many"] = linking(site, "many", *(other.serve(f"/{n}", Reply("Here", delay=0.2)) for n in range(6)))
        posts["signed-in"] = linking(site, "signed-in", site.serve("/for-all", "Here")) | {"profile": "me"}
        folder = tmp_path_factory.mktemp("links")
        write_profile(folder, "me", cookie("session", "a-secret-value"))
        report = auditor.audit(write_calendar(folder, posts), links=True, per_host=2)
        yield {result.id: result for result in report.results}, site, other


@pytest.mark.parametrize("path", REPLIES)
def test_only_a_404_or_a_410_is_a_broken_link(audited, path):
    result = audited[0][path[1:]]
    assert_only(result, REPLIES[path][1])
    assert result.verdict == "complete"


def test_each_link_is_asked_for_once_and_with_no_cookies(audited):
    results, site, _ = audited
    asked = [request for request in site.requests if "publication-auditor" in request.headers["user-agent"]]
    besides = ["/for-all", f"/{links._NO_SUCH_PAGE}", "/", "/posts/"]  # The last two may announce a feed.
    assert Counter(request.path for request in asked) == Counter([*REPLIES, *besides])
    assert not any(request.cookies for request in asked)
    assert findings_of(results["again"]) == ["broken_link: The link “plan 1” to /404 is broken: the server answers 404"]


def test_links_keep_to_the_per_host_limit(audited):
    results, _, other = audited
    assert_only(results["many"], None)
    assert (len(other.requests), other.most_at_once) == (6, 2)


def test_a_host_that_limits_our_rate_is_not_asked_again(site, tmp_path):
    posts = {"post": linking(site, "post", *(site.serve(f"/{n}", Reply("", 429)) for n in range(3)))}
    (result,) = auditor.audit(write_calendar(tmp_path, posts), links=True, per_host=1).results
    assert_only(result, "not_checked", "429 (the first of 3 links)")
    assert sum(len(site.hits(f"/{n}")) for n in range(3)) == 1


def test_a_public_site_sends_us_to_no_private_address(site, tmp_path, monkeypatch):
    async def is_private_site(_):
        return False

    monkeypatch.setattr(links, "is_private_site", is_private_site)
    posts = {"post": linking(site, "post", site.serve("/secret", "Only for this machine"))}
    (result,) = auditor.audit(write_calendar(tmp_path, posts), links=True).results
    assert_only(result, "not_checked", "private address")
    assert not site.hits("/secret")


def test_other_hosts_are_asked_only_on_request(site, tmp_path):
    with Site() as other:
        calendar = write_calendar(tmp_path, {"post": linking(site, "post", other.serve("/there", "A page"))})
        code, report = audit_json("audit", calendar)
        assert (code, report["summary"]["not_checked"], len(other.hits("/there"))) == (0, 0, 0)
        assert (run("audit", calendar, "--links").returncode, len(other.hits("/there"))) == (0, 1)


def test_the_summary_counts_what_was_not_checked(site, tmp_path):
    calendar = write_calendar(tmp_path, {"post": stored(site, "post", site.serve("/403", Reply("", 403)))})
    assert "1 ok. 1 part not checked" in run("audit", calendar, "--links").stdout


def test_a_short_link_must_redirect_to_the_sources_target(site, tmp_path):
    with Site() as other:
        target = other.serve("/guide", redirect(other.serve("/guide-2", "Use a fine sieve.")))
        shorts = {"right": redirect(f"{target}#sieve"), "no-anchor": redirect(target), "wrong": redirect("/guide-2")}
        posts = {
            name: stored(site, name, f"{target}#sieve", other.serve(f"/{name}", reply))
            for name, reply in shorts.items()
        }
        report = auditor.audit(write_calendar(tmp_path, posts), links=True)
    for result in report.results:
        assert_only(result, None if result.id == "right" else "link_changed")


def themed(title, text):
    return f"<title>{title} | The mill</title><script></script><nav>Home Posts About</nav><h1>{title}</h1><p>{text}"


SHELL = "<title>The mill</title><div id=app>Loading</div><script src=/app.js></script>"


@pytest.mark.parametrize(
    ("missing", "real", "broken"),
    [
        (lambda path: themed("Not found", f"There is nothing at {path}."), themed("Weirs", "There is one."), ["/lost"]),
        (lambda _: redirect("/"), themed("Not found", "A story of a lost key."), ["/lost"]),
        (lambda _: "Page not found", "A short page", ["/lost"]),
        (lambda _: SHELL, SHELL, []),
        (lambda _: themed("Sign in", "<input type=password>"), themed("Weirs", "There is one."), []),
    ],
    ids=["a page of its own", "the home page", "a bare error", "a shell for scripts", "a sign-in"],
)  # fmt: skip
def test_a_link_to_the_page_that_the_site_shows_for_any_missing_address(site, missing, real, broken):
    site.pages |= {"/": themed("Home", "Welcome."), "/real": real, "/post": themed("A post", "It has links.")}
    for path in ("/lost", f"/{links._NO_SUCH_PAGE}"):
        site.serve(path, missing(path))

    async def ask():
        async with AsyncExitStack() as cleanup:
            asker = links.LinkAsker(HostLimiter(2, 2), 10, (), cleanup)
            return await asker.ask(
                {site.base + path: () for path in ("/", "/real", "/lost")}, site=[f"{site.base}/post"]
            )

    answers = asyncio.run(ask())
    assert [url.removeprefix(site.base) for url, answer in answers.items() if answer.outcome != "works"] == broken
