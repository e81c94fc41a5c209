"""The text report tells only what needs attention, and ends with the totals."""

from dataclasses import replace

import pytest

from auditor.history.runs import record
from auditor.model.results import SearchedSite
from auditor.model.snapshot import CHALLENGED
from auditor.reports import csv, html, text
from tests.support.posts import HEAD, POST, WHOLE
from tests.support.results import copies, report_of, result_of

REWORDED = WHOLE.replace("borrowed", "stolen")


@pytest.fixture(scope="module")
def whole():
    return result_of(POST, WHOLE)


@pytest.fixture(scope="module")
def cut():
    return result_of(POST, HEAD, id="cut", title="Restoring the tide mill at Eling")


def test_three_cut_posts_in_thirty_fit_a_small_terminal(whole, cut):
    report = report_of(*copies(whole, 27), *copies(cut, 3, "cut"))
    lines = [line.plain for line in text.body(report, 80)]
    assert len(lines) + 1 <= 24
    assert max(map(len, lines)) <= 80
    said = " ".join(" ".join(lines).split())
    assert [said.count(part) for part in (cut.title, "cut.md:", "Publish the post again", "post-")] == [3, 3, 1, 0]


def test_a_sound_run_is_one_line_and_verbose_lists_each_post(whole):
    report = report_of(*copies(whole, 30))
    [totals] = text.render(report).splitlines()
    *rest, last = text.render(report, verbose=True).splitlines()
    assert (last, sum(line.startswith("complete") for line in rest)) == (totals, 30)


def test_a_new_fault_comes_before_an_older_and_worse_one(tmp_path, whole, cut):
    history = tmp_path / "history.sqlite"
    record(history, report_of(whole, cut))
    printed = text.render(record(history, report_of(result_of(POST, REWORDED, night=1), cut)))
    rows = [line.split("  ")[1::2] for line in printed.splitlines() if line.startswith("incomplete")]
    assert rows == [["mill", "(new)"], [cut.title, "(since 2024-03-01)"]]


def test_a_new_finding_on_a_failing_post_is_marked_and_comes_first(tmp_path, cut):
    history, worse = tmp_path / "history.sqlite", REWORDED.replace("printed a photograph", "printed an apology")
    record(history, report_of(cut, result_of(POST, REWORDED)))
    first, second = (
        text.render(record(history, report_of(cut, result_of(POST, worse, night=night)))) for night in (1, 2)
    )
    row, new, old, *_, totals = first.splitlines()
    assert row.endswith("/mill  (1 new finding, failing since 2024-03-01)")
    assert ("text_changed (new): " in new, "apology" in new, "text_changed: " in old) == (True, True, True)
    assert totals == "2 posts audited: 2 failed (1 with new findings)."
    assert ("(new)" in second, "new finding" in second) == (False, False)


def test_views_that_agree_are_told_once_and_one_that_differs_is_named(whole, cut):
    def printed(signed_in, result):
        return text.render(report_of(replace(result, views={"signed_in": signed_in.views["anonymous"]} | result.views)))

    unseen = result_of(POST, CHALLENGED)
    assert printed(cut, cut).count("truncated: ") == 1
    assert "truncated, only as a stranger: " in printed(whole, cut)
    assert printed(unseen, unseen).count(CHALLENGED.detail) == 1


def test_a_site_that_could_not_be_seen_is_named(whole):
    down = SearchedSite("https://dev.to/me", observed=False, whole=False)
    assert text.render(report_of(whole, sites=(down,))).startswith("https://dev.to/me could not be seen.\n")


def test_a_long_address_is_never_broken(cut):
    url = f"https://example.org/{'long-' * 30}"
    assert url in [line.plain.strip() for line in text.body(report_of(replace(cut, url=url)), 80)]


def test_an_accepted_post_is_not_counted_or_filtered_as_complete(whole, cut):
    accepted = result_of(POST, REWORDED, id="known", accept=["text_changed"])
    assert text.totals(report_of(whole, accepted, cut)).plain == "3 posts audited: 1 ok, 1 accepted, 1 failed."
    assert ",accepted,yes," in csv.render(report_of(accepted))
    written = html.render(report_of(accepted))
    assert ('value="accepted"' in written, 'value="complete"' in written) == (True, False)
