"""Mastodon and Bluesky threads, against servers that answer as each service documents."""

import json
import time
from datetime import UTC, datetime, timedelta
from html import escape
from urllib.parse import parse_qs, urlsplit

import pytest

import auditor
from auditor.platforms import mastodon as mastodon_reader
from tests.support.command import write_calendar
from tests.support.site import Reply, in_turn, json_reply

LINK = "https://example.org/mills/a-long-history-of-the-wheel"
TEXTS = [
    "We opened the sluice this morning for the first time in forty years. A thread.",
    "The wheel shuddered, shed a barrowload of moss, and began to turn — slowly at first.",
    f"Its history is at {LINK} if you want the whole story.",
    "By noon we had ground a sack of rye, and the baker has already asked for more.",
]
SOURCE = "\n\n---\n\n".join(TEXTS)
ME, OTHER = "ann", "bob"
BASE = 113000000000000000


def chain(*texts):
    """Posts as (number, parent's number, author, text)."""
    return [(number, number - 1 or None, ME, text) for number, text in enumerate(texts, 1)]


def replies_to(posts, number, depth):
    for post in posts:
        if post[1] == number and depth:
            yield post
            yield from replies_to(posts, post[0], depth - 1)


def query_of(request):
    return {name: values[0] for name, values in parse_qs(urlsplit(request.path).query).items()}


def mastodon(site, posts, has_timeline=True):
    def status(number, parent, author, text):
        spans = f'<span class="invisible">{LINK[:8]}</span><span class="ellipsis">{LINK[8:38]}</span><span class="invisible">{LINK[38:]}</span>'
        content = escape(text).replace(LINK, f'<a href="{LINK}">{spans}</a>')
        return {
            "id": str(BASE + number),
            "in_reply_to_id": parent and str(BASE + parent),
            "account": {"id": author},
            "content": f"<p>{content}</p>",
        }

    def timeline(request):
        later = [status(*post) for post in posts if post[2] == ME and BASE + post[0] > int(query_of(request)["min_id"])]
        return json_reply(later[:40][::-1])

    site.serve(f"/api/v1/statuses/{BASE + 1}", json_reply({"error": "Record not found"}, 404))
    for post in posts:
        descendants = [status(*each) for each in replies_to(posts, post[0], depth=20)][:60]
        site.serve(f"/api/v1/statuses/{BASE + post[0]}", json_reply(status(*post)))
        site.serve(
            f"/api/v1/statuses/{BASE + post[0]}/context", json_reply({"ancestors": [], "descendants": descendants})
        )
    if has_timeline:
        site.serve(f"/api/v1/accounts/{ME}/statuses", timeline)
    return f"{site.base}/@{ME}/{BASE + 1}"


def bluesky(site, posts, labels=()):
    def uri(number):
        return f"at://did:plc:{ME}/app.bsky.feed.post/{'3kaaaaaaaaaaa' if number == 1 else number}"

    def view(number, parent, author, text):
        label = "example.org/mills/a-long..."
        text = text.replace(LINK, label)
        record = {"text": text, "createdAt": f"2026-07-25T10:00:00.{number:03}Z"}
        if (start := text.encode().find(label.encode())) >= 0:
            record["facets"] = [
                {"index": {"byteStart": start, "byteEnd": start + len(label)}, "features": [{"uri": LINK}]}
            ]
        record |= {"reply": {"parent": {"uri": uri(parent)}}} if parent else {}
        return {
            "uri": uri(number),
            "author": {"did": f"did:plc:{author}", "labels": [{"val": each} for each in labels]},
            "record": record,
        }

    def node(post, depth):
        return {"post": view(*post)} | (
            {"replies": [node(each, depth - 1) for each in posts if each[1] == post[0]]} if depth else {}
        )

    def thread(request):
        post = next((post for post in posts if uri(post[0]) == query_of(request)["uri"]), None)
        depth = min(int(query_of(request).get("depth", 6)), 10)
        return json_reply({"thread": node(post, depth)}) if post else json_reply({"error": "NotFound"}, 400)

    site.serve("/xrpc/com.atproto.identity.resolveHandle", json_reply({"did": f"did:plc:{ME}"}))
    site.serve("/xrpc/app.bsky.feed.getPostThread", thread)
    site.serve(
        "/xrpc/app.bsky.feed.getAuthorFeed",
        json_reply({"feed": [{"post": view(*post)} for post in posts[::-1] if post[2] == ME]}),
    )
    return f"{site.base}/profile/{ME}.example/post/3kaaaaaaaaaaa"


