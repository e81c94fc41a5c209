import unicodedata

import pytest

from tests.support.comparing import compared, found
from tests.support.posts import CUT_LINE, HEAD, POST, WHOLE, paragraphs, render

END = "\n\nThe closing paragraph stands last and is always there."
SHOWN_END = render(END)


def test_a_whole_post_has_no_findings_and_all_its_measurements():
    comparison = compared(POST, WHOLE)
    assert comparison.findings == ()
    assert (comparison.coverage, comparison.code_blocks.source, comparison.code_blocks.page) == (1, 1, 1)
    assert (comparison.last_link.text, comparison.last_link.present) == ("the parish newsletter", True)


def test_a_cut_post_is_one_finding_that_says_where_it_stops():
    comparison = compared(POST, HEAD)
    [finding] = comparison.findings
    assert (finding.kind, finding.source_line, finding.end_line) == ("truncated", CUT_LINE, 20)
    assert "return level - sill" in finding.message
    assert "A borrowed winch" in finding.message
    assert not comparison.last_link.present


@pytest.mark.parametrize(
    ("source", "shown", "line"),
    [
        ("We tried the first pump (the old one) and it held.", "We tried the first pump", 1),
        ("It worked on the first day 🎉 and never again after that.", "It worked on the first day", 1),
        ("The last line of all loses one word", "The last line of all loses one", 1),
        ("One line of a paragraph,\nand a second that is cut off here.", "One line of a paragraph, and a sec", 2),
        (
            "A first sentence stays here. Then eight more words follow it to the end.",
            "A first sentence stays here. Read more",
            1,
        ),
        ("潮汐磨坊已经很多年没有磨过面粉了，我们决定修好它。", "潮汐磨坊已经很多年没有磨过面粉了", 1),
    ],
)
def test_a_cut_inside_a_sentence_is_truncated(source, shown, line):
    assert found(source, f"<p>{shown}</p>") == [("truncated", line)]


def test_a_title_over_an_empty_body_is_truncated_at_the_first_line():
    assert found("# A post\n\n" + POST, "") == [("truncated", 3)]


@pytest.mark.parametrize(
    ("source", "shown", "kind"),
    [
        ("Keep these words but lose three of them from here.", "Keep these words but them from here.", "missing_text"),
        ("Keep these words but lose two of them from here.", "Keep these words but of them from here.", "text_changed"),
        ("We recieved the gears on Monday.", "We received the gears on Monday.", "text_changed"),
        ("The gears will fit the old shaft.", "The gears will soon fit the old shaft.", "text_changed"),
        (
            "We waited for a very long time indeed before the tide.",
            "We waited until dusk came before the tide.",
            "text_changed",
        ),
        ("Stop if x < 5 and the level y > 3 at noon.", "Stop if x 3 at noon.", "missing_text"),
        ("Stop if x <y and the level z> 3 at noon.", "Stop if x 3 at noon.", "missing_text"),
        ("It returns a List<String> of names.", "It returns a List of names.", "text_changed"),
        ("Say the sea rose, and la la la the wheel turned.", "Say the sea rose, and the wheel turned.", "missing_text"),
        ("水車を直すために私たちは毎週末に工房へ通いました。", "水車を直すために工房へ通いました。", "missing_text"),
        ("水車を直すために毎週工房へ通いました。", "水車を直すために毎日工房へ通いました。", "text_changed"),
        (
            "It starts well enough. The gate was stuck fast. Nobody could move it at all. It ends well too.",
            "It starts well enough. Subscribe today for unlimited digital access. It ends well too.",
            "missing_text",
        ),
    ],
)
def test_each_gap_inside_a_block_gets_its_severity(source, shown, kind):
    assert found(source + END, f"<p>{shown}</p>{SHOWN_END}") == [(kind, 1)]


@pytest.mark.parametrize(
    ("block", "left"),
    [
        ("Yes.", ""),
        ("## Setup", "<div>Advertisement</div>"),
        ("> A quotation of some length.", "<blockquote></blockquote>"),
        ("- only item", "<ul><li></li></ul>"),
        ("🎉🎉", ""),
        ("The wheel turns in the water.", "<div>Sign up to get the newsletter in the mail every week.</div>"),
    ],
)
def test_a_lost_block_of_any_length_is_an_error(block, left):
    first = "An opening paragraph of ordinary length stands first."
    assert found(f"{first}\n\n{block}{END}", f"<p>{first}</p>{left}{SHOWN_END}") == [("missing_text", 3)]


def test_a_corrected_heading_is_only_a_warning():
    assert found(f"## Instalation{END}", f"<h2>Installation</h2>{SHOWN_END}") == [("text_changed", 1)]


