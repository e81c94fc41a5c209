"""What a reader can read counts, and what a reader cannot does not. Each readable kind is tried whole and cut."""

import json
from html import escape

import pytest

from tests.support.command import kinds
from tests.support.posts import page, paragraphs
from tests.support.site import Reply

TEXTS = paragraphs(30, seed=5)
SOURCE = "\n\n".join(TEXTS)
BLOCKS = [f"<p>{text}</p>" for text in TEXTS]
FIRST, REST = "".join(BLOCKS[:10]), BLOCKS[10:]
CUT_AT = 25
TALL = "<style>p { min-height: 150px }</style>"
DIALOG = "<div role=dialog id={} style='position:fixed;inset:0;background:#0008'><button onclick=\"fetch('/clicked')\">Accept</button></div>"


def scripted(script, rest, body=FIRST, **parts):
    data = f"const rest = {json.dumps(rest)}; const add = (html) => post.insertAdjacentHTML('beforeend', html);"
    return page(body, **parts | {"after": parts.get("after", "") + f"<script>{data}{script}</script>"})


def more_at_the_end(rest, box):
    script = """
        new IntersectionObserver(([entry], observer) => entry.isIntersecting && setTimeout(() => {
            more.insertAdjacentHTML("beforebegin", rest.splice(0, 8).join(""));
            observer.unobserve(more);
            if (rest.length) observer.observe(more);
        }, 300)).observe(more)"""
    return scripted(script, rest, FIRST + "<div id=more style='height:1px'></div>", head=TALL + box)


def recycled(rest, scroller, top, box="", delay=0):
    script = f"""
        const rows = [...{json.dumps(BLOCKS[:10])}, ...rest];
        const draw = () => {{
            const first = Math.max(0, Math.floor({top} / 200) - 1);
            list.innerHTML = rows.slice(first, first + 7)
                .map((row, n) => `<div style="position:absolute;top:${{(first + n) * 200}}px">${{row}}</div>`).join("");
        }};
        list.style.height = rows.length * 200 + "px";
        let timer;
        {scroller}.onscroll = () => {{ clearTimeout(timer); timer = setTimeout(draw, {delay}); }};
        draw();"""
    return scripted(script, rest, "<div id=list style='position:relative'></div>", head=box)


def in_shadow(mode):
    return lambda rest, _: scripted(
        f"host.attachShadow({{mode: '{mode}'}}).innerHTML = rest.join('')", rest, FIRST + "<div id=host></div>"
    )


def framed(rest, site):
    address = site.serve(f"/frame-{len(rest)}", Reply("".join(rest), delay=0.5)).replace("127.0.0.1", "localhost")
    return page(f"{FIRST}<iframe src={address}></iframe>")


def fetched(rest, site):
    site.serve(f"/text-{len(rest)}", Reply("".join(rest), delay=5))
    return scripted(f"fetch('/text-{len(rest)}').then((reply) => reply.text()).then(add)", [])


def fetched_as_patience_ends(site):
    """Around the three quiet seconds, where a reply can land between a reading and its verdict."""
    for tenths in range(26, 38):
        site.serve(f"/text-after-{tenths}", Reply("".join(REST), delay=tenths / 10))
        yield scripted(f"fetch('/text-after-{tenths}').then((reply) => reply.text()).then(add)", [])


def never_quiet(rest, site):
    site.serve("/long-poll", Reply(delay=120))
    script = "fetch('/long-poll?' + Math.random()); setInterval(() => { fetch('/ping'); clock.textContent = Date.now() }, 200)"
    return scripted(script, [], FIRST + "".join(rest), after="<div id=clock></div>")


def moved_by_script(rest, site):
    site.serve(f"/moved-{len(rest)}", Reply(page(FIRST + "".join(rest)), delay=0.3))
    return f"<script>location.replace('/moved-{len(rest)}')</script>"


SCROLL_BOX = "<style>#post { height: 400px; overflow-y: auto }</style>"
FADE = """document.querySelectorAll("p").forEach((p) => new IntersectionObserver(
    ([entry]) => entry.isIntersecting && (p.style.opacity = 1)).observe(p))"""
FEED = """const grow = () => feed.insertAdjacentHTML("beforeend", "<div style='height:600px'>Story " + Math.random() + "</div>");
    grow(); onscroll = () => { grow(); grow(); }"""
