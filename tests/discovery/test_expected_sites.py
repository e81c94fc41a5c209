"""Each site has its own answer, and a site that has most of the posts is expected to have the others."""

import asyncio
from pathlib import Path

import pytest
import yaml

from auditor.auditing.planning import AuditPlanner, MissingPost
from auditor.calendar import select
from auditor.calendar.opening import open_posts
from auditor.discovery.search import Search, open_targets
from auditor.model.settings import Settings
from tests.support.blog import NO_BROWSER, Blog, index_page, rss, sitemap, text_of
from tests.support.command import auditor
from tests.support.medium import FEED_LENGTH, Medium
from tests.support.posts import render
from tests.support.site import Site

NAMES = ("mill", "pond", "weir", "gate", "beam", "rope", "gear", "tide")


@pytest.fixture
def second(blog):
    with Site() as site:
        second = Blog(site)
        blog.list_in_sitemap(), second.list_in_sitemap()
        yield second


def cross_post(blog, second, pattern, *, dated=True):
    """One post for each character, the oldest first. All are on `blog`, and those marked x are on `second` too."""
    for day, (name, mark) in enumerate(zip(NAMES, pattern, strict=False), 1):
        blog.write(name, header=f"date: 2024-05-0{day}\n" * dated + "draft: true\n" * (mark == "d"))
        for each in {"x": (blog, second), "d": ()}.get(mark, (blog,)):
            each.show(name)
    write(sources="posts", sites=[blog.base, second.base])


def write(**calendar):
    Path("calendar.yaml").write_text(yaml.safe_dump(calendar))


def placed(*only):
    """Where each post would be audited, or is missing. No page is audited."""
    whole = open_posts(Path("calendar.yaml"))
    chosen = (select.only(whole, only) if only else whole).publications

    async def search():
        async with open_targets(whole.every_site) as targets:
            return await Search(whole, Settings(browser=NO_BROWSER)).run(targets, chosen)

    planner = AuditPlanner(whole, asyncio.run(search()))
    return [each for post in chosen for each in planner.outcomes_of(post)]


def missing(*only):
    """Each post that a site lacks, with that site and the verdict that it would get."""
    unplaced = (each for each in placed(*only) if isinstance(each, MissingPost))
    return [(each.publication.id, *each.sites, "unobserved" if each.failure else "not_published") for each in unplaced]


@pytest.mark.parametrize(
    ("pattern", "dated", "expected"),
    [
        ("xxx-", True, ["gate"]),
        ("xx-", True, []),  # It has too few.
        ("xxx--", True, []),  # It has less than three quarters.
        ("x-xxxxx-", True, ["pond", "tide"]),
        ("----xx-x", True, ["gear"]),  # It began later.
        ("----xx-x", False, []),
        ("-xxx", False, ["mill"]),
        ("xxx-dd", True, ["gate"]),  # Drafts do not count.
    ],
)
def test_a_site_with_most_posts_is_expected_to_have_the_rest(blog, second, pattern, dated, expected):
    cross_post(blog, second, pattern, dated=dated)
    assert sorted(missing()) == [(name, second.base, "not_published") for name in expected]


def test_a_run_of_one_post_judges_by_all_of_them(blog, second):
    cross_post(blog, second, "xxx-")
    second.site.serve("/sitemap.xml", sitemap([second.urls["/mill/"]]))  # Only a guess finds the other two.
    assert missing("gate") == missing() == [("gate", second.base, "not_published")]


def test_the_calendars_addresses_count_though_their_pages_are_gone(blog, second):
    cross_post(blog, second, "xxx-")
    posts = [
        {"source": f"posts/{name}.md", "url": (second if name != "gate" else blog).base + f"/{name}/"}
        for name in NAMES[:4]
    ]
    second.take_down("/mill/")
    write(sites=[second.base], posts=posts)
    assert missing() == [("gate", second.base, "not_published")]


def test_a_posts_own_sites_overrule_it(blog, second):
    cross_post(blog, second, "xxx-")
    write(sources="posts", sites=[blog.base, second.base], posts=[{"source": "posts/gate.md", "sites": [blog.base]}])
    assert missing() == []


