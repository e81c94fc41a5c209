"""A post's copies in feeds, public APIs and AMP pages, through the installed command."""

import json
from datetime import UTC, datetime
from html import escape

import pytest

from auditor.auditing.copies.entries import should_list
from auditor.auditing.copies.fetching import FetchedFeed
from auditor.listing.feed_formats import Feed, Item
from auditor.model.publication import Publication
from tests.support.command import audit_json, auditor, cookie, verdicts, write_calendar, write_profile
from tests.support.posts import render
from tests.support.site import Reply, in_turn, json_reply

FIRST = "We took the supers off in August, on the first dry morning for a week."
SECOND = "The extractor was borrowed from the club, and it wobbled badly until we bolted it down."
THIRD = "Thirty jars went to the neighbours, who had put up with the swarm all summer."
POST = f"{FIRST}\n\n{SECOND}\n\n{THIRD}"
PAID = f"{FIRST}\n\n<!--members-only-->\n\n{SECOND}\n\n{THIRD}"
CODE = f"{FIRST}\n\n```sh\nweigh --hive north\n```\n\n{THIRD}"
CUT = render(f"{FIRST}\n\nThe extractor was borrowed from the")
WALL = render(FIRST) + "<aside class=paywall>Members only</aside>"
FEED_LINK = '<link rel=alternate type="application/rss+xml" href="/feed.xml">'
MAY = "Wed, 01 May 2024 00:00:00 GMT"


def page(body, head=FEED_LINK):
    html = f"<!doctype html><title>Bees</title>{head}<article><div class=entry-content>{body}</div></article>"
    return Reply(html, headers={"Set-Cookie": "visit=1"})


def feed(entries, field="content:encoded"):
    items = "".join(
        f"<item><title>Of {name}</title><link>/{name}/?utm_source=rss</link><pubDate>{MAY}</pubDate>"
        f"<{field}>{escape(html)}</{field}></item>"
        for name, html in entries.items()
    )
    rss = f'<rss xmlns:content="http://purl.org/rss/1.0/modules/content/"><channel>{items}</channel></rss>'
    return Reply(rss, headers={"Content-Type": "application/rss+xml"})


def calendar(site, folder, sources):
    return write_calendar(folder, {name: {"url": f"{site.base}/{name}/", "body": sources[name]} for name in sources})


def faults(report):
    found = {
        result["id"]: {
            f"{name} {finding['kind']} {finding['severity']}"
            for name, view in result["views"].items()
            for finding in view.get("findings", ())
            if name != "anonymous" and not finding["accepted"]
        }
        for result in report["results"]
    }
    return {name: each for name, each in found.items() if each}


def by_feed(site, folder, sources, served, *flags):
    site.serve("/", page(""))
    site.serve("/feed.xml", served)
    return audit_json("audit", calendar(site, folder, sources), "--via", "feed", *flags)


def test_each_entry_is_judged_beside_its_page_and_replayed(site, folder):
    picture = f"{FIRST}\n\n![The swarm](swarm.svg)\n\n{THIRD}"
    posts = {  # The source, the page and the entry.
        "cut": (POST, render(POST), CUT),
        "leak": (PAID, WALL, render(POST)),
        "teaser": (PAID, WALL, render(FIRST)),
        "picture": (picture, render(picture), render(picture)),
        "unlisted": (f"---\ndate: 2024-06-01\n---\n{POST}", render(POST), None),
        "old": (f"---\ndate: 2024-04-01\n---\n{POST}", render(POST), None),
        "refused": (POST, None, CUT),
        "draft": (f"---\ndate: 2999-01-01\n---\n{POST}", None, render(POST)),
    }
    for name, (_, shown, _) in posts.items():
        site.serve(f"/{name}/", page(shown) if shown else Reply("No", 403 if name == "refused" else 404))
    drawing = '<svg xmlns="http://www.w3.org/2000/svg" width="90" height="90"/>'
    site.serve("/picture/swarm.svg", Reply(drawing, headers={"Content-Type": "image/svg+xml"}))
    site.serve("/", page(""))
    whole = {f"other-{n}": render(f"{POST}\n\n{POST}") for n in range(6)}
    site.serve("/feed.xml", feed({name: entry for name, (_, _, entry) in posts.items() if entry} | whole))
    path = calendar(site, folder, {name: source for name, (source, _, _) in posts.items()})
    code, report = audit_json("audit", path, "--anon", "--record", "kept")
    assert faults(report) == {
        "cut": {"feed truncated error"},
        "leak": {"feed paid_text_leaked error"},
        "picture": {"feed broken_image warning"},
        "unlisted": {"feed missing_from_feed warning"},
        "refused": {"feed truncated error"},
        "draft": {"feed draft_is_live error"},
    }
    failing = {"cut": "incomplete", "leak": "exposed", "refused": "incomplete", "draft": "incomplete"}
    assert (code, verdicts(report)) == (1, dict.fromkeys(posts, "complete") | failing | {"teaser": "withheld"})
    assert [request.cookies for request in site.hits("/feed.xml")] == [""]
    assert audit_json("replay", "kept")[1]["results"] == report["results"]
    assert "In the feed: The post stops" in auditor("replay", "kept").stdout
    auditor("replay", "kept", "--report", "report.html")
    assert "Strangers can read the paid part in the feed" in (folder / "report.html").read_text()


