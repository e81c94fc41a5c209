"""`via: api`, against servers that answer as each service documents. WordPress is in the platform suite."""

import gzip
import json
from itertools import pairwise

import pytest

import auditor
from tests.support.command import write_calendar
from tests.support.posts import HEAD, POST, WHOLE
from tests.support.site import Reply, in_turn, json_reply, redirect

NO_BROWSER = {"browser": "/no/browser/is/needed"}
ARTICLE, ANSWER, ITEM = "/api/articles/me/mill", "/2.3/answers/7", "/v0/item/7.json"
COMMENT = "It's a fine mill.\n\nI hope that it turns again."
PLACES = {
    ARTICLE: ("/me/mill", {"platform": "devto", "body": POST, "title": "Q&A"}),
    ANSWER: ("/questions/1/why/7#7", {"platform": "stackexchange", "body": POST, "title": "Answers have none"}),
    "/2.3/questions/1": ("/questions/1/why", {"platform": "stackexchange", "body": POST, "title": "What's a mill?"}),
    ITEM: ("/item?id=7", {"platform": "hackernews", "body": COMMENT}),
}


def zipped(data, status=200):
    return Reply(gzip.compress(json.dumps(data).encode()), status, {"Content-Encoding": "gzip"})


@pytest.mark.parametrize(
    ("endpoint", "reply", "expected"),
    [
        (ARTICLE, json_reply({"title": "Q&A", "body_html": WHOLE}), "complete"),
        (ARTICLE, json_reply({"title": "Q&A", "body_html": HEAD, "body_markdown": POST}), "incomplete"),
        (ARTICLE, json_reply({"error": "not found", "status": 404}, 404), "gone"),
        (ARTICLE, Reply("<h1>Some other site</h1>", 404), "api_error"),
        (ARTICLE, Reply("", 403, {"cf-mitigated": "challenge"}), "challenge"),
        (ARTICLE, Reply("{", headers={"Content-Length": 99}), "broken_response"),
        (ANSWER, zipped({"items": [{"body": WHOLE}]}), "complete"),
        (ANSWER, zipped({"items": []}), "gone"),
        (ANSWER, zipped({"items": [{"answer_id": 7}]}), "api_error"),
        (ANSWER, zipped({"error_id": 502, "error_name": "throttle_violation"}, 400), "rate_limited"),
        ("/2.3/questions/1", zipped({"items": [{"title": "What&#39;s a mill?", "body": WHOLE}]}), "complete"),
        (ITEM, json_reply({"id": 7, "text": "It&#x27;s a fine mill.<p>I hope that it turns again."}), "complete"),
        (ITEM, json_reply({"id": 7}), "incomplete"),
        (ITEM, json_reply({"id": 7, "deleted": True}), "gone"),
        (ITEM, json_reply({"id": 7, "dead": True, "text": COMMENT}), "gone"),
        (ITEM, json_reply(None), "gone"),
        (ITEM, json_reply({"id": 7, "text": "[delayed]"}), "post_not_located"),
        (ANSWER, in_turn(zipped({"error_id": 503}, 400), zipped({"items": [{"body": WHOLE}]})), "complete"),
        (ITEM, json_reply({"error": "Permission denied"}, 401), "api_error"),
    ],
)
def test_each_documented_answer(site, folder, endpoint, reply, expected):
    site.serve(endpoint, reply)
    path, keys = PLACES[endpoint]
    result = auditor.check(site.base + path, via="api", **keys, **NO_BROWSER)
    view = result.views["anonymous"]
    assert (view.reason or result.verdict, result.via, list(result.views)) == (expected, "api", ["anonymous"])
    assert not view.observed or "what the site stores" in view.notes[0]


def test_devto_gets_its_header_and_its_retry_after(site, folder):
    site.serve(
        ARTICLE, in_turn(Reply("Retry later", 429, {"Retry-After": "2"}), json_reply({"title": "", "body_html": WHOLE}))
    )
    site.serve("/me/mill", '<meta property="forem:name" content="Ours">')
    assert auditor.check(site.base + "/me/mill", body=POST, via="api").ok
    first, second = site.hits(ARTICLE)
    assert (second.time - first.time >= 2, first.headers["accept"]) == (True, "application/vnd.forem.api-v1+json")


def test_devto_gets_three_requests_a_second_at_most(site, folder):
    site.serve(ARTICLE, json_reply({"title": "", "body_html": WHOLE}))
    defaults = {"via": "api", "platform": "devto"}
    assert auditor.audit(
        write_calendar(folder, dict.fromkeys("abcde", site.base + "/me/mill"), defaults=defaults), per_host=8
    ).ok
    times = [request.time for request in site.requests]
    assert min(later - earlier for earlier, later in zip(times, times[3:], strict=False)) >= 1


def test_stack_exchange_gets_its_filter_and_its_backoff(site, folder):
    site.serve(ANSWER, zipped({"items": [{"body": WHOLE}], "backoff": 1}))
    site.serve("/2.3/answers/8", site.pages[ANSWER])
    defaults = {"via": "api", "platform": "stackexchange"}
    assert auditor.audit(
        write_calendar(folder, {"a": site.base + "/a/7", "b": site.base + "/a/8"}, defaults=defaults)
    ).ok
    assert [later.time - earlier.time >= 1 for earlier, later in pairwise(site.requests)] == [True]
    assert site.hits(ANSWER)[0].path == f"{ANSWER}?site=127.0.0.1&filter=withbody"


def test_waiting_does_not_spend_stack_exchanges_quota(site, folder):
    site.serve(ANSWER, zipped({"items": [{"body": HEAD}]}))
    result = auditor.check(site.base + "/a/7", body=POST, via="api", platform="stackexchange", wait=2)
    assert (result.verdict, len(site.requests)) == ("incomplete", 1)


@pytest.mark.parametrize(
    ("path", "page", "expected"),
    [
        ("/Me/mill", Reply("A post"), "complete"),
        ("/old-name/mill", redirect("/me/mill"), "complete"),
        ("/another-forem/mill", Reply("A post"), "post_not_located"),
        ("/you/mill", Reply("", 403, {"cf-mitigated": "challenge"}), "challenge"),
    ],
)
def test_a_devto_post_that_readers_can_open_is_never_gone(site, folder, path, page, expected):
    site.serve(f"/api/articles{path}", json_reply({"error": "not found", "status": 404}, 404))
    site.serve(ARTICLE, json_reply({"title": "", "body_html": WHOLE}))
    site.serve("/me/mill", "A post")
    result = auditor.check(site.serve(path, page), body=POST, via="api", platform="devto")
    assert (result.views["anonymous"].reason or result.verdict) == expected


@pytest.mark.parametrize(("page", "verdict"), [("No such item.", "gone"), (COMMENT, "unobserved")])
def test_an_item_that_the_hacker_news_api_does_not_know_is_judged_by_its_page(site, folder, page, verdict):
    site.serve(ITEM, json_reply(None))
    assert (
        auditor.check(site.serve("/item?id=7", page), body=COMMENT, via="api", platform="hackernews").verdict == verdict
    )


def test_a_site_with_no_known_api_is_unobserved(site, folder):
    view = auditor.check(site.serve("/post", WHOLE), body=POST, via="api").views["anonymous"]
    assert (view.reason, "Set `platform`" in view.detail) == ("api_error", True)
