"""Stale pages, periods, pruning, and the migration from the first release's file."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest

from auditor.history.last_run import keep_last_run
from auditor.history.runs import record
from auditor.history.store import history_path, prune, read_history
from auditor.model.snapshot import CHALLENGED
from auditor.reports.formats import Format
from tests.support.command import ROOT, auditor
from tests.support.posts import HEAD, POST, WHOLE, render
from tests.support.results import FIRST_NIGHT, report_of, result_of

ADDED = POST + "\nThe wheel has since been painted, and now drives a dynamo.\n"
REWRITTEN = POST.replace(POST.splitlines()[0], "Our neighbours had long given up hope for that ruin by the estuary.")
RETITLED = f"---\ntags: [mills]\n---\n{POST}"
UNLINKED = WHOLE.replace("href=", "title=")


@pytest.fixture
def path(folder):
    return history_path(folder)


def nights(path, *pairs, first=0):
    """Records a night for each source and page, and returns the last night's trend."""
    for night, (source, shown) in enumerate(pairs, first):
        report = record(path, report_of(result_of(source, shown, night=night)))
    return report.results[0].history


@pytest.mark.parametrize(
    ("later", "stale_from"),
    [
        ([(ADDED, WHOLE)], 1),
        ([(REWRITTEN, WHOLE)], 1),
        ([(POST.replace("borrowed", "hired"), WHOLE)], 1),
        ([(POST.replace("Each furrow", "[Each furrow](https://example.org/furrows)"), WHOLE)], 1),
        ([(ADDED, WHOLE), (ADDED, CHALLENGED), (ADDED + "\nAnd so it goes on and on.", WHOLE)], 1),
        ([(ADDED, render(ADDED)), (ADDED, WHOLE)], 2),
        ([(POST, HEAD)], None),
        ([(ADDED, HEAD)], None),
        ([(ADDED, WHOLE + "<p>The wheel has since been</p>")], None),
        ([(RETITLED, UNLINKED)], None),
        ([(RETITLED, WHOLE)], None),
        ([(ADDED, WHOLE), (ADDED, render(ADDED))], None),
    ],
)
def test_a_page_is_stale_only_while_it_equals_an_earlier_version(path, later, stale_from):
    trend = nights(path, (POST, WHOLE), *later)
    assert trend.stale_since == (stale_from and FIRST_NIGHT + timedelta(days=stale_from))


def test_a_warning_that_the_earlier_version_had_too_is_no_sign_of_staleness(path):
    reworded = WHOLE.replace("borrowed", "hired")
    assert nights(path, (POST, reworded), (RETITLED, reworded)).stale_since is None


def test_the_periods_are_the_latest_changes_of_verdict(path):
    trend = nights(path, *[(POST, WHOLE), (POST, WHOLE), (POST, HEAD)] * 5)
    days = [((period.since - FIRST_NIGHT).days, period.ok) for period in trend.periods]
    assert days == [(3, True), (5, False), (6, True), (8, False), (9, True), (11, False), (12, True), (14, False)]


@pytest.mark.parametrize(
    ("pages", "day"),
    [
        ((WHOLE, HEAD, CHALLENGED, HEAD, CHALLENGED, CHALLENGED, HEAD), 1),
        ((HEAD, CHALLENGED, WHOLE, CHALLENGED, HEAD), 4),
        ((CHALLENGED, HEAD, CHALLENGED, CHALLENGED), 2),
    ],
)
def test_since_outlasts_an_unobserved_night(path, pages, day):
    since = FIRST_NIGHT + timedelta(days=day)
    assert nights(path, *((POST, shown) for shown in pages)).since == since
    assert read_history(path, None)[0]["since"] == since.isoformat()


def test_the_command_finds_the_run_that_accept_finds_and_calls_no_accepted_post_complete(folder):
    blog, accepted = folder / "blog", result_of(POST, UNLINKED, accept=["missing_link"])
    blog.mkdir()
    keep_last_run(blog, record(history_path(blog), report_of(accepted)))
    assert auditor("history").stdout.split()[:2] == ["accepted", "mill"]
    assert nights(history_path(blog), (POST, WHOLE), first=1).since == FIRST_NIGHT + timedelta(days=1)


def test_the_html_reports_strip_calls_no_accepted_period_complete_and_the_json_is_as_it_was(path):
    record(path, report_of(result_of(POST, UNLINKED, accept=["missing_link"])))
    record(path, report_of(result_of(POST, WHOLE, night=1)))
    report = record(path, report_of(result_of(POST, UNLINKED, accept=["missing_link"], night=2)))
    assert re.findall(r'title="(\w+) from', Format.HTML.render(report)) == ["accepted", "complete", "accepted"]
    periods = json.loads(Format.JSON.render(report))["results"][0]["history"]["periods"]
    assert [(each["verdict"], list(each)) for each in periods] == [("complete", ["verdict", "ok", "since"])] * 3


def test_pruning_keeps_every_change_and_all_that_is_recent(path):
    stretches = [(POST, WHOLE), (POST, HEAD), (POST, UNLINKED), (POST, CHALLENGED), (POST, WHOLE), (RETITLED, WHOLE)]
    before = nights(path, *(pair for pair in stretches for _ in range(5)))
    standing = read_history(path, None)
    assert prune(path, FIRST_NIGHT + timedelta(days=27)) == 16
    kept = [int(check["checked_at"][8:10]) - 1 for check in read_history(path, "mill")[0]["checks"]]
    assert kept == [0, 4, 5, 9, 10, 14, 15, 19, 20, 24, 25, 27, 28, 29]
    after = nights(path, stretches[-1], first=30)
    assert (after.since, after.periods, after.change) == (before.since, before.periods, None)
    assert standing[0]["since"] == read_history(path, None)[0]["since"]


def test_only_the_prune_option_deletes(path):
    assert auditor("history", "--prune", 30).returncode == 2
    nights(path, *[(POST, WHOLE)] * 4)
    assert [auditor("history", *bad).returncode for bad in (["--prune=-1"], ["mill", "--prune=1"])] == [2, 2]
    assert json.loads(auditor("history", "--prune", 36_500, "--format", "json").stdout)["deleted"] == 0
    assert auditor("history", "--prune", 30).stdout.startswith("Deleted 2 repeated checks.")


def tables(path, names):
    with closing(sqlite3.connect(path)) as database:
        return {name: database.execute(f"SELECT * FROM {name}").fetchall() for name in names}


def test_the_first_releases_history_is_read_untouched_and_migrated_whole(path):
    path.parent.mkdir()
    released = ROOT / "tests" / "released" / "30dcd97" / "history.sqlite"
    shutil.copy(released, path)
    [entry] = read_history(path, "truncated")
    assert path.read_bytes() == released.read_bytes()
    before = tables(path, ["runs", "checks", "repairs", "announced", "outbox"])
    [result] = record(path, report_of(result_of(POST, WHOLE, id="truncated", url=entry["url"], night=2000))).results
    assert (result.history.change, [period.verdict for period in result.history.periods]) == (
        "mended",
        ["incomplete", "complete"],
    )
    after = tables(path, before)
    assert {
        name: [new[: len(old)] for old, new in zip(rows, after[name], strict=False)] for name, rows in before.items()
    } == before