def test_an_api_or_an_amp_page_may_leak_and_a_failing_feed_hides_only_restricted_posts(site, folder):
    def listed(name, text):
        return [{"link": f"{site.base}/{name}/", "content": {"rendered": render(text)}}]

    api = '<link rel="https://api.w.org/" href="/wp-json/">'
    ghost = '<meta name=generator content="Ghost 6"><script data-key=abc data-ghost="/"></script>'
    heads = {"wp": api, "guarded": api, "ghost": ghost, "amp": '<link rel=amphtml href="/amp/amp/">'}
    for name, head in heads.items():
        site.serve(f"/{name}/", page(WALL, head))
    site.serve("/wp-json/wp/v2/posts", json_reply(listed("wp", POST) + listed("guarded", FIRST)))
    part = {"posts": [{"slug": "ghost", "html": render(POST)}], "meta": {"pagination": {"next": None}}}
    site.serve("/ghost/api/content/posts/", json_reply(part))
    site.serve("/amp/amp/", page(render(POST)))
    site.serve("/unseen/", page(WALL))
    site.serve("/public/", page(render(POST)))
    site.serve("/feed.xml", Reply("", 503))
    site.serve("/gone/", page(render(POST), FEED_LINK.replace("feed.xml", "gone.xml")))
    sources = dict.fromkeys((*heads, "unseen"), PAID) | {"public": POST, "gone": POST}
    _, report = audit_json("audit", calendar(site, folder, sources), "--anon")
    leaks = {"wp": "api", "ghost": "api", "amp": "amp"}
    assert faults(report) == {name: {f"{view} paid_text_leaked error"} for name, view in leaks.items()}
    passing = {"guarded": "withheld", "unseen": "unobserved", "public": "complete", "gone": "complete"}
    assert verdicts(report) == dict.fromkeys(leaks, "exposed") | passing
    assert sorted("/gone.xml" in warning for warning in report["warnings"]) == [False, True]


def test_by_feed_no_page_is_seen_and_a_feed_may_lack_what_only_a_page_can_show(site, folder):
    rich = f'{FIRST}\n\n<iframe src="https://www.youtube.com/embed/aaaaaaaaaaa"></iframe>\n\n$$x^2 + y$$\n\n{THIRD}'
    footer = '<p>The post <a href="/{0}/">Of {0}</a> appeared first on our diary of the bees.</p>'
    posts = {
        "players": (rich, render(FIRST) + r"<p>\[x^2 + y\]</p>" + render(THIRD), None),
        "footer": (POST, render(POST) + footer.format("footer"), None),
        "long": (f"{POST}\n\n{FIRST}", render(f"{POST}\n\n{FIRST}"), None),
        "headed": (f"---\ntitle: Bees\n---\n# A year with them\n\n{POST}", render(POST), None),
        "section": (f"{FIRST}\n\n# A year with them\n\n{THIRD}", render(f"{FIRST}\n\n{THIRD}"), "missing_text"),
        "code": (CODE, render(f"{FIRST}\n\n{THIRD}"), "missing_code"),
        "raw": (f"{FIRST} It was **very** hot.", f"<p>{FIRST} It was **very** hot.</p>", "raw_markup"),
        "cut": (POST, CUT + footer.format("cut"), "truncated"),
        "paid": (f"---\naccess: paid\n---\n{POST}", render(POST), "paid_text_leaked"),
    }
    sources = {name: source for name, (source, _, _) in posts.items()} | {"older": POST}
    _, report = by_feed(site, folder, sources, feed({name: entry for name, (_, entry, _) in posts.items()}))
    assert faults(report) == {name: {f"feed {kind} error"} for name, (_, _, kind) in posts.items() if kind}
    assert (verdicts(report)["footer"], verdicts(report)["older"]) == ("complete", "unobserved")
    assert "No page was seen" in report["results"][0]["views"]["feed"]["notes"][0]
    assert {request.path for request in site.requests} == {"/", "/feed.xml"}


