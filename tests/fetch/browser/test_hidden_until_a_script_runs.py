"""Hexo's NexT theme hides a whole post until a script from another site fades it in."""

import pytest

from tests.support.posts import POST, WHOLE, page
from tests.support.site import Reply


@pytest.fixture(scope="module")
def results(module_site, audit_all):
    elsewhere = module_site.serve("/fade.js", Reply("", 503)).replace("127.0.0.1", "localhost")
    script = f"<script src={elsewhere}></script>"
    pages = {
        "hidden": page(WHOLE, head=f"<style>article {{ visibility: hidden }}</style>{script}"),
        "emptied": page("", head=script),
    }
    posts = {
        name: {"url": module_site.serve(f"/{name}", html), "body": POST, "title": "A post"}
        for name, html in pages.items()
    }
    return audit_all(posts)


def test_a_post_that_a_failed_script_may_reveal_is_unobserved(results):
    assert results["hidden"].verdict == "unobserved"


def test_an_empty_post_under_its_heading_is_incomplete(results):
    assert results["emptied"].verdict == "incomplete"
