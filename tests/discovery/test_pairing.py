"""Which page is which source's. These tests need neither a server nor a browser."""

from pathlib import PurePath

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from auditor.discovery.page import read_page
from auditor.discovery.pairing.known_source import SourceIndex, know_source
from auditor.discovery.pairing.leftovers import unlisted_posts
from auditor.discovery.pairing.pairer import SitePairer
from tests.support.blog import text_of, title_of
from tests.support.posts import page, paragraphs, render

SITE = "https://blog.test"
MILL, WEIR, POND = (text_of(name, 10) for name in ("mill", "weir", "pond"))
SOURCES = {"mill": MILL, "weir": WEIR, "pond": POND}
TEMPLATE = paragraphs(10, seed=1)


def is_home(url):
    return url == f"{SITE}/"


def paired(sources, pages):
    """`sources` maps paths to a text, or to a title and a text. `pages` maps paths to HTML."""
    known = {}
    for name, text in sources.items():
        title, text = text if isinstance(text, tuple) else (title_of(name), text)
        known[name] = know_source(text, PurePath(f"{name}.md"), title)
    read = [read_page(SITE + path, html) for path, html in pages.items()]
    return known, SitePairer(SourceIndex(list(known.values())), is_home).pair(read)


def pair(sources, pages):
    """Each source's paths. Those of an ambiguous source's candidates start with a question mark."""
    known, pairs = paired(sources, pages)
    pairings = {name: pairs.by_source[source] for name, source in known.items() if source in pairs.by_source}
    return {
        name: [page.url.removeprefix(SITE) for page in each.copies] + [page.url.replace(SITE, "?") for page in each.candidates]
        for name, each in pairings.items()
    }  # fmt: skip


def unlisted(sources, pages, in_feed=()):
    pairs = paired(sources, pages)[1]
    taken = [page for each in pairs.by_source.values() for page in each.copies]
    keys = {f"blog.test{path}".rstrip("/") for path in in_feed}
    posts = unlisted_posts(pairs.spare, taken, listed_as_posts=keys, theme=pairs.theme, is_home=is_home)
    return [page.url.removeprefix(SITE) for page in posts]


def post(text, title, **parts):
    return page(render(text), title=title, **parts)


def words(text, count):
    return " ".join(text.split()[:count])


def own_pages(*names):
    return {f"/{name}/": post(SOURCES[name], title_of(name)) for name in names}


def listing(title, *names, length=1000, heading="<h2><a href='/{0}/'>{1}</a></h2>"):
    cards = (heading.format(name, title_of(name)) + render(words(SOURCES[name], length)) for name in names)
    return page("".join(cards), title=title)


def week(number, template=TEMPLATE, length=12):
    return "\n\n".join([*template[:5], paragraphs(1, seed=1000 + number, words=length)[0], *template[5:]])


@pytest.mark.parametrize(
    ("path", "html"),
    [
        ("/mill/", post(MILL, "Mill")),
        ("/p/81/", post(MILL, "Quite another title")),
        ("/mill/", post(words(MILL, 48), "Mill")),
        ("/p/81/", post(words(MILL, 48), "Quite another title")),
        ("/p/81/", post(words(MILL, 20), "Mill", after="<div class=paywall>" + render(text_of("pay", 3)) + "</div>")),
        ("/mill/", post("", "Mill")),
        ("/p/81/", post(" ".join(MILL.split()[100:]), "Quite another title")),
        ("/p/81/", post(MILL, "Another title", after="<section id=comments>" + render(text_of("talk", 40)) + "</section>")),
        ("/mill/", post(MILL, "Mill", after=listing("More", "weir", "pond", length=30))),
        ("/p/81/", post(MILL, "Another title", after="".join(f"<h3><a href=/{n}/>{title_of(n)}</a></h3>{words(SOURCES[n], 25)}" for n in ("weir", "pond")))),
    ],
    ids=["as it is", "retitled", "cut to a fifth", "retitled and cut", "a teaser", "empty", "without its start", "with comments", "with cards", "retitled with cards"],
)  # fmt: skip
def test_a_post_is_found_whatever_befell_it(path, html):
    assert pair(SOURCES, own_pages("weir", "pond") | {path: html}) == {
        "mill": [path],
        "weir": ["/weir/"],
        "pond": ["/pond/"],
    }


