"""Links that lead nowhere, and what a page tells search engines."""

import pytest

from auditor.model.publication import Access
from tests.support.comparing import found
from tests.support.posts import page, render

BEFORE, AFTER = "Мельница стояла без дела с самой бури.", "Теперь колесо крутится с каждым приливом."
TEXT = f"{BEFORE}\n\n{AFTER}"
PUBLIC = {"final_url": "https://mill.example/posts/wheel/"}


def link_kinds(written, extra="", **snapshot):
    source = f"{BEFORE}\n\nСм. {written} ниже.\n\n{AFTER}"
    body = render(source.replace("file:", "disk:")).replace("disk:", "file:") + extra
    return [
        kind for kind, _ in found(source, body, severities=("error", "warning", "info"), snapshot=PUBLIC | snapshot)
    ]


@pytest.mark.parametrize(
    "written",
    [
        "[чертёж](file:///home/ann/plan.pdf)",
        "[чертёж](http://localhost:4000/plan/)",
        "[чертёж](http://127.0.0.1:1313/plan/)",
        "[чертёж](http://10.0.0.7/plan/)",
        "[![чертёж](plan.png)](http://localhost:4000/plan.png)",
        "[итог](#итог)",
        "[итог](#Summary)",
        "[итог](https://mill.example/posts/wheel/#end)",
    ],
)
def test_a_link_that_works_for_no_reader_is_a_warning(written):
    assert link_kinds(written, "<a id=summary></a>") == ["broken_link"]


@pytest.mark.parametrize(
    ("written", "anchor"),
    [
        ("[итог](#итог)", "<a id=итог></a>"),
        ("[итог](#end)", "<a name=end></a>"),
        ("[итог](#end)", "<span id=user-content-end></span>"),
        ("[наверх](#top)", ""),
        ("[подписка](#/portal/signup)", ""),
        ("[итог](#:~:text=колесо)", ""),
        ("[итог](/posts/other/#end)", ""),
        ("<http://localhost:3000/admin>", ""),
        ("[localhost:8000](http://localhost:8000/)", ""),
        ("[сайт](https://localhost.example/)", ""),
    ],
)
def test_a_link_that_only_looks_broken_is_none(written, anchor):
    assert link_kinds(written, anchor) == []


def test_the_themes_own_links_are_not_the_posts():
    assert link_kinds("текст", '<a href="#nowhere">¶</a> <a href="http://localhost:1313/tags/">Теги</a>') == []


def test_a_preview_may_link_to_its_own_server():
    assert link_kinds("[чертёж](http://localhost:4000/plan/)", final_url="http://127.0.0.1:4000/wheel/") == []


def test_an_anchor_in_the_part_that_is_cut_off_is_no_second_finding():
    source = f"См. [итог](#end) ниже.\n\n{BEFORE}\n\n## End\n\n{AFTER}"
    assert found(source, render(source).partition("<h2>")[0]) == [("truncated", 5)]


def test_an_anchor_that_a_script_may_add_is_not_checked_where_none_ran():
    assert link_kinds("[итог](#end)", can_run_scripts=False) == ["not_checked"]


def search_kinds(head="", front="", access="public", **snapshot):
    source, html = f"---\ntags: mill\n{front}\n---\n{TEXT}", page(render(TEXT), head=head)
    findings = found(
        source, html=html, severities=("warning", "info"), access=Access(access), snapshot=PUBLIC | snapshot
    )
    return [kind for kind, _ in findings]


@pytest.mark.parametrize(
    ("name", "content", "is_hidden"),
    [
        ("robots", "noindex", True),
        ("ROBOTS", "NOINDEX,FOLLOW", True),
        ("robots", "none", True),
        ("googlebot", "max-snippet:20, noindex", True),
        ("robots", "index, follow, max-image-preview:none", False),
        ("robots", "noimageindex, nofollow", False),
        ("googlebot-news", "noindex", False),
        ("description", "How to use noindex", False),
    ],
)
def test_a_meta_tag_hides_a_post_only_if_it_forbids_indexing(name, content, is_hidden):
    assert search_kinds(f'<meta name="{name}" content="{content}">') == ["noindex"] * is_hidden


