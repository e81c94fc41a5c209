"""A post on several pages, and a post whose parts each have an address."""

import pytest

from auditor.auditing.reading.further_pages import page_number
from tests.support.posts import page
from tests.support.site import Reply

TEXTS = [
    "The first winter we did nothing but clear brambles from the race and burn them in the yard.",
    "In the second year a millwright came from the coast, and condemned every beam that he touched.",
    "The third spring saw water on the wheel again, and half the village on the bridge to watch it.",
]
SOURCE = "\n\n<!--nextpage-->\n\n".join(TEXTS)
A, B, C = (f"<p>{text}</p>" for text in TEXTS)
WALL = "<div class=paywall>Members only</div>"


def paged(*bodies, link="{base}{number}/", hidden=""):
    """Each page links to all the others."""
    return bodies, link, hidden


# name: (pages, verdict, findings or reason)
CASES = {
    "whole": (paged(A, B, C), "complete", []),
    "by query": (paged(A, B, C, link="{base}?page={number}"), "complete", []),
    "counted from zero": (paged(A, B, C, link="{base}?page={index}"), "complete", []),
    "the last page cut": (paged(A, B, C[:50]), "incomplete", [("truncated", 9)]),
    "a page left out": (paged(A, C), "incomplete", [("missing_text", 5)]),
    "pages swapped": (paged(A, C, B), "incomplete", [("out_of_order", 5)]),
    "a page twice": (paged(A, B, B, C), "incomplete", [("duplicated", 5)]),
    "the first page again": (paged(A, A, A), "incomplete", [("truncated", 5)]),
    "a hidden link": (paged(A, B, C, hidden="hidden"), "incomplete", [("truncated", 5)]),
    "a page of comments": (paged(A, B + C, link="{base}comment-page-{number}/"), "incomplete", [("truncated", 5)]),
    "the next post": (paged(A, B + C, link="/another-{number}/"), "incomplete", [("truncated", 5)]),
    "a page that is gone": (paged(A, Reply("Gone", 404)), "incomplete", [("truncated", 5)]),
    "a page that fails": (paged(A, Reply("", 503, {"Retry-After": "3600"})), "unobserved", "server_error"),
    "a page that is refused": (paged(A, Reply("No", 403)), "unobserved", "refused"),
    "a wall on the second page": (paged(A, WALL), "gated", [("truncated", 5)]),
}
PARTS = {
    "parts": ([A, B, C], []),
    "a part posted twice": ([A, B, C, C], [("duplicated", 9)]),
    "a part that is gone": ([A, None, C], [("missing_text", 5)]),
}


@pytest.fixture(scope="module")
def results(module_site, audit_all):
    posts = {}
    for name, ((bodies, link, hidden), *_) in CASES.items():
        base = f"/{name.replace(' ', '-')}/"
        paths = [base, *(link.format(base=base, number=index + 1, index=index) for index in range(1, len(bodies)))]
        links = "".join(f'<a {hidden} rel=next href="{path}">{number}</a> ' for number, path in enumerate(paths, 1))
        for path, body in zip(paths, bodies, strict=True):
            module_site.serve(path, body if isinstance(body, Reply) else page(body, after=f"<nav>{links}</nav>"))
        posts[name] = {"url": module_site.base + base, "body": SOURCE}
    for name, (bodies, _) in PARTS.items():
        first, *rest = (
            module_site.serve(f"/{name.replace(' ', '-')}-{n}", page(body) if body else Reply("Gone", 404))
            for n, body in enumerate(bodies)
        )
        posts[name] = {"url": first, "part_urls": rest, "body": "\n\n---\n\n".join(TEXTS)}
    posts["leak"] = posts["whole"] | {"access": "restricted", "views": "anonymous"}
    return audit_all(posts)


def outcome(result):
    view = result.views["anonymous"]
    return result.verdict, view.reason or [(each.kind, each.source_line) for each in view.findings]


@pytest.mark.parametrize("name", CASES)
def test_a_posts_own_pages_are_followed(results, name):
    assert outcome(results[name]) == CASES[name][1:]


@pytest.mark.parametrize("name", PARTS)
def test_each_listed_part_is_read(results, name):
    assert outcome(results[name])[1] == PARTS[name][1]


def test_a_page_break_with_no_link_is_explained(results):
    assert "no link to a next page" in results["a hidden link"].views["anonymous"].notes[0]


def test_a_restricted_post_that_strangers_can_page_through_is_exposed(results):
    assert results["leak"].verdict == "exposed"


@pytest.mark.parametrize(
    ("post", "link", "number"),
    [
        ("/mill/", "/mill/page/3/", 3),
        ("/mill.html", "/mill/2.html", 2),
        ("/?p=7", "/?p=7&page=2", 2),
        ("/mill", "/mill?page=0,1", 1),
        ("/?p=7", "/?p=8", None),
        ("/?p=7", "/?p=8&page=2", None),
        ("/mill/", "/mill-2/", None),
        ("/mill/", "/mill/?cpage=2", None),
        ("/mill/", "/mill/?page=2#comments", None),
        ("/mill/", ".other.example/mill/2/", None),
    ],
)
def test_which_addresses_are_pages_of_a_post(post, link, number):
    assert page_number(f"https://example.org{post}", f"https://example.org{link}") == number
