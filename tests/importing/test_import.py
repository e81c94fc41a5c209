import json
from pathlib import Path

import pytest

from auditor import InputError
from auditor.calendar.loader import load_calendar
from auditor.importing.folder import write_export
from auditor.importing.reading import read_export
from auditor.sources.source import read_source
from tests.support.command import auditor
from tests.support.comparing import found

pytestmark = pytest.mark.usefixtures("folder")


def item(slug, content="Some text.", title="A title", extra="", **fields):
    fields = {
        "post_name": slug,
        "status": "publish",
        "post_type": "post",
        "post_date_gmt": "2026-03-04 09:00:00",
    } | fields
    return (
        f"<item><title><![CDATA[{title}]]></title><link>https://example.org/{slug}/</link>"
        f"<content:encoded><![CDATA[{content}]]></content:encoded>{extra}"
        + "".join(f"<wp:{name}><![CDATA[{value}]]></wp:{name}>" for name, value in fields.items())
        + "</item>"
    )


def wordpress(*items):
    return (
        '<?xml version="1.0" encoding="UTF-8" ?><rss xmlns:content="http://purl.org/rss/1.0/modules/content/" '
        f'xmlns:wp="http://wordpress.org/export/1.2/"><channel><wp:wxr_version>1.2</wp:wxr_version>{"".join(items)}</channel></rss>'
    )


def ghost(*posts):
    usual = {"title": "A title", "html": "<p>Some text.</p>", "status": "published", "visibility": "public"}
    return json.dumps({"db": [{"meta": {}, "data": {"posts": [usual | each for each in posts]}}]})


def imported(text, site=None):
    Path("export").write_text(text)
    return load_calendar(write_export(read_export(Path("export"), site), Path("site")).calendar)


def test_each_wordpress_post_keeps_its_access_and_its_state():
    calendar = imported(
        "\ufeff\n"
        + wordpress(
            item("open", "A pasted\x0b character."),
            item("private", status="private"),
            item("locked", post_password="open sesame"),
            item("paid", "<p>Free.</p><!-- wp:jetpack/paywall /--><p>Paid.</p>"),
            item("about", post_type="page"),
            item("", title="A draft", status="draft", post_date_gmt="0000-00-00 00:00:00"),
            item("later", status="future", post_date_gmt="2999-01-01 00:00:00"),
            item("binned", status="trash"),
            item("picture", post_type="attachment", status="inherit"),
        )
    )
    assert [(each.url.split("/")[3], each.access) for each in calendar.publications] == [
        ("open", "public"), ("private", "restricted"), ("locked", "restricted"), ("paid", "restricted"), ("about", "public"),
    ]  # fmt: skip
    assert {each.id for each in calendar.skipped} == {"a-draft", "later"}
    assert not any("sesame" in path.read_text() for path in Path("site").rglob("*.*"))


@pytest.mark.parametrize(
    ("stored", "title"),
    [
        ("Salt &amp; <em>flour</em>", "Salt & flour"),
        ("""It's "No": a List<T> # 1""",) * 2,
        ("007", "007"),
        ("[1] \\n é",) * 2,
    ],
)
def test_a_title_comes_through(stored, title):
    assert read_source(imported(wordpress(item("a", title=stored))).publications[0]).title == title