@pytest.mark.parametrize(
    ("header", "is_hidden"),
    [
        ("noindex", True),
        ("googlebot: nofollow, noindex", True),
        ("otherbot: nofollow\nnone", True),
        ("otherbot: nofollow, noindex", False),
        ("unavailable_after: 25 Jun 2099 15:00:00 PST", False),
    ],
)
def test_a_header_hides_a_post_only_from_the_robots_that_it_names(header, is_hidden):
    assert search_kinds(robots_header=header) == ["noindex"] * is_hidden


@pytest.mark.parametrize("meant", [{"front": "noindex: true"}, {"front": "robots: noindex"}, {"access": "restricted"}, {"is_signed_in": True}])  # fmt: skip
def test_a_post_may_be_hidden_on_purpose(meant):
    assert search_kinds("<meta name=robots content=noindex>", **meant) == []


@pytest.mark.parametrize(
    ("named", "is_same"),
    [
        ("https://ann.example/wheel", True),
        ("http://www.ann.example/wheel/?utm_source=mill", True),
        ("https://ann.example/wheel/index.html", True),
        ("/posts/wheel/", False),
        ("https://ann.example/", False),
        ("https://ann.example/wheel-2/", False),
    ],
)
@pytest.mark.parametrize("key", ["canonical_url", "canonicalURL"])
def test_a_cross_post_names_its_original(key, named, is_same):
    kinds = search_kinds(f'<link rel="canonical" href="{named}">', f"{key}: https://ann.example/wheel/")
    assert kinds == ([] if is_same else ["canonical_mismatch"])


def test_only_a_copy_needs_a_canonical_address():
    front = "canonical_url: https://ann.example/wheel/"
    assert search_kinds(front=front) == ["canonical_mismatch"]
    assert search_kinds(front=front, link_header='<https://ann.example/wheel/>; rel="canonical"') == []
    assert search_kinds(front=front, final_url="https://ann.example/wheel/") == []
    assert search_kinds(front=front, can_run_scripts=False) == ["not_checked"]
    assert search_kinds('<link rel=canonical href="https://elsewhere.example/">', "canonical_url:") == []


def test_a_preview_is_rightly_hidden_and_is_not_yet_at_its_canonical_address():
    source = f"---\ncanonical_url: https://ann.example/posts/wheel\n---\n{TEXT}"
    html = page(render(TEXT), head="<meta name=robots content=noindex><link rel=canonical href=/posts/wheel/>")
    assert found(source, html=html, snapshot=PUBLIC, is_preview=True) == []
    assert found(source, html=html, snapshot=PUBLIC) == [("noindex", 1), ("canonical_mismatch", 1)]
    assert found(source.replace("/posts/", "/2026/"), html=html, snapshot=PUBLIC, is_preview=True) == [
        ("canonical_mismatch", 1)
    ]


GO = "/go?url=https%3A%2F%2Fshop.example%2Fvice"
CANONICAL = {"head": "<link rel=canonical href=https://live.example/posts/wheel/>"}


@pytest.mark.parametrize(
    ("written", "shown", "parts", "is_kept"),
    [
        ("/files/setup.exe", "https://evil.example/files/setup.exe", {}, False),
        ("/files/setup.exe", "//mill.example.evil.example/files/setup.exe", {}, False),
        ("../weir/", "https://evil.example/posts/weir/", {}, False),
        ("weir.md", "https://evil.example/posts/weir/", {}, False),
        ('{{< ref "weir" >}}', "https://evil.example/weir/", {}, False),
        ("{% post_url 2020-01-01-weir %}", "https://evil.example/weir/", {}, False),
        ("{{ site.baseurl }}/weir/", "https://evil.example/weir/", {}, False),
        ("{tag}weir", "https://evil.example/weir/", {}, False),
        ('{{< ref "weir" >}}', "https://mill.example/any/", {}, True),
        ("{{ site.repository }}/issues", "https://forge.example/mill/issues", {}, True),
        ("{{ page.shop }}", "https://shop.example/", {}, True),
        ("/files/setup.exe", "https://cdn.mill.example/files/setup.exe", {}, True),
        ("/weir/", "https://live.example/weir/", CANONICAL, True),
        ("../gate.py", "https://forge.example/mill/gate.py", {"after": "<a href=https://forge.example/mill>Code</a>"}, True),
        ("@ann", "https://platform.example/@ann", {}, True),
        ("@/weir.md", "https://evil.example/weir/", {}, False),
        ("shop.example/vice", "http://shop.example/vice", {}, True),
        ("https://shop.example/vice", f"https://evil.example{GO}", {}, False),
        ("https://shop.example/vice", f"https://l.facebook.com.evil.example{GO}", {}, False),
        ("https://shop.example/vice", "https://evil.example/https://shop.example/vice", {}, False),
        ("https://shop.example/vice", f"https://mill.example{GO}", {}, True),
        ("https://shop.example/vice", f"https://l.facebook.com{GO}", {}, True),
    ],
)  # fmt: skip
def test_a_link_goes_to_another_host_only_where_the_site_vouches_for_it(written, shown, parts, is_kept):
    html = page(f"<p>{BEFORE}<p>См. <a href='{shown}'>чертёж</a> ниже.<p>{AFTER}", **parts)
    findings = found(f"{BEFORE}\n\nСм. [чертёж]({written}) ниже.\n\n{AFTER}", html=html, snapshot=PUBLIC)
    assert findings == ([] if is_kept else [("link_changed", 3)])


