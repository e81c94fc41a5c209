"""A members' post that is deleted or drafted fails night after night, while a private post may answer 404."""

from tests.support.blog import text_of
from tests.support.command import audit_json, auditor, cookie, verdicts, write_calendar, write_profile
from tests.support.posts import HEAD, POST, WHOLE, page
from tests.support.site import Reply
from tests.support.stored import BY_API, StoredBlog

WALL, NOT_FOUND = page(HEAD + "<div class=paywall>Join us</div>"), Reply("Not found", 404)


def by_cookie(author, stranger):
    return lambda request: author if "valid-session" in request.cookies else stranger


def test_a_404_where_a_wall_should_be(site, folder):
    def entry(name, **keys):
        return {"url": f"{site.base}/{name}", "access": "restricted"} | keys

    write_profile(folder, "ghost", cookie("session", "valid-session"))
    write_profile(folder, "medium", cookie("session", "another-session", domain="medium.com"))
    posts = {name: entry(name) for name in ("deleted", "drafted", "private")}
    write_calendar(folder, posts)
    site.serve("/deleted", WALL), site.serve("/drafted", WALL)
    assert verdicts(audit_json("audit", "--anon")[1]) == dict.fromkeys(posts, "withheld")

    site.serve("/deleted", NOT_FOUND)
    for path in ("/drafted", "/private"):
        site.serve(path, by_cookie(page(WHOLE), NOT_FOUND))
    posts |= {
        "marked": entry("marked", body=f"{POST}\n<!--members-only-->\n\nMembers get the cutting list.\n"),
        "for members": entry("members", body=f"---\nvisibility: members\n---\n{POST}"),
    }
    write_calendar(folder, posts)
    gone = dict.fromkeys(["deleted", "marked", "for members"], "gone")
    code, report = audit_json("audit", "--anon", "--record", "night")
    assert (code, verdicts(report)) == (1, gone | {"drafted": "gone", "private": "withheld"})
    assert verdicts(audit_json("replay", "night")[1]) == verdicts(report)

    # No page tells the platform now, so the profile is known by its cookies.
    code, report = audit_json("audit")
    assert (code, verdicts(report)) == (1, gone | {"drafted": "incomplete", "private": "complete"})
    [unpublished] = report["results"][1]["views"]["anonymous"]["findings"]
    assert unpublished["kind"] == "unpublished"
    assert auditor("accept", unpublished["id"]).returncode == 0
    assert auditor("audit", "--only", "drafted").returncode == 0


def test_a_post_that_was_found_on_its_site_stays_gone(site, folder):
    blog = StoredBlog(site)
    blog.publish("first", "second")
    blog.write("paid", header="access: restricted\n")
    blog.show("paid", "/paid/", text_of("paid", 2), after="<div class=paywall>Join us</div>")
    blog.list_in_sitemap()

    def night(*flags):
        return verdicts(audit_json("audit", "posts", "--site", site.base, "--anon", "--only", "paid", *flags)[1])[
            "paid"
        ]

    assert night() == "withheld"
    blog.take_down("/paid/"), blog.list_in_sitemap()
    assert [night(*BY_API), night(*BY_API)] == ["gone", "gone"]