@pytest.mark.parametrize(
    ("stored", "shown", "lost"),
    [
        ("First of two.\n\nSecond line\nand a third.", "<p>First of two.</p><p>Second line<br>and a third.</p>", "Second line<br>and a third."),
        ("<!-- wp:paragraph {\"a\":1} -->\n<p>In a block here.</p>\n<!-- /wp:paragraph -->", "<p>In a block here.</p>", "In a block here."),
        ('[caption id="a" width="9"]<img src="/m.png" alt="Mill" /> The old mill wheel[/caption]', '<figure><img src="/m.png" alt="Mill"><figcaption>The old mill wheel</figcaption></figure>', "The old mill wheel"),
        ('[gallery ids="1,2"]\n\nHe wrote [sic] and [[gallery]] there.', "<p>He wrote [sic] and [gallery] there.</p>", "He wrote [sic] and [gallery] there."),
        ('[code lang="c"]\nif (a<b) go();\n\nstop();\n[/code]', "<pre>if (a&lt;b) go();\n\nstop();</pre>", "stop();"),
        ('<!-- wp:block {"ref":7} /-->', "<p>The synced pattern's words.</p>", "The synced pattern's words."),
        ("<pre>a = [b c=1]\n\nd = 2</pre>", "<pre>a = [b c=1]\n\nd = 2</pre>", "d = 2"),
    ],
)  # fmt: skip
def test_stored_content_is_compared_as_wordpress_shows_it(stored, shown, lost):
    pattern = item("pattern", "<p>The synced pattern's words.</p>", post_type="wp_block", post_id=7)
    [post] = imported(
        wordpress(item("a", f"<p>It opens so.</p>\n\n{stored}\n\n<p>It ends so.</p>"), pattern)
    ).publications
    page = f"<p>It opens so.</p>{shown}<p>It ends so.</p>"
    options = {"suffix": ".html", "title": None}
    assert found(post.path.read_text(), page, **options) == []
    assert found(post.path.read_text(), page.replace(lost, ""), severities=("error",), **options) != []


def test_ghost_posts_get_their_access_their_address_and_their_lines():
    html = '<p>One <a href="__GHOST_URL__/b/">link</a>.</p><!--members-only--><div class="kg-audio-player">0:00</div><p>Two.</p>'
    posts = [
        {"slug": "a", "html": html, "visibility": "paid", "published_at": "2026-03-04T09:00:00.000Z"},
        {"slug": "b", "published_at": 1772614800000},
        {"slug": "mail", "status": "sent"},
        {"slug": "empty", "html": None},
    ]
    calendar = imported(ghost(*posts), "https://example.org/")
    first, second = calendar.publications
    assert (first.url, first.access, second.access, second.date) == (
        "https://example.org/a/",
        "restricted",
        "public",
        first.date,
    )
    assert [each.id for each in calendar.skipped] == ["mail"]
    one, two = read_source(first).document().blocks
    assert (one.spans[0].target, two.text, two.line_at(0) - one.line_at(0)) == ("https://example.org/b/", "Two.", 1)
    assert "<!--members-only-->" in first.path.read_text()


def test_a_slug_never_leads_out_of_the_folder_or_onto_another_post():
    slugs = ["../../up", "/abs", "Same", "same", "same-2", "caf%c3%a9", "..", "x" * 999]
    imported(ghost(*({"slug": each} for each in slugs)), "https://example.org")
    names = {"up", "abs", "same", "same-2", "same-2-2", "café", "post", "x" * 60}
    assert set(Path().rglob("*.html")) == {Path(f"site/posts/{name}.html") for name in names}


def test_the_command_overwrites_nothing():
    Path("export.xml").write_text(wordpress(item("a"), item("b")))
    Path("site/posts").mkdir(parents=True)
    Path("site/posts/b.html").write_text("Mine")
    refused = auditor("import", "export.xml", "site")
    assert (refused.returncode, "b.html: already exists" in refused.stderr) == (2, True)
    assert [path.read_text() for path in Path("site").rglob("*.*")] == ["Mine"]
    done = auditor("import", "export.xml", "new", "--no-urls")
    assert (done.returncode, "2 posts" in done.stdout, "--site" in done.stdout) == (0, True, True)
    assert "example.org" not in Path("new/calendar.yaml").read_text()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not an export that can be read"),
        ("PK\x03\x04", "Unpack it"),
        ("<rss><channel/></rss>", "not a WordPress export"),
        (wordpress(item("a"))[:-9], "not valid XML"),
        ('<!DOCTYPE a [<!ENTITY b SYSTEM "export">]><a>&b;</a>', "DOCTYPE"),
        ("<a>" * 300 + "</a>" * 300, "limit of 256 levels"),
        (wordpress(), "no post with text"),
        ('{"db": []}', "not a Ghost export"),
        ('{"db":\n', "export:2: not valid JSON"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_no_export_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        imported(text)
