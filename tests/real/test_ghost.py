import json

import pytest

import auditor
from tests.real.publishing import EDITED, FIRST_DRAFT, PICTURE, RICH, TITLE, VIDEO, between, outcome, rich_post
from tests.support.command import cookie, kinds, write_profile
from tests.support.posts import render

pytestmark = [pytest.mark.platforms, pytest.mark.usefixtures("folder")]


@pytest.fixture
def picture(ghost):
    answer = ghost.ask("POST", "images/upload/", files={"file": (PICTURE.name, PICTURE.read_bytes(), "image/png")})
    return answer["images"][0]["url"]


def test_a_rich_post_is_complete_as_html_and_as_markdown(ghost, picture):
    rich = rich_post(picture)
    card = {"type": "markdown", "version": 1, "markdown": rich}
    lexical = json.dumps({"root": {"type": "root", "version": 1, "children": [card]}})
    for url in (ghost.publish(html=render(rich)), ghost.publish(None, lexical=lexical)):
        result = auditor.check(url, body=rich, title=TITLE)
        assert (result.platform, result.verdict, result.views["anonymous"].findings) == ("ghost", "complete", ())


def test_html_without_its_parameter_publishes_an_empty_post(ghost):
    assert outcome(ghost.publish(None, html=render(RICH)), RICH) == ("incomplete", ["truncated"])


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ('<iframe src="/map"></iframe>', ("incomplete", ["missing_embed"])),
        ("<svg><text>A drawn label</text></svg>", ("complete", ["not_checked"])),
        ("<details><summary>More</summary>The folded words</details><div>Next in line</div>", ("complete", [])),
    ],
)
def test_what_the_importer_drops_or_glues(ghost, written, expected):
    assert outcome(ghost.publish(html=render(between(written))), between(written)) == expected


def test_a_draft_under_its_preview_link(ghost, picture):
    url = ghost.publish(html=render(rich_post(picture)), status="draft")
    assert outcome(url, rich_post(picture)) == ("incomplete", ["unpublished"])
    assert auditor.check(url, body=RICH, access="restricted", views="anonymous").verdict == "exposed"


def test_members_only_posts(ghost, sign_in, folder):
    html = render(RICH).replace("<h2>", "<!--members-only--><h2>")
    members, paid = (ghost.publish(html=html, visibility=each) for each in ("members", "paid"))

    def verdict(url, **options):
        return auditor.check(url, body=RICH, **options).verdict

    assert (verdict(members), verdict(members, access="restricted", views="anonymous")) == ("gated", "withheld")
    sign_in("ghost", lambda tab: tab.goto(ghost["MEMBER_SIGNIN_URL"]))  # Found by the platform's name.
    assert (verdict(members), verdict(members, access="restricted"), verdict(members, views="signed_in")) == (
        "gated",
        "complete",
        "complete",
    )
    assert verdict(paid, access="restricted") == "unobserved"
    write_profile(folder, "ghost", cookie("ghost-members-ssr", "no longer valid"))
    assert verdict(members, access="restricted") == "unobserved"


def test_an_image_that_was_never_uploaded(ghost, picture):
    sources = [between(f"![The wheel]({address})") for address in (picture, f"{ghost['URL']}/content/images/gate.png")]
    assert [outcome(ghost.publish(html=render(source)), source) for source in sources] == [
        ("complete", []),
        ("incomplete", ["broken_image"]),
    ]


def test_the_importer_drops_a_gist_and_keeps_a_video(ghost):
    sources = [between(VIDEO), between('<script src="https://gist.github.com/miller/0a1b2c3d4e5f.js"></script>')]
    results = [auditor.check(ghost.publish(html=render(source)), body=source) for source in sources]
    assert [(result.verdict, kinds(result.views["anonymous"])) for result in results] == [
        ("complete", []),
        ("incomplete", ["missing_embed"]),
    ]


def test_an_edit_sent_without_its_parameter_succeeds_and_changes_nothing(ghost):
    url = ghost.publish(html=render(FIRST_DRAFT), slug="prices")

    def edit(**parameters):
        post = ghost.ask("GET", "posts/slug/prices/")["posts"][0]
        changes = {"html": render(EDITED), "updated_at": post["updated_at"]}
        ghost.ask("PUT", f"posts/{post['id']}/", params=parameters, json={"posts": [changes]})
        verdict, found = outcome(url, EDITED)
        return verdict, set(found)

    assert edit() == ("incomplete", {"meaning_changed", "extra_text"})
    assert edit(source="html") == ("complete", set())


@pytest.mark.parametrize(
    ("wall_before", "verdict"),
    [("<blockquote>", "withheld"), ("<table>", "exposed"), ("<h2>", "gated"), ("<p>", "gated")],
    ids=["at the marker", "later", "earlier", "before everything"],
)
def test_where_the_wall_falls(ghost, picture, wall_before, verdict):
    rich, marker = rich_post(picture), "<!--members-only-->"
    url = ghost.publish(html=render(rich).replace(wall_before, marker + wall_before, 1), visibility="members")
    source = rich.replace("> The wheel", f"{marker}\n\n> The wheel")
    assert auditor.check(url, body=source, access="restricted", views="anonymous").verdict == verdict
