import codecs
from datetime import date
from pathlib import Path

import pytest

from auditor import InputError
from auditor.calendar.loader import load_calendar
from auditor.calendar.one_post import single_post

CLEAN = """\
defaults:
  access: restricted
  accept: [text_changed]
posts:
  - id: "007"
    source: café posts/one.md
    title: "No"
    date: 2026-07-02
    tags: [ours]
    published:
      - https://dev.to/me/one
      - url: https://example.org/one
        views: signed_in
        access: public
        title: false
        body: Its own text.
        accept: [code_split]
  - source: planned.md
  - source: later.md
    url: https://example.org/later
    date: 2999-01-01
"""


def load(text):
    Path("calendar.yaml").write_bytes(text if isinstance(text, bytes) else text.encode())
    return load_calendar(Path("calendar.yaml"))


def problems(text):
    with pytest.raises(InputError) as refusal:
        load(text)
    return refusal.value.problems


pytestmark = pytest.mark.usefixtures("folder")


def test_keys_pass_from_the_defaults_to_the_post_to_the_publication():
    calendar = load(CLEAN)
    first, second = calendar.publications
    assert (first.id, first.title, first.access, first.path) == ("007", "No", "restricted", Path("café posts/one.md"))
    assert (second.title, second.access, second.path, second.body) == (False, "public", None, "Its own text.")
    assert second.accept == {"text_changed", "code_split"}
    assert [(each.id, each.reason) for each in calendar.skipped] == [("planned", "no_url"), ("later", "future")]


@pytest.mark.parametrize(
    "variant",
    [
        codecs.BOM_UTF8 + CLEAN.encode(),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "\n---\n" + CLEAN + "  -\n  - {}\n...\n",
        CLEAN.replace('"', ""),
        CLEAN.replace("url:", "URL:")
        .replace("posts:", "Posts:")
        .replace("restricted", "Restricted")
        .replace("false", "FALSE"),
        CLEAN.replace("signed_in", "Signed-In"),
        CLEAN.replace("    published:\n", "    profile:\n    selector: ''\n    published:\n      -\n      - url:\n"),
        CLEAN.replace("2026-07-02", "'2 July 2026'"),
        CLEAN.replace("2026-07-02", "2026-07-02 00:00:00"),
        CLEAN.replace("[text_changed]", "text_changed"),
        "a: &shared 1\nb: &shared {access: restricted}\n" + CLEAN.replace("  access: restricted", "  <<: *shared"),
        "mine: &shared {access: restricted}\n" + CLEAN.replace("  access: restricted", "  <<: *shared"),
    ],
)
def test_a_calendar_as_people_save_it_is_the_same_calendar(variant):
    assert load(variant) == load(CLEAN)


def test_every_mistake_is_reported_at_once_with_its_line():
    found = problems(
        "posts:\n"
        "  - source: a.md\n"
        "    ulr: https://example.org/a\n"
        '  - source: "Text,\\nnot a file"\n'
        "    url: file:///etc/passwd\n"
        "    access: secret\n"
        "    date: 03/04/2026\n"
        "  - url: https://example.org/c\n"
        "    platform: mediun\n"
        "    selector: 'div >> ['\n"
        "    profile: ../other\n"
        "    accept: [truncatd]\n"
        "    id: one\n"
        "    id: two\n"
        "  - just a line\n"
        "  - id: two\n"
        "    published: [https://me:secret@example.org/d]\n"
        "    body: Text\n"
    )
    causes = {
        3: "typo for `url`", 4: "Text goes in `body`", 5: "http", 6: "'public' or 'restricted'", 7: "ambiguous",
        8: "Add `source:`", 9: "medium", 10: "CSS", 11: "not a path", 12: "`truncated`", 14: "twice", 15: "key: value",
        16: "already on line", 17: "password",
    }  # fmt: skip
    assert [problem.split(":")[:2] for problem in found] == [["calendar.yaml", str(line)] for line in causes]
    assert all(cause in problem for cause, problem in zip(causes.values(), found, strict=True))
    assert "me:secret" not in found[-1]


