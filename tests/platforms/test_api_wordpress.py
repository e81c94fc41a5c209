"""The WordPress API read, on sites that the real one in the platform suite does not cover."""

import pytest

import auditor
from auditor.fetch.api.wordpress import Pointers, api_addresses
from tests.support.posts import HEAD, POST, WHOLE
from tests.support.site import Reply, json_reply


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


@pytest.mark.parametrize(("host", "is_hosted"), [("mill.wordpress.com", False), ("mill.example", True)])
def test_a_hosted_blog_is_asked_for_at_the_hosts_own_api(host, is_hosted):
    addresses = api_addresses(f"https://{host}/2026/07/25/mill/", Pointers(is_hosted=is_hosted))
    assert next(addresses) == f"https://public-api.wordpress.com/wp/v2/sites/{host}/posts?slug=mill"
