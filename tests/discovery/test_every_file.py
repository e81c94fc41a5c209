"""Every document in a folder of sources is audited, or is skipped with its reason."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
import yaml
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import auditor as library
from tests.support.blog import NO_BROWSER, Blog, text_of
from tests.support.command import audit_json, auditor, verdicts
from tests.support.posts import page, render
from tests.support.site import Reply
from tests.support.stored import BY_API


@pytest.fixture
def blog(stored_blog):
    """Which files are audited is settled before any page is read, so most of these tests need no browser."""
    return stored_blog


def reasons(report):
    return {each["source"]: each["reason"] for each in report["skipped"]}


def kinds_of(report):
    return {each["id"]: [one["kind"] for one in each["views"]["anonymous"]["findings"]] for each in report["results"]}


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)


def audit(blog, *more):
    blog.list_in_sitemap()
    return audit_json("audit", "posts", "--site", blog.base, *BY_API, *more)


def test_no_name_or_place_hides_a_cut_post(blog):
    files = ["themes.md", "profiles.md", "robots.md", "requirements.md", "profiles/ann.md", "themes/dark.md", "linked/far.md", "markdoc.mdoc", "old.mdown", "404.md"]  # fmt: skip
    Path("posts").mkdir(), Path("elsewhere").mkdir()
    Path("posts/linked").symlink_to("../elsewhere"), Path("elsewhere/loop").symlink_to("..")
    names = [Path(each).stem for each in files]
    for file, name in zip(files, names, strict=True):
        write(f"posts/{file}", f"---\ntitle: {name}\n---\n{text_of(name)}")
        blog.show(name, text=text_of(name, 2))
    exit_code, report = audit(blog)
    assert (exit_code, verdicts(report), report["skipped"]) == (1, dict.fromkeys(names, "incomplete"), [])


def test_a_file_that_cannot_be_read_is_skipped_unless_it_has_a_page(blog):
    blog.publish("exported"), blog.show("live"), blog.show("binary")
    for name in ("exported", "live", "notes"):
        write(f"posts/{name}.org", f"#+title: {name}\n\n{text_of(name)}")
    Path("posts/binary.odt").write_bytes(b"PK\0\xff")
    exit_code, report = audit(blog)
    assert (exit_code, verdicts(report)) == (3, {"exported": "complete", "live": "unobserved", "binary": "unobserved"})
    assert reasons(report) == dict.fromkeys(("posts/exported.org", "posts/notes.org"), "unknown_format")


def test_an_empty_file_is_skipped_unless_it_was_a_live_post(blog):
    blog.publish("whole", "emptied"), blog.list_in_sitemap()
    empty = {"a.md": "", "b.md": "<!-- later -->\n", "c.rst": "\n", "d.docx": "", "e/_index.md": "---\ntitle: E\n---\n"}
    empty["list.qmd"] = "---\nlisting: posts\n---\n<style>\nh1 { margin: 0 }\n</style>\n"
    for name, text in empty.items():
        write(f"posts/{name}", text)
    assert auditor("discover", "posts", blog.base).returncode == 0
    blog.write("emptied", text="")
    exit_code, report = audit(blog)
    assert (exit_code, verdicts(report)) == (3, {"whole": "complete", "emptied": "unobserved"})
    assert reasons(report) == {f"posts/{name}": "empty" for name in empty}


def test_a_blank_page_does_not_pass_for_a_source_with_nothing_to_compare(site, folder):
    blog = Blog(site)
    texts = {"shortcode": "{{< recipe 12 >}}", "condition": f"{{% if site.full %}}\n{text_of('x')}\n{{% endif %}}"}
    posts = [{"source": str(blog.write(name, text)), "url": blog.show(name, text="")} for name, text in texts.items()]
    posts.append({"source": str(blog.write("filled", texts["shortcode"])), "url": blog.show("filled")})
    write("calendar.yaml", yaml.safe_dump({"posts": posts}))
    exit_code, report = audit_json("audit")
    assert (exit_code, verdicts(report)) == (3, dict.fromkeys(texts, "unobserved") | {"filled": "complete"})


@pytest.mark.parametrize("has_site", [False, True])
def test_a_future_post_fails_if_its_url_is_live(site, folder, has_site):
    blog = Blog(site)
    blog.publish("early"), blog.write("later"), blog.write("soft"), blog.list_in_sitemap()
    blog.show("soft", text="Nothing is here yet.", title="Not found")
    posts = [{"source": f"posts/{name}.md", "url": f"{blog.base}/{name}/", "date": "2999-01-01"} for name in ("early", "later", "soft")]  # fmt: skip
    write("calendar.yaml", yaml.safe_dump({"posts": posts, "sites": [blog.base] if has_site else []}))
    exit_code, report = audit_json("audit")
    assert (exit_code, kinds_of(report)) == (1, {"early": ["draft_is_live"]})
    assert reasons(report) == {"posts/later.md": "future", "posts/soft.md": "future"}


def test_a_live_draft_fails_unless_it_is_meant(blog):
    blog.write("draft", header="draft: true\n"), blog.show("draft")
    exit_code, report = audit(blog)
    assert (exit_code, kinds_of(report)) == (1, {"draft": ["draft_is_live"]})
    assert audit(blog, "--base-url", f"{blog.base}={blog.base}")[0] == 0
    write("hugo.toml", 'contentDir = "posts"\nbuildDrafts = true')
    blog.write("lost", header="draft: true\n")
    report = audit(blog)[1]
    assert (verdicts(report), kinds_of(report)["draft"]) == ({"draft": "complete", "lost": "not_published"}, [])


def test_a_latin_1_name_is_audited_and_a_pipe_is_not_waited_for(blog):
    blog.publish("cafe")
    Path("posts/cafe.md").rename(os.fsdecode(b"posts/caf\xe9.md"))
    os.mkfifo("posts/pipe.md")
    exit_code, report = audit(blog, "--report", "report.html", "--report", "report.xml")
    assert (exit_code, verdicts(report)) == (3, {"caf%E9": "complete", "pipe": "unobserved"})
    assert "posts/caf%E9.md" in auditor("discover", "posts", blog.base, "--write", "found.yaml").stdout
    assert auditor("init", "posts", "--site", blog.base).returncode == 0
    for calendar in ("found.yaml", "calendar.yaml"):
        assert verdicts(audit_json("audit", calendar, "--only", "caf%E9", *BY_API)[1]) == {"caf%E9": "complete"}


def test_exclude_is_read_from_the_calendars_folder_and_the_flag_from_the_current_one(blog):
    blog.publish("kept"), blog.list_in_sitemap()
    names = ("a/snippets/one", "listed", "notes/two")
    for name in names:
        blog.write(name)
    posts = [{"source": "listed.md", "url": f"{blog.base}/listed/"}]
    write("posts/calendar.yaml", yaml.safe_dump({"sources": ".", "sites": blog.base, "exclude": ["**/snippets/*", "/listed.md"], "posts": posts}))  # fmt: skip
    exit_code, report = audit_json("audit", "posts/calendar.yaml", "--exclude", "./posts/notes/*", *BY_API)
    assert (exit_code, verdicts(report)) == (0, {"kept": "complete"})
    assert reasons(report) == {f"{name}.md": "excluded" for name in names}


def test_a_file_that_is_left_out_takes_no_posts_page_but_is_audited_on_its_own(blog):
    write("mkdocs.yml", "docs_dir: posts\nexclude_docs: |\n  old/\n")
    blog.publish("tides"), blog.write("old/tides", text_of("tides")), blog.write("old/stale"), blog.write("old/part")
    blog.show("old/stale", text=text_of("old/stale", 2)), blog.show("landing", text=text_of("old/part"))
    report = audit(blog)[1]
    assert verdicts(report) == {"tides": "complete", "stale": "incomplete"}
    assert reasons(report) == dict.fromkeys(("posts/old/tides.md", "posts/old/part.md"), "not_built")


@pytest.mark.parametrize("configuration", ["docs_dir: posts", None])
def test_a_sections_readme_fails_when_its_page_is_lost(blog, configuration):
    blog.publish("bees/hives", "boats/oars"), blog.write("bees/README"), blog.write("boats/README")
    if configuration:
        write("mkdocs.yml", configuration)
    else:  # The site then shows that it makes pages of such files.
        blog.show("bees/README", "/bees/")
    assert verdicts(audit(blog)[1])["posts/boats/README.md"] == "not_published"


def test_copies_in_a_built_folder_are_no_sources(blog):
    blog.publish("tides")
    write("posts/html/.buildinfo", ""), write("posts/html/_sources/tides.md", text_of("tides"))
    exit_code, report = audit(blog)
    assert (exit_code, verdicts(report), report["skipped"]) == (0, {"tides": "complete"}, [])


FOLDERS = st.sampled_from(["themes", "profiles", "_drafts", "_notes", ".old", "static", "content", "docs", "partials"])
STEMS = st.sampled_from(["a", "index", "_index", "README", "robots", "404", ".b", "~$c", "LICENSE", "é"])
PATHS = st.builds(lambda folders, stem, suffix: "/".join([*folders, stem + suffix]), st.lists(FOLDERS, max_size=2), STEMS, st.sampled_from([".md", ".MD", ".mdoc", ".rst", ".org"]))  # fmt: skip
HEADERS = st.sampled_from(["", *(f"---\n{each}\n---\n" for each in ("title: A", "draft: true", "date: 2999-01-01", "headless: true"))])  # fmt: skip
CONFIGURATIONS = st.sampled_from(["none.toml", "hugo.toml", "_config.yml", "mkdocs.yml", "_quarto.yml", "book.toml"])


@settings(max_examples=30, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.dictionaries(PATHS, st.tuples(HEADERS, st.booleans()), max_size=12), CONFIGURATIONS, st.lists(FOLDERS, max_size=1))  # fmt: skip
def test_every_document_is_a_result_or_is_skipped(blog, files, configuration, excluded):
    blog.site.serve("/", Reply("<h1>Home</h1>")), blog.list_in_sitemap()
    files = files | {f"{folder}/post.md": ("---\ntitle: Post\n---\n", True) for folder in ("content", "docs", "src")}
    with TemporaryDirectory(dir=".") as top:
        top = os.path.relpath(top)
        write(f"{top}/{configuration}", "")
        for name, (header, has_text) in files.items():
            write(f"{top}/{name}", header + (text_of(name, 1) if has_text else ""))
        report = library.audit({"sources": top, "exclude": excluded}, sites=blog.base, browser=NO_BROWSER)
    listed = [each.source for each in (*report.results, *report.skipped)]
    assert sorted(listed) == sorted(f"{top}/{name}" for name in files)
    assert report.summary.audited + report.summary.skipped == len(files)


def test_a_file_with_no_page_of_its_own_is_audited_where_it_stands(folder):
    closing = "Please report anything that you notice to the harbour master, who answers within a day."
    address = "\n\n- <https://harbour.test/notices/{}>"
    notices = {
        name: f"{text_of(name, 4)}\n\n{closing}{address.format(name)}"
        for name in ("storm", "fog", "ice", "tide", "swell")
    }
    for name, text in notices.items():
        write(f"docs/notices/{name}.md", f"---\ntitle: {name}\n---\n{text}")
    shown = notices | {"fog": notices["fog"].replace(closing, "")}
    del shown["swell"]
    write(
        "site/news.html", page("".join(f"<h2>{name}</h2>{render(text)}" for name, text in shown.items()), title="News")
    )
    write("book.toml", '[book]\nsrc = "docs"\n')
    write("docs/guide.md", f"{text_of('guide')}\n\n{{{{#include steps.md}}}}")
    write("docs/steps.md", text_of("steps", 2))
    write("site/guide.html", page(render(f"{text_of('guide')}\n\n{text_of('steps', 2)}"), title="Guide"))
    exit_code, report = audit_json("audit", "docs", "--site", "site")
    whole = dict.fromkeys(("storm", "ice", "tide", "guide"), "complete")
    assert (exit_code, verdicts(report)) == (1, whole | {"fog": "incomplete", "swell": "not_published"})
    assert [each["detail"] for each in report["skipped"]] == ["docs/guide.md includes it, and it is audited there"]
