"""Where a stranger's view of a restricted post ends, and what was sent beyond it."""

import json
from html import escape

import pytest

from auditor.auditing.acceptance import Acceptance
from auditor.auditing.verdict import assess, decide, is_ok
from auditor.model.publication import Access
from auditor.model.results import State, View
from auditor.model.snapshot import Sign
from tests.support.comparing import compared
from tests.support.posts import page, render

FREE = ["Jeder darf lesen, wie wir das alte Holz ausgesucht haben.", "Die Eiche kam aus einem Wald hinter dem Deich."]
PAID = [
    "## Die Liste",
    "Mitglieder bekommen die ganze Liste mit allen Maßen und der Reihenfolge der Schnitte.",
    "Dazu gehört der Name des Händlers und der Preis, den wir am Ende bezahlt haben.",
]
PROMPT = "<aside class=paywall>Nur für Mitglieder. Die ganze Liste gibt es im Abo.</aside>"


def source_with(marker="<!--members-only-->"):
    return "\n\n".join([*FREE, marker, *PAID])


def stranger(shown, source=None, *, accept=(), access=Access.RESTRICTED, severity=None, **snapshot):
    snapshot.setdefault("signs", {Sign.WALL})
    body = render("\n\n".join(shown)) + PROMPT
    comparison = compared(source or source_with(), body, access=access, snapshot=snapshot)
    return assess(
        comparison,
        Acceptance(accept, is_anonymous_view_of_restricted_post=access is Access.RESTRICTED, severity=severity or {}),
        is_stranger=True,
    )


def kinds(view):
    return [finding.kind for finding in view.findings if finding.kind not in ("truncated", "extra_text")]


@pytest.mark.parametrize("marker", ["<!--members-only-->", "<!-- paywall -->", "<!-- wp:jetpack/paywall /-->"])
@pytest.mark.parametrize(
    ("shown", "verdict", "kind"),
    [
        (FREE, "withheld", None),
        ([*FREE, PAID[0]], "withheld", None),
        ([*FREE, *PAID[:2]], "exposed", "paywall_too_late"),
        ([*FREE, PAID[0], "Mitglieder bekommen die ganze Liste …"], "exposed", "paywall_too_late"),
        ([*FREE, *PAID], "exposed", "paywall_too_late"),
        ([FREE[0], "Die Eiche kam aus einem Wald hinter …"], "withheld", None),
        ([FREE[0], "Die Eiche kam aus einem Wald …"], "gated", "paywall_too_early"),
        (FREE[:1], "gated", "paywall_too_early"),
        ([], "gated", "paywall_too_early"),
    ],
)
def test_the_wall_is_measured_against_the_marker(marker, shown, verdict, kind):
    view = stranger(shown, source_with(marker))
    assert decide(None, view, Access.RESTRICTED) == verdict
    assert [(each.kind, each.source_line) for each in view.findings if "paywall" in each.kind] == [(kind, 5)] * bool(
        kind
    )


def test_four_paid_words_in_a_prompt_expose_nothing():
    assert kinds(stranger([*FREE, PAID[0], "Mitglieder bekommen die ganze …"])) == []


@pytest.mark.parametrize(
    "source",
    [
        f"{FREE[0]}\n\n{FREE[1]} <!--members-only-->\n\n{PAID[1]}",
        f"{FREE[0]}\n\n{FREE[1]}\n<!--members-only-->\n{PAID[1]}",
        f"<p>{FREE[0]}</p><p>{FREE[1]}</p><!--members-only--><p>{PAID[1]}</p><p>{PAID[2]}</p>",
    ],
)
def test_the_marker_need_not_have_a_paragraph_to_itself(source):
    assert kinds(stranger(FREE, source)) == []
    assert kinds(stranger(FREE[:1], source)) == ["paywall_too_early"]
    assert kinds(stranger([*FREE, PAID[1]], source)) == ["paywall_too_late"]


@pytest.mark.parametrize("no_marker", ["<!--more-->", "`<!--members-only-->`", "<!-- the paywall needs work -->"])
@pytest.mark.parametrize("shown", [[], [*FREE, *PAID[:2]]])
def test_with_no_marker_any_wall_will_do(no_marker, shown):
    shown = shown and [*FREE, no_marker, *PAID[:2]]
    assert decide(None, stranger(shown, source_with(no_marker)), Access.RESTRICTED) == "withheld"


