"""What a page does within 30 seconds counts, though the auditor neither waits for it nor lets it write."""

import json

import pytest

from auditor.fetch.browser.guard import writes
from auditor.fetch.browser.static_files import shared_life
from tests.support.posts import HEAD, TAIL, WHOLE, page
from tests.support.site import Reply

HELPERS = f"""const cut = () => post.innerHTML = {json.dumps(HEAD)};
    const add = (html = {json.dumps(TAIL)}) => post.insertAdjacentHTML("beforeend", html);
    const text = (reply) => reply.text(), POST = {{method: "POST", body: "x"}}, began = Date.now();
    const sleep = (time) => new Promise((resolve) => setTimeout(resolve, time));"""
SCRIPT = {"Content-Type": "text/javascript"}
PARTS = {
    "/tail": Reply(TAIL),
    "/slow-tail": Reply(TAIL, delay=1.5),
    "/slower-tail": Reply(TAIL, delay=4),
    "/tail.js": Reply(f"export default {json.dumps(TAIL)}", headers=SCRIPT, delay=1.5),
    "/hangs": Reply(delay=300),
    "/elsewhere": Reply("<p>Another page."),
}


def running(script, body=WHOLE, **parts):
    return page(body, after=f"<script>{HELPERS}{script}</script>", **parts)


SOUND = {
    "text after 25 s": running("setTimeout(add, 25000)", HEAD),
    "text that a late request brings": running("sleep(20000).then(() => fetch('/tail')).then(text).then(add)", HEAD),
    "text that an early POST brings": running(
        "sleep(2000).then(() => fetch('/tail', POST)).then(text).then(add)", HEAD
    ),
    "text from a worker": running(
        "new Worker(URL.createObjectURL(new Blob(['setTimeout(postMessage, 1500, 1)']))).onmessage = () => add()", HEAD
    ),
    "a request with a time limit": running(
        """setTimeout(() => { const limit = new AbortController(); setTimeout(() => limit.abort(), 20000);
            fetch('/slow-tail', limit).then(text).then(add) }, 5000)""",
        HEAD,
    ),
    "an import with a time limit": running(
        "sleep(5000).then(() => Promise.race([import('/tail.js'), sleep(20000)])).then((tail) => add(tail.default))",
        HEAD,
    ),
    "another site's slow request with a time limit": running(
        "Promise.race([fetch(`//localhost:${location.port}/slower-tail`, {mode: 'no-cors'}), sleep(25000)])"
        ".then((reply) => reply && add())",
        HEAD,
    ),
    "a wall after two minutes": running("setTimeout(cut, 120000)"),
    "a wall that is called off": running(
        "const wall = setTimeout(cut, 25000); sleep(5000).then(() => clearTimeout(wall))"
    ),
    "a page that reloads itself": running("setTimeout(() => location.reload(), 10000)"),
    "a page that refreshes itself": page(WHOLE, head="<meta http-equiv=refresh content='20; url='>"),
    "a page that reloads with a new query": running("setTimeout(() => location.search = Math.random(), 10000)"),
    "a page that waits for its write": running(
        "setTimeout(() => { const each = new XMLHttpRequest(); each.open('POST', '/write', false); each.send() }, 25000)"
    ),
    "a page that types": running("(function type() { setTimeout(type, 20 + Math.random() * 200) })()"),
    "a page that polls": running("setInterval(() => fetch('/poll'), 1000)"),
    "a page that animates": running(
        "(function draw(time) { document.body.dataset.at = time; requestAnimationFrame(draw) })()"
    ),
    "a page that writes": running(
        """setTimeout(() => { fetch('/write', {method: 'DELETE'}).catch(cut); navigator.sendBeacon('/write');
            const request = new XMLHttpRequest(); request.open('POST', '/write'); request.onerror = cut; request.send();
            const form = Object.assign(document.createElement('form'), {method: 'post', action: '/write'});
            document.body.append(form); form.submit(); onpagehide = () => navigator.sendBeacon('/write') }, 25000)"""
    ),
}
DAMAGED = {
    "a wall after 25 s": running("setTimeout(cut, 25000)"),
    "a wall whose script removes itself": running("document.currentScript.remove(); setTimeout(cut, 20000)"),
    "a wall in a string": running("setTimeout('cut()', 20000)"),
    "a countdown": running("let left = 200; setInterval(() => --left || cut(), 100)"),
    "a wall by the date": running("setInterval(() => new Date() - began > 20000 && cut(), 500)"),
    "a wall by frames": running(
        "requestAnimationFrame(function f(time) { time > 20000 ? cut() : requestAnimationFrame(f) })"
    ),
    "a wall after a request": running("sleep(9000).then(() => fetch('/slow-tail')).then(() => sleep(9000)).then(cut)"),
    "a wall after scrolling": running(
        "onscroll = () => setTimeout(cut, 20000)", head="<style>p { height: 90vh }</style>"
    ),
    "a wall beside a long poll": running(
        "fetch(`//localhost:${location.port}/hangs`)</script><script>setTimeout(cut, 25000)"
    ),
    "a wall that reports itself": running("setTimeout(() => { fetch('/write', POST); cut() }, 20000)"),
    "a wall behind a redirect": page(WHOLE, head="<meta http-equiv=refresh content='0; url=/walled'>"),
    "a redirect by script": running("setTimeout(() => location = '/elsewhere', 20000)"),
    "a redirect by an element": page(WHOLE, head="<meta http-equiv=Refresh content=\"20;URL='/elsewhere'\">"),
    "a redirect by a header": Reply(page(WHOLE), headers={"Refresh": "20; url=/elsewhere"}),
    "a cut page that reloads itself": running("setTimeout(() => location.reload(), 20000)", HEAD),
}


