"""A fault that many posts of one site share is said once, in every format that people read."""

import pytest

from auditor.model.publication import Access
from auditor.model.snapshot import CHALLENGED
from auditor.reports import html, markdown, text
from auditor.reports.shared_faults import LEAST_POSTS, shared_faults
from tests.support.posts import POST, WHOLE
from tests.support.results import copies, report_of, result_of

TEASER = WHOLE.partition("<h2")[0]
RAW_TABLE = "<table><tr><td>Spring tide</td><td>five metres at the outer sill</td></tr></table>"
TABLE = "| Spring tide | five metres at the outer sill |\n|---|---|\n| Neap tide | two metres at the most |"


def losing(part, **options):
    return result_of(POST.replace("## Dressing", f"{part}\n\n## Dressing"), WHOLE, **options)


def statements(*results):
    return [fault.statement for fault in shared_faults(report_of(*results))]


@pytest.mark.parametrize(
    ("part", "expected"),
    [
        (RAW_TABLE, "lost their raw HTML tables"),
        (TABLE, "lost their tables"),
        ("> The miller said that it would never turn again.", "lost their quotations"),
        ("The miller said that it would never turn again.", "lost text"),
    ],
)
def test_it_names_what_the_posts_lost(part, expected):
    assert statements(*copies(losing(part), 14)) == [f"14 posts on example.org {expected}."]


def test_it_takes_enough_posts_of_one_site():
    here, there = (copies(losing(TABLE, site=site), LEAST_POSTS) for site in ("https://a.example", "https://b.example"))
    assert statements(*here, *there[1:]) == [f"{LEAST_POSTS} posts on a.example lost their tables."]


def test_what_is_accepted_or_intended_is_no_shared_fault():
    accepted, walled = losing(TABLE, accept=["missing_text"]), result_of(POST, TEASER, access=Access.RESTRICTED)
    assert statements(*copies(accepted, 5), *copies(walled, 5, "walled")) == []


@pytest.mark.parametrize("format_", [text, markdown, html])
def test_each_format_says_it_once_with_its_cause(format_):
    written = format_.render(report_of(*copies(losing(RAW_TABLE), 14)))
    assert (written.count("14 posts on example.org lost"), written.count("probably strips raw HTML")) == (1, 1)


def test_the_terminal_gives_the_advice_for_many_unseen_posts_once():
    written = text.render(report_of(*copies(result_of(POST, CHALLENGED), 30)))
    assert (written.count(CHALLENGED.detail), written.count("  unobserved "), "and 27 more" in written) == (1, 3, True)
