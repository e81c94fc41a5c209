"""Bot challenges that come with status 200, beside damaged posts that look like them."""

import pytest

import auditor
from tests.mcp.test_mcp import call
from tests.support.posts import HEAD, POST, WHOLE, page

CAPTCHA = '<div class="g-recaptcha"></div><textarea name="g-recaptcha-response" hidden></textarea>'
CHALLENGES = {
    "hidden form": '<form hidden><input type=hidden name="solution"><input type=hidden name="js_challenge"></form>',
    "title": "<title>Reddit - Please wait for verification</title><p>One moment",
    "captcha": f"<title>Check</title><main><h1>Are you human?</h1><form>{CAPTCHA}<input type=submit></form></main>",
    "proof of work": '<h1>Hold on</h1><script id="anubis_challenge" type="application/json">{}</script>',
    "press and hold": '<p>Press and hold</p><div id="px-captcha"></div>',
}
DAMAGED = {
    "empty, with a comment form": page("", after=f"<form><textarea name=comment></textarea>{CAPTCHA}</form>"),
    "empty, in a bare theme": f"<h1>A post</h1><form><input type=email>{CAPTCHA}</form>",
    "cut, and bare": HEAD + CAPTCHA,
    "replaced by prose about challenges": page("<p>Please wait for verification</p>"),
}


def test_a_challenge_is_unobserved_and_a_damaged_post_with_a_captcha_is_not(module_site, audit_all):
    pages = CHALLENGES | DAMAGED
    results = audit_all({name: module_site.serve(f"/{at}", pages[name]) for at, name in enumerate(pages)})
    outcomes = {name: result.views["anonymous"].reason or result.verdict for name, result in results.items()}
    assert outcomes == dict.fromkeys(CHALLENGES, "challenge") | dict.fromkeys(DAMAGED, "incomplete")


@pytest.mark.parametrize("name", CHALLENGES)
@pytest.mark.parametrize("challenged", ["/", "/mill"])
def test_a_post_behind_a_challenge_is_never_called_unpublished(site, name, challenged):
    site.serve("/", page("<a href=/mill>Mill</a>"))
    site.serve(challenged, CHALLENGES[name])
    discovery = auditor.discover(sites=site.base, body=POST)
    assert (discovery.posts[0].state, "bot challenge" in discovery.sites[0].problem) == ("unobserved", True)


def test_a_short_post_whose_form_has_a_challenge_is_found(site):
    site.serve("/", page("<a href=/mill>Mill</a>"))
    site.serve("/mill", page(WHOLE, after=f"<form id=challenge-form>{CAPTCHA}</form>"))
    assert auditor.discover(sites=site.base, body=POST).posts[0].state == "found"


def test_an_agent_is_not_invited_to_publish_a_second_copy(site, tmp_path):
    site.serve("/", CHALLENGES["hidden form"])
    _, [result] = call(tmp_path, ("find_publication", {"sites": [site.base], "body": POST}))
    [post] = result.structured_content["posts"]
    assert post["state"] == "unobserved"
