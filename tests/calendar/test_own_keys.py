"""A post's keys under `auditor:` in its front matter, and the access that a source implies."""

import json

import pytest

from auditor.calendar.one_post import single_post
from auditor.calendar.opening import open_posts
from auditor.errors import InputError

URL, OTHER, SITE = "https://example.org/tides/", "https://example.net/tides/", "https://example.org"
TEXT = "\nThe tide turns twice a day.\n"
OWN = (
    "---\ntitle: Tides: a guide\nauditor:\n  selector: .post\n\n# A remark.\n  accept:\n  - noindex\ntags: [sea]\n---\n"
)


@pytest.fixture
def posts(tmp_path):
    def open_(source, entry=None, defaults=None, name="tides.md"):
        (tmp_path / "posts").mkdir(exist_ok=True)
        (tmp_path / "posts" / name).write_text(source)
        if entry is None:
            return open_posts(tmp_path / "posts", [SITE], folder=tmp_path).publications
        calendar = {"defaults": defaults, "posts": [{"source": f"posts/{name}", **entry}]}
        (tmp_path / "calendar.yaml").write_text(json.dumps(calendar))
        return open_posts(tmp_path / "calendar.yaml").publications

    return open_


@pytest.mark.parametrize(
    "header",
    [
        OWN,
        OWN.replace("\n", "\r\n"),
        "---\nauditor: {selector: .post, accept: noindex}\n---\n",
        '+++\ntitle = "Tides"\n[auditor]\nselector = ".post"\naccept = ["noindex"]\n+++\n',
        '+++\ntitle = "Tides"\n[extra.auditor]\nselector = ".post"\naccept = ["noindex"]\n+++\n',
        '{\n"title": "Tides",\n"auditor": {"selector": ".post", "accept": ["noindex"]}\n}\n',
    ],
)
def test_the_keys_hold_however_the_post_is_named(posts, header, tmp_path):
    found = [*posts(header + TEXT), *posts(header + TEXT, {"url": URL}), *posts(header + TEXT, {"published": [URL]})]
    found += single_post(tmp_path, url=URL, source="posts/tides.md").publications
    found += single_post(tmp_path, url=URL, body=header + TEXT).publications
    assert [(each.selector, each.accept) for each in found] == [(".post", {"noindex"})] * 5


def test_the_entry_wins_over_the_source_and_that_over_the_defaults(posts):
    defaults = {"selector": "main", "accept": ["broken_link"]}
    [post] = posts(OWN + TEXT, {"url": URL}, defaults)
    assert (post.selector, post.accept) == (".post", {"noindex", "broken_link"})
    assert posts(OWN + TEXT, {"url": URL, "selector": "article"}, defaults)[0].selector == "article"


def test_a_source_may_give_its_id_and_addresses(posts):
    source = (
        f"---\nauditor:\n  id: sea\n  url: {URL}\n  published:\n    - {{url: '{OTHER}', selector: .b}}\n---\n{TEXT}"
    )
    for found in (posts(source), posts(source, {})):
        assert [(each.id, each.url, each.selector) for each in found] == [("sea", URL, None), ("sea", OTHER, ".b")]
    assert [each.url for each in posts(source, {"url": OTHER})] == [OTHER]
    with pytest.raises(InputError, match="its id 'sea' is also that of"):
        posts(source, name="waves.md")


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("access: sometimes", "`access` cannot be 'sometimes'"),
        ("acess: public", "Perhaps you mean `access`"),
        ("source: other.md", "cannot be set in the post's own file"),
        ("platform: nowhere", "`platform` cannot be 'nowhere'"),
        ("published: [nowhere]", "must be a whole http"),
        ("title: a: b", "not valid YAML"),
    ],
)
@pytest.mark.parametrize("entry", [None, {"url": URL}])
def test_a_bad_key_is_refused_at_its_line(posts, line, problem, entry):
    with pytest.raises(InputError, match=rf"tides\.md:4: .*{problem}"):
        posts(f"---\ntitle: Tides\nauditor:\n  {line}\n---\n{TEXT}", entry)


@pytest.mark.parametrize(
    ("field", "text", "access"),
    [
        ("visibility: members", "", "restricted"),
        ('visibility: "paid"', "", "restricted"),
        ("access: restricted", "", "restricted"),
        ("audience: only_paid", "", "restricted"),
        ("", "<!--members-only-->", "restricted"),
        ("visibility: public", "<!--members-only-->", "public"),
        ("visibility: members\nauditor: {access: public}", "", "public"),
        ("", "```html\n<!--members-only-->\n```", "public"),
        ("access: by ferry\nauditor: Ann Lee", "access: restricted", "public"),
    ],
)
def test_access_comes_from_the_source_unless_the_calendar_says_otherwise(posts, field, text, access):
    source = f"---\ntitle: Tides\n{field}\n---\n{TEXT}\n{text}\n{TEXT}"
    assert [posts(source)[0].access, posts(source, {"url": URL})[0].access] == [access] * 2
    assert posts(source, {"url": URL, "access": "public"})[0].access == "public"
