"""The report of faults that only a phone, the dark scheme or a picture shows, and its accept commands."""

import shlex
from base64 import b64decode
from io import BytesIO

import pytest
from bs4 import BeautifulSoup
from PIL import Image, ImageChops, ImageDraw

from tests.support.command import auditor, write_calendar
from tests.support.posts import page, paragraphs, render
from tests.support.site import Reply, Site

TEXT = "\n\n".join(paragraphs(6, seed=5))
TABLE = f"{TEXT}\n\n<table><tr><td>Spring tide<td>five metres<td>at the outer sill</table>\n\nThat is all.\n"
PICTURE = f"{TEXT}\n\n![The wheel](NAME.png)\n\nThe wheel is of oak.\n"
DARK = "@media (prefers-color-scheme:dark){body{background:#111;color:#eee} FAINT{color:#111}}"
CLIPPED = "#post{overflow:hidden} table{width:900px;table-layout:fixed}"


def styled(source, style):
    head = f"<meta name=viewport content='width=device-width'><style>body{{background:#fff}}{style}</style>"
    return page(render(source), head=head)


def drawing(ground, shape):
    image = Image.new("RGBA", (400, 240), ground)
    getattr(ImageDraw.Draw(image), shape)((40, 40, 200, 200), fill="#111")
    image.save(data := BytesIO(), "PNG")
    return data.getvalue()


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("screens")
    dim, swapped = (PICTURE.replace("NAME", name) for name in ("dim", "wheel"))
    cases = {
        "both": (TABLE, styled(TABLE, CLIPPED + DARK.replace("FAINT", "#post p:first-child"))),
        "dark": (TEXT, styled(TEXT, DARK.replace("FAINT", "#post p"))),
        "dim": (dim, styled(dim, DARK.replace("FAINT", "aside"))),
        "swapped": (swapped, styled(swapped, "")),
    }
    (folder / "wheel.png").write_bytes(drawing("#00f", "ellipse"))
    (folder / "dim.png").write_bytes(drawing((0, 0, 0, 0), "ellipse"))
    with Site() as site:
        site.serve("/wheel.png", png(drawing("#0a0", "rectangle")))
        site.serve("/dim.png", png((folder / "dim.png").read_bytes()))
        posts = {}
        for name, (source, shown) in cases.items():
            (folder / f"{name}.md").write_text(source)
            posts[name] = {"url": site.serve(f"/{name}", shown), "source": f"{name}.md"}
        write_calendar(folder, posts)
        auditor("audit", "--no-history", "--report", "the report.html", cwd=folder)
    return folder


def png(data):
    return Reply(data, headers={"Content-Type": "image/png"})


@pytest.fixture(scope="module")
def posts(folder):
    report = BeautifulSoup((folder / "the report.html").read_text(), "lxml")
    return {post.select_one(".who b").text: post for post in report.select(".post")}


def texts(post, selector):
    return [" ".join(each.text.split()) for each in post.select(selector)]


def marks_in(post):
    """The box around the red pixels of each screenshot, and the screenshot's width."""
    for each in post.select(".pictures img"):
        image = Image.open(BytesIO(b64decode(each["src"].partition(",")[2])))
        red, green, _ = image.split()
        yield ImageChops.subtract(red, green).point(lambda level: level > 130).getbbox(), image.width


def test_each_screen_with_a_fault_has_its_own_picture_and_the_cut_is_marked(posts):
    captions = texts(posts["both"], "figcaption")
    by_screen = dict(zip((each.partition(".")[0] for each in captions), marks_in(posts["both"]), strict=True))
    assert sorted(by_screen) == ["What a stranger sees in the dark scheme", "What a stranger sees on a phone"]
    (_, top, right, bottom), width = by_screen["What a stranger sees on a phone"]
    assert width - right < 12
    assert 20 < bottom - top < 60  # The other picture's mark is not in it.


def test_text_that_vanishes_in_the_dark_shows_in_the_bar_and_the_comparison(posts):
    post = posts["dark"]
    assert int(texts(post, ".gauge > :last-child")[0].rstrip("%")) < 5
    assert float(post.select_one(".bar i.bad")["style"].rpartition(":")[2].rstrip("%")) > 95
    assert texts(post, ".cell:not(.source) i") == ["unreadable in the dark"] * 6
    assert "unchanged" not in post.text


@pytest.mark.parametrize(("name", "remark"), [("swapped", "wrong"), ("dim", "unreadable in the dark")])
def test_a_picture_at_fault_is_framed_whole_and_has_another_to_compare(posts, name, remark):
    post = posts[name]
    for (left, top, right, bottom), _ in marks_in(post):
        assert (right - left, bottom - top) == pytest.approx((406, 246), abs=4)
    assert remark in texts(post, ".cell:not(.source) i")[0]
    assert "not on the page" not in post.select_one(".texts").text
    assert len(post.select(".picture .pair img" if name == "swapped" else ".pictures img")) == 2


def test_an_accept_command_works_though_no_run_was_kept(folder, posts):
    _, *arguments = shlex.split(posts["dark"].select_one(".accept code").text)
    assert not (folder / ".auditor/last-run.json").exists()
    assert "accepted 1 fault" in auditor(*arguments, cwd=folder).stdout
    assert "dark.md" in (folder / "accepted.yaml").read_text()
