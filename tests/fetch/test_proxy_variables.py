"""How the proxy variables are read. Nothing is sent."""

import pytest

from auditor.errors import InputError
from auditor.fetch.proxies import Proxy, read_proxies


@pytest.mark.parametrize(
    ("written", "proxy"),
    [
        ("proxy.test:3128", Proxy("http", "proxy.test", 3128)),
        (" https://proxy.test/\n", Proxy("https", "proxy.test", 443)),
        ("socks://[::1]", Proxy("socks5", "::1", 1080)),
        ("socks5h://me:a%2Fb@c@proxy.test:9", Proxy("socks5", "proxy.test", 9, ("me", "a/b@c"))),
        ("", None),
    ],
)
def test_a_proxys_spellings(monkeypatch, written, proxy):
    monkeypatch.setenv("ALL_PROXY", written)
    assert read_proxies().choose("https", "example.org", None) == proxy


def test_a_schemes_own_variable_wins_and_so_does_lower_case(monkeypatch):
    for name, host in {"ALL_PROXY": "all", "HTTPS_PROXY": "upper", "https_proxy": "lower"}.items():
        monkeypatch.setenv(name, host)
    assert [read_proxies().choose(scheme, "example.org", None).host for scheme in ("http", "https")] == ["all", "lower"]


@pytest.mark.parametrize(
    ("exempt", "host", "is_direct"),
    [
        ("", "127.0.0.1", True),
        ("", "localhost", True),
        ("", "::1", True),
        ("*", "example.org", True),
        ("a.test, .Example.org", "blog.example.org", True),
        ("example.org", "notexample.org", False),
        ("example.org:443", "example.org", True),
        ("example.org:8443", "example.org", False),
        ("192.0.2.0/24", "192.0.2.7", True),
        ("192.0.2.0/24", "example.org", False),
    ],
)
def test_what_goes_past_the_proxy(monkeypatch, exempt, host, is_direct):
    monkeypatch.setenv("HTTPS_PROXY", "proxy.test")
    monkeypatch.setenv("NO_PROXY", exempt)
    assert (read_proxies().choose("https", host, None) is None) is is_direct


@pytest.mark.parametrize(
    "written",
    ["socks4://me:hush@proxy.test", "http://me:hush/x@proxy.test", "http://me:hush@", "http://hush:port", f"socks5://me:{'hush' * 64}@p"],
)  # fmt: skip
def test_an_unusable_proxy_is_refused_by_its_variables_name(monkeypatch, written):
    monkeypatch.setenv("ALL_PROXY", written)
    with pytest.raises(InputError, match=r"^ALL_PROXY ") as refusal:
        read_proxies()
    assert "hush" not in str(refusal.value)
