"""The post's own images load as they do for a reader, in real Chromium."""

import pytest

from tests.support.media import assert_only, picture, post_with
from tests.support.site import Reply, Site, in_turn, redirect

BROKEN, UNCHECKED = "broken_image", "not_checked"
FAR_DOWN = "<div style='height:9000px'></div>"
DOT = "data:image/gif;base64,R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw=="
LAZY_LOADER = """<script>
    const watcher = new IntersectionObserver((entries) => entries.filter((each) => each.isIntersecting)
        .forEach(({ target }) => setTimeout(() => { target.src = target.dataset.src }, 150)));
    document.querySelectorAll("img[data-src]").forEach((image) => watcher.observe(image))</script>"""
MADE_IN_VIEW = """<div id=slot style="height:160px"></div><script>let timer;
    new IntersectionObserver(([entry]) => { clearTimeout(timer); if (entry.isIntersecting)
        timer = setTimeout(() => { slot.innerHTML = '<img src="/ok/wheel.png">' }, 300) }).observe(slot)</script>"""


def image(address, more=""):
    return f'<img alt="The wheel" src="{address}" {more}>'


def lazily(address):
    return FAR_DOWN + image(DOT, f'data-src="{address}" height=160') + FAR_DOWN


def covered(address):
    loader = LAZY_LOADER.replace("src = target.dataset.src", "srcset = target.src").replace("data-src", "srcset")
    return FAR_DOWN + image(address, "srcset=/ok/loading.png") + FAR_DOWN + loader


# name: (the page's markup, the kind of finding, words of its message). OTHER stands for another site.
CASES = {
    "there": (image("/ok/wheel.png"), None, ""),
    "slow": (image("/slow/wheel.png"), None, ""),
    "redirected": (image("/moved/wheel.png"), None, ""),
    "svg_with_no_size": (image("/ok/wheel.svg"), None, ""),
    "picture_with_a_wrong_type": (image("/untyped/wheel.png"), None, ""),
    "404": (image("/404/wheel.png"), BROKEN, "the server answers 404"),
    "410": (image("/410/wheel.png"), BROKEN, "410"),
    "403": (image("/403/wheel.png"), BROKEN, "403"),
    "redirected_to_404": (image("/lost/wheel.png"), BROKEN, "404"),
    "web_page": (image("/html/wheel.png"), BROKEN, "not a picture"),
    "no_bytes": (image("/empty/wheel.png"), BROKEN, "not a picture"),
    "bad_data": (image("data:image/png;base64,AAAA"), BROKEN, "not a picture"),
    "no_address": (image(""), BROKEN, "no address"),
    "file": (image("file:///home/ann/wheel.png"), BROKEN, "the author's disk"),
    "editors_scheme": (image("attachment:wheel.png"), BROKEN, "no browser can load"),
    "429": (image("/429/wheel.png"), UNCHECKED, "429"),
    "challenge": (image("/challenge/wheel.png"), UNCHECKED, "challenge"),
    "no_such_host": (image("http://pictures.invalid/wheel.png"), UNCHECKED, "does not resolve"),
    "never_arrives": (image("/never/wheel.png"), UNCHECKED, "had not arrived"),
    "other_site": (image("OTHER/ok/wheel.png"), None, ""),
    "other_site_404": (image("OTHER/404/wheel.png"), BROKEN, "404"),
    "other_site_503": (image("OTHER/503/wheel.png"), UNCHECKED, "503"),
    "other_site_web_page": (image("OTHER/html/wheel.png"), BROKEN, "not a picture"),
    "other_site_that_recovers": (image("OTHER/recovers/wheel.png"), None, ""),
    "refused_for_its_referrer": (image("OTHER/hotlink/wheel.png"), BROKEN, "403"),
    "sent_with_no_referrer": (image("OTHER/hotlink/wheel.png", "referrerpolicy=no-referrer"), None, ""),
    "lazy": (FAR_DOWN + image("/slow/wheel.png", "loading=lazy") + FAR_DOWN, None, ""),
    "lazy_404": (FAR_DOWN + image("/404/wheel.png", "loading=lazy") + FAR_DOWN, BROKEN, "404"),
    "lazy_in_a_closed_fold": (f"<details><summary></summary>{image('/404/wheel.png', 'loading=lazy')}</details>", BROKEN, "404"),
    "lazy_loader": (lazily("/ok/wheel.png") + LAZY_LOADER, None, ""),
    "lazy_loader_of_srcset": (covered("/ok/wheel.png"), None, ""),
    "lazy_loader_of_srcset_404": (covered("/404/wheel.png"), BROKEN, "404"),
    "lazy_loader_404": (lazily("/404/wheel.png") + LAZY_LOADER, BROKEN, "404"),
    "lazy_loader_is_gone": (lazily("/ok/wheel.png") + "<script src=/404/lazy.js></script>", BROKEN, "lazy loader"),
    "lazy_loader_is_down": (lazily("/ok/wheel.png") + "<script src=/503/lazy.js></script>", UNCHECKED, "lazy loader"),
    "lazy_loader_awaits_a_mouse": (lazily("/ok/wheel.png") + "<script>onmousemove = () => {}</script>", UNCHECKED, "lazy loader"),
    "made_after_a_moment_in_view": (f"<div style='height:2000px'></div>{MADE_IN_VIEW}<div style='height:2000px'></div>", None, ""),
    "srcset_works": (image("/404/wheel.png", 'srcset="/ok/wheel.png 1x"'), None, ""),
    "srcset_alone": (FAR_DOWN + '<img alt="The wheel" loading=lazy srcset="/ok/wheel.png 640w">' + FAR_DOWN, None, ""),
    "srcset_404": (image("/ok/wheel.png", 'srcset="/404/wheel.png 1x"'), BROKEN, "404"),
    "picture_works": (f'<picture><source srcset="/ok/wheel.png">{image("/404/wheel.png")}</picture>', None, ""),
    "picture_404": (f'<picture><source srcset="/404/wheel.png">{image("/ok/wheel.png")}</picture>', BROKEN, "404"),
    "fallback": (image("/404/wheel.png", "onerror=\"this.onerror = null; this.src = '/slow/wheel.png'\""), None, ""),
    "late_fallback": (image("/404/wheel.png", "loading=lazy onerror=\"setTimeout(() => { this.src = '/ok/wheel.png' }, 200)\"") + FAR_DOWN, None, ""),
    "fallback_is_a_placeholder": (image("/404/wheel.png", "onerror=\"this.src = '/ok/no-image.png'\""), BROKEN, "placeholder"),
    "host_says_removed": (image("/deleted/wheel.png"), BROKEN, "placeholder"),
    "blank_dot": (image(DOT), BROKEN, "blank dot"),
    "broken_avatar_beside_it": (image("/ok/wheel.png") + '<img class=avatar src="/404/ann.png">', None, ""),
}  # fmt: skip


