"""Hosted platforms, as servers on loopback that answer as each documents. WordPress and Ghost also run for real."""

from urllib.parse import parse_qsl, quote, urlsplit

import pytest

import auditor
from auditor.fetch import pacing
from auditor.model.snapshot import Reason
from auditor.platform_files import Platform
from auditor.platforms import hashnode, stackexchange, wordpress
from tests.support.blog import NO_BROWSER, index_page, rss, sitemap, sitemap_index, states_of, text_of, title_of
from tests.support.command import audit_json
from tests.support.posts import page, render
from tests.support.site import Reply, Site, in_turn, json_reply, redirect

NAMES = ["mill", "weir", "pond"]


def query(request):
    return dict(parse_qsl(urlsplit(request.path).query))


def html(name):
    return render(text_of(name))


def part(number):
    """Two posts a reply."""
    return NAMES[2 * int(number) - 2 : 2 * int(number)]


@pytest.fixture(autouse=True)
def sources(blog):
    for name in (*NAMES, "lost"):
        blog.write(name)


def assert_found(blog, path, paths, *, lost="not_found"):
    discovery = blog.discover(path)
    assert states_of(discovery) == dict.fromkeys(NAMES, "found") | {"lost": lost}
    assert {url for post in discovery.posts for url in post.urls} == {blog.base + each for each in paths}
    return discovery


def test_wordpress_gives_each_posts_text_so_no_page_is_fetched(blog):
    def posts(request):
        assert (query(request)["per_page"], query(request)["author"]) == ("100", "7")
        listed = [
            {"link": f"{blog.base}/{n}/", "title": {"rendered": n}, "content": {"rendered": html(n)}}
            for n in part(query(request)["page"])
        ]
        return json_reply(listed, **{"X-WP-TotalPages": "2"})

    blog.site.serve(
        "/author/me/", f"<link rel='https://api.w.org/' href='{blog.base}/wp-json/'><body class='author author-7'>"
    )
    blog.site.serve("/wp-json/wp/v2/posts", posts)
    assert_found(blog, "/author/me/", [f"/{name}/" for name in NAMES])
    assert blog.site.hits("/mill/") == []


def test_wordpress_with_its_api_shut_is_listed_by_its_sitemap(blog):
    blog.site.serve("/", "<meta name=generator content='WordPress 6.1'>")
    blog.site.serve("/wp-json/wp/v2/posts", json_reply({"code": "rest_forbidden"}, 401))
    blog.publish(*NAMES), blog.list_in_sitemap()
    assert_found(blog, "/", [f"/{name}/" for name in NAMES])


def test_a_challenge_on_wordpress_s_api_alone_does_not_outweigh_its_sitemap(blog):
    blog.site.serve("/", "<meta name=generator content='WordPress 6.1'>")
    blog.site.serve("/wp-json/wp/v2/posts", Reply("", 403, {"cf-mitigated": "challenge"}))
    blog.publish(*NAMES), blog.list_in_sitemap()
    assert assert_found(blog, "/", [f"/{name}/" for name in NAMES]).exit_code == 0


@pytest.mark.parametrize("has_sitemap", [True, False])
def test_ghost_with_its_api_on_a_separate_admin_host(blog, has_sitemap):
    with Site() as admin:
        head = f"<meta name=generator content='Ghost 6.0'><script data-key=abc data-api={admin.base}/ghost/api/content/></script>"
        blog.site.serve("/", index_page(blog.publish(*NAMES), head=head, after=html("home")))
        blog.site.serve("/ghost/api/content/posts/", lambda request: redirect(admin.base + request.path))
        if has_sitemap:
            blog.list_in_sitemap()
        assert assert_found(blog, "/", [f"/{name}/" for name in NAMES]).exit_code == 0
    assert admin.requests == []


