"""What fails, and what passes, once the page is known as it last passed."""

from dataclasses import replace

import pytest

from auditor.align.template import added_phrases
from auditor.checks.earlier.additions import varying_slots
from auditor.checks.earlier.remembering import page_to_keep, remember
from auditor.markup.parser import parse_html
from tests.support.comparing import compared
from tests.support.posts import POST, WHOLE, page, render

CASINO = "<p>Try your luck tonight at the finest casino on the whole coast.</p>"
FORM = "<div class=join data-holds-form><p>Your card</p></div>"
TAGGED = POST.replace("A borrowed", "{{< tides >}}\n\nA borrowed")


def mid(html, body=WHOLE):
    return body.replace("<p>A borrowed", html + "<p>A borrowed")


def table(rows):
    cells = "".join(f"<tr><td>Spring tide</td><td>{row} metres</td></tr>" for row in range(rows))
    return f"<table class=tides>{cells}</table>"


def seen(source, body, earlier=None, **snapshot):
    """The site's other pages have the same additions, so that the source alone cannot fault them."""
    template = added_phrases(parse_html(body).blocks)
    return compared(source, body, dialect="hugo", snapshot={"earlier": earlier, "template": template, **snapshot})


def faults(comparison):
    return [each for each in comparison.findings if each.severity != "info"]


def later(then, now, source=POST, edited=None):
    first = seen(source, then)
    assert not faults(first)
    assert not faults(seen(edited or source, now)), "it fails with no earlier page too"
    return faults(seen(edited or source, now, replace(remember(first.post), seen="2026-03-01 03:00")))


@pytest.mark.parametrize(
    ("now", "kind"),
    [
        (mid(CASINO), "extra_text"),
        (WHOLE + CASINO, "extra_text"),
        (CASINO + WHOLE, "extra_text"),
        (mid(f"<aside class=offer>{CASINO}</aside>"), "extra_text"),
        (WHOLE.replace("weekends.", "weekends. " + CASINO[3:-4]), "extra_text"),
        (mid(FORM), "extra_text"),
        (mid("<div data-holds-form></div>"), "extra_text"),
        (mid("<p><img src=/banner.png></p>"), "extra_text"),
        (mid("<iframe src=https://casino.example/play></iframe>"), "extra_text"),
        (mid("<slot name=hidden-a href=https://casino.example/></slot>"), "extra_text"),
        (WHOLE + "<div><slot name=hidden-iframe href=https://casino.example/></slot></div>", "extra_text"),
        (mid("<a href=https://casino.example/></a>"), "extra_text"),
        (WHOLE.replace("borrowed winch", "<a href=https://casino.example/>borrowed winch</a>"), "link_changed"),
        (WHOLE.replace("borrowed winch", "<a href=https://example.org/pills>borrowed winch</a>"), "link_changed"),
        (WHOLE.replace("by hand, following", "by hand following"), "text_changed"),
        (WHOLE.replace("weekends.", "weekends?"), "text_changed"),
    ],
    ids=range(16),
)
def test_what_is_new_fails_and_says_since_when(now, kind):
    [finding] = later(WHOLE, now)
    assert (finding.kind, finding.severity) == (kind, "error")
    assert "since the run of 2026-03-01 03:00, and the source has not changed" in finding.message
    assert "casino" not in finding.message
    assert not later(now, now)


@pytest.mark.parametrize(
    ("then", "now"),
    [
        (
            mid("<p>These figures were last checked on Monday, 3 March 2025 by Ann.</p>"),
            mid("<p>These figures were last checked on Friday, 4 April 2025 by Bob.</p>"),
        ),
        (
            WHOLE + "<p><a href=https://forge.example/mill/v1.2>Version 1.2</a></p>",
            WHOLE + "<p><a href=https://forge.example/mill/v1.3>Version 1.3</a></p>",
        ),
        (WHOLE, WHOLE + "<p><a href=/next>Next we mend the roof, which has leaked for ten years or more.</a></p>"),
        (WHOLE, WHOLE + f"<div class=comments>{CASINO}<a href=https://reader.example>Ann</a></div>"),
        (WHOLE, WHOLE.replace("borrowed winch", "<a href=/tags/winch>borrowed winch</a>")),
        (mid("<p><img src=/rule.3f9a01bc.png></p>"), mid("<p><img src=/rule.77aa02de.png></p>")),
        (mid(f"<aside class=a>{CASINO}</aside>"), WHOLE + f"<div class=b>{CASINO}</div>"),
        (mid(CASINO), WHOLE),
    ],
    ids=["date", "version", "menu", "comment", "own link", "rebuilt file", "moved box", "removed box"],
)
def test_what_moves_on_passes(then, now):
    assert not later(then, now)


