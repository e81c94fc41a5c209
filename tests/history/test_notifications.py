"""Notifications, sent by the real Apprise to services on loopback."""

import json
import shutil
from dataclasses import replace

import pytest

from auditor.auditing.sign_in import signed_out
from auditor.fetch.profiles import StateProfile
from auditor.history.notifying import Notifier
from auditor.history.store import history_path
from auditor.model.publication import Access
from auditor.model.snapshot import CHALLENGED
from tests.support.command import ROOT
from tests.support.posts import HEAD, POST, WHOLE
from tests.support.results import copies, report_of, result_of
from tests.support.site import Reply


@pytest.fixture
def announce(site, folder):
    def announce(*results, addresses=("/hook",), status=200, always=False):
        """Returns the warning, and what each address got."""
        site.requests.clear()
        site.serve("/hook", Reply(""))
        site.serve("/flaky", Reply("", status))
        notifier = Notifier([site.base.replace("http", "json") + address for address in addresses], always=always)
        warning = notifier.announce(report_of(*results), history_path(folder))
        return warning, *(
            [json.loads(request.body) for request in site.hits(each.partition("?")[0])] for each in addresses
        )

    return announce


def test_a_message_has_the_type_of_its_worst_news_and_names_each_posts_first_finding(announce):
    unseen = result_of(POST, CHALLENGED, id="unseen")
    _, [message] = announce(unseen, result_of(POST, HEAD, title="Hello @everyone"))
    assert (message["type"], message["title"]) == ("failure", "publication-auditor: 1 failed, 1 unobserved")
    first, title, finding, second = message["message"].splitlines()
    assert first == "mill is incomplete (truncated at line 14): https://example.org/mill"
    assert ("Hello" in title, "@everyone" in title, "A borrowed winch" in finding) == (True, False, True)
    assert second.startswith("unseen is unobserved (challenge)")
    assert announce(result_of(POST, CHALLENGED))[1][0]["type"] == "warning"
    assert announce(result_of(POST, WHOLE))[1][0]["type"] == "success"


def test_an_ended_sign_in_is_told_once_with_the_profile_and_the_command(announce, folder):
    profile = StateProfile("me", folder / "blog" / "profiles" / "me.json")
    ended = result_of(POST, signed_out(profile, "https://example.org/mill", "its cookies expired"))
    announce(result_of(POST, CHALLENGED))
    _, [message] = announce(ended)
    assert "The profile me is not signed in" in message["message"]
    assert f"`auditor login me https://example.org/mill --profiles {profile.path.parent}`" in message["message"]
    assert announce(ended)[1] == announce(result_of(POST, CHALLENGED))[1] == []


def test_the_title_counts_posts_and_a_shared_cause_is_named_once_even_after_a_failed_delivery(announce):
    worse = result_of(POST, HEAD.replace("mill", "barn", 1), id="worse")
    results = [*copies(result_of(POST, HEAD), 14), worse, *copies(result_of(POST, CHALLENGED), 5, "unseen")]
    announce(*results, addresses=("/flaky",), status=500)
    _, [message] = announce(*results, addresses=("/flaky",))
    assert message["title"] == "publication-auditor: 15 failed, 5 unobserved"
    parts = ("15 posts on example.org stop early: ", "probably closes the editor", "worse is incomplete", "post-0 is")
    assert [message["message"].count(part) for part in parts] == [1, 1, 1, 0]


def test_notify_always_sends_each_run_and_says_all_clear_only_when_it_is(announce):
    def titles(shown):
        return [each["title"].partition(": ")[2] for each in announce(result_of(POST, shown), always=True)[1]]

    nights = (WHOLE, WHOLE, HEAD, HEAD, WHOLE)
    assert list(map(titles, nights)) == [["all clear"], ["all clear"], ["1 failed"], ["nothing new"], ["1 ok again"]]


def test_a_restricted_posts_text_is_not_sent(announce):
    source = POST.replace("## Opening", "<!-- paywall -->\n\n## Opening")
    _, [message] = announce(result_of(source, HEAD, access=Access.RESTRICTED))
    assert message["message"] == "mill is exposed (paywall_too_late at line 3): https://example.org/mill"


def test_a_broken_address_does_not_repeat_the_news_to_the_others(announce):
    cut, both = result_of(POST, HEAD), {"addresses": ("/hook", "/flaky")}
    warning, working, _ = announce(cut, status=500, **both)
    assert (warning.endswith("Check --notify address 2."), len(working)) == (True, 1)
    assert announce(cut, status=500, **both)[1] == []
    assert announce(cut, **both) == (None, [], working)
    assert announce(cut, **both) == (None, [], [])


@pytest.mark.parametrize(("option", "is_split"), [("", True), ("?overflow=upstream", False)])
def test_a_long_message_is_split_to_the_services_limit(announce, option, is_split):
    cut = result_of(POST, HEAD, title="A long title " * 100)
    results = [replace(cut, url=f"https://site-{number}.example/mill") for number in range(41)]
    _, parts = announce(*results, addresses=("/hook" + option,))
    assert all(len(part["message"]) <= 32_768 for part in parts) == is_split  # That is Apprise's limit for json://.
    whole = "".join(part["message"] for part in parts)
    assert (whole.count("A long title A long title " * 2) > 900, "and 1 more" in whole) == (True, True)


def test_what_the_first_release_left_undelivered_is_sent(announce, folder):
    history_path(folder).parent.mkdir()
    shutil.copy(ROOT / "tests" / "released" / "30dcd97" / "history.sqlite", history_path(folder))
    _, [message] = announce()
    assert (message["title"], len(message["message"].splitlines())) == ("publication-auditor: 10 changed", 10)