def test_content_overrules_swapped_titles_and_slugs():
    pages = {"/mill/": post(WEIR, "Mill"), "/weir/": post(MILL, "Weir")}
    assert pair(SOURCES, pages) == {"mill": ["/weir/"], "weir": ["/mill/"]}


def test_a_namesake_with_other_text_is_only_a_candidate():
    assert pair(SOURCES, {"/mill/": post(text_of("other", 10), "Mill")}) == {"mill": ["?/mill/"]}


def test_a_page_that_quotes_a_post_is_not_the_post():
    quoting = post(text_of("other", 10) + "\n\n> " + words(MILL, 60), "A reply")
    assert pair(SOURCES, {"/reply/": quoting}) == {}
    assert pair(SOURCES, {"/reply/": quoting} | own_pages("mill")) == {"mill": ["/mill/"]}


@pytest.mark.parametrize("title", ["Week {}", "Weekly notes"])
@pytest.mark.parametrize("length", [4, 12, 100])
def test_posts_from_one_template_stay_apart(title, length):
    """Week 0 has no source, and week 40 never went out."""
    sources = {f"w{n}": (title.format(n), week(n, length=length)) for n in range(1, 41)}
    pages = {f"/p/{n + 500}/": post(week(n, length=length), title.format(n)) for n in range(40)}
    assert pair(sources, pages) == {f"w{n}": [f"/p/{n + 500}/"] for n in range(1, 40)}
    assert unlisted(sources, pages) == ["/p/500/"]


def test_posts_that_differ_only_in_their_numbers_stay_apart():
    def report(n):
        return f"{TEMPLATE[0]} We ground {n * 7} sacks in week {n}. {TEMPLATE[1]}"

    sources = {f"week-{n}": report(n) for n in (1, 2, 3)}
    pages = {f"/week-{n}/": post(report(n), f"Week {n}") for n in (1, 2, 4)}
    assert pair(sources, pages) == {"week-1": ["/week-1/"], "week-2": ["/week-2/"]}


@pytest.mark.parametrize("titles", [("Week 4", "Week 5"), ("March at the mill", "April at the mill")])
def test_one_source_is_not_paired_with_its_sibling_whose_source_is_unknown(titles):
    sibling = {"/a/": post(week(4), titles[0])}
    assert pair({"w": (titles[1], week(5))}, sibling).get("w", []) in ([], ["?/a/"])
    assert pair({"w": (titles[1], week(5))}, sibling | {"/b/": post(week(5), titles[1])}) == {"w": ["/b/"]}


def test_siblings_with_one_title_and_no_source_are_no_copies():
    pages = {f"/notes-{n}/": post(week(n), "Notes") for n in (2, 3, 4)}
    assert pair({"notes": week(3)}, pages) == {"notes": ["/notes-3/"]}
    assert all(path.startswith("?") for path in pair({"notes": week(9)}, pages)["notes"])


def test_a_page_cut_before_the_words_that_tell_two_sources_apart_goes_by_its_title_or_is_ambiguous():
    sources, cut = {"week-1": week(1), "week-2": week(2)}, "\n\n".join(TEMPLATE[:3])
    assert pair(sources, {"/a/": post(cut, "Week 2")}) == {"week-2": ["/a/"]}
    assert pair(sources, {"/a/": post(cut, "Notes")}) == {"week-1": ["?/a/"], "week-2": ["?/a/"]}


