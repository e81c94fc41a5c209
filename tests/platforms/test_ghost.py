import json
import time

import httpx
import jwt
import pytest

import auditor
from tests.platforms.publishing import RICH, TITLE, between, outcome
from tests.support.command import cookie, write_profile
from tests.support.posts import render

pytestmark = [pytest.mark.platforms, pytest.mark.usefixtures("folder")]


@pytest.fixture
def publish(ghost):
    def post(source="html", **fields):
        key, secret = ghost["ADMIN_API_KEY"].split(":")
        claims = {"aud": "/admin/", "iat": int(time.time()), "exp": int(time.time()) + 300}
        reply = httpx.post(
            f"{ghost['URL']}/ghost/api/admin/posts/",
            params={"source": source} if source else {},
            headers={"Authorization": f"Ghost {jwt.encode(claims, bytes.fromhex(secret), headers={'kid': key})}"},
            json={"posts": [{"title": TITLE, "status": "published", **fields}]},
            timeout=60,
        )
        assert reply.status_code == 201
        return reply.json()["posts"][0]["url"]

    return post


def test_a_rich_post_is_complete_as_html_and_as_markdown(publish):
    card = {"type": "markdown", "version": 1, "markdown": RICH}
    lexical = json.dumps({"root": {"type": "root", "version": 1, "children": [card]}})
    for url in (publish(html=render(RICH)), publish(None, lexical=lexical)):
        result = auditor.check(url, body=RICH, title=TITLE)
        assert (result.platform, result.verdict, result.views["anonymous"].findings) == ("ghost", "complete", ())


def test_html_without_its_parameter_publishes_an_empty_post(publish):
    assert outcome(publish(None, html=render(RICH)), RICH) == ("incomplete", ["truncated"])


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ('<iframe src="/map"></iframe>', ["not_checked"]),
        ("<svg><text>A drawn label</text></svg>", ["not_checked"]),
        ("<details><summary>More</summary>The folded words</details><div>Next in line</div>", []),
    ],
)
def test_what_the_importer_drops_or_glues(publish, written, expected):
    assert outcome(publish(html=render(between(written))), between(written)) == ("complete", expected)


def test_a_draft_under_its_preview_link(publish):
    url = publish(html=render(RICH), status="draft")
    assert outcome(url, RICH) == ("incomplete", ["unpublished"])
    assert auditor.check(url, body=RICH, access="restricted", views="anonymous").verdict == "exposed"


def test_members_only_posts(ghost, publish, sign_in, folder):
    html = render(RICH).replace("<h2>", "<!--members-only--><h2>")
    members, paid = (publish(html=html, visibility=each) for each in ("members", "paid"))

    def verdict(url, **options):
        return auditor.check(url, body=RICH, **options).verdict

    assert (verdict(members), verdict(members, access="restricted", views="anonymous")) == ("gated", "withheld")
    sign_in("ghost", lambda tab: tab.goto(ghost["MEMBER_SIGNIN_URL"]))  # Found by the platform's name.
    assert (verdict(members), verdict(members, access="restricted"), verdict(members, views="signed_in")) == (
        "gated",
        "complete",
        "complete",
    )
    assert verdict(paid, access="restricted") == "unobserved"
    write_profile(folder, "ghost", cookie("ghost-members-ssr", "no longer valid"))
    assert verdict(members, access="restricted") == "unobserved"