def test_a_marker_at_the_top_asks_for_no_preview():
    assert kinds(stranger([], "\n\n".join(["<!--members-only-->", *PAID]))) == []


def test_the_marker_means_nothing_to_a_public_post_or_to_its_author():
    assert kinds(stranger([*FREE, *PAID], access=Access.PUBLIC)) == []
    assert kinds(stranger([*FREE, *PAID], is_signed_in=True)) == []


@pytest.mark.parametrize(
    ("author", "verdict"), [(State.WHOLE, "exposed"), (State.UNOBSERVED, "exposed"), (State.SHORT, "incomplete")]
)
def test_the_authors_view_does_not_hide_a_misplaced_wall(author, verdict):
    assert decide(View(state=author), stranger([*FREE, *PAID[:2]]), Access.RESTRICTED) == verdict


def test_a_misplaced_wall_can_be_accepted():
    assert decide(None, stranger(FREE[:1], accept=["paywall_too_early"]), Access.RESTRICTED) == "withheld"


PAID_HTML = render("\n\n".join(PAID))
DELIVERIES = {
    "hidden_element": f"<div hidden>{PAID_HTML}</div>",
    "template": f"<template>{PAID_HTML}</template>",
    "state": f"<script>window.state = {json.dumps({'html': PAID_HTML})}</script>",
    "state_in_a_string": f"<script>push({json.dumps(json.dumps({'excerpt': FREE[0], 'html': PAID_HTML}))})</script>",
    "article_body": f'<script type="application/ld+json">{json.dumps({"description": FREE[0], "articleBody": " ".join(PAID)})}</script>',
    "attribute": f'<div data-page="{escape(json.dumps({"body": PAID_HTML}))}"></div>',
}


@pytest.mark.parametrize("sent", DELIVERIES.values(), ids=DELIVERIES)
def test_paid_text_that_was_sent_is_exposed(sent):
    view = stranger(FREE, markup=page(render("\n\n".join(FREE)), after=sent))
    assert (kinds(view), decide(None, view, Access.RESTRICTED)) == (["paid_text_in_markup"], "exposed")


def declaring(**fields):
    return f'<script type="application/ld+json">{json.dumps({"isAccessibleForFree": "False"} | fields)}</script>'


def paid_part(selector, is_free=False):
    return declaring(hasPart=[{"@type": "WebPageElement", "isAccessibleForFree": is_free, "cssSelector": selector}])


@pytest.mark.parametrize(
    ("declaration", "verdict"),
    [
        (paid_part(".locked"), "withheld"),
        (paid_part([".comments", "div.locked > *"]), "withheld"),
        (declaring(articleBody=" ".join(PAID)), "withheld"),
        (declaring(), "exposed"),
        (paid_part(".comments"), "exposed"),
        (paid_part(".locked > :last-child"), "exposed"),
        (paid_part(".locked", is_free=True), "exposed"),
        (paid_part("..["), "exposed"),
        (paid_part(".locked").replace("}]", ""), "exposed"),
    ],
)
def test_a_part_that_is_declared_as_paid_is_only_a_warning(declaration, verdict):
    view = stranger(FREE, markup=f"{declaration}<div class=locked hidden>{PAID_HTML}</div><p class=comments>Hallo</p>")
    assert (kinds(view), decide(None, view, Access.RESTRICTED)) == (["paid_text_in_markup"], verdict)
    assert not is_ok(decide(None, view, Access.RESTRICTED), [view], strict=True)


def test_the_calendar_may_lower_paid_text_to_a_warning():
    view = stranger(FREE, markup=PAID_HTML, severity={"paid_text_in_markup": "warning"})
    assert decide(None, view, Access.RESTRICTED) == "withheld"


PLAN, VIDEO = "![Der ganze Plan](/bilder/plan.png)", '<iframe src="https://www.youtube.com/embed/abcdefghijk"></iframe>'
MEDIA = {
    "picture": (PLAN, '<img src="https://cdn.example/w600/plan-600x400.webp">'),
    "renamed picture": (PLAN, '<img src="/9f8e7d6c.png" alt="Der ganze Plan">'),
    "frame": (VIDEO, VIDEO.replace("youtube", "youtube-nocookie")),
    "shortcode": ("{{< youtube abcdefghijk >}}", VIDEO),
    "video": ("<video src='lektion.mp4'></video>", "<video src='/media/lektion.mp4?sig=1'></video>"),
    "download": ("[Als Datei](liste.pdf)", '<a href="https://cdn.example/files/liste.pdf">Download</a>'),
    "link": ("[Treffen](https://meet.example/geheim)", '<a href="https://meet.example/geheim?ref=blog">Treffen</a>'),
}


