"""What the HTML report says and marks, read without a browser."""

import re
from dataclasses import replace

import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st

from auditor.auditing.side_by_side import landmark_of
from auditor.auditing.standing import with_standing
from auditor.checks.engine.registry import KINDS
from auditor.errors import InputError
from auditor.model.document import Location
from auditor.model.evidence import Screenshot
from auditor.model.publication import Access, Publication
from auditor.model.results import SearchedSite, Skipped, State, Verdict, View
from auditor.model.snapshot import CHALLENGED
from auditor.reports import html, markdown
from auditor.reports.html import posts
from auditor.reports.html.texts import ROWS_OF_ONE_FINDING
from auditor.reports.html.typesetting import direction, sentence
from auditor.reports.merging import read_report
from tests.support.comparing import compared
from tests.support.posts import HEAD, POST, WHOLE, paragraphs, render
from tests.support.results import copies, report_of, result_of

RESTRICTED = {"access": Access.RESTRICTED}
PAYWALL = "<div class=paywall>Subscribe to read on</div>"


def drawn(*results, **fields):
    return BeautifulSoup(html.render(report_of(*results, **fields)), "lxml")


def texts(page, selector):
    return [" ".join(element.text.split()) for element in page.select(selector)]


def marks(page):
    """What is marked in the source, and what on the page."""
    return texts(page, ".source mark"), texts(page, ".cell:not(.source) mark")


def test_a_wall_that_works_is_no_loss():
    page = drawn(result_of(POST, HEAD + PAYWALL, **RESTRICTED))
    assert texts(page, ".gist") == ["Strangers stop at line 14, as intended"]
    assert not page.select(".post .bad, .finding, mark")
    assert page.select(".post .bar .intended")


def test_a_leak_is_shown():
    page = drawn(result_of(POST, WHOLE, **RESTRICTED))
    assert page.select(".post .bar.bad")
    assert (marks(page)[0], marks(page)[1][-1][:12]) == ([], "By September")


@pytest.mark.parametrize(
    ("marker_before", "expected"),
    [("```python", ([], ["def head(level, sill):"])), ("## Dressing", (["A borrowed winch did i"], []))],
)
def test_a_wall_in_the_wrong_place_marks_the_text_on_its_wrong_side(marker_before, expected):
    source = POST.replace(marker_before, f"<!-- paywall -->\n\n{marker_before}")
    page = drawn(result_of(source, HEAD + PAYWALL, **RESTRICTED))
    assert tuple([text[:22] for text in side[:1]] for side in marks(page)) == expected
    assert (len(page.select(".finding")), len(page.select(".remedy"))) == (1, 1)


@pytest.mark.parametrize(
    ("shown", "accept", "in_header", "in_row"),
    [
        (WHOLE.replace("href=", "title="), ["missing_link"], "1 accepted", "1 accepted finding"),
        (WHOLE + "<meta name=robots content=noindex>", [], "1 with warnings", "1 warning"),
    ],
)
def test_a_post_that_only_just_passes_says_so(shown, accept, in_header, in_row):
    page = drawn(result_of(POST, shown, accept=accept))
    assert (in_header in page.header.text, texts(page, ".meaning")) == (True, [f"The post passes, but has {in_row}."])
    assert not page.select(".post .bad")


def test_a_doubled_post_has_its_extra_copy_marked():
    page = drawn(result_of(POST, WHOLE + WHOLE))
    in_source, on_page = marks(page)
    assert (in_source, sum(text.startswith("A borrowed winch") for text in on_page)) == ([], 1)
    assert (len(page.select(".post .bar.surplus.bad")), page.select(".post .bar i")) == (1, [])


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ("borrowed", "hired", (["borrowed"], ["hired"])),
        ("return 0", "return None", (["0"], ["None"])),
        ("        return 0\n", "", (["return 0"], [])),
        (" that three of us could not lift it", "", (["that three of us could not lift it"], [])),
        ("href=", "title=", (["the parish newsletter"], [])),
    ],
)
def test_changed_words_are_marked_within_their_line(before, after, expected):
    assert marks(drawn(result_of(POST, WHOLE.replace(before, after)))) == expected


@pytest.mark.parametrize(
    ("sent", "shown", "expected"),
    [
        ("It costs ~~forty~~ thirty pounds.", "It costs forty thirty pounds.", (["forty"], [])),
        ("It shrinks by 3% in a year.", "It shrinks by 3 in a year.", (["3%"], ["3"])),
        (
            "The legs came first. <!-- check the price with the yard -->",
            "The legs came first. check the price with the yard",
            ([], ["check the price with the yard"]),
        ),
    ],
)
def test_findings_about_meaning_and_leaks_are_marked_too(sent, shown, expected):
    assert marks(drawn(result_of(f"{sent}\n\n{POST}", f"<p>{shown}</p>{WHOLE}"))) == expected


