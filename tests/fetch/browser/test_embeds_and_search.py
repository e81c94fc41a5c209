"""What only the page script can tell of embeds, formulas, anchors, search tags and paid text."""

import json

import pytest

from auditor.fetch.browser.navigation import allows_scripts
from tests.support.media import AFTER, BEFORE, assert_only, findings_of, post_with
from tests.support.posts import page
from tests.support.site import Reply

VIDEO = '<iframe src="https://video.invalid/embed/Xq7b29LkA"></iframe>'
GIST = '<script src="https://gist.github.com/ann/9f3c2b7a1d.js"></script>'
DIAGRAM = "```mermaid\ngraph LR\n  pond --> sluice --> stones\n```"
FORMULA = r"$$P = \rho g Q h$$"
RAW = f"<p>{FORMULA}</p>"
LONG_ADDRESS = "https://translator.invalid/?text=" + "mill+" * 1200
BOX = "display:block;height:200px"
EMBED, UNCHECKED = "missing_embed", "not_checked"


def later(milliseconds, script):
    return f"<script>setTimeout(() => {{ {script} }}, {milliseconds})</script>"


# name: (the source's part, the page's, the kind of finding, the page's head and headers)
CASES = {
    "frame": (VIDEO, VIDEO, None, {}),
    "very_long_link": (f"[A translation]({LONG_ADDRESS})", f'<p><a href="{LONG_ADDRESS}">A translation</a></p>', None, {}),
    "frame_is_hidden": (VIDEO, f"<div hidden>{VIDEO}</div>", EMBED, {}),
    "frame_only_in_a_meta_tag": (VIDEO, "", EMBED, {"head": '<meta property="og:video" content="https://video.invalid/embed/Xq7b29LkA">'}),
    "frame_comes_late": (VIDEO, "<div id=box></div>" + later(1500, f"box.innerHTML = {json.dumps(VIDEO)}"), None, {}),
    "facade": (VIDEO, f'<lite-youtube videoid="Xq7b29LkA" style="{BOX}"></lite-youtube>', None, {}),
    "facade_with_a_cover": (VIDEO, f'<div style="{BOX};background:url(/vi/Xq7b29LkA/0.jpg)"><button>Play</button></div>', None, {}),
    "facade_takes_no_room": (VIDEO, '<div data-video="Xq7b29LkA"></div>', UNCHECKED, {}),
    "consent_hides_the_frame": (VIDEO, '<iframe style="display:none" data-cookieblock-src="https://video.invalid/embed/Xq7b29LkA"></iframe>', None, {}),
    "consent_keeps_a_template": (VIDEO, f"<div><button>Allow</button><template>{VIDEO}</template></div>", None, {}),
    "video_with_sources": ('<video><source src="wheel.webm"></video>', '<video><source src="/m/wheel.webm"></video>', None, {}),
    "gist_host_is_down": (GIST, GIST.replace("github.com", "invalid"), UNCHECKED, {}),
    "gist_is_deleted": (GIST, '<script src="/ann/9f3c2b7a1d.js"></script>', EMBED, {}),
    "diagram_with_error_styles": (DIAGRAM, "<div class=mermaid><svg width=300 height=60><style>.error-text { fill: red }</style><text y=20>pond</text></svg></div>", None, {}),
    "diagram_awaits_its_renderer": (DIAGRAM, "<pre class=mermaid>graph LR\n  pond --> sluice --> stones</pre><script src=/503/mermaid.js></script>", UNCHECKED, {}),
    "diagram_has_no_renderer": (DIAGRAM, "<pre class=mermaid>graph LR\n  pond --> sluice --> stones</pre><script src=/mermaid.js></script>", EMBED, {}),
    "mathml": (FORMULA, "<math display=block><mi>P</mi><mo>=</mo><mi>h</mi></math>", None, {}),
    "mathml_error": (FORMULA, "<math><merror><mtext>Missing brace</mtext></merror></math>", "missing_formula", {}),
    "formula_as_a_small_drawing": (FORMULA, "<svg width=20 height=14><path d='M0 0L9 9'/></svg>", None, {}),
    "formula_as_a_dead_image": (FORMULA, "<img src=/latex.png>", "broken_image", {}),
    "image_as_a_background": ("![](wheel.png)", f"<div style='{BOX};background:url(/m/wheel.png)'></div>", UNCHECKED, {}),
    "another_background": ("![](wheel.png)", f"<div style='{BOX};background:url(/m/paper.png)'></div>", "missing_image", {}),
    "formula_is_hidden": (FORMULA, "<math style='display:none'><mi>P</mi></math>", "missing_formula", {}),
    "formula_is_typeset_late": (FORMULA, f"<div id=box>{RAW}</div>" + later(1500, "box.innerHTML = '<math><mi>P</mi></math>'"), None, {}),
    "renderer_is_gone": (FORMULA, RAW, "raw_markup", {"head": "<script src=/katex.js></script>"}),
    "renderer_is_down": (FORMULA, RAW, UNCHECKED, {"head": "<script async src=http://cdn.invalid/mathjax/tex-chtml.js></script>"}),
    "only_a_tracker_is_down": (FORMULA, RAW, "raw_markup", {"head": "<script async src=http://ads.invalid/tag.js></script>"}),
    "scripts_are_forbidden": (FORMULA, RAW, UNCHECKED, {"headers": {"Content-Security-Policy": "default-src 'none'"}}),
    "anchor_on_a_hidden_element": ("[See below](#étape-2)", "<p><a href='#%C3%A9tape-2'>See below</a><span hidden id='étape-2'></span>", None, {}),
    "anchor_by_name": ("[See below](#100%)", "<p><a href='#100%'>See below</a><a name='100%'></a>", None, {}),
    "anchor_is_gone": ("[See below](#step)", "<p><a href='#step'>See below</a>", "broken_link", {}),
    "noindex_header": ("", "", "noindex", {"headers": {"X-Robots-Tag": "noindex"}}),
    "noindex_by_script": ("", later(0, "document.head.insertAdjacentHTML('beforeend', '<meta name=robots content=noindex>')"), "noindex", {}),
    "noindex_in_a_frame": (VIDEO, "<iframe srcdoc='<meta name=robots content=noindex>'></iframe>", EMBED, {}),
}  # fmt: skip

