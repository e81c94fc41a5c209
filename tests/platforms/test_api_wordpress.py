"""The WordPress API read, on sites that the real one in the platform suite does not cover."""

from urllib.parse import quote, urlsplit

import pytest
from bs4 import BeautifulSoup

import auditor
from auditor.platforms import wordpress
from tests.support.posts import HEAD, POST, WHOLE
from tests.support.site import Reply, Site, json_reply


def stored(link, html=WHOLE):
    return {"link": link, "title": {"rendered": ""}, "content": {"rendered": html}}


def outcome(url):
    result = auditor.check(url, body=POST, via="api", platform="wordpress")
    return result.views["anonymous"].reason or result.verdict


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        (Reply("", 404), "gone"),
        (Reply("", 410), "gone"),
        (Reply("A recipe, which is no post"), "post_not_located"),
        (Reply("", 403), "refused"),
        (Reply("", 403, {"cf-mitigated": "challenge"}), "challenge"),
        (Reply("", 429, {"Retry-After": "3600"}), "rate_limited"),
        (Reply("", 503, {"Retry-After": "3600"}), "server_error"),
    ],
)
def test_a_post_that_the_api_lacks_is_gone_only_if_its_page_is(site, folder, page, expected):
    site.pages |= dict.fromkeys(("/wp-json/wp/v2/posts", "/wp-json/wp/v2/pages"), json_reply([]))
    assert outcome(site.serve("/mill/", page)) == expected


def test_the_api_is_read_although_the_page_is_challenged(site, folder):
    url = site.serve("/mill/", Reply("", 403, {"cf-mitigated": "challenge"}))
    site.serve("/wp-json/wp/v2/posts", json_reply([stored(url)]))
    assert outcome(url) == "complete"


def test_another_page_with_the_same_slug_does_not_stand_in(site, folder):
    site.serve("/wp-json/wp/v2/posts", json_reply([]))
    site.serve("/wp-json/wp/v2/pages", json_reply([stored("/new/intro/"), stored("/draft/intro/", HEAD)]))
    assert [outcome(f"{site.base}/{parent}/intro/") for parent in ("old", "new", "draft")] == [
        "gone",
        "complete",
        "incomplete",
    ]


@pytest.mark.parametrize(
    "page",
    [
        Reply(headers={"Link": '</blog/api/7>; rel="alternate"; type="application/json", </x/7>; rel="alternate"; type="application/activity+json"'}),
        Reply('<link rel=alternate type="application/json" href="/feed.json"><link rel=alternate type="application/json" href="/blog/api/7">'),
        Reply('<link rel="https://api.w.org/" href="/blog/wp-json/">'),
    ],
)  # fmt: skip
def test_the_api_is_found_by_any_of_the_pages_links(site, folder, page):
    url = site.serve("/blog/archives/7", page)
    site.serve("/blog/api/7", json_reply(stored(url)))
    site.serve("/blog/wp-json/wp/v2/posts", json_reply([stored(url)]))
    assert outcome(url) == "complete"


@pytest.mark.parametrize(
    "head", ["<meta name=generator content=WordPress.com>", "<link rel=https://api.w.org/ href={}>"]
)
def test_a_hosted_blog_is_asked_for_at_the_hosts_own_api(site, folder, monkeypatch, head):
    with Site() as hosted:
        monkeypatch.setattr(wordpress, "_HOSTED_API", hosted.base)
        url = site.serve("/2026/07/25/mill/", head.format(f"{hosted.base}/wp-json/"))
        hosted.serve(f"/wp/v2/sites/{quote(urlsplit(url).netloc)}/posts?slug=mill", json_reply([stored(url)]))
        assert outcome(url) == "complete"


def test_a_blog_under_wordpress_com_needs_no_page_to_name_its_api():
    apis = wordpress._find_api("https://mill.wordpress.com/mill/", BeautifulSoup("", "lxml"), "")
    assert apis == ["https://public-api.wordpress.com/wp/v2/sites/mill.wordpress.com"]


def test_a_link_header_alone_shows_that_a_site_is_wordpress(site, folder):
    url = site.serve("/mill/", Reply("<p>", headers={"Link": '</blog/?rest_route=/>; rel="https://api.w.org/"'}))
    site.serve("/blog/?rest_route=/wp/v2/posts&slug=mill", json_reply([stored(url)]))
    assert auditor.check(url, body=POST, via="api").verdict == "complete"
