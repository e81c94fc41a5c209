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