def test_parts_of_a_series_share_an_introduction():
    parts = {f"part-{n}": f"{text_of('intro', 3)}\n\n{text_of(str(n), 4)}" for n in (1, 2, 3)}
    pages = {f"/{name}/": post(parts[name], title_of(name)) for name in ("part-1", "part-2")}
    assert pair(parts, pages) == {"part-1": ["/part-1/"], "part-2": ["/part-2/"]}
    assert pair({"part-3": parts["part-3"]}, pages) == {}


def test_translations_share_their_code_and_their_slug():
    code = f"```\n{text_of('code', 6)}\n```"
    english, german = (f"{text_of(language, 2)}\n\n{code}\n\n{text_of(language * 2, 2)}" for language in ("en", "de"))
    pages = {"/en/docker/": post(english, "Docker"), "/de/docker/": post(german, "Docker")}
    sources = {"en/docker": ("Docker", english), "de/docker": ("Docker", german)}
    assert pair(sources, pages) == {"en/docker": ["/en/docker/"], "de/docker": ["/de/docker/"]}
    assert pair({"docker": english}, pages) == {"docker": ["/en/docker/"]}
    assert pair(sources, {"/en/docker/": pages["/en/docker/"]}) == {"en/docker": ["/en/docker/"]}


def test_a_post_that_awaits_its_translation_is_no_duplicate():
    pages = {
        f"{folder}/mill/": post(MILL, "Mill").replace("<html>", f"<html lang={code}>")
        for folder, code in (("", "en"), ("/de", "de"))
    }
    assert pair(SOURCES, pages) == {"mill": ["/mill/"]}


def test_text_without_spaces_is_paired():
    texts = {
        "a": "水車小屋の水門は冬の嵐で壊れたまま長い間放置されていた。",
        "b": "石臼の溝は最後の粉屋が梁に描いた模様に従って彫り直した。",
    }
    assert pair(texts, {"/1/": post(texts["b"], "二"), "/2/": post(texts["a"], "一")}) == {"a": ["/2/"], "b": ["/1/"]}


@pytest.mark.parametrize(
    ("path", "html"),
    [
        ("/", listing("Home", "mill")),
        ("/", listing("Home", "mill", "weir", "pond")),
        ("/tags/mill/", listing("Mill", "mill")),
        ("/tags/oak/", listing("Oak", "mill", length=30)),
        ("/2026/07/", listing("July", "mill", heading="<h1>{1}</h1>")),
        ("/page/2/", listing("Older", "mill", "weir")),
        ("/?author=1", listing("Ann", "mill")),
        ("/latest/", listing("Latest", "mill")),
        ("/latest/", listing("Latest", "mill", "weir", heading="<h1>{1}</h1>")),
        ("/print.html", listing("The book", "mill", "weir", "pond", heading="<h1>{1}</h1>")),
        ("/mill/print/", post(MILL, "Mill")),
        ("/print/mill/", post(MILL, "Mill")),
        ("/mill/?print=1", post(MILL, "Mill")),
        ("/mill/amp/", post(MILL, "Mill")),
    ],
    ids=lambda value: value[:14] if value.startswith("/") else "",
)
def test_a_page_that_repeats_a_post_is_no_copy_and_no_unlisted_post_and_not_the_post(path, html):
    pages = own_pages("mill", "weir", "pond") | {path: html}
    assert pair(SOURCES, pages) == {name: [f"/{name}/"] for name in SOURCES}
    assert unlisted(SOURCES, pages) == []
    assert "mill" not in pair(SOURCES, own_pages("weir", "pond") | {path: html})


def test_an_index_file_is_the_home_page_and_a_post_may_have_an_address_like_a_print_pages():
    sources = {"docs/index": (None, MILL), "the-fine-print": WEIR}
    pages = {"/": post(MILL, "Welcome"), "/the-fine-print/": post(WEIR, "The Fine Print")}
    assert pair(sources, pages) == {"docs/index": ["/"], "the-fine-print": ["/the-fine-print/"]}