def test_ghost_with_the_key_in_its_page(blog):
    def posts(request):
        assert (query(request)["key"], query(request)["limit"]) == ("abc", "100")
        number = int(query(request)["page"])
        listed = [{"url": f"{blog.base}/{n}/", "title": title_of(n), "html": html(n)} for n in part(number)]
        return json_reply({"posts": listed, "meta": {"pagination": {"next": 2 if number == 1 else None}}})

    blog.site.serve("/", page(html("home"), head=f"<meta name=generator content='Ghost 6.0'><script data-key=abc data-api={blog.base}/ghost/api/content/></script>"))  # fmt: skip
    blog.site.serve("/ghost/api/content/posts/", posts)
    assert_found(blog, "/", [f"/{name}/" for name in NAMES])


def test_devto_lists_one_author_and_the_rest_of_the_site_is_left_alone(blog):
    def articles(request):
        assert query(request)["username"] == "me"
        return json_reply(
            [
                {"url": blog.show(n, f"/me/{n}-4f2k"), "canonical_url": "https://blog.invalid/"}
                for n in part(query(request)["page"])
            ]
        )

    blog.site.serve("/Me", "<meta property=forem:name content=DEV><a href=/someone-else>More</a>")
    blog.site.serve("/api/articles", articles)
    assert_found(blog, "/Me", [f"/me/{name}-4f2k" for name in NAMES])
    assert blog.site.hits("/someone-else") + blog.site.hits("/sitemap.xml") == []


def test_a_post_that_devtos_cached_list_lacks_is_found_on_the_authors_page(blog):
    urls = [blog.show(name, f"/me/{name}-4f2k") for name in NAMES]
    links = [f"{urls[2]}#comments", "/me/comments", "/me/comment/1a", "/me/series/3", "/you/a-post"]
    blog.site.serve("/me", index_page(links, head="<meta property=forem:name content=DEV>"))
    blog.site.serve("/api/articles", in_turn(json_reply([{"url": url} for url in urls[:2]]), json_reply([])))
    assert assert_found(blog, "/me", [f"/me/{name}-4f2k" for name in NAMES]).sites[0].listed == 3


def test_mediums_feed_is_never_whole_and_needs_no_page(blog):
    blog.site.serve("/@me", Reply("", 403, {"cf-mitigated": "challenge"}))
    links = {f"{blog.base}/@me/{name}-1a2b3c4d5e6f?source=rss-1": name for name in NAMES}
    blog.site.serve(
        "/feed/@me", rss(links, item=lambda url: f"<content:encoded><![CDATA[{html(links[url])}]]></content:encoded>")
    )
    discovery = assert_found(blog, "/@me", [f"/@me/{name}-1a2b3c4d5e6f" for name in NAMES], lost="unobserved")
    assert (discovery.exit_code, "latest ten" in discovery.sites[0].problem) == (3, True)


def test_substack_advances_by_what_it_was_given_and_a_paid_post_is_found_by_its_preview(blog):
    blog.site.serve("/", "<link rel=preconnect href=https://substackcdn.com>")
    blog.site.serve(
        "/api/v1/archive", lambda request: json_reply([{"slug": n} for n in NAMES[int(query(request)["offset"]) :][:2]])
    )
    for name in NAMES:
        blog.site.serve(
            f"/api/v1/posts/{name}",
            json_reply({"title": title_of(name), "body_html": html(name)[: 120 if name == "pond" else None]}),
        )
    assert_found(blog, "/", [f"/p/{name}" for name in NAMES])