def test_a_post_that_is_nowhere_is_missing_from_each_site(blog, second):
    cross_post(blog, second, "xxx-")
    blog.take_down("/gate/")
    assert missing() == [("gate", each.base, "not_published") for each in (blog, second)]


def test_a_site_that_was_named_twice_answers_once(blog, second):
    cross_post(blog, second, "xxx-")
    write(sources="posts", sites=[blog.base, second.base, f"{second.base}/sitemap.xml", f"{blog.base}/feed.xml"])
    blog.site.serve("/feed.xml", rss(list(blog.urls.values())[:3]))
    assert missing() == [("gate", second.base, "not_published")]


def test_a_site_that_is_not_listed_whole_may_have_it(blog, second):
    cross_post(blog, second, "xxx-")
    del second.site.pages["/sitemap.xml"]
    second.site.serve("/", index_page(second.urls.values(), after="<button>Load more</button>"))
    assert missing() == [("gate", second.base, "unobserved")]


def test_a_find_on_one_site_does_not_settle_a_doubt_on_another(blog, second):
    cross_post(blog, second, "-")
    second.show("mill", text=text_of("other prose"))
    assert missing() == [("mill", second.base, "unobserved")]


def test_a_post_that_went_out_empty_is_found_among_cards_that_quote_the_others(blog, second):
    cross_post(blog, second, "xxx-")
    cards = "".join(f"<div>{render(text_of(name, 2))}</div>" for name in ("news", "plans", "notes"))
    for name in ("news", "plans", "notes"):
        second.show(name)
    url = second.show("gate", text="", after=cards)
    assert [post.urls for post in second.discover().posts if post.source == "posts/gate.md"] == [(url,)]


def test_the_report_names_the_site_and_the_key_that_overrules_it(blog, second):
    cross_post(blog, second, "xxx-")
    done = auditor("audit", "--only", "gate", "--no-history")
    said = " ".join(done.stdout.split())
    assert (done.returncode, f"Not on {second.base}" in said, "none of the sites" in said) == (1, True, False)
    assert "3 of the 4 posts dated since 2024-05-01" in said
    assert "give the post its own `sites`" in said


def test_init_writes_todays_exceptions_but_excuses_no_post_that_is_nowhere(blog, second):
    cross_post(blog, second, "xxx-xxx-")
    blog.take_down("/tide/")
    Path("calendar.yaml").unlink()
    done = auditor("init", "posts", "--site", blog.base, "--site", second.base)
    posts = yaml.safe_load(Path("calendar.yaml").read_text())["posts"]
    assert {post["id"]: post["sites"] for post in posts if "sites" in post} == {"gate": [blog.base]}
    assert "posts/gate.md was not found on a site" in done.stderr
    assert {name for name, *_ in missing()} == {"tide"}


@pytest.mark.parametrize("dated", [True, False])
def test_init_takes_a_post_for_an_exception_unless_it_may_be_older_than_the_listing(blog, second, dated):
    cross_post(blog, second, "xx-x", dated=dated)
    del second.site.pages["/sitemap.xml"]
    second.site.serve("/", index_page(second.urls.values(), after="<button>Load more</button>"))
    Path("calendar.yaml").unlink()
    auditor("init", "posts", "--site", blog.base, "--site", second.base)
    assert missing() == ([] if dated else [("weir", second.base, "unobserved")])


@pytest.mark.parametrize("is_second_story", [True, False])
def test_a_second_story_is_a_copy_though_the_first_has_left_mediums_feed(blog, is_second_story):
    medium, html = Medium(blog.site), render(text_of("mill"))
    first = medium.publish("Mill", html)
    for number in range(FEED_LENGTH):
        medium.publish(f"Story {number}", render(text_of(str(number))))
    latest = medium.publish("Mill", html)
    url = first if is_second_story else latest.replace("/mill-", "/its-first-title-")
    write(sites=[medium.home], posts=[{"source": str(blog.write("mill")), "url": url}])
    assert [each.copies for each in placed()] == [(latest,) if is_second_story else ()]
