"""Text is not called missing where a part of the page that may hold it did not load. Elsewhere it still is."""

from html import escape

import pytest

from auditor.model.snapshot import Reason
from tests.support.posts import HEAD, POST, TAIL, WHOLE, page
from tests.support.site import Reply, in_turn

BEFORE_CODE, CODE = HEAD[: HEAD.index("<pre>")], HEAD[HEAD.index("<pre>") :]
LAST = TAIL[TAIL.index("<p>By September") :]
MAX_FRAMES = 10  # In place of the real limit, since a hundred frames take seconds to load.
NOWHERE = "http://no-such-host.invalid"
STYLE = {"Content-Type": "text/css"}
SCRIPT = {"Content-Type": "text/javascript"}
EMPTY = "<div id=rest></div>"
POST_IT = "{method: 'POST'}"
HIDDEN_BY = f"{HEAD}<div id=paid>{TAIL}</div>"


def frame(address, attributes=""):
    return f"<iframe src={address} {attributes}></iframe>"


def nested(html, depth):
    return nested(f'<iframe srcdoc="{escape(html)}"></iframe>', depth - 1) if depth else html


def in_place_of_code(html, tail=TAIL):
    return page(BEFORE_CODE + html + tail)


def fetching(address, body=HEAD, options="{}", **parts):
    add = "(html) => post.insertAdjacentHTML('beforeend', html)"
    return page(
        body,
        after=f"<script>fetch('{address}', {options}).then((r) => r.ok ? r.text() : '').then({add})</script>",
        **parts,
    )


def styled_by(address, body=HIDDEN_BY):
    return page(body, head=f"<link rel=stylesheet href={address}>")


