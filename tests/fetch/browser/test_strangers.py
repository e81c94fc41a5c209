"""Each stranger arrives with nothing of the one before, though a tab may be used again."""

import asyncio
from contextlib import aclosing

import pytest

from auditor.fetch.browser.browsers import Browsers
from tests.support.posts import HEAD, WHOLE, page
from tests.support.site import Reply

CUT = f"post.innerHTML = `{HEAD}`"
METERS = {
    "a cookie": f"if (document.cookie) {CUT}; document.cookie = 'seen=1; max-age=999'",
    "local storage": f"if (localStorage.seen) {CUT}; localStorage.seen = 1",
    "session storage": f"if (sessionStorage.seen) {CUT}; sessionStorage.seen = 1",
    "the window's name": f"if (name) {CUT}; name = 'seen'",
    "the history": f"if (history.length > 2) {CUT}; history.pushState(1, '')",
    "IndexedDB": f"let isNew; const o = indexedDB.open('m'); o.onupgradeneeded = () => isNew = true; o.onsuccess = () => isNew || ({CUT})",
    "the cache API": f"caches.has('m').then((seen) => seen ? {CUT} : caches.open('m'))",
    "what is stored on leaving": f"if (sessionStorage.seen || document.cookie) {CUT}; onpagehide = () => sessionStorage.seen = document.cookie = 'seen=1'",
    "an ETag": f"fetch('/etag').then((r) => r.text()).then((seen) => seen && ({CUT}))",
    "a cached script": "document.head.append(Object.assign(document.createElement('script'), {src: '/cached.js'}))",
    "a slow beacon's cookie": "navigator.sendBeacon('/beacon')",
    "another origin's frame": f"onmessage = (e) => e.data && ({CUT}); document.body.append(Object.assign(document.createElement('iframe'), {{src: `//localhost:${{location.port}}/frame`}}))",
    "a phone's width or a dark scheme": f"if (innerWidth < 1000 || matchMedia('(prefers-color-scheme: dark)').matches) {CUT}; document.head.innerHTML += '<meta name=viewport content=width=device-width>'",
    "a service worker": f"if (navigator.serviceWorker.controller) {CUT}; navigator.serviceWorker.register('/worker.js')",
}
SCRIPT = {"Content-Type": "text/javascript"}
VISITS = 3


@pytest.fixture(scope="module")
def results(module_site, audit_all):
    module_site.pages |= {
        "/etag": lambda request: Reply(
            request.headers.get("if-none-match", ""), headers={"ETag": '"1"', "Cache-Control": "no-cache"}
        ),
        "/cached.js": Reply("", headers=SCRIPT | {"Cache-Control": "max-age=999"}),
        "/beacon": Reply("", headers={"Set-Cookie": "seen=1"}, delay=1.5),
        "/frame": "<script>parent.postMessage(localStorage.seen, '*'); localStorage.seen = 1</script>",
        "/worker.js": Reply("onfetch = () => {}", headers=SCRIPT),
    }
    posts = {
        f"{name} {visit}": module_site.serve(f"/{number}-{visit}", page(WHOLE, after=f"<script>{script}</script>"))
        for number, (name, script) in enumerate(METERS.items())
        for visit in range(VISITS)
    }
    return audit_all(posts, jobs=2)


@pytest.mark.parametrize("name", METERS)
def test_no_meter_counts_our_visits(results, name):
    # The page that looks at its screen is rightly found cut on the other screens, but never on the wide one.
    elsewhere = {"unreadable_on_phone", "unreadable_in_dark"} if "phone" in name else set()
    for visit in range(VISITS):
        result = results[f"{name} {visit}"]
        found = {each.kind for each in result.views["anonymous"].findings}
        assert result.verdict == "complete" or (found and found <= elsewhere)


@pytest.mark.usefixtures("results")
def test_no_page_is_asked_for_with_a_cookie_and_a_script_is_asked_for_once(module_site):
    assert [request.path for request in module_site.requests if request.cookies and "-" in request.path] == []
    assert len(module_site.hits("/cached.js")) == 1


def test_a_tab_is_replaced_after_four_pages(site):
    url = site.serve("/post", page(WHOLE))

    async def tabs_of_five_visits():
        tabs = []
        async with aclosing(Browsers(None, headed=False)) as browsers:
            for _ in range(5):
                async with browsers.stranger_pages.open(await browsers.start(), url) as guard:
                    await guard.page.goto(url)
                    tabs.append(guard.page)
        return tabs

    tabs = asyncio.run(tabs_of_five_visits())
    assert [tab is tabs[0] for tab in tabs] == [True] * 4 + [False]


def test_busy_tabs_keep_no_page_in_their_history(site):
    url = site.serve("/post", "<script>seen = history.length; history.pushState(1, '')</script>")
    lengths = []

    async def visit_often(browsers, browser):
        for _ in range(8):
            async with browsers.stranger_pages.open(browser, url) as guard:
                await guard.page.goto(url)
                lengths.append(await guard.page.evaluate("seen"))

    async def visit_in_eight_tabs():
        async with aclosing(Browsers(None, headed=False)) as browsers:
            browser = await browsers.start()
            await asyncio.gather(*(visit_often(browsers, browser) for _ in range(8)))

    asyncio.run(visit_in_eight_tabs())
    assert lengths == [2] * 64  # A new tab's blank page, and this one.
