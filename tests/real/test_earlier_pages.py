"""The earlier page on a real WordPress, and --against on real generators' builds."""

import os
import shutil
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

import pytest

from tests.real.building import run_build
from tests.real.publishing import between
from tests.support.command import audit_json, write_calendar
from tests.support.posts import paragraphs, render

pytestmark = pytest.mark.platforms

TIDES = """add_shortcode('tides', fn() => '<table>' . str_repeat('<tr><td>High water at the quay</td></tr>', 5)
    . '</table>');"""
CASINO = """add_filter('the_content', fn($html) => preg_replace('~</p>~',
    '</p><p>Try your luck tonight at the finest casino on the whole coast.</p>', $html, 1), 20);"""
OTHER_THEME = "foreach (['template', 'stylesheet'] as $o) add_filter(\"pre_option_$o\", fn() => 'twentytwentyone');"


@contextmanager
def plugin(*code):
    # Each has a name of its own, since PHP keeps a compiled file for a while.
    file = Path(os.environ["AUDITOR_STANDS"], f"wordpress/www/wp-content/mu-plugins/{uuid4()}.php")
    file.write_text("<?php " + "\n".join(code))
    try:
        yield
    finally:
        file.unlink()


def errors_of(*arguments):
    code, report = audit_json("audit", *arguments)
    views = [(result["id"], result["views"]["anonymous"]) for result in report["results"]]
    found = {
        id_: [each["kind"] for each in view.get("findings", ()) if each["severity"] == "error"] for id_, view in views
    }
    return code, {id_: kinds for id_, kinds in found.items() if kinds}


def test_a_week_on_wordpress(wordpress, folder):
    texts = {f"night-{n}": paragraphs(3, n) for n in range(3)}
    texts["night-0"].insert(2, "[tides]")
    ids, posts = {}, {}

    def publish(slug):
        source = "\n\n".join(texts[slug])
        post = {"slug": slug, "title": slug.title(), "content": render(source), "status": "publish"}
        saved = wordpress.ask("POST", f"posts/{ids.get(slug, '')}", json=post)
        ids[slug], posts[slug] = saved["id"], {"url": saved["link"], "body": source}
        write_calendar(folder, posts)

    for slug in texts:
        publish(slug)
    with plugin(TIDES):
        assert errors_of() == (0, {})
    with plugin("add_shortcode('tides', fn() => '');"):
        assert errors_of("--only", "night-0") == (1, {"night-0": ["missing_text"]})
    with plugin(TIDES, CASINO):
        assert errors_of() == (1, {slug: ["extra_text"] for slug in texts})

    texts["night-0"][0] += " We *did* [ask](https://example.org/asked) first."
    texts["night-1"].append("A reader has since told us that the gate is older than the mill.")
    del texts["night-2"][1]
    for slug in texts:
        publish(slug)
        comment = {"post": ids[slug], "content": f"I wrote about {slug} at https://reader.example/ too. Do read it."}
        wordpress.ask("POST", "comments", json=comment)
    with plugin(TIDES):
        assert errors_of() == (0, {})
    with plugin(TIDES, OTHER_THEME):
        assert errors_of() == (0, {})


FLOURS = "".join(f"- name: {name} flour, ground on the old stones\n" for name in ("Rye", "Spelt", "Wheat", "Barley"))
# Each project has a setting that says where its data is. With the wrong one, the build succeeds and the list is empty.
PROJECTS = {
    "hugo": (
        "hugo --quiet --destination out",
        "content",
        ("hugo.toml", 'dataDir = "facts"\n'),
        {
            "hugo.toml": 'disableKinds = ["taxonomy", "term", "home", "section"]\n',
            "facts/flours.yaml": FLOURS,
            "layouts/single.html": "<!doctype html><h1>{{ .Title }}</h1><main>{{ .Content }}</main>",
            "layouts/_shortcodes/flours.html": "<ul>{{ range site.Data.flours }}<li>{{ .name }}</li>{{ end }}</ul>",
            "content/flours.md": "---\ntitle: Flours\n---\n" + between("{{< flours >}}"),
        },
    ),
    "jekyll": (
        "jekyll build --quiet --destination out",
        "_posts",
        ("_config.yml", "data_dir: _facts\n"),
        {
            "_config.yml": "title: The mill\n",
            "_facts/flours.yml": FLOURS,
            "_layouts/post.html": "<!doctype html><h1>{{ page.title }}</h1><main>{{ content }}</main>",
            "_includes/flours.html": "<ul>{% for each in site.data.flours %}<li>{{ each.name }}</li>{% endfor %}</ul>",
            "_posts/2020-01-01-flours.md": "---\ntitle: Flours\nlayout: post\n---\n"
            + between("{% include flours.html %}"),
        },
    ),
}


@pytest.mark.parametrize("generator", PROJECTS)
def test_against_catches_a_setting_that_empties_generated_content(generator, folder):
    build, posts, (configuration, setting), files = PROJECTS[generator]
    project, tools = folder / "project", Path(os.environ["AUDITOR_STANDS"], "generators", generator)
    for name, text in (files | {configuration: setting + files[configuration]}).items():
        (project / name).parent.mkdir(parents=True, exist_ok=True)
        (project / name).write_text(text)
    run_build(build, project, tools)
    shutil.move(project / "out", folder / "before")
    (project / configuration).write_text(files[configuration])
    run_build(build, project, tools)
    audit = (f"project/{posts}", "--site", "project/out")
    assert errors_of(*audit) == (0, {})
    code, errors = errors_of(*audit, "--against", "before")
    assert (code, list(errors.values())) == (1, [["missing_text"]])
