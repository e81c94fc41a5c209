"""A later run fetches only what is new, and never raises an alarm from what it remembers."""

import asyncio
from pathlib import Path

import pytest

from auditor.calendar.opening import open_posts
from auditor.discovery.cache import cache_path
from auditor.discovery.search import Search
from auditor.model.settings import Settings
from tests.support.blog import index_page, sitemap, states_of, text_of
from tests.support.site import redirect


@pytest.fixture
def run(blog):
    def search():
        """What was found, and the posts' pages that were asked for."""
        blog.site.requests.clear()
        search = Search(open_posts(Path("posts"), [blog.base]), Settings(), cache_path(Path()))
        discovery = asyncio.run(search.on_its_sites()).discovery()
        return discovery, [request.path for request in blog.site.requests if request.path in blog.urls]

    return search


@pytest.mark.parametrize("has_sitemap", [True, False])
def test_a_later_run_fetches_only_the_new_page(blog, run, has_sitemap):
    blog.publish("mill", "weir")
    blog.list_in_sitemap() if has_sitemap else blog.site.serve("/", lambda _: index_page(blog.urls))
    assert sorted(run()[1]) == ["/mill/", "/weir/"]
    blog.publish("pond")
    discovery, fetched = run()
    assert (set(states_of(discovery).values()), fetched) == ({"found"}, ["/pond/"])
    assert " ".join(text_of("mill").split()[:3]).encode() not in cache_path(Path()).read_bytes()


def test_a_page_is_fetched_again_when_its_date_in_the_sitemap_changes(blog, run):
    urls = blog.publish("mill")
    for date, fetched in (("2026-01-01", ["/mill/"]), ("2026-01-01", []), ("2026-01-02", ["/mill/"])):
        blog.site.serve("/sitemap.xml", sitemap(urls, date))
        assert run()[1] == fetched


def test_a_placeholder_that_has_since_become_the_post_is_not_taken_from_memory(blog, run):
    blog.write("mill"), blog.list_in_sitemap(), blog.show("soon", "/p/1/")
    assert states_of(run()[0]) == {"mill": "not_found"}
    blog.show("mill", "/p/1/")
    assert states_of(run()[0]) == {"mill": "found"}


def test_a_duplicate_that_has_since_become_a_redirect_is_none(blog, run):
    blog.publish("mill"), blog.show("mill", "/mill-2/"), blog.list_in_sitemap()
    assert states_of(run()[0]) == {"mill": "duplicate"}
    blog.site.serve("/mill-2/", redirect("/mill/"))
    assert states_of(run()[0]) == {"mill": "found"}


def test_a_damaged_memory_costs_a_warning(blog, run):
    blog.publish("mill"), blog.list_in_sitemap()
    Path(".auditor").mkdir()
    cache_path(Path()).write_text("Not a database, and longer than a header.")
    discovery = run()[0]
    assert (states_of(discovery), ["delete it" in each for each in discovery.warnings]) == ({"mill": "found"}, [True])


def test_a_remembered_page_with_no_date_that_has_become_a_second_copy_is_noticed(blog, run):
    blog.publish("mill"), blog.show("soon", "/p/1/"), blog.list_in_sitemap()
    assert states_of(run()[0]) == {"mill": "found"}
    blog.show("mill", "/p/1/")
    assert states_of(run()[0]) == {"mill": "duplicate"}


def test_a_rewritten_post_is_found_though_its_date_in_the_sitemap_stays(blog, run):
    blog.write("mill"), blog.site.serve("/sitemap.xml", sitemap([blog.show("soon", "/p/1/")], "2026-01-01"))
    assert states_of(run()[0]) == {"mill": "not_found"}
    blog.show("mill", "/p/1/")
    assert states_of(run()[0]) == {"mill": "found"}


def test_a_source_that_was_rewritten_is_known_by_its_new_text(blog, run):
    blog.publish("mill"), blog.list_in_sitemap()
    run()
    blog.write("mill", text_of("another text"))
    blog.urls.clear(), blog.site.pages.pop("/mill/")
    moved = blog.show("mill", "/p/81/", text_of("another text"), title="Quite another title")
    blog.list_in_sitemap()
    assert [post.urls for post in run()[0].posts] == [(moved,)]
