"""Each test plays the captures of a page to the wait policy, and looks at the steps that it takes."""

import pytest

from auditor.auditing.reading.wait_policy import AT_ONCE, LAST_LOOK, SETTLE, SWEEP, Progress, WaitPolicy
from auditor.model.snapshot import PageState, Resource, ResourceType

OWN_STYLE = Resource(1, ResourceType.STYLE, "http://site/app.css", is_own=True)
OTHER_STYLE = Resource(2, ResourceType.STYLE, "http://other/font.css")
OWN_SCRIPT = Resource(4, ResourceType.SCRIPT, "http://site/diagram.js", is_own=True)
REQUEST = Resource(3, ResourceType.DATA, "http://other/rest")


def seen(found=10, *, is_whole=False, overdue=(), pending=(), unanswered=(), **page):
    return Progress(PageState(document=1, **page), found, is_whole, overdue, pending, unanswered)


def steps(*captures, status=200):
    policy = WaitPolicy(status)
    return [policy.step, *map(policy.next_step, captures)]


@pytest.mark.parametrize("capture", [seen(is_whole=True), seen(is_live=False)])
def test_one_capture_is_enough_for_a_page_that_is_whole_or_cannot_change(capture):
    assert steps(capture) == [SETTLE, None]


def test_a_page_with_an_error_status_is_captured_before_its_clock_is_run():
    assert steps(seen(), status=403) == [AT_ONCE, SETTLE]


def test_a_loss_is_reported_only_after_a_pass_down_the_page_and_a_patient_look():
    assert steps(seen(), seen(can_scroll=True), seen(), seen()) == [SETTLE, SWEEP, SWEEP, LAST_LOOK, None]


def test_more_of_the_post_starts_the_search_again():
    assert steps(seen(), seen(), seen(20), seen(20), seen(20))[2:] == [LAST_LOOK, SWEEP, LAST_LOOK, None]


def test_a_reply_that_lands_during_the_last_capture_brings_one_more_and_a_poll_no_further_one():
    landed = seen(overdue=[REQUEST])
    assert steps(seen(), seen(), landed, landed)[2:] == [LAST_LOOK, LAST_LOOK, None]


@pytest.mark.parametrize(
    ("capture", "step"),
    [
        (seen(is_parsing=True, overdue=[REQUEST]), SETTLE),
        (seen(is_parsing=True, is_whole=True), SETTLE),
        (seen(is_parsing=True, is_whole=True, overdue=[REQUEST]), None),
        (seen(is_unstyled=True, is_whole=True, pending=[OWN_STYLE]), SETTLE),
        (seen(is_unstyled=True, is_whole=True, pending=[OTHER_STYLE]), None),
    ],
)
def test_the_document_and_the_sites_own_style_sheet_are_waited_for(capture, step):
    assert steps(capture)[-1] is step


def test_a_script_that_the_site_asks_for_after_the_clock_has_stopped_is_waited_for_once():
    capture = seen(is_whole=True, unanswered=[OWN_SCRIPT])
    assert steps(capture, capture) == [SETTLE, SETTLE, None]
    assert steps(seen(is_whole=True, unanswered=[OWN_SCRIPT], overdue=[OWN_SCRIPT])) == [SETTLE, None]


def test_the_first_capture_of_a_pass_is_not_joined_to_the_one_at_the_end_of_the_page():
    policy, joins = WaitPolicy(200), []
    for _ in range(2):
        policy.next_step(seen(can_scroll=True))
        joins.append(policy.may_join)
    assert joins == [False, True]
