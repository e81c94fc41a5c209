"""Sitemaps, feeds and links: what is listed, when that is whole, and where no request may go."""

import gzip
from itertools import pairwise

import pytest

import auditor
from auditor.discovery import crawler, survey
from auditor.fetch import private_addresses
from auditor.listing import lister
from auditor.listing import sitemap as sitemap_module
from auditor.listing.sitemap import MAX_DEPTH
from tests.support.blog import atom, index_page, json_feed, rss, sitemap, sitemap_index, states_of, text_of
from tests.support.posts import page, render
from tests.support.site import Reply, Site, in_turn, redirect

WHOLE = {"mill": "found", "weir": "found", "lost": "not_found"}
NOT_WHOLE = WHOLE | {"lost": "unobserved"}


@pytest.fixture
def urls(blog):
    blog.write("lost")
    return blog.publish("mill", "weir")


def problem_of(discovery):
    assert (discovery.exit_code, states_of(discovery)["lost"]) == (3, "unobserved")
    return discovery.sites[0].problem


@pytest.mark.parametrize(
    "listings",
    [
        lambda urls: {"/sitemap.xml": sitemap(urls)},
        lambda urls: {"/wp-sitemap.xml": sitemap(urls)},
        lambda urls: {"/sitemap.xml.gz": Reply(gzip.compress(sitemap(urls).body.encode()))},
        lambda urls: {"/sitemap.xml": Reply("\n\n" + sitemap(urls).body)},
        lambda urls: {"/robots.txt": Reply("\ufeffSITEMAP: /a.txt\r\nsitemap: /b\r\n"), "/a.txt": Reply(urls[0] + "\r\n", headers={"Content-Type": "text/plain"}), "/b": sitemap(urls[1:])},
        lambda urls: {"/sitemap.xml": sitemap_index(["/a.xml", "/b.xml"]), "/a.xml": sitemap(urls[:1]), "/b.xml": sitemap_index(["/c.xml", "/sitemap.xml"]), "/c.xml": sitemap(urls[1:])},
        lambda urls: {"/sitemap.xml": sitemap_index(["https://live.invalid/a.xml"]), "/a.xml": sitemap(["https://live.invalid/mill/", "https://live.invalid/weir/"])},
        lambda urls: {"/sitemap.xml": sitemap(urls[:1]), "/": index_page(["/page/2/"]), "/page/2/": index_page(urls)},
        lambda urls: {"/sitemap.xml": sitemap_index(["/news", "/a.xml"]), "/news": rss(urls[:1]), "/a.xml": sitemap(urls[1:])},
        lambda urls: {"/sitemap.xml": sitemap_index(["/gone.xml"]), "/atom.xml": atom(urls, "<fh:complete/>")},
        lambda urls: {"/feed.xml": rss(urls[:1], '<atom:link rel="next" href="/older.xml"/>'), "/older.xml": rss(urls[1:])},
        lambda urls: {"/atom.xml": atom(urls[:1], '<link rel="prev-archive" href="/2025"/>'), "/2025": atom(urls[1:])},
        lambda urls: {"/atom.xml": atom(urls, "<fh:complete/>")},
        lambda urls: {"/feed.json": json_feed(urls[:1], next_url="/2.json"), "/2.json": json_feed(urls[1:])},
        lambda urls: {"/feed": lambda request: {"/feed": rss(urls[:1], "<generator>https://wordpress.org/?v=6</generator>"), "/feed?paged=2": rss(urls[1:], "<generator>https://wordpress.org/?v=6</generator>")}.get(request.path, Reply("", 404))},
        lambda urls: {"/": index_page([urls[0], "/page/2/"]), "/page/2/": index_page([urls[1] + "?utm_source=x&mc_cid=y&ref=z#top"])},
        lambda urls: {"/": index_page([*urls, "/old/", "/older/"]), "/old/": redirect("/mill/"), "/older/": "<meta http-equiv=Refresh content='0; url=/weir/'>"},
        lambda urls: {"/": index_page([url.replace("/mill", "//mill") for url in urls]), "/sitemap.xml": page("A soft 404"), "/feed": page("A soft 404")},
    ],
    ids=["sitemap", "another name", "gzip", "blank lines first", "robots.txt and plain text", "indexes in a ring", "another origin", "stale sitemap", "a feed in an index", "one broken and one whole", "paged RSS", "archived Atom", "complete Atom", "paged JSON", "WordPress feed", "links", "redirects", "soft 404"],
)  # fmt: skip
def test_each_way_of_listing_a_site_whole(blog, urls, listings):
    blog.site.pages |= listings(urls)
    discovery = blog.discover()
    assert (states_of(discovery), discovery.exit_code, discovery.unlisted) == (WHOLE, 0, ())
    assert [post.urls for post in discovery.posts] == [(), (urls[0],), (urls[1],)]


