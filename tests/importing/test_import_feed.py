"""Sources from a feed, and the audit that updates them first."""

import asyncio
import json
from html import escape

import pytest
import yaml

from auditor.errors import InputError
from auditor.importing.folder import write_export
from auditor.importing.ledger import read_ledger
from auditor.importing.reading import read_site
from tests.support.command import audit_json, auditor, verdicts
from tests.support.posts import page
from tests.support.site import Reply

SENTENCE = "The {0} keeper counts {1} boats at dusk, and writes each of them into the {0} ledger before supper."


def text(name, paragraphs=8):
    return "".join(f"<p>{SENTENCE.format(name, number + 2)}</p>" for number in range(paragraphs))


def serve_feed(site, posts, field="content:encoded"):
    items = "".join(
        f"<item><title>On the {name}</title><link>{site.base}/p/{name}?source=rss-1</link><guid>{name}</guid>"
        f"<{field}>{escape(html.replace('SELF', f'{site.base}/p/{name}'))}</{field}></item>"
        for name, html in posts.items()
    )
    for name in posts:
        site.serve(f"/p/{name}", page(text(name), title=f"On the {name}"))
    feed = f'<rss xmlns:content="http://purl.org/rss/1.0/modules/content/"><channel>{items}</channel></rss>'
    return site.serve("/feed", Reply(feed, headers={"Content-Type": "application/rss+xml"}))


def addresses(folder):
    return [post["url"] for post in yaml.safe_load((folder / "blog/calendar.yaml").read_text())["posts"]]


def test_nights_with_a_feed(site, folder):
    footer = '<p>The post <a href="SELF">On the weir</a> appeared first on <a href="/">Tides</a>.</p>'
    counter = '<img src="/stat" width="1" height="1">'
    paid = text("vault", 2) + '<p><a href="SELF">Read more</a></p>'
    feed = serve_feed(site, {"weir": text("weir") + footer + counter, "vault": paid})
    first = auditor("import", feed.removeprefix("http://"), "blog", "--quiet")
    assert (first.returncode, first.stdout) == (0, "")
    assert "only a summary of “On the vault”" in first.stderr
    assert addresses(folder) == [f"{site.base}/p/weir"]

    serve_feed(site, {"lock": text("lock")})
    notify = ("--notify", site.serve("/hook", "").replace("http:", "json:"))
    code, report = audit_json("audit", "blog", "--update", *notify)
    assert (code, verdicts(report), report["warnings"]) == (0, {"weir": "complete", "lock": "complete"}, [])
    assert not site.hits("/hook")

    site.serve("/feed", Reply("Gone", 404))
    code, report = audit_json("audit", "blog/calendar.yaml", "--update", "--only", "lock", *notify)
    assert (code, verdicts(report)) == (3, {"lock": "complete"})
    assert "The import failed" in report["sites"][0]["problem"]
    assert "The import failed" in json.loads(site.hits("/hook")[0].body)["message"]


@pytest.fixture
def read(folder):
    return lambda url: write_export(asyncio.run(read_site(url, read_ledger(folder / "blog"), 10)), folder / "blog")


@pytest.mark.parametrize(
    ("field", "paragraphs", "ending"),
    [
        ("description", 2, ""),
        ("description", 1, " [&#8230;]"),
        ("content:encoded", 1, "..."),
        ("content:encoded", 3, '<a href="SELF#more-1">Continue reading</a>'),
    ],
)
def test_a_feed_of_summaries_is_refused(site, folder, read, field, paragraphs, ending):
    with pytest.raises(InputError, match="only summaries"):
        read(serve_feed(site, {name: text(name, paragraphs) + ending for name in ("weir", "lock")}, field))
    assert not (folder / "blog").exists()


def test_whole_posts_in_the_field_for_summaries_are_taken_through_the_home_page(site, read):
    posts = {"weir": text("weir"), "lock": text("lock") + "<p>And so on…</p>", "mill": text("mill")}
    feed = serve_feed(site, posts, "description")
    home = site.serve("/", page("", head=f'<link rel="alternate" type="application/rss+xml" href="{feed}">'))
    assert len(read(home).added) == 3


def test_an_edit_is_taken_and_a_cut_is_held(site, folder, read):
    read(serve_feed(site, {"weir": text("weir"), "lock": text("lock")}))
    imported = read(serve_feed(site, {"weir": text("weir").replace("dusk", "dawn"), "lock": text("lock", 2)}))
    assert ([each.source for each in imported.replaced], imported.held) == (["posts/weir.html"], ["posts/lock.html"])


def test_a_feeds_token_is_not_kept(site, folder, read):
    read(serve_feed(site, {"weir": text("weir")}) + "?token=hush-hush")
    assert "hush" not in (folder / "blog/imported.json").read_text()
    done = auditor("audit", "blog", "--update")
    assert (done.returncode, "auditor import ADDRESS" in done.stderr) == (2, True)