PAID = "Members also get the whole cutting list, with every size and the order of the cuts."
DELIVERIES = {
    "hidden": f"<div hidden><p>{PAID}</p></div>",
    "removed_by_a_script": f"<p id=paid>{PAID}</p><script>paid.remove()</script>",
    "fetched": "<div hidden id=paid></div><script>fetch('/paid').then((r) => r.text()).then((t) => { paid.innerHTML = t })</script>",
    "not_sent": "",
}


@pytest.fixture(scope="module")
def results(module_site, audit_all):
    module_site.serve("/503/mermaid.js", Reply("", 503))
    module_site.serve("/paid", PAID)
    module_site.serve("/m/wheel.webm", Reply(b"", headers={"Content-Type": "video/webm"}))
    posts = {
        name: post_with(module_site, name, written, shown, **parts)
        for name, (written, shown, _, parts) in CASES.items()
    }
    for name, sent in DELIVERIES.items():
        url = module_site.serve(f"/paid/{name}", page(f"<p>{BEFORE}</p><div class=paywall>Subscribe</div>{sent}"))
        body = f"{BEFORE}\n\n<!-- paywall -->\n\n{PAID}\n\n{AFTER}"
        posts[name] = {"url": url, "body": body, "access": "restricted", "views": "anonymous"}
    return audit_all(posts)


@pytest.mark.parametrize("name", CASES)
def test_a_page_gets_its_one_finding_or_none(results, name):
    assert_only(results[name], CASES[name][2])


@pytest.mark.parametrize("name", DELIVERIES)
def test_paid_text_is_found_wherever_it_was_sent(results, name):
    is_sent = any(each.startswith("paid_text_in_markup") for each in findings_of(results[name]))
    assert (results[name].verdict, is_sent) == (("withheld", False) if name == "not_sent" else ("exposed", True))


@pytest.mark.parametrize(
    ("policy", "allows"),
    [
        ("", True),
        ("default-src 'self'", True),
        ("default-src 'none'; script-src 'self'", True),
        ("sandbox allow-scripts; object-src 'none'", True),
        ("Default-Src 'NONE'", False),
        ("script-src; default-src *", False),
        ("sandbox", False),
        ("img-src *, script-src 'none'", False),
    ],
)
def test_a_policy_forbids_scripts_only_if_it_allows_none(policy, allows):
    assert allows_scripts(policy) is allows
