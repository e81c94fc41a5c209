"""`import URL` against APIs on loopback. tests/platforms/test_import_week.py has the real WordPress and Ghost."""

import json
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest

from auditor.calendar.loader import load_calendar
from tests.support.command import audit_json, auditor
from tests.support.site import Reply, Site, json_reply, redirect

pytestmark = pytest.mark.usefixtures("folder")

PASSWORD = {"AUDITOR_WORDPRESS_USER": "me", "AUDITOR_WORDPRESS_PASSWORD": "open sesame"}
CODE = "<pre>store(level)</pre>"


def page_of(request):
    return int(parse_qs(urlsplit(request.path).query)["page"][0])


def serve_wordpress(site, *posts):
    """Each post is a slug, its rendered text and the day of its last edit, and has a page of the list to itself."""
    site.serve("/", '<link rel="https://api.w.org/" href="/wp-json/">')
    records = [
        {
            "id": slug,
            "slug": slug,
            "link": f"{site.base}/{slug}/",
            "modified_gmt": f"2026-04-0{day}T09:00:00",
            "meta": [],
            "content": {"rendered": html},
        }
        for slug, html, day in posts
    ]
    total = {"X-WP-TotalPages": str(len(posts))}
    site.serve("/wp-json/wp/v2/posts", lambda request: json_reply([records[page_of(request) - 1]], **total))


def update(url, **options):
    done = auditor("import", url, "blog", "--update", **options)
    return done.returncode, " ".join(done.stderr.split())


def test_a_post_that_is_rendered_while_a_plugin_strips_code_is_taken_again_later(site):
    serve_wordpress(site, ("old", f"<p>Old.</p>{CODE}", 1), ("edited", f"<p>First words.</p>{CODE}", 1))
    assert "AUDITOR_WORDPRESS_PASSWORD" in update(site.base)[1]
    serve_wordpress(
        site, ("old", "<p>Old.</p>", 1), ("edited", "<p>Then some more words.</p>", 2), ("new", "<p>New.</p>", 2)
    )
    assert "fewer code blocks" in update(site.base)[1]
    assert all(CODE in Path(f"blog/posts/{name}.html").read_text() for name in ("old", "edited"))
    serve_wordpress(
        site,
        ("old", f"<p>Old.</p>{CODE}", 1),
        ("edited", f"<p>Then some more words.</p>{CODE}", 2),
        ("new", f"<p>New.</p>{CODE}", 2),
    )
    update(site.base)
    assert (CODE in Path("blog/posts/new.html").read_text(), "Then" in Path("blog/posts/edited.html").read_text()) == (
        True,
        True,
    )


def test_a_list_that_breaks_off_writes_nothing(site):
    serve_wordpress(site, ("a", "<p>One.</p>", 1), ("b", "<p>Two.</p>", 1))
    whole = site.pages["/wp-json/wp/v2/posts"]
    site.serve("/wp-json/wp/v2/posts", lambda request: whole(request) if page_of(request) == 1 else Reply("Oops"))
    code, said = update(site.base)
    assert (code, "nothing was written" in said, Path("blog").exists()) == (3, True, False)


def test_a_refused_password_is_named_and_neither_shown_nor_sent_on(site):
    serve_wordpress(site)
    site.serve("/wp-json/wp/v2/posts", json_reply({"code": "incorrect_password"}, 401))
    code, said = update(site.base, env=PASSWORD)
    assert (code, "refused AUDITOR_WORDPRESS_USER" in said, "sesame" in said) == (2, True, False)
    with Site() as other:
        site.serve("/wp-json/wp/v2/posts", redirect(f"{other.base}/"))
        assert update(site.base, env=PASSWORD)[0] != 0
    assert not any("authorization" in request.headers for request in other.requests)


def test_ghosts_public_key_gets_the_public_posts_and_names_the_others(site):
    site.serve(
        "/",
        f'<meta name="generator" content="Ghost 6.0"><script data-sodo-search="{site.base}/" data-key="abc"></script>',
    )
    posts = [
        {
            "id": name,
            "slug": name,
            "title": name,
            "url": f"{site.base}/{name}/",
            "html": "<p>Free words.</p>",
            "visibility": name,
        }
        for name in ("public", "paid")
    ]
    meta = {"meta": {"pagination": {"next": None}}}
    site.serve("/ghost/api/content/posts/", json_reply({"posts": posts} | meta))
    site.serve("/ghost/api/content/pages/", json_reply({"pages": []} | meta))
    code, said = update(site.base)
    assert (code, "“paid” is for members" in said, "AUDITOR_GHOST_KEY" in said) == (0, True, True)
    assert [each.id for each in load_calendar(Path("blog/calendar.yaml")).publications] == ["public"]
    assert "key=abc" in site.hits("/ghost/api/content/posts/")[0].path


