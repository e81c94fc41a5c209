"""Each platform's file, on pages written after that platform's markup."""

import re
import shutil

import pytest

from auditor.model.results import CodeBlocks
from auditor.platform_files import load_platforms
from tests.support.command import ROOT, cookie, kinds, write_profile
from tests.support.posts import HEAD, TAIL, WHOLE
from tests.support.site import redirect

# The post stands at {}, and a neighbour holds the text that a cut would lose.
SHELLS = {
    "medium": '<meta property="al:android:package" content="com.medium.reader"><article><section>{}<div data-testid="post-preview">NEIGHBOUR</div></section></article>',
    "devto": '<meta property="forem:name" content="x"><div id=article-body>{}</div>NEIGHBOUR',
    "stackexchange": "<body class=question-page><div id=question data-questionid=1><div class=js-post-body>{}<aside class=js-post-notice>NEIGHBOUR</aside></div></div>",
    "hashnode": "<div id=post-content-parent><div id=post-content-wrapper>{}</div></div>NEIGHBOUR",
    "substack": "<div class=available-content><div class='body markup'>{}</div></div>NEIGHBOUR<div role=dialog><div class='paywall modal-paywall'><h2 class=paywall-title>Pay</h2></div></div>",
    "ghost": '<meta name=generator content="Ghost 6.0"><section class=gh-content>{}</section>NEIGHBOUR',
    "wordpress": '<meta name=generator content="WordPress 6.1"><div class=entry-content>{}<div id=jp-relatedposts>NEIGHBOUR</div></div>',
    "discourse": '<meta name=generator content="Discourse 3"><article id=post_1><div class=cooked>{}</div></article><article id=post_2><div class=cooked>NEIGHBOUR</div></article>',
    "reddit": "<shreddit-post><div slot=text-body><div class=md>{}</div></div></shreddit-post>NEIGHBOUR",
    "github": "<div data-testid=issue-body-viewer><div class=markdown-body>{}</div></div><div class=markdown-body>NEIGHBOUR</div>",
    "linkedin": "<div data-test-id=article-content-blocks>{}</div>NEIGHBOUR",
}
ANSWERS = (
    "<body class=question-page><div id=question data-questionid=1><div class=js-post-body>Why?</div></div><div id=answers>"
    f"<div id=answer-2 data-answerid=2><div class=js-post-body>{WHOLE}</div></div>"
    f"<div id=answer-3 data-answerid=3><div class=js-post-body>{HEAD}</div></div>"
    f"<div id=answer-4 class=deleted-answer data-answerid=4><div class=js-post-body>{WHOLE}</div></div>"
)
COMMENT = "A first thought about *mills*, with ```fences``` left alone.\n\nAnd a second thought after it."
CODE = "  wheel = Wheel(oak)\n\n  wheel.turn(until=dusk)"
COMMENT_HEAD = "A first thought about <i>mills</i>, with ```fences``` left alone."
COMMENT_WHOLE = COMMENT_HEAD + "<p>And a second thought after it."


def thread(top, *comments):
    rows = (
        f"<tr class=comtr id={n}><td><span class=comhead>ann {head}</span><div class=commtext>{text}</div>"
        for n, head, text in comments
    )
    return f"<table id=hnmain><tr><td><table class=fatitem><tr><td>{top}</table><table>{''.join(rows)}</table></table>"


def shell(name, body, extra=""):
    return SHELLS[name].format(body).replace("NEIGHBOUR", TAIL) + extra