def test_a_second_copy_is_shown_even_behind_a_wall_that_works():
    result = result_of(POST, HEAD + PAYWALL, **RESTRICTED)
    views = with_standing(result.views, Publication(id="mill", url=result.url, copies=(result.url + "-2",)), {})
    page = drawn(replace(result, views=views, verdict=Verdict.INCOMPLETE, ok=False))
    assert (texts(page, ".gist"), len(page.select(".bar.surplus.bad"))) == (["Published twice"], 1)
    assert texts(page, ".meaning")[0].startswith("The site has a second copy")


@settings(max_examples=60)
@given(st.integers(0, len(WHOLE)), st.integers(0, 300), st.sampled_from(["", " new words ", "</p><p>", WHOLE]))
def test_whatever_a_page_loses_each_finding_links_to_a_row_and_has_a_place(start, length, inserted):
    shown = WHOLE[:start] + inserted + WHOLE[start + length :]
    page = drawn(result_of(POST, shown))
    links = [finding.select_one(".what a") for finding in page.select(".finding.bad, .finding.warn")]
    assert all(link and page.select_one(link["href"]) for link in links)
    comparison = compared(POST, shown)
    losses = [each.loss for each in comparison.found]
    assert all(landmark_of(comparison.post.alignment, loss, losses) for loss in losses if comparison.coverage)


def test_an_image_that_is_present_is_shown_as_present():
    source = (
        "Here are the two pictures of the mill.\n\n![Wheel](/wheel.png) ![Stones](/stones.png)\n\nThat is all of them."
    )
    page = drawn(result_of(source, render(source.replace("![Stones](/stones.png)", ""))))
    assert texts(page, ".cell:not(.source) .image.good") == ["Image Wheel, on the page"]
    assert texts(page, ".image.bad") == ["Image Stones"]


@pytest.mark.parametrize(
    ("lost", "folds"), [(ROWS_OF_ONE_FINDING + 1, []), (ROWS_OF_ONE_FINDING + 2, ["2 passages with the same fault"])]
)
def test_unchanged_text_and_the_rest_of_a_long_loss_are_folded(lost, folds):
    blocks = paragraphs(20 + lost, seed=3)
    page = drawn(result_of("\n\n".join(blocks), render("\n\n".join(blocks[:20]))))
    assert texts(page, ".fold") == ["19 passages unchanged", *folds]
    assert blocks[20] in page.select_one(page.select_one(".what a")["href"]).find_parent(class_="line").text


def test_every_kind_is_drawn_with_words_and_its_remedy():
    result = result_of(POST, HEAD)
    view = result.views["anonymous"]
    findings = [replace(view.findings[0], id=name, kind=kind, severity=kind.severity) for name, kind in KINDS.items()]
    page = drawn(replace(result, views={"anonymous": replace(view, findings=tuple(findings))}))
    assert sorted(texts(page, ".finding .remedy")) == sorted(
        f"What to do: {kind.remedy.replace('`', '')}" for kind in KINDS.values()
    )
    assert len(set(texts(page, ".what b"))) == len(KINDS)


def test_a_place_that_is_no_line_is_named_in_the_authors_terms():
    result = replace(result_of(POST, HEAD), source="mill.docx")
    view = result.views["anonymous"]
    finding = replace(view.findings[0], location=Location(heading="<Sluice>", paragraph=3))
    page = drawn(replace(result, views={"anonymous": replace(view, findings=(finding,))}))
    assert texts(page, ".what a") == ["mill.docx, under “<Sluice>”, paragraph 3"]


def test_discoverys_results_are_drawn():
    absent = {"anonymous": View(state=State.ABSENT, notes=("Looked in the sitemap.",))}
    result = replace(result_of(POST, HEAD), verdict=Verdict.NOT_PUBLISHED, views=absent)
    unlisted = ("https://example.org/stray", "javascript:alert(1)")
    page = drawn(result, unlisted=unlisted, skipped=(Skipped("later", "draft"),))
    assert texts(page, ".verdict, .gist") == ["not published", "Not there: on none of the sites"]
    assert texts(page, ".aside summary, .aside a") == ["2 live pages with no source", unlisted[0], "1 post skipped"]


def test_there_are_no_raw_backticks_or_control_characters():
    nasty = "<b>Red</b> \x1b[31m \u202eturned\x85"
    cut = result_of(f"{POST}\n```\n{nasty}\n```", HEAD, title=nasty)
    written = html.render(report_of(cut, result_of(POST, CHALLENGED, id="unseen"), warnings=("Run `auditor login`.",)))
    body = BeautifulSoup(written, "lxml").body
    assert not re.search("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e]", written)
    assert "`" not in body.header.text + body.main.text
    assert texts(body, ".who b")[0] == "<b>Red</b> ␛[31m turned"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Python היא שפת תכנות", "rtl"),
        ("It is שלום in Hebrew", "ltr"),
        ("شرح Docker Compose", "rtl"),
        ("Linux نظام", "rtl"),
        ("… 42 …", "ltr"),
    ],
)
def test_direction_is_that_of_the_first_word_or_of_most(text, expected):
    assert direction(text) == expected