WHOLE = {"one": render(POST), "two": render(POST)}


@pytest.mark.parametrize(
    ("source", "served", "verdict"),
    [
        (POST, feed({"post": CUT, "one": CUT, "two": CUT}), "unobserved"),
        (POST, feed({"post": render(FIRST) + '<a href="/post/#more-1">Read on</a>'} | WHOLE), "unobserved"),
        (POST.replace("\n\n", "\n\n<!--more-->\n\n", 1), feed({"post": render(FIRST)} | WHOLE), "unobserved"),
        (POST, feed({"post": render(FIRST)} | WHOLE, "description"), "unobserved"),
        (POST, feed({"post": render(FIRST)} | WHOLE), "incomplete"),
        (POST, feed({"post": CUT} | WHOLE, "description"), "incomplete"),
    ],
    ids=["others", "link", "more", "field", "whole field", "broken off"],
)
def test_a_short_entry_is_a_summary_only_if_something_shows_it(site, folder, source, served, verdict):
    _, report = by_feed(site, folder, {"post": source, "one": POST, "two": POST}, served, "--only", "post")
    assert verdicts(report) == {"post": verdict}


def test_an_entry_that_predates_the_last_edit_warns_and_is_waited_for(site, folder):
    sources = {"post": f"---\nlastmod: 2024-06-01\n---\n{POST}"}
    code, report = by_feed(site, folder, sources, feed({"post": CUT}))
    assert (code, faults(report)) == (0, {"post": {"feed truncated warning"}})
    code, report = by_feed(
        site, folder, sources, in_turn(feed({"post": CUT}), feed({"post": render(POST)})), "--wait", "99"
    )
    assert (code, faults(report)) == (0, {})


def test_a_broken_feed_is_reported_once_and_can_be_accepted(site, folder):
    for name in WHOLE:
        site.serve(f"/{name}/", page(render(POST)))
    site.serve("/feed.xml", feed({"one": "\x1b"}))
    path = calendar(site, folder, dict.fromkeys(WHOLE, POST))
    code, report = audit_json("audit", path)
    assert (code, faults(report)) == (1, {"one": {"feed broken_feed error"}})
    auditor("accept", "--all")
    assert auditor("audit", path).returncode == 0


def test_accepting_a_cut_entry_does_not_accept_a_cut_page(site, folder):
    site.serve("/post/", in_turn(page(render(POST)), page(CUT)))
    site.serve("/feed.xml", feed({"post": CUT}))
    path = calendar(site, folder, {"post": POST})
    assert auditor("audit", path).returncode == 1
    auditor("accept", "--all")
    assert auditor("audit", path, "--via", "feed", "--no-history").returncode == 0
    assert auditor("audit", path).returncode == 1


def test_a_draft_with_no_page_is_found_in_the_one_reading_of_the_feed(site, folder):
    (folder / "posts").mkdir()
    for name in ("draft", "kept"):
        text = POST if name == "draft" else "These notes stay in the drawer until the spring has come and gone."
        (folder / "posts" / f"{name}.md").write_text(f"---\ntitle: Of {name}\ndraft: true\n---\n\n{text}")
    site.serve("/", page(""))
    site.serve("/feed.xml", feed({"draft": render(POST)}))
    code, report = audit_json("audit", "posts", "--site", site.base)
    assert (code, faults(report)) == (1, {"draft": {"feed draft_is_live error"}})
    assert [each["id"] for each in report["skipped"]] == ["kept"]
    assert [request.cookies for request in site.hits("/feed.xml")] == [""]


def test_a_secret_in_an_entry_is_not_reported_or_recorded(site, folder):
    secret = "k3Jd92hs0Qm27xLw"
    write_profile(folder, "generic", cookie("session", secret))
    _, report = by_feed(
        site, folder, {"post": POST}, feed({"post": render(POST.replace("club", secret))}), "--record", "kept"
    )
    assert faults(report) == {"post": {"feed text_changed error"}}
    assert secret not in json.dumps(report) + (folder / "kept/posts/0.json").read_text()


@pytest.mark.parametrize("shares_page", [False, True])
def test_a_feed_need_not_list_a_notice_that_has_no_page_of_its_own(shares_page):
    older = Item(url="https://hives.test/release.html", id="release", published=datetime(2024, 1, 1, tzinfo=UTC))
    fetched = FetchedFeed("https://hives.test/feed.xml", Feed(items=[older]))
    notice = Publication(id="notice", url="https://hives.test/news.html", shares_page=shares_page)
    assert should_list(fetched, notice, datetime(2024, 5, 1, tzinfo=UTC), {}) is not shares_page
