"""The screenshot shows the place of the loss, whatever else on the page has the same words or lies over it."""

import pytest
from bs4 import BeautifulSoup

from tests.support.command import auditor, write_calendar
from tests.support.pictures import TARGET, is_aimed_at_target, pictures_in
from tests.support.posts import page, paragraphs, render
from tests.support.site import Site

BEFORE, AFTER = ("\n\n".join(paragraphs(30, seed)) for seed in (1, 2))
HEADED = f"## At the start\n\n{BEFORE}\n\n## Dressing the stones\n\n{AFTER}\n"
CUT = render(HEADED.partition("## Dressing")[0]) + f"<h2 style='{TARGET}'>Dressing the stones</h2>"
CONTENTS = "<nav class=toc><ul><li><a href=#a>At the start</a><li><a href=#b>Dressing the stones</a></ul></nav>"
FILLER = "<div style='height:2000px'></div>"
DIALOG = "<div style='position:fixed;inset:0;background:#222;z-index:9'><p>We value your privacy</p><button>Agree</button></div>"
MODAL = "<dialog style='width:100vw;height:100vh'>We value your privacy</dialog><script>document.querySelector('dialog').showModal()</script>"
LINES = [f"level_{number} = gauge.read()" if number % 2 else "wait(turn)" for number in range(60)]
LISTING = f"{BEFORE}\n\n```\n" + "\n".join(LINES) + "\n```\n\nThat reads every gauge on the river.\n"


def listing(style=""):
    """Line 47 is lost. The line before it is the same as 29 others."""
    lines = [f"<span style='{TARGET}'>{line}</span>" if n == 46 else line for n, line in enumerate(LINES) if n != 47]
    return (
        f"{render(BEFORE)}<pre style='{style}'>"
        + "\n".join(lines)
        + "</pre><p>That reads every gauge on the river.</p>"
    )


CASES = {
    "contents": (HEADED, page(CUT, before=CONTENTS, after=FILLER)),
    "dialog": (HEADED, page(CUT, after=FILLER + DIALOG)),
    "modal": (HEADED, page(CUT, after=FILLER + MODAL)),
    "fold": (HEADED, page(f"<details><summary>Read</summary>{CUT}</details>", after=FILLER)),
    "shadow": (HEADED, page(f"<div><template shadowrootmode=open>{CUT}</template></div>", after=FILLER)),
    "after-a-lesser-loss": (HEADED.replace("At the start", "[At the start](https://example.org/)"), page(CUT)),
    "bare-text": (f"{BEFORE}\n\n![A wheel](/wheel.png) The wheel is of oak.\n\n{AFTER}", page(f"{render(BEFORE)}<span style='{TARGET}'>The wheel is of oak.</span>{render(AFTER)}")),
    "code": (LISTING, page(listing())),
    "scrolling-code": (LISTING, page(listing("max-height:200px;overflow:auto"))),
    "leak": (f"{BEFORE}\n\nThe secret is rye.", page(f"{render(BEFORE)}<p style='{TARGET}'>The secret is rye.</p>")),
    "elsewhere": (HEADED, page(CUT.replace(TARGET, "").replace("<h2>At", f"<h2 style='{TARGET}'>At"))),
    "nothing": (HEADED, page("<p>Quite another text stands here.</p>")),
}  # fmt: skip


@pytest.fixture(scope="module")
def html(tmp_path_factory):
    folder = tmp_path_factory.mktemp("aim")
    with Site() as site:
        posts = {name: {"url": site.serve(f"/{name}", shown), "body": body} for name, (body, shown) in CASES.items()}
        posts["leak"] |= {"access": "restricted", "views": "anonymous"}
        write_calendar(folder, posts)
        return auditor("audit", "--per-host", 8, "--format", "html", cwd=folder).stdout


@pytest.mark.parametrize("name", [name for name in CASES if name not in ("elsewhere", "nothing")])
def test_the_picture_marks_the_place(html, browser, name):
    assert is_aimed_at_target(browser, pictures_in(html)[name])


def test_a_picture_of_another_place_would_not_pass(html, browser):
    assert not is_aimed_at_target(browser, pictures_in(html)["elsewhere"])


def test_a_picture_with_no_place_to_mark_says_so(html):
    captions = [each.text for each in BeautifulSoup(html, "lxml").select("figcaption")]
    assert sum("Nothing is marked" in caption for caption in captions) == 1
