"""Faults that only a rendered page shows, each beside a sound page that looks like it."""

from itertools import cycle

import pytest

from tests.support.media import assert_only, picture, post_with
from tests.support.posts import paragraphs, render
from tests.support.site import Reply

TEXT = "The spring tide stands five metres above the outer sill."
PROSE = f"<p class=part>{TEXT}</p>"
TABLE = "| Pier | Keeper | Fare |\n|---|---|---|\n| North quay | Old harbour company | Seventeen crowns |"
WIDE = render(TABLE).replace("<table>", "<table style='width:900px'>")
PHONE = "<meta name=viewport content='width=device-width,initial-scale=1'>"
SHEET = "position:fixed;inset:0;background:#fff"
DARK = "@media(prefers-color-scheme:dark){body{background:#111;color:#eee}%s}"
FRAME = '<iframe src="/player/tides"></iframe>'
TALL = f"<p style='height:150vh'>{TEXT}</p>"
IMAGE = "![The sill](/card)"
CODE, LISTING = "```\nraise(gate)\nwait(tide)\n```", "<pre id=code>raise(gate)\nwait(tide)</pre>"
TOKENS = "<pre><span>raise</span>(<span>gate</span>)\n<span>wait</span>(<span>tide</span>)</pre>"
WRAPPED = (
    "The spring tide stands five metres above the outer sill, and so the\n"
    "gates must be chained on the evening before, when the water is low and\nthe keeper can still reach them."
)
PICKS_DARK = "<script>document.documentElement.className = matchMedia('(prefers-color-scheme:dark)').matches ? 'dark' : ''</script>"
HEADER = "---\ndate: 2026-03-04\nauthor: Ann Miller\n---\n"


def style(rules):
    return f"{PHONE}<style>{rules}</style>"


def copying(text):
    return f"<div>{LISTING}<button onclick='navigator.clipboard.writeText({text})'>Copy</button></div>"


def meta(name, content):
    return f"<meta property='{name}' name='{name}' content='{content}'>"


