"""A page that still shows an earlier version: how the audit, --wait and `repair` treat it, and the theme's own text."""

import sys

from tests.support.command import audit_json, auditor, write_calendar
from tests.support.posts import POST, WHOLE, page, paragraphs, render
from tests.support.site import Site, in_turn
from tests.support.stored import article, store

STALE = WHOLE.replace("ten minutes", "twenty minutes")
FROM_STORE = ("post.md", "--via", "api", "--platform", "devto")
DELETED = "<p>The parish council has since asked us to take these remarks about the vicar down.</p>"


def test_wait_outlasts_a_deploy_that_still_has_the_old_number(site, folder):
    (folder / "post.md").write_text(POST)
    assert auditor("check", site.serve("/stuck", page(STALE)), "post.md").returncode == 1
    url = store(site, "slow", in_turn(article(STALE), article(WHOLE)))["url"]
    done = auditor("check", url, *FROM_STORE, "--wait", "200")
    assert (done.returncode, len(site.hits("/api/articles/me/slow"))) == (0, 2)


def test_repair_republishes_a_stale_post_and_not_a_garbled_one(site, folder):
    garbled = WHOLE.replace("ten minutes", "ten&amp;nbsp;minutes")
    (folder / "post.md").write_text(POST)
    publisher = [sys.executable, "-c", "import os; print(os.environ['AUDITOR_URL'], file=open('calls', 'a'))"]
    for url in (store(site, "stale", STALE)["url"], store(site, "garbled", garbled)["url"]):
        assert auditor("repair", url, *FROM_STORE, "--attempts", "1", "--", *publisher).returncode == 1
    assert (folder / "calls").read_text().split() == [f"{site.base}/me/stale"]


def test_text_that_recurs_across_a_sites_posts_is_the_themes(site, folder):
    def post(server, path, seed, added):
        source = "\n\n".join(paragraphs(3, seed))
        return {"url": server.serve(path, page(render(source) + added)), "body": source}

    def blessing(number):
        return f"<p>Möge dein Mühlrad sich stets drehen, wünscht dir der Müller in Brief {number}.</p>"

    with Site() as other_site:
        posts = {
            "first": post(site, "/1", 1, blessing(1)),
            "second": post(site, "/2", 2, blessing(2)),
            "edited": post(site, "/3", 3, DELETED + blessing(3)),
            "edited-copy": post(site, "/4", 3, DELETED),
            "elsewhere": post(other_site, "/1", 5, blessing(5)),
        }
        write_calendar(folder, posts)
        _, report = audit_json("audit", "--strict")
    outcomes = {each["id"]: (each["ok"], len(each["views"]["anonymous"]["findings"])) for each in report["results"]}
    assert outcomes == dict.fromkeys(posts, (False, 1)) | {"first": (True, 0), "second": (True, 0)}
