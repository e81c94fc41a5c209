"""Posts that must be on both the real WordPress and the real Ghost, through the installed command."""

import pytest

from tests.support.blog import text_of, title_of
from tests.support.command import audit_json, write_calendar
from tests.support.posts import render

pytestmark = pytest.mark.platforms


def test_each_copy_is_audited_and_a_missing_one_fails(wordpress, ghost, folder):
    on_ghost = {"shared": text_of("shared"), "shortened": text_of("shortened", 2), "forgotten": None}
    posts = {}
    for name, copy in on_ghost.items():
        url = wordpress.publish(render(text_of(name)), title=title_of(name))
        posts[name] = {"url": url, "title": title_of(name), "body": text_of(name)}
        if copy:
            ghost.publish(html=render(copy), title=title_of(name))
    calendar = write_calendar(folder, posts, defaults={"sites": [wordpress["URL"], ghost["URL"]]})

    code, report = audit_json("audit", calendar, "--anon", "--no-history")

    def verdicts_on(stand):
        return [result["verdict"] for result in report["results"] if result["url"].startswith(stand["URL"])]

    assert (code, verdicts_on(wordpress)) == (1, ["complete"] * 3)
    assert verdicts_on(ghost) == ["complete", "incomplete", "not_published"]
