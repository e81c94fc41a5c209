"""What is left out of the comparison, or forgiven in it, has a name that --explain shows."""

import pytest

from tests.support.blog import Blog, text_of
from tests.support.command import audit_json
from tests.support.comparing import compared
from tests.support.framing import framed

FIRST, LAST = "The ferry leaves at seven on every working day.", "Tickets are sold on board and at the kiosk."
SOURCE, ADDED = f"{FIRST}\n\n## Tickets\n\n{LAST}", "The night crossing was dropped for good."
# Each name has what a page adds after the post's first paragraph, and what it adds after the last.
LEFT_OUT = {
    "surroundings": (f"<div class=related><p>{ADDED}</p></div>", ""),
    "platform_boilerplate": (f"<div data-auditor=boilerplate><p>{ADDED}</p></div>", ""),
    "platform_chrome": (f"<slot data-chrome='{ADDED}'></slot>", ""),
    "contents_list": (f"<ul><li><a href=#night>{ADDED}</a></ul>", ""),
    "outside_body": ("", f"<h2>Comments</h2><p>{ADDED}</p>"),
    "theme_block": ("", f"<div class=box><p>{ADDED}</p></div>"),
}


def page(between="", after=""):
    body = f"<p>{FIRST}</p>{between}<h2>Tickets</h2><p>{LAST}</p>{after}"
    return compared(SOURCE, html=f"<nav>Home</nav><article>{body}</article><div class=comments>Thank you</div>")


@pytest.mark.parametrize("name", LEFT_OUT)
def test_text_that_is_left_out_in_the_post_is_named_at_its_line(name):
    comparison = page(*LEFT_OUT[name])
    [excused] = comparison.excused
    assert (excused.excuse, excused.source_line, comparison.findings) == (name, 1 if LEFT_OUT[name][0] else 5, ())
    assert ADDED in excused.text


def test_the_same_text_in_a_plain_box_fails_and_the_page_around_the_post_is_not_listed():
    comparison = page(f"<div><p>{ADDED}</p></div>")
    assert ([each.kind for each in comparison.findings], comparison.excused) == (["extra_text"], [])


# Each name has a source, a page that it excuses, and a source and a page that differ in a like way and fail.
FORGIVEN = {
    "unread_syntax": ("It takes {2 + 3} hours.", "<p>It takes {2 3} hours.", "It takes 2 + 3 hours.", "<p>It takes 2 3 hours."),
    "heading_marks": ("## 2 fares", "<h2>1.2 fares</h2>", "## 2 fares", "<h2>3 fares</h2>"),
    "beside_markup": ("Run `make` + wait.", "<p>Run <code>make</code> wait.", "Run `make` + wait.", "<p>Run <code>make</code> = wait."),
    "drawn_sign": ("The pump ✓ works.", "<p>The pump works.", "The pump ✓ works.", "<p>The pump ✗ works."),
    "other_symbol": ("Go from here -> there.", "<p>Go from here ➡ there.", "Go from here -> there.", "<p>Go from here there."),
}  # fmt: skip


@pytest.mark.parametrize("name", FORGIVEN)
def test_a_forgiven_change_of_meaning_is_named(name):
    sound, damaged = framed(*FORGIVEN[name][:2]), framed(*FORGIVEN[name][2:])
    assert (name in {each.excuse for each in sound.excused}, sound.findings) == (True, ())
    assert "meaning_changed" in {each.kind for each in damaged.findings}


def test_a_real_page_tells_what_its_platform_file_leaves_out(site, folder):
    blog = Blog(site)
    blog.write("mill")
    gutter = "<table><tr><td class=gutter>12</td><td class=linenos hidden>13</td></tr></table>"
    blog.show("mill", text=text_of("mill").replace("\n\n", f"\n\n{gutter}\n\n", 1))
    blog.list_in_sitemap()
    [result] = audit_json("audit", "posts", "--site", blog.base, "--no-history", "--explain")[1]["results"]
    excused = [(each["excuse"], each["text"]) for each in result["views"]["anonymous"]["excused"]]
    assert (result["verdict"], excused) == ("complete", [("platform_chrome", "12")])