# Each has the kind of its one finding, the source's part, the page's part, and more of the page.
CASES = {
    "loading screen": ("covered", TEXT, PROSE, {"after": f"<div style='{SHEET}'>Loading…</div>"}),
    "loading screen that lifts": (None, TEXT, PROSE, {"after": f"<div id=l style='{SHEET}'>Loading…</div><script>setTimeout(() => l.remove(), 400)</script>"}),
    "cookie dialog": (None, TEXT, PROSE, {"after": f"<div role=dialog style='{SHEET}'>We use cookies. <button>Accept</button></div>"}),
    "drawer with its button beside it": (None, TEXT, PROSE, {"after": f"<aside><button>Menu</button><div style='{SHEET}'>Home</div></aside>"}),
    "sticky header": (None, TEXT, PROSE, {"before": "<div style='position:sticky;top:0;height:60px;background:#fff'>The mill</div>"}),
    "clipped table": ("unreadable_on_phone", TABLE, WIDE, {"head": style("#post{overflow:hidden}")}),
    "scrolling table": (None, TABLE, WIDE, {"head": style("#post{overflow:auto}")}),
    "hidden on a phone": ("unreadable_on_phone", TEXT, PROSE, {"head": style("@media(max-width:600px){.part{display:none}}")}),
    "dark on dark": ("unreadable_in_dark", TEXT, PROSE, {"head": style(".part{color:#111}" + DARK % "")}),
    "light on dark": (None, TEXT, PROSE, {"head": style(".part{color:#111}" + DARK % ".part{color:#ddd}")}),
    "no dark scheme": (None, TEXT, PROSE, {"head": style(".part{color:#111}")}),
    "dark by a script": ("unreadable_in_dark", TEXT, PROSE, {"head": PICKS_DARK + style(".part{color:#111} .dark{background:#222;color:#eee}")}),
    "light on dark by a script": (None, TEXT, PROSE, {"head": PICKS_DARK + style(".dark{background:#222;color:#eee}")}),
    "hidden from a finger": ("unreadable_on_phone", TEXT, PROSE, {"head": style("@media(pointer:coarse){.part{display:none}}")}),
    "hidden where nothing hovers": ("unreadable_on_phone", TEXT, PROSE, {"head": style("@media(hover:none){.part{display:none}}")}),
    "taken away on a phone": ("unreadable_on_phone", TEXT, PROSE, {"after": "<script>if (innerWidth < 600) post.children[1].remove()</script>"}),
    "folded on a phone": (None, TEXT, f"<label for=note>+</label><input type=checkbox id=note hidden>{PROSE}", {"head": style("@media(max-width:600px){:not(:checked)+.part{display:none}}")}),
    "locked page": ("covered", TEXT, TALL, {"head": style("html{overflow:hidden}")}),
    "page that a script scrolls": (None, TEXT, TALL, {"head": style("html{overflow:hidden}") + "<script>onwheel = (event) => scrollBy(0, event.deltaY)</script>"}),
    "piled paragraphs": ("covered", TEXT, PROSE, {"head": style("#post p{position:absolute;top:9em}")}),
    "picture with no size": ("broken_image", IMAGE, "<img src=/card alt='The sill' style='height:0'>", {}),
    "picture that fades in": (None, IMAGE, "<img src=/card alt='The sill' style='opacity:0;transition:1s' onload='style.opacity=1'>", {}),
    "frame with no size": ("broken_embed", FRAME, FRAME, {"head": style("iframe{height:0}")}),
    "lost frame": ("broken_embed", FRAME.replace("tides", "lost"), FRAME.replace("tides", "lost"), {}),
    "reversed code": ("code_altered", CODE, f"<div dir=rtl>{LISTING}</div>", {}),
    "code in a right-to-left page": (None, CODE, f"<div dir=rtl>{LISTING}</div>", {"head": style("pre{direction:ltr}")}),
    "clear token among its like": ("code_altered", CODE, TOKENS, {"head": style("pre :nth-child(3){color:transparent}")}),
    "hidden token among its like": ("code_altered", CODE, TOKENS, {"head": style("pre :nth-child(3){display:none}")}),
    "clipped token among its like": ("code_altered", CODE, TOKENS, {"head": style("pre :nth-child(3){clip-path:inset(50%)}")}),
    "token moved off among its like": ("code_altered", CODE, TOKENS, {"head": style("pre :nth-child(3){position:relative;left:-9999px}")}),
    "page that reloads when its window changes": (None, TEXT, PROSE, {"head": PHONE + "<script>onresize = () => location.reload()</script>"}),
    "coloured tokens": (None, CODE, TOKENS, {"head": style("pre :nth-child(3){color:teal}")}),
    "hidden at the width that a phone is given": ("unreadable_on_phone", TEXT, PROSE, {"head": "<meta name=viewport content=width=800><style>@media(700px<width<900px){.part{display:none}}</style>"}),
    "copy of one line": ("code_altered", CODE, copying("code.innerText.replace(`\\n`, ``)"), {"head": "<script>0</script>"}),
    "copy": (None, CODE, copying("code.innerText"), {"head": "<script>0</script>"}),
    "broken where wrapped": ("structure_changed", WRAPPED, f"<p style='white-space:pre-line'>{WRAPPED}</p>", {}),
    "wrapped and reflowed": (None, WRAPPED, f"<p>{WRAPPED}</p>", {}),
    "blocked frame": ("broken_embed", FRAME, FRAME, {"headers": {"Content-Security-Policy": "frame-src 'none'"}}),
    "allowed frame": (None, FRAME, FRAME, {"headers": {"Content-Security-Policy": "frame-src 'self'"}}),
    "lost video": ("broken_embed", '<video src="/lost.mp4"></video>', '<video controls src="/lost.mp4"></video>', {}),
    "lost style sheet": ("unstyled", TEXT, PROSE, {"head": "<link rel=stylesheet href=/lost.css>"}),
    "heading like prose": ("structure_changed", "## Spring tides", "<h2>Spring tides</h2>", {"head": style("h2{font:inherit;margin:1em 0}")}),
    "lost card": ("broken_card", TEXT, PROSE, {"head": meta("og:image", "/lost.png")}),
    "card that is a page": ("broken_card", TEXT, PROSE, {"head": meta("og:image", "/player/tides")}),
    "card that is a pointer": ("broken_card", TEXT, PROSE, {"head": meta("og:image:url", "/pointer.png")}),
    "card": (None, TEXT, PROSE, {"head": meta("og:image", "/card")}),
    "other date in the byline": ("date_mismatch", TEXT, PROSE, {"before": "<time datetime=2001-01-01>1 January 2001</time>"}),
    "date in the byline": (None, TEXT, PROSE, {"before": "<time>4 March 2026</time>"}),
    "date of an update": (None, TEXT, PROSE, {"before": "<p>Updated <time datetime=2026-09-01>in September</time></p>"}),
    "date of the next post": (None, TEXT, PROSE, {"before": "<a href=/next><time datetime=2026-09-01>1 September</time></a>"}),
    "other author in the byline": ("author_mismatch", TEXT, PROSE, {"before": "<p>By <a rel=author href=/admin>admin</a></p>"}),
    "other date": ("date_mismatch", TEXT, PROSE, {"head": meta("article:published_time", "1970-01-01")}),
    "next day": (None, TEXT, PROSE, {"head": meta("article:published_time", "2026-03-05T01:00:00Z")}),
    "other author": ("author_mismatch", TEXT, PROSE, {"head": meta("author", "Site Admin")}),
    "lost page": ("broken_link", "[the tides](/lost)", "<p><a href=/lost>the tides</a></p>", {}),
    "lost anchor": ("broken_link", "[the tides](/tides#neap)", "<p><a href=/tides#neap>the tides</a></p>", {}),
    "anchor": (None, "[the tides](/tides#spring)", "<p><a href=/tides#spring>the tides</a></p>", {}),
}  # fmt: skip


