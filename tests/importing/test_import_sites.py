"""`import URL` against APIs on loopback. tests/real/test_import_week.py has the real WordPress and Ghost."""

import asyncio
import json
from pathlib import Path
from urllib.parse import parse_qs, quote, urlsplit

import pytest

from auditor import InputError
from auditor.calendar.loader import load_calendar
from auditor.importing.folder import write_export
from auditor.importing.ledger import read_ledger
from auditor.importing.reading import UnreadSiteError, read_site
from tests.support.command import audit_json, auditor
from tests.support.site import Reply, Site, json_reply, redirect

pytestmark = pytest.mark.usefixtures("folder")

PASSWORD = {"AUDITOR_WORDPRESS_USER": "me", "AUDITOR_WORDPRESS_PASSWORD": "open sesame"}
ONE_PART = {"X-WP-TotalPages": "1"}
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


def read(site):
    return asyncio.run(read_site(f"{site.base}/", read_ledger(Path("blog")), 10))


def serve_many(site, platform, fault=None, route="/wp-json/wp/v2"):
    """Lists 25 posts in parts of ten, as when a plugin caps `per_page`, and one page."""

    def part(kind, count, request):
        number = 1 if fault == "page ignored" else page_of(request)
        ids = [f"{kind}{each}" for each in range(count)][10 * (number - 1) : 10 * number]
        ids = [] if (fault, number) == ("empty part", 2) else ids[:-1] if (fault, number) == ("short", 3) else ids
        last = -(-count // 10)
        if fault == "pages refused" and kind == "pages":
            return json_reply({"code": "forbidden"}, 403)
        if platform == "ghost":
            paging = {"next": number + 1 if number < last else None, "total": count}
            return json_reply({kind: [{"id": id_, "html": "Text."} for id_ in ids], "meta": {"pagination": paging}})
        if number > last:
            return json_reply({"code": "rest_post_invalid_page_number"}, 400)
        totals = {} if fault == "no headers" else {"X-WP-Total": str(count), "X-WP-TotalPages": str(last)}
        return json_reply([{"id": id_, "content": {"rendered": "Text.", "raw": "Text."}} for id_ in ids], **totals)

    serve_wordpress(site)
    if platform == "ghost":
        site.serve("/", '<meta name="generator" content="Ghost 6.0"><script data-ghost="/" data-key="abc"></script>')
    for kind, count in (("posts", 25), ("pages", 1)):
        path = f"/ghost/api/content/{kind}/" if platform == "ghost" else f"{route}/{kind}"
        site.serve(path, lambda request, kind=kind, count=count: part(kind, count, request))


@pytest.fixture
def sign_in(monkeypatch):
    return lambda: [monkeypatch.setenv(*each) for each in PASSWORD.items()]


@pytest.mark.parametrize("platform", ["wordpress", "editor", "ghost"])
@pytest.mark.parametrize("fault", [None, "no headers", "page ignored", "empty part", "short", "pages refused"])
def test_a_list_is_taken_whole_or_not_at_all(site, sign_in, platform, fault):
    serve_many(site, platform, fault)
    if platform == "editor":
        sign_in()
    if fault in (None, "no headers"):
        assert len(read(site).posts) == 26
    else:
        with pytest.raises(UnreadSiteError, match="list of p"):
            read(site)


def test_pages_that_were_imported_are_not_called_unpublished_when_their_list_goes(site):
    serve_many(site, "wordpress")
    write_export(read(site), Path("blog"))
    del site.pages["/wp-json/wp/v2/pages"]
    with pytest.raises(UnreadSiteError, match="list of pages"):
        read(site)


def test_an_author_is_not_expected_to_get_all_that_wordpress_counts(site, sign_in):
    serve_many(site, "wordpress")
    site.serve("/wp-json/wp/v2/users/me", json_reply({"capabilities": {"edit_posts": True}}))
    for kind in ("posts", "pages"):
        public = site.pages[f"/wp-json/wp/v2/{kind}"]
        own = json_reply([], **{"X-WP-Total": "25", "X-WP-TotalPages": "3"}) if kind == "posts" else json_reply({}, 403)
        site.serve(
            f"/wp-json/wp/v2/{kind}", lambda ask, own=own, public=public: own if "=edit" in ask.path else public(ask)
        )
    sign_in()
    assert [post.is_rendered for post in read(site).posts] == [True] * 26


def test_a_sitemap_that_ghosts_index_names_must_be_there(site):
    site.serve("/", '<meta name="generator" content="Ghost 6.0">')
    site.serve(
        "/sitemap.xml", f"<sitemapindex><sitemap><loc>{site.base}/sitemap-posts.xml</loc></sitemap></sitemapindex>"
    )
    site.serve("/sitemap-pages.xml", f"<urlset><url><loc>{site.base}/about/</loc></url></urlset>")
    with pytest.raises(UnreadSiteError, match=r"sitemap-posts\.xml"):
        read(site)


def test_a_blog_of_wordpress_com_on_its_own_domain_is_read_through_the_hosted_api(site, sign_in, monkeypatch):
    sign_in()
    site.serve("/", '<meta name="generator" content="WordPress.com">')
    with Site() as hosted:
        monkeypatch.setattr("auditor.platforms.wordpress._HOSTED_API", hosted.base)
        with pytest.raises(InputError, match=r"closed to strangers\. Import an export\.$"):
            read(site)
        serve_many(hosted, "wordpress", route=f"/wp/v2/sites/{quote(urlsplit(site.base).netloc)}")
        assert len(read(site).posts) == 26
    assert not any("authorization" in request.headers for request in hosted.requests)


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


def test_forem_gives_its_markdown_and_an_edit_is_taken_whoever_made_it(site):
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
    assert update(url) == (0, "")
    article |= {"edited_at": "2026-04-02T09:00:00Z", "body_markdown": "It costs *$69*."}
    assert update(url) == (0, "")
    # An organisation's admin leaves no date, and today the list lacks the post.
    article |= {"body_markdown": "It costs *$79*."}
    site.serve("/api/articles", json_reply([]))
    assert update(url) == (0, "")
    assert "$69" in Path("blog/earlier/a.md.2").read_text()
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
    site.serve(
        "/wp-json/wp/v2/posts", lambda request: json_reply(editable if "=edit" in request.path else records, **ONE_PART)
    )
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