@pytest.mark.parametrize(("host", "kinds"), [("evil", [("link_changed", 3)]), ("mill", [])])
def test_a_bare_address_may_not_pass_through_a_stranger_either(host, kinds):
    body = f"<p>{BEFORE}<p>См. <a href='https://{host}.example{GO}'>https://shop.example/vice</a> ниже.<p>{AFTER}"
    assert found(f"{BEFORE}\n\nСм. https://shop.example/vice ниже.\n\n{AFTER}", body, snapshot=PUBLIC) == kinds


@pytest.mark.parametrize("mark", ["1", "[1]", "a"])
@pytest.mark.parametrize("folder", ["", "/posts/wheel/"])
@pytest.mark.parametrize(("prefixes", "kinds"), [(1, []), (2, ["broken_link"])])
def test_a_footnotes_mark_must_lead_to_its_note(mark, folder, prefixes, kinds):
    note = (
        f"<section class=footnotes><ol><li id={'user-content-' * prefixes}fn-1>Так говорит сам мельник.</ol></section>"
    )
    body = f"<p>{BEFORE}<sup><a href='{folder}#user-content-fn-1'>{mark}</a></sup><p>{AFTER}</p>{note}"
    findings = found(f"{BEFORE}[^1]\n\n{AFTER}\n\n[^1]: Так говорит сам мельник.", body, snapshot=PUBLIC)
    assert [kind for kind, _ in findings if kind != "extra_text"] == kinds


@pytest.mark.parametrize(
    "front",
    [
        "authors: [Ann Miller, Bo Wright]",
        "authors:\n  - Ann Miller\n  - Bo Wright",
        'author: ["Ann Miller"]',
        "author:\n  name: Ann Miller\n  url: https://ann.example",
        "authors:\n- name: Bo Wright\n  twitter: bo\n- name: Ann Miller",
    ],
)
@pytest.mark.parametrize(("said", "kinds"), [("Ann Miller", []), ("admin", [("author_mismatch", 1)])])
def test_the_authors_may_be_a_list(front, said, kinds):
    html = page(render(TEXT), head=f"<meta name=author content='{said}'>")
    assert found(f"---\n{front}\n---\n{TEXT}", html=html) == kinds
    assert found(f"---\nauthors: [ann, Bo Wright]\n---\n{TEXT}", html=html) == []


@pytest.mark.parametrize("front", ["pubDate: 'Mar 04 2026'", "date: 4th March 2026", "published: 2026-03-04"])
@pytest.mark.parametrize(("said", "kinds"), [("2026-03-04", []), ("2026-04-03", [("date_mismatch", 1)])])
def test_the_date_may_be_in_words(front, said, kinds):
    html = page(render(TEXT), head=f"<meta property=article:published_time content={said}>")
    assert found(f"---\n{front}\n---\n{TEXT}", html=html) == kinds


def test_a_comma_may_follow_the_month():
    html = page(render(TEXT), head="<meta property=article:published_time content=2026-04-03>")
    assert found(f"---\ndate: 2026-03-04\nupdated: April, 3 2026\n---\n{TEXT}", html=html) == []