@pytest.mark.parametrize(
    ("first", "path", "second"),
    [
        (MILL, "/mill-2/", post(MILL, "Mill")),
        (words(MILL, 50), "/mill-2/", post(MILL, "Mill")),
        (MILL, "/mill-2/", post(words(MILL, 50), "Mill")),
        (MILL, "/mill-2/", post("", "Mill")),
        (MILL, "/p/81/", post(MILL, "Another title")),
        (MILL, "/mill-2/", post(MILL, "Mill", after="<h3><a href=/mill/>Mill</a></h3>")),
        (MILL, "/mill-2/", post(MILL, "Mill", head="<link rel=canonical href=/mill-2/>")),
        (MILL, "/mill-2/", post(MILL.replace(MILL.split(".")[3], " It rained", 1), "Mill")),
    ],
    ids=["the same", "the first cut", "the second cut", "the second empty", "retitled", "linked", "its own canonical", "edited"],
)  # fmt: skip
def test_a_second_copy_is_a_duplicate_and_the_first_comes_first(first, path, second):
    assert pair(SOURCES, {path: second, "/mill/": post(first, "Mill")}) == {"mill": ["/mill/", path]}


def test_a_copy_that_names_the_first_as_canonical_is_none():
    pages = own_pages("mill") | {"/mill-2/": post(MILL, "Mill", head="<link rel=canonical href=/mill>")}
    assert (pair(SOURCES, pages), unlisted(SOURCES, pages)) == ({"mill": ["/mill/"]}, [])


def test_the_further_pages_of_a_post_are_no_copies():
    half = len(MILL) // 2
    pages = {"/mill/": post(MILL[:half], "Mill"), "/mill/2/": post(MILL[half:], "Mill")}
    assert (pair(SOURCES, pages), unlisted(SOURCES, pages)) == ({"mill": ["/mill/"]}, [])


def test_two_sources_with_one_text_go_by_their_paths_or_are_ambiguous():
    twins = {f"{version}/mill": ("Mill", MILL) for version in ("old", "new")}
    pages = {f"/{name}/": post(MILL, "Mill") for name in twins}
    assert pair(twins, pages) == {name: [f"/{name}/"] for name in twins}
    assert pair(twins, {"/p/81/": post(MILL, "Mill")}) == {name: ["?/p/81/"] for name in twins}


def test_a_post_that_another_contains_keeps_its_own_page():
    sources = {"mill": MILL, "round-up": f"{WEIR}\n\n{MILL}"}
    pages = {"/p/1/": post(MILL, "One"), "/p/2/": post(sources["round-up"], "Two")}
    assert pair(sources, pages) == {"mill": ["/p/1/"], "round-up": ["/p/2/"]}


def test_only_pages_like_posts_are_unlisted():
    pages = own_pages("mill", "weir") | {
        "/orphan/": post(text_of("orphan"), "Orphan"),
        "/about/": post(text_of("about"), "About"),
        "/shop/flour/": post(text_of("flour"), "Flour"),
        "/gallery/": post("", "Gallery"),
        "/notes/short/": post("Back soon.", "Short"),
        "/tags/oak/": post(text_of("oak"), "Oak"),
    }
    assert unlisted(SOURCES, pages, in_feed=["/notes/short/"]) == ["/orphan/", "/notes/short/"]


@settings(max_examples=25)
@given(st.lists(st.tuples(st.booleans(), st.booleans(), st.integers(20, 120)), min_size=1, max_size=8))
def test_no_mix_of_missing_sources_missing_pages_and_cuts_is_paired_wrongly(posts):
    texts = [text_of(str(n)) for n in range(len(posts))]
    sources = {f"s{n}": texts[n] for n, (has_source, _, _) in enumerate(posts) if has_source}
    pages = {
        f"/p/{n}/": post(words(texts[n], kept), "A post") for n, (_, has_page, kept) in enumerate(posts) if has_page
    }
    assert pair(sources, pages) == {f"s{n}": [f"/p/{n}/"] for n, each in enumerate(posts) if each[0] and each[1]}


