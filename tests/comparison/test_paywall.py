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


def stranger(shown, source=None, *, accept=(), access=Access.RESTRICTED, **snapshot):
    snapshot.setdefault("signs", {Sign.WALL})
    body = render("\n\n".join(shown)) + PROMPT
    comparison = compared(source or source_with(), body, access=access, snapshot=snapshot)
    return assess(
        comparison,
        Acceptance(accept, is_anonymous_view_of_restricted_post=access is Access.RESTRICTED),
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
def test_paid_text_that_was_sent_is_a_warning(sent):
    view = stranger(FREE, markup=page(render("\n\n".join(FREE)), after=sent))
    assert kinds(view) == ["paid_text_in_markup"]
    verdict = decide(None, view, Access.RESTRICTED)
    assert (verdict, is_ok(verdict, [view], strict=False), is_ok(verdict, [view], strict=True)) == (
        "withheld",
        True,
        False,
    )


@pytest.mark.parametrize(
    "sent",
    [
        "",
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