LAUGHS = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 60))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no post has a URL"),
        ("posts:\n  - source: a.md\n", "no post has a URL"),
        ("- source: a.md\n", "under `posts:`"),
        ("posts: 3", "must be a list"),
        ("posts:\n  - title: Part 1: mills\n", "calendar.yaml:2: not valid YAML"),
        ("posts:\n  - title: café".encode("latin-1"), "calendar.yaml:2: the text is not UTF-8"),
        ("posts: []".encode("utf-16"), "not UTF-8"),
        ("posts: \x07", "control character"),
        ("posts: []\n---\nposts: []", "second YAML document"),
        ("posts: " + "[" * 10_000, "limit of 50 levels"),
        (LAUGHS, "aliases"),
        ("posts: &all [*all]", "no earlier &all"),
        ("posts: " + "[" * 50 + "]" * 50, "limit of 50 levels"),
        ("posts: " + "[" * 49 + "]" * 49, "key: value"),
        (b"#" * 20_000_001, "limit of 20 MB"),
        ("posts:\n  - {body: x, url: 'https://example.org', via: api, platform: medium}", "`via: api` works for"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_what_cannot_be_read_is_refused_with_its_cause(text, cause):
    assert cause in problems(text)[0]


SOUND_POST = "posts:\n  - {source: a.md, url: 'https://example.org/a'}\n"


@pytest.mark.parametrize(
    "line",
    [
        *(f"{key}: https://example.org/b" for key in ("link", "published_url", "Live URL", "permalink", "publishedUrl", "medium", "dev.to link")),
        "links: [https://example.org/b]",
        "publications: [{url: 'https://example.org/b'}]",
    ],
)  # fmt: skip
def test_an_address_under_another_name_is_refused_unless_the_post_has_a_url(line):
    [problem] = problems(f"{SOUND_POST}  - source: b.md\n    {line}\n")
    assert problem.startswith("calendar.yaml:4: ")
    assert "has no `url`" in problem
    for url, audited in (("https://example.org/b", 2), ("", 1)):
        calendar = load(f"{SOUND_POST}  - source: b.md\n    {line}\n    url: {url}\n")
        assert (len(calendar.publications), calendar.warnings) == (audited, ())


@pytest.mark.parametrize(("key", "warnings"), [("draft_link", 0), ("cover_image", 0), ("brief", 0), ("wo", 1)])
def test_a_planned_post_may_have_other_addresses(key, warnings):
    calendar = load(f"{SOUND_POST}  - source: b.md\n    {key}: https://example.org/b\n")
    assert [each.id for each in calendar.skipped] == ["b"]
    assert len(calendar.warnings) == warnings


@pytest.mark.parametrize("value", ["true", "no", "2026-07-02", "[yes]", "example.org/a"])
def test_published_is_blamed_for_what_is_no_address(value):
    [problem] = problems(f"posts:\n  - source: a.md\n    url: https://example.org/a\n    published: {value}\n")
    assert problem.startswith("calendar.yaml:4: `published` must be")


@pytest.mark.parametrize("text", ["", " \n", "---\ntitle: Only this\n---\n", "<!-- soon -->"])
def test_an_empty_source_is_a_bad_argument_of_one_check(text):
    Path("a.md").write_text(text)
    with pytest.raises(InputError, match="holds no text"):
        single_post(Path(), url="https://example.org/a", source="a.md")


def test_a_bad_platform_file_is_named_with_its_line():
    Path("platforms").mkdir()
    Path("platforms/mine.yaml").write_text("hosts: example.org\nbdy: .text\nchrome: ['a >> [']\n")
    assert [problem.split(": ")[0] for problem in problems(CLEAN)] == ["platforms/mine.yaml:2", "platforms/mine.yaml:3"]


def test_one_date_shows_how_the_others_are_meant():
    calendar = load(SOUND_POST.replace("}", ", date: 03/04/2020}") + "  - {source: b.md, date: 25/07/2020}")
    assert calendar.publications[0].date.date() == date(2020, 4, 3)


def test_a_key_that_is_newer_than_a_calendar_never_makes_it_fail():
    calendar = load(SOUND_POST.replace("}", ", ignore_request: mine}"))
    assert len(calendar.publications) == 1
    assert "typo for `ignore_requests`" in calendar.warnings[0]