def test_a_lost_table_row_is_one_finding():
    table = "| part | wood |\n|---|---|\n| gate | oak |\n| cog | apple |\n| shaft | elm |\n"
    assert found(table + END, render(table.replace("| cog | apple |\n", "") + END)) == [("missing_text", 4)]


def test_among_similar_items_the_lost_one_is_named():
    items = [f"- Check the level at gate {name} and write it down" for name in ("one", "two", "three", "four")]
    assert found("\n".join(items), render("\n".join(items[:1] + items[2:]))) == [("missing_text", 2)]


def test_a_moved_paragraph_is_a_warning():
    a, b, c, d = paragraphs(4, seed=1)
    assert [kind for kind, _ in found("\n\n".join([a, b, c, d]), render("\n\n".join([a, c, b, d])))] == ["text_changed"]


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ('He said "it\'s fine" -- twice... really', "He said “it’s fine”\u200a—\u200atwice… really"),
        ("The first office floor", "The ﬁrst ofﬁce ﬂoor"),
        ("An extraordinary tide", "An extra\u00adordi\u200bnary\u00a0tide"),
        ("Café près du moulin à がけ", unicodedata.normalize("NFD", "Café près du moulin à がけ")),
        ("A 3x4 beam, Wordpress and Mill (tm) :)", "A 3×4 beam, WordPress and Mill ™ 🙂"),
        ("Well done 🎉 everyone", 'Well done <img class="emoji" alt="🎉" src="/e.png"> everyone'),
        ("ＡＢＣ１２３と水車", "ABC123と水車"),
        ("ज्वार की चक्की फिर से चल रही है", "ज्वार की चक्की फिर से चल रही है"),
        ("Sum up\n\nText follows", "Sum upText follows"),
    ],
)
def test_what_platforms_retype_is_no_finding(source, shown):
    assert found(source + END, f"<p>{shown}</p>{SHOWN_END}") == []


@pytest.mark.parametrize(
    ("title", "shown", "is_there"),
    [
        ('Q&amp;A: it\'s "done"', "Q&amp;A: it’s “done” | My blog", True),
        ("Sorting a List<String>", "Sorting a List", False),
        ("Go", "Good things", False),
        ("潮汐磨坊", "修复潮汐磨坊的一年", True),
    ],
)
def test_the_title_may_stand_anywhere(title, shown, is_there):
    html = f"<title>{shown}</title><p>Hello there</p>"
    assert found("Hello there", html=html, title=title) == ([] if is_there else [("title_mismatch", 1)])


def test_a_plain_text_source_keeps_its_lines():
    source = "First *line* here,\nsecond line.\n\n\nA paragraph that is lost.\n\nLast one stays."
    assert found(source, "<p>First *line* here, second line.<p>Last one stays.", suffix=".txt") == [("missing_text", 5)]


def test_an_html_source_keeps_its_lines():
    source = "<h2>One</h2>\n<!-- a\ncomment -->\n<p>A paragraph that is lost.</p>\n<p>Last one stays.</p>"
    assert found(source, "<h2>One</h2><p>Last one stays.</p>", suffix=".html") == [("missing_text", 4)]


@pytest.mark.parametrize(
    "tag", ["<script>", "<style>", "<textarea>", "<title>", "<iframe src=x>", "<embed src=x>", "<video>"]
)
def test_a_tag_left_open_does_not_excuse_the_rest_of_the_source(tag):
    assert found(f"Start with {tag} and go on a while.{END}", "<p>Start with it and go on a while.</p>")[-1] == (
        "truncated",
        3,
    )


def test_an_id_outlasts_edits_elsewhere_and_tells_twins_apart():
    def ids(source, shown):
        return [finding.id for finding in compared(source, render(shown)).findings]

    a, b, c = paragraphs(3, seed=2)
    assert ids(f"{a}\n\n{b}\n\n{c}", f"{a}\n\n{c}") == ids(
        f"New.\n\n{a} More.\n\n{b}\n\n{c}", f"New.\n\n{a} More.\n\n{c}"
    )
    assert ids(f"{a}\n\n{b}", a) == ids(f"{a}\n\n{b}\n\n{c}", a)
    assert len(set(ids(f"{b}\n\n{a}\n\n{b}\n\n{c}", f"{a}\n\n{c}"))) == 2


def test_an_email_address_may_share_a_word_with_its_neighbour():
    line = "Write to the miller or {} (private list, only for members of the guild)."
    source = line.format("private@example.org")
    assert found(source, f"<p>{source}</p>") == []
    assert found(source, f"<p>{line.format('')}</p>") == [("missing_text", 1)]
    assert found(f"{source} Again, private@example.org is ours.", f"<p>{source} Again, is ours.</p>") != []