STORY = thread(
    "<span class=titleline><a>Mills</a></span>",
    (2, "", COMMENT_WHOLE),
    (3, "", COMMENT_HEAD),
    (4, "[dead]", COMMENT_WHOLE),
)
COLLAPSED = "<style>.noshow { display: none }</style>" + STORY.replace("class=comtr", 'class="comtr noshow"').replace(
    "<div class=commtext>", '<div class="comment noshow"><div class=commtext>'
)
HN = {"body": COMMENT, "title": "Comments have none"}
METERED = shell("medium", HEAD).replace("<article>", "<article class=meteredContent>")
WITH_A_HOLE = re.sub("<pre>.*?</pre>", "", WHOLE, count=1, flags=re.DOTALL)
REPLY = SHELLS["discourse"].format("The opening post.").replace("NEIGHBOUR", WHOLE)
GITHUB = {"platform": "github", "title": "Comments have none"}
AUTHOR = {"profile": "me", "views": "signed_in"}
# name: (path, page, the publication's keys, verdict)
CASES = {
    "a reply with no slug": ("/t/12/2", REPLY, {}, "complete"),
    "a reply in a forum under a folder": ("/forum/t/mills/12/2", REPLY, {}, "complete"),
    "a reply by its short link": ("/p/99", redirect("/t/12/2"), {}, "complete"),
    "a review comment": (
        "/o/r/pull/1#discussion_r5",
        f"<div id=discussion_r5><div class=markdown-body>{WHOLE}</div></div>",
        GITHUB,
        "complete",
    ),
    "a folded gist comment": (
        "/o/abc#gistcomment-5",
        "<div class=markdown-body>Another comment</div>",
        GITHUB,
        "unobserved",
    ),
    "a delayed comment": (
        "/item?id=9#5",
        thread("<span class=titleline><a>Mills</a></span>", (5, "", "[delayed]")),
        HN,
        "unobserved",
    ),
    "an answer": ("/questions/1/why/2#2", ANSWERS, {"title": "Answers have none"}, "complete"),
    "a cut answer beside a whole one": ("/a/3", ANSWERS, {}, "incomplete"),
    "a deleted answer, to its author": ("/a/4", ANSWERS, {}, "gone"),
    "an answer that is not there": ("/a/5", ANSWERS, {}, "gone"),
    "an answer that may be on page two": ("/a/6", ANSWERS + "<div class=s-pagination>2</div>", {}, "unobserved"),
    "a cut question with pages of answers": (
        "/questions/7/why",
        lambda request: ANSWERS.replace("Why?", TAIL if "page=2" in request.path else HEAD) + "<a href=?page=2>2</a>",
        {},
        "incomplete",
    ),
    "a collapsed comment": ("/item?id=11#2", COLLAPSED, HN, "complete"),
    "a cut and collapsed comment": ("/item?id=11#3", COLLAPSED, HN, "incomplete"),
    "a comment": ("/item?id=1#2", STORY, HN, "complete"),
    "a cut comment beside a whole one": ("/item?id=1#3", STORY, HN, "incomplete"),
    "code with a blank line": (
        "/item?id=12#2",
        thread("", (2, "", f"{COMMENT_WHOLE}<p><pre><code>{CODE}</code></pre>")),
        {"body": f"{COMMENT}\n\n{CODE}"},
        "complete",
    ),
    "a dead comment": ("/item?id=1#4", STORY, HN, "gone"),
    "a comment's own page": (
        "/item?id=7",
        thread(f"<span class=onstory></span><div class=toptext></div><div class=commtext>{COMMENT_WHOLE}</div>"),
        HN,
        "complete",
    ),
    "no such item": ("/item?id=8", "No such item.", HN | {"platform": "hackernews"}, "gone"),
    "a reply": ("/t/mills/9/2", SHELLS["discourse"].format("Why?").replace("NEIGHBOUR", WHOLE), {}, "complete"),
    "a gated story, to a stranger": ("/m1", METERED, {}, "gated"),
    "a gated story with a hole in it": ("/m5", METERED.replace(HEAD, WITH_A_HOLE), {}, "incomplete"),
    "a listing of other gated stories": (
        "/m0",
        "<article class=meteredContent>Other</article>",
        {"platform": "medium"},
        "incomplete",
    ),
    "a gated story, cut for its author": ("/m2", METERED, AUTHOR, "incomplete"),
    "a preview, to its author": (
        "/m3",
        METERED + '<script type=application/json>{"isLockedPreviewOnly":true}</script>',
        AUTHOR,
        "unobserved",
    ),
    "a signed-out author": (
        "/m4",
        shell("medium", WHOLE, "<a data-testid=headerSignInButton>In</a>"),
        AUTHOR,
        "unobserved",
    ),
    "a paid preview": (
        "/s1",
        shell("substack", HEAD, "<div class=paywall><h2 class=paywall-title>Pay</h2></div>"),
        {},
        "gated",
    ),
    "a post that links to a sign-in": (
        "/s2",
        shell("substack", WHOLE + "<a href=/sign-in>there</a>"),
        AUTHOR,
        "complete",
    ),
    "a draft": (
        "/d1?preview=x",
        shell("devto", WHOLE, "<div id=article-show-container data-published=false></div>"),
        {},
        "incomplete",
    ),
    "an empty body": ("/g1", shell("ghost", "").replace(TAIL, WHOLE), {}, "incomplete"),
    "new markup": ("/g2", f"<div class=new>{WHOLE}</div>", {"platform": "ghost"}, "complete"),
    "new markup, cut": ("/g3", f"<div class=new>{HEAD}</div>", {"platform": "ghost"}, "incomplete"),
    "a selector that finds other text": (
        "/g4",
        f"<div class=gh-content>{'Something else entirely. ' * 9}</div><div>{WHOLE}</div>",
        {"platform": "ghost"},
        "complete",
    ),
    "the user's selector": ("/u1", f"<div class=a>{HEAD}</div>{TAIL}", {"selector": ".a"}, "incomplete"),
    "the user's platform": (
        "/u2",
        f"<body class=mill><div class=text>{HEAD}</div>{TAIL}<p class=toll>Pay</p>",
        {},
        "gated",
    ),
    "the user's override": ("/u3", f"<div class=mine>{HEAD}</div>{TAIL}", {"platform": "hashnode"}, "incomplete"),
}