def test_a_folders_page_that_shows_a_teaser_with_no_link_text_is_not_the_post():
    pages = {"/notes/": listing("Notes", "mill", length=60, heading="<h2>{1}</h2>"), "/notes/weir/": post(WEIR, "Weir")}
    assert pair(SOURCES, pages) == {"weir": ["/notes/weir/"]}
    assert pair(SOURCES, pages | {"/notes/mill/": post(MILL, "Mill")})["mill"] == ["/notes/mill/"]


def test_a_namesake_that_starts_alike_and_goes_on_otherwise_is_no_copy():
    other = f"{words(MILL, 120)}\n\n{text_of('other')}"
    assert pair(SOURCES, own_pages("mill") | {"/mill-2/": post(other, "Mill")}) == {"mill": ["/mill/"]}


@pytest.mark.parametrize("slug", ["valve-amp", "fine-print", "archive", "learning-node.js"])
def test_a_slug_that_looks_like_a_view_or_an_index_has_its_duplicate_too(slug):
    pages = {path: post(MILL, title_of(slug)) for path in (f"/{slug}/", f"/{slug}-2/")}
    assert pair({slug: MILL}, pages) == {slug: list(pages)}


@pytest.mark.parametrize("path", ["/mill-amp/", "/mill-print.html"])
def test_a_view_that_adds_to_the_posts_slug_is_not_the_post_and_no_copy(path):
    view = {path: post(MILL, "Mill")}
    assert (pair(SOURCES, view), pair(SOURCES, view | own_pages("mill"))) == ({}, {"mill": ["/mill/"]})


CONTENTS = "\n".join(f"- chapter_{number}" for number in range(40))


@pytest.mark.parametrize(
    ("teacher", "its_path", "stub", "path"),
    [
        ("docs/mill", "/mill/", "docs/plan", "/plan/"),
        ("docs/mill", "/v2/mill.html", "docs/Part One/index", "/v2/part-one/index.html"),
        ("docs/01-mill", "/docs/mill", "docs/02-tools/03-plan", "/docs/tools/plan"),
        ("_posts/2024-01-02-mill", "/2024/01/02/mill.html", "_posts/2025-06-07-plan", "/2025/06/07/plan.html"),
        ("docs/mill", "/mill/", "docs/index", "/"),
    ],
)
@pytest.mark.parametrize("text", ["Soon", CONTENTS], ids=["a word", "contents"])
def test_a_stub_is_paired_by_the_rule_that_the_other_posts_follow(teacher, its_path, stub, path, text):
    sources = {teacher: MILL, stub: (None, text)}
    pages = {its_path: post(MILL, "Mill"), path: post(WEIR, "3 Garden"), "/old/plan/": post("Soon", "Old")}
    assert (pair(sources, pages), unlisted(sources, pages)) == ({teacher: [its_path], stub: [path]}, [])
    del pages[path]
    assert pair(sources, pages) == {teacher: [its_path]}


def test_the_rule_takes_no_page_from_its_source_and_pairs_no_prose_with_other_prose():
    pages = own_pages("mill") | {"/plan/": post(WEIR, "Weir"), "/pond/": post(text_of("other", 10), "Pond")}
    assert pair(SOURCES | {"plan": "Soon"}, pages) == {"mill": ["/mill/"], "weir": ["/plan/"], "pond": ["?/pond/"]}


def test_a_twin_has_no_claim_to_the_page_at_the_others_address():
    assert pair(SOURCES | {"sample": WEIR}, own_pages("mill", "weir")) == {"mill": ["/mill/"], "weir": ["/weir/"]}


def test_two_stubs_with_one_address_get_none():
    sources = {"mill": MILL, "1-plan": "Soon", "2-plan": "Later"}
    assert pair(sources, own_pages("mill") | {"/plan/": post("Soon", "Garden")}) == {"mill": ["/mill/"]}


