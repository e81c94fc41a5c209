"""Exit 0 means that every site was reached, and that each post is on all of its own sites."""

from pathlib import Path

import pytest
import yaml

from tests.mcp.test_mcp import call
from tests.support.blog import Blog, text_of
from tests.support.command import audit_json, auditor, verdicts
from tests.support.posts import page, render
from tests.support.site import Reply, Site
from tests.support.stored import BY_API


@pytest.fixture
def second(folder):
    with Site() as site:
        yield Blog(site)


def write(**calendar):
    Path("calendar.yaml").write_text(yaml.safe_dump(calendar))


def by_url(report):
    return {each["url"]: each["verdict"] for each in report["results"]}


@pytest.mark.parametrize("options", [[], ["--no-history"]])
def test_a_site_that_is_down_is_unobserved(stored_blog, second, options):
    stored_blog.publish("mill"), stored_blog.list_in_sitemap()
    second.site.serve("/", Reply("Down", 500))
    done = auditor("audit", "posts", "--site", stored_blog.base, "--site", second.base, *BY_API, *options)
    assert (done.returncode, second.base in done.stdout) == (3, True)


def test_a_copy_on_another_site_is_audited_though_the_post_has_a_url(blog, second):
    blog.publish("mill"), blog.list_in_sitemap()
    copy = second.show("mill", text=text_of("mill", 2))
    second.list_in_sitemap()
    write(sites=[blog.base, second.base], posts=[{"source": "posts/mill.md", "url": blog.urls["/mill/"]}])
    code, report = audit_json("audit")
    assert (code, by_url(report)) == (1, {blog.urls["/mill/"]: "complete", copy: "incomplete"})


@pytest.mark.parametrize("place", ["post", "defaults", "front matter"])
def test_a_post_must_be_on_each_of_its_own_sites(stored_blog, second, folder, place):
    own = {"sites": [stored_blog.base, second.base]}
    stored_blog.write("mill", header=yaml.safe_dump({"auditor": own}) if place == "front matter" else "")
    stored_blog.show("mill"), stored_blog.list_in_sitemap(), second.show("other"), second.list_in_sitemap()
    post = {"source": "posts/mill.md"} | (own if place == "post" else {})
    write(sites=[stored_blog.base], posts=[post], defaults=own if place == "defaults" else {})
    code, report = audit_json("audit", *BY_API)
    assert (code, by_url(report)) == (1, {stored_blog.urls["/mill/"]: "complete", second.base: "not_published"})


def test_an_agent_gets_a_state_for_each_site(blog, second, folder):
    blog.publish("mill"), blog.list_in_sitemap(), second.show("other"), second.list_in_sitemap()
    write(sources="posts", sites=[blog.base, second.base])
    [answer] = call(folder, ("find_publication", {"source": "posts/mill.md"}))[1]
    [post] = answer.structured_content["posts"]
    assert [(each["site"], each["state"]) for each in post["sites"]] == [
        (blog.base, "found"),
        (second.base, "not_found"),
    ]


def test_an_agent_is_not_invited_to_publish_a_private_post_again(blog, folder):
    blog.write("paid", header="visibility: paid\n"), blog.show("other"), blog.list_in_sitemap()
    [answer] = call(folder, ("find_publication", {"source": "posts/paid.md", "sites": [blog.base]}))[1]
    assert [each["state"] for each in answer.structured_content["posts"]] == ["unobserved"]


def test_a_preview_stands_for_its_own_host_in_any_spelling_and_for_no_other(blog):
    blog.publish("mill", "pond", "weir")
    urls = {"mill": "https://example.org/mill/", "pond": "https://www.example.org/pond/", "weir": blog.urls["/weir/"]}
    write(posts=[{"source": f"posts/{name}.md", "url": url} for name, url in urls.items()])
    with Site() as preview:
        for name in ("mill", "pond"):
            preview.serve(f"/{name}/", page(render(text_of(name))))
        report = audit_json("audit", "--base-url", f"https://example.org={preview.base}")[1]
    assert verdicts(report) == {"mill": "complete", "pond": "complete"}
    assert [each["source"] for each in report["skipped"]] == ["posts/weir.md"]


def test_a_post_that_only_the_home_page_shows_is_gone(blog):
    blog.publish("mill"), blog.list_in_sitemap()
    assert auditor("discover", "posts", blog.base).returncode == 0
    blog.take_down("/mill/")
    blog.site.serve("/", page(render(text_of("mill"))))
    assert verdicts(audit_json("audit", "posts", "--site", blog.base)[1]) == {"mill": "gone"}