@pytest.fixture(scope="module")
def results(module_site, audit_all):
    module_site.pages |= PARTS | {"/walled": DAMAGED["a wall after 25 s"]}
    pages = enumerate((SOUND | DAMAGED).items())
    return audit_all({name: module_site.serve(f"/post-{number}", html) for number, (name, html) in pages}, timeout=90)


@pytest.mark.parametrize("name", SOUND | DAMAGED)
def test_the_page_is_judged_as_it_is_after_30_seconds(results, name):
    assert results[name].verdict == ("complete" if name in SOUND else "incomplete")


@pytest.mark.usefixtures("results")
def test_nothing_is_written_and_a_poll_is_not_hurried_through(module_site):
    assert module_site.hits("/write") == []
    assert len(module_site.hits("/poll")) < 20


@pytest.mark.parametrize(
    ("method", "body", "does_write"),
    [
        ("GET", "", False),
        ("POST", "", True),
        ("POST", "[]", True),
        ("POST", '{"query": "oak"}', True),
        ("POST", '{"query": "query Post { body }"}', False),
        ("POST", '[{"query": "{ body }"}, {"query": "mutation { delete }"}]', True),
        ("PUT", '{"query": "{ body }"}', True),
    ],
)
def test_which_requests_write(method, body, does_write):
    assert writes(method, body) is does_write


NOON = "Fri, 01 Jan 2027 12:00:00 GMT"


@pytest.mark.parametrize(
    ("headers", "seconds"),
    [
        ({}, 0),
        ({"cache-control": "public, max-age=30", "vary": "Accept-Encoding"}, 30),
        ({"cache-control": "max-age=30", "age": "25"}, 5),
        ({"cache-control": "max-age=31536000"}, 60),
        ({"cache-control": "max-age=30, private"}, 0),
        ({"cache-control": "no-cache", "date": NOON, "last-modified": NOON.replace("2027", "2020")}, 0),
        ({"cache-control": "max-age=30", "vary": "Cookie"}, 0),
        ({"cache-control": "max-age=30", "set-cookie": "seen=1"}, 0),
        ({"date": NOON, "expires": NOON.replace("00 GMT", "20 GMT")}, 20),
        ({"date": NOON, "expires": "0"}, 0),
        ({"date": NOON, "last-modified": NOON.replace("12:00", "11:59")}, 6),
    ],
)
def test_a_file_is_shared_for_as_long_as_its_headers_allow(headers, seconds):
    assert shared_life(headers) == seconds
