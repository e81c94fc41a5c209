"""The wait policy on a fake clock: each test plays a page, and asks when the waiting ends."""

import pytest

from auditor.auditing.reading import wait_policy
from auditor.auditing.reading.wait_policy import Progress, WaitPolicy
from auditor.model.snapshot import PageState, Purpose, Resource, ResourceType, Step

OWN_SCRIPT = Resource(1, ResourceType.SCRIPT, "http://site/app.js", is_own=True)
OWN_STYLE = Resource(2, ResourceType.STYLE, "http://site/app.css", is_own=True)
OTHER_STYLE = Resource(3, ResourceType.STYLE, "http://other/font.css")
REQUEST = Resource(4, ResourceType.DATA, "http://other/rest")
COUNTER = Resource(5, ResourceType.DATA, "http://other/collect", purpose=Purpose.REPORTS)
NEVER = float("inf")
TIME_LIMIT = 30


def play(whole_at=0.0, pending=None, words=lambda now: 10, loaded_at=0.0, limit=TIME_LIMIT, **page):
    """When the policy stops (None at the time limit), the moves that it made, and the policy itself.

    `pending` maps requests to the time at which each ends.
    """
    now, moves, policy, step = 0.0, [], WaitPolicy(0, limit), Step("stay", 0)
    while now < limit:
        state = PageState(
            age=now,
            since_load=max(now - loaded_at, 0),
            can_scroll=step.move not in ("sweep", "crawl"),
            is_repeat=step.may_repeat,
            **page,
        )
        under_way = {resource for resource, end in (pending or {}).items() if now < end}
        if not (step := policy.next_step(Progress(now, state, under_way, words(now), now >= whole_at))):
            return now, moves, policy
        moves.append(step.move)
        now += step.wait + 0.001
    return None, moves, policy


def about(seconds):
    return pytest.approx(seconds + wait_policy.POLL / 2, abs=wait_policy.POLL / 2 + 0.05)


@pytest.mark.parametrize("whole_at", [0, NEVER])
def test_a_page_that_cannot_change_is_captured_once(whole_at):
    assert play(whole_at, is_live=False)[:2] == (0, [])


@pytest.mark.parametrize(
    ("page", "seconds"),
    [
        ({}, 0.8),
        ({"loaded_at": 1}, 1.8),
        ({"pending": {REQUEST: NEVER}}, 2.5),
        ({"pending": {OWN_SCRIPT: NEVER}}, 6),
        ({"pending": {OTHER_STYLE: NEVER}, "is_unstyled": True}, 8.1),
        ({"is_parsing": True}, 2.5),
    ],
)
def test_a_whole_page_is_watched_until_a_paywall_would_have_acted(page, seconds):
    assert play(**page)[0] == about(seconds)


def test_one_capture_is_enough_for_a_page_that_has_settled_whole():
    policy = WaitPolicy(0, TIME_LIMIT)
    assert policy.first_step(200) == Step("settle", 0.8)
    assert policy.next_step(Progress(0.9, PageState(0.9, 0.8, is_at_end=True), (), 10, True)) is None


def test_a_page_with_an_error_status_is_captured_at_once():
    assert WaitPolicy(0, TIME_LIMIT).first_step(403) == Step("stay", 0)


def test_a_repeated_capture_is_never_the_last():
    policy = WaitPolicy(0, TIME_LIMIT)
    repeat, fresh = (Progress(5, PageState(5, 5, is_repeat=each), (), 0, False) for each in (True, False))
    assert (policy.next_step(repeat), policy.next_step(fresh)) == (Step("sweep", 0), None)


def test_a_whole_page_is_scrolled_to_its_end():
    assert "end" in play()[1]


@pytest.mark.parametrize(
    ("page", "seconds"),
    [({}, 3), ({"pending": {COUNTER: NEVER}}, 3), ({"pending": {REQUEST: 5}}, 5.4), ({"pending": {REQUEST: NEVER}}, 8)],
)
def test_a_loss_is_reported_only_after_the_full_wait(page, seconds):
    assert play(NEVER, **page)[0] == about(seconds)


def test_a_request_that_outlasts_the_wait_is_named():
    assert play(NEVER, {REQUEST: NEVER, COUNTER: NEVER})[2].overdue == {REQUEST}


def test_text_that_comes_with_scrolling_starts_the_wait_again_and_brings_a_slower_pass():
    seconds, moves, _ = play(NEVER, words=lambda now: 10 if now < 2.9 else 20)
    assert (seconds > 5.9, moves[-3:]) == (True, ["restart", "crawl", "crawl"])


def test_the_slower_pass_is_not_joined_to_the_rows_at_which_the_last_one_ended():
    policy, joins = WaitPolicy(0, TIME_LIMIT), []
    for now in (1, 5, 6):
        step = policy.next_step(Progress(now, PageState(now, now, can_scroll=now != 5, may_recycle=True), (), 0, False))
        joins.append((step.move, policy.may_join))
    assert joins == [("sweep", True), ("restart", False), ("crawl", True)]


@pytest.mark.parametrize("may_recycle", [True, False])
def test_rows_that_go_with_scrolling_bring_a_slower_pass(may_recycle):
    assert ("crawl" in play(NEVER, may_recycle=may_recycle)[1]) is may_recycle


@pytest.mark.parametrize(
    "page",
    [
        {"limit": 2.9},
        {"limit": 7, "pending": {REQUEST: NEVER}},
        {"is_parsing": True},
        {"is_unstyled": True, "pending": {OWN_STYLE: NEVER}},
    ],
)
def test_a_wait_that_the_time_limit_cuts_short_proves_no_loss(page):
    assert play(NEVER, **page)[0] is None


def test_a_whole_page_is_taken_before_the_time_limit():
    assert play(pending={OTHER_STYLE: NEVER}, is_unstyled=True, limit=5)[0] < 5


def search_for_media(*, limit=TIME_LIMIT, formulas=lambda now: 0, crawl_seconds=0):
    """When the policy gives up on a page that lacks an image or a formula, and whether it crawled first."""
    now, crawled_at, policy = 0.0, None, WaitPolicy(0, limit)
    while True:
        page = PageState(now, now, can_scroll=crawled_at is not None and now < crawled_at + crawl_seconds)
        if not (step := policy.next_step(Progress(now, page, (), 10, False, formulas(now), lacks_media=True))):
            return now, crawled_at is not None
        crawled_at = now if step.move == "crawl" and crawled_at is None else crawled_at
        now += step.wait + 0.001


def test_a_lost_image_is_crawled_for_while_there_is_time_to_spare():
    assert search_for_media() == (about(3), True)
    assert search_for_media(limit=5) == (about(2), True)  # It gives up before the crawl can become a time-out.
    assert search_for_media(crawl_seconds=60) == (about(TIME_LIMIT - 3), True)


def test_a_renderer_that_is_still_at_work_is_waited_for():
    assert search_for_media(formulas=lambda now: min(int(now), 9))[0] == about(12)
