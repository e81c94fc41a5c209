"""Text that the page has and should not: leaks, and passages that the source has not."""

import pytest

from tests.support.comparing import found
from tests.support.framing import CLOSING, LINE, OPENING, faults, kinds, render

TEXT = "Boarding starts twenty minutes before the ferry leaves."
SHOWN = render(TEXT)
NOTE = "ask the harbour master whether we may say this"
HEADER = "---\ntitle: A post\ndate: 2026-03-04\ntags: [sea, boats]\nreviewer: night-desk\nslug: a-post\n---\n"
OLD = "The night crossing was dropped after the company had failed its inspection twice."


@pytest.mark.parametrize(
    ("comment", "shown"),
    [
        (f"<!-- {NOTE} -->", f"<p>&lt;!-- {NOTE} --&gt;</p>"),
        (f"<!-- {NOTE} -->", f"<p>&lt;!– {NOTE} –&gt;</p>"),
        (f"<!-- {NOTE} -->", f"<p>{NOTE}</p>"),
        ("<!-- Map of the old harbour -->", "<p>Map of the old harbour</p>"),
        (f"%% {NOTE} %%", f"<p>%% {NOTE} %%</p>"),
        (f"{{% comment %}}\n{NOTE}\n{{% endcomment %}}", f"<p>{NOTE}</p>"),
        ("<!-- TODO -->", "<p>&lt;!-- TODO --&gt;</p>"),
        (f"<!--\nOld draft\n\n**{OLD}**\n-->", f"<p><b>{OLD}</b></p>"),
        ("<!-- 这段话先不要发出去，等老板确认 -->", "<p>这段话先不要发出去，等老板确认</p>"),
    ],
)
def test_a_comment_that_is_shown_is_one_error_at_its_line(comment, shown):
    findings = faults(f"{TEXT}\n\n{comment}", SHOWN + shown)
    assert [(each.kind, each.source_line) for each in findings] == [("leaked_text", LINE + 2)]


@pytest.mark.parametrize("comment", [f"{{/* {NOTE} */}}", f"{{% comment %}}{NOTE}{{% endcomment %}}"])
def test_a_templates_comment_is_a_leak_only_where_it_is_shown(comment):
    assert "leaked_text" in kinds(f"{TEXT}\n\n{comment}", f"{SHOWN}<p>{comment}</p>")
    assert kinds(f"{TEXT}\n\n{comment}", SHOWN) == []
    assert kinds(f"Write `{comment}` to hide it.") == []


def test_a_comment_inside_a_sentence_is_one_error():
    source = f"Boarding starts <!-- {NOTE} --> before the ferry leaves."
    (finding,) = faults(source, f"<p>{source.replace('<', '&lt;')}</p>")
    assert (finding.kind, finding.page_text) == ("leaked_text", NOTE)


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        (f"{TEXT}\n\n<!-- {NOTE} -->", f"{SHOWN}<!-- {NOTE} -->"),
        (f"{TEXT}\n\n<!-- {TEXT} -->", SHOWN),
        (f"{TEXT}\n\n<!-- more -->", f"{SHOWN}<p class=more>Read more</p>"),
        (f"Write `<!-- {NOTE} -->` to hide it.\n\n<!-- {NOTE} -->", None),
    ],
)
def test_a_comment_that_is_not_shown_is_no_leak(source, shown):
    assert kinds(source, shown) == []


@pytest.mark.parametrize(
    "shown",
    [
        "<p>— title: A post date: 2026-03-04 tags: [sea, boats] reviewer: night-desk —</p>",
        "<hr><h2>title: “A post”<br>date: 2026-03-04</h2>",
        "<p>tags: [sea, boats]</p><p>reviewer: night-desk</p>",
        "<p>title: A post</p>",
        "<p>Title: A post Slug: a-post</p>",
    ],
)
def test_front_matter_that_is_shown_is_one_error(shown):
    assert found(HEADER + OPENING + TEXT, shown + render(OPENING + TEXT)) == [("leaked_text", 1)]


@pytest.mark.parametrize(
    "shown",
    [
        "<p>date: 2026-03-04 tags: sea, boats</p>",
        "<p>Date: 2026-03-04 · Tags: sea, boats · Reviewer: night-desk</p>",
        "<p>Title: A post</p><p>Date: 2026-03-04</p>",
        "<table><tr><th>title<th>reviewer<tr><td>A post<td>night-desk</table>",
    ],
)
def test_a_themes_labels_are_no_leak(shown):
    assert found(HEADER + OPENING + TEXT, shown + render(OPENING + TEXT)) == []