def serve_pictures(site):
    for status in (403, 404, 410, 429, 503):
        site.serve(f"/{status}/wheel.png", Reply("<h1>No</h1>", status))
    replies = {
        "/ok/wheel.png": picture(),
        "/ok/no-image.png": picture(),
        "/ok/removed.png": picture(),
        "/ok/loading.png": picture(),
        "/ok/wheel.svg": Reply("<svg xmlns='http://www.w3.org/2000/svg'><circle r='9'/></svg>", headers={"Content-Type": "image/svg+xml"}),
        "/untyped/wheel.png": Reply(picture().body, headers={"Content-Type": "application/octet-stream"}),
        "/slow/wheel.png": picture(delay=1.5),
        "/never/wheel.png": picture(delay=60),
        "/moved/wheel.png": redirect("/ok/wheel.png"),
        "/lost/wheel.png": redirect("/404/wheel.png"),
        "/deleted/wheel.png": redirect("/ok/removed.png"),
        "/html/wheel.png": "<!doctype html><h1>Home</h1>",
        "/empty/wheel.png": Reply(b"", headers={"Content-Type": "image/png"}),
        "/challenge/wheel.png": Reply("<h1>Wait</h1>", 403, {"cf-mitigated": "challenge"}),
        "/recovers/wheel.png": in_turn(Reply("<h1>No</h1>", 503), picture()),
        "/hotlink/wheel.png": lambda request: Reply("<h1>No</h1>", 403) if "referer" in request.headers else picture(),
        "/503/lazy.js": Reply("", 503),
    }  # fmt: skip
    for path, reply in replies.items():
        site.serve(path, reply)


@pytest.fixture(scope="module")
def results(module_site, audit_all):
    with Site() as other:
        serve_pictures(module_site)
        serve_pictures(other)
        written, elsewhere = "![The wheel](wheel.png)", other.base.replace("127.0.0.1", "localhost")
        posts = {
            name: post_with(module_site, name, written, shown.replace("OTHER", elsewhere))
            for name, (shown, *_) in CASES.items()
        }
        posts["503"] = post_with(module_site, "503", written, image("/503/wheel.png"))
        posts["503_allowed"] = posts["503"] | {"url": posts["503"]["url"] + "?b", "accept": ["broken_image"]}
        advert = f"<aside>{FAR_DOWN}<img loading=lazy src=/404/advert.png>{FAR_DOWN}</aside>"
        posts["advert"] = post_with(module_site, "advert", written, image("/ok/wheel.png"), after=advert)
        for name, policy, shown in [
            ("forbidden", "img-src 'none'", image("/ok/wheel.png")),
            ("saved", "default-src 'none'", image("/ok/wheel.png")),
            ("archived", "sandbox", lazily("/ok/wheel.png") + LAZY_LOADER),
        ]:
            posts[name] = post_with(module_site, name, written, shown, headers={"Content-Security-Policy": policy})
        yield audit_all(posts)


@pytest.mark.parametrize("name", CASES)
def test_an_image_loads_or_says_why_not(results, name):
    _, kind, words = CASES[name]
    assert_only(results[name], kind, words)
    assert results[name].verdict == ("incomplete" if kind == BROKEN else "complete")


def test_a_post_is_unobserved_while_its_own_server_fails_to_give_an_image(results):
    view = results["503"].views["anonymous"]
    assert (results["503"].verdict, view.reason) == ("unobserved", "server_error")
    assert "“The wheel” did not load: the server answered 503" in view.detail
    assert [(each.kind, each.page_text.endswith("/503/wheel.png")) for each in view.findings] == [(BROKEN, True)]
    assert results["503_allowed"].verdict == "complete"


def test_an_advert_is_not_even_loaded(results, module_site):
    assert_only(results["advert"], None)
    assert not module_site.hits("/404/advert.png")


def test_a_security_policy_can_break_an_image_or_keep_its_loader_from_running(results):
    assert_only(results["forbidden"], BROKEN, "security policy")
    assert_only(results["saved"], UNCHECKED, "saved copy")
    assert_only(results["archived"], UNCHECKED, "forbids scripts")


def test_a_broken_image_is_named_at_its_line_with_the_address_that_failed(results, module_site):
    (finding,) = results["srcset_404"].views["anonymous"].findings
    assert (finding.source_line, finding.page_text) == (3, f"{module_site.base}/404/wheel.png")
    assert not finding.kind.mended_by_republishing
