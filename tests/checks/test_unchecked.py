"""The share of a post that could not be compared."""

from dataclasses import replace

from auditor.reports import json, wording
from tests.support.comparing import compared
from tests.support.posts import render
from tests.support.results import report_of, result_of

OPENING, CLOSING = "The ferry leaves the north pier at every full hour.", "Tickets are sold on board."
OUTPUT = "Gull sails at six. Tern sails at seven. Puffin sails at eight. Auk stays home."


def test_what_the_page_shows_for_a_tag_counts_as_not_checked():
    tag = "{{< timetable pier=north >}}"
    for parts in ([OPENING, tag, CLOSING], [OPENING, CLOSING, tag]):
        source = "\n\n".join(parts)
        assert compared(source, render(source.replace(tag, OUTPUT))).not_checked_share == 0.5
    assert compared(OPENING, render(OPENING)).not_checked_share == 0


def test_text_that_may_not_have_loaded_counts_too():
    comparison = compared(f"{OPENING}\n\n{OUTPUT}\n\n{CLOSING}", render(f"{OPENING}\n\n{CLOSING}"))
    assert comparison.not_checked_share == 0
    assert comparison.with_unverified([each.id for each in comparison.findings]).not_checked_share == 0.5


def test_each_result_and_the_summary_give_the_share():
    source = f"{OPENING}\n\n{{{{< timetable pier=north >}}}}\n\n{CLOSING}"
    partly = result_of(source, render(f"{OPENING}\n\n{OUTPUT}\n\n{CLOSING}"))
    report = report_of(partly, replace(result_of(OPENING, render(OPENING)), id="whole"))
    assert "1 part not checked, 25% of the average post." in wording.headline(report)
    assert "50% of the post not checked" in wording.view_line(partly, "anonymous")
    assert [each.not_checked_share for each in json.parse(json.render(report)).results] == [0.5, 0]
