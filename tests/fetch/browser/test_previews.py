"""Previews behind basic authentication or a bypass header."""

from base64 import b64encode

import pytest

import auditor
from tests.support.blog import sitemap
from tests.support.command import auditor as run
from tests.support.command import cookie, write_calendar, write_profile
from tests.support.media import picture, post_with
from tests.support.posts import POST, WHOLE, page
from tests.support.site import Reply, Site, redirect

LOGIN = "guest:pässword=of:the-preview"
BASIC = f"Basic {b64encode(LOGIN.encode()).decode()}"
BYPASS = "bypass-4c1d9e77b2"
LOCKED = Reply("Who are you?", 401, {"WWW-Authenticate": 'Basic realm="preview"'})


def is_let_in(request):
    return (request.headers.get("authorization"), request.headers.get("x-bypass")) == (BASIC, BYPASS)


def has_credentials(request):
    return bool(request.headers.keys() & {"authorization", "x-bypass"})


class Preview(Site):
    def serve(self, path, page):
        opened = page if callable(page) else lambda _: page
        return super().serve(path, lambda request: opened(request) if is_let_in(request) else LOCKED)


@pytest.fixture
def preview(folder):
    (folder / "posts").mkdir()
    (folder / "posts" / "mill.md").write_text(POST)
    with Preview() as preview:
        preview.serve("/", page("<a href=/post>Read on</a>"))
        preview.serve("/sitemap.xml", sitemap([preview.serve("/post", page(WHOLE))]))
        yield preview


@pytest.fixture
def unlocked(preview, monkeypatch):
    monkeypatch.setenv("AUDITOR_AUTH", f"https://example.org=other:password\r\n\r\n{preview.base}={LOGIN}\r\n")
    monkeypatch.setenv("AUDITOR_HEADER", f"{preview.base}/=X-Bypass: {BYPASS}")
    return preview


def test_credentials_go_with_every_request_to_their_origin_and_with_no_other(unlocked, site, folder):
    preview, posts = unlocked, {}
    for kind, reply in {"wheel.png": picture(), "page": page(WHOLE)}.items():
        inside, outside = preview.serve(f"/{kind}", reply), site.serve(f"/{kind}", reply)
        leaving = preview.serve(f"/out/{kind}", redirect(outside))
        returning = preview.serve(f"/back/{kind}", redirect(site.serve(f"/in/{kind}", redirect(inside))))
        for url in (inside, outside, leaving, returning, f"{site.base}/in/{kind}"):
            name = f"p{len(posts)}"
            if kind == "page":
                posts[f"{name}-itself"] = url
                posts[name] = post_with(preview, name, f"[The mill]({url})", f"<p><a href={url}>The mill</a>")
            else:
                posts[name] = post_with(preview, name, f"![Wheel]({url})", f"<img src={url} alt=Wheel>")
    frame = site.serve("/frame", f"<img src={preview.base}/wheel.png?framed>").replace("127.0.0.1", "localhost")
    posts["framing"] = preview.serve("/framing", page(WHOLE, after=f"<iframe src={frame}></iframe>"))
    posts["author"] = {"url": f"{preview.base}/post", "profile": "me"}
    write_profile(folder, "me", cookie("session", "valid-session"))
    for post in posts.values():  # The post's own link is to no server of ours.
        if isinstance(post, dict):
            post.setdefault("body", POST.partition("By September")[0])
    posts = {name: {"url": post, "body": POST.partition("By September")[0]} if isinstance(post, str) else post for name, post in posts.items()}  # fmt: skip
    report = auditor.audit(
        write_calendar(folder, posts, defaults={"accept": ["extra_text"]}), links=True, per_host=8, timeout=90
    )
    assert {result.id: result.verdict for result in report.results} == dict.fromkeys(posts, "complete")
    assert all(map(is_let_in, preview.requests))
    assert not any(map(has_credentials, site.requests))
    assert any("publication-auditor" in request.headers["user-agent"] for request in site.hits("/in/page"))
    assert sorted(request.cookies for request in preview.hits("/post")) == ["", "session=valid-session"]


def test_a_scripts_own_token_is_kept(unlocked):
    script = "<script>fetch('/api', {headers: {Authorization: 'Bearer its-own'}})</script>"
    auditor.check(unlocked.serve("/app", page(WHOLE, head=script)), body=POST)
    assert [request.headers["authorization"] for request in unlocked.hits("/api")] == ["Bearer its-own"]


def test_a_cookie_opens_a_preview_beside_the_sites_own(site, monkeypatch):
    monkeypatch.setenv("AUDITOR_HEADER", f"{site.base}=Cookie:pass={BYPASS}")
    site.serve("/post", lambda request: page(WHOLE) if BYPASS in request.cookies else LOCKED)
    url = site.serve("/first", Reply("", 302, {"Location": "/post", "Set-Cookie": "seen=1"}))
    assert auditor.check(url, body=POST).verdict == "complete"
    assert auditor.discover(sites=url, body=POST).posts[0].state == "found"


def test_a_preview_is_listed(unlocked):
    assert [result.verdict for result in auditor.audit("posts", sites=unlocked.base).results] == ["complete"]


def test_listing_a_locked_site_names_the_remedy(preview):
    discovery = auditor.discover("posts", preview.base)
    assert (discovery.exit_code, f"--auth {preview.base}=USER:PASSWORD" in discovery.warnings[0]) == (3, True)


def test_the_options_open_a_preview_and_stay_out_of_the_output(preview, folder):
    options = ["--auth", f"{preview.base}={LOGIN}", "--header", f"{preview.base}=X-Bypass:{BYPASS}"]
    done = run("audit", "posts", "--site", preview.base, *options, "--record", "kept", "--report", "report.html")
    written = [done.stdout.encode(), *(path.read_bytes() for path in folder.rglob("*") if path.is_file())]
    assert (done.returncode, any(BYPASS.encode() in each for each in written)) == (0, False)