def test_an_untranslated_twin_goes_by_the_language_in_its_files_name():
    def in_language(code):
        return post(MILL, "Mill").replace("<html>", f"<html lang={code}>")

    sources = {"mill/index": ("Mill", f"{MILL}\n\nA newer line stands here."), "mill/index.de": ("Mill", MILL)}
    pages = {"/p/mill/": in_language("en"), "/de/p/mill/": in_language("de")}
    assert pair(sources, pages) == {"mill/index": ["/p/mill/"], "mill/index.de": ["/de/p/mill/"]}


@pytest.mark.parametrize(("name", "expected"), [("authors/ann", ["/"]), ("posts/ann", None)])
def test_a_file_is_a_part_of_another_page_only_if_its_folder_has_no_pages(name, expected):
    sources = {"posts/mill": ("Mill", MILL), name: ("Ann", POND)}
    pages = own_pages("mill") | {"/": post(f"{WEIR}\n\n{POND}", "Home")}
    assert pair(sources, pages).get(name) == expected


@pytest.mark.parametrize(("name", "expected"), [("index", ["/"]), ("posts/old/index", None), ("posts/index", None)])
def test_the_topmost_index_is_the_home_page_though_it_is_only_a_loop(name, expected):
    sources = {"posts/mill": ("Mill", MILL), name: ("", "{% for post in site.posts %}{{ post.title }}{% endfor %}")}
    pages = {
        "/posts/mill/" if "/" in name else "/blog/mill/": post(MILL, "Mill"),
        "/": listing("Home", "mill", length=10),
    }
    assert pair(sources, pages).get(name) == expected


NAMES = ("mill", "weir", "pond", "lock")
MANUAL = {name: text_of(name, 6) for name in NAMES}
OLDER = {name: text_of(name, 6).rsplit("\n\n", 1)[0] for name in NAMES}


def in_folder(folder, texts):
    return {f"{folder}/{name}": (title_of(name), text) for name, text in texts.items()}


def version(prefix, texts, edit=None):
    link = "<a href='https://code.test/edit/main/{}/{}.md'>Edit</a>"
    return {
        f"{prefix}/{name}/": post(text, title_of(name), after=link.format(edit, name) if edit else "")
        for name, text in texts.items()
    }


def built_to(folder, prefix, names=NAMES):
    return {f"{folder}/{name}": [f"{prefix}/{name}/"] for name in names}


@pytest.mark.parametrize(
    ("own", "other"), [("/docs/next", "/docs"), ("/docs", "/docs/v1"), ("", "/v1"), ("/v2", "/v1")]
)
def test_a_folder_is_paired_with_the_version_that_has_its_text(own, other):
    pages = version(own, MANUAL) | version(other, OLDER)
    assert pair(in_folder("docs", MANUAL), pages) == built_to("docs", own)
    assert unlisted(in_folder("docs", MANUAL), pages) == []


def test_a_link_to_the_source_file_outweighs_the_text():
    pages = version("/next", OLDER, edit="docs") | version("", MANUAL, edit="versioned_docs/version-1")
    assert pair(in_folder("docs", MANUAL), pages) == built_to("docs", "/next")


def test_a_lone_source_goes_by_the_link_too_and_a_copy_with_the_same_link_is_a_duplicate():
    mill = {"mill": MILL}
    pages = version("/next", mill, edit="docs") | version("", mill, edit="versioned_docs/version-1")
    assert pair(in_folder("docs", mill), pages) == {"docs/mill": ["/next/mill/"]}
    assert len(pair(in_folder("docs", mill), pages | version("/again", mill, edit="docs"))["docs/mill"]) == 2


def test_untranslated_twins_go_by_the_language_in_their_names():
    twins = {
        f"docs/{name}/index{language}": (title_of(name), MANUAL[name]) for name in NAMES for language in ("", ".ko")
    }
    found = pair(twins, version("", MANUAL) | version("/ko", MANUAL))
    assert (found["docs/mill/index"], found["docs/mill/index.ko"]) == (["/mill/"], ["/ko/mill/"])


