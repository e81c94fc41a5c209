"""Text in its background's colour or cut off at the side, and the formatting that only a style sheet shows."""

import pytest

from tests.support.framing import CLOSING, OPENING, render
from tests.support.posts import page

TEXT = "Life jackets are kept under every seat on the upper deck of the ferry."
TABLE = "| Pier | Leaves | Remarks on the crossing |\n|---|---|---|\n| North | Early | Often full in the summer |"
WIDE = "<style>table { table-layout: fixed; width: 4500px }</style>"
BEHIND = "position: absolute; inset: 0; z-index: -1; background: navy"
STRUCK, TASK = "It takes ~~an hour~~ forty minutes.", "- [x] Paint the hull"
STEPS, NESTED = "1. Buy a ticket\n2. Board the ferry", "- Boats\n  - Ferry"


def styled(style, outer="", before=""):
    return TEXT, f"<div style='{outer}'>{before}<p style='{style}'>{TEXT}</p></div>"


# Each case has its source, its page, and the kind that it gets.
CASES = {
    "white on the page's white": (*styled("color: white"), "missing_text"),
    "nearly white": (*styled("color: #eee"), "missing_text"),
    "black on a dark theme": (*styled("color: black", "background: #111"), "missing_text"),
    "another colour space": (*styled("color: oklch(1 0 0)"), "missing_text"),
    "under a translucent wash": (*styled("color: #808080; background: #0008", "background: #fff"), "missing_text"),
    "pale grey": (*styled("color: #e4e4e4"), None),
    "as bright, in another hue": (*styled("color: #f00", "background: #009400"), None),
    "white with a shadow": (*styled("color: white; text-shadow: 0 0 2px black"), None),
    "white on a gradient": (*styled("color: white", "background: linear-gradient(navy, black)"), None),
    "white on a layer": (*styled("color: white", "position: relative", f"<div style='{BEHIND}'></div>"), None),
    "white under a closed overlay": (
        *styled("color: white", before="<div style='position: fixed; inset: 0; background: navy; visibility: hidden'></div>"),
        "missing_text",
    ),
    "white beside a layer": (*styled("color: white", "position: relative", f"<div style='{BEHIND}; width: 20px'></div>"), "missing_text"),
    "white link that the pointer colours": (
        f"[{TEXT}](#top)", f"<style>a {{ color: white }} a:hover {{ color: navy }}</style><p><a href=#top>{TEXT}</a></p>", "missing_text",
    ),
    "black until it is pointed at": (TEXT, f"<style>mark:not(:hover) {{ background: black }}</style><p><mark>{TEXT}</mark></p>", None),
    "white on a generated layer": (
        *styled("color: white", "position: relative", f"<style>#post div::before {{ content: ''; {BEHIND} }}</style>"),
        None,
    ),
    "white block in a white inline element": (
        TEXT, f"<div style='background: navy'><b style='color: white; background: white'><p>{TEXT}</p></b></div>", None,
    ),
    "white in a white inline element": (
        TEXT, f"<p style='background: navy'><b style='color: white; background: white'>{TEXT}</b></p>", "missing_text",
    ),
    "white, blended": (*styled("color: white; mix-blend-mode: difference"), None),
    "dark colour scheme": (*styled("", before="<style>:root { color-scheme: dark }</style>"), None),
    "black spoiler": (TEXT, f"<p><span class=spoiler style='color: #000; background: #000'>{TEXT}</span></p>", None),
    "blurred spoiler": (TEXT, f"<div class=spoiler-blurred style='filter: blur(8px)'><p>{TEXT}</p></div>", None),
    "tagged as a spoiler": (TEXT, f"<div class=tag-spoiler style='filter: blur(8px)'><p>{TEXT}</p></div>", "missing_text"),
    "line cut off": (*styled("white-space: nowrap; width: 150px; overflow: hidden"), "missing_text"),
    "line clipped": (*styled("white-space: nowrap; width: 150px; overflow-x: clip"), "missing_text"),
    "line scrolls": (*styled("white-space: nowrap; width: 150px; overflow: auto"), None),
    "columns cut off": (TABLE, f"{WIDE}<div style='overflow: hidden'>{render(TABLE)}</div>", "missing_text"),
    "columns cut off by the window": (TABLE, f"{WIDE}<style>body {{ overflow-x: hidden }}</style>{render(TABLE)}", "missing_text"),
    "columns scroll": (TABLE, f"{WIDE}<div style='overflow: hidden'><div style='overflow: auto'>{render(TABLE)}</div></div>", None),
    "second slide": (*styled("flex: 0 0 100%", "display: flex; overflow: hidden", "<div style='flex: 0 0 100%'>1</div>"), None),
    "struck by a class": (STRUCK, "<p>It takes <span style='text-decoration: line-through'>an hour</span> forty minutes.", None),
    "struck by a colour": (STRUCK, "<p>It takes <del style='text-decoration: none; color: red'>an hour</del> forty minutes.", None),
    "line reset": (STRUCK, "<p>It takes <s style='text-decoration: none'>an hour</s> forty minutes.", "meaning_changed"),
    "raised by a class": ("It holds 10³ litres.", "<p>It holds 10<span style='vertical-align: super'>3</span> litres.", None),
    "hidden checkbox": (TASK, "<ul><li><input type=checkbox checked hidden>Paint the hull</ul>", None),
    "checkbox as an icon": (TASK, "<ul><li><i class=done></i>Paint the hull</ul>", None),
    "checkbox by its role": (TASK, "<ul><li><i role=checkbox aria-checked=false></i>Paint the hull</ul>", "meaning_changed"),
    "no checkbox": (TASK, "<ul><li>Paint the hull</ul>", "meaning_changed"),
    "list goes on": (STEPS, "<ol><li>Buy a ticket</ol><ol start=2><li>Board the ferry</ol>", None),
    "list restarts": (STEPS, "<ol><li>Buy a ticket</ol><ol><li>Board the ferry</ol>", "structure_changed"),
    "numbers drawn": (STEPS, "<style>ol { list-style: none }</style><ol><li>Buy a ticket</ol><ol><li>Board the ferry</ol>", None),
    "nested by a margin": (NESTED, "<ul><li>Boats<li style='margin-left: 2em'>Ferry</ul>", None),
}  # fmt: skip


@pytest.fixture(scope="module")
def results(module_site, audit_all):
    posts = {
        name: {
            "url": module_site.serve(f"/{number}", page(render(OPENING) + shown + render(CLOSING))),
            "body": OPENING + source + CLOSING,
        }
        for number, (name, (source, shown, _)) in enumerate(CASES.items())
    }
    return audit_all(posts, timeout=90)


@pytest.mark.parametrize("name", CASES)
def test_a_page_is_judged_as_a_reader_sees_it(results, name):
    assert {finding.kind for finding in results[name].views["anonymous"].findings} == {CASES[name][2]} - {None}
