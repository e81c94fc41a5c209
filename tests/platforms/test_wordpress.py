import httpx
import pytest

import auditor
from tests.platforms.publishing import RICH, TITLE, between, outcome
from tests.support.posts import render

pytestmark = [pytest.mark.platforms, pytest.mark.usefixtures("folder")]


@pytest.fixture
def publish(wordpress):
    def post(content, role="admin", **fields):
        reply = httpx.post(
            f"{wordpress['URL']}/wp-json/wp/v2/posts",
            auth=(role, wordpress[f"{role.upper()}_APP_PASSWORD"]),
            json={"title": TITLE, "content": content, "status": "publish", **fields},
            timeout=60,
        )
        assert reply.status_code == 201
        return reply.json()["link"]

    return post


@pytest.fixture
def admin(wordpress, sign_in):
    def steps(tab):
        tab.goto(f"{wordpress['URL']}/wp-login.php")
        tab.request.post(tab.url, form={"log": "admin", "pwd": wordpress["ADMIN_PASSWORD"]}, max_redirects=0)

    return sign_in("admin", steps)


@pytest.mark.parametrize("via", ["browser", "api"])
def test_a_rich_post_is_complete_and_a_cut_one_is_not(publish, via):
    whole = auditor.check(publish(render(RICH)), body=RICH, title=TITLE, via=via)
    assert (whole.platform, whole.verdict, whole.views["anonymous"].findings) == ("wordpress", "complete", ())
    assert outcome(publish(render(RICH[: RICH.index("```")])), RICH, via=via) == ("incomplete", ["truncated"])


@pytest.mark.parametrize(
    ("role", "written", "expected"),
    [
        ("author", "Stop if x < 5 and the level y > 3 at noon.", ("incomplete", ["missing_text"])),
        ("admin", "Stop if x < 5 and the level y > 3 at noon.", ("complete", [])),
        ("admin", "The rule is to stop if x <y then close the gate.", ("incomplete", ["missing_text"])),
        ("admin", "It returns a List<String> of names.", ("complete", ["text_changed"])),
        (
            "author",
            '<iframe src="/map"></iframe> <svg><circle r="4"/></svg> <script>go()</script>',
            ("complete", ["not_checked"] * 3),
        ),
        ("admin", "Type [gallery] where the pictures belong.", ("complete", ["text_changed"])),
        ("admin", "Type [caption]the words[/caption] under each one.", ("complete", ["text_changed"] * 2)),
        ("admin", "<!--nextpage-->", ("incomplete", ["truncated"])),
    ],
)
def test_each_silent_loss_is_reported(publish, role, written, expected):
    source = between(written)
    assert outcome(publish("".join(f"<p>{each}</p>" for each in source.split("\n\n")), role), source) == expected


def test_a_title_that_lost_a_word(publish):
    title = "Sorting a List<String> by hand"
    assert outcome(publish("<p>Some text.</p>", "author", title=title), "Some text.", title=title) == (
        "incomplete",
        ["title_mismatch"],
    )


def test_a_private_post(publish, admin):
    url = publish(render(RICH), status="private")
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


def test_a_post_with_a_password(publish, admin, sign_in):
    url = publish(render(RICH), password="open sesame")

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


def test_the_api_by_number(wordpress, publish):
    publish(render(RICH), slug="numbered")
    number = httpx.get(f"{wordpress['URL']}/wp-json/wp/v2/posts?slug=numbered").json()[0]["id"]
    urls = [f"{wordpress['URL']}/?p={each}" for each in (number, 99999)]
    assert [auditor.check(url, body=RICH, via="api").verdict for url in urls] == ["complete", "gone"]