def test_a_post_may_quote_its_own_front_matter():
    assert kinds("Mine has the lines title: A post and reviewer: night-desk in it.", header=HEADER) == []


@pytest.mark.parametrize(
    "shown",
    [
        f"{SHOWN}<p>{OLD}</p>",
        f"{SHOWN}<h2>The night crossing</h2>",
        f"{SHOWN}<ul><li>Dogs must stay on the car deck<li>Bicycles cost extra in summer</ul>",
        f"{SHOWN}<blockquote><p>{OLD}</p></blockquote>",
        f"<p>{TEXT} {OLD}</p>",
        f"<p>{OLD} {TEXT}</p>",
        f"{SHOWN}<p>Die Nachtfahrt wurde gestrichen, weil die Reederei zweimal durch die Prüfung fiel.</p>",
        f"{SHOWN}<p>夜间的航班已经取消了，因为公司两次没有通过检查。</p>",
        f"{SHOWN}<p>window.dataLayer=window.dataLayer||[];function gtag(){{dataLayer.push(arguments)}};gtag('js',now);</p>",
        f"{SHOWN}<p>Sold out</p>",
        f"{SHOWN}<p class=notice>{OLD}</p>",
        f"{SHOWN}<figure><figcaption>{OLD}</figcaption></figure>",
        f"{SHOWN}<pre>{OLD}</pre>",
        f"{SHOWN}<p>More: <a href=/night>{OLD}</a></p>",
    ],
)
def test_a_passage_that_only_the_page_has_is_one_error(shown):
    assert kinds(TEXT, shown) == ["extra_text"]


def test_a_deleted_first_or_last_paragraph_is_found():
    source = OPENING + TEXT + CLOSING
    assert found(source, render(f"{OLD}\n\n{source}")) == [("extra_text", 1)]
    assert found(source, render(f"{source}\n\n{OLD}")) == [("extra_text", 5)]
    assert found(source, render(f"{source}\n\n## About the author\n\n{OLD}")) == []


def test_a_deleted_last_section_is_found_and_a_themes_is_not():
    source = f"{OPENING}## Boarding\n\n{TEXT}"
    assert found(source, render(f"{source}\n\n## By night\n\n{OLD}")) == [("extra_text", 5)]
    assert found(source, render(f"{source}\n\n## About the author\n\n{OLD}")) == []
    assert found(source, f"{render(source)}<h2 class=widget>By night</h2><p>{OLD}</p>") == []


def test_the_finding_quotes_the_page_apart_from_the_source():
    (finding,) = faults(TEXT, f"{SHOWN}<p>{OLD}</p>")
    assert finding.message.endswith("after “twenty minutes before the ferry leaves”")
    assert (finding.source_line, finding.page_text) == (LINE, OLD)


@pytest.mark.parametrize(
    ("source", "added"),
    [
        (TEXT, f"<aside><p>{OLD}</p></aside>"),
        (TEXT, f"<p data-holds-form>{OLD}</p>"),
        (TEXT, "<p>Thanks for reading! Subscribe for free to receive new posts every week.</p>"),
        (TEXT, "<p>The post Winter ferries appeared first on The Harbour Diary and elsewhere.</p>"),
        (f"{TEXT}\n\n![{OLD}](night.png)", f"<p><img src=night.png></p><p>{OLD}</p>"),
        (f"{TEXT}\n\n{{% include notice.html %}}", f"<p>{OLD}</p>"),
    ],
)
def test_a_themes_own_matter_is_not_extra(source, added):
    assert kinds(source, SHOWN + added) == []


def test_the_description_in_the_front_matter_is_not_extra():
    assert kinds(TEXT, f"{SHOWN}<p>{OLD}</p>", header=f"---\ndescription: {OLD}\n---\n") == []


def test_a_replaced_paragraph_is_reported_once():
    assert kinds(TEXT, f"<p>{OLD}</p>") == ["missing_text"]


@pytest.mark.parametrize(
    ("mark", "note", "expected"),
    [
        ("<sup>[1]</sup>", "<p>[1] the timetable: https://example.org/times</p>", []),
        (" [2]", "<ol start=2><li>https://example.org/times</ol>", []),
        ("<sup>[1]</sup>", "<p>[1] the timetable: https://example.org/other</p>", ["missing_link"]),
        ("<sup>[2]</sup>", "<p>[1] https://example.org/times</p>", ["missing_link"]),
        ("", "<p>[1] https://example.org/times</p>", ["missing_link"]),
    ],
)
def test_a_link_may_become_an_endnote(mark, note, expected):
    source = "We went by [the timetable](https://example.org/times) all week."
    assert kinds(source, f"<p>We went by the timetable{mark} all week.</p>{note}") == expected