def test_the_site_may_be_given_as_its_sitemap_and_as_its_feed_at_once(blog, urls):
    sites = [
        blog.site.serve("/maps/all.xml", sitemap(urls)),
        blog.site.serve("/news.rss", atom(urls, "<fh:complete/>")),
    ]
    discovery = auditor.discover("posts", sites)
    assert (states_of(discovery), [len(post.urls) for post in discovery.posts]) == (WHOLE, [0, 1, 1])
    assert [(site.site, site.listed, site.whole) for site in discovery.sites] == [(each, 2, True) for each in sites]


@pytest.mark.parametrize(
    ("listings", "said"),
    [
        (lambda urls: {"/feed.xml": rss(urls)}, "only the latest"),
        (lambda urls: {"/feed.xml": rss(urls), "/": index_page(urls[:1])}, "only the latest"),
        (lambda urls: {"/feed.xml": rss(urls, '<atom:link rel="next" href="/gone"/>'), "/": index_page(urls)}, "is not a feed"),
        (lambda urls: {"/feed.xml": rss(urls, '<atom:link rel="next" href="/feed.xml"/>')}, "only the latest"),
        (lambda urls: {"/sitemap.xml": sitemap_index(["/a.xml", "/b.xml"]), "/b.xml": sitemap(urls), "/": index_page(urls)}, "a.xml is named in a sitemap index"),
        (lambda urls: {"/sitemap.xml": sitemap_index(["/news"]), "/news": rss(urls)}, "names only feeds"),
        (lambda urls: {"/sitemap.xml": sitemap_index(["https://maps.invalid/a.xml"]), "/": index_page(urls)}, "another site, which was not read: https://maps.invalid/a.xml"),
        (lambda urls: {"/sitemap.xml": Reply(sitemap([*urls, "/lost/"]).body[:-25])}, "not well-formed"),
        (lambda urls: {"/sitemap.xml": Reply(gzip.compress(b"<urlset>" * 99)[:-9]), "/": index_page(urls)}, "damaged gzip"),
        (lambda urls: {"/sitemap.xml": sitemap([*urls, urls[0] + "x"]), "/mill/x": Reply("", 403)}, "status 403"),
        (lambda urls: {"/sitemap.xml": sitemap([*urls, urls[0] + "x"]), "/mill/x": Reply("", 503, {"Retry-After": "600"})}, "answered 503"),
        (lambda urls: {"/sitemap.xml": sitemap([*urls, urls[0] + "x"]), "/mill/x": redirect("/in"), "/in": "<input type=password>"}, "sign-in page"),
        (lambda urls: {"/": index_page(urls, after="<button>Load more</button>")}, "button"),
        (lambda urls: {"/": index_page([*urls, "/hidden/"]), "/robots.txt": Reply("User-agent: *\nDisallow: /hid*")}, "robots.txt keeps crawlers"),
        (lambda urls: {"/": index_page([*urls, "/app/"]), "/app/": "<div></div><script src=/app.js></script>"}, "browser"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)  # fmt: skip
def test_nothing_is_called_unpublished_when_a_listing_is_not_whole(blog, urls, listings, said):
    blog.site.pages |= listings(urls)
    discovery = blog.discover()
    assert (said in problem_of(discovery), states_of(discovery), blog.site.hits("/hidden/")) == (True, NOT_WHOLE, [])


@pytest.mark.parametrize(("count", "is_whole"), [(5, True), (9, True), (10, False), (11, True)])
def test_links_that_end_where_a_feed_of_a_usual_length_ends_prove_nothing(blog, count, is_whole):
    urls = blog.publish(*(f"post-{letter}" for letter in "abcdefghijk"[:count]))
    blog.site.pages |= {"/": index_page(urls), "/feed.xml": rss(urls)}
    assert blog.discover().sites[0].whole is is_whole


@pytest.mark.parametrize("markup", ["<title>News</title><main>{}</main>", "<body><p>Menu</p></body></html>{}"])
def test_a_page_has_the_text_that_a_browser_finds_in_it(blog, urls, markup):
    blog.site.serve("/sitemap.xml", sitemap([*urls, blog.site.serve("/7/", markup.format(render(text_of("lost"))))]))
    assert blog.states()["lost"] == "found"


def test_an_address_with_nothing_at_it_is_not_an_empty_site(blog, urls):
    assert "Check the address" in problem_of(blog.discover("/typo/"))


def test_a_site_under_a_path_leaves_the_rest_of_its_host_alone(blog):
    blog.write("mill"), blog.write("weir")
    mine, other = blog.show("mill", "/me/mill/"), blog.show("weir", "/other/weir/")
    blog.site.pages |= {"/me/": index_page([]), "/sitemap.xml": sitemap([mine, other])}
    assert (blog.states("/me/"), blog.site.hits("/other/weir/")) == ({"mill": "found", "weir": "not_found"}, [])


def test_an_authors_page_leads_to_posts_elsewhere_on_the_host_and_no_further(blog, urls):
    blog.show("mill", after="<a href=/strangers/>More</a>")
    blog.site.serve("/author/me/", index_page(urls))
    assert (blog.states("/author/me/"), blog.site.hits("/strangers/")) == (WHOLE, [])


def test_no_listing_link_or_redirect_leads_to_another_site(blog, urls):
    with Site() as other:
        elsewhere = other.serve("/lost/", page(render(text_of("lost")), title="Lost"))
        blog.site.pages |= {
            "/": index_page([elsewhere, "/out/", "/refresh/"], head=f"<link rel=alternate type=application/rss+xml href={elsewhere}>"),
            "/robots.txt": Reply(f"Sitemap: {other.base}/sitemap.xml"),
            "/sitemap.xml": sitemap([*urls, elsewhere, "file:///etc/hostname"]),
            "/out/": redirect(elsewhere),
            "/refresh/": f"<meta http-equiv=refresh content='0;url={elsewhere}'>",
            "/moved/": redirect(other.base),
        }  # fmt: skip
        assert blog.states() == WHOLE
        assert "another site" in problem_of(blog.discover("/moved/"))
    assert other.requests == []


def test_a_public_site_whose_name_comes_to_mean_a_private_address_gets_no_request(blog, urls, monkeypatch):
    answers = iter([True])
    monkeypatch.setattr(private_addresses, "is_public", lambda _: next(answers, False))
    assert ("private address" in problem_of(blog.discover()), blog.site.requests) == (True, [])


def test_a_sitemaps_entities_are_not_expanded(blog, urls, folder):
    (folder / "secret").write_text("secret")
    declared = f'<!DOCTYPE urlset [<!ENTITY x SYSTEM "{(folder / "secret").as_uri()}">]>'
    entries = "".join(f"<url><loc>{url}</loc></url>" for url in (*urls, f"{blog.base}/a/&x;"))
    blog.site.serve("/sitemap.xml", f"{declared}<urlset>{entries}</urlset>")
    assert (blog.states(), blog.site.hits("/a/secret")) == (WHOLE, [])


def test_requests_are_polite(blog, urls):
    slow = [blog.site.serve(f"/slow/{n}/", Reply(page("Slow"), delay=0.05)) for n in range(6)]
    blog.site.serve("/sitemap.xml", in_turn(Reply("", 429, {"Retry-After": "1"}), sitemap([*urls, *slow])))
    blog.site.pages |= {"/": index_page(["/a/", "/b/"]), "/robots.txt": Reply("User-agent: *\nCrawl-delay: 0.3")}
    assert (blog.states(per_host=2), blog.site.most_at_once <= 2) == (WHOLE, True)
    for requests, pause in ((blog.site.hits("/sitemap.xml"), 1), (blog.site.hits("/a/") + blog.site.hits("/b/"), 0.3)):
        assert [later.time - earlier.time >= pause for earlier, later in pairwise(requests)] == [True]
    assert {request.headers["user-agent"].partition("/")[0] for request in blog.site.requests} == {
        "publication-auditor"
    }


@pytest.mark.parametrize("is_past", [False, True])
class TestLimits:
    def outcome(self, blog, is_past):
        [site] = blog.discover().sites
        assert (site.whole, "limit" in (site.problem or "")) == (not is_past, is_past)

    def test_indexes_within_indexes(self, blog, urls, is_past):
        names = ["/sitemap.xml", *(f"/{n}.xml" for n in range(MAX_DEPTH + is_past))]
        blog.site.pages |= {name: sitemap_index([inner]) for name, inner in pairwise(names)} | {
            names[-1]: sitemap(urls)
        }
        self.outcome(blog, is_past)

    def test_unpacked_size(self, blog, urls, is_past, monkeypatch):
        body = sitemap(urls).body.encode()
        monkeypatch.setattr(sitemap_module, "MAX_UNPACKED_BYTES", len(body) - is_past)
        blog.site.serve("/sitemap.xml", Reply(gzip.compress(body)))
        self.outcome(blog, is_past)

    def test_listed_pages(self, blog, urls, is_past, monkeypatch):
        monkeypatch.setattr(lister, "MAX_PAGES", len(urls) - is_past)
        blog.list_in_sitemap()
        self.outcome(blog, is_past)

    def test_parts_of_a_feed(self, blog, urls, is_past, monkeypatch):
        monkeypatch.setattr(lister, "MAX_REQUESTS", 2 - is_past)
        blog.site.pages |= {"/feed.json": json_feed(urls[:1], next_url="/2.json"), "/2.json": json_feed(urls[1:])}
        self.outcome(blog, is_past)

    @pytest.mark.parametrize("limit", ["MAX_CRAWLED", "MAX_STEPS"])
    def test_a_chain_of_links(self, blog, urls, is_past, limit, monkeypatch):
        monkeypatch.setattr(crawler, limit, 4 - is_past)
        chain = ["/", "/a/", "/b/", "/c/", "/d/"]
        blog.site.pages.clear()
        blog.site.pages |= {path: index_page([older]).replace("/about", "/") for path, older in pairwise(chain)}
        self.outcome(blog, is_past)


def test_a_site_that_scripts_draw_is_read_with_the_browser(blog, urls, monkeypatch):
    blog.site.serve("/app.js", Reply("fetch('/data' + location.pathname).then(r => r.text()).then(t => app.innerHTML = t)", headers={"Content-Type": "text/javascript"}))  # fmt: skip
    for path, html in {"/": "<a href=/p/1>One</a> <a href=/weir/>Two</a>", "/p/1": render(text_of("mill"))}.items():
        blog.site.pages |= {
            path: "<title>App</title><div id=app></div><script src=/app.js></script>",
            f"/data{path}": html,
        }
    monkeypatch.setattr(survey, "MAX_RENDERED", 2)
    assert blog.states(browser=None) == WHOLE
    assert len(blog.site.hits("/weir/")) == 1
    monkeypatch.setattr(survey, "MAX_RENDERED", 0)
    assert "need a browser" in problem_of(blog.discover())


def test_a_page_that_nothing_names_is_found_where_its_source_says_it_would_be(blog, urls):
    blog.list_in_sitemap()
    blog.write("notes/hidden"), blog.write("private")
    blog.site.serve("/notes/hidden/", page(render(text_of("notes/hidden"))))
    blog.site.serve("/lost/", page(render(text_of("a page for any address"))))
    blog.site.serve("/robots.txt", Reply("User-agent: *\nDisallow: /private/"))
    discovery = blog.discover()
    assert (states_of(discovery), discovery.unlisted) == (WHOLE | {"hidden": "found", "private": "not_found"}, ())
    assert blog.site.hits("/private/") == []


@pytest.mark.parametrize(("shown", "state"), [("notes/index", "found"), ("another page", "not_found")])
def test_an_index_file_is_sought_at_its_folder_where_other_addresses_end_in_html(blog, shown, state):
    for name in ("mill", "weir", "notes/index"):
        blog.write(name)
    blog.site.serve("/", index_page([blog.show(name, f"/{name}.html") for name in ("mill", "weir")]))
    blog.site.serve("/notes/", page(render(text_of(shown))))
    assert blog.states() == {"mill": "found", "weir": "found", "index": state}


@pytest.mark.parametrize("is_missing", [False, True])
def test_an_api_reference_is_searched_only_for_a_post_that_is_missing(blog, is_missing):
    blog.write("mill"), blog.write("weir")
    urls = [blog.show("mill"), blog.show("weir", "/api/81/" if is_missing else "/weir/")]
    blog.site.serve("/", index_page([*urls[: 2 - is_missing], "/api/"]))
    blog.site.serve("/api/", index_page(["/api/80/", "/api/81/"], after="<!-- Generated by javadoc -->"))
    assert blog.states() == {"mill": "found", "weir": "found"}
    assert bool(blog.site.hits("/api/80/")) is is_missing


def test_links_that_miss_one_post_may_miss_others(blog, urls):
    blog.write("pond")
    blog.site.serve("/", index_page([urls[0], blog.show("pond", "/p/81/")]))
    assert (blog.states(), "No link leads" in problem_of(blog.discover())) == (NOT_WHOLE | {"pond": "found"}, True)


def test_a_post_is_missing_if_the_one_rule_that_all_others_follow_leads_to_no_page(blog, urls):
    blog.site.serve("/", index_page([]))
    blog.write("pond"), blog.show("pond", "/pond.html")
    assert blog.states() == WHOLE | {"pond": "found"}


def test_a_readme_or_a_changelog_is_a_post_only_if_the_site_shows_it(blog, urls):
    blog.publish("changelog"), blog.write("README"), blog.list_in_sitemap()
    assert blog.states() == WHOLE | {"changelog": "found"}


@pytest.mark.parametrize(
    ("header", "path"),
    [
        ("draft: true\n", "/old-sluice/"),
        ("date: 2999-01-01\n", "/old-sluice/"),
        ("status: draft\n", "/drafts/old-sluice.html"),
        ("status: draft\nslug: gate\n", "/drafts/gate.html"),
    ],
)
def test_a_live_draft_that_nothing_names_is_found(blog, header, path):
    blog.site.pages |= {"/": index_page([]), "/sitemap.xml": sitemap(blog.publish("mill"))}
    blog.write("old-sluice", header=header)
    assert blog.states() == {"mill": "found", "old-sluice": "not_found"}
    blog.show("old-sluice", path)
    assert blog.states() == {"mill": "found", "old-sluice": "found"}


def test_a_slug_may_end_as_a_file_does(blog):
    blog.write("node"), blog.write("package")
    blog.site.serve("/sitemap.xml", sitemap([blog.show("package", "/reading-package.json")]))
    blog.site.serve("/", index_page([blog.show("node", "/learning-node.js")]))
    assert blog.states() == {"node": "found", "package": "found"}


def test_a_stub_is_not_paired_with_a_page_that_answers_any_address(blog):
    blog.publish("mill"), blog.write("plan", text="Soon"), blog.list_in_sitemap()
    blog.site.serve("/plan/", "<h1>Nothing here</h1>")
    assert blog.states() == {"mill": "found", "plan": "not_found"}