def verdict_with(written, shown="", *, before="", after="", free="", marker="<!--members-only-->", **snapshot):
    source = "\n\n".join([*FREE, free, marker, *PAID[:2], written, PAID[2]])
    html = page(before + render("\n\n".join([*FREE, free])) + PROMPT + shown, after=after)
    comparison = compared(source, html=html, access=Access.RESTRICTED, snapshot={"signs": {Sign.WALL}} | snapshot)
    view = assess(comparison, Acceptance((), is_anonymous_view_of_restricted_post=True), is_stranger=True)
    return decide(None, view, Access.RESTRICTED)


@pytest.mark.parametrize("marker", ["<!--members-only-->", ""])
@pytest.mark.parametrize(("written", "shown"), MEDIA.values(), ids=MEDIA)
def test_paid_media_that_a_stranger_gets_are_exposed(written, shown, marker):
    assert verdict_with(written, f"<p>{shown}</p>", marker=marker) == "exposed"
    assert verdict_with(written, marker=marker) == "withheld"


@pytest.mark.parametrize("name", ["picture", "frame", "video", "download"])
def test_paid_media_that_are_only_hidden_are_exposed(name):
    written, shown = MEDIA[name]
    sent = f"<div class=locked hidden>{shown}</div>"
    assert verdict_with(written, markup=sent) == verdict_with(written, markup=json.dumps(sent)) == "exposed"
    assert verdict_with(written, markup=paid_part(".locked") + sent) == "withheld"


def test_what_only_looks_like_paid_media():
    picture, link = MEDIA["picture"][1], MEDIA["link"]
    verdicts = {
        "the cover": verdict_with(PLAN, before=picture, markup=picture),
        "also in the free part": verdict_with(PLAN, free=PLAN),
        "another post's card": verdict_with(PLAN, after=f"<section>{picture}</section>"),
        "another numbered picture": verdict_with("![](/a/image-1.png)", '<img src="/b/image-1.png">'),
        "a link below the article": verdict_with(link[0], after=f"<div>{link[1]}</div>"),
        "a link in other words": verdict_with(link[0], f"<p>{link[1].replace('Treffen', 'Kontakt')}</p>"),
        "a link to another host": verdict_with(link[0], f"<p>{link[1].replace('meet.', 'other.')}</p>"),
    }
    assert verdicts == dict.fromkeys(verdicts, "withheld")


def test_words_that_the_free_part_has_too_are_no_leak():
    plea = "Danke fürs Lesen, und wer mag, trägt sich hier für den nächsten Brief ein."
    source = "\n\n".join([FREE[0], plea, FREE[1], "<!--members-only-->", *PAID, plea])
    assert "paid_text_in_markup" not in kinds(stranger(FREE, source, markup=f"<form>{plea}</form>"))


def test_a_folded_table_of_contents_is_no_leak():
    heading = "Warum wir am Ende doch die alte Eiche statt der neuen Esche genommen haben"
    assert verdict_with(f"## {heading}", markup=f"<nav hidden><a href=#warum>{heading}</a></nav>") == "withheld"


@pytest.mark.parametrize(
    "sent",
    [
        "",
        f'<p class="card-excerpt clamped">{PAID[1]}</p>',
        f'<meta name="description" content="{PAID[1]}">',
        f'<script type="application/ld+json">{json.dumps({"description": PAID[1]})}</script>',
        "<div hidden>Mitglieder bekommen die ganze Liste mit allen Maßen und</div>",
    ],
)
def test_a_summary_or_nine_words_are_no_leak(sent):
    assert kinds(stranger(FREE, markup=page(render("\n\n".join(FREE)), after=sent))) == []


def test_ten_words_are_a_leak():
    sent = "<div hidden>Mitglieder bekommen die ganze Liste mit allen Maßen und der</div>"
    assert kinds(stranger(FREE, markup=sent)) == ["paid_text_in_markup"]