def outcome(url, source=SOURCE):
    result = auditor.check(url, body=source, browser="/no/browser/is/needed")
    view = result.views["anonymous"]
    return result.verdict, view.reason or [(each.kind, each.source_line) for each in view.findings]


A, B, C, D = TEXTS
THREADS = {
    "whole": (chain(A, B, C, D), []),
    "with others' replies and an afterthought": (
        [
            *chain(A, B, C, D, "Thank you all for the kind words!"),
            (6, 2, OTHER, D),
            (7, 6, ME, "Quite so."),
            (8, None, ME, "Lunch was a sack of crisps."),
        ],
        [],
    ),
    "a part never posted": (chain(A, C, D), [("missing_text", 5)]),
    "the end never posted": (chain(A, B), [("truncated", 9)]),
    "the end in another's reply": ([*chain(A, B, C), (4, 3, OTHER, D)], [("truncated", 13)]),
    "a part cut": (chain(A, B[:48], C, D), [("missing_text", 5)]),
    "a part twice": (chain(A, B, B, C, D), [("duplicated", 5)]),
    "a retry beside the first try": ([*chain(A, B), (3, 1, ME, B), (4, 3, ME, C), (5, 4, ME, D)], [("duplicated", 5)]),
    "two parts swapped": (chain(A, B, D, C), [("out_of_order", 9)]),
    "a part that stands alone": ([*chain(A, B), (3, None, ME, C), (4, 3, ME, D)], [("out_of_order", 9)]),
    "a part that replies to the first": ([*chain(A, B), (3, 1, ME, C), (4, 3, ME, D)], [("out_of_order", 9)]),
    "a part deleted": ([*chain(A), (3, 2, ME, C), (4, 3, ME, D)], [("missing_text", 5), ("out_of_order", 9)]),
}


@pytest.mark.parametrize("service", [mastodon, bluesky])
@pytest.mark.parametrize("name", THREADS)
def test_each_fault_of_a_thread_is_named_at_its_line(site, folder, service, name):
    posts, findings = THREADS[name]
    assert outcome(service(site, posts)) == ("incomplete" if findings else "complete", findings)


@pytest.mark.parametrize("service", [mastodon, bluesky])
def test_a_thread_is_followed_past_the_cap_on_depth(site, folder, service):
    texts = [f"Step {number} of the work took us {number * 7} minutes in all." for number in range(45)]
    url = mastodon(site, chain(*texts), has_timeline=False) if service is mastodon else bluesky(site, chain(*texts))
    assert outcome(url, "\n\n---\n\n".join(texts)) == ("complete", [])


@pytest.mark.parametrize("service", [mastodon, bluesky])
def test_a_refrain_that_the_source_has_twice_is_no_copy(site, folder, service):
    assert outcome(service(site, chain(A, B, D, B)), "\n\n---\n\n".join([A, B, D, B])) == ("complete", [])


@pytest.mark.parametrize("service", [mastodon, bluesky])
def test_a_deleted_first_part_is_gone(site, folder, service):
    assert outcome(service(site, [])) == ("gone", [])


@pytest.mark.parametrize(
    ("has_timeline", "expected"), [(True, ("complete", [])), (False, ("unobserved", "post_not_located"))]
)
def test_parts_that_others_replies_crowd_out_are_never_called_lost(site, folder, has_timeline, expected):
    crowd = [(number, 1, OTHER, "Bravo!") for number in range(10, 80)]
    assert outcome(mastodon(site, [*crowd, *chain(A, B, C, D)], has_timeline)) == expected


def lone_status(site, **fields):
    url, path = mastodon(site, chain(A)), f"/api/v1/statuses/{BASE + 1}"
    site.serve(path, json_reply(json.loads(site.pages[path].body) | fields))
    return url


@pytest.mark.parametrize(
    ("typed", "acct", "is_same"),
    [
        ("@bob", "bob", True),
        ("@Bob@social.example.org", "bob", True),
        ("@bob@example.org", "bob", True),
        ("@bob@example.org", "bob@example.org", True),
        ("@bob@social.example.org", "bob@example.org", True),
        ("@bob@far.example", "bob", False),
        ("@bob@far.example", "bob@example.org", False),
        ("@bob", "bob@example.org", False),
    ],
)
def test_a_mention_may_have_any_spelling_that_names_its_account(site, folder, typed, acct, is_same):
    text, profile = "Our thanks go to {} for the loan of the pump.", "https://social.example.org/@bob"
    link = f'<span class="h-card"><a href="{profile}" class="u-url mention">@<span>bob</span></a></span>'
    url = lone_status(site, content=f"<p>{text.format(link)}</p>", mentions=[{"url": profile, "acct": acct}])
    assert (outcome(url, text.format(typed)) == ("complete", [])) is is_same


