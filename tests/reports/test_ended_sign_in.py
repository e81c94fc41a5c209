"""A sign-in that has ended is said once, with the command that mends it."""

from dataclasses import replace
from pathlib import Path

import pytest

from auditor.auditing.sign_in import signed_out
from auditor.fetch.profiles import StateProfile
from auditor.history.notifying import news_about
from auditor.model.publication import Access
from auditor.model.results import Verdict, unobserved_view
from auditor.reports import github, text
from tests.support.posts import HEAD, POST, WHOLE
from tests.support.results import copies, report_of, result_of


def ended(result, why, profile="ghost"):
    failure = signed_out(StateProfile(profile, Path(f"profiles/{profile}.json")), result.url, why)
    views = {"signed_in": unobserved_view(failure)} | result.views
    return replace(
        result, views=views, profile=profile, ok=False, verdict=Verdict.UNOBSERVED if result.ok else result.verdict
    )


@pytest.fixture(scope="module")
def results():
    public = copies(result_of(POST, WHOLE), 25, "public")
    members = copies(result_of(POST, f"{HEAD}<p class=paywall>Join</p>", access=Access.RESTRICTED), 2, "members")
    return [
        *(ended(each, "the site shows it as signed out") for each in public),
        *(ended(each, "it met a paywall") for each in members),
    ]


def test_the_text_gives_the_command_once_and_names_only_the_posts_that_need_it(results):
    printed = text.render(report_of(*results, ended(result_of(POST, HEAD, id="cut"), "its cookies expired")))
    assert printed.count("auditor login ghost") == 1
    assert "27 posts could not be seen signed in. Strangers get 25 of them whole." in printed
    rows = [line.split()[:2] for line in printed.splitlines() if line.strip().startswith(("unobserved", "incomplete"))]
    assert rows == [["incomplete", "cut"], ["unobserved", "members-0"], ["unobserved", "members-1"]]


def test_a_notification_and_the_annotations_give_it_once_too(results):
    [news] = news_about(results, ())
    assert (news.text.count("auditor login"), github.render(report_of(*results)).count("auditor login")) == (1, 1)


def test_each_profile_has_its_own_message(results):
    others = [ended(each, "it met a paywall", "medium") for each in copies(result_of(POST, WHOLE), 2, "other")]
    printed = text.render(report_of(*results, *others))
    assert (printed.count("auditor login ghost"), printed.count("auditor login medium")) == (1, 1)
