"""The author and the stranger: walls, leaks and expired profiles."""

import time

import pytest

from tests.support.command import cookie, write_profile
from tests.support.posts import HEAD, POST, WHOLE, page, render
from tests.support.site import Reply, redirect

STORY_MARKER = '<script type="application/ld+json">{"isAccessibleForFree": false}</script>'
PART_MARKER = STORY_MARKER.replace('{"is', '{"hasPart": {"@type": "WebPageElement", "is').replace("}<", "}}<")
PAYWALL = "<div class=paywall>Subscribe to read on</div>"
SIGN_OUT = "<a href=/logout>Sign out</a>"
PAGES = {
    "whole": page(WHOLE),
    "whole with a marker": page(WHOLE + PAYWALL, head=STORY_MARKER),
    "whole but a link": page(WHOLE.replace("href=", "title=")),
    "cut": page(HEAD),
    "cut, signed in": page(HEAD, before=SIGN_OUT),
    "cut story": page(HEAD, head=STORY_MARKER),
    "cut, with a hidden paywall": page(HEAD + PAYWALL.replace("class", "hidden class")),
    "most": page(WHOLE[: WHOLE.rindex("<p>")]),
    "error": page("<p>The database is down.</p>"),
    "cut, with gated comments": page(HEAD, head=PART_MARKER),
    "teaser": page(render(POST.splitlines()[0])),
    "paywall": page(HEAD + PAYWALL),
    "redirect": redirect("/login?next=post&token=abcdefgh12345678"),
    "401": Reply("Who are you?", 401),
    "404": Reply("Not here", 404),
    "410": Reply("Gone", 410),
}
# What the author gets, what the stranger gets, and the verdicts when public and when restricted.
# A verdict is None where another row has the same two states, whose verdict test_verdicts.py checks with no browser.
CASES = [
    ("whole", "whole", "complete", "exposed"),
    ("whole with a marker", "whole with a marker", "complete", "exposed"),
    ("whole", "whole but a link", "gated", "exposed"),
    ("whole", "paywall", "gated", "complete"),
    ("whole", "teaser", "gated", "complete"),
    ("whole", "most", None, "exposed"),
    ("whole", "error", None, "unobserved"),
    ("error", "error", None, "unobserved"),
    (None, "most", None, "exposed"),
    ("whole", "redirect", "gated", "complete"),
    ("whole", "404", "gated", "complete"),
    ("cut", "teaser", "incomplete", "incomplete"),
    ("cut story", "teaser", "incomplete", "incomplete"),
    ("cut, signed in", "teaser", None, "incomplete"),
    ("teaser", "teaser", None, "unobserved"),
    ("paywall", "paywall", "gated", "unobserved"),
    ("redirect", "redirect", "gated", "unobserved"),
    ("redirect", "whole", "unobserved", "exposed"),
    ("404", "404", "gone", "unobserved"),
    ("410", "410", "gone", "gone"),
    (None, "cut story", "gated", "withheld"),
    (None, "401", "gated", "withheld"),
    (None, "cut, with a hidden paywall", "incomplete", "exposed"),
    (None, "cut, with gated comments", "incomplete", "exposed"),
    ("teaser", None, "incomplete", "unobserved"),
    ("404", None, "gone", "unobserved"),
]


def by_access(public, restricted):
    return {access: verdict for access, verdict in {"public": public, "restricted": restricted}.items() if verdict}


def by_cookie(author, stranger):
    return lambda request: PAGES[author if "session=valid-session" in request.cookies else stranger]


def add_profiles(folder):
    write_profile(folder, "me", cookie("session", "valid-session"))
    write_profile(folder, "old", cookie("session", "valid-session", time.time() - 60))
    write_profile(folder, "rejected", cookie("__Host-session", "valid-session;"))
    (folder / "profiles" / "broken.json").write_text('{"cookies": "valid-session"')


@pytest.fixture(scope="module")
def results(module_site, audit_all):
    site, posts = module_site, {}
    site.serve("/login", "<h1>Welcome</h1><form><input name=email></form>")
    for number, (author, stranger, *verdicts) in enumerate(CASES):
        url = site.serve(f"/{number}", by_cookie(author or stranger, stranger or author))
        views = "both" if author and stranger else "signed_in" if author else "anonymous"
        for access in by_access(*verdicts):
            posts[f"{author}/{stranger}/{access}"] = {"url": url, "profile": "me", "access": access, "views": views}
    paid = site.serve("/paid", by_cookie("whole", "paywall"))
    posts |= {
        name: {"url": paid, "profile": name, "access": "restricted"} for name in ("old", "broken", "rejected", "nobody")
    }
    posts["none named"] = {"url": paid, "access": "restricted"}
    posts["accepted"] = {"url": paid, "profile": "me", "access": "restricted", "accept": "truncated"}
    return audit_all(posts, add_profiles, timeout=90)


@pytest.mark.parametrize(("author", "stranger", "public", "restricted"), CASES)
def test_the_verdict_of_two_views(results, author, stranger, public, restricted):
    expected = by_access(public, restricted)
    assert {access: results[f"{author}/{stranger}/{access}"].verdict for access in expected} == expected


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("old", "signed_out"),
        ("404/404/restricted", "signed_out"),
        ("broken", "profile_unusable"),
        ("rejected", "profile_unusable"),
        ("nobody", "no_profile"),
        ("none named", "no_profile"),
    ],
)
def test_a_profile_that_will_not_do_is_unobserved_with_the_command_that_mends_it(results, name, reason):
    view = results[name].views["signed_in"]
    assert (results[name].verdict, view.reason) == ("unobserved", reason)
    assert "auditor login" in view.detail
    assert "valid-session" not in view.detail


def test_accepting_a_cut_does_not_make_a_wall_a_leak(results):
    assert results["accepted"].verdict == "complete"


def test_a_token_that_a_redirect_adds_is_not_reported(results):
    view = results["whole/redirect/public"].views["anonymous"]
    assert (view.state, view.final_url.partition("?")[2]) == ("wall", "next=post&token=REDACTED")
