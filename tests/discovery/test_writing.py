"""`discover --write` and `init --site`."""

from pathlib import Path

import pytest
import yaml

from auditor.calendar.writing import CalendarWriter
from auditor.errors import InputError
from auditor.generators.registry import configured_site
from tests.support.command import auditor

A, B, OLD = "https://a.test/mill/", "https://b.test/p?id=1#x", "https://old.test/mill"
CALENDAR = Path("calendar.yaml")
NEW_POST = f"- id: mill\n  source: mill.md\n  published: [{A}]\n"


def add(text, *urls):
    CALENDAR.write_bytes(text.encode())
    added = CalendarWriter(CALENDAR, ()).add({Path("mill.md"): urls})
    return added, CALENDAR.read_bytes().decode()


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("posts:\n- source: mill.md  # Why\n  mine: 1\n\n# Later\n- body: x\n", f"posts:\n- source: mill.md  # Why\n  mine: 1\n  published: [{A}]\n\n# Later\n- body: x\n"),
        ("\ufeffposts:\n  - source: ./mill.md\n    url:  # Soon\n", f"\ufeffposts:\n  - source: ./mill.md\n    url: {A}  # Soon\n"),
        ("posts:\n- source: mill.md\n  url: ''\n", f"posts:\n- source: mill.md\n  url: ''\n  published: [{A}]\n"),
        ("posts:\n- source: mill.md\n  published: []\n", f"posts:\n- source: mill.md\n  published: [{A}]\n"),
        ("posts:\n- source: mill.md\n  published:\n", f"posts:\n- source: mill.md\n  published: [{A}]\n"),
        (f"posts:\n- source: mill.md\n  published: {OLD}\n", f"posts:\n- source: mill.md\n  published: [{OLD}, {A}]\n"),
        (f"posts:\n- source: mill.md\n  published:\n    - url: {OLD}\n      via: browser\n  z: 1\n", f"posts:\n- source: mill.md\n  published:\n    - url: {OLD}\n      via: browser\n    - {A}\n  z: 1\n"),
        (f"posts:\n- source: mill.md\n  published:\n    url: {OLD}\n", f"posts:\n- source: mill.md\n  published:\n    url: {OLD}\n  url: {A}\n"),
        ("posts:\n- source: mill.md\n  note: |\n    Two\n    lines\n", f"posts:\n- source: mill.md\n  note: |\n    Two\n    lines\n  published: [{A}]\n"),
        ("who: &me Ann\nposts:\n- source: mill.md\n  author: *me", f"who: &me Ann\nposts:\n- source: mill.md\n  author: *me\n  published: [{A}]\n"),
        ("posts: [{source: mill.md}]\n", f"posts: [{{source: mill.md, published: [{A}]}}]\n"),
        ("posts:\n- body: x\n# The end\nmine: 1\n", f"posts:\n- body: x\n{NEW_POST}# The end\nmine: 1\n"),
        ("posts: []\n", f"posts: [{{id: mill, source: mill.md, published: [{A}]}}]\n"),
        ("posts:  # None yet\nmine: 1\n", f"posts:  # None yet\n  - id: mill\n    source: mill.md\n    published: [{A}]\nmine: 1\n"),
        ("# Mine\n", f"# Mine\nposts:\n  - id: mill\n    source: mill.md\n    published: [{A}]\n"),
    ],
)  # fmt: skip
def test_an_address_is_inserted_and_nothing_else_changes_and_only_once(folder, before, after, newline):
    before, after = before.replace("\n", newline), after.replace("\n", newline)
    assert add(before, A) == (1, after)
    assert add(after, A, A.rstrip("/")) == (0, after)


def test_an_address_stays_text(folder):
    odd = 'https://a.test/a, b: [c] "d" #e'
    assert yaml.safe_load(add("", B, odd)[1])["posts"][0]["published"] == [B, odd]


def test_a_layout_that_cannot_be_edited_safely_is_left_alone(folder):
    text = f"posts:\n- source: other.md\n  published: &both [{OLD}]\n- source: mill.md\n  published: *both\n"
    with pytest.raises(InputError, match="left as it is"):
        add(text, A)
    assert CALENDAR.read_text() == text


def test_the_command_writes_a_calendar_in_another_folder_and_leaves_a_duplicates_address_out(blog):
    blog.publish("mill"), blog.show("mill", "/mill-2/"), blog.write("lost"), blog.list_in_sitemap()
    Path("plans").mkdir()
    done = auditor("discover", "posts", blog.base, "--write", "plans/live.yaml")
    assert (done.returncode, "Added 1 address to" in done.stderr) == (1, True)
    assert yaml.safe_load(Path("plans/live.yaml").read_text()) == {"posts": [{"id": "mill", "source": "../posts/mill.md", "published": [blog.urls["/mill/"]]}]}  # fmt: skip


@pytest.mark.parametrize("is_configured", [False, True])
def test_init_finds_the_addresses(blog, is_configured):
    urls = blog.publish("mill", "weir")
    blog.list_in_sitemap()
    if is_configured:
        Path("hugo.toml").write_text(f"baseURL = '{blog.base}'\n")
    done = auditor("init", "posts", *([] if is_configured else ["--site", blog.base]))
    calendar = yaml.safe_load(CALENDAR.read_text())
    assert "2 posts, 2 with a URL" in done.stdout
    assert (calendar["sources"], calendar["sites"], [post["published"] for post in calendar["posts"]]) == ("posts", [blog.base], [[url] for url in urls])  # fmt: skip


@pytest.mark.parametrize(
    ("name", "text", "address"),
    [
        ("config/_default/hugo.yaml", "baseURL: https://a.test/ # Live", "https://a.test/"),
        ("config.json", '{"title": "A", "baseURL": "https://a.test/"}', "https://a.test/"),
        ("config.toml", '# base_url = "https://old.test"\nbase_url = "https://a.test"', "https://a.test"),
        ("_config.yml", 'author:\n  url: https://me.test\nurl: "https://a.test"\nbaseurl: /blog', "https://a.test/blog"),
        ("_config.yml", 'url: https://a.test\nbaseurl: ""', "https://a.test"),
        ("mkdocs.yml", "repo_url: https://git.test\r\nsite_url: https://a.test/docs/\r\n", "https://a.test/docs/"),
        ("_quarto.yml", "website:\n  site-url: https://a.test", "https://a.test"),
        ("astro.config.mjs", "export default defineConfig({\n  site: 'https://a.test',\n  base: '/b',\n})", "https://a.test/b"),
        ("docusaurus.config.ts", "const c = {\n  url: 'https://a.test',\n  baseUrl: '/',\n}", "https://a.test"),
        ("publishconf.py", 'SITEURL = "https://a.test"', "https://a.test"),
        ("hugo.toml", "baseURL = 'https://example.org/'", None),
        ("hugo.toml", "baseURL = '/'", None),
    ],
)  # fmt: skip
def test_a_generators_configuration_gives_the_address(folder, name, text, address):
    (folder / "content" / "posts").mkdir(parents=True)
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(text)
    assert configured_site(Path("content/posts")) == (address and (address, folder / name))