def test_forem_gives_its_markdown_and_is_asked_for_it_only_after_an_edit(site):
    url = site.serve("/me", '<meta property="forem:name" content="Mill">')
    article = {
        "id": 7,
        "slug": "a",
        "title": "A",
        "url": f"{url}/a",
        "published_at": "2026-04-01T09:00:00Z",
        "edited_at": None,
    }
    article["body_markdown"] = "---\r\ntitle: A\r\n---\r\nIt costs *$49*."
    site.serve("/api/articles", lambda request: json_reply([article] if page_of(request) == 1 else []))
    site.serve("/api/articles/7", lambda _: json_reply(article))
    assert [update(url), update(url), len(site.hits("/api/articles/7"))] == [(0, ""), (0, ""), 1]
    article |= {"edited_at": "2026-04-02T09:00:00Z", "body_markdown": "It costs *$79*."}
    update(url)
    calendar = load_calendar(Path("blog/calendar.yaml"))
    [post] = calendar.publications
    assert (post.dialect, list(calendar.warnings)) == ("devto", [])
    assert (post.url, post.path.read_text().endswith("---\nIt costs *$79*.\n")) == (f"{url}/a", True)


def test_a_site_on_another_platform_is_refused(site):
    code, said = update(site.serve("/", "<p>Made by hand.</p>"))
    assert (code, "no sign of WordPress, Ghost or Forem" in said) == (2, True)


def hidden_on(screen, text):
    """A paragraph as WordPress stores it, and as it renders it."""
    settings = json.dumps({"metadata": {"blockVisibility": {"viewport": {screen: False}}}})
    stored = f"<!-- wp:paragraph {settings} -->\n<p>{text}</p>\n<!-- /wp:paragraph -->"
    return stored, f'<p class="wp-block-hidden-{screen}">{text}</p>'


def test_a_block_may_be_hidden_only_on_the_screens_that_its_author_chose(site):
    plain = "<p>The river came over the weir on Monday, and we shut the sluice.</p>"
    pairs = [
        hidden_on("desktop", "Tap the number to ring the miller from your phone."),
        hidden_on("mobile", "Hover over the chart to see each day's level."),
        hidden_on("tablet", "Print this page and pin it beside the gauge."),
    ]
    stored, rendered = (plain + "".join(each) for each in zip(*pairs, strict=True))
    head = (
        '<meta name="viewport" content="width=device-width"><style>'
        "@media (width <= 480px) {.wp-block-hidden-mobile, .clumsy {display: none}}"
        "@media (width > 782px) {.wp-block-hidden-desktop {display: none}}</style>"
    )
    pages = {
        "stored": rendered,
        "rendered": rendered,
        "lost": rendered.replace(pairs[1][1], ""),
        "clumsy": rendered.replace("wp-block-hidden-tablet", "clumsy"),
    }
    records = [
        {
            "id": slug,
            "slug": slug,
            "link": site.serve(f"/{slug}/", f"<!doctype html>{head}<article>{html}</article>"),
            "content": {"rendered": rendered, "raw": stored},
        }
        for slug, html in pages.items()
    ]
    serve_wordpress(site)
    editable = [record for record in records if record["id"] != "rendered"]
    site.serve("/wp-json/wp/v2/posts", lambda request: json_reply(editable if "=edit" in request.path else records))
    assert update(site.base, env=PASSWORD)[0] == 0
    _, report = audit_json("audit", "blog/calendar.yaml")
    assert {
        each["id"]: [finding["kind"] for finding in each["views"]["anonymous"]["findings"]]
        for each in report["results"]
    } == {
        "stored": ["not_checked"],  # The block that only phones show.
        "rendered": ["not_checked"],
        "lost": ["not_checked", "missing_text"],
        "clumsy": ["not_checked", "unreadable_on_phone"],
    }