PARTS = {
    "/500": Reply("Broken", 500),
    "/429": Reply("Slow down", 429),
    "/403": Reply("No", 403),
    "/analytics": Reply("Broken", 500),
    "/asks": Reply("<div id=rest></div><script>fetch('/403')</script>"),
    "/402": Reply("Pay", 402),
    "/501": Reply("No such method", 501),
    "/broken-off": Reply("<p>A borrowed", headers={"Content-Length": 5000}),
    "/hangs": Reply(delay=300),
    "/code": Reply(CODE),
    "/unframable": Reply(CODE, headers={"X-Frame-Options": "DENY"}),
    "/gist": Reply(f"<script src={NOWHERE}/gist.js></script>"),
    "/late": Reply(TAIL, delay=11),
    "/tail-at-last": in_turn(Reply("", 503), Reply(TAIL)),
    "/code-at-last": in_turn(Reply("", 503), Reply(CODE)),
    "/style-at-last": in_turn(Reply("", 503), Reply("#paid { display: none }", headers=STYLE)),
    "/late.css": Reply("#paid { display: none }", headers=STYLE, delay=10),
    "/slow.css": Reply("#paid { display: none }", headers=STYLE, delay=2),
    "/slow.js": Reply("setTimeout(() => paid.remove(), 300)", headers=SCRIPT, delay=3.5),
}
UNOBSERVED = {
    "a frame whose host is gone": (in_place_of_code(frame(NOWHERE)), "dns"),
    "a frame with a server error": (in_place_of_code(frame("/500")), "server_error"),
    "a frame whose script fails": (in_place_of_code(frame("/gist")), "dns"),
    "a frame inside a frame": (in_place_of_code(nested(frame("/500"), 1)), "server_error"),
    "a frame at the end": (page(HEAD + frame("/500")), "server_error"),
    "a frame at the start": (page(frame("/500") + TAIL), "server_error"),
    "a frame for the whole post": (page(frame("/429")), "rate_limited"),
    "frames past the depth": (in_place_of_code(nested(CODE, 6)), "too_large"),
    "frames past the count": (in_place_of_code(nested("", 1) * MAX_FRAMES + frame("/code")), "too_large"),
    "a script that writes the code": (in_place_of_code(f"<script src={NOWHERE}/gist.js></script>"), "dns"),
    "a request with a server error": (fetching("/500"), "server_error"),
    "a request that is rate-limited": (fetching("/429"), "rate_limited"),
    "a request that breaks off": (fetching("/broken-off"), "broken_response"),
    "the site's own script": (page(HEAD, head="<script src=/500></script>"), "server_error"),
    "another site's request for an empty element": (fetching(NOWHERE, HEAD + EMPTY), "dns"),
    "a refused request for an empty element": (fetching("/403", HEAD + EMPTY), "refused"),
    "a request that the page gives up on": (
        fetching("/hangs", HEAD + EMPTY, "{signal: AbortSignal.timeout(500)}"),
        "timeout",
    ),
    "a POST for an empty element": (fetching("/500", HEAD + EMPTY, POST_IT), "server_error"),
    "a GraphQL query": (fetching("/500", HEAD, """{method: 'POST', body: '{"query": "{post}"}'}"""), "server_error"),
    "a refused request in a frame": (page(HEAD + frame("/asks")), "refused"),
    "an empty shell whose host is gone": (f"<div id=app></div><script src={NOWHERE}/app.js></script>", "dns"),
}
NEVER_ENDING = {
    "a frame": in_place_of_code(frame("/hangs")),
    "a request behind a spinner": fetching("/hangs", HEAD + "<div class=spinner>…</div>"),
    "a request for the whole post": fetching("/hangs", ""),
    "a request for an empty element": fetching("/hangs", HEAD + EMPTY),
    "the site's own style sheet": styled_by("/hangs"),
}
COMPLETE = {
    "frames four deep": in_place_of_code(nested(CODE, 4)),
    "a frame without scripts": in_place_of_code(frame("/code", "sandbox")),
    "a lazy frame in a closed fold": in_place_of_code(f"<details>{frame('/code', 'loading=lazy')}</details>"),
    "a frame that recovers": in_place_of_code(frame("/code-at-last")),
    "a request that recovers": fetching("/tail-at-last"),
    "a slow request behind a spinner": fetching("/late", HEAD + "<div aria-busy=true></div>"),
    "a slow request for the whole post": fetching("/late", "").replace(
        "'beforeend', html", f"'beforeend', `{HEAD}` + html"
    ),
    "failures that cost nothing": fetching("/500", WHOLE + frame("/500"), head="<script src=/500></script>"),
}
CUT, NO_CODE = [("truncated", 14)], [("missing_code", 7)]
INCOMPLETE = {
    "a frame that is gone for everyone": (in_place_of_code(frame("/404")), NO_CODE),
    "a frame that no reader is shown": (in_place_of_code(frame("/unframable")), NO_CODE),
    "a failed frame outside the post": (page(HEAD, after=frame(NOWHERE)), CUT),
    "a hanging frame outside the post": (page(HEAD, after=frame("/hangs")), CUT),
    "a failed frame in the comments": (page(f"{HEAD}<div id=comments>{frame(NOWHERE)}</div>"), CUT),
    "a failed frame further up": (page(BEFORE_CODE + frame(NOWHERE) + CODE), CUT),
    "a loss apart from the failed frame": (
        in_place_of_code(frame(NOWHERE), TAIL.replace(LAST, "")),
        [("not_checked", 7), ("truncated", 20)],
    ),
    "a tracker that fails": (fetching(NOWHERE, head=f"<script src={NOWHERE}/count.js></script>"), CUT),
    "a counter of the site's own that fails": (fetching("/analytics", HEAD + EMPTY), CUT),
    "a POST that fails": (fetching("/500", HEAD, POST_IT), CUT),
    "a request that is refused, with no place for it": (fetching("/403"), CUT),
    "an empty element further up": (fetching(NOWHERE, BEFORE_CODE + EMPTY + CODE), CUT),
    "an empty element that only clears": (fetching(NOWHERE, HEAD + "<div class=clearfix></div>"), CUT),
    "a request that is refused": (fetching("/402"), CUT),
    "a request that the server never takes": (fetching("/501"), CUT),
    "a spinner with no request": (fetching("/404", HEAD + "<div class=spinner>…</div>"), CUT),
    "half a sentence beside a failed request": (
        fetching("/500", WHOLE.replace("did in ten minutes ", "")),
        [("missing_text", 14)],
    ),
    "a style sheet that recovers": (styled_by("/style-at-last"), CUT),
    "a style sheet that is very slow": (styled_by("/late.css"), CUT),
    "an imported style sheet": (page(HIDDEN_BY, head="<style>@import '/slow.css';</style>"), CUT),
    "a paywall's slow script": (page(HIDDEN_BY, after="<script async src=/slow.js></script>"), CUT),
    "a paywall's slow script that blocks": (page(HIDDEN_BY, after="<script src=/slow.js?blocks></script>"), CUT),
}
OTHERS = {
    "wall": page(
        HEAD + frame(NOWHERE), head='<script type=application/ld+json>{"isAccessibleForFree": false}</script>'
    ),
    "embed": page(HEAD + frame(NOWHERE)),
    "unstyled": styled_by("/500", WHOLE),
    "long poll": fetching("/hangs"),
    "whole without a script": page(WHOLE, head="<script src=/500?key=secret></script>"),
    "whole without a counter": fetching("/analytics", WHOLE),
    "ruled out": fetching("/500"),
}