@pytest.mark.parametrize(("refusals", "is_whole"), [(3, True), (999, False)])
def test_substacks_limit_is_waited_out_once(blog, monkeypatch, refusals, is_whole):
    monkeypatch.setitem(pacing.PAUSES, Reason.RATE_LIMITED, [p / 100 for p in pacing.PAUSES[Reason.RATE_LIMITED]])
    blog.site.serve("/", "<link rel=preconnect href=https://substackcdn.com>")
    blog.site.serve("/api/v1/archive", in_turn(json_reply([{"slug": name} for name in NAMES]), json_reply([])))
    for name in NAMES:
        post = json_reply({"title": None, "body_html": html(name)})
        blog.site.serve(f"/api/v1/posts/{name}", in_turn(*[Reply("", 429)] * refusals, post))
    assert blog.discover(jobs=1).sites[0].whole is is_whole
    assert [len(blog.site.hits(f"/api/v1/posts/{name}")) for name in NAMES] == ([4, 4, 4] if is_whole else [4, 1, 1])


HASHNODE_PICTURE = "<head><meta property=og:image content=https://cdn.hashnode.com/a.png>"


def test_hashnode_through_its_feed(blog):
    urls = [blog.show(name, f"/{name}") for name in NAMES]
    blog.site.serve("/", HASHNODE_PICTURE)
    blog.site.serve("/rss.xml", rss(urls[:2], '<atom:link rel="next" href="/rss.xml?after=c"/>'))
    blog.site.serve("/rss.xml?after=c", rss(urls[2:]))
    assert_found(blog, "/", [f"/{name}" for name in NAMES])


def test_a_blog_that_has_left_hashnode_and_kept_its_pictures_is_not_listed_by_its_short_feed(blog):
    urls = [blog.show(name, f"/{name}") for name in NAMES]
    blog.site.pages |= {"/": HASHNODE_PICTURE, "/rss.xml": rss(urls[:1])}
    blog.list_in_sitemap()
    assert_found(blog, "/", [f"/{name}" for name in NAMES])


def test_discourse_topics_and_replies(blog):
    actions = [
        {"slug": "mill", "topic_id": 5, "post_number": 1, "post_id": None, "title": "Mill"},
        {"slug": "mill", "topic_id": 5, "post_number": 3, "post_id": 52, "title": "Mill"},
        {"slug": "ask", "topic_id": 6, "post_number": 2, "post_id": 61, "title": "Ask"},
        {"slug": "ask", "topic_id": 6, "post_number": 4, "post_id": 99, "title": "Ask"},
    ]
    blog.site.serve(
        "/forum/user_actions.json",
        lambda request: json_reply({"user_actions": actions[int(query(request)["offset"]) :][:2]}),
    )
    for post, name in zip(("by_number/5/1", 52, 61), NAMES, strict=True):
        blog.site.serve(f"/forum/posts/{post}.json", json_reply({"cooked": html(name)}))
    assert_found(blog, "/forum/u/me/activity", ["/forum/t/mill/5", "/forum/t/mill/5/3", "/forum/t/ask/6/2"])


def test_a_hidden_discourse_profile_is_not_an_empty_one(blog):
    blog.site.serve("/u/me", "<meta name=generator content='Discourse 3.4'>")
    assert set(blog.states("/u/me").values()) == {"unobserved"}


def test_stack_exchange_questions_and_answers_and_its_request_to_pause(blog):
    def answers(request):
        number = int(query(request)["page"])
        return json_reply({"items": [{"answer_id": number, "body": html(NAMES[number])}], "has_more": number == 1})

    question = {"question_id": 9, "title": "Mill", "body": html("mill")}
    blog.site.serve("/2.3/users/7/questions", json_reply({"items": [question], "has_more": False, "backoff": 1}))
    blog.site.serve("/2.3/users/7/answers", answers)
    assert_found(blog, "/users/7/me", ["/q/9", "/a/1", "/a/2"])
    assert blog.site.hits("/2.3/users/7/answers")[0].time - blog.site.hits("/2.3/users/7/questions")[0].time >= 1
    blog.site.serve("/2.3/users/7/answers", json_reply({"error_id": 502}, 400))
    assert blog.states("/users/7/me") == {"mill": "found"} | dict.fromkeys(("weir", "pond", "lost"), "unobserved")