@pytest.fixture(scope="module")
def results(module_site, audit_all):
    def only_html(request):
        return "<h2 id=spring>Spring</h2>" if "text/html" in request.headers["accept"] else Reply("", 404)

    module_site.serve("/player/tides", "A player")
    module_site.serve("/tides", only_html)
    module_site.serve("/card", Reply(picture().body, headers={"Content-Type": "application/octet-stream"}))
    module_site.serve("/pointer.png", Reply("oid sha256:4d7a\nsize 12345\n", headers={"Content-Type": "image/png"}))
    posts = {}
    for number, (name, (_, written, shown, parts)) in enumerate(CASES.items()):
        post = post_with(module_site, number, written, shown, **parts)
        posts[name] = post | {"body": HEADER + post["body"]}
    return audit_all(posts)


@pytest.mark.parametrize("name", CASES)
def test_the_fault_is_named_and_its_sound_twin_passes(results, name):
    assert_only(results[name], CASES[name][0])


def test_a_sites_first_page_teaches_its_dark_scheme_so_that_only_a_faulty_page_is_loaded_again(site, audit_all):
    text, dark = " ".join(paragraphs(30, seed=3)), ".dark{background:#222;color:#eee}"
    on_wide_screens = "@media(min-width:900px){.part{color:#111}}"
    posts = {
        name: post_with(site, name, text, f"<p class=part>{text}</p>", head=PICKS_DARK + style(dark + rules))
        for name, rules in {"first": "", "sound": "", "faulty": on_wide_screens}.items()
    }
    results = audit_all(posts, jobs=1)
    assert [result.verdict for result in results.values()] == ["complete", "complete", "incomplete"]
    assert [len(site.hits(f"/posts/{name}")) for name in posts] == [2, 1, 2]


def failing_in_turn(site, statuses, rules=""):
    """A post whose script asks for the width, and whose loads answer with these statuses, over and over."""
    post = post_with(site, "post", TEXT, PROSE, head="<script>innerWidth</script>" + style(rules))
    replies = cycle([site.pages["/posts/post"] if status == 200 else Reply("", status) for status in statuses])
    site.serve("/posts/post", lambda _: next(replies))
    return post


def test_a_fault_on_a_phone_is_named_though_the_page_cannot_be_loaded_again(site, audit_all):
    post = failing_in_turn(site, [200, 500], "@media(max-width:600px){.part{display:none}}")
    assert_only(audit_all({"post": post})["post"], "unreadable_on_phone")
    assert len(site.hits("/posts/post")) == 2


def test_a_page_that_never_loads_on_a_phone_is_unobserved(site, audit_all):
    result = audit_all({"post": failing_in_turn(site, [200, 500])})["post"]
    assert (result.verdict, result.views["anonymous"].reason) == ("unobserved", "server_error")
    assert result.views["anonymous"].detail.startswith("The page could not be seen on a phone. ")


def test_a_passing_fault_on_a_phone_is_tried_again(site, audit_all):
    assert_only(audit_all({"post": failing_in_turn(site, [200, 500, 200, 200])})["post"], None)


def test_an_unseen_phone_does_not_count_where_its_faults_are_accepted(site, audit_all):
    result = audit_all({"post": failing_in_turn(site, [200, 500]) | {"accept": ["unreadable_on_phone"]}})["post"]
    assert result.ok
    assert_only(result, "not_checked", "could not be seen on a phone")


@pytest.mark.parametrize("rules", ["", "@media(pointer:coarse){a{padding:1em}}"])
def test_the_page_after_a_look_as_a_phone_still_has_a_mouse(site, audit_all, rules):
    on_hover = "<style>.part{visibility:hidden} @media(hover:hover){div:hover>.part{visibility:visible}}</style>"
    posts = {
        "first": post_with(site, "first", TEXT, PROSE, head=style(rules)),
        "second": post_with(site, "second", TEXT, f"<div>{PROSE}</div>", head=on_hover),
    }
    assert [result.verdict for result in audit_all(posts, jobs=1).values()] == ["complete", "complete"]