@pytest.mark.parametrize(
    ("listed", "verdict"),
    [("", "complete"), ("- Rye flour\n- Spelt flour", "complete"), ("Rye flour\nSpelt flour", "complete"), ("- Rye flour\n- Spelt flour\n- Coarse oats for porridge", "incomplete")],
)  # fmt: skip
def test_a_polls_choices_are_compared_if_the_source_lists_them(site, folder, listed, verdict):
    url = lone_status(site, poll={"options": [{"title": "Rye flour"}, {"title": "Spelt flour"}]})
    found, findings = outcome(url, f"{A}\n\n{listed}")
    assert (found, bool(findings)) == (verdict, verdict == "incomplete")


@pytest.mark.parametrize("service", [mastodon, bluesky])
def test_the_authors_other_posts_are_not_listed_for_a_whole_thread(site, folder, service):
    assert outcome(service(site, chain(*TEXTS))) == ("complete", [])
    assert site.hits(f"/api/v1/accounts/{ME}/statuses") + site.hits("/xrpc/app.bsky.feed.getAuthorFeed") == []


def test_a_limit_of_over_a_hundred_requests_is_kept(site, folder, monkeypatch):
    monkeypatch.setattr(mastodon_reader, "_LIMITS", ((101, 4.0),))
    post = {"url": mastodon(site, chain(A)), "body": A}
    assert auditor.audit(write_calendar(folder, {f"p{number}": post for number in range(51)})).ok
    assert site.requests[101].time - site.requests[0].time >= 4


def test_mastodons_429_is_waited_out_until_its_reset(site, folder):
    url, path, began = mastodon(site, chain(A)), f"/api/v1/statuses/{BASE + 1}", time.monotonic()
    reset = {"X-RateLimit-Reset": f"{datetime.now(UTC) + timedelta(seconds=4):%Y-%m-%dT%H:%M:%S.%fZ}"}
    site.serve(path, in_turn(json_reply({"error": "Too many requests"}, 429, **reset), site.pages[path]))
    assert (outcome(url, A), site.hits(path)[1].time - began >= 3.9) == (("complete", []), True)


QUOTED = {"uri": "at://did:plc:bob/app.bsky.feed.post/3kb", "author": {"did": "did:plc:bob", "handle": "bob.example"}}
GALLERY = {"items": [{"fullsize": f"https://cdn.invalid/{n}@jpeg", "alt": f"Stone {n}"} for n in range(5)]}
PICTURES = "\n\n".join(f"![Stone {n}](https://example.org/{n}.jpg)" for n in range(5))


@pytest.mark.parametrize(
    ("written", "embed"),
    [
        (PICTURES, GALLERY),
        ('<video src="https://example.org/wheel.mp4"></video>', {"playlist": "https://video.invalid/playlist.m3u8"}),
        ("https://bsky.app/profile/bob.example/post/3kb", {"record": QUOTED}),
        (f"{PICTURES}\n\nhttps://bsky.app/profile/did:plc:bob/post/3kb", {"record": {"record": QUOTED}, "media": GALLERY}),
    ],
    ids=["gallery", "video", "quoted post", "quoted post with a gallery"],
)  # fmt: skip
@pytest.mark.parametrize("is_there", [True, False])
def test_what_a_bluesky_post_embeds_is_read(site, folder, written, embed, is_there):
    url = bluesky(site, chain(A))
    post = {"uri": "at://first", "author": {"did": f"did:plc:{ME}"}, "record": {"text": A}}
    site.serve("/xrpc/app.bsky.feed.getPostThread", json_reply({"thread": {"post": post | {"embed": embed if is_there else None}}}))  # fmt: skip
    assert outcome(url, f"{A}\n\n{written}")[0] == ("complete" if is_there else "incomplete")


@pytest.mark.parametrize(
    ("reply", "reason"), [(json_reply({"error": "Sign in"}, 401), "refused"), (Reply("<h1>Home</h1>"), "api_error")]
)
def test_a_server_that_does_not_answer_as_mastodon_is_unobserved(site, folder, reply, reason):
    url = mastodon(site, [])
    site.serve(f"/api/v1/statuses/{BASE + 1}", reply)
    assert outcome(url) == ("unobserved", reason)


def test_an_account_that_hides_from_strangers_is_gated(site, folder):
    assert outcome(bluesky(site, chain(*TEXTS), labels=["!no-unauthenticated"]))[0] == "gated"