def test_stack_exchange_is_listed_past_the_25_pages_that_need_no_key(blog, monkeypatch):
    monkeypatch.setattr(stackexchange, "_PER_REPLY", 2)
    bodies = [*["<p>Yes.</p>"] * 49, *map(html, NAMES)]  # The newest first, three to a second.
    answers = [{"answer_id": n, "body": body, "creation_date": 999 - n // 3} for n, body in enumerate(bodies)]

    def listed(request):
        asked = query(request)
        if (number := int(asked["page"])) > 25:
            return json_reply({"error_id": 403, "error_name": "access_denied"}, 400)
        assert (asked["sort"], asked["order"]) == ("creation", "desc")
        rest = [each for each in answers if each["creation_date"] <= int(asked.get("todate", 999))][2 * number - 2 :]
        return json_reply({"items": rest[:2], "has_more": len(rest) > 2})

    blog.site.pages |= {"/2.3/users/7/questions": json_reply({"items": []}), "/2.3/users/7/answers": listed}
    assert assert_found(blog, "/users/7/me", ["/a/49", "/a/50", "/a/51"]).sites[0].listed == 52


def test_hacker_news_leaves_out_what_is_dead_or_deleted(blog):
    items = [*({"text": html(name)} for name in NAMES), {"text": html("lost"), "dead": True}, {"deleted": True}, None]
    blog.site.serve("/v0/user/me.json", json_reply({"id": "me", "submitted": list(range(len(items)))}))
    for number, item in enumerate(items):
        blog.site.serve(f"/v0/item/{number}.json", json_reply(item and {"id": number} | item))
    assert_found(blog, "/user?id=me", [f"/item?id={number}" for number in range(3)])


MEDIUM = "<generator>Medium</generator>"


def with_text(links):
    return lambda url: f"<content:encoded><![CDATA[{html(links[url])}]]></content:encoded>"


def test_a_medium_story_on_a_publications_own_domain_is_the_authors(blog):
    with Site() as publication:
        links = {f"{blog.base}/@me/mill-1a": "mill", f"{publication.base}/weir-2b": "weir"}
        blog.site.serve("/feed/@me", rss(links, item=with_text(links)))
        assert {url for post in blog.discover("/@me").posts for url in post.urls} == set(links)
    assert publication.requests == []


def test_a_story_that_is_cut_on_a_publications_domain_fails_beside_its_whole_original(blog):
    blog.publish(*NAMES, "lost"), blog.list_in_sitemap()
    cut = render(text_of("mill", count=2))
    with Site() as medium, Site() as publication:
        story = publication.serve("/mill-1a", page(cut, title="Mill"))
        medium.serve("/feed/@me", rss([story], item=lambda _: f"<content:encoded><![CDATA[{cut}]]></content:encoded>"))
        code, report = audit_json("audit", "posts", "--site", blog.base, "--site", f"{medium.base}/@me")
    assert (code, [each["url"] for each in report["results"] if each["verdict"] == "incomplete"]) == (1, [story])


@pytest.mark.parametrize("given", ["/", "/feed"])
@pytest.mark.parametrize("refusal", ["challenge", "status", "detour"])
def test_a_medium_blog_on_its_own_domain_is_known_by_its_feed(blog, given, refusal):
    links = {f"{blog.base}/{name}-1a2b": name for name in NAMES}
    with Site() as medium:
        replies = {
            "challenge": Reply("", 403, {"cf-mitigated": "challenge"}),
            "status": Reply("", 403),
            "detour": redirect(f"{medium.base}/m/global-identity-2"),
        }
        blog.site.pages |= dict.fromkeys(["/", *(f"/{name}-1a2b" for name in NAMES)], replies[refusal])
        blog.site.serve("/feed", rss(links, MEDIUM, with_text(links)))
        assert_found(blog, given, [f"/{name}-1a2b" for name in NAMES], lost="unobserved")


def test_a_retitled_medium_story_is_known_by_its_teaser_or_else_named(blog):
    teasers = {f"{blog.base}/@me/a-1a": text_of("mill")[:140], f"{blog.base}/@me/b-2b": "Introduction"}

    def item(url):
        teaser = f"<p class=medium-feed-snippet>{teasers[url]}…</p><p><a href={url}>Continue reading on Medium »</a>"
        return f"<title>Ten tricks</title><description><![CDATA[{teaser}]]></description>"

    blog.site.serve("/feed/@me", rss(teasers, item=item))
    discovery = blog.discover("/@me")
    assert [name for name, state in states_of(discovery).items() if state == "found"] == ["mill"]
    assert "/@me/b-2b" in discovery.sites[0].problem


@pytest.mark.parametrize("is_hosted", [True, False])
def test_only_a_platform_is_followed_to_a_blogs_own_domain(blog, monkeypatch, is_hosted):
    blog.site.serve("/", Reply("", 403, {"cf-mitigated": "challenge"}))
    blog.site.serve("/api/v1/archive", in_turn(json_reply([{"slug": "mill"}]), json_reply([])))
    blog.site.serve("/api/v1/posts/mill", json_reply({"body_html": html("mill")}))
    with Site() as old:
        old.serve("/", redirect(f"{blog.base}/"))
        owns = lambda platform, url: is_hosted and platform.name == "substack" and url.startswith(old.base)  # noqa: E731
        monkeypatch.setattr(Platform, "owns", owns)
        discovery = auditor.discover("posts", old.base, browser=NO_BROWSER)
    if is_hosted:
        assert ([url for post in discovery.posts for url in post.urls], discovery.exit_code) == (
            [f"{blog.base}/p/mill"],
            0,
        )
    else:
        assert ("name that address" in discovery.sites[0].problem, blog.site.requests) == (True, [])


def test_wordpress_com_on_its_own_domain_is_listed_by_the_hosted_api(blog, monkeypatch):
    listed = [{"link": f"{blog.base}/{name}/", "content": {"rendered": html(name)}} for name in NAMES]
    blog.site.serve("/", "<meta name=generator content=WordPress.com>")
    with Site() as api:
        monkeypatch.setattr(wordpress, "_HOSTED_API", api.base)
        route = f"/wp/v2/sites/{quote(urlsplit(blog.base).netloc)}/posts"
        api.serve(route, json_reply(listed, **{"X-WP-TotalPages": "1"}))
        assert_found(blog, "/", [f"/{name}/" for name in NAMES])


@pytest.mark.parametrize("given", ["/", "/sitemap.xml"])
def test_hashnodes_sitemap_has_the_posts_that_its_feed_lacks(blog, monkeypatch, given):
    monkeypatch.setattr(Platform, "owns", lambda platform, _: platform.name == "hashnode")
    monkeypatch.setattr(hashnode, "_PER_PART", 2)
    urls = [blog.show(name, f"/{name}") for name in NAMES]
    blog.site.serve("/rss.xml", rss(urls[:2]))
    blog.list_in_sitemap()
    assert_found(blog, given, [f"/{name}" for name in NAMES])
    monkeypatch.setattr(hashnode, "_FULL_SITEMAP", 3)
    assert_found(blog, given, [f"/{name}" for name in NAMES], lost="unobserved")


def test_a_feed_whose_empty_parts_link_on_for_ever_ends(blog):
    urls = [blog.show(name, f"/{name}") for name in NAMES]

    def feed(request):
        after = int(query(request).get("after", 0))
        return rss([] if after else urls, f'<atom:link rel="next" href="/rss.xml?after={after + 1}"/>')

    blog.site.pages |= {"/": HASHNODE_PICTURE, "/rss.xml": feed}
    assert_found(blog, "/", [f"/{name}" for name in NAMES])
    assert len(blog.site.hits("/rss.xml")) == 4


def paged_wordpress(urls, has_more, _):
    listed = [{"link": url, "content": {"rendered": html(url)}} for url in urls]
    return json_reply(listed, **{"X-WP-Total": "3", "X-WP-TotalPages": "3"})


def paged_ghost(urls, has_more, number):
    listed = [{"url": url, "html": html(url)} for url in urls]
    return json_reply({"posts": listed, "meta": {"pagination": {"next": number + 1 if has_more else None, "total": 3}}})


def paged_feed(urls, has_more, number):
    return rss(urls, f'<atom:link rel="next" href="/rss.xml?page={number + 1}"/>' * has_more)


# For each lister: the site's path, its page, the list's path, and one part of the list.
PAGED = {
    "wordpress": ("/", "<meta name=generator content=WordPress>", "/wp-json/wp/v2/posts", paged_wordpress),
    "ghost": ("/", "<meta name=generator content='Ghost 6'><script data-ghost=/ data-key=a></script>", "/ghost/api/content/posts/", paged_ghost),
    "hashnode": ("/", HASHNODE_PICTURE, "/rss.xml", paged_feed),
    "devto": ("/me", "<meta property=forem:name content=DEV>", "/api/articles", lambda urls, *_: json_reply([{"url": url} for url in urls])),
    "substack": ("/", "<link href=https://substackcdn.com>", "/api/v1/archive", lambda urls, *_: json_reply([{"slug": url[-1]} for url in urls])),
    "discourse": ("/u/me", "<p>", "/user_actions.json", lambda urls, *_: json_reply({"user_actions": [{"topic_id": url[-1], "post_number": 1} for url in urls]})),
    "stackexchange": ("/users/7", "<p>", "/2.3/users/7/answers", lambda urls, more, _: json_reply({"items": [{"answer_id": url[-1], "body": "Yes."} for url in urls], "has_more": more})),
}  # fmt: skip


@pytest.mark.parametrize("fault", [None, "ignored", "empty midway"])
@pytest.mark.parametrize("lister", PAGED)
def test_a_list_is_whole_only_if_its_paging_works_though_its_parts_may_be_capped(blog, lister, fault):
    path, home, route, reply_of = PAGED[lister]

    def listed(request):
        asked = query(request)
        number = 1 if fault == "ignored" else int(asked.get("page") or int(asked.get("offset", 0)) + 1)
        is_empty = number > 3 or (fault == "empty midway" and number == 2)
        return reply_of([] if is_empty else [f"{blog.base}/{number}"], number < 3, number)

    blog.site.pages |= {path: home, route: listed, "/2.3/users/7/questions": json_reply({"items": []})}
    site = blog.discover(path).sites[0]
    assert (site.whole, fault or site.listed) == (not fault, fault or 3)
    assert len(blog.site.hits(route)) < 10


@pytest.mark.parametrize("headers", [{}, {"X-WP-Total": "3", "X-WP-TotalPages": "1"}])
def test_wordpress_with_capped_parts_and_headers_that_are_lost_or_wrong(blog, headers):
    def posts(request):
        listed = [{"link": f"{blog.base}/{n}/", "content": {"rendered": html(n)}} for n in part(query(request)["page"])]
        return json_reply(listed, **headers) if listed else json_reply({"code": "rest_post_invalid_page_number"}, 400)

    blog.site.pages |= {"/": "<meta name=generator content=WordPress>", "/wp-json/wp/v2/posts": posts}
    assert blog.states("/")["pond"] == ("unobserved" if headers else "found")


def test_a_sitemap_whose_parts_are_all_the_first_is_not_whole(blog):
    index = sitemap_index([f"{blog.base}/posts.xml?page={number}" for number in (1, 2)])
    blog.site.pages |= {"/sitemap.xml": index, "/posts.xml": sitemap([blog.show("mill")])}
    assert "repeats an earlier part" in blog.discover().sites[0].problem