def prepare(folder):
    write_profile(folder, "me", cookie("session", "x"))
    (folder / "platforms").mkdir()
    (folder / "platforms" / "mill.yaml").write_text("recognise: body.mill\nbody: .text\nmarkers:\n  wall: .toll\n")
    (folder / "platforms" / "hashnode.yaml").write_text("body: [.mine, '#post-content-wrapper']\n")


@pytest.fixture(scope="module")
def results(module_site, audit_all):
    posts = {name: {"url": module_site.serve(path, html), **keys} for name, (path, html, keys, _) in CASES.items()}
    for name in SHELLS:
        keys = {"platform": name} if name == "linkedin" else {}
        for state, body in (("whole", WHOLE), ("cut", HEAD)):
            posts[f"{name} {state}"] = {"url": module_site.serve(f"/{name}-{state}", shell(name, body)), **keys}
    return audit_all(posts, prepare)


def test_every_platform_has_a_case():
    assert set(load_platforms().by_name) == {
        *SHELLS,
        "hackernews",
        "generic",
        "mastodon",
        "bluesky",
    }  # The last two are in test_threads.py.


def test_the_shipped_files_pass_the_checks_that_a_users_own_must(tmp_path):
    shutil.copytree(ROOT / "auditor" / "platforms", tmp_path / "platforms", ignore=shutil.ignore_patterns("*.py"))
    assert load_platforms(tmp_path) == load_platforms()


@pytest.mark.parametrize("name", SHELLS)
def test_a_platform_is_recognised_and_its_body_alone_is_compared(results, name):
    whole, cut = results[f"{name} whole"], results[f"{name} cut"]
    assert (whole.platform, whole.verdict, cut.verdict) == (name, "complete", "incomplete")
    assert "generic" not in " ".join(whole.views["anonymous"].notes)


@pytest.mark.parametrize("name", CASES)
def test_a_platforms_markers(results, name):
    assert results[name].verdict == CASES[name][3]


def test_code_on_hacker_news_goes_on_over_a_blank_line(results):
    assert results["code with a blank line"].views["anonymous"].code_blocks == CodeBlocks(1, 1)


def test_a_draft_is_unpublished(results):
    assert kinds(results["a draft"].views["anonymous"]) == ["unpublished"]


@pytest.mark.parametrize("name", ["new markup", "a selector that finds other text"])
def test_the_fall_back_to_generic_is_said(results, name):
    assert "generic" in results[name].views["anonymous"].notes[0]