def test_a_quotation_keeps_its_own_quotes_and_backticks():
    written = sentence("Lost: “He said “no” and typed `ls` <now>”. Use `via: api`.")
    assert written == 'Lost: “<bdi dir="ltr">He said “no” and typed `ls` &lt;now&gt;</bdi>”. Use <code>via: api</code>.'


def test_pictures_past_the_budget_are_left_out_with_a_word():
    picture = Screenshot(b"x" * (posts.FILE_BYTES // 5), is_aimed=False)
    written = html.render(report_of(*copies(result_of(POST, HEAD, screenshot=picture), 4)))
    assert (written.count("data:image/jpeg"), written.count("A picture is left out")) == (3, 1)
    assert len(written) < posts.FILE_BYTES


@pytest.mark.parametrize("every", [10, 2])
def test_texts_and_findings_past_the_budget_are_left_out_with_a_word(monkeypatch, every):
    monkeypatch.setattr(posts, "TEXT_BYTES", 8_000)
    monkeypatch.setattr(posts, "FINDINGS", 5)
    blocks = paragraphs(20 * every + 1, seed=4)
    page = drawn(result_of("\n\n".join(blocks), render("\n\n".join(b for n, b in enumerate(blocks) if n % every != 1))))
    assert (len(page.select(".finding")), "15 more" in page.select_one(".left-out").text) == (5, True)
    assert len(str(page.select_one(".texts"))) < 12_000
    assert texts(page, ".fold")[-1].endswith("more, left out to keep this file small")
    assert all(page.select_one(link["href"]) for link in page.select(".what a"))


def test_the_second_copy_of_a_doubled_post_is_marked():
    rows = drawn(result_of(POST, WHOLE + WHOLE)).select(".cell")
    assert [bool(row.select("mark")) for row in rows if "tide mill" in row.text] == [False, True]


def on_site(result, site, position):
    return replace(result, site=site, position=position)


def test_missing_unseen_broken_and_not_expected_differ_in_the_table_of_sites():
    one, two, down = "https://one.example", "https://two.example", "https://down.example"
    absent = {"views": {"anonymous": View(state=State.ABSENT)}, "verdict": Verdict.NOT_PUBLISHED, "url": one}
    results = [
        result_of(POST, HEAD, site=one, title="The mill"),
        replace(result_of(POST, HEAD, title="The mill"), **absent | {"url": two}),
        result_of(POST, WHOLE, id="own", site=one),
        replace(result_of(POST, HEAD, id="nowhere"), **absent),
    ]
    results = list(map(on_site, results, (one, two, one, None), range(4)))
    sites = SearchedSite(one, True, True), SearchedSite(two, True, True), SearchedSite(down, False, False)
    page = drawn(*results, sites=sites)
    assert [texts(row, "th, td") for row in page.select(".matrix tr")] == [
        ["Post", "one.example", "two.example", "down.example"],
        ["The mill", "incomplete", "missing", "not seen"],
        ["nowhere", "missing", "missing", "not seen"],
        ["own", "complete", "not expected", "not seen"],
    ]
    assert page.h1.text == "3 of 4 pages need attention"
    assert page.select_one(".matrix, .post")["class"] == ["matrix"]
    assert "| own | complete | not expected | not seen |" in markdown.render(report_of(*results, sites=sites))


@pytest.mark.parametrize(("second", "rows"), [("mill", [["mill", "incomplete", "complete"]]), ("another", [])])
def test_listed_addresses_make_a_table_of_sites_if_a_post_has_several(second, rows):
    page = drawn(result_of(POST, HEAD), result_of(POST, WHOLE, id=second, site="https://two.example", position=1))
    assert [texts(row, "th, td") for row in page.select(".matrix tr")[1:]] == rows


def test_the_notice_of_members_only_content_comes_first():
    assert "members-only" in drawn(result_of(POST, WHOLE, **RESTRICTED)).header.p.text
    assert "members-only" not in drawn(result_of(POST, HEAD)).body.text


def test_copies_and_the_share_not_checked_show_in_a_posts_row():
    result = result_of(POST, WHOLE)
    views = {
        "anonymous": replace(result.views["anonymous"], not_checked_share=0.25),
        "feed": View(state=State.SUMMARY, coverage=0.1),
        "api": View(state=State.WHOLE, coverage=1),
    }
    page = drawn(replace(result, views=views))
    assert texts(page, ".gauge, .past") == ["25% not checked", "Stranger 100%", "Feed summary", "API 100%"]
    assert (len(page.select(".post .bar .intended")), page.select(".post .bad")) == (1, [])


def test_a_report_holds_its_run_and_another_page_is_refused(tmp_path):
    result, path = result_of(POST, HEAD), tmp_path / "report.html"
    path.write_text(written := html.render(report_of(result)))
    assert read_report(path).results[0].views == result.views
    for other in (WHOLE, written.replace('id="run">', 'id="run">AAAA')):
        path.write_text(other)
        with pytest.raises(InputError, match="report"):
            read_report(path)
