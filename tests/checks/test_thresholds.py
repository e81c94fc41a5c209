"""Each number that aligning and the checks of text, code and duplicates depend on, tested on both of its sides."""

from collections import Counter

import pytest

from auditor.align import runs
from auditor.align.words import exceeds_a_sentence
from tests.support.comparing import compared, found
from tests.support.posts import render

START, END = "An opening paragraph of ordinary length stands first.", "The closing paragraph is always there too."


def words(count, stem="w", start=0):
    """Words that occur nowhere else."""
    return " ".join(stem + chr(97 + n // 26) + chr(97 + n % 26) for n in range(start, start + count))


def kinds(written, shown):
    source, page = (f"{START}\n\n{middle}\n\n{END}" for middle in (written, shown))
    return [str(kind) for kind, _ in found(source, render(page))]


def words_found(written, shown):
    return compared(f"{START}\n\n{written}\n\n{END}", render(f"{START}\n\n{shown}\n\n{END}")).words_found - 15


def fenced(*lines):
    return "\n".join(["```", "start()", *lines, "finish()", "```"])


def alike(percent):
    """Returns two words of a hundred letters that have this many in common."""
    return "a" * 100, "a" * percent + "b" * (100 - percent)


# Matching


@pytest.mark.parametrize(("size", "expected"), [(3, 0), (4, 4)])
def test_a_phrase_is_no_coincidence(size, expected):
    shared = words(size, "s")
    assert (
        words_found(f"{words(9, 'a')} {shared} {words(9, 'b')}", f"{words(9, 'x')} {shared} {words(9, 'y')}")
        == expected
    )


@pytest.mark.parametrize(("size", "line"), [(5, 3), (6, 1)])
def test_a_paragraph_of_six_words_fixes_a_place(size, line):
    """The two have swapped places. The one that is matched first stays, and the other is said to have moved."""
    short, long = words(size), words(20, "l")
    page = render(f"{short}\n\n{long} too")
    findings = compared(f"{long}\n\n{short}", page).findings
    assert [each.source_line for each in findings if "another place" in each.message] == [line]


@pytest.mark.parametrize(("size", "expected"), [(2, 23), (3, 20)])
def test_a_few_words_between_two_small_edits_are_found(size, expected):
    text = f"{words(10, 'a')} {{}} {words(3, 's')} {{}} {words(10, 'b')}"
    assert words_found(text.format(words(size, "c"), words(size, "d")), text.format("x", "y")) == expected


@pytest.mark.parametrize(("added", "expected"), [(5, 3), (6, 0)])
def test_blocks_that_differ_in_over_twice_what_they_share_are_unrelated(added, expected):
    assert words_found(f"{words(3)} lost", f"{words(3)} {words(added, 'x')}") == expected


@pytest.mark.parametrize(("added", "expected"), [(5, 1), (6, 0)])
def test_a_whole_short_block_may_carry_a_label(added, expected):
    assert words_found("Results", f"{words(added)} Results") == expected


@pytest.mark.parametrize(("kept", "expected"), [(18, "text_changed"), (17, "missing_text")])
def test_a_block_has_moved_if_nine_tenths_of_it_are_elsewhere(kept, expected):
    other = words(8, "o")
    assert kinds(f"{words(20)}\n\n{other}", f"{other}\n\n{words(kept)}")[0] == expected


@pytest.mark.parametrize(("kept", "expected"), [(20, 20), (19, 0)])
def test_a_footnote_is_found_by_half_of_its_words(kept, expected):
    comparison = compared(f"{START}[^1]\n\n[^1]: {words(40)}", render(f"{START}\n\n{words(kept)}"))
    assert comparison.words_found == 8 + expected


@pytest.mark.parametrize(("shown", "expected"), [("a b c x e", 4), ("a b x d e", 0)])
def test_a_footnote_is_looked_up_by_three_words_in_a_row(shown, expected):
    assert compared(f"{START}[^1]\n\n[^1]: a b c d e", render(f"{START}\n\n{shown}")).words_found == 8 + expected


@pytest.mark.parametrize(("decoys", "expected"), [(7, 10), (8, 0)])
def test_only_eight_places_are_tried_for_a_footnote(decoys, expected):
    page = "\n\n".join([START, *[words(3)] * decoys, f"1 {words(10)}"])
    assert compared(f"{START}[^1]\n\n[^1]: {words(10)}", render(page)).words_found == 8 + expected


@pytest.mark.parametrize(("distance", "is_moved"), [(300, True), (301, False)])
def test_a_gap_slides_three_hundred_words_to_the_edge_of_a_block(distance, is_moved):
    found_runs = [runs.Run(0, 0, 400), runs.Run(401, 400, 100)]
    slid = runs.slide_gaps(found_runs, ["la"] * 501, ["la"] * 500, Counter([400 - distance]), Counter())
    assert (slid[0].size == 400 - distance) == is_moved


@pytest.mark.parametrize(("limit", "expected"), [(49, 3), (48, 1)])
def test_past_the_limit_of_exact_matching_a_long_shift_is_not_followed(monkeypatch, limit, expected):
    monkeypatch.setattr(runs, "MAX_EXACT_PAIRS", limit)
    assert sum(run.size for run in runs.shared_runs("abcdefg", "efgdcba")) == expected
    assert sum(run.size for run in runs.shared_runs("abcdexxx", "yyyabcde")) == 5


# The body and the title


@pytest.mark.parametrize(("lead", "expected"), [(11, [("extra_text", 1)]), (12, [("truncated", 3)])])
def test_a_lone_paragraph_with_a_third_of_the_source_is_the_post_and_the_rest_a_reply(lead, expected):
    first, rest = words(lead), words(22, "r")
    html = f"<div class=one><p>{first}</p></div><div class=two><p>Ann wrote:</p><p>{rest}</p></div>"
    assert found(f"{first}\n\n{rest}", html=html) == expected


@pytest.mark.parametrize(("count", "expected"), [(3, []), (4, [("missing_text", 7)])])
def test_three_leading_blocks_may_stand_in_the_header(count, expected):
    leading = [words(3, stem) for stem in "abcd"[:count]]
    header = "".join(f"<h2 data-auditor=title>{each}</h2>" for each in leading)
    assert found("\n\n".join([*leading, END]), html=f"{header}<div data-auditor=body>{END}</div>") == expected


# Text


@pytest.mark.parametrize(
    ("text", "expected"),
    [(words(60), False), (words(61), True), ("It held. So we went home", False), ("It held. So we went home early", True),
     ("Dr. Ann came and we went home early", False)],
)  # fmt: skip
def test_what_is_more_than_a_sentence(text, expected):
    assert exceeds_a_sentence(text) == expected


@pytest.mark.parametrize(("lost", "expected"), [(2, "text_changed"), (3, "missing_text")])
def test_three_lost_words_are_an_error(lost, expected):
    assert kinds(f"{words(5)} {words(lost, 'x')} {words(5, 'y')}", f"{words(5)} {words(5, 'y')}") == [expected]


@pytest.mark.parametrize(("suffix", "expected"), [("th", []), ("ths", ["text_changed"])])
def test_two_letters_may_be_glued_to_a_formula(suffix, expected):
    page = render(f"{START}\n\nTake the <math></math>n{suffix} of them all.\n\n{END}")
    assert [kind for kind, _ in found(f"{START}\n\nTake the $n${suffix} of them all.\n\n{END}", page)] == expected


@pytest.mark.parametrize(("left", "expected"), [("sw ly", "missing_text"), ("s w ly", "text_changed")])
def test_a_cut_leaves_parts_of_two_words(left, expected):
    text = f"{words(5)} {{}} {words(5, 'y')}"
    assert kinds(text.format("swollen oak so badly"), text.format(left)) == [expected]


@pytest.mark.parametrize(("percent", "expected"), [(70, "text_changed"), (69, "missing_text")])
def test_a_block_with_seven_tenths_of_the_letters_is_an_edit(percent, expected):
    assert kinds(*alike(percent)) == [expected]


@pytest.mark.parametrize(("size", "expected"), [(2, "text_changed"), (3, "missing_text")])
def test_a_heading_of_two_words_may_be_swapped(size, expected):
    assert kinds("## Setup", f"## {words(size)}")[0] == expected


@pytest.mark.parametrize(("others", "expected"), [(7, "text_changed"), (8, "missing_text")])
def test_an_edit_is_looked_for_among_eight_blocks(others, expected):
    assert kinds("Instalation", "\n\n".join([*words(others).split(), "Installation"]))[0] == expected


def test_a_truncation_quotes_the_ten_words_before_it():
    [finding] = compared(f"{words(12)}\n\n{END}", words(12)).findings
    assert f"“{words(10, start=2)}”" in finding.message


# Code


@pytest.mark.parametrize(("percent", "expected"), [(60, "code_altered"), (59, "missing_code")])
def test_a_line_with_six_tenths_of_the_characters_is_altered(percent, expected):
    line, shown = alike(percent)
    assert kinds(fenced(line), fenced("label", shown)) == [expected]


@pytest.mark.parametrize(("percent", "expected"), [(30, "code_altered"), (29, "missing_code")])
def test_three_tenths_are_enough_for_a_line_in_its_exact_place(percent, expected):
    assert kinds(*map(fenced, alike(percent))) == [expected]


@pytest.mark.parametrize(("line", "expected"), [("done", ["code_altered", "missing_code"]), ("end", ["missing_code"])])
def test_a_line_of_four_characters_is_known_inside_another(line, expected):
    assert kinds(fenced(line, "qqqq"), fenced(f"{line}; wait_for(it)")) == expected


@pytest.mark.parametrize(("labels", "expected"), [(3, "code_altered"), (4, "missing_code")])
def test_an_altered_line_is_looked_for_among_four(labels, expected):
    assert kinds(fenced("run(--fast)"), fenced(*["#"] * labels, "run(–fast)")) == [expected]


@pytest.mark.parametrize("size", [2, 4, 8])
def test_a_tab_may_be_two_four_or_eight_wide(size):
    source = fenced("if a:", "\tone()", " " * size + "two()")
    assert kinds(source, source.replace("\t", " " * size)) == []


# Duplicates


@pytest.mark.parametrize(("size", "expected"), [(29, []), (30, ["duplicated"])])
def test_thirty_repeated_words_are_a_duplicate(size, expected):
    assert kinds(words(60), f"{words(60)}\n\n{words(size)}") == expected


@pytest.mark.parametrize(("size", "repeated", "expected"), [(20, 13, 0), (20, 14, 1), (7, 7, 0), (8, 8, 1)])
def test_a_short_post_is_duplicated_if_most_of_it_recurs(size, repeated, expected):
    assert found(words(size), render(f"{words(size)}\n\n{words(repeated)}")) == [("duplicated", 1)] * expected


@pytest.mark.parametrize(("size", "expected"), [(12, True), (13, False)])
def test_a_copy_may_be_interrupted_by_twelve_words(size, expected):
    copy = f"{words(20)} {words(size, 'x')} {words(20, start=20)}"
    assert ("duplicated" in kinds(words(90), f"{words(90)}\n\n{copy}")) == expected


def test_a_duplicates_id_is_made_from_its_first_forty_words():
    def id_of(text):
        return compared(text, render(f"{text}\n\n{text}")).findings[0].id

    assert id_of(f"{words(40)} one") == id_of(f"{words(40)} two")
    assert id_of(f"{words(39)} one") != id_of(f"{words(39)} two")