OLD_SCRIPTS = """function Map() {} function Set() {} function Node() {} function scrollTo(id) { id.missing.top }
    Array.prototype.toJSON = () => "[]"; JSON.stringify = () => "{}";"""
READABLE = {
    "late": lambda rest, _: scripted("setTimeout(() => add(rest.join('')), 2000)", rest),
    "all late": lambda rest, _: scripted("setTimeout(() => add(rest.join('')), 1500)", [FIRST, *rest], ""),
    "fetched slowly": fetched,
    "on scrolling": lambda rest, _: more_at_the_end(rest, ""),
    "on scrolling inside": lambda rest, _: more_at_the_end(rest, SCROLL_BOX),
    "on scrolling, locked by a dialog": lambda rest, _: (
        more_at_the_end(rest, "<style>body { position: fixed; overflow: hidden }</style>") + DIALOG.format("join")
    ),
    "recycled": lambda rest, _: recycled(rest, "window", "scrollY"),
    "recycled inside": lambda rest, _: recycled(rest, "post", "post.scrollTop", SCROLL_BOX),
    "recycled at rest": lambda rest, _: recycled(rest, "window", "scrollY", delay=120),
    "faded in": lambda rest, _: scripted(
        FADE, [], FIRST + "".join(rest), head=TALL + "<style>p { opacity: 0; transition: 1s }</style>"
    ),
    "animated in": lambda rest, _: page(
        FIRST + "".join(rest),
        head="<style>p { opacity: 0; animation: in 1s 1s forwards } @keyframes in { to { opacity: 1 } }</style>",
    ),
    "content-visibility": lambda rest, _: page(
        FIRST + "".join(rest), head=TALL + "<style>p { content-visibility: auto; overflow: hidden }</style>"
    ),
    "open shadow root": in_shadow("open"),
    "closed shadow root": in_shadow("closed"),
    "declared shadow roots": lambda rest, _: page(
        f"<div><template shadowrootmode=open>{FIRST}</template></div>"
        f"<div><template shadowrootmode=closed>{''.join(rest)}</template></div>"
    ),
    "old scripts that replace the browser's": lambda rest, _: scripted(OLD_SCRIPTS, [], FIRST + "".join(rest)),
    "closed details": lambda rest, _: page(f"{FIRST}<details><summary>More</summary>{''.join(rest)}</details>"),
    "fold": lambda rest, _: page(
        f"{FIRST}<button onclick='rest.hidden = false'>More</button><div id=rest hidden>{''.join(rest)}</div>"
    ),
    "annotation": lambda rest, _: page(
        f"<div class=annotate><aside class=md-annotation><div hidden><div class=md-tooltip__inner>{''.join(rest)}</div></div></aside>{FIRST}</div>"
    ),
    "frame": framed,
    "srcdoc": lambda rest, _: page(f'{FIRST}<iframe srcdoc="{escape("".join(rest))}"></iframe>'),
    "cookie banner": lambda rest, _: page(
        FIRST + "".join(rest),
        head="<style>html, body { overflow: hidden; height: 100% } main { filter: blur(4px) }</style>",
        after=DIALOG.format("cookies"),
    ),
    "sign-up dialog": lambda rest, _: page(
        FIRST + "".join(rest),
        head=TALL + "<style>main { height: 100vh; overflow: hidden }</style>",
        after=DIALOG.format("join"),
    ),
    "alert": lambda rest, _: scripted(
        "alert('Hello'); confirm('Agree?') && fetch('/clicked'); add(rest.join(''))", rest
    ),
    "never quiet": never_quiet,
    "endless feed": lambda rest, _: scripted(FEED, [], FIRST + "".join(rest), after="<div id=feed></div>"),
    "moved by a script": moved_by_script,
}


def styled(style):
    return page(f"{FIRST}<div style='{style}'>{''.join(REST)}</div>")


