"""Tables, lists, quotations and paragraphs that lose their shape."""

import pytest

from tests.support.comparing import found
from tests.support.framing import LINE, OPENING, faults, kinds, render

TABLE = "| Pier | Leaves | Fare |\n|---|---|---|\n| North | Early | 4 |\n| South | Late | 6 |"
ROWS = [["Pier", "Leaves", "Fare"], ["North", "Early", "4"], ["South", "Late", "6"]]
CELLS = [cell for row in ROWS for cell in row]
ITEMS = ["Buy a ticket", "Wait at the gate", "Board by the ramp"]
BULLETS = "\n".join(f"- {item}" for item in ITEMS)
STEPS = "\n".join(f"{number}. {item}" for number, item in enumerate(ITEMS, 1))
NESTED = "- Boats\n  - Ferry\n  - Launch\n- Buses"
LINES = ["Wir legen um neun Uhr ab.", "Mittags sind wir auf der Insel.", "Abends geht es wieder zurück."]
QUOTE = "> The sea does not reward those who are too anxious."


def each(template, texts):
    return "".join(template.format(text) for text in texts)


RUN_TOGETHER = {
    "table": (TABLE, f"<p>{' '.join(CELLS)}</p>"),
    "table without spaces": (TABLE, f"<p>{''.join(CELLS)}</p>"),
    "each row of a table": (TABLE, each("<p>{}</p>", map(" ".join, ROWS))),
    "list": (BULLETS, f"<p>{' '.join(ITEMS)}</p>"),
    "list that lost its dashes": (f"Do this:\n{BULLETS}", f"<p>Do this: {' '.join(ITEMS)}</p>"),
    "list with its dashes": (f"Do this:\n\n{BULLETS}", f"<p>Do this: {each('- {} ', ITEMS)}</p>"),
    "steps with their numbers": (STEPS, f"<p>{STEPS}</p>"),
    "three paragraphs": ("\n\n".join(LINES), f"<p>{' '.join(LINES)}</p>"),
    "paragraphs in Japanese": (
        "九時に出発します。\n\n昼には島に着きます。\n\n夕方に戻ります。",
        "<p>九時に出発します。昼には島に着きます。夕方に戻ります。</p>",
    ),
}
CHANGED = {
    "list with no blank line before it": (f"Do this:\n{BULLETS}", f"<p>Do this: {each('- {} ', ITEMS)}</p>", 0),
    "steps restart": (STEPS, f"<ol><li>{ITEMS[0]}</ol><ol><li>{ITEMS[1]}<li>{ITEMS[2]}</ol>", 1),
    "start ignored": ("4. Buy a ticket\n5. Wait at the gate", f"<ol>{each('<li>{}', ITEMS[:2])}</ol>", 0),
    "start invented": (STEPS, f"<ol start=4>{each('<li>{}', ITEMS)}</ol>", 0),
    "typed as ones": (STEPS, each("<p>1. {}</p>", ITEMS), 1),
    "steps as bullets": (STEPS, f"<ul>{each('<li>{}', ITEMS)}</ul>", 0),
    "steps as paragraphs": (STEPS, each("<p>{}</p>", ITEMS), 0),
    "nesting": (NESTED, "<ul><li>Boats<li>Ferry<li>Launch<li>Buses</ul>", 1),
    "quotation": (QUOTE, f"<p>{QUOTE[2:]}</p>", 0),
    "table as a picture": (TABLE, "<figure><img src=t.png><figcaption>Our fares</figcaption></figure>", 0),
    "cells as paragraphs": (TABLE, each("<p>{}</p>", CELLS), 0),
}
SOUND = {
    "table as aligned text": (TABLE, f"<pre>{each('{}&#10;', map('   '.join, ROWS))}</pre>"),
    "table with bars": (TABLE, f"<p>{'<br>'.join(map(' | '.join, ROWS))}</p>"),
    "table as a grid": (TABLE, f"<div class=grid>{each('<div>{}</div>', CELLS)}</div>"),
    "list by line breaks": (BULLETS, f"<p>{each('• {}<br>', ITEMS)}</p>"),
    "list as paragraphs": (BULLETS, each("<p>• {}</p>", ITEMS)),
    "two paragraphs joined": ("\n\n".join(LINES), f"<p>{LINES[0]} {LINES[1]}</p><p>{LINES[2]}</p>"),
    "paragraphs by line breaks": ("\n\n".join(LINES), f"<p>{'<br>'.join(LINES)}</p>"),
    "a list for each step": (STEPS, "".join(f"<ol start={n}><li>{item}</ol>" for n, item in enumerate(ITEMS, 1))),
    "numbers by a style sheet": (STEPS, each("<ol><li data-custom-marker>{}</ol>", ITEMS)),
    "steps by a class": (STEPS, each("<p class=step>{}</p>", ITEMS)),
    "numbers typed": (STEPS, "".join(f"<p>{n}) {item}</p>" for n, item in enumerate(ITEMS, 1))),
    "ones counted up": ("\n".join(f"1. {item}" for item in ITEMS), render(STEPS)),
    "a list carried on": (
        "1. Buy a ticket\n\nThen:\n\n1. Wait at the gate",
        "<ol><li>Buy a ticket<p>Then:<li>Wait at the gate</ol>",
    ),
    "nesting by a class": (NESTED, "<ul><li>Boats<li class=in>Ferry<li class=in>Launch<li>Buses</ul>"),
    "nesting by a margin": (NESTED, "<ul><li>Boats<li data-indent=30>Ferry<li data-indent=30>Launch<li>Buses</ul>"),
    "nesting by a dash": (NESTED, "<ul><li>Boats<li>– Ferry<li>– Launch<li>Buses</ul>"),
    "list straight in a list": (NESTED, "<ul><li>Boats</li><ul><li>Ferry<li>Launch</ul><li>Buses</ul>"),
    "quotation by a class": (QUOTE, f"<div class=quote><p>{QUOTE[2:]}</p></div>"),
    "quotation by a margin": (QUOTE, f"<p data-indent=24>{QUOTE[2:]}</p>"),
    "quotation by its marks": (QUOTE, f"<p>“{QUOTE[2:]}”</p>"),
}