def test_another_version_does_not_make_up_for_a_cut_page_or_a_missing_one():
    old = OLDER | {"mill": MANUAL["mill"]}
    pages = version("/v1", old) | version("/v2", MANUAL | {"mill": words(MANUAL["mill"], 40)})
    assert pair(in_folder("docs", MANUAL), pages) == built_to("docs", "/v2")
    del pages["/v2/mill/"]
    assert pair(in_folder("docs", MANUAL), pages) == built_to("docs", "/v2", NAMES[1:])


def test_each_folder_gets_its_own_version_and_a_blog_needs_none():
    news = text_of("news", 6)
    sources = in_folder("docs", MANUAL) | in_folder("old/v1", OLDER) | in_folder("old/v2", MANUAL)
    pages = version("/next", MANUAL) | version("", OLDER) | version("/v2", MANUAL) | version("/blog", {"news": news})
    assert pair(sources | in_folder("blog", {"news": news}), pages) == (
        built_to("docs", "/next") | built_to("old/v1", "") | built_to("old/v2", "/v2") | built_to("blog", "/blog", ["news"])
    )  # fmt: skip


@pytest.mark.parametrize("copy", ["/v2/mill-2/", "/drafts/mill/"])
def test_a_retrys_copy_on_a_versioned_site_is_a_duplicate(copy):
    pages = version("/v1", OLDER) | version("/v2", MANUAL) | {copy: post(MANUAL["mill"], "Mill")}
    assert sorted(pair(in_folder("docs", MANUAL), pages)["docs/mill"]) == sorted(["/v2/mill/", copy])


def test_posts_that_were_all_sent_again_on_the_next_day_are_duplicates():
    pages = version("/2026/07/01", MANUAL) | version("/2026/07/02", MANUAL)
    assert [len(paths) for paths in pair(in_folder("posts", MANUAL), pages).values()] == [2] * 4


def test_copies_of_a_few_posts_under_one_prefix_are_duplicates():
    texts = MANUAL | {name: text_of(name, 6) for name in ("oak", "elm", "ash", "yew", "fir")}
    pages = version("/posts", texts) | version("/p", MANUAL)
    assert sum(len(paths) == 2 for paths in pair(in_folder("posts", texts), pages).values()) == 4


NOTICES = {f"notice{number}": text_of(f"notice{number}", 2) for number in range(16)}


def news(names, heading="<h2>{1}</h2>"):
    return page("".join(heading.format(name, title_of(name)) + render(NOTICES[name]) for name in names), title="News")


def test_notices_are_paired_with_the_pages_that_they_share():
    *newer, oldest = NOTICES
    found = pair(in_folder("news", NOTICES), {"/news/": news(newer), "/news/page/2/": news([oldest])})
    assert found == {f"news/{name}": ["/news/"] for name in newer} | {f"news/{oldest}": ["/news/page/2/"]}


def test_a_notice_that_its_shared_page_lacks_is_not_found_in_a_list_of_the_latest():
    pages = {"/news/": news(list(NOTICES)[1:]), "/latest/": news(list(NOTICES)[:3])}
    assert set(in_folder("news", NOTICES)) - set(pair(in_folder("news", NOTICES), pages)) == {"news/notice0"}


def test_a_list_that_links_to_the_posts_own_pages_is_no_shared_page():
    assert pair(in_folder("news", NOTICES), {"/news/": news(NOTICES, "<h2><a href='/{0}/'>{1}</a></h2>")}) == {}


def test_the_version_whose_address_is_given_as_the_site_wins():
    known = [know_source(text, PurePath(f"docs/{name}.md"), title_of(name)) for name, text in MANUAL.items()]
    pages = version("/v1", MANUAL) | version("/v2", OLDER) | {"/v2/": post("", "Home")}
    pairer = SitePairer(SourceIndex(known), lambda url: url == f"{SITE}/v2/")
    pairs = pairer.pair([read_page(SITE + path, html) for path, html in pages.items()])
    assert [pairs.by_source[each].copies[0].url for each in known] == [f"{SITE}/v2/{name}/" for name in NAMES]