@pytest.fixture(scope="module")
def results(module_site, audit_all):
    def serve(pages):
        return {
            name: {"url": module_site.serve("/post/" + name.replace(" ", "-"), html)} for name, html in pages.items()
        }

    module_site.pages |= PARTS
    posts = serve({name: case[0] for name, case in (UNOBSERVED | INCOMPLETE).items()} | COMPLETE | OTHERS)
    posts["embed"]["body"] = POST.replace("A borrowed", "{% youtube dQw4 %}\n\nA borrowed")
    posts["ruled out"]["ignore_requests"] = "127.0.0.1/500"
    with pytest.MonkeyPatch.context() as patch:
        # The parts that recover need one more try. Each further one would only load a failing page again.
        patch.setattr("auditor.fetch.pacing.PAUSES", {Reason.SERVER_ERROR: (1,)})
        patch.setattr("auditor.fetch.browser.capture._MAX_FRAMES", MAX_FRAMES)
        return audit_all(posts, timeout=120) | audit_all(serve(NEVER_ENDING), timeout=12)


def outcome(result):
    view = result.views["anonymous"]
    return result.verdict, view.reason or [(each.kind, each.source_line) for each in view.findings]


@pytest.mark.parametrize("name", UNOBSERVED)
def test_a_part_that_failed_leaves_the_view_unobserved(results, name):
    assert outcome(results[name]) == ("unobserved", UNOBSERVED[name][1])


@pytest.mark.parametrize("name", NEVER_ENDING)
def test_a_part_that_never_comes_is_a_timeout(results, name):
    assert outcome(results[name]) == ("unobserved", "timeout")


@pytest.mark.parametrize("name", COMPLETE)
def test_a_part_that_comes_in_the_end_is_read(results, name):
    assert outcome(results[name]) == ("complete", [])


@pytest.mark.parametrize("name", INCOMPLETE)
def test_a_loss_that_no_such_part_explains_is_reported(results, name):
    assert outcome(results[name]) == ("incomplete", INCOMPLETE[name][1])


def test_the_detail_names_the_part_and_its_host(results):
    detail = results["a frame whose host is gone"].views["anonymous"].detail
    assert detail.startswith(
        "A frame from no-such-host.invalid did not load, and may hold the text that is missing from line 7: “"
    )


def test_the_detail_says_how_to_rule_a_request_out_and_that_works(results):
    assert (
        results["a request with a server error"]
        .views["anonymous"]
        .detail.endswith('`ignore_requests: ["127.0.0.1/500"]`.')
    )
    assert outcome(results["ruled out"]) == ("incomplete", CUT)


def test_a_counter_that_fails_is_not_worth_a_note(results):
    assert results["whole without a counter"].views["anonymous"].notes == ()


def test_a_wall_is_a_wall_even_if_its_own_frame_fails(results):
    assert results["wall"].verdict == "gated"


def test_a_failed_frame_that_the_source_embeds_excuses_nothing(results):
    assert outcome(results["embed"]) == ("incomplete", [("truncated", 16)])


@pytest.mark.parametrize(
    ("name", "verdict", "note"),
    [
        ("unstyled", "complete", "The page was read without a style sheet from 127.0.0.1/500, which did not load."),
        (
            "a loss apart from the failed frame",
            "incomplete",
            "The page was read without a frame from no-such-host.invalid, which did not load.",
        ),
        (
            "whole without a script",
            "complete",
            "The page was read without a script from 127.0.0.1/500, which did not load.",
        ),
        (
            "long poll",
            "incomplete",
            "The page was read without a request to 127.0.0.1/hangs, which was still unanswered.",
        ),
    ],
)
def test_what_was_done_without_is_noted(results, name, verdict, note):
    assert (results[name].verdict, results[name].views["anonymous"].notes) == (verdict, (note,))
