"""Nikola: which posts are due, where the site is, and what its pages must show."""

from pathlib import Path

import pytest

from auditor.generators.registry import configured_site, project_of
from tests.generators.test_projects import due, write
from tests.support.comparing import found

CONF = """import time
BLOG_TITLE = "The mill"
SITE_URL = "https://mill.test/blog/"
POSTS = (("posts/*.md", "posts", "post.tmpl"), ("posts/*.rst", "posts", "post.tmpl"))
PAGES = (("pages/*.html", "", "page.tmpl"),)
"""


def post(line=".. slug: tides", text="The tide turns."):
    return f"<!--\n.. title: Tides\n{line}\n-->\n\n{text}\n"


def test_it_is_told_from_sphinx_and_gives_its_address(folder):
    write({"blog/conf.py": CONF, "docs/conf.py": "project = 'The mill'"})
    assert [project_of(Path(name, "a.rst")).generator for name in ("blog", "docs")] == ["Nikola", "Sphinx"]
    assert configured_site(Path("blog")) == ("https://mill.test/blog/", folder / "blog/conf.py")


def test_the_published_posts_that_its_patterns_name_are_due(folder):
    built = dict.fromkeys(("posts/a.md", "posts/2020/b.md", "pages/c.html"), post())
    write({"conf.py": CONF, "notes/d.md": post(), "pages/e.md": post(), "posts/f.md": post(".. status: draft")} | built)
    write({"posts/g.rst": ".. status: private\n\nText", "posts/h.md": "Text", "posts/h.meta": ".. status: draft"})
    assert due() == set(built)


@pytest.mark.parametrize(("setting", "later"), [("", set()), ("FUTURE_IS_NOW = True", {"posts/b.md"})])
def test_a_future_post_is_due_only_if_it_is_published_at_once(folder, setting, later):
    write({"conf.py": CONF + setting, "posts/a.md": post(), "posts/b.md": post(".. date: 2999-01-01 12:00:00 UTC")})
    assert due() == {"posts/a.md", *later}


@pytest.mark.parametrize(("shown", "kinds"), [("Mind the {{% big %}} gear.", []), ("", ["missing_text"])])
def test_its_header_and_shortcodes_are_not_expected_but_their_text_is(tmp_path, shown, kinds):
    (tmp_path / "conf.py").write_text(CONF)
    source = post(
        text="The tide turns at noon.\n\nMind the {{% raw %}}{{% big %}}{{% /raw %}} gear.\n\nThen the wheel stops."
    )
    page = f"<h1>Tides</h1><p>The tide turns at noon.</p><p>{shown}</p><p>Then the wheel stops.</p>"
    assert [kind for kind, _ in found(source, page, folder=tmp_path)] == kinds