@pytest.mark.parametrize("folder", ["topics", "guide"])
@pytest.mark.parametrize("shown", [MILL, words(MILL, 60)], ids=["whole", "cut"])
def test_the_page_at_a_sources_own_path_is_preferred_to_a_near_twin(folder, shown):
    pages = {f"/{folder}/{name}.html": post(SOURCES[name], title_of(name)) for name in SOURCES}
    pages[f"/{folder}/mill.html"] = post(shown, title_of("mill"))
    pages["/install/mill.html"] = post(f"{MILL.replace(' the ', ' one ', 1)}\n\n{text_of('lock')}", title_of("mill"))
    sources = {f"{folder}/{name}": (title_of(name), text) for name, text in SOURCES.items()}
    assert pair(sources, pages)[f"{folder}/mill"][0] == f"/{folder}/mill.html"


@pytest.mark.parametrize(("more", "others"), [("", ["/install/mill/"]), (text_of("lock"), [])], ids=["copy", "reuse"])
def test_a_page_with_its_own_title_section_and_text_only_reuses_the_posts(more, others):
    pages = own_pages(*SOURCES) | {"/install/mill/": post(f"{MILL}\n\n{more}", "How to install")}
    assert pair(SOURCES, pages)["mill"] == ["/mill/", *others]


def test_a_page_that_names_another_source_file_is_that_files_though_it_includes_the_post():
    def edited(name, text):
        return post(f"{text}\n\n[Edit](https://forge.test/docs/{name}.md)", title_of(name))

    opening = words(text_of("tour"), 25)
    pages = own_pages("weir", "pond") | {
        "/mill/": edited("mill", MILL),
        "/tour/": edited("tour", f"{opening}\n\n{MILL}"),
    }
    assert pair(SOURCES, pages)["mill"] == ["/mill/"]
    with_tour = pair(SOURCES | {"tour": opening}, pages)
    assert (with_tour["mill"], with_tour["tour"]) == (["/mill/"], ["/tour/"])
    assert pair(SOURCES, pages | {"/mill-2/": edited("mill", MILL)})["mill"] == ["/mill/", "/mill-2/"]


@pytest.mark.parametrize("start", ["https://forge.test/edit/main", "../../_sources"])
@pytest.mark.parametrize("other", ["docs/old/mill", "docs/new/mil"])
def test_the_page_of_a_source_that_was_moved_is_an_old_copy(tmp_path, start, other):
    names = {str(tmp_path / "docs/new" / name): (title_of(name), text) for name, text in SOURCES.items()}
    pages = {
        f"/{path}/": post(MILL, title_of("mill"), after=f"<a href='{start}/{path}.md'>Source</a>")
        for path in ("docs/new/mill", other)
    }
    mill = str(tmp_path / "docs/new/mill")
    assert pair(names, pages)[mill] == ["/docs/new/mill/", f"/{other}/"]
    (tmp_path / other).parent.mkdir(parents=True)
    (tmp_path / f"{other}.md").write_text(MILL)
    assert pair(names, pages)[mill] == ["/docs/new/mill/"]


def test_a_folder_that_is_named_as_lists_are_has_versions_like_any_other():
    sources = {f"topics/{name}": (title_of(name), text) for name, text in SOURCES.items()}
    pages = {f"/{at}/topics/{name}/": post(SOURCES[name], title_of(name)) for name in SOURCES for at in ("v1", "dev")}
    pages |= {f"/v1/topics/{name}/": post(words(SOURCES[name], 150), title_of(name)) for name in ("weir", "pond")}
    assert pair(sources, pages) == {name: [f"/dev/{name}/"] for name in sources}