@pytest.mark.parametrize("name", RUN_TOGETHER)
def test_what_is_run_together_is_one_error(name):
    assert [(each.kind, each.source_line) for each in faults(*RUN_TOGETHER[name])] == [("structure_lost", LINE)]


@pytest.mark.parametrize("name", CHANGED)
def test_a_changed_shape_is_one_warning_at_its_line(name):
    source, shown, line = CHANGED[name]
    assert [(each.kind, each.source_line) for each in faults(source, shown)] == [("structure_changed", LINE + line)]


@pytest.mark.parametrize("name", SOUND)
def test_another_way_to_show_the_same_shape_is_sound(name):
    assert kinds(*SOUND[name]) == []


def test_a_renumbered_step_quotes_both_numbers():
    (finding,) = faults(*CHANGED["steps restart"][:2])
    assert (finding.message, finding.page_text) == (
        "Step 2 has another number: “Wait at the gate”",
        "1. Wait at the gate",
    )


def test_a_table_shown_raw_is_raw_markup_alone():
    assert kinds(TABLE, f"<p>{TABLE}</p>") == ["raw_markup"]


def test_a_lost_step_does_not_renumber_the_others():
    assert kinds(STEPS, f"<ol><li>{ITEMS[0]}<li>{ITEMS[2]}</ol>") == ["missing_text"]


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        (TABLE, ""),
        (TABLE, "<img class=avatar src=me.png>"),
        (TABLE, "<a href=https://shop.example><img src=offer.png></a>"),
        (TABLE, "<img src=offer.png><p>Cheap cruises</p><p>Book today</p>"),
        (f"{TABLE}\n\n![Map](map.png)", "<img src=map.png alt=Map>"),
    ],
)
def test_another_picture_does_not_pass_for_a_lost_table(source, shown):
    assert set(kinds(source, shown)) == {"missing_text"}


def test_a_picture_after_the_last_words_does_not_pass_for_a_closing_table():
    assert found(OPENING + TABLE, render(OPENING) + "<img src=t.png>") == [("truncated", LINE)]
