"""One rewrite on many pages is one question, and accepting it covers that rewrite alone."""

import pytest

from auditor.history.last_run import keep_last_run, last_run_path
from auditor.reports import json
from auditor.reports.shared_faults import shared_faults
from tests.auditing.test_accepted_faults import Fault, Surroundings, acceptor_of, open_kinds, result_with
from tests.support.posts import render
from tests.support.results import report_of

NAMES = ("mooring", "fares", "tides")


def rewritten(written, old, new):
    return lambda name, new=new: Fault(written.format(name), render(written.format(name).replace(old, new)))


HABITS = {
    "lose “of this rule” in a heading": rewritten("## Purpose of this rule\n\nIt is about {}.", " of this rule", ""),
    "show “Aim” for “Purpose” in a heading": rewritten("## Purpose for {} today", "Purpose", "Aim"),
    "show “Rationale” for “Why do we need this” in a heading": rewritten(
        "## Why do we need this\n\nIt is about {}.", "Why do we need this", "Rationale"
    ),
    "show “v2” for “main” in a code block": rewritten("```\ncd kit\ncurl kit/main/{}.sh\n```", "main", "v2"),
    "lose “~” in inline code": rewritten("Call `~Boat.{}` first.", "~", ""),
    "show “–” for “--” in a paragraph": rewritten("Pass --{} to the program.", "--", "–"),
    "show “mirror” for “docs” in a link's address": rewritten("See [it](https://docs.example/{}).", "docs", "mirror"),
}


def results_of(faults):
    return [result_with(fault.findings(Surroundings()), f"post-{n}") for n, fault in enumerate(faults)]


@pytest.mark.parametrize("statement", HABITS)
def test_a_rewrite_is_said_once_and_accepted_for_later_posts_and_for_no_other_change(statement):
    habit = HABITS[statement]
    others = [habit(name, new="spam") for name in NAMES[:2]]
    results = results_of([*map(habit, NAMES), *others])
    [shared] = shared_faults(report_of(*results))
    assert shared.statement.startswith("3 posts")
    assert shared.statement.endswith(f"{statement}.")
    assert shared.is_failure
    [entry] = acceptor_of(*results).named([shared.id])
    assert not open_kinds(habit("anchors").findings(Surroundings(), [entry]))
    assert all(open_kinds(other.findings(Surroundings(), [entry])) for other in others)


def test_a_rewrite_of_headings_does_not_cover_the_same_words_lost_in_a_paragraph():
    results = results_of(map(HABITS["lose “of this rule” in a heading"], NAMES))
    entries = acceptor_of(*results).named([shared_faults(report_of(*results))[0].id])
    in_prose = rewritten("Mind the purpose of this rule when {} change.", " of this rule", "")
    assert open_kinds(in_prose("fares").findings(Surroundings(), entries))


@pytest.mark.parametrize("page", ["{}\n\n## Purpose", "## Purpose\n\n{}"])
def test_an_accepted_rewrite_of_a_heading_does_not_hide_a_passage_beside_it(page):
    results = results_of(map(HABITS["lose “of this rule” in a heading"], NAMES))
    entries = acceptor_of(*results).named([shared_faults(report_of(*results))[0].id])
    fault = Fault("## Purpose of this rule", render(page.format("Buy cheap watches from our good friends today.")))
    assert open_kinds(fault.findings(Surroundings(), entries)) == {"extra_text"}


def test_the_kept_run_has_the_habits_id_and_not_the_pages_words(tmp_path):
    report = report_of(*results_of(map(HABITS["show “Aim” for “Purpose” in a heading"], NAMES)))
    keep_last_run(tmp_path, report)
    kept = last_run_path(tmp_path).read_text()
    assert "Aim" not in kept
    assert shared_faults(json.parse(kept))[0].id == shared_faults(report)[0].id
