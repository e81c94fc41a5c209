"""Which of a project's files are due, by its generator's configuration."""

from pathlib import Path

import pytest

from auditor.calendar.due import held_back_as
from auditor.calendar.opening import open_posts
from auditor.generators.registry import configured_site
from auditor.sources.posts import read_record
from tests.support.projects import SAMPLES

POST = "---\ntitle: Tides\n---\nThe tide turns.\n"


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)


def due(folder="."):
    calendar = open_posts(Path(folder), ["https://example.org"])
    expected = (each for each in calendar.publications if not calendar.records[each.id].exemption)
    return {each.source for each in expected if not held_back_as(each, read_record(each.path, Path()).front_matter)}


@pytest.mark.parametrize("name", SAMPLES)
def test_what_a_generator_builds_is_due_and_nothing_else(folder, name):
    write(SAMPLES[name].files())
    assert due() == set(SAMPLES[name].built)


def test_pelicans_content_folder_needs_no_setting(folder):
    write({"pelicanconf.py": "ARTICLE_PATHS = ['blog']"})
    write(dict.fromkeys(("content/pages/a.md", "content/blog/b.md", "content/notes/c.md"), POST))
    assert due("content") == {"content/pages/a.md", "content/blog/b.md"}


def test_pkgdown_makes_no_page_of_a_pdf_a_partial_or_a_data_file(folder):
    write({"pkgdown/_pkgdown.yml": "", "vignettes/a.Rmd": POST, "vignettes/_b.Rmd": POST, "vignettes/c.txt": "1 2"})
    write({"vignettes/d.Rmd": POST.replace("title: Tides", "pkgdown:\n  as_is: true\n  extension: pdf")})
    assert due("vignettes") == {"vignettes/a.Rmd"}


def test_a_built_page_or_a_download_among_the_sources_is_none_of_them(folder):
    built = '<meta name="generator" content="Hugo 0.140"><p>The text.</p>'
    write({"hugo.toml": "", "content/a.md": "Text", "content/b/index.html": built, "content/c.html": "<p>Text</p>"})
    write({"content/download.txt": "A file for readers to save."})
    assert due("content") == {"content/a.md", "content/c.html"}


@pytest.mark.parametrize("configuration", ["_config.yml", "_quarto.yml"])
def test_a_folder_with_only_plain_text_in_a_project_holds_posts(folder, configuration):
    write({configuration: "title: The mill", "letters/a.txt": "Some text.", "letters/b.txt": "More text."})
    assert due("letters") == {"letters/a.txt", "letters/b.txt"}


def test_the_rule_is_named(folder):
    write(SAMPLES["hugo"].files())
    skipped = open_posts(Path("content"), ["https://example.org"]).records["scratch"].exemption
    assert (skipped.reason, skipped.detail) == ("not_built", "Hugo: `ignoreFiles` has `scratch`")


@pytest.mark.parametrize("file", ["hugo.toml", "_config.yml", "mkdocs.yml", "_quarto.yml", "book.toml", "conf.py", "pelicanconf.py"])  # fmt: skip
@pytest.mark.parametrize("text", ["", "[[[", "- a", "exclude: {a: [1]}\nproject: 3", "open('ran', 'w')"])
def test_a_configuration_that_makes_no_sense_excuses_nothing_and_is_never_run(folder, file, text):
    write({file: text, "posts/a.md": POST})
    assert (due("posts"), Path("ran").exists()) == ({"posts/a.md"}, False)


def test_a_linked_content_folder_is_still_the_generators(folder):
    write({"site/hugo.toml": "", "vault/a.md": POST, "vault/b/index.md": POST, "vault/b/part.md": POST})
    Path("site/content").symlink_to("../vault")
    assert due("site") == due("site/content") == {"site/content/a.md", "site/content/b/index.md"}


@pytest.mark.parametrize(("written", "path"), [("blog", "/blog"), ('"blog"', "/blog"), ("/blog # why", "/blog"), ("/blog/", "/blog/"), ('""', ""), ("null", "")])  # fmt: skip
def test_jekylls_baseurl_needs_no_slash(folder, written, path):
    write({"_config.yml": f"url: https://mill.test\nbaseurl: {written}\n"})
    assert configured_site(Path())[0] == f"https://mill.test{path}"


def test_a_calendar_that_lies_unused_beside_the_posts_is_mentioned_once(folder):
    write({"calendar.yaml": "posts: []", "content/a.md": "Text"})
    warnings = open_posts(folder / "content", ["https://example.org"]).warnings
    assert [warning.partition(",")[0] for warning in warnings] == ["calendar.yaml was not used"]


@pytest.mark.parametrize(
    "text",
    [
        "---\nredirect_to: https://example.org/\n---\nIt has moved.",
        "---\nhead:\n  - - meta\n    - http-equiv: refresh\n      content: 0; url=/guide\n---\n# Redirecting",
        '<meta http-equiv="refresh" content="0; url=/guide">\n\nIt has moved.',
    ],
)
def test_a_source_that_only_redirects_is_not_due_and_one_that_tells_how_to_is(folder, text):
    write({"posts/old.md": text, "posts/how.md": f"Write this:\n\n```\n{text}\n```"})
    assert due("posts") == {"posts/how.md"}


@pytest.mark.parametrize("file", ["astro.config.mjs", "next.config.js", "gatsby-config.js", "nuxt.config.ts"])
def test_a_site_whose_own_code_picks_the_pages_may_hide_a_post(folder, file):
    write({file: "", "content/a.md": POST, "content/b.md": POST.replace("title", "hide: true\ntitle")})
    write({"content/c.md": POST.replace("title", "hide: false\ntitle")})
    assert due("content") == {"content/a.md", "content/c.md"}


@pytest.mark.parametrize(("extension", "notebooks"), [("'nbsphinx',", {"b.ipynb"}), ("# 'nbsphinx',", set())])
def test_sphinx_builds_a_notebook_only_with_an_extension(folder, extension, notebooks):
    notebook = '{"cells": [{"cell_type": "markdown", "source": "The tide turns."}]}'
    write({"conf.py": f"extensions = [\n{extension}\n]", "a.rst": "The tide turns.", "b.ipynb": notebook})
    assert due() == {"a.rst", *notebooks}
