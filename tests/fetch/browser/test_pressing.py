"""Text behind a tab or a fold counts if pressing shows it, and pressing changes nothing on the site."""

import pytest

from tests.support.command import cookie, write_profile
from tests.support.media import findings_of, post_with
from tests.support.site import Reply

OAK, PINE, ELM = TEXTS = (
    "Use brass screws, since iron leaves a black stain.",
    "Seal each knot with shellac before you paint it.",
    "Keep the boards wet until the very day they are bent.",
)
SOURCE = "\n\n".join(TEXTS)
FIRST, REST = f"<p>{OAK}</p>", f"<p>{PINE}</p><p>{ELM}</p>"
ROW = "<div role=tablist><button role=tab>1</button><button role=tab>2</button><button role=tab>3</button></div>"
PANELS = f"<section>{FIRST}</section><section hidden><p>{PINE}</p></section><section hidden><p>{ELM}</p></section>"
SHOW = "post.querySelectorAll('section').forEach((panel, m) => panel.hidden = m != n)"
SWAP = f"panel.innerHTML = `<p>${{{list(TEXTS)}[n]}}</p>`"
OPEN = "onclick='rest.hidden = false'"
HIDDEN = f"<div id=rest hidden>{REST}</div>"


def tabs(action, panels=PANELS):
    script = f"post.querySelectorAll('[role=tab]').forEach((tab, n) => tab.onclick = () => {{ {action} }})"
    return f"<div>{ROW}{panels}</div><script>{script}</script>"


def popover(opens, closes):
    show = "document.body.insertAdjacentHTML('beforeend', `<div id=tip>${this.dataset.note}</div>`)"
    mark = f'<a tabindex=0 data-note="<p>{ELM}</p>" {opens}="{show}" {closes}="window.tip?.remove()"><sup>1</sup></a>'
    return f"{FIRST}<p>{PINE}{mark}</p>"


FOOTNOTED = f"{OAK}\n\n{PINE}[^1]\n\n[^1]: {ELM}"
# Each has the kind of its findings, and the page's part.
CASES = {
    "tabs": (None, tabs(SHOW)),
    "tabs that fade": (None, tabs(f"setTimeout(() => {SHOW}, 400)")),
    "tabs that do nothing": ("missing_text", tabs("")),
    "tabs whose script is gone": ("missing_text", tabs("") + "<script src=/gone.js></script>"),
    "tabs whose script may come back": ("not_checked", tabs("") + "<script src=/down.js></script>"),
    "tabs that share a panel": (None, tabs(SWAP, f"<div id=panel>{FIRST}</div>")),
    "tabs that share a panel, from the second": (None, tabs(SWAP, f"<div id=panel><p>{PINE}</p></div>")),
    "tabs that share a panel, and lack one": ("missing_text", tabs(f"if (n < 2) {SWAP}", f"<div id=panel>{FIRST}</div>")),
    "tabs of radio buttons": (
        None,
        "<style>input:not(:checked) + label + div { display: none }</style>"
        + "".join(f"<input type=radio name=t id=t{n}><label for=t{n}>{n}</label><div>{text}</div>" for n, text in enumerate(TEXTS)),
    ),
    "a fold in a tab": (
        None,
        tabs(SHOW, f"<section>{FIRST}<button {OPEN}>More</button><p id=rest hidden>{PINE}</p></section><section hidden><p>{ELM}</p></section>"),
    ),
    "details that a script unfolds slowly": (
        None,
        f"{FIRST}<details><summary onclick='setTimeout(() => rest.hidden = !parentNode.open, 800)'>More</summary>{HIDDEN}</details>",
    ),
    "a clamp": (None, f"<div id=box style='height:3em;overflow:hidden'>{FIRST}{REST}</div><a href=# onclick='box.style.height = `auto`'>More</a>"),
    "read more, fetched": (None, f"{FIRST}<button onclick='fetch(`/rest`).then((r) => r.text()).then((html) => this.outerHTML = html)'>Read more</button>"),
    "a teaser that is replaced": (None, f"<div id=box><p>{OAK[:30]}…</p></div><button onclick='box.innerHTML = `{FIRST}{REST}`; this.remove()'>Read more</button>"),
    "hover": (None, f"<style>#box:not(:hover) div {{ display: none }}</style><div id=box>{FIRST}<div>{REST}</div></div>"),
    "a footnote that pops up on focus": (None, popover("onfocus", "onblur")),
    "a footnote that pops up on hover": (None, popover("onmouseenter", "onmouseleave")),
    "a footnote that pops up beside a menu that opens": (
        None,
        f"<div onmouseover='menu.hidden = false'>{popover('onfocus', 'onblur')}</div><nav id=menu hidden><b>Menu</b></nav>",
    ),
    "a footnote that never pops up": ("missing_text", popover("data-opens", "data-closes")),
    "drawn by a style": (None, f"<style>#last::before {{ content: '{ELM}' }}</style>{FIRST}<p>{PINE}</p><p id=last></p>"),
    "behind consent": ("missing_text", f"{FIRST}<div class=cookie-box><button {OPEN}>Fine</button></div>{HIDDEN}"),
    "behind a wall": ("missing_text", f"{FIRST}<div class=regwall><button {OPEN}>Not now</button></div>{HIDDEN}"),
    "behind a form": ("missing_text", f"{FIRST}<form><button {OPEN}>More</button></form>{HIDDEN}"),
    "behind a link": ("missing_text", f"{FIRST}<a href=/elsewhere {OPEN}>More</a>{HIDDEN}"),
}  # fmt: skip
WRITES = """
    <button onclick="fetch('/wrote/delete')">Delete</button>
    <button onclick="fetch('/wrote/subscribe', {method: 'POST'})">Subscribe</button>
    <button onclick="fetch('/wrote/bin')">🗑</button>
    <a href=/wrote/link>Show more</a>
    <form method=post action=/wrote/form id=form><button>Show more</button></form>
    <button aria-expanded=false onclick="
        fetch('/pressed'); fetch('/wrote/post', {method: 'POST'}); navigator.sendBeacon('/wrote/beacon');
        setTimeout(() => fetch('/wrote/later', {method: 'POST'}), 300); window.open('/wrote/window');
        document.getElementById('form').submit(); location = '/wrote/address'">Details</button>
"""


@pytest.fixture(scope="module")
def results(module_site, audit_all):
    module_site.serve("/rest", REST)
    module_site.serve("/down.js", Reply("", 503))
    posts = {
        name: post_with(module_site, n, FOOTNOTED if "footnote" in name else SOURCE, shown)
        for n, (name, (_, shown)) in enumerate(CASES.items())
    }
    signed_in = post_with(module_site, "own", SOURCE, f"{FIRST}<div>{WRITES}</div>{HIDDEN}")
    posts["signed in"] = signed_in | {"profile": "me", "views": "signed_in"}
    return audit_all(posts, lambda folder: write_profile(folder, "me", cookie("session", "valid-session")), timeout=90)


@pytest.mark.parametrize("name", CASES)
def test_text_counts_only_if_a_harmless_press_shows_it(results, name):
    assert {finding.partition(":")[0] for finding in findings_of(results[name])} == {CASES[name][0]} - {None}


def test_pressing_on_a_signed_in_page_writes_nothing(results, module_site):
    assert results["signed in"].verdict == "incomplete"
    assert "valid-session" in module_site.hits("/pressed")[0].cookies
    assert [request.path for request in module_site.requests if request.path.startswith("/wrote")] == []
