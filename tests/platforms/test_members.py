"""Posts for members on the real Ghost and WordPress, through the installed command. Access comes from the sources."""

import pytest

from tests.platforms.publishing import TITLE, post_to_ghost, post_to_wordpress
from tests.support.command import audit_json, verdicts, write_calendar
from tests.support.posts import render

pytestmark = pytest.mark.platforms

FREE = "We rebuilt the sluice in March, from one fallen oak.\n\nA guided tour of the finished mill costs £40.\n\n"
PAID = (
    "Members get the whole cutting list, with each size and the order of the cuts.\n\n"
    "They also learn who sold us the ironwork, and what we paid for it in the end.\n"
)
MARKED = f"{FREE}<!--members-only-->\n\n{PAID}"


def audited(folder, posts, *flags):
    code, report = audit_json("audit", write_calendar(folder, posts), "--no-history", *flags)
    return code, verdicts(report)


def entry(url, field, text):
    return {"url": url, "body": f"---\ntitle: {TITLE}\n{field}\n---\n\n{text}"}


def test_ghost(ghost, sign_in, folder):
    def publish(sent, visibility, field="", source=MARKED):
        return entry(post_to_ghost(ghost, html=render(sent), visibility=visibility), field, source)

    posts = {
        "sound": publish(MARKED, "members"),
        "no preview": publish(FREE + PAID, "members", "visibility: members", FREE + PAID),
        "wrong price": publish(MARKED.replace("40", "90"), "members"),
        "marked, but public": publish(MARKED, "public"),
        "paid, but public": publish(FREE + PAID, "public", "visibility: paid", FREE + PAID),
    }
    failing = {"wrong price": "incomplete", "marked, but public": "exposed", "paid, but public": "exposed"}
    assert audited(folder, posts, "--anon") == (1, {"sound": "withheld", "no preview": "withheld"} | failing)
    sign_in("ghost", lambda tab: tab.goto(ghost["MEMBER_SIGNIN_URL"]))
    assert audited(folder, posts) == (1, {"sound": "complete", "no preview": "complete"} | failing)


def test_wordpress(wordpress, sign_in, folder):
    def publish(sent, **fields):
        url = post_to_wordpress(wordpress, render(sent), **fields)
        return entry(url, "auditor:\n  access: restricted\n  profile: admin", FREE + PAID)

    def log_in(tab):
        tab.goto(f"{wordpress['URL']}/wp-login.php")
        tab.request.post(tab.url, form={"log": "admin", "pwd": wordpress["ADMIN_PASSWORD"]}, max_redirects=0)

    # WordPress sends a stranger from a private post to any public one whose slug begins with the same letters.
    posts = {
        "private": publish(FREE + PAID, status="private", slug="accounts"),
        "public": publish(FREE + PAID),
        "public, and cut": publish(FREE + PAID.splitlines()[0]),
    }
    expected = {"private": "withheld", "public": "exposed", "public, and cut": "exposed"}
    assert audited(folder, posts, "--anon") == (1, expected)
    sign_in("admin", log_in)
    assert audited(folder, posts) == (1, expected | {"private": "complete", "public, and cut": "incomplete"})
