"""The proxy variables, for the browser and for plain requests. Only the proxies know the site's name."""

import socket
import ssl
import subprocess
from base64 import b64encode

import pytest

import auditor
from tests.support.blog import Blog, sitemap
from tests.support.command import auditor as command
from tests.support.media import picture
from tests.support.posts import POST, WHOLE, page
from tests.support.proxies import Proxy
from tests.support.site import Site

HOST = "mill.test"
BASE = f"http://{HOST}"
LOGIN, LOGIN_IN_URL = "miller:s3cret/pass@word", "miller:s3cret%2Fpass%40word"


@pytest.fixture
def ports(site, folder):
    (folder / "post.md").write_text(f"{POST}\n![The wheel](/wheel.png)")
    site.serve("/wheel.png", picture())
    site.serve("/post", page(f"{WHOLE}<img src=/wheel.png alt='The wheel'>"))
    site.serve("/sitemap.xml", sitemap([f"{BASE}/post"]))
    return {HOST: site.server.server_port}


@pytest.mark.parametrize(
    ("variable", "scheme", "login"),
    [("HTTP_PROXY", "http", None), ("http_proxy", "http", LOGIN), ("ALL_PROXY", "socks5", None), ("all_proxy", "socks5", LOGIN)],
)  # fmt: skip
def test_a_site_is_listed_and_read_through_the_proxy(site, ports, monkeypatch, variable, scheme, login):
    with Proxy(scheme, ports, login) as proxy:
        monkeypatch.setenv(variable, f"{scheme}://{f'{LOGIN_IN_URL}@' if login else ''}{proxy.address}")
        monkeypatch.setenv("AUDITOR_HEADER", f"{BASE}=X-Bypass:open-sesame")
        [post] = auditor.discover("post.md", BASE).posts
        result = auditor.check(f"{BASE}/post", "post.md")
    assert (post.urls, result.verdict) == ((f"{BASE}/post",), "complete")
    assert site.hits("/wheel.png")
    assert {request.headers.get("x-bypass") for request in site.requests} == {"open-sesame"}


@pytest.mark.parametrize("scheme", ["http", "socks5"])
def test_a_secure_site_is_reached_through_a_tunnel_and_its_certificate_is_checked(folder, monkeypatch, scheme):
    making = f"openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN={HOST} -addext subjectAltName=DNS:{HOST}"  # fmt: skip
    subprocess.run(making.split(), check=True, capture_output=True)
    site, context = Site(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain("cert.pem", "key.pem")
    site.server.socket = context.wrap_socket(site.server.socket, server_side=True, do_handshake_on_connect=False)
    site.serve("/post", page(WHOLE))
    site.serve("/sitemap.xml", sitemap([f"https://{HOST}/post"]))
    with site, Proxy(scheme, {HOST: site.server.server_port}, LOGIN) as proxy:
        monkeypatch.setenv("HTTPS_PROXY", f"{scheme}://{LOGIN_IN_URL}@{proxy.address}")
        view = auditor.check(f"https://{HOST}/post", body=POST).views["anonymous"]
        assert (view.reason, "certutil" in view.detail) == ("tls", True)
        assert "SSL_CERT_FILE" in auditor.discover(sites=f"https://{HOST}", body=POST).warnings[0]
        monkeypatch.setenv("SSL_CERT_FILE", str(folder / "cert.pem"))
        assert auditor.discover(sites=f"https://{HOST}", body=POST).posts[0].state == "found"


@pytest.mark.parametrize("scheme", ["http", "socks5"])
@pytest.mark.parametrize("fault", ["wrong password", "no password", "not listening"])
def test_a_proxy_that_lets_nothing_through_is_named(site, ports, monkeypatch, scheme, fault):
    monkeypatch.setattr("auditor.fetch.pacing.PAUSES", {})
    with Proxy(scheme, ports, LOGIN) as proxy, socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        addresses = {
            "wrong password": f"miller:not-the-password@{proxy.address}",
            "no password": proxy.address,
            "not listening": f"127.0.0.1:{closed.getsockname()[1]}",
        }
        monkeypatch.setenv("ALL_PROXY", f"{scheme}://{addresses[fault]}")
        result, discovery = auditor.check(f"{BASE}/post", "post.md"), auditor.discover("post.md", BASE)
    assert (result.verdict, discovery.exit_code, site.requests) == ("unobserved", 3, [])
    for output in map(auditor.to_json, (result, discovery)):
        assert "ALL_PROXY" in output
        assert "not-the-password" not in output


def test_a_page_that_repeats_the_proxys_login_does_not_bring_it_into_a_report(site, ports, folder):
    token = b64encode(LOGIN.encode()).decode()
    site.serve("/post", page(WHOLE.replace("A borrowed winch", f"{LOGIN} {token}")))
    with Proxy("http", ports, LOGIN) as proxy:
        variables = {"HTTP_PROXY": f"http://{LOGIN_IN_URL}@{proxy.address}"}
        done = command("check", f"{BASE}/post", "post.md", "--report", "all.html", env=variables)
    output = done.stdout + done.stderr + (folder / "all.html").read_text()
    assert ("REDACTED" in output, "s3cret" in output, token in output) == (True, False, False)


def test_no_proxy_holds_for_the_browser(site, ports, monkeypatch):
    with Proxy("http", ports | {f"www.{HOST}": ports[HOST]}) as proxy:
        monkeypatch.setenv("HTTP_PROXY", proxy.address)
        monkeypatch.setenv("NO_PROXY", f"example.org, .{HOST}")
        result = auditor.check(f"http://www.{HOST}/post", "post.md")
    assert (result.views["anonymous"].reason, site.requests) == ("dns", [])


def test_a_built_folder_never_goes_through_the_proxy(site, folder, monkeypatch):
    Blog(site).publish("mill")
    (folder / "public" / "mill").mkdir(parents=True)
    (folder / "public" / "mill" / "index.html").write_text(site.pages["/mill/"])
    with Proxy("socks5", {}) as proxy:
        monkeypatch.setenv("ALL_PROXY", f"socks://{proxy.address}")
        [result] = auditor.audit("posts", sites=folder / "public").results
    assert (result.verdict, "127.0.0.1" in proxy.asked) == ("complete", False)
