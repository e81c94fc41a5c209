"""Settings that hold posts back, or publish them early. Each has a twin in which the post is due after all."""

import pytest

from tests.generators.test_projects import POST, due, write

FUTURE = POST.replace("title", "date: 2999-01-01\ntitle")
QUARTZ = "configuration:\n  ignorePatterns:\n    - private\n    - templates\n"
PUBLISH_ONLY = "plugins:\n  - source: '@quartz-community/explicit-publish'\n    enabled: %s\n"


def post(line):
    return POST.replace("title", f"{line}\ntitle")


@pytest.mark.parametrize("file", ["quartz.config.yaml", "quartz.config.default.yaml"])
def test_quartz_5_ignores_private_notes(folder, file):
    write({file: QUARTZ} | dict.fromkeys(("content/a.md", "content/private/b.md", "content/templates/c.md"), POST))
    assert due() == {"content/a.md"}


@pytest.mark.parametrize(
    ("settings", "names"),
    [
        (PUBLISH_ONLY % "true", "b"),
        (PUBLISH_ONLY % "false", "ab"),
        ("configuration: {drafts: {publish: true}}", "abc"),
        ("plugins: [{source: '@quartz-community/remove-draft', enabled: false}]", "abc"),
    ],
)
def test_quartz_5_has_its_filters_in_yaml(folder, settings, names):
    write({"quartz.config.yaml": settings, "content/a.md": POST})
    write({"content/b.md": post("publish: true"), "content/c.md": post("draft: true")})
    assert due() == {f"content/{name}.md" for name in names}


@pytest.mark.parametrize(
    ("settings", "data", "top"),
    [
        ("_quarto.yml", "_metadata.yml", "posts"),
        ("mkdocs.yml", ".meta.yml", "docs/posts"),
        ("eleventy.config.js", "{}.json", "posts"),
    ],
)
def test_a_folders_data_makes_drafts_unless_something_nearer_says_otherwise(folder, settings, data, top):
    write({settings: "", f"{top}/a.md": POST, f"{top}/plans/{data.format('plans')}": '{"draft": true}'})
    write({f"{top}/plans/b.md": POST, f"{top}/plans/deep/c.md": POST, f"{top}/plans/d.md": post("draft: false")})
    write({f"{top}/plans/done/{data.format('done')}": '{"draft": false}', f"{top}/plans/done/e.md": POST})
    assert due() == {f"{top}/a.md", f"{top}/plans/d.md", f"{top}/plans/done/e.md"}


@pytest.mark.parametrize(("mode", "drafts"), [("gone", set()), ("visible", {"plans/b.md", "c.md"})])
def test_quartos_drafts_are_due_where_it_shows_them(folder, mode, drafts):
    write({"_quarto.yml": f"website: {{draft-mode: {mode}}}\nmetadata-files: [drafts.yml]", "a.md": POST})
    write({"drafts.yml": "website: {drafts: [c.md]}", "plans/_metadata.yml": "draft: true"})
    write({"plans/b.md": POST, "c.md": POST})
    assert due() == {"a.md", *drafts}


@pytest.mark.parametrize(
    ("settings", "is_held"),
    [
        ("DEFAULT_METADATA = {'status': 'draft'}", True),
        ("DEFAULT_METADATA = dict(Status='Draft', author=AUTHOR)", True),
        ("EXTRA_PATH_METADATA = {'new-posts': {'status': 'draft'}}", True),
        ("DEFAULT_METADATA = {'status': 'hidden'}", False),
    ],
)
def test_pelicans_default_status_holds_for_posts_without_their_own(folder, settings, is_held):
    own = {"new-posts/a.md": "Title: A\nStatus: published\n\nText", "new-posts/b.rst": "B\n=\n\n:status: published\n\nText"}  # fmt: skip
    others = {"new-posts/c.md": "Title: C\n\nText", "new-posts/d.rst": "D\n=\n\nText"}
    write({"pelicanconf.py": settings} | own | others)
    assert due() == set(own if is_held else own | others)


@pytest.mark.parametrize(
    ("settings", "left_out"),
    [
        ({"hugo.toml": "[languages.en]\n[languages.pt-BR]\ndisabled = true"}, {"content/a.pt-br.md"}),
        ({"hugo.toml": "disableLanguages = ['pt-br']\n[languages.en]\n[languages.pt-br]"}, {"content/a.pt-br.md"}),
        ({"hugo.toml": "", "config/_default/languages.pt-br.toml": "disabled = true"}, {"content/a.pt-br.md"}),
        ({"hugo.yaml": "languages: {en: {}, fr: {disabled: true, contentDir: content/fr}}"}, {"content/fr/b.md"}),
        ({"hugo.yaml": "disableLanguages: [fr]\nmodule: {mounts: [{source: content/fr, target: content, lang: fr}]}"}, {"content/fr/b.md"}),
        ({"hugo.yaml": "languages: {en: {}, fr: {disabled: true, contentDir: content}}"}, set()),
        ({"hugo.yaml": "languages: {en: {}, fr: {disabled: false, contentDir: content/fr}}"}, set()),
    ],
)  # fmt: skip
def test_hugo_builds_no_disabled_language(folder, settings, left_out):
    posts = {"content/a.md", "content/a.pt-br.md", "content/fr/b.md"}
    write(settings | dict.fromkeys(posts, POST))
    assert due() == posts - left_out


@pytest.mark.parametrize(
    ("files", "is_due"),
    [
        ({"Gemfile": 'gem "github-pages", group: :jekyll_plugins'}, True),
        ({"Gemfile": '# gem "github-pages"\ngem "jekyll"'}, False),
        ({".github/workflows/pages.yml": "- uses: actions/jekyll-build-pages@v1"}, True),
        ({"CNAME": "mill.test"}, True),
        ({"CNAME": "mill.test", ".github/workflows/pages.yml": "- run: bundle exec jekyll build"}, False),
        ({"_config.yml": "url: https://mill.github.io"}, True),
        ({"_config.yml": "url: https://mill.github.io\nfuture: false"}, False),
        ({}, False),
    ],
)
def test_github_pages_publishes_a_future_post(folder, files, is_due):
    write({"_config.yml": "title: The mill", "_posts/2999-01-01-fair.md": FUTURE} | files)
    assert bool(due()) == is_due
