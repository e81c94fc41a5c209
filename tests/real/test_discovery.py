"""One command, with no calendar, on the real WordPress and Ghost."""

from collections import Counter

import pytest

from tests.support.blog import Blog, text_of, title_of
from tests.support.command import audit_json, verdicts
from tests.support.posts import render

pytestmark = pytest.mark.platforms
NAMES = [f"{season}-at-the-{place}" for season in ("spring", "summer", "autumn", "winter", "dawn", "dusk") for place in ("mill", "weir", "pond", "gate", "wheel")]  # fmt: skip
TWICE, CUT = NAMES[:2]


@pytest.mark.parametrize("platform", ["wordpress", "ghost"])
def test_thirty_posts_a_duplicate_a_cut_post_and_one_that_never_went_out(platform, request, site, folder):
    stand = request.getfixturevalue(platform)

    def publish(name, text):
        if platform == "ghost":
            return stand.publish(title=title_of(name), html=render(text))
        return stand.publish(render(text), title=title_of(name))

    for name in (*NAMES, "never-sent"):
        Blog(site).write(name)
    urls = {name: publish(name, text_of(name, 1 if name == CUT else 5)) for name in NAMES}
    copy, orphan = publish(TWICE, text_of(TWICE)), publish("typed-in-the-editor", text_of("typed"))

    exit_code, report = audit_json("audit", "posts", "--site", stand["URL"], "--timeout", "120")
    results = {result["id"]: result for result in report["results"]}
    errors = {name: [each for each in results[name]["views"]["anonymous"]["findings"] if each["severity"] == "error"] for name in (TWICE, CUT)}  # fmt: skip
    assert {name: results[name]["url"] for name in NAMES} == urls
    assert (exit_code, Counter(verdicts(report).values())) == (1, {"complete": 28, "incomplete": 2, "not_published": 1})
    assert [[each["kind"] for each in errors[name]] for name in (TWICE, CUT)] == [["duplicate_post"], ["truncated"]]
    assert (copy in errors[TWICE][0]["message"], orphan in report["unlisted"], report["warnings"]) == (True, True, [])
    assert len(report["unlisted"]) <= 2  # Each platform comes with one post of its own.
