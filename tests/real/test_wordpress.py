import httpx
import pytest

import auditor
from tests.real.publishing import EDITED, FIRST_DRAFT, PICTURE, RICH, TITLE, VIDEO, between, outcome, rich_post
from tests.support.command import kinds
from tests.support.posts import render

pytestmark = [pytest.mark.platforms, pytest.mark.usefixtures("folder")]


@pytest.fixture
def picture(wordpress):
    return wordpress.ask("POST", "media", files={"file": (PICTURE.name, PICTURE.read_bytes(), "image/png")})


@pytest.fixture
def admin(wordpress, sign_in):
    def steps(tab):
        tab.goto(f"{wordpress['URL']}/wp-login.php")
        tab.request.post(tab.url, form={"log": "admin", "pwd": wordpress["ADMIN_PASSWORD"]}, max_redirects=0)

    return sign_in("admin", steps)


@pytest.mark.parametrize("via", ["browser", "api"])
def test_a_rich_post_is_complete_and_a_cut_one_is_not(wordpress, picture, via):
    rich = rich_post(picture["source_url"])
    whole = auditor.check(wordpress.publish(render(rich)), body=rich, title=TITLE, via=via)
    found = kinds(whole.views["anonymous"], ("error", "warning", "info"))
    unchecked_image = ["not_checked"] if via == "api" else []
    assert (whole.platform, whole.verdict, found) == ("wordpress", "complete", unchecked_image)
    assert outcome(wordpress.publish(render(RICH[: RICH.index("```")])), RICH, via=via) == ("incomplete", ["truncated"])


@pytest.mark.parametrize(
    ("role", "written", "expected"),
    [
        ("author", "Stop if x < 5 and the level y > 3 at noon.", ("incomplete", ["missing_text"])),
        ("admin", "Stop if x < 5 and the level y > 3 at noon.", ("complete", [])),
        ("admin", "The rule is to stop if x <y then close the gate.", ("incomplete", ["missing_text"])),
        ("admin", "It returns a List<String> of names.", ("incomplete", ["text_changed"])),
        ("author", '<svg><circle r="4"/></svg> <script>go()</script>', ("complete", ["not_checked"] * 2)),
        ("admin", "Type [gallery] where the pictures belong.", ("incomplete", ["text_changed"])),
        ("admin", "Type [caption]the words[/caption] under each one.", ("incomplete", ["text_changed"])),
        ("admin", "<!--nextpage-->", ("incomplete", ["truncated"])),
    ],
)
def test_each_silent_loss_is_reported(wordpress, role, written, expected):
    source = between(written)
    assert (
        outcome(wordpress.publish("".join(f"<p>{each}</p>" for each in source.split("\n\n")), role), source) == expected
    )


def test_a_title_that_lost_a_word(wordpress):
    title = "Sorting a List<String> by hand"
    assert outcome(wordpress.publish("<p>Some text.</p>", "author", title=title), "Some text.", title=title) == (
        "incomplete",
        ["title_mismatch"],
    )


def test_a_private_post(wordpress, admin):
    url = wordpress.publish(render(RICH), status="private")
    cases = [
        {},
        {"profile": admin},
        {"profile": admin, "access": "restricted"},
        {"via": "api", "platform": "wordpress"},
    ]
    assert [auditor.check(url, body=RICH, title=TITLE, **each).verdict for each in cases] == [
        "gone",
        "gated",
        "complete",
        "gone",
    ]


def test_a_post_with_a_password(wordpress, admin, sign_in):
    url = wordpress.publish(render(RICH), password="open sesame")

    def unlock(tab):
        tab.goto(url)
        tab.fill("input[name=post_password]", "open sesame")
        tab.keyboard.press("Enter")
        tab.get_by_text("Drain the pond").wait_for()

    cases = [
        {},
        {"via": "api"},
        *({"profile": name, "access": "restricted"} for name in (admin, sign_in("reader", unlock))),
    ]
    assert [auditor.check(url, body=RICH, **each).verdict for each in cases] == [
        "gated",
        "gated",
        "unobserved",
        "complete",
    ]


def test_the_api_by_number(wordpress):
    wordpress.publish(render(RICH), slug="numbered")
    number = httpx.get(f"{wordpress['URL']}/wp-json/wp/v2/posts?slug=numbered").json()[0]["id"]
    urls = [f"{wordpress['URL']}/?p={each}" for each in (number, 99999)]
    assert [auditor.check(url, body=RICH, via="api").verdict for url in urls] == ["complete", "gone"]


def test_an_image_that_was_deleted_from_the_library(wordpress, picture):
    source = between(f"![The wheel]({picture['source_url']})")
    url = wordpress.publish(render(source))
    assert outcome(url, source) == ("complete", [])
    wordpress.ask("DELETE", f"media/{picture['id']}", params={"force": True})
    assert outcome(url, source) == ("incomplete", ["broken_image"])


def test_an_author_loses_the_video_that_an_administrator_keeps(wordpress):
    source = between(VIDEO)
    results = [auditor.check(wordpress.publish(render(source), role), body=source) for role in ("admin", "author")]
    assert [(result.verdict, kinds(result.views["anonymous"])) for result in results] == [
        ("complete", []),
        ("incomplete", ["missing_embed"]),
    ]


def test_an_edit_that_was_only_autosaved(wordpress):
    url = wordpress.publish(render(FIRST_DRAFT), slug="prices")
    post = f"posts/{wordpress.ask('GET', 'posts', params={'slug': 'prices'})[0]['id']}"

    def edit(path):
        wordpress.ask("POST", path, json={"content": render(EDITED)})
        verdict, found = outcome(url, EDITED)
        return verdict, set(found)

    assert edit(f"{post}/autosaves") == ("incomplete", {"meaning_changed", "extra_text"})
    assert edit(post) == ("complete", set())


@pytest.mark.parametrize(("password", "verdict"), [("", "exposed"), ("open sesame", "gated")])
def test_a_wall_that_covers_nothing_or_everything(wordpress, password, verdict):
    """WordPress itself knows no marker for a wall in the middle of a post."""
    source = RICH.replace("> The wheel", "<!-- paywall -->\n\n> The wheel")
    url = wordpress.publish(render(source), password=password)
    assert auditor.check(url, body=source, access="restricted", views="anonymous").verdict == verdict