def test_another_theme_may_put_its_own_matter_around_the_post():
    themed = f"<div class=entry>{WHOLE}<div class=bio><p>Ann has kept the mill for thirty years.</p></div></div>"
    assert not later(WHOLE, themed)
    assert later(WHOLE, mid(CASINO, themed))


def test_an_edit_passes_and_hides_nothing_elsewhere():
    added = "\nWe [thank](https://winch.example) the lender, *warmly*.\n\n![The winch](winch.png)\n"
    edited = POST.replace("tide mill", "old mill") + added
    assert not later(WHOLE, render(edited), edited=edited)
    [finding] = later(WHOLE, mid(CASINO, render(edited)), edited=edited)
    assert "this part of the source has not changed" in finding.message


@pytest.mark.parametrize(
    ("then", "now", "expected"),
    [
        (table(10), "", ["missing_text"]),
        (table(10), table(2), ["missing_text"]),
        ("<img src=/a.png><img src=/b.png><img src=/c.png>", "<img src=/a.png>", ["missing_image"]),
        (table(10), table(10) + CASINO, ["extra_text"]),
        (table(10), table(8), []),
        (table(10), table(10).replace("</table>", "<tr><td>The sea came over the wall today.</td></tr></table>"), []),
        (table(10), "<object></object>", []),
        ("<p>The tide is coming in now.</p>", "<p>Expect low water towards six this evening.</p>", []),
        ("", table(3) + CASINO, []),
    ],
    ids=["gone", "few rows", "few pictures", "beside it", "fewer rows", "new row", "drawn", "other text", "new output"],
)
def test_a_tags_output(then, now, expected):
    assert [each.kind for each in later(mid(then), mid(now), TAGGED)] == expected


@pytest.mark.parametrize(
    ("written", "shown"),
    [("![A winch](winch.png)", "<p><img src=winch.png alt='A winch'></p>"), ("$$x^2$$", "<math></math>")],
)
def test_a_picture_or_a_formula_may_bring_a_caption_and_no_paragraph(written, shown):
    source = POST.replace("A borrowed", f"{written}\n\nA borrowed")
    assert later(mid(shown), mid(shown + CASINO), source)
    assert not later(mid(shown), mid(f"{shown}<figcaption>Click on it to see it larger.</figcaption>"), source)


def test_lost_output_outlasts_an_edit_beside_the_tag():
    edited, now = (text.replace("A borrowed", "A hired") for text in (TAGGED, WHOLE))
    assert [each.kind for each in later(mid(table(5)), now, TAGGED, edited)] == ["missing_text"]


def test_emphasis_and_signs_count_only_where_the_earlier_page_had_them():
    source = POST.replace("ten minutes", '*ten minutes* -- "ten"...')
    whole = render(source)
    plain = whole.replace("<em>", "").replace("</em>", "")
    assert [each.kind for each in later(whole, plain, source)] == ["meaning_changed"]
    assert not later(plain, plain, source)
    assert not later(whole, whole.replace("-- &quot;ten&quot;...", "– “ten”…"), source)


def test_a_slot_is_what_a_second_load_fills_otherwise():
    def advertisement(text):
        return mid(f"<aside class=slot><p>{text}</p></aside>")

    earlier = remember(seen(POST, advertisement("Buy our boots for wet days.")).post)
    now = advertisement("Fly south this very winter.")
    post = seen(POST, now, earlier).post
    assert not varying_slots(post, post)
    slots = varying_slots(post, seen(POST, advertisement("Learn Dutch in thirty days."), earlier).post)
    passing = seen(POST, now, earlier, slots=slots)
    assert faults(seen(POST, now, earlier))
    assert not faults(passing)
    assert not faults(seen(POST, advertisement("Sell your old car here."), page_to_keep(passing)))
    assert faults(seen(POST, mid(CASINO, now), earlier, slots=slots))


def test_what_comes_only_on_some_loads_is_no_slot():
    earlier = remember(seen(POST, WHOLE).post)
    assert not varying_slots(seen(POST, mid(CASINO), earlier).post, seen(POST, WHOLE, earlier).post)


def test_a_fault_that_needs_no_earlier_page_is_found_once():
    earlier = remember(seen(POST, WHOLE).post)
    comparison = compared(POST, html=page(mid(CASINO)), snapshot={"earlier": earlier})
    assert [each.kind for each in faults(comparison)] == ["extra_text"]