UNREADABLE = {
    **{
        style: styled(style)
        for style in (
            "display: none",
            "visibility: hidden",
            "opacity: 0",
            "filter: blur(5px)",
            "font-size: 3px",
            "line-height: 0; width: 10em",
            "transform: scale(0.1)",
            "color: transparent; text-shadow: 0 0 8px black",
            "height: 0; overflow: hidden",
            "position: absolute; left: -9999px",
            "position: absolute; clip: rect(0, 0, 0, 0)",
            "clip-path: inset(100%)",
            "transform: scale(0)",
            "content-visibility: hidden",
        )
    },
    "clipped": page(
        "".join(BLOCKS),
        head="<style>p { height: 100px; margin: 0 } #post { max-height: 1000px; overflow: hidden }</style>",
    ),
    "in a script's data": scripted("", REST),
    "in a template": page(f"{FIRST}<template>{''.join(REST)}</template><noscript>{''.join(REST)}</noscript>"),
    "in a hidden frame": page(f'{FIRST}<iframe hidden srcdoc="{escape("".join(REST))}"></iframe>'),
    "taken away": scripted(
        "document.currentScript.remove(); setTimeout(() => paid.remove(), 500)",
        [],
        f"{FIRST}<div id=paid>{''.join(REST)}</div>",
    ),
    "taken away on scrolling": scripted(
        "onscroll = () => paid.remove()", [], f"{FIRST}<div id=paid>{''.join(REST)}</div>", head=TALL
    ),
}


@pytest.fixture(scope="module")
def results(module_site, audit_all):
    site = module_site
    site.serve("/slow.css", Reply("#paid { display: none }", headers={"Content-Type": "text/css"}, delay=1.5))
    pages = UNREADABLE | {
        "by a slow style sheet": page(
            f"{FIRST}<div id=paid>{''.join(REST)}</div>", head="<link rel=stylesheet href=/slow.css>"
        )
    }
    for name, build in READABLE.items():
        pages |= {f"{name}, whole": build(REST, site), f"{name}, cut": build(BLOCKS[10:CUT_AT], site)}
    posts = {
        name: {"url": site.serve(f"/{number}", html), "body": SOURCE}
        for number, (name, html) in enumerate(pages.items())
    }
    return audit_all(posts, jobs=12, per_host=12, timeout=90)


def findings(result):
    return result.verdict, [(each.kind, each.source_line) for each in result.views["anonymous"].findings]


@pytest.mark.parametrize("name", READABLE)
def test_what_a_reader_can_read_counts(results, name):
    assert findings(results[f"{name}, whole"]) == ("complete", [])
    assert findings(results[f"{name}, cut"]) == ("incomplete", [("truncated", 2 * CUT_AT + 1)])


@pytest.mark.parametrize("name", [*UNREADABLE, "by a slow style sheet"])
def test_what_a_reader_cannot_read_does_not(results, name):
    assert findings(results[name]) == ("incomplete", [("truncated", 21)])


def test_a_reply_that_lands_just_as_patience_ends_is_read(module_site, audit_all):
    pages = enumerate(fetched_as_patience_ends(module_site))
    posts = {f"p{n}": {"url": module_site.serve(f"/edge-{n}", html), "body": SOURCE} for n, html in pages}
    assert {result.verdict for result in audit_all(posts, timeout=90).values()} == {"complete"}


def test_no_consent_is_given(results, module_site):
    assert results["cookie banner, whole"].ok
    assert not module_site.hits("/clicked")


def test_code_is_read_as_it_is_laid_out(module_site, audit_all):
    source = "Run this first of all:\n\n```\nif ready:\n    go()\nstop()\n```"
    rows = ["if ready:", "    go()", "stop()"]
    layouts = {
        "lines by style": "<pre>"
        + "".join(f"<span style='display:block'><span class=ln>{n}</span>{row}</span>" for n, row in enumerate(rows))
        + "<button>Copy</button></pre>",
        "a table": "<table style='font-family:monospace'>"
        + "".join(f"<tr><td style='white-space:pre'>{row}" for row in rows)
        + "</table>",
        "collapsed by style": "<pre style='white-space:normal'>" + "\n".join(rows) + "</pre>",
    }
    posts = {
        name: {"url": module_site.serve(f"/code-{n}", page(f"<p>Run this first of all:</p>{html}")), "body": source}
        for n, (name, html) in enumerate(layouts.items())
    }
    seen = {name: kinds(result.views["anonymous"]) for name, result in audit_all(posts).items()}
    assert seen == {"lines by style": [], "a table": [], "collapsed by style": ["code_altered"]}
