"""Whose a page's request is, and what it is for."""

import pytest

from auditor.fetch.browser.network_log import purpose_of
from auditor.urls import is_same_site


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        ("www.mill.co.uk", "cdn.mill.co.uk", True),
        ("mill.co.uk", "tracker.co.uk", False),
        ("ann.github.io", "bob.github.io", False),
        ("mill.example.org", "api.example.org:8443", True),
        ("10.0.0.1", "20.0.0.1", False),
        ("127.0.0.1:1", "127.0.0.1:2", False),
        ("localhost:1", "localhost:1", True),
    ],
)
def test_sites_follow_the_public_suffix_list(one, other, is_same):
    assert is_same_site(f"https://{one}/a", f"https://{other}/b") is is_same


@pytest.mark.parametrize(
    ("method", "path", "body", "purpose"),
    [
        ("GET", "/api/posts/7", None, "READS"),
        ("GET", "/api/events", None, "READS"),
        ("GET", "/api/posts/web-metrics", None, "READS"),
        ("GET", "/js/site-analytics.min.js", None, "REPORTS"),
        ("POST", "/g/collect", b"v=2", "REPORTS"),
        ("POST", "/api/event", b"{}", "REPORTS"),
        ("POST", "/api", b'{"query": "{ post }"}', "READS"),
        ("POST", "/api/like", b"{}", "SENDS"),
    ],
)
def test_the_purpose_of_a_request(method, path, body, purpose):
    assert purpose_of(method, f"https://mill.example{path}", body, "https://mill.example/web-metrics/").name == purpose
